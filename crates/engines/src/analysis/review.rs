//! Compares the assessments before and after each move, to find the mistakes in a game.

use agon_rules::{Bitboard, Color, Count, Game, Move, Position, amazons::Run};

use super::{
    assessment::{Assessment, Assessor},
    finding::{Finding, Kind},
};

/// A game counts as already lost if the estimate is this low, in hundredths of a move.
const LOST_SCORE: i32 = -300;

/// A game that has been played.
#[derive(Clone, Copy, Debug)]
pub struct PlayedGame<'a> {
    /// Its positions, from the first to the last.
    pub positions: &'a [Position],
    /// The moves between them.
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
/// Each position gets about as much time as the `search` player needs for `nodes` nodes of Amazons.
pub fn analyse(game: PlayedGame, nodes: u64) -> Vec<Finding> {
    let first = game.opening_turns.min(game.moves.len());
    let mut assessor = Assessor::new(game.positions[0].name(), nodes);
    // The positions are assessed from the last to the first, so that each proof can reuse the later
    // ones.
    let mut assessments: Vec<_> =
        game.positions[first..].iter().rev().map(|at| assessor.assess(at)).collect();
    assessments.reverse();
    let mut review = Review { game, first, assessments, assessor };

    let mut findings = Vec::new();
    for turn in first..game.moves.len() {
        findings.extend([review.waste(turn), review.missed_win(turn)].into_iter().flatten());
    }
    if let Some(loser) = game.loser {
        let decisive = Finding { is_decisive: true, ..review.loss(loser) };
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
    /// The first turn that a player chose.
    first: usize,
    /// The assessments of the positions from that turn on.
    assessments: Vec<Assessment>,
    assessor: Assessor,
}

impl Review<'_> {
    fn before(&self, turn: usize) -> Assessment {
        self.assessments[turn - self.first]
    }

    fn mover(&self, turn: usize) -> Color {
        self.game.positions[turn].side_to_move()
    }

    fn finding(&mut self, turn: usize, kind: Kind) -> Finding {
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

    fn missed_win(&mut self, turn: usize) -> Option<Finding> {
        let mover = self.mover(turn);
        let Assessment::Proved { winner, turns } = self.before(turn) else { return None };
        let kind = match self.before(turn + 1) {
            _ if winner != mover => return None,
            Assessment::Proved { winner, .. } if winner != mover => Kind::ThrownWin { turns },
            // A slower win may remain. That is no mistake if the player went on to win.
            Assessment::Unproved { safe_turns }
                if turns? <= safe_turns + 1 && self.game.loser != Some(!mover) =>
            {
                Kind::MissedWin { turns: turns? }
            }
            _ => return None,
        };
        Some(self.finding(turn, kind))
    }

    /// Reports a move that reduces the moves left in the mover's own territory by more than one.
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
        let [run, rest] = [before, after].map(|at| {
            Run::longest(at.amazons(color) & territory, at.empty(), Count::DEFAULT_BUDGET)
        });
        let moves = run.moves().saturating_sub(rest.moves() + 1);
        (moves > 0 && rest.is_exact()).then(|| Finding {
            turn: turn + 1,
            color,
            kind: Kind::Waste { moves },
            played: Some(played),
            better: run.first_move().map(Move::from),
            is_decisive: false,
        })
    }

    fn loss(&mut self, loser: Color) -> Finding {
        let end = self.game.moves.len();
        let loser_score = |turn| self.before(turn).score(loser);
        if self.game.is_forfeit || loser_score(end) >= 0 {
            let finding = self.finding(end, Kind::OffBoard);
            return Finding {
                color: loser,
                better: finding.better.filter(|_| finding.color == loser),
                ..finding
            };
        }
        // The decisive move is the loser's costliest one since the loser was last level or ahead.
        // Moves that were made in an already lost position are left out.
        let own_turns = (self.first..end).filter(|&turn| self.mover(turn) == loser);
        let last_level =
            own_turns.clone().rfind(|&turn| loser_score(turn) >= 0).unwrap_or(self.first);
        let candidates =
            own_turns.filter(|&turn| turn >= last_level && loser_score(turn) > LOST_SCORE);
        let cost = |&turn: &usize| match (self.before(turn), self.before(turn + 1)) {
            // If the engine would have played the same move, the move is not to blame, even if the
            // next position is the first that is proved lost.
            (Assessment::Estimated { score, best }, _)
                if best == self.game.moves.get(turn).copied() =>
            {
                -score.abs()
            }
            (Assessment::Estimated { .. }, Assessment::Proved { .. }) => loser_score(turn) + 50,
            _ => loser_score(turn) - loser_score(turn + 1),
        };
        let Some(turn) = candidates.max_by_key(cost) else {
            let is_proved = matches!(self.before(self.first), Assessment::Proved { winner, .. } if winner != loser);
            let kind = Kind::LostOpening { is_proved };
            return Finding {
                turn: self.first,
                color: loser,
                kind,
                played: None,
                better: None,
                is_decisive: false,
            };
        };
        let kind = match (self.before(turn), self.before(turn + 1)) {
            (Assessment::Proved { turns, .. }, Assessment::Proved { winner, .. })
                if winner != loser =>
            {
                Kind::ThrownWin { turns }
            }
            (
                Assessment::Unproved { safe_turns },
                Assessment::Proved { turns: Some(turns), .. },
            ) => Kind::AllowedLoss { turns, safe_turns },
            (before, after) => {
                Kind::Slip { before: before.estimate(loser), after: after.estimate(loser) }
            }
        };
        self.finding(turn, kind)
    }
}
