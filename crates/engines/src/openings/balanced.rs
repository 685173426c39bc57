//! Builds books of openings that favour neither side.

use agon_protocol::SearchLimits;
use agon_rules::{Color, Family, Game, GameName, Move, Position};
use rustc_hash::FxHashSet;

use super::{
    error::OpeningsError, filter::position_hash, length::default_turns, random::RandomOpenings,
};
use crate::{builtin::Builtin, greedy::territory_lead, tactics::is_decided_within};

const MAX_BOOK_SIZE: usize = 1_000_000;

/// The search for openings gives up after this many candidates in a row were unbalanced or were
/// repeats.
const MAX_REJECTED_IN_A_ROW: u32 = 5_000;

/// The largest lead in squares that a balanced Amazons opening may have, averaged over the next two
/// turns.
const MAX_LEAD: i32 = 2;

/// In a balanced Neutron opening, neither side can force a win within this many turns.
const SAFE_TURNS: u8 = 4;

/// Finds `count` undecided, balanced openings whose positions differ even after rotation or
/// reflection.
///
/// # Errors
/// If `turns` or `count` is over its limit, or if fewer than `count` openings are found.
pub fn balanced_openings(
    game: GameName,
    turns: Option<u32>,
    count: usize,
    seed: u64,
) -> Result<Vec<Vec<Move>>, OpeningsError> {
    if count > MAX_BOOK_SIZE {
        return Err(OpeningsError::TooMany { count, limit: MAX_BOOK_SIZE });
    }
    let turns = turns.unwrap_or(default_turns(game));
    let too_few = |found, is_bound| OpeningsError::TooFew { game, turns, count, found, is_bound };
    let mut candidates = RandomOpenings::new(game, turns, seed)?;
    let distinct = candidates.distinct().unwrap_or(u64::MAX);
    if distinct < count as u64 {
        return Err(too_few(distinct as usize, true));
    }
    let start = game.start();
    let (mut book, mut seen) = (Vec::new(), FxHashSet::default());
    let (mut index, mut rejected_in_a_row) = (0, 0);
    while book.len() < count {
        if index == distinct || rejected_in_a_row == MAX_REJECTED_IN_A_ROW {
            return Err(too_few(book.len(), false));
        }
        let line = candidates.get(index);
        let position = line.iter().fold(start, |position, &mv| position.after(mv)).canonical();
        (index, rejected_in_a_row) = (index + 1, rejected_in_a_row + 1);
        if seen.insert(position_hash(&position)) && is_balanced(position) {
            book.push(line);
            rejected_in_a_row = 0;
        }
    }
    Ok(book)
}

fn is_balanced(mut position: Position) -> bool {
    if position.name().family() == Family::Neutron {
        return !is_decided_within(&position, SAFE_TURNS);
    }
    // The player who has just moved always seems ahead, so the lead is averaged over one turn by
    // each player.
    let mut greedy = Builtin::Greedy.player(0);
    let mut leads = 0;
    for _ in Color::ALL {
        let mv = greedy.choose(&position, &SearchLimits::default(), &mut |_| {});
        let Some(Position::Amazons(next)) = mv.map(|mv| position.after(mv)) else { return false };
        leads += territory_lead(&next, Color::White);
        position = Position::Amazons(next);
    }
    leads.abs() <= 2 * MAX_LEAD
}
