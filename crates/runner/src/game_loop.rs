//! The one loop that plays a game. The referee, `agon check` and `agon play` differ only in the
//! [`Responder`] that they give it.

use std::time::Duration;

use agon_model::{Event, GameEnd, GameId, GameRecord, Opening, Reason, SearchReport, SearchTotals};
use agon_protocol::{Answer, Failure, TimedReply, Turn};
use agon_rules::{Color, Game, Move};
use jiff::Timestamp;

use crate::{clock::GameClock, forfeit::forfeit, game_state::GameState};

/// A game that is being played.
#[derive(Debug)]
pub struct RunningGame {
    /// The board.
    pub state: GameState,
    /// The clocks of White and Black. In a casual game, a person has none.
    pub clocks: [Option<GameClock>; 2],
    /// For each turn after the opening, the time that it took and what the engine reported.
    pub turns: Vec<(Duration, SearchReport)>,
    clocks_at_start: [Option<GameClock>; 2],
}

/// Supplies the moves of both sides of a game, from engines or from a person.
pub trait Responder {
    /// Gets the answer of the side to move. If this returns a failure that is the engine's fault,
    /// that side loses the game.
    fn respond(&mut self, game: &RunningGame) -> Result<Response, Failure>;

    /// Called after each move has been played on the board.
    fn moved(&mut self, _mover: Color, _played: Move) -> Result<(), Failure> {
        Ok(())
    }
}

/// The result of asking the side to move for its move.
#[derive(Debug)]
pub enum Response {
    /// A move, a resignation, or text that is neither.
    Reply(TimedReply),
    /// This many turns are taken back.
    TakeBack(usize),
    /// The game ends in a way that the board does not show.
    End(GameEnd),
    /// The game is abandoned without a result.
    Leave,
}

impl Response {
    /// An answer from a side that has no clock.
    pub fn untimed(answer: Answer) -> Self {
        Self::Reply(TimedReply { reply: answer.into(), time: Duration::ZERO })
    }
}

impl RunningGame {
    /// Starts a game of `event`, with the moves of `opening` already played.
    pub fn new(event: &Event, opening: &Opening, clocks: [Option<GameClock>; 2]) -> Self {
        let state = GameState::new(event, opening);
        Self { state, clocks, turns: Vec::new(), clocks_at_start: clocks }
    }

    /// Asks `responder` for moves until the game is over, and returns how the game ended. Returns
    /// `None` if the responder abandons the game with [`Response::Leave`].
    pub fn play(&mut self, responder: &mut impl Responder) -> Result<Option<GameEnd>, Failure> {
        loop {
            if let Some(end) = self.state.end() {
                return Ok(Some(end));
            }
            let mover = self.mover();
            // An engine that misses its deadline gives a failure instead of a reply. So a move that
            // is both late and illegal loses on time.
            match responder.respond(self) {
                Ok(Response::Reply(reply)) => match self.submit(reply) {
                    Ok(played) => responder.moved(mover, played)?,
                    Err(end) => return Ok(Some(end)),
                },
                Ok(Response::TakeBack(turns)) => self.take_back(turns),
                Ok(Response::End(end)) => return Ok(Some(end)),
                Ok(Response::Leave) => return Ok(None),
                Err(failure) => return forfeit(mover, failure).map(Some),
            }
        }
    }

    /// The side to move.
    pub fn mover(&self) -> Color {
        self.state.position().side_to_move()
    }

    /// The clock of the side to move, if that side has one.
    pub fn mover_clock(&self) -> Option<&GameClock> {
        self.clocks[self.mover().index()].as_ref()
    }

