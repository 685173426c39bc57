//! The rating list after each event or date.

use std::io::{self, Write};

use agon_model::{
    Problem,
    escape::{cell, printable},
};
use agon_rating::{Rating, RatingOptions, Results, StartRating, ratings};
use agon_store::{Period, Timeline};
use serde_json::{Value, json};

use crate::{
    csv::{self, in_hundredths, or_empty},
    listed_ratings::ListedRatings,
    terminal,
};

/// Each list is made from all the games so far. This limits the games and rows of all the lists.
const MOST_WORK: u64 = 2_000_000_000;
const MOST_ROWS: u64 = 10_000_000;

/// How the lists are made.
pub struct HistorySettings<'a> {
    /// The options, without the starting and the fixed ratings.
    pub options: RatingOptions,
    /// The list to start from.
    pub start: &'a [StartRating],
    /// The fixed ratings. Each holds from its player's first game on.
    pub fixed: &'a [(&'a str, f64)],
    /// A player is listed from this many games on.
    pub min_games: u32,
}

/// The list after each period.
pub struct RatingHistory<'a>(Vec<(&'a Period, ListedRatings)>);

impl<'a> RatingHistory<'a> {
    /// Rates the games of `timeline` up to the end of each of its periods.
    pub fn of(timeline: &'a Timeline, settings: HistorySettings) -> Result<Self, Problem> {
        let HistorySettings { options, start, fixed, min_games } = settings;
        let Timeline { results: all, periods } = timeline;
        let size = |count: usize| periods.len() as u64 * count as u64;
        if size(all.len()) > MOST_WORK || size(all.engines().len() + start.len()) > MOST_ROWS {
            let cause = format!("a history of {} lists of this size is too large", periods.len());
            return Err(Problem::new(cause, "rate fewer events at once, and go on with --start"));
        }
        let (options, mut results) = (options.start(start.iter().cloned()), Results::new());
        all.engines().for_each(|engine| _ = results.engine(all.name(engine)));
        let mut is_rated = vec![false; all.engines().len()];
        let (mut before, mut lists) = (start.to_vec(), Vec::new());
        for (at, period) in periods.iter().enumerate() {
            for &game in &all.games()[results.len()..][..period.games] {
                results.push(game);
                for engine in [game.white(), game.black()] {
                    is_rated[engine.index()] |= !game.is_default() && game.white() != game.black();
                }
            }
            let known = fixed.iter().filter(|(name, _)| {
                // The last list has every anchor, so that one who never plays is refused.
                at + 1 == periods.len()
                    || all.find(name).is_some_and(|it| is_rated[it.index()])
                    || start.iter().any(|it| it.engine == *name)
            });
            let options = known.fold(options.clone(), |all, &(name, elo)| all.fixed(name, elo));
            let ratings = ratings(&results, &options).map_err(Problem::plain)?;
            lists.push((period, ListedRatings::of(&ratings, min_games, Some(&before), true)));
            before = ratings.rows().iter().map(StartRating::from).collect();
        }
        Ok(Self(lists))
    }

    fn rows(&self) -> impl Iterator<Item = (&Period, &Rating, Option<f64>)> {
        self.0.iter().flat_map(|(period, list)| {
            list.rows.iter().enumerate().map(|(at, row)| (*period, row, list.change(at)))
        })
    }

    /// Writes a row for each player after each period.
    pub fn write_csv(&self, to: &mut dyn Write) -> io::Result<()> {
        let rows = self.rows().map(|(period, row, change)| {
            Ok([
                or_empty(period.date),
                cell(&period.event),
                cell(&row.engine),
                in_hundredths(Some(row.elo)),
                in_hundredths(row.error95),
                row.games.to_string(),
                in_hundredths(change),
                or_empty(row.bound),
            ])
        });
        csv::table(to, "date,event,engine,elo,error95,games,change,bound".split(','), rows)
    }

    /// The rows of the CSV table, under the key `history`.
    pub fn json(&self) -> Value {
        let rows = self.rows().map(|(period, row, change)| {
            json!({
                "date": period.date, "event": period.event, "engine": row.engine, "elo": row.elo,
                "error95": row.error95, "games": row.games, "change": change,
                "bound": row.bound.map(|bound| bound.to_string()),
            })
        });
        json!({ "history": Vec::from_iter(rows) })
    }

    /// Each list under its event and date, for a terminal.
    pub fn text(&self) -> String {
        let part = |(period, list): &(&Period, ListedRatings)| {
            let date = period.date.map_or(String::new(), |date| format!(", {date}"));
            let event = printable(&period.event);
            format!("After {event}{date}\n{}", terminal::ratings(list))
        };
        Vec::from_iter(self.0.iter().map(part)).join("\n")
    }
}
