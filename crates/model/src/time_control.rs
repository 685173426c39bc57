//! Time controls, such as `10+0.1`, and the other limits on an engine's time.

use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{as_text, keyword::find_keyword, problem::Problem, units::parse_duration};

/// How much an engine may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TimeControl {
    /// Time for the whole game, and more after each move.
    Fischer {
        /// The time at the start.
        base: Duration,
        /// What each move adds.
        increment: Duration,
    },
    /// The same time for every move; what is not used is lost.
    PerMove(Duration),
    /// A limit on the nodes searched for each move, as the engine counts them.
    Nodes(u64),
    /// A depth of search, as the engine counts it.
    Depth(u32),
}

impl FromStr for TimeControl {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let text = text.trim().to_lowercase();
        let number_beside =
            |word: &str| text.strip_prefix(word).or_else(|| text.strip_suffix(word));
        let per_move = text.strip_suffix("move").map(str::trim_end);
        let per_move =
            per_move.and_then(|rest| rest.strip_suffix('/').or(rest.strip_suffix("per")));

        let control = if let Some(number) = number_beside("nodes").or(number_beside("node")) {
            Self::Nodes(parse_count(number)?)
        } else if let Some(number) = number_beside("depth") {
            Self::Depth(parse_count(number)?)
        } else if let Some(time) = per_move {
            Self::PerMove(parse_duration(time)?)
        } else {
            let (base, increment) = text.split_once('+').unwrap_or((&text, "0"));
            Self::Fischer { base: parse_duration(base)?, increment: parse_duration(increment)? }
        };
        let shortest = Duration::from_millis(1);
        match control {
            Self::Fischer { base, increment } if base.max(increment) >= shortest => Ok(control),
            Self::PerMove(time) if time >= shortest => Ok(control),
            Self::Nodes(1..) | Self::Depth(1..) => Ok(control),
            _ => Err(Problem::plain(format!("`{text}` leaves no time to think"))),
        }
    }
}

/// Reads a whole number, which may have separators between its thousands.
fn parse_count<T: FromStr>(text: &str) -> Result<T, Problem> {
    let text = text.trim_matches([' ', '=']);
    let groups: Vec<&str> = text.split([',', '_', ' ', '\'']).collect();
    let in_thousands = groups.iter().skip(1).all(|group| group.len() == 3);
    let count = groups.concat().parse().ok().filter(|_| in_thousands);
    count.ok_or_else(|| Problem::plain(format!("`{text}` is not a whole number of a usable size")))
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = |time: &Duration| time.as_micros() as f64 / 1e6;
        match self {
            Self::Fischer { base, increment } => {
                write!(f, "{}+{}", seconds(base), seconds(increment))
            }
            Self::PerMove(time) => write!(f, "{}/move", seconds(time)),
            Self::Nodes(nodes) => write!(f, "{nodes} nodes"),
            Self::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}

/// An engine's limits on time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// The time control that the engine is told.
    #[serde(with = "as_text")]
    pub time: TimeControl,
    /// How late a move may be without losing the game, in milliseconds.
    pub margin_ms: u64,
    /// Whether the engine is charged wall-clock time or processor time.
    pub clock: ClockKind,
}

/// Which time an engine is charged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClockKind {
    /// The real time that passes.
    Wall,
    /// The processor time of the engine's whole process tree.
    Cpu,
}

impl ClockKind {
    /// Both kinds.
    pub const ALL: &[Self] = &[Self::Wall, Self::Cpu];
}

impl fmt::Display for ClockKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for ClockKind {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let unknown = || Problem::new(format!("`{text}` is not a clock"), "write wall or cpu");
        find_keyword(text, Self::ALL).ok_or_else(unknown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_reads_as_its_plain_spelling() {
        for (typed, plain) in [
            ("10+0.1", "10+0.1"),
            ("10 + 0,1", "10+0.1"),
            ("0+5", "0+5"),
            ("5", "5+0"),
            ("5m+2s", "300+2"),
            ("10d+36h", "864000+129600"),
            ("1/move", "1/move"),
            ("50MS / Move", "0.05/move"),
            ("2 s per move", "2/move"),
            ("5,000 nodes", "5000 nodes"),
            ("nodes=1", "1 nodes"),
            ("Depth 3", "depth 3"),
        ] {
            let control: TimeControl = typed.parse().unwrap();
            assert_eq!(control.to_string(), plain);
            assert_eq!(plain.parse(), Ok(control));
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "fast", "0", "0+0", "0/move", "depth 0", "1,5 nodes", "40/60", "1+2+3"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