    /// Builds the request for the next move. `own` is the clock of the side to move.
    pub fn turn(&self, own: &GameClock) -> Turn<'_> {
        Turn {
            opening: *self.state.start(),
            moves: self.state.moves(),
            position: *self.state.position(),
            limit: own.limit_to_send(&self.clocks.map(|clock| clock.unwrap_or(*own))),
        }
    }

    /// For each turn after the opening, the side that played it and the time that it took.
    pub fn times(&self) -> impl Iterator<Item = (Color, Duration)> {
        let first = if self.turns.len().is_multiple_of(2) { self.mover() } else { !self.mover() };
        [first, !first].into_iter().cycle().zip(self.turns.iter().map(|(time, _)| *time))
    }

    /// Makes a record with the game's start position, moves and result.
    pub fn record(&self, id: GameId, end: GameEnd) -> GameRecord {
        GameRecord::new(id, self.state.start(), self.state.moves(), end)
    }

    /// Like [`RunningGame::record`], with each turn's time and report, and the time it `started`.
    pub fn timed_record(&self, id: GameId, end: GameEnd, started: Timestamp) -> GameRecord {
        let (mut used, mut searched) = ([Duration::ZERO; 2], [SearchTotals::default(); 2]);
        for ((side, time), (_, report)) in self.times().zip(&self.turns) {
            used[side.index()] += time;
            searched[side.index()] += SearchTotals::of(*report, time);
        }
        GameRecord {
            started: Some(started),
            seconds: used.map(|time| time.as_micros() as f32 / 1e6),
            opening_turns: (self.state.moves().len() - self.turns.len()) as u32,
            searched: Some(searched).filter(|sums| *sums != [SearchTotals::default(); 2]),
            micros: self.turns.iter().map(|(time, _)| time.as_micros() as u64).collect(),
            evals: self.reported(|report| report.eval),
            depths: self.reported(|report| report.depth),
            nodes: self.reported(|report| report.nodes),
            ..self.record(id, end)
        }
    }

    /// One `part` of each turn's report, or nothing if no turn has that part.
    fn reported<T>(&self, part: impl Fn(&SearchReport) -> Option<T>) -> Vec<Option<T>> {
        let parts = self.turns.iter().map(|(_, report)| part(report));
        if parts.clone().any(|it| it.is_some()) { parts.collect() } else { Vec::new() }
    }

    /// Plays the mover's reply and charges its clock. Any reply but a legal move ends the game.
    fn submit(&mut self, TimedReply { reply, time }: TimedReply) -> Result<Move, GameEnd> {
        let mover = self.mover();
        let illegal = |detail| GameEnd::loss(mover, Reason::Illegal, Some(detail));
        let played = match reply.answer {
            Answer::Move(played) => played,
            Answer::Resign => return Err(GameEnd::loss(mover, Reason::Resign, None)),
            Answer::Unreadable(text) => {
                return Err(illegal(format!("answered `{text}`, which is not a move")));
            }
        };
        self.state.play(played).map_err(|why| illegal(format!("played {played}, but {why}")))?;
        self.clocks[mover.index()].iter_mut().for_each(|clock| clock.charge(time));
        self.turns.push((time, reply.report));
        Ok(played)
    }

    /// Undoes the last `turns` turns, and gives their time back.
    fn take_back(&mut self, turns: usize) {
        let Some(earlier) = self.state.before(turns) else { return };
        self.state = earlier;
        self.turns.truncate(self.turns.len().saturating_sub(turns));
        let mut clocks = self.clocks_at_start;
        for (side, time) in self.times() {
            clocks[side.index()].iter_mut().for_each(|clock| clock.charge(time));
        }
        self.clocks = clocks;
    }
}

#[cfg(test)]
mod tests {
    use agon_model::{ClockKind, Timing};
    use agon_rules::GameName;

    use super::*;

    /// Plays the first legal move in the given seconds, or takes two turns back for `None`.
    struct Scripted(std::vec::IntoIter<Option<u64>>);

    impl Responder for Scripted {
        fn respond(&mut self, game: &RunningGame) -> Result<Response, Failure> {
            let reply = Answer::Move(game.state.position().nth_move(0).unwrap()).into();
            Ok(match self.0.next() {
                Some(Some(seconds)) => {
                    Response::Reply(TimedReply { reply, time: Duration::from_secs(seconds) })
                }
                Some(None) => Response::TakeBack(2),
                None => Response::Leave,
            })
        }
    }

    #[test]
    fn turns_that_are_taken_back_give_their_time_back() {
        let event = Event::new("cup".into(), GameName::AMAZONS);
        let opening = Opening { position: event.game.start(), moves: Vec::new() };
        let timing =
            Timing { time: "100+0".parse().unwrap(), margin_ms: 0, clock: ClockKind::Wall };
        let mut game = RunningGame::new(&event, &opening, [Some(GameClock::new(timing, None)); 2]);
        let script = vec![Some(1), Some(2), Some(4), Some(8), Some(16), None];

        assert_eq!(game.play(&mut Scripted(script.into_iter())).unwrap(), None);
        assert_eq!((game.state.moves().len(), game.turns.len()), (3, 3));
        assert_eq!(game.clocks.map(|clock| clock.unwrap().left().unwrap().as_secs()), [95, 98]);
    }
}
