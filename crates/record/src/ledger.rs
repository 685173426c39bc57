use std::{
    hash::BuildHasher,
    path::{Path, PathBuf},
};

use agon_rules::GameName;
use jiff::Timestamp;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{
    Decision, Entry, Error, Event, GameId, JOURNAL, Key, Round, Ruling, Seat,
    escape::slug,
    interchange::Place,
    parsed::{GameHead, Parsed},
    reader::{Cursor, read_lines},
};

/// What a journal amounts to: its latest event, and its games as the rulings left them.
#[derive(Debug)]
pub struct Ledger {
    path: PathBuf,
    pub(crate) cursor: Cursor,
    has_event: bool,
    event: Event,
    names: Vec<String>,
    seats: FxHashMap<String, Seat>,
    entries: Vec<Entry>,
    set_aside: Vec<Entry>,
    rulings: Vec<Ruling>,
    rounds: Vec<Round>,
    pub(crate) unrated: Vec<Place>,
    started: Option<Timestamp>,
}

impl Ledger {
    /// Reads the journal in `folder`, which a run may be writing meanwhile.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let ledger = Self::read_even_if_empty(folder)?;
        if !ledger.has_event {
            return Err(Error::in_file(&ledger.path, "holds no event yet; run the event first"));
        }
        Ok(ledger)
    }

    /// The ledger of an event that has no journal on this machine.
    pub fn unwritten(event: &Event) -> Result<Self, Error> {
        let mut ledger = Self::empty(Path::new(&event.name));
        let seated = ledger.apply(Parsed::Event(Box::new(event.clone())), 0);
        seated.map_err(|message| Error::in_file(ledger.folder(), message))?;
        Ok(ledger)
    }

    pub(crate) fn read_even_if_empty(folder: &Path) -> Result<Self, Error> {
        let mut ledger = Self::empty(folder);
        ledger.catch_up()?;
        Ok(ledger)
    }

    fn empty(folder: &Path) -> Self {
        Self {
            path: folder.join(JOURNAL),
            cursor: Cursor::default(),
            has_event: false,
            event: Event::new(String::new(), GameName::AMAZONS),
            names: Vec::new(),
            seats: FxHashMap::default(),
            entries: Vec::new(),
            set_aside: Vec::new(),
            rulings: Vec::new(),
            rounds: Vec::new(),
            unrated: Vec::new(),
            started: None,
        }
    }

    /// Reads the lines that were appended since the last reading, and says if there were any.
    pub fn catch_up(&mut self) -> Result<bool, Error> {
        let (path, before) = (self.path.clone(), self.cursor.offset);
        let mut cursor = self.cursor;
        let read = read_lines(&path, &mut cursor, |line, offset| self.apply(line, offset));
        self.cursor = cursor;
        read.map(|()| cursor.offset > before)
    }

    pub(crate) fn apply(&mut self, line: Parsed, offset: u64) -> Result<(), String> {
        match line {
            Parsed::Event(event) => {
                for entrant in &event.engines {
                    self.give_seat(&entrant.name)?;
                }
                // Before its first game an event may change freely, and is then drawn again.
                if self.entries.is_empty() {
                    self.rounds.clear();
                }
                (self.event, self.has_event) = (*event, true);
            }
            _ if !self.has_event => {
                return Err("the event's line, which comes first, is missing; restore the file \
                            from a copy"
                    .into());
            }
            Parsed::Game(game) => self.add_game(&game, offset)?,
            Parsed::Round(round) => self.rounds.push(round),
            Parsed::Unrated(game) => self.unrated.push(Place { number: game.number(), offset }),
            Parsed::Ruling(ruling) => {
                self.enforce(&ruling.decision);
                self.rulings.push(ruling);
            }
        }
        Ok(())
    }

    fn give_seat(&mut self, name: &str) -> Result<(), String> {
        if !self.seats.contains_key(name) {
            let seat = u16::try_from(self.names.len())
                .map_err(|_| format!("more than {} names; split the event", u16::MAX))?;
            self.seats.insert(name.into(), Seat(seat));
            self.names.push(name.into());
        }
        Ok(())
    }

    fn add_game(&mut self, game: &GameHead, offset: u64) -> Result<(), String> {
        let seat = |name: &str| {
            self.seat(name).ok_or_else(|| {
                format!("`{name}` is not in the event; mend the name, or delete the line")
            })
        };
        let seats = [seat(&game.white)?, seat(&game.black)?];
        if seats[0] == seats[1] {
            return Err("an engine plays itself; mend a name, or delete the line".into());
        }
        self.started = [self.started, game.started].into_iter().flatten().min();
        if offset >= Entry::LARGEST_JOURNAL {
            return Err("the journal is past its limit of 1 TiB; split the event".into());
        }
        self.entries.push(Entry::new(game, seats, offset));
        Ok(())
    }

    fn enforce(&mut self, decision: &Decision) {
        match decision {
            Decision::ReplayEngine(name) => {
                let seat = self.seat(name);
                self.put_aside(|game| game.seats.map(Some).contains(&seat));
            }
            Decision::Replay(game) => {
                let key = self.key(game);
                self.put_aside(|game| Some(game) == key);
            }
            Decision::Void(game) => self.amend(game, |entry| entry.void = true),
            Decision::Overrule { game, result } => {
                self.amend(game, |entry| entry.overrule(*result))
            }
        }
    }

    fn put_aside(&mut self, is_meant: impl Fn(Key) -> bool) {
        self.set_aside.extend(self.entries.extract_if(.., |entry| is_meant(entry.key)));
    }

    fn amend(&mut self, game: &GameId, change: impl Fn(&mut Entry)) {
        let key = self.key(game);
        self.entries.iter_mut().filter(|entry| Some(entry.key) == key).for_each(change);
    }

    /// The journal's file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The event's folder.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// The event as it was last changed. In a new journal it has no engines.
    pub fn event(&self) -> &Event {
        &self.event
    }

    /// The games that need not be played again, in the order that they were stored.
    /// [`Tally`](crate::Tally) knows which of them count.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The games that a ruling has had played again.
    pub fn set_aside(&self) -> &[Entry] {
        &self.set_aside
    }

    /// The rulings, oldest first.
    pub fn rulings(&self) -> &[Ruling] {
        &self.rulings
    }

    /// The Swiss rounds that have been drawn.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// When the first game began.
    pub fn started(&self) -> Option<Timestamp> {
        self.started
    }

    /// The number of seats: every [`Seat::index`] is below it.
    pub fn seats(&self) -> usize {
        self.names.len()
    }

    /// The seat of an engine that is, or was, in the event.
    pub fn seat(&self, name: &str) -> Option<Seat> {
        self.seats.get(name).copied()
    }

    /// The seats of the engines that have not withdrawn, in the order of the event file.
    pub fn field(&self) -> Vec<Seat> {
        self.event.field().filter_map(|entrant| self.seat(&entrant.name)).collect()
    }

    /// The name of the engine at `seat`.
    pub fn name(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    /// The short form of `id`.
    pub fn key(&self, id: &GameId) -> Option<Key> {
        let seats = [self.seat(&id.white)?, self.seat(&id.black)?];
        Some(Key { round: id.round, pair: id.pair, seats })
    }

    /// The long form of `key`.
    pub fn id(&self, key: Key) -> GameId {
        let [white, black] = key.seats.map(|seat| self.name(seat).to_owned());
        GameId { white, black, round: key.round, pair: key.pair }
    }

    /// Equal for copies of one game, as in a shard and its merge.
    pub fn identity(&self, entry: &Entry) -> u64 {
        let (key, names) = (entry.key, entry.key.seats.map(|seat| self.name(seat)));
        FxBuildHasher.hash_one((names, key.round, key.pair, entry.play, entry.origin))
    }

    /// The game whose id is `text`, or else the only one whose id contains it.
    pub fn find(&self, text: &str) -> Result<&Entry, Error> {
        let id = |entry: &Entry| self.id(entry.key).to_string();
        // An id spells out a name's spaces and signs, which people type as they are.
        let spelled = Vec::from_iter(text.split('~').map(slug)).join("~");
        let fits = |id: String| id.contains(text) || id.contains(&spelled);
        let found: Vec<&Entry> = self.entries.iter().filter(|entry| fits(id(entry))).collect();
        let refuse = |message: String| Err(Error::in_file(self.folder(), message));
        match (found.iter().find(|entry| [text, &spelled].contains(&&*id(entry))), &found[..]) {
            (Some(entry), _) | (None, [entry]) => Ok(entry),
            (None, []) => refuse(format!("has no game `{text}`; games.csv lists the ids")),
            (None, [first, second, ..]) => refuse(format!(
                "`{text}` fits {} games, such as {} and {}; give more of the id",
                found.len(),
                id(first),
                id(second)
            )),
        }
    }
}
