//! `agon check`: tries each engine of an event file.

use std::path::PathBuf;

use agon_model::{escape::printable, units::counted};
use agon_process::{own_program, prepare_to_run};
use agon_runner::{
    check::{CheckResult, Grade, check_engine},
    check_sandboxes, engines_as_copies, load_event,
};
use anyhow::Result;

use crate::{console, exit::Exit, results_folder::event_folder};

/// Checks an event file and tries each of its engines, without playing a rated game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon check tournament.toml")]
pub struct CheckCommand {
    /// The event file
    event: PathBuf,
    /// The folder that the run will write to, which no sandbox may read [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl CheckCommand {
    pub fn execute(self) -> Result<Exit> {
        let plan = load_event(&self.event, &own_program()?)?;
        check_sandboxes(&plan, Some(&event_folder(&plan.event.name, self.out.as_deref())))?;
        plan.warnings.iter().for_each(|warning| console::warn(warning));

        let (stop, mut unfit) = (prepare_to_run()?, Vec::new());
        let engines = engines_as_copies(&plan)?;
        for (name, engine) in &engines {
            let name = printable(name);
            console::print(&format!("{name}\n"))?;
            let results = match engine {
                Ok(engine) => check_engine(&plan, engine, &stop)?,
                Err(why) => vec![CheckResult { grade: Grade::Bad, text: why.clone() }],
            };
            if stop.is_raised() {
                return Ok(Exit::Interrupted);
            }
            for result in &results {
                let mark = match result.grade {
                    Grade::Good => "ok  ",
                    Grade::Doubtful => "note",
                    Grade::Bad => "MEND",
                };
                console::print(&format!("  {mark}  {}\n", printable(&result.text)))?;
            }
            if results.iter().any(|result| result.grade == Grade::Bad) {
                unfit.push(name);
            }
        }
        let engines = counted(engines.len(), "engine");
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
