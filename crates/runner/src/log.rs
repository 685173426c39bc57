//! The logs of games and of failed starts.

use std::{
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use agon_protocol::{Speaker, Transcript};
use agon_record::{
    Error, GameRecord,
    escape::{printable, printable_lines, slug},
};

const LOGS: &str = "logs";

/// The log of `game`, given the transcripts of White and Black.
pub fn of_game(game: &GameRecord, [white, black]: [&Transcript; 2]) -> String {
    let GameRecord { id, result, reason, .. } = game;
    let mut heading = format!("{id}: {result}, {reason}\n");
    if let (Some(loser), Some(detail)) = (game.forfeiter(), &game.detail) {
        let _ = writeln!(heading, "{} {}", printable(loser), printable(detail));
    }
    let _ = writeln!(heading, "White: {}\nBlack: {}", printable(&id.white), printable(&id.black));
    heading + &exchange(&[("White", white), ("Black", black)])
}

/// The log of a start that failed.
pub fn of_start(name: &str, why: &str, transcript: &Transcript) -> String {
    format!("{} {}\n{}", printable(name), printable(why), exchange(&[("engine", transcript)]))
}

fn exchange(sides: &[(&str, &Transcript)]) -> String {
    let mut remarks = Vec::new();
    for (side, transcript) in sides {
        remarks.extend(transcript.remarks().into_iter().map(|remark| (side, remark)));
    }
    remarks.sort_by_key(|(_, remark)| remark.at);

    let mut log =
        "\nSeconds, then > for a line from agon, < for one to it, ? for one unasked:\n".to_owned();
    for (side, remark) in &remarks {
        let seconds = (remark.at - remarks[0].1.at).as_secs_f64();
        let mark = match remark.speaker {
            Speaker::Agon => '>',
            Speaker::Engine => '<',
            Speaker::Unasked => '?',
            Speaker::Note => '#',
        };
        for line in remark.text.trim_end_matches('\n').split('\n') {
            let _ = writeln!(log, "{seconds:9.4} {side} {mark} {}", printable(line));
        }
    }
    for (side, transcript) in sides {
        let errors = transcript.errors().replace("\r\n", "\n").replace('\t', "    ");
        if !errors.trim().is_empty() {
            let errors = printable_lines(errors.trim_end());
            let _ = writeln!(log, "\nThe end of standard error, {side}:\n{errors}");
        }
    }
    log
}

/// The name of the log of an engine's failed start.
pub fn start_name(engine: &str) -> String {
    format!("{}~start", slug(engine))
}

/// Where an event's folder keeps the log called `name`.
pub fn path(folder: &Path, name: &str) -> PathBuf {
    folder.join(LOGS).join(format!("{name}.log"))
}

/// Writes `logs/NAME.log` in an event's folder. An earlier log of that name is kept beside it.
/// The text may come from another machine, so it is made printable here too.
pub fn save(folder: &Path, name: &str, text: &str) -> Result<PathBuf, Error> {
    let logs = folder.join(LOGS);
    fs::create_dir_all(&logs).map_err(Error::writing(&logs))?;
    let path = path(folder, name);
    if path.exists()
        && let Some(earlier) =
            (1..).map(|n| logs.join(format!("{name}.log.{n}"))).find(|p| !p.exists())
    {
        fs::rename(&path, &earlier).map_err(Error::writing(&earlier))?;
    }
    fs::write(&path, printable_lines(text)).map_err(Error::writing(&path))?;
    Ok(path)
}
