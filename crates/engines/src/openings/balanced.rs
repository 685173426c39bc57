//! Builds books of openings that favour neither side.

use agon_protocol::SearchLimits;
use agon_rules::{Color, Game, GameName, Move, Position};
use rustc_hash::FxHashSet;

use super::{
    error::OpeningsError,
    filter::position_hash,
    length::default_turns,
    random::RandomOpenings,
    safety::{MAX_SAFE_TURNS, SafetyProver, default_safe_turns},
    supply::Sample,
};
use crate::{
    budget::{Budget, OutOfBudget},
    builtin::Builtin,
    greedy::territory_lead,
};

const MAX_BOOK_SIZE: usize = 1_000_000;

/// The search for openings gives up after this many candidates in a row were unbalanced or were
/// repeats.
const MAX_REJECTED_IN_A_ROW: u32 = 5_000;

/// The largest lead in squares that a balanced Amazons opening may have, averaged over the next two
/// turns.
const MAX_LEAD: i32 = 2;

/// The search for Neutron openings gives up when the solver has spent this many nodes since it
/// found the last one. That takes some seconds.
const MAX_NODES_PER_OPENING: u64 = 100_000_000;

/// Finds `count` undecided, balanced openings whose positions differ even after rotation or
/// reflection.
///
/// A Neutron opening is balanced if neither side can force a win within `safe_turns`, which is
/// [`default_safe_turns`] unless it is given.
///
/// # Errors
/// If a number is over its limit, if `safe_turns` is given for Amazons, or if fewer than `count`
/// openings are found.
pub fn balanced_openings(
    game: GameName,
    turns: Option<u32>,
    safe_turns: Option<u32>,
    count: usize,
    seed: u64,
) -> Result<Vec<Vec<Move>>, OpeningsError> {
    if count > MAX_BOOK_SIZE {
        return Err(OpeningsError::TooMany { count, limit: MAX_BOOK_SIZE });
    }
    let safe_turns = match (safe_turns, default_safe_turns(game)) {
        (Some(_), None) => return Err(OpeningsError::NoSafeTurns { game }),
        (Some(safe_turns), _) if safe_turns > MAX_SAFE_TURNS => {
            return Err(OpeningsError::TooDeep { safe_turns });
        }
        (given, default) => given.or(default),
    };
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
    let mut prover = safe_turns.map(|safe_turns| (safe_turns, SafetyProver::new(game, safe_turns)));
    let new_budget = || Budget::new(Some(MAX_NODES_PER_OPENING), None);
    let mut budget = new_budget();
    while book.len() < count {
        if index == distinct || rejected_in_a_row == MAX_REJECTED_IN_A_ROW {
            return Err(too_few(book.len(), false));
        }
        let line = candidates.get(index);
        let position = line.iter().fold(start, |position, &mv| position.after(mv)).canonical();
        (index, rejected_in_a_row) = (index + 1, rejected_in_a_row + 1);
        if !seen.insert(position_hash(&position)) {
            continue;
        }
        let is_balanced = match &mut prover {
            Some((safe_turns, prover)) => {
                let (safe_turns, found) = (*safe_turns, book.len());
                let sample = Sample { tested: seen.len() - 1, balanced: found };
                if let Some(estimate) = sample.shortage(game, turns, candidates.distinct(), count) {
                    return Err(OpeningsError::TooRare {
                        game,
                        turns,
                        safe_turns,
                        count,
                        estimate,
                    });
                }
                let too_slow = |OutOfBudget| OpeningsError::TooSlow { game, safe_turns, found };
                prover.is_safe(&position, &mut budget).map_err(too_slow)?
            }
            None => has_even_territory(position),
        };
        if is_balanced {
            book.push(line);
            (rejected_in_a_row, budget) = (0, new_budget());
        }
    }
    Ok(book)
}

fn has_even_territory(mut position: Position) -> bool {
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
