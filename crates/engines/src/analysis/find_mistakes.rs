//! Finds the mistakes in a game: the turn on which it was lost, missed wins and wasted moves.

use agon_rules::{Bitboard, Color, Count, Game, Move, Position, amazons::Run};

use super::{
    assessment::{Assessment, Assessor},
    finding::{Finding, FindingKind},
};

/// A player whose estimated lead is this or lower is in a hopeless position. The unit is a
/// hundredth of a move.
const LOST_SCORE: i32 = -300;

/// A game that has been played.
#[derive(Clone, Copy, Debug)]
pub struct PlayedGame<'a> {
    /// The game's positions, from the first to the last.
    pub positions: &'a [Position],
    /// The moves that lead from each position to the next.
    pub moves: &'a [Move],
    /// How many of the moves were given by the opening.
    pub opening_turns: usize,
    /// The player who lost, or `None` in a draw.
    pub loser: Option<Color>,
    /// Whether the loser forfeited the game, whatever the position was.
    pub is_forfeit: bool,
}

/// Analyses a game, and returns the findings in the order of their turns. If the game has a loser,
/// exactly one finding is decisive.
///
/// `nodes` is the node limit for the proof of each position, and again for the search that
/// estimates it if the proof fails. Neutron has no such search, and its proofs get a multiple of
/// `nodes`.
pub fn analyse(game: PlayedGame, nodes: u64) -> Vec<Finding> {
    let opening_end = game.opening_turns.min(game.moves.len());
    let mut assessor = Assessor::new(game.positions[0].name(), nodes);
    // The positions are assessed from the last to the first, so that the solver can reuse what it
    // has proved about later positions.
    let mut assessments: Vec<_> =
        game.positions[opening_end..].iter().rev().map(|at| assessor.assess(at)).collect();
    assessments.reverse();
    let mut review = Review { game, opening_end, assessments, assessor };

    let mut findings = Vec::new();
    for turn in opening_end..game.moves.len() {
        findings.extend([review.waste(turn), review.missed_win(turn)].into_iter().flatten());
    }
    if let Some(loser) = game.loser {
        let decisive = Finding { is_decisive: true, ..review.decisive_finding(loser) };
        findings.retain(|finding| (finding.turn, finding.kind) != (decisive.turn, decisive.kind));
        findings.push(decisive);
        findings.sort_by_key(|finding| finding.turn);
    }
    findings
}

/// The analysis of one game. Turns are counted from 0 here, and turn `n` leads from position `n` to
/// position `n + 1`.
struct Review<'a> {
    game: PlayedGame<'a>,
    /// The first turn after the opening.
    opening_end: usize,
    /// The assessment of each position from the end of the opening on.
    assessments: Vec<Assessment>,
    assessor: Assessor,
}

