//! The journal in which a person's games collect.

use std::path::PathBuf;

use agon_record::{Entrant, Event, GameId, GameRecord, JOURNAL, Journal, Ledger, Line};
use anyhow::{Result, anyhow};

use crate::{console, exit::refusal};

pub struct Scorebook {
    folder: PathBuf,
    event: Event,
}

impl Scorebook {
    /// Refuses a folder that belongs to another event, before any game is played for nothing.
    pub fn new(folder: PathBuf, event: Event) -> Result<Self> {
        let has_journal = folder.join(JOURNAL).metadata().is_ok_and(|file| file.len() > 0);
        if has_journal && Ledger::read(&folder)?.event().name != event.name {
            let folder = folder.display();
            return Err(refusal(format!("{folder} holds another event; choose another --out")));
        }
        Ok(Self { folder, event })
    }

    /// Saves the game of these two, White first, under the next free number.
    pub fn save(mut self, names: [String; 2], record: impl Fn(GameId) -> GameRecord) -> Result<()> {
        let [white, black] = names;
        let mut game = record(GameId { white, black, round: 0, pair: 1 });
        let folder = self.folder.display().to_string();
        self.append(&mut game)
            .map_err(|cause| anyhow!("{cause}\nThe moves were: {}", game.moves))?;
        let command = shell_words::join(["agon", "analyse", &folder, &game.id.to_string()]);
        console::note(&format!("Saved in {folder}. To see where it was lost:\n  {command}"));
        Ok(())
    }

    /// The journal is locked only now, so that two games can be played side by side.
    fn append(&mut self, game: &mut GameRecord) -> Result<()> {
        let mut journal = Journal::open(&self.folder)?;
        let (ledger, event) = (journal.ledger(), &mut self.event);
        let last = ledger.entries().iter().map(|entry| entry.key.pair).max();
        game.id.pair = last.unwrap_or(0).saturating_add(1);
        event.engines.clone_from(&ledger.event().engines);
        for name in game.id.names() {
            if event.entrant(name).is_none() {
                event.engines.push(Entrant { name: name.into(), ..Entrant::default() });
            }
        }
        if event != ledger.event() {
            journal.append(Line::Event(event))?;
        }
        journal.append(Line::Game(game))?;
        Ok(journal.sync()?)
    }
}
