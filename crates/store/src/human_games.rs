//! The folder that collects the games of `agon play`.

use std::path::PathBuf;

use agon_model::{Entrant, Error, Event, FileError, GameRecord};

use crate::{
    event_folder::has_nonempty_journal, journal::Journal, journal_line::JournalLine,
    journal_reader::read_index,
};

/// A folder of games between people and engines.
pub struct HumanGames {
    folder: PathBuf,
    event: Event,
}

impl HumanGames {
    /// Refuses a folder that holds another event. This is checked before the game starts, so that
    /// nobody plays a game that cannot be saved.
    pub fn new(folder: PathBuf, event: Event) -> Result<Self, Error> {
        if has_nonempty_journal(&folder) && read_index(&folder)?.event().name != event.name {
            let cause = format!("{} holds another event", folder.display());
            return Err(Error::refused(cause, "choose another --out"));
        }
        Ok(Self { folder, event })
    }

    /// Gives `game` the next free number, and saves it.
    ///
    /// The journal is locked only during this call, so several `agon play` commands can share the
    /// folder.
    pub fn save(mut self, game: &mut GameRecord) -> Result<(), FileError> {
        let mut journal = Journal::open(&self.folder)?;
        let (index, event) = (journal.index(), &mut self.event);
        let last = index.games().iter().map(|stored| stored.key.pair).max();
        game.id.pair = last.unwrap_or(0).saturating_add(1);

        event.engines.clone_from(&index.event().engines);
        for name in game.id.names() {
            if event.entrant(name).is_none() {
                event.engines.push(Entrant { name: name.into(), ..Entrant::default() });
            }
        }
        if event != index.event() {
            journal.append(JournalLine::Event(event))?;
        }
        journal.append(JournalLine::Game(game))?;
        journal.sync()
    }
}
