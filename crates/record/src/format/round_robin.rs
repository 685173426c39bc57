use super::{Course, Schedule, pairs_of};
use crate::{Key, Ledger, Seat};

/// Every pairing, or in a gauntlet those of a hero with one of the rest.
pub struct RoundRobin<'a> {
    ledger: &'a Ledger,
    heroes: Option<Vec<Seat>>,
}

impl<'a> RoundRobin<'a> {
    pub fn all(ledger: &'a Ledger) -> Self {
        Self { ledger, heroes: None }
    }

    pub fn gauntlet(ledger: &'a Ledger) -> Self {
        let heroes = ledger.event().field().filter(|entrant| entrant.hero);
        Self { ledger, heroes: Some(heroes.filter_map(|hero| ledger.seat(&hero.name)).collect()) }
    }
}

impl Course for RoundRobin<'_> {
    fn due(&self) -> Box<dyn Iterator<Item = Key>> {
        let meet = |[a, b]: &[Seat; 2]| {
            self.heroes.as_ref().is_none_or(|heroes| heroes.contains(a) != heroes.contains(b))
        };
        let pairings = Schedule::of(self.ledger).pairings().filter(meet).collect();
        Box::new(pairs_of(0, pairings, self.ledger.event().pairs))
    }
}
