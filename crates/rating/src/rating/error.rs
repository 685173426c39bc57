//! The reasons why games cannot be rated.

use super::{MAX_BLOCK, System};

/// The largest absolute rating that an anchor may have.
pub(super) const MAX_ANCHOR: f64 = 1e6;

/// The largest K factor. One game then moves a rating by up to this much.
pub(super) const MAX_K: f64 = 800.0;

/// Why games could not be rated. Each message gives the cause and the remedy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RatingError {
    /// The anchor, or another engine with a fixed rating, played no game.
    #[error("the anchor {name:?} played no game; {}", suggest_anchors(.players))]
    #[non_exhaustive]
    UnknownAnchor {
        /// The name that was given.
        name: String,
        /// The engines that did play.
        players: Vec<String>,
    },
    /// A fixed rating is not a number, or is too far from 0.
    #[error("the anchor's rating is {0:?}; give a number from -{MAX_ANCHOR} to {MAX_ANCHOR}")]
    AnchorOutOfRange(f64),
    /// White's advantage was requested from a system that cannot estimate it.
    #[error("the system {0} cannot allow for the first move; use bradley-terry for that")]
    FirstMoveUnsupported(System),
    /// Several ratings were fixed under a system that can fix only one.
    #[error("the system {0} can fix only one rating; give one anchor, or use bradley-terry")]
    FixedUnsupported(System),
    /// The starting rating of this engine, or its error, is not a number or is too large.
    #[error("{0:?} cannot start from that rating; give numbers of at most {MAX_ANCHOR}")]
    StartOutOfRange(String),
    /// A K factor was given to a system that has none.
    #[error("the system {0} has no K factor; use elo for that")]
    KUnsupported(System),
    /// The K factor is not a number, or is out of range.
    #[error("the K factor is {0:?}; give a number above 0 and up to {MAX_K}")]
    KOutOfRange(f64),
    /// The blocks are too large to fit. They need as much memory as a single block of this many
    /// engines, which is more than [`MAX_BLOCK`].
    #[error(
        "the fit would be that of {0} engines linked by their games, and the limit is {MAX_BLOCK}; \
         rate fewer events at once, or use an incremental system such as weng-lin"
    )]
    TooLarge(usize),
    /// The system did not converge to finite ratings on these games.
    #[error("the system {0} does not settle on ratings for these games; use another system")]
    Diverged(System),
}

fn suggest_anchors(players: &[String]) -> String {
    const SHOWN: usize = 10;
    if players.is_empty() {
        return "nor did any other engine, so play some games first".to_owned();
    }
    let names: Vec<_> = players.iter().take(SHOWN).map(|name| format!("{name:?}")).collect();
    let more = if players.len() > SHOWN { ", ..." } else { "" };
    format!("name one that did: {}{more}", names.join(", "))
}
