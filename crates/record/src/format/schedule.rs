//! The order of an event's games, which both the runner and the tables follow.
//!
//! Games go by round, then by pair number, then by the pairing's place in a round robin laid out
//! by the circle method. So whenever a run stops, the engines have played nearly equally often.

use crate::{Key, Ledger, Seat};

/// The order of the games of one ledger.
#[derive(Clone, Debug)]
pub struct Schedule {
    field: Vec<Seat>,
    /// Each seat's index in `field`.
    places: Vec<Option<u32>>,
}

impl Schedule {
    /// The schedule of the engines that are in the event now.
    pub fn of(ledger: &Ledger) -> Self {
        let field = ledger.field();
        let mut places = vec![None; ledger.seats()];
        for (place, seat) in field.iter().enumerate() {
            places[seat.index()] = Some(place as u32);
        }
        Self { field, places }
    }

    /// The engines on the circle. In an even field the last one sits in its middle.
    fn circle(&self) -> u32 {
        (self.field.len().max(1) as u32 - 1) | 1
    }

    /// Every pairing once, in order, with the engine that is listed earlier first.
    pub fn pairings(&self) -> impl Iterator<Item = [Seat; 2]> + use<> {
        let (field, circle) = (self.field.clone(), self.circle());
        let opponent = move |turn: u32, place: u32| match (turn + circle - place) % circle {
            itself if itself == place => circle,
            other => other,
        };
        (0..circle)
            .flat_map(move |turn| (0..circle).map(move |place| (place, opponent(turn, place))))
            .filter(|(place, other)| place < other)
            .filter_map(move |(a, b)| Some([*field.get(a as usize)?, *field.get(b as usize)?]))
    }

    /// What games are sorted by; nothing for a game of an engine that is no longer in the field.
    pub fn rank(&self, key: Key) -> Option<impl Ord + use<>> {
        let [white, black] = key.seats.map(|seat| self.places[seat.index()]);
        let (white, black, circle) = (white?, black?, self.circle());
        let (first, second) = (white.min(black), white.max(black));
        let turn = (first + if second == circle { first } else { second }) % circle;
        Some((key.round, key.pair, turn, first, second, white))
    }
}