impl Review<'_> {
    /// The assessment of the position in which `turn` is played.
    fn before(&self, turn: usize) -> Assessment {
        self.assessments[turn - self.opening_end]
    }

    /// The assessment of the position that `turn` leads to.
    fn after(&self, turn: usize) -> Assessment {
        self.before(turn + 1)
    }

    fn mover(&self, turn: usize) -> Color {
        self.game.positions[turn].side_to_move()
    }

    fn finding(&mut self, turn: usize, kind: FindingKind) -> Finding {
        let played = self.game.moves.get(turn).copied();
        let best = self.assessor.best_move(&self.game.positions[turn], self.before(turn));
        let better = best.filter(|_| best != played);
        Finding {
            turn: turn + 1,
            color: self.mover(turn),
            kind,
            played,
            better,
            is_decisive: false,
        }
    }

    /// Reports a move that gives up a proved win.
    fn missed_win(&mut self, turn: usize) -> Option<Finding> {
        let mover = self.mover(turn);
        let Assessment::Proved { winner, turns } = self.before(turn) else { return None };
        let kind = match self.after(turn) {
            _ if winner != mover => return None,
            Assessment::Proved { winner, .. } if winner != mover => {
                FindingKind::ThrownWin { turns }
            }
            // Before the move, the player could win in `turns`. After it, the solver found no win
            // in the `turns - 1` that remain, so the move gave up that win. A slower win may
            // remain, so the move counts as a mistake only if the player did not go on to win.
            Assessment::Unproved { safe_turns }
                if turns? <= safe_turns + 1 && self.game.loser != Some(!mover) =>
            {
                FindingKind::MissedWin { turns: turns? }
            }
            _ => return None,
        };
        Some(self.finding(turn, kind))
    }

    /// Reports a move inside the mover's own territory that uses up more than one of the moves left
    /// there.
    fn waste(&self, turn: usize) -> Option<Finding> {
        let [Position::Amazons(before), Position::Amazons(after)] =
            self.game.positions[turn..=turn + 1]
        else {
            return None;
        };
        let (played, color) = (self.game.moves[turn], self.mover(turn));
        let open = before.empty() | before.amazons(color) | before.amazons(!color);
        let territory = Bitboard::from(played.squares()[0]).flood(open);
        if territory.intersects(before.amazons(!color)) {
            return None;
        }
        // The longest sequence of moves that the territory allows, before and after the move.
        let [longest_before, longest_after] = [before, after].map(|at| {
            Run::longest(at.amazons(color) & territory, at.empty(), Count::DEFAULT_BUDGET)
        });
        let moves = longest_before.moves().saturating_sub(longest_after.moves() + 1);
        (moves > 0 && longest_after.is_exact()).then(|| Finding {
            turn: turn + 1,
            color,
            kind: FindingKind::Waste { moves },
            played: Some(played),
            better: longest_before.first_move().map(Move::from),
            is_decisive: false,
        })
    }

    /// Finds where and how `loser` lost the game.
    fn decisive_finding(&mut self, loser: Color) -> Finding {
        let end = self.game.moves.len();
        if self.game.is_forfeit || self.before(end).score(loser) >= 0 {
            let finding = self.finding(end, FindingKind::OffBoard);
            return Finding {
                color: loser,
                better: finding.better.filter(|_| finding.color == loser),
                ..finding
            };
        }
        let Some(turn) = self.costliest_turn(loser) else {
            let is_proved = matches!(self.before(self.opening_end), Assessment::Proved { winner, .. } if winner != loser);
            let kind = FindingKind::LostOpening { is_proved };
            return Finding {
                turn: self.opening_end,
                color: loser,
                kind,
                played: None,
                better: None,
                is_decisive: false,
            };
        };
        let kind = match (self.before(turn), self.after(turn)) {
            (Assessment::Proved { turns, .. }, Assessment::Proved { winner, .. })
                if winner != loser =>
            {
                FindingKind::ThrownWin { turns }
            }
            (
                Assessment::Unproved { safe_turns },
                Assessment::Proved { turns: Some(turns), .. },
            ) => FindingKind::AllowedLoss { turns, safe_turns },
            (before, after) => {
                FindingKind::Slip { before: before.estimate(loser), after: after.estimate(loser) }
            }
        };
        self.finding(turn, kind)
    }

    /// The turn of the loser's worst move. Returns `None` if the loser never had a chance.
    ///
    /// It starts at the last turn on which the loser was not behind, since the loser recovered from
    /// any earlier mistake. Moves in hopeless positions are skipped.
    fn costliest_turn(&self, loser: Color) -> Option<usize> {
        let score = |turn| self.before(turn).score(loser);
        let turns = self.opening_end..self.game.moves.len();
        let own_turns = turns.filter(|&turn| self.mover(turn) == loser);
        let last_turn_not_behind =
            own_turns.clone().rfind(|&turn| score(turn) >= 0).unwrap_or(self.opening_end);
        own_turns
            .filter(|&turn| turn >= last_turn_not_behind && score(turn) > LOST_SCORE)
            .max_by_key(|&turn| self.cost(turn))
    }

    /// How much of the mover's score is lost by the move of `turn`.
    fn cost(&self, turn: usize) -> i32 {
        let (before, after, mover) = (self.before(turn), self.after(turn), self.mover(turn));
        let played = self.game.moves.get(turn).copied();
        match (before, after) {
            // The search would have played this move too, so its cost is at most 0, below that of
            // any real mistake. Among such moves, the one made in the most level position costs
            // most.
            (Assessment::Estimated { score, best }, _) if best == played => -score.abs(),
            // A proved loss has a huge score, which would outweigh every other mistake. So the cost
            // is taken as the estimated lead that was given up, plus half a move.
            (Assessment::Estimated { .. }, Assessment::Proved { .. }) => before.score(mover) + 50,
            _ => before.score(mover) - after.score(mover),
        }
    }
}
