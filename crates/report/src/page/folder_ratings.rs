//! The rating list of one board game in a folder, now and after earlier events. It has the figures
//! of `ratings-GAME.csv`.

use std::{
    collections::{HashMap, HashSet},
    slice,
};

use agon_model::Reason;
use agon_rating::{Rating, RatingError, Ratings, Totals};
use agon_rules::GameName;
use agon_store::{
    CatalogEvent, CombinedGames, CombinedSummaries, Source, rating_warnings, read_with_cache,
};
use agon_tournament::Version;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    date_axis::day,
    links::Links,
    rating_chart::{RatingPoint, chart},
    ratings::{self, RatingRow},
};
use crate::tables::default_ratings;

/// The most earlier lists. The ratings are fitted anew for each.
const MAX_LISTS: usize = 24;
/// A fit takes time by the cube of the versions. This limits the sum of those cubes.
const MAX_FIT_WORK: f64 = 3e9;
/// More lines than this cannot be told apart by colour.
const MAX_LINES: usize = 8;
/// The warnings need every journal in memory, so they are made only for this many games.
const MAX_GAMES_FOR_WARNINGS: usize = 100_000;

/// The ratings after one event.
struct List<'a> {
    time: Timestamp,
    event: &'a str,
    rows: Vec<Rating>,
}

pub struct FolderRatings<'a> {
    game: GameName,
    rated: CombinedSummaries<'a>,
    /// The list now, or why there is none.
    rows: Result<Vec<Rating>, String>,
    history: Vec<List<'a>>,
    /// The players who have won or lost a game by default.
    with_defaults: HashSet<String>,
}

impl<'a> FolderRatings<'a> {
    /// The ratings from those of `events` that are rated ones of `game`.
    pub fn of(events: &[CatalogEvent<'a>], game: GameName) -> Self {
        let own = events.iter().filter(|it| it.summary.game == game && it.summary.is_rated);
        let rated = CombinedSummaries::of(own.copied().collect());
        let mut with_defaults = HashSet::new();
        for event in 0..rated.events.len() {
            let defaults = rated.results(event).filter(|game| game.reason == Reason::Default);
            let players = defaults.flat_map(|game| game.players);
            with_defaults.extend(players.map(|id| rated.names(event, id).player.to_owned()));
        }
        let mut all =
            Self { game, rated, rows: Ok(Vec::new()), history: Vec::new(), with_defaults };
        match all.rated.events.len() {
            // A league alone keeps its own scale.
            1 => all.rows = all.with_journals(|games| rows_of(default_ratings(games))).flatten(),
            _ => all.fit_each_list(),
        }
        all
    }

    fn with_journals<T>(&self, work: impl FnOnce(&CombinedGames) -> T) -> Result<T, String> {
        let indexes = self.rated.events.iter().map(|event| read_with_cache(event.folder));
        let indexes = indexes.collect::<Result<_, _>>().map_err(|error| error.to_string())?;
        Ok(work(&CombinedGames::of(slice::from_ref(&Source::from_events(indexes)))))
    }

    /// Adds the events in the order in which they ended, and fits the ratings after some of them.
    fn fit_each_list(&mut self) {
        let Self { rated, rows, history, .. } = self;
        let mut order = Vec::from_iter(0..rated.events.len());
        order.retain(|&event| rated.results(event).next().is_some());
        order.sort_by_key(|&event| rated.events[event].summary.last_started);
        let lists = (MAX_FIT_WORK / (rated.versions.all.len() as f64).powi(3)) as usize;
        let step = order.len().div_ceil(if lists < 3 { 1 } else { lists.min(MAX_LISTS) });
        let mut totals = Totals::new();
        for (at, &event) in order.iter().enumerate() {
            totals.add(&rated.for_ratings(event));
            if (order.len() - 1 - at).is_multiple_of(step) {
                let summary = rated.events[event].summary;
                let fixed = rated.versions.fixed_among(|name| totals.has_played(name));
                *rows = rows_of(totals.ratings(&fixed));
                if let (Ok(rows), Some(time)) = (&*rows, summary.last_started) {
                    history.push(List { time, event: &summary.name, rows: rows.clone() });
                }
            }
        }
    }

    fn may_have_people(&self) -> bool {
        self.rated.events.iter().any(|event| event.summary.roster.may_have_people())
    }

    fn versions_by_name(&self) -> HashMap<&str, &Version> {
        self.rated.versions.all.iter().map(|version| (&*version.name, version)).collect()
    }

    /// The players, from the highest rating down. One with several versions comes several times.
    pub fn players(&self) -> Vec<&str> {
        let (versions, rows) = (self.versions_by_name(), self.rows.iter().flatten());
        rows.filter_map(|row| Some(&*versions.get(&*row.engine)?.player)).collect()
    }

    /// In each list, the rating of the first of `names` that it has. Only the largest group of
    /// linked players has one scale from list to list.
    fn line(&self, names: &[&str]) -> Vec<RatingPoint<'_>> {
        let mut line =
            Vec::from_iter(self.history.iter().filter_map(|List { time, event, rows }| {
                let own = |name: &&str| rows.iter().find(|row| row.engine == *name);
                let rating = names.iter().find_map(own).filter(|rating| rating.group == 1)?;
                Some(RatingPoint { time: *time, rating, after: Some(event) })
            }));
        // An event of other players may leave a rating as it was.
        line.dedup_by_key(|it| (&it.rating.engine, it.rating.elo, it.rating.games));
        line
    }

