//! `agon report`: writes one HTML file.

use std::path::{Path, PathBuf};

use agon_model::{escape::printable, units::counted};
use agon_report::page::{ReportFile, folder_report, source_name, source_report};
use agon_rules::GameName;
use agon_store::{
    Catalog, JOURNAL, Source, event_folders, has_journal, is_folder_of_events, no_event,
    replace_file,
};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
};

const FILE: &str = "report.html";

/// Writes one HTML file with the tables, a page for each event and player, and the games
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon report results/spring-cup\n\n\
    The file needs no network and no server. Its path is printed.")]
pub struct ReportCommand {
    /// An event's folder, a folder of those, a table of results, or a file of game records
    source: PathBuf,
    /// The file to write, or its folder [default: report.html, in or beside the source]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
}

impl ReportCommand {
    pub fn execute(self) -> Result<Exit> {
        let path = self.path()?;
        let report = self.report()?;
        replace_file(&path, |to| to.write_all(report.html.as_bytes()))?;

        if let Some(first) = report.warnings.first() {
            let games = counted(report.warnings.len(), "game");
            console::warn(&format!("{games} cannot be replayed; {first}"));
        }
        if report.replays + report.warnings.len() < report.games {
            console::note(&format!(
                "The tables cover all {} games, and {} can be replayed; `agon serve` replays any.",
                report.games, report.replays
            ));
        }
        console::print(&format!("{}\n", printable(&path.to_string_lossy())))?;
        Ok(Exit::Done)
    }

    fn report(&self) -> Result<ReportFile> {
        let name = source_name(&self.source);
        if !is_folder_of_events(&self.source) {
            let source = Source::open(&self.source, self.game)?;
            source.warnings().iter().for_each(|warning| console::warn(warning));
            return Ok(source_report(&source, &name)?);
        }
        let mut catalog = Catalog::open(&self.source, self.game)?;
        catalog.read(None, &[]);
        catalog.errors().for_each(|error| console::warn(&format!("an event is left out: {error}")));
        if catalog.events().is_empty() {
            return Err(no_event(&self.source, self.game).into());
        }
        Ok(folder_report(&catalog, &name)?)
    }

    /// The report's file in `folder`. There, `report.html` is for the folder's own events, so the
    /// report on a file of results is named after that file.
    fn file_in(&self, folder: &Path) -> PathBuf {
        let here = Path::new(".").join(folder);
        let has_events = has_journal(&here) || event_folders(&here).is_ok_and(|it| !it.is_empty());
        let is_table = !self.source.is_dir() && !self.source.ends_with(JOURNAL);
        match has_events && is_table {
            true => folder.join(format!("{}.{FILE}", source_name(&self.source))),
            false => folder.join(FILE),
        }
    }

    fn path(&self) -> Result<PathBuf> {
        let is_html = |path: &Path| {
            path.extension()
                .is_some_and(|end| ["html", "htm"].iter().any(|e| end.eq_ignore_ascii_case(e)))
        };
        match &self.out {
            None if self.source.is_dir() => Ok(self.source.join(FILE)),
            None => Ok(self.file_in(self.source.parent().unwrap_or(&self.source))),
            Some(out) if out.is_dir() => Ok(self.file_in(out)),
            Some(out) if is_html(out) => Ok(out.clone()),
            // A typo must not overwrite a journal or a table.
            Some(out) => Err(refusal(
                format!("--out {} is neither a folder nor an HTML file", out.display()),
                "end the name in .html",
            )),
        }
    }
}
