//! Wins that can be forced in a few turns.

use agon_rules::{Bitboard, Direction, Game, Move, Position, neutron};

/// Whether the side to move has a move that ends the game in its favour.
pub(crate) fn wins_at_once(position: &Position) -> bool {
    if let Position::Neutron(position) = position
        && let Some(wins) = wins_by_neutron_alone(position)
    {
        return wins;
    }
    position.legal_moves().into_iter().any(|mv| is_won_by_mover(&position.after(mv)))
}

fn is_won_by_mover(after: &impl Game) -> bool {
    after.ending().is_some_and(|ending| ending.winner() != after.side_to_move())
}

/// A short cut past the soldiers' moves; `None` where one of them might leave the other player no turn.
fn wins_by_neutron_alone(position: &neutron::Position) -> Option<bool> {
    let from = position.neutron();
    let beside_enemy = position.soldiers(!position.side_to_move()).grow();
    let mut may_trap = position.is_first_turn();
    for stop in Direction::ALL.into_iter().filter_map(|way| from.slide(way, position.empty())) {
        let mut after = *position;
        if after.try_play(neutron::Move::half(from, stop)).is_ok() && is_won_by_mover(&after) {
            return Some(true);
        }
        // A soldier can take one square from the neutron, and with the neutron two from the enemy.
        let empty = (position.empty() | from) - stop;
        may_trap |=
            (Bitboard::from(stop).grow() & empty).len() < 2 || (beside_enemy & empty).len() < 3;
    }
    (!may_trap).then_some(false)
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
    fn the_short_cut_agrees_with_playing_every_move() {
        let mut rng = Rng::new(1);
        let mut traps = 0;
        for _ in 0..2000 {
            let mut position = GameName::NEUTRON.start();
            while let Some(next) = random_move(&position, &mut rng) {
                let mut moves = position.legal_moves().into_iter();
                let win = moves.find(|&mv| is_won_by_mover(&position.after(mv)));
                assert_eq!(wins_at_once(&position), win.is_some(), "{position}");
                traps += usize::from(win.is_some_and(|mv| mv.squares().len() == 4));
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
