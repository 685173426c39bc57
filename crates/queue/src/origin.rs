//! Records which journal a run belongs to, so that its results never go into another.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
};

use agon_model::{Error, Event, GameId};
use agon_store::replace_file;
use agon_tournament::JournalIndex;
use serde::{Deserialize, Serialize};

/// The file in an event's folder that holds the folder's id. `--fresh` moves it aside with the
/// journal. The journal alone cannot serve, since it is the same in every folder until a game ends.
const ID_FILE: &str = "queue.id";

/// What a coordinator posts about its run. It is the event's JSON with one more key, which workers
/// ignore. A run that was posted without that key cannot be read as this type.
#[derive(Serialize, Deserialize)]
pub struct RunTerms {
    #[serde(flatten)]
    pub event: Event,
    pub origin: Origin,
}

/// The state of a coordinator's folder when its run began.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    folder: String,
    /// How many rulings the journal had.
    rulings: usize,
}

impl Origin {
    /// The origin of a run that begins now. Gives the folder an id if it has none.
    pub fn of(index: &JournalIndex) -> Result<Self, Error> {
        let file = index.folder().join(ID_FILE);
        let folder = match fs::read_to_string(&file) {
            Ok(id) if !id.trim().is_empty() => id.trim().into(),
            _ => {
                let id = format!("{:016x}", RandomState::new().hash_one(()));
                replace_file(&file, |to| writeln!(to, "{id}"))?;
                id
            }
        };
        Ok(Self { folder, rulings: index.rulings().len() })
    }

    /// Whether `game`, which was played for the run that began at `earlier`, has been set aside
    /// since then. `index` is the journal of this origin.
    pub fn has_set_aside(&self, game: &GameId, earlier: &Self, index: &JournalIndex) -> bool {
        let is_same_folder = self.folder == earlier.folder;
        let Some(rulings) = index.rulings().get(earlier.rulings..).filter(|_| is_same_folder)
        else {
            return true;
        };
        rulings.iter().any(|ruling| ruling.sets_aside() && ruling.concerns(game))
    }
}