    /// The list and its leaders' lines, for the index. Returns `None` if nobody is rated.
    pub fn view(&self, links: Links) -> Option<Value> {
        let mut notes = match (&self.rows, self.rated.games()) {
            (Ok(rows), _) if rows.is_empty() => return None,
            (_, ..=MAX_GAMES_FOR_WARNINGS) => {
                let warnings = self.with_journals(|games| rating_warnings(games, &[]));
                Vec::from_iter(warnings.into_iter().flatten().map(|it| format!("Note: {it}.")))
            }
            _ => vec!["`agon ratings --rated-only` also says whether any games repeat.".into()],
        };
        notes.extend(ratings::note_on_defaults(!self.with_defaults.is_empty()));
        notes.extend(self.rows.as_ref().err().cloned());
        let (versions, rows) = (self.versions_by_name(), self.rows.iter().flatten());
        let table = rows.clone().map(|rating| {
            let player = versions.get(&*rating.engine).map_or(&rating.engine, |it| &it.player);
            RatingRow { rating, link: Some(links.name(player, player)), remark: None }
        });
        let leaders = rows.filter(|row| row.group == 1).take(MAX_LINES);
        let lines = leaders.map(|leader| self.line(&[&leader.engine]));
        Some(json!({
            "game": self.game.as_str(),
            "table": ratings::table(table, self.may_have_people(), &notes),
            "chart": chart(&Vec::from_iter(lines.filter(|line| !line.is_empty())), false),
        }))
    }

    /// The versions of `player` and its line, for its page. Returns `None` if it has no rating.
    pub fn player_view(&self, player: &str) -> Option<Value> {
        let own = self.rated.versions.all.iter().rev().filter(|version| version.player == player);
        let rows = self.rows.as_ref().ok()?;
        let rated = |it: &'_ Version| rows.iter().find(|row| row.engine == it.name);
        let own = Vec::from_iter(own.filter_map(|version| Some((version, rated(version)?))));
        let group = own.first()?.1.group;

        // A league has many versions in one event, so it is better drawn version by version.
        let by_event = self.line(&Vec::from_iter(own.iter().map(|(version, _)| &*version.name)));
        let comparable = own.iter().rev().filter(|(_, rating)| rating.group == group);
        let by_version = Vec::from_iter(comparable.filter_map(|&(version, rating)| {
            Some(RatingPoint { time: version.first_game?, rating, after: None })
        }));
        let line = if by_version.len() > by_event.len() { by_version } else { by_event };
        let rows = own.iter().map(|&(version, rating)| {
            let date = version.first_game.map_or(String::new(), |time| format!(", {}", day(time)));
            RatingRow {
                rating,
                link: None,
                remark: Some(format!("first played in {}{date}", version.first_event)),
            }
        });
        let notes = ratings::note_on_defaults(self.with_defaults.contains(player));
        Some(json!({
            "scope": format!("from all rated events of {}", self.game),
            "table": ratings::table(rows, self.may_have_people(), &notes),
            "chart": chart(&[line], true),
        }))
    }
}

fn rows_of(fitted: Result<Ratings, RatingError>) -> Result<Vec<Rating>, String> {
    fitted.map(|ratings| ratings.rows().to_vec()).map_err(|error| error.to_string())
}
