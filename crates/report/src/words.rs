//! Wording that the terminal and the page share: how a game ended, and how ratings and tie-breaks
//! are written.

use agon_model::{GameRecord, Reason};
use agon_rating::{Bound, Outcome, Rating, Tiebreak};
use agon_tournament::format::view::Change;

/// Who won a game, and how.
pub fn ending(game: &GameRecord) -> String {
    let [white, black] = game.id.names();
    let (winner, loser) = match game.result {
        Outcome::WhiteWins => (format!("{white} wins"), black),
        Outcome::BlackWins => (format!("{black} wins"), white),
        Outcome::Draw if game.reason == Reason::Default => return "Neither player came".into(),
        Outcome::Draw => ("Drawn".into(), ""),
    };
    let margin = game.score.map_or(String::new(), |score| {
        let bound = if game.score_is_lower_bound { "at least " } else { "" };
        format!(" by {bound}{}", score.as_f64().abs())
    });
    let how = match (game.reason, &game.detail) {
        (Reason::Default, _) => " by default".into(),
        (reason, Some(detail)) if reason.is_forfeit() => format!(": {loser} {detail}"),
        (Reason::NoMoves, _) => format!(": {loser} has no move"),
        (Reason::Counted, _) => ", on the count".into(),
        (Reason::HomeRow, _) => ": the neutron is on a home row".into(),
        (Reason::Repetition, _) => " by repetition".into(),
        (Reason::MaxTurns, _) => " at the limit on turns".into(),
        (Reason::Resign, _) => format!(": {loser} resigned"),
        (Reason::Ruling, _) => " by the organiser's ruling".into(),
        (Reason::Reported, _) if game.moves.is_empty() => String::new(),
        (Reason::Reported, _) => ", as the record reports".into(),
        (reason, _) => format!(" by forfeit ({reason})"),
    };
    format!("{winner}{margin}{how}")
}

/// The heading of a column of names.
pub fn names_title(may_have_people: bool) -> &'static str {
    if may_have_people { "Player" } else { "Engine" }
}

/// A tie-break's name, as a heading.
pub fn title(tiebreak: Tiebreak) -> String {
    let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
    tiebreak.to_string().split('-').map(capital).collect::<Vec<_>>().join("-")
}

/// Formats a rating. If it is only a lower or an upper bound, `≥` or `≤` comes first.
pub fn rating(row: &Rating, decimals: usize) -> String {
    let sign = match row.bound {
        Some(Bound::Floor) => "≥ ",
        Some(Bound::Ceiling) => "≤ ",
        None => "",
    };
    let rounds_to_zero = row.elo.abs() * 10f64.powi(decimals as i32) <= 0.5;
    format!("{sign}{:.decimals$}", if rounds_to_zero { 0.0 } else { row.elo })
}

/// The notes to print under these ratings, if some are only bounds or if they fall into unconnected
/// groups.
pub fn rating_notes(
    rows: &[Rating],
    may_have_people: bool,
) -> impl Iterator<Item = String> + use<> {
    let (who, against) = match may_have_people {
        true => ("player", "they are measured against"),
        false => ("engine", "it is measured against"),
    };
    let floor = format!("≥ marks a lower limit: the {who} lost no point to those that {against}.");
    let ceiling =
        format!("≤ marks an upper limit: the {who} took no point from those that {against}.");
    let groups = "No games link the groups, so their ratings cannot be compared.".to_owned();
    let has = |bound| rows.iter().any(|row| row.bound == Some(bound));
    let has_groups = rows.iter().any(|row| row.group > 1);
    let notes = [(has(Bound::Floor), floor), (has(Bound::Ceiling), ceiling), (has_groups, groups)];
    notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
}

/// Cuts `text` after `max_chars` characters, and adds `…` if anything was cut.
pub fn shortened(text: &str, max_chars: usize) -> String {
    text.char_indices().nth(max_chars).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// How a version compares with the one that it replaced, such as `+12 ± 30`.
pub fn change(change: &Change) -> String {
    // Adding 0 turns -0 into 0.
    let elo = change.elo.round() + 0.0;
    match change.estimate {
        Some(estimate) => format!("{elo:+} ± {:.0}", estimate.error95),
        None => format!("{elo:+} or beyond"),
    }
}

/// The likelihood of a gain. It is never rounded to a certainty.
pub fn likelihood(change: &Change) -> String {
    match change.estimate.map(|estimate| 100.0 * estimate.los) {
        Some(99.5..) => "> 99%".into(),
        Some(..=0.5) => "< 1%".into(),
        Some(percent) => format!("{percent:.0}%"),
        None => String::new(),
    }
}
