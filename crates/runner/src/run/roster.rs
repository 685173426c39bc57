use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

use agon_record::{GameId, Key, Ledger, Seat};

use crate::{Contestant, Plan};

/// The failed starts in a row after which an engine is left out.
const STRIKES: u8 = 3;

/// The engines of a run by their seats, and which of them are still in it. All workers share it.
pub struct Roster<'a> {
    places: Vec<(Seat, &'a Contestant, AtomicU8)>,
}

impl<'a> Roster<'a> {
    pub fn new(plan: &'a Plan, ledger: &Ledger) -> Self {
        let places = ledger.field().into_iter().zip(&plan.contestants);
        let mut places: Vec<_> =
            places.map(|(seat, engine)| (seat, engine, AtomicU8::new(0))).collect();
        places.sort_by_key(|(seat, ..)| *seat);
        Self { places }
    }

    /// Formats pair only the engines of the field, so every seat that they give is here.
    fn place(&self, seat: Seat) -> &(Seat, &'a Contestant, AtomicU8) {
        &self.places[self.places.partition_point(|(other, ..)| *other < seat)]
    }

    pub fn contestant(&self, seat: Seat) -> &'a Contestant {
        self.place(seat).1
    }

    pub fn seat(&self, name: &str) -> Option<Seat> {
        self.places.iter().find(|(_, engine, _)| engine.name == name).map(|(seat, ..)| *seat)
    }

    pub fn id(&self, key: Key) -> GameId {
        let [white, black] = key.seats.map(|seat| self.contestant(seat).name.clone());
        GameId { white, black, round: key.round, pair: key.pair }
    }

    pub fn is_out(&self, seat: Seat) -> bool {
        self.place(seat).2.load(SeqCst) >= STRIKES
    }

    pub fn left_out(&self) -> Vec<String> {
        let out = self.places.iter().filter(|(seat, ..)| self.is_out(*seat));
        out.map(|(_, contestant, _)| contestant.name.clone()).collect()
    }

    pub fn has_started(&self, seat: Seat) {
        let _ = self.place(seat).2.fetch_update(SeqCst, SeqCst, |n| (n < STRIKES).then_some(0));
    }

    pub fn readmit(&self, seat: Seat) {
        self.place(seat).2.store(0, SeqCst);
    }

    /// Counts a failed start, and says whether this is the one that leaves the engine out.
    pub fn strike(&self, seat: Seat, is_final: bool) -> bool {
        let after = |strikes: u8| if is_final { STRIKES } else { strikes + 1 };
        let before =
            self.place(seat).2.fetch_update(SeqCst, SeqCst, |n| (n < STRIKES).then(|| after(n)));
        before.is_ok_and(|before| after(before) == STRIKES)
    }
}
