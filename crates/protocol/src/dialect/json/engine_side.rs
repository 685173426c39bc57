//! An engine's side of the JSON dialect.

use std::{ops::ControlFlow, time::Duration};

use agon_rules::Position;
use serde_json::Value;

use crate::{
    engine_side::{EngineSide, make_move},
    player::{Player, SearchLimits},
};

pub struct JsonEngine<'a>(pub &'a mut dyn Player);

fn read_request(line: &str) -> Option<(Position, SearchLimits)> {
    let request: Value = serde_json::from_str(line).ok()?;
    let game = request["game"].as_str()?.parse().ok()?;
    let position = Position::parse(game, request["position"].as_str()?).ok()?;
    let movetime = request["time_ms"].as_u64().map(Duration::from_millis);
    Some((position, SearchLimits { movetime, ..SearchLimits::default() }))
}

impl EngineSide for JsonEngine<'_> {
    fn respond(&mut self, line: &str, answer: &mut String) -> ControlFlow<()> {
        match read_request(line) {
            Some((mut position, limits)) => match make_move(self.0, &mut position, &limits) {
                Some(chosen) => *answer += &format!("{chosen}\n"),
                None => *answer += "resign\n",
            },
            None if line.trim().is_empty() => {}
            None => *answer += "error: this engine reads JSON with a `game` and a `position`\n",
        }
        ControlFlow::Continue(())
    }
}
