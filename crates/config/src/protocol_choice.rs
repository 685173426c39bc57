//! The value of the key `protocol`.

use std::{fmt, str::FromStr};

use agon_model::{Problem, keyword::is_keyword};
use agon_protocol::Protocol;

/// A dialect, or the wish that agon finds it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtocolChoice {
    /// `auto`
    Auto,
    /// The name of a dialect.
    Named(Protocol),
}

impl ProtocolChoice {
    /// Every choice.
    pub const ALL: &[Self] = &{
        let (mut all, mut at) = ([Self::Auto; Protocol::ALL.len() + 1], 0);
        while at < Protocol::ALL.len() {
            all[at] = Self::Named(Protocol::ALL[at]);
            at += 1;
        }
        all
    };
}

impl fmt::Display for ProtocolChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Auto => f.pad("auto"),
            Self::Named(protocol) => protocol.fmt(f),
        }
    }
}

impl FromStr for ProtocolChoice {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        if is_keyword(text, "auto") { Ok(Self::Auto) } else { text.parse().map(Self::Named) }
    }
}
