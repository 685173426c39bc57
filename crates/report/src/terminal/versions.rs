//! The table of a league: its current versions by rating, and how each compares with the last.

use agon_model::{escape::printable, units::counted};
use agon_rating::{Bound, Rating};
use agon_rules::GameName;
use agon_tournament::format::view::{Change, VersionRow, VersionTable};

use super::table::Columns;
use crate::words::{self, change, likelihood};

/// The current versions, with the notes of their league.
pub fn current_versions(versions: &VersionTable) -> String {
    table_of(&versions.current(), versions)
}

/// Every version that is current or has played, by rating.
pub fn all_versions(versions: &VersionTable) -> String {
    let is_shown =
        |row: &&VersionRow| row.rating.is_some() || row.is_current && row.fixed.is_none();
    let among_all = |row: &VersionRow| VersionRow {
        rating: versions.ratings.row(&row.name).cloned(),
        ..row.clone()
    };
    let mut rows = Vec::from_iter(versions.rows.iter().filter(is_shown).map(among_all));
    rows.sort_by_key(VersionRow::place);
    table_of(&Vec::from_iter(&rows), versions)
}

/// The rating of one version against the ladder of `game`, in a sentence or two.
pub fn rating_on_ladder(row: &VersionRow, game: GameName, precision: f64) -> String {
    let Some(rating) = &row.rating else { return "No games, so no rating.\n".into() };
    let error = rating.error95.map_or(String::new(), |error| format!(" ± {error:.0}"));
    let (elo, games) = (words::rating(rating, 0), counted(rating.games, "game"));
    let mut text = format!(
        "{}: {elo}{error} on agon's scale for {game}, from {games}.\n",
        printable(&row.name)
    );
    text += match (rating.bound, rating.error95) {
        (Some(Bound::Floor), _) => "It has lost no point, so this is only a lower limit.\n",
        (Some(Bound::Ceiling), _) => "It has taken no point, so this is only an upper limit.\n",
        (None, Some(error)) if error <= precision => "",
        (None, _) => "That is less sure than was asked for.\n",
    };
    if let Some(since) = &row.change {
        let gain = Some(likelihood(since)).filter(|it| !it.is_empty());
        let gain = gain.map_or(String::new(), |it| format!(" The likelihood of a gain is {it}."));
        text +=
            &format!("The change from {} is {}.{gain}\n", printable(&since.from), change(since));
    }
    text
}

fn table_of(rows: &[&VersionRow], versions: &VersionTable) -> String {
    let rated = |cell: &'static dyn Fn(&Rating) -> String| {
        rows.iter().map(move |row| row.rating.as_ref().map(cell).unwrap_or_default())
    };
    let changed = |cell: fn(&Change) -> String| {
        rows.iter().map(move |row| row.change.as_ref().map(cell).unwrap_or_default())
    };
    let error = |row: &&VersionRow| match (row.fixed, row.rating.as_ref().and_then(|it| it.error95))
    {
        (Some(_), _) => "fixed".into(),
        (None, error) => error.map_or(String::new(), |error| format!("± {error:.0}")),
    };
    let ratings = Vec::from_iter(rows.iter().filter_map(|row| row.rating.clone()));
    let has_groups = ratings.iter().any(|rating| rating.group > 1);

    let mut table = Columns::default();
    table.numbers("#", rated(&|rating| rating.rank.to_string()));
    table.text("Engine", rows.iter().map(|row| &row.name));
    table.numbers("Rating", rated(&|rating| words::rating(rating, 0)));
    table.numbers("95%", rows.iter().map(error));
    table.numbers("Games", rows.iter().map(|row| row.rating.as_ref().map_or(0, |it| it.games)));
    table.numbers("Change", changed(change));
    table.text("From", changed(|change| change.from.clone()));
    table.numbers("Is a gain", changed(likelihood));
    table.numbers("Group", rated(&|rating| rating.group.to_string()).filter(|_| has_groups));

    let text = if rows.is_empty() { "No versions yet.\n".into() } else { table.render() };
    let text = words::rating_notes(&ratings, false).fold(text, |text, note| text + &note + "\n");
    versions.notes.iter().fold(text, |text, note| text + &printable(note) + "\n")
}
