//! The rules of colours, for meetings of an odd number of games.

use agon_rules::Color;

/// The colours that a player has had.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Colours {
    /// Games with White, less games with Black.
    lead: i16,
    /// The number of the latest games that had one colour. It is negative for Black.
    run: i16,
}

/// What it costs to give players some colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColourCost {
    /// How many of them get one colour three times running, or three more of it than of the other.
    pub breaches: u8,
    /// Grows with each player who does not get the colour that is due.
    pub imbalance: u8,
}

impl Colours {
    /// The colours after one more game.
    #[must_use]
    pub fn with(self, colour: Color) -> Self {
        let step = sign(colour);
        let run = if self.run.signum() == step { self.run } else { 0 };
        Self { lead: self.lead.saturating_add(step), run: run.saturating_add(step) }
    }

    /// The colour that evens the count, or else the one that alternates.
    fn due(self) -> Option<Color> {
        let had = if self.lead == 0 { self.run } else { self.lead };
        (had != 0).then_some(if had > 0 { Color::Black } else { Color::White })
    }

    /// What it costs if this player has White against `black`.
    pub fn cost(self, black: Self) -> ColourCost {
        let sides = [(self, Color::White), (black, Color::Black)];
        let is_breach = |(had, colour): (Self, Color)| {
            had.lead * sign(colour) >= 2 || had.run * sign(colour) >= 2
        };
        let imbalance = |(had, colour): (Self, Color)| match had.due() {
            Some(due) if due != colour => 1 + had.lead.unsigned_abs().min(3) as u8,
            _ => 0,
        };
        ColourCost {
            breaches: sides.map(is_breach).map(u8::from).iter().sum(),
            imbalance: sides.map(imbalance).iter().sum(),
        }
    }

    /// The cost of a game against `other`, with the colours that cost less.
    pub fn least_cost(self, other: Self) -> ColourCost {
        self.cost(other).min(other.cost(self))
    }

    /// The colour that this player gets against `lower`, who is ranked below it on the `board`. If
    /// both ways cost the same, it gets its due. With no games so far, the boards alternate.
    fn against(self, lower: Self, board: usize) -> Color {
        match (self.cost(lower), lower.cost(self)) {
            (white, black) if white < black => Color::White,
            (white, black) if black < white => Color::Black,
            _ => self.due().unwrap_or(Color::ALL[board % 2]),
        }
    }
}

fn sign(colour: Color) -> i16 {
    [1, -1][colour.index()]
}

/// Puts White first in `two`, whose first is ranked higher. `had` gives a player's colours.
pub fn in_colours<T: Copy>(two: [T; 2], board: usize, had: impl Fn(T) -> Colours) -> [T; 2] {
    match had(two[0]).against(had(two[1]), board) {
        Color::White => two,
        Color::Black => [two[1], two[0]],
    }
}

/// Gives White and Black, which are indexes into `all`, one more game.
pub fn add_game(all: &mut [Colours], players: [usize; 2]) {
    for (player, colour) in players.into_iter().zip(Color::ALL) {
        all[player] = all[player].with(colour);
    }
}
