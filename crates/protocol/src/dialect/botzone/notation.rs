//! How the two forms of Botzone spell moves, inputs and answers.

use agon_rules::{GameName, Move, Square};
use serde_json::{Value, json};

use crate::turn::{Answer, amazons_move};

/// The line with which a bot asks to be kept running.
pub const KEEP_RUNNING: &str = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<";

const KEYS: [&str; 6] = ["x0", "y0", "x1", "y1", "x2", "y2"];
const NO_MOVE: [i64; 6] = [-1; 6];

/// The most bytes of `data`, and of `globaldata`, that are kept. Longer data is dropped.
const MOST_DATA: usize = 100 << 10;

/// One of the two ways to talk to a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Lines of numbers.
    Simple,
    /// A line of JSON.
    Json,
}

/// The data that a bot outputs with its move, and gets back later. In the JSON form, each is the
/// text of a JSON value.
#[derive(Debug, Default)]
pub(super) struct BotData {
    /// For its next turn.
    pub data: String,
    /// For all of its later turns and games.
    pub global: String,
}

impl Form {
    /// Writes a move, or that there is none.
    pub fn spell(self, played: Option<Move>) -> String {
        match self {
            Self::Simple => numbers(played).map(|number| number.to_string()).join(" "),
            Self::Json => object(played).to_string(),
        }
    }

    /// Reads a move as [`Form::spell`] writes it. No move is a resignation.
    pub fn read(self, text: &str) -> Answer {
        let numbers: Option<Vec<i64>> = match self {
            Self::Simple => text.split_whitespace().take(6).map(|word| word.parse().ok()).collect(),
            Self::Json => {
                let object: Value = serde_json::from_str(text).unwrap_or_default();
                let whole = |number: &f64| number.fract() == 0.0;
                KEYS.iter().map(|key| Some(object[key].as_f64().filter(whole)? as i64)).collect()
            }
        };
        let square = |xy: &[i64]| {
            let size = GameName::AMAZONS_8.size();
            let on_board = |number: i64| u8::try_from(number).ok().filter(|&number| number < size);
            Square::new(on_board(xy[0])?, on_board(xy[1])?)
        };
        match numbers {
            Some(numbers) if numbers == NO_MOVE => Answer::Resign,
            Some(numbers) => amazons_move(numbers.chunks_exact(2).map(square))
                .map_or_else(|| Answer::unreadable(text), Answer::Move),
            None => Answer::unreadable(text),
        }
    }

    /// The whole input of a new process. In the simple form, `globaldata` is sent only to a bot
    /// that `reads_to_the_end`, since no other can tell where it stops.
    pub(super) fn history(
        self,
        moves: &[Move],
        bot_data: &BotData,
        reads_to_the_end: bool,
    ) -> String {
        let opener = moves.len().is_multiple_of(2).then_some(None);
        let turns = opener.into_iter().chain(moves.iter().copied().map(Some));
        let BotData { data, global } = bot_data;
        if self == Self::Json {
            let every_other = |skipped| turns.clone().skip(skipped).step_by(2).map(object);
            let [requests, responses]: [Value; 2] = [0, 1].map(|n| every_other(n).collect());
            let [data, global] =
                [data, global].map(|text| serde_json::from_str(text).unwrap_or(Value::from("")));
            let input = json!({
                "requests": requests, "responses": responses, "data": data, "globaldata": global
            });
            return input.to_string();
        }
        let mut lines = vec![(moves.len() / 2 + 1).to_string()];
        lines.extend(turns.map(|played| self.spell(played)));
        if reads_to_the_end {
            lines.extend([data.clone(), global.clone()]);
        } else if !data.is_empty() {
            lines.push(data.clone());
        }
        lines.join("\n")
    }

    /// Reads the first line of a bot's output.
    pub(super) fn answer(self, line: &str, bot_data: &mut BotData) -> Answer {
        if self == Self::Simple {
            return self.read(line);
        }
        let output: Value = serde_json::from_str(line).unwrap_or_default();
        let [data, global] = ["data", "globaldata"].map(|key| {
            let note = Some(&output[key]).filter(|note| !note.is_null() && *note != "");
            note.map(Value::to_string).filter(|text| text.len() <= MOST_DATA).unwrap_or_default()
        });
        *bot_data = BotData { data, global };
        let response = &output["response"];
        match self.read(&response.as_str().map_or_else(|| response.to_string(), String::from)) {
            Answer::Unreadable(_) => Answer::unreadable(line),
            answer => answer,
        }
    }

    /// Reads a line that follows the move. `index` counts from 0, and line 0 is debugging output.
    pub(super) fn follow(self, index: usize, line: &str, bot_data: &mut BotData) {
        match (self, index) {
            (Self::Json, _) | (_, 0) => {}
            (_, 1) if line.len() <= MOST_DATA => bot_data.data = line.into(),
            (_, 2..) if bot_data.global.len() + line.len() <= MOST_DATA => {
                bot_data.global.extend([if bot_data.global.is_empty() { "" } else { "\n" }, line]);
            }
            _ => {}
        }
    }
}

/// Botzone draws the board upside down, so its `x y` are agon's file and rank.
fn numbers(played: Option<Move>) -> [i64; 6] {
    let mut numbers = NO_MOVE;
    let squares = played.iter().flat_map(Move::squares);
    for (xy, square) in numbers.chunks_exact_mut(2).zip(squares) {
        xy.copy_from_slice(&[square.file().into(), square.rank().into()]);
    }
    numbers
}

fn object(played: Option<Move>) -> Value {
    KEYS.into_iter().zip(numbers(played)).collect()
}
