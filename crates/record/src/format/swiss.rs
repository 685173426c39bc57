use agon_rating::{Results, StandingsRules};
use serde::{Deserialize, Serialize};

use super::{Course, pairs_of};
use crate::{Key, Ledger};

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
        for name in ledger.rounds().iter().filter_map(|round| round.bye.as_deref()) {
            if let Some(engine) = results.find(name) {
                results.add_bye(engine, 2.0 * f64::from(ledger.event().pairs));
            }
        }
        rules
    }
}
