use std::path::PathBuf;

use agon_protocol::os;
use agon_record::{escape::printable, units::counted};
use agon_runner::{
    check::{self, Grade},
    event_file,
};
use anyhow::Result;

use crate::{console, exit::Exit};

/// Checks an event file and tries each of its engines, without playing a rated game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon check tournament.toml")]
pub struct Check {
    /// The event file
    event: PathBuf,
    /// The folder that the run will write to, which no sandbox may read [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Check {
    pub fn execute(self) -> Result<Exit> {
        let plan = event_file::load(&self.event, &os::own_program()?)?;
        check::folder(&plan, &super::run::folder(&plan.event, self.out.as_deref()))?;
        plan.warnings.iter().for_each(|warning| console::warn(warning));

        let (stop, mut unfit) = (os::prepare_to_run()?, Vec::new());
        for contestant in &plan.contestants {
            let name = printable(&contestant.name);
            console::print(&format!("{name}\n"))?;
            let findings = check::engine(&plan, contestant, &stop)?;
            if stop.is_raised() {
                return Ok(Exit::Interrupted);
            }
            for finding in &findings {
                let mark = match finding.grade {
                    Grade::Good => "ok  ",
                    Grade::Doubtful => "note",
                    Grade::Bad => "MEND",
                };
                console::print(&format!("  {mark}  {}\n", printable(&finding.text)))?;
            }
            if findings.iter().any(|finding| finding.grade == Grade::Bad) {
                unfit.push(name);
            }
        }
        let engines = counted(plan.contestants.len(), "engine");
        if unfit.is_empty() {
            console::print(&format!("\nAll {engines} are ready.\n"))?;
            return Ok(Exit::Done);
        }
        console::print(&format!(
            "\nTo mend, {} of {engines}: {}\n",
            unfit.len(),
            unfit.join(", ")
        ))?;
        Ok(Exit::Failed)
    }
}
