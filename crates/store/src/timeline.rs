//! Puts the games of some sources in order, and divides them by event or by date.

use std::ops::Range;

use agon_interchange::{
    ResultsFile,
    dates::{day_of, parse_column},
};
use agon_model::{FileError, Problem};
use agon_rating::Results;
use agon_tournament::{EventState, format::properties_of};
use jiff::{Timestamp, civil::Date};
use rustc_hash::FxHashMap;

use crate::{combined_games::CombinedGames, game_reader::GameReader};

/// The games of some sources, in the order in which they are rated.
pub struct Timeline {
    /// The games, under the names of their versions.
    pub results: Results,
    /// The periods, which hold those games one after another.
    pub periods: Vec<Period>,
}

/// The games of one event, or of one event on one day.
pub struct Period {
    /// The day of its last game, if that is known.
    pub date: Option<Date>,
    /// The event's name, or the file's.
    pub event: String,
    /// The number of its games.
    pub games: usize,
}

/// Games that follow each other in one file or event, and have one time.
struct Span<'a> {
    games: Range<usize>,
    time: Option<Timestamp>,
    event: &'a str,
    /// The place of its file or event among all.
    source: usize,
}

impl<'a> Span<'a> {
    /// What the spans of one period share.
    fn period(&self) -> (Option<Date>, usize, &'a str) {
        (self.time.map(day_of), self.source, self.event)
    }
}

/// The number of a span's games, their time and their event.
type Part<'a> = (usize, Option<Timestamp>, &'a str);

impl Timeline {
    /// The games in the order of their sources or, `by_date`, of their dates. The files must have
    /// been read with their dates.
    pub fn of(games: &CombinedGames, by_date: bool) -> Result<Self, FileError> {
        let (mut sources, mut states) = (Vec::new(), games.states.iter());
        for source in games.sources {
            sources.extend(source.file().map(|file| parts_of_file(file, by_date)));
            let own = states.by_ref().take(source.indexes().len());
            sources.extend(own.map(|state| parts_of_event(state, by_date)));
        }
        let (mut spans, mut start) = (Vec::new(), 0);
        for (source, parts) in sources.into_iter().enumerate() {
            for (count, time, event) in parts?.into_iter().filter(|&(count, ..)| count > 0) {
                spans.push(Span { games: start..start + count, time, event, source });
                start += count;
            }
        }
        if by_date {
            // The games that one event has on one day stay together.
            spans.sort_by_key(|span| span.time);
            let mut firsts = FxHashMap::default();
            spans
                .iter()
                .enumerate()
                .for_each(|(at, it)| _ = firsts.entry(it.period()).or_insert(at));
            spans.sort_by_cached_key(|span| firsts[&span.period()]);
        }

        let (all, mut results) = (games.for_ratings(), Results::new());
        all.engines().for_each(|engine| _ = results.engine(all.name(engine)));
        results.reserve(all.len());
        let in_order = spans.iter().flat_map(|span| &all.games()[span.games.clone()]);
        in_order.for_each(|&game| results.push(game));
        let periods = spans.chunk_by(|a, b| a.period() == b.period()).map(|spans| {
            let (date, _, event) = spans[0].period();
            let games = spans.iter().map(|span| span.games.len()).sum();
            Period { date, event: event.into(), games }
        });
        Ok(Self { results, periods: periods.collect() })
    }
}

/// A file that states no dates may have one at the start of its name, as in `2026-03-05 cup.csv`.
/// Unless the games go `by_date`, dates that cannot be read are left out.
fn parts_of_file(file: &ResultsFile, by_date: bool) -> Result<Vec<Part<'_>>, FileError> {
    let stem = file.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    let mut texts = Vec::from_iter(file.sections.iter().map(|section| section.date.as_str()));
    let is_undated = texts.iter().all(|text| !text.contains(char::is_alphanumeric));
    if is_undated {
        texts.fill(stem.get(..10).filter(|day| day.parse::<Date>().is_ok()).unwrap_or_default());
    }
    let times = match parse_column(&texts) {
        Ok(times) => times,
        Err(_) if !by_date => Vec::new(),
        Err(_) if is_undated => {
            let remedy = "add a column `date`, or begin its name with one, as in 2026-03-05.csv";
            return Err(FileError::in_file(&file.path, "has no dates to order by", remedy));
        }
        Err((at, problem)) => {
            return Err(FileError::at_line(&file.path, file.sections[at].line, problem));
        }
    };
    let parts = file.sections.iter().enumerate().map(|(at, section)| {
        let event = if section.event.is_empty() { stem } else { &section.event };
        (section.games, times.get(at).copied(), event)
    });
    Ok(parts.collect())
}

fn parts_of_event<'a>(state: &EventState<'a>, by_date: bool) -> Result<Vec<Part<'a>>, FileError> {
    let (index, name) = (state.index, state.index.event().name.as_str());
    if !by_date {
        return Ok(vec![(state.games.len(), index.last_started(), name)]);
    }
    let (mut reader, mut times, mut texts) = (GameReader::of(index)?, Vec::new(), Vec::new());
    for summary in &state.games {
        let game = reader.outline(summary)?;
        texts.extend(game.started.is_none().then(|| (game.id, game.date.unwrap_or_default())));
        times.push(game.started);
    }
    // An import keeps as text each date that could be two days.
    let read = parse_column(&Vec::from_iter(texts.iter().map(|(_, text)| text.as_str())));
    let read = read.map_err(|(at, Problem { cause, .. })| {
        let remedy =
            "leave out --by-date, or mend the record's date and import it into a new folder";
        FileError::in_file(index.folder(), format!("{}: {cause}", texts[at].0), remedy)
    })?;
    let mut read = read.into_iter();
    let mut times = Vec::from_iter(times.into_iter().map(|time| time.or_else(|| read.next())));
    // Within a day, the schedule gives the order, which does not depend on who finished first.
    if !properties_of(index.event()).is_collection {
        let mut firsts = FxHashMap::default();
        for time in times.iter_mut().flatten() {
            *time = *firsts.entry(day_of(*time)).or_insert(*time);
        }
    }
    Ok(times.chunk_by(|a, b| a == b).map(|same| (same.len(), same[0], name)).collect())
}
