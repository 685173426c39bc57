//! Reads a list of ratings: one that agon wrote, or one that a club keeps.

use std::path::Path;

use agon_model::{FileError, Problem, units::parse_number};
use agon_rating::StartRating;
use rustc_hash::FxHashMap;

use super::{
    named_columns::NamedColumns,
    row::{is_blank, is_empty},
};

const LARGEST_NUMBER: f64 = 1e6;

const COLUMNS: NamedColumns<7> = NamedColumns {
    names: [
        &["engine", "player", "name"],
        &["elo", "rating"],
        &["error95"],
        &["games"],
        &["points"],
        &["bound"],
        &["group"],
    ],
    required: 2,
};

/// The ratings in the list at `path`. A player whose rating is blank has none.
pub fn read_rating_list(
    path: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<StartRating>, FileError> {
    let (mut ratings, mut lines, mut has_groups) = (Vec::new(), FxHashMap::default(), false);
    for (line, [cells @ .., group]) in COLUMNS.read(path, warnings)? {
        let at_line = |problem| FileError::at_line(path, line, problem);
        let Some(rating) = rating_of(cells).map_err(at_line)? else { continue };
        if let Some(first) = lines.insert(rating.engine.clone(), line) {
            let cause = format!("{} has a rating on line {first} already", rating.engine);
            return Err(at_line(Problem::new(cause, "give each player one row")));
        }
        has_groups |= parse_number(&group).is_ok_and(|group| group > 1.0);
        ratings.push(rating);
    }
    warnings.extend(has_groups.then(|| {
        format!("{}: no games link its groups, but they are taken to share a scale", path.display())
    }));
    warnings.extend(ratings.is_empty().then(|| format!("{} lists no rating", path.display())));
    Ok(ratings)
}

/// Reads a number whose thousands may be set apart, as in `1,591.36` or `1 591,36`. A rating has
/// four digits, so `1.591` may well be one too.
fn parse_grouped(text: &str) -> Result<f64, Problem> {
    let mut plain = text.replace([' ', '\'', '’'], "");
    if let (Some(comma), Some(stop)) = (plain.find(','), plain.find('.')) {
        plain = plain.replace(if comma < stop { ',' } else { '.' }, "");
    } else if let Some((whole, rest)) = plain.split_once('.')
        && (whole.len(), rest.len()) == (1, 3)
        && whole != "0"
    {
        let remedy = format!("write {whole}{rest} or {whole}.{rest}0");
        return Err(Problem::new(format!("`{text}` is ambiguous"), remedy));
    }
    parse_number(&plain)
}

fn rating_of(
    [name, elo, error, games, points, bound]: [String; 6],
) -> Result<Option<StartRating>, Problem> {
    let number = |text: &str, column: &str, least: f64, most: f64| {
        if is_blank(text) {
            return Ok(None);
        }
        let remedy = format!("write a number from {least} to {most}");
        let read = parse_grouped(text.trim_start_matches(['\'', '±'])).and_then(|number| {
            let refusal = || Problem::plain(format!("{text} is out of range"));
            (least..=most).contains(&number).then_some(Some(number)).ok_or_else(refusal)
        });
        read.map_err(|it| it.within(format_args!("in the column `{column}`")).or_remedy(remedy))
    };
    let Some(elo) = number(&elo, "elo", -LARGEST_NUMBER, LARGEST_NUMBER)? else { return Ok(None) };
    if is_empty(&name) {
        return Err(Problem::new("the row lacks a player's name", "fill it in, or delete the row"));
    }
    let mut rating = StartRating::new(name, elo);
    // A bound's error holds only within its block.
    rating.error95 = number(&error, "error95", 0.0, LARGEST_NUMBER)?.filter(|_| is_blank(&bound));
    rating.games = number(&games, "games", 0.0, u32::MAX.into())?.unwrap_or(0.0) as u32;
    rating.points = number(&points, "points", 0.0, u32::MAX.into())?.unwrap_or(0.0);
    Ok(Some(rating))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_may_be_set_apart_where_that_is_plain() {
        for text in ["1591.36", "1,591.36", "1.591,36", "1 591,36", "1'591.36"] {
            assert_eq!(parse_grouped(text), Ok(1591.36), "{text}");
        }
        for text in ["1.591", "1,591"] {
            assert!(parse_grouped(text).unwrap_err().cause.contains("ambiguous"), "{text}");
        }
    }
}
