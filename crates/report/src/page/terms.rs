//! Explains the words that head a column or name an ending.

use agon_model::Reason;
use agon_rating::Tiebreak;

/// What a tie-break's column holds, unless its title says that.
pub fn of_tiebreak(tiebreak: Tiebreak) -> Option<&'static str> {
    Some(match tiebreak {
        Tiebreak::Score => "the margins of the wins less those of the losses, in moves",
        Tiebreak::Direct => "the points from the games between those who are level",
        Tiebreak::SonnebornBerger => {
            "the points of each opponent who was beaten, and half those of each who drew"
        }
        Tiebreak::Buchholz => "the sum of the opponents’ points, game by game",
        _ => return None,
    })
}

/// What the ending called `name` means, if it is one of agon's.
pub fn of_reason(name: &str) -> Option<&'static str> {
    Some(match Reason::ALL.into_iter().find(|reason| reason.to_string() == name)? {
        Reason::NoMoves => "the loser had no move",
        Reason::Counted => "the sides were walled off, so their remaining moves were counted",
        Reason::HomeRow => "the neutron reached a home row",
        Reason::Repetition => "a position came up for the third time",
        Reason::MaxTurns => "the game reached the limit on turns",
        Reason::Resign => "the loser resigned",
        Reason::Ruling => "the organiser decided it",
        Reason::Reported => "the result was reported, and no position confirms it",
        Reason::Time => "the loser ran out of time",
        Reason::Illegal => "the loser’s answer was not a legal move",
        Reason::Crash => "the loser’s program ended",
        Reason::Memory => "the loser used too much memory",
        Reason::Processes => "the loser had too many processes",
        Reason::Disk => "the loser wrote too much",
        Reason::Default => "the loser did not come",
    })
}
