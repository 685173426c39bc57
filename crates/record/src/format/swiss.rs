use agon_rating::{Results, StandingsRules};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Course, pairs_of};
use crate::{Event, Key, Ledger};

/// The draw of one Swiss round. It is stored, so that a later ruling does not undo played rounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// Its number, from 1.
    pub round: u16,
    /// Who meets whom.
    pub pairings: Vec<[String; 2]>,
    /// Who sits out.
    pub bye: Option<String>,
}

impl Round {
    /// Who has no opponent: the engine that sits out, and any whose opponent has withdrawn.
    pub fn byes<'a>(&'a self, event: &'a Event) -> impl Iterator<Item = &'a str> {
        let playing = FxHashSet::from_iter(event.field().map(|entrant| entrant.name.as_str()));
        let meetings = self.pairings.iter().map(|two| &two[..]).chain([self.bye.as_slice()]);
        meetings.filter_map(move |meeting| {
            let mut present = meeting.iter().filter(|name| playing.contains(name.as_str()));
            present.next().filter(|_| present.next().is_none()).map(String::as_str)
        })
    }
}

/// The rounds that have been drawn.
pub struct Swiss<'a>(pub &'a Ledger);

impl Course for Swiss<'_> {
    fn due(&self) -> Box<dyn Iterator<Item = Key>> {
        let Self(ledger) = self;
        let mut field = ledger.field();
        field.sort();
        let seat = |name: &str| ledger.seat(name).filter(|seat| field.binary_search(seat).is_ok());
        let rounds = ledger.rounds().iter().map(|round| {
            let pairings = round.pairings.iter().filter_map(|[a, b]| Some([seat(a)?, seat(b)?]));
            pairs_of(round.round, pairings.collect(), ledger.event().pairs)
        });
        Box::new(rounds.collect::<Vec<_>>().into_iter().flatten())
    }

    fn adjust(
        &self,
        ledger: &Ledger,
        results: &mut Results,
        rules: StandingsRules,
    ) -> StandingsRules {
        for name in ledger.rounds().iter().flat_map(|round| round.byes(ledger.event())) {
            if let Some(engine) = results.find(name) {
                results.add_bye(engine, 2.0 * f64::from(ledger.event().pairs));
            }
        }
        rules
    }
}
