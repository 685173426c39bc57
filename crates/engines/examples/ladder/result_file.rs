//! Keeps the results of a pairing in a file, with a line such as `1-0 0-1` for each pair.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use agon_rating::Outcome;

use crate::Result;

/// The results of earlier runs, and the file that new ones are added to.
#[derive(Default)]
pub struct ResultFile {
    unread: VecDeque<[Outcome; 2]>,
    file: Option<File>,
}

impl ResultFile {
    /// Opens or creates the file. With no path, nothing is kept.
    pub fn open(path: Option<PathBuf>) -> Result<ResultFile> {
        let Some(path) = path else { return Ok(ResultFile::default()) };
        let read = || -> Result<ResultFile> {
            path.parent().map(fs::create_dir_all).transpose()?;
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            let unread = io::read_to_string(&file)?.lines().map(parse_pair).collect::<Option<_>>();
            Ok(ResultFile { unread: unread.ok_or("a line is not two results")?, file: Some(file) })
        };
        read().map_err(|cause| format!("{}: {cause}", path.display()).into())
    }

    /// Returns the next pair in the file. If there is none, plays one and adds it.
    pub fn next_or_play(&mut self, play: impl FnOnce() -> [Outcome; 2]) -> Result<[Outcome; 2]> {
        if let Some(pair) = self.unread.pop_front() {
            return Ok(pair);
        }
        let [first, second] = play();
        if let Some(file) = &mut self.file {
            // One write, so that an interrupted run leaves whole lines.
            file.write_all(format!("{first} {second}\n").as_bytes())?;
        }
        Ok([first, second])
    }
}

fn parse_pair(line: &str) -> Option<[Outcome; 2]> {
    let outcomes = [Outcome::WhiteWins, Outcome::Draw, Outcome::BlackWins];
    let parse = |text| outcomes.into_iter().find(|outcome| outcome.to_string() == text);
    let (first, second) = line.split_once(' ')?;
    Some([parse(first)?, parse(second)?])
}
