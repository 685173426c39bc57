//! Wins that can be forced in a few turns.

use agon_rules::{Game, Move, Position};

/// Whether the side to move has a move that ends the game in its favour.
pub(crate) fn wins_at_once(position: &Position) -> bool {
    let mover = position.side_to_move();
    let mut wins = false;
    position.for_each_move(|mv| {
        wins = wins
            || may_end(position, mv)
                && position.after(mv).ending().is_some_and(|ending| ending.winner() == mover);
    });
    wins
}

/// False for most moves that do not end the game, at a fraction of the cost of playing them.
fn may_end(position: &Position, mv: Move) -> bool {
    let (Position::Neutron(position), &[from, stop, _, landing]) = (position, mv.squares()) else {
        return true;
    };
    // The other player has a turn if the neutron can move, and it cannot take the soldiers' only square.
    let empty = (position.empty() | from) - stop - landing;
    let for_soldiers = position.soldiers(!position.side_to_move()).grow() & empty;
    !empty.intersects(agon_rules::Bitboard::from(stop).grow())
        || for_soldiers.into_iter().nth(1).is_none()
}

/// Whether the side to move can force a win within `turns` turns of both players.
pub(crate) fn wins_within(position: &Position, turns: u32) -> bool {
    match position.ending() {
        Some(ending) => ending.winner() == position.side_to_move(),
        None if turns == 0 => false,
        None => {
            let forces = |&mv: &Move| loses_within(&position.after(mv), turns - 1);
            wins_at_once(position) || turns > 1 && position.legal_moves().iter().any(forces)
        }
    }
}

/// Whether the other player can force a win within `turns` turns of both players.
pub(crate) fn loses_within(position: &Position, turns: u32) -> bool {
    match position.ending() {
        Some(ending) => ending.winner() != position.side_to_move(),
        None if turns == 0 => false,
        None => {
            position.legal_moves().iter().all(|&mv| wins_within(&position.after(mv), turns - 1))
        }
    }
}

#[cfg(test)]
mod tests {
    use agon_rules::GameName;

    use super::*;
    use crate::{Rng, random::random_move};

    #[test]
    fn no_move_that_ends_the_game_is_passed_over() {
        let mut rng = Rng::new(1);
        let mut traps = 0;
        for _ in 0..2000 {
            let mut position = GameName::NEUTRON.start();
            while let Some(next) = random_move(&position, &mut rng) {
                for mv in position.legal_moves() {
                    if position.after(mv).ending().is_some() {
                        assert!(may_end(&position, mv), "{mv} in {position}");
                        traps += usize::from(mv.squares().len() == 4);
                    }
                }
                position.play_unchecked(next);
            }
        }
        assert!(traps > 0);
    }

    #[test]
    fn a_forced_win_is_found_at_its_exact_distance() {
        let rows = [
            ("P1p2/4N/p2p1/1pP1P/P1Pp1 w -", 2),
            ("p1ppp/1p3/P4/P1N2/1P1PP b -", 2),
            ("ppP1p/pN3/1p3/P2P1/PP3 w -", 2),
            ("pp3/P1p1p/2NPp/2P2/P3P w -", 3),
            ("1pppp/4N/5/P2p1/1PPPP b -", 3),
            ("pppp1/4P/5/N4/pPPPP b -", 3),
            ("pp2p/P1p2/4N/2PpP/2PP1 w -", 4),
            ("p2pp/4P/5/Npp1P/PP2P b -", 4),
            ("P1ppp/P2N1/1p3/p4/P2PP w -", 4),
        ];
        for (text, turns) in rows {
            let position: Position = text.parse().unwrap();
            let decided = |turns| wins_within(&position, turns) || loses_within(&position, turns);
            assert!(decided(turns) && !decided(turns - 1), "{text}");
        }
    }
}
