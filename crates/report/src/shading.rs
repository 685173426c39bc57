//! Decides how each empty square is shaded to show territory, for both the terminal and the page.

use agon_rules::{Color, Game, Position, Square, amazons::Territory};

/// Which player an empty square counts for, and how firmly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    /// Both players can reach the square, and this player needs fewer moves to do so.
    Nearer(Color),
    /// Only this player can reach the square.
    Held(Color),
    /// Only this player can reach the square, but the player can make fewer moves in the square's
    /// territory than the territory has empty squares.
    Defective(Color),
}

/// The territories of one position. A Neutron position has none.
pub struct Shading {
    territories: Vec<Territory>,
    position: Position,
    nearest: Option<agon_rules::amazons::Nearest>,
}

impl Shading {
    pub fn of(position: &Position) -> Self {
        let (territories, nearest) = match position {
            Position::Amazons(amazons) => (amazons.territories(), Some(amazons.nearest())),
            _ => (Vec::new(), None),
        };
        Self { territories, position: *position, nearest }
    }

    pub fn at(&self, square: Square) -> Option<Shade> {
        let territory = self.territories.iter().find(|it| it.empty().contains(square))?;
        match territory.owner() {
            Some(owner) if territory.is_defective() => Some(Shade::Defective(owner)),
            Some(owner) => Some(Shade::Held(owner)),
            None => self.nearest?.at(square).map(Shade::Nearer),
        }
    }

    /// The territories that only `color` can enter.
    pub fn held(&self, color: Color) -> impl Iterator<Item = &Territory> + Clone {
        self.territories.iter().filter(move |territory| territory.owner() == Some(color))
    }

    /// The squares of the board in reading order: row by row, from the top left.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.position.name().size();
        (0..size).rev().flat_map(move |rank| (0..size).flat_map(move |f| Square::new(f, rank)))
    }
}
