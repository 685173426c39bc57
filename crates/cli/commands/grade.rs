//! `agon grade`: marks each entry against a baseline, and writes a page of feedback for each.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
    thread,
};

use agon_model::{
    FileError,
    escape::file_name,
    normalize_name,
    units::{counted, parse_number},
};
use agon_report::{grades, page::feedback_file, terminal};
use agon_runner::map_in_parallel;
use agon_store::{Source, path_for, replace_file};
use agon_tournament::{
    EventState, GameKey, JournalIndex,
    format::properties_of,
    grades::{Grade, Grades},
};
use anyhow::Result;
use indicatif::ProgressBar;

use crate::{
    console,
    exit::{Exit, refusal},
};

/// Marks each entry by its share of the points against a baseline, and writes feedback
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  agon grade results/class --against baseline --pass 60 --out marks"
)]
pub struct GradeCommand {
    /// An event's folder
    source: PathBuf,
    /// The baseline [default: the event's only hero, or its only built-in engine]
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// The percentage of the points that passes
    #[arg(long, value_name = "PERCENT", default_value = "50", value_parser = percentage)]
    pass: f64,
    /// Prints the marks as CSV
    #[arg(long)]
    csv: bool,
    /// Writes grades.csv into this folder, and NAME.html for each entry
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn percentage(text: &str) -> Result<f64, String> {
    match parse_number(text.trim_end_matches('%')) {
        Ok(fraction) if fraction > 0.0 && fraction < 1.0 => {
            Err(format!("give a percentage, such as {:.0}", 100.0 * fraction))
        }
        Ok(percent @ 0.0..100.0) => Ok(percent),
        _ => Err("give a number from 0 up to, but not including, 100".into()),
    }
}

impl GradeCommand {
    pub fn execute(self) -> Result<Exit> {
        let not_one = || {
            let cause = format!("{} is not the folder of one event", self.source.display());
            refusal(cause, "give the folder that `agon run` wrote, such as results/class")
        };
        if self.source.extension().is_some_and(|ending| ending == "toml") {
            return Err(not_one());
        }
        let source = Source::open(&self.source, None)?;
        let [index] = source.indexes() else { return Err(not_one()) };
        let state = EventState::of(index);
        let marks =
            &Grades::of(&state, self.against.as_deref().map(normalize_name).as_deref(), self.pass)?;
        if self.csv {
            console::write(|to| grades::csv(marks, to))?;
            grades::open_verdicts(marks).iter().for_each(|line| console::note(line));
        } else {
            console::print(&terminal::grades(marks))?;
        }
        warnings(&state, marks).iter().for_each(|warning| console::warn(warning));
        match &self.out {
            Some(folder) => write_files(folder, index, marks)?,
            None if self.csv => {}
            None => console::note("For a page of feedback for each entry, add --out DIR."),
        }
        Ok(Exit::Done)
    }
}

/// What makes these marks less final than they look.
fn warnings(state: &EventState, marks: &Grades) -> Vec<String> {
    let index = state.index;
    let can_be_played = |game: &GameKey| {
        game.players.iter().all(|&player| index.no_start(player).is_none())
            && game.players.iter().any(|&player| index.name(player) == marks.baseline)
    };
    let (unplayed, repeats) = (state.unplayed().filter(can_be_played).count(), state.repeats());
    let all = [
        (unplayed > 0).then(|| {
            format!("the marks lack {} against {}; `agon run` plays the rest", counted(unplayed, "game"), marks.baseline)
        }),
        (repeats > 0).then(|| format!(
            "{} repeated an earlier one move for move, so the intervals look surer than they \
             are; use more openings",
            counted(repeats, "game")
        )),
        properties_of(index.event()).keeps_versions.then(|| {
            "a league gives each entry other games; for final marks, run the hand-ins as a gauntlet".into()
        }),
    ];
    all.into_iter().flatten().collect()
}

fn write_files(folder: &Path, index: &JournalIndex, marks: &Grades) -> Result<()> {
    fs::create_dir_all(folder).map_err(FileError::writing(folder))?;
    replace_file(&folder.join("grades.csv"), |to| grades::csv(marks, to))?;
    // A page's name can depend on the pages that are there already.
    let one_at_a_time = Mutex::new(());
    let write = |row: &Grade| {
        let page = feedback_file(index, marks, row)?;
        let _turn = one_at_a_time.lock();
        replace_file(&path_for(folder, &file_name(&row.name), ".html"), |to| {
            to.write_all(page.as_bytes())
        })
    };
    let (threads, bar) = (
        thread::available_parallelism().map_or(1, usize::from),
        ProgressBar::new(marks.rows.len() as u64),
    );
    map_in_parallel(&marks.rows, threads, write, |written| written.map(|()| bar.inc(1)))?;
    bar.finish_and_clear();
    let pages = counted(marks.rows.len(), "page");
    console::note(&format!("Wrote grades.csv and {pages} of feedback in {}.", folder.display()));
    Ok(())
}
