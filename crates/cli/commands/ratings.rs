//! `agon ratings`: one table of ratings over any sources.

use std::{
    collections::BTreeSet,
    io::{self, IsTerminal},
    path::PathBuf,
};

use agon_interchange::{Wanted, read_rating_list};
use agon_model::{
    Problem, normalize_name,
    units::{counted, listed, parse_number},
};
use agon_rating::{RatingOptions, Ratings, Results, StartRating, System, ratings};
use agon_report::{
    HistorySettings, ListedRatings, RatingHistory, csv, json, terminal, version_table,
};
use agon_rules::GameName;
use agon_store::{CombinedGames, Source, Timeline, rating_warnings};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal, refusal_of},
};

/// Prints one table of ratings, with error bars, over all the sources
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  agon ratings results/spring-cup club.csv --anchor greedy=1000\n  \
    agon ratings season --system elo --k 24 --start last-season.csv --by-date"
)]
pub struct RatingsCommand {
    /// An event's folder, a table of results, a file of game records, or a folder of those
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Prints the columns of ratings.csv
    #[arg(long)]
    csv: bool,
    /// Prints them as one JSON object
    #[arg(long, conflicts_with = "csv")]
    json: bool,
    /// bradley-terry, elo, glicko2, trueskill or weng-lin
    #[arg(long, value_name = "S", default_value = "bradley-terry")]
    system: System,
    /// Fixes an engine's rating, and may be repeated. A player's name stands for its latest version
    /// [default: what the latest event fixes]
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor, allow_hyphen_values = true)]
    anchor: Vec<(String, f64)>,
    /// Fits White's advantage too, and allows for it
    #[arg(long)]
    first_move: bool,
    /// Prints how likely each engine is to be stronger than each of the others
    #[arg(long)]
    los: bool,
    /// Takes only the events of this game
    #[arg(long)]
    game: Option<GameName>,
    /// Leaves out the events with `rated = false`, such as those of `agon match`
    #[arg(long)]
    rated_only: bool,
    /// Starts from an earlier list, such as last season's, and shows each change since
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Takes the games in the order of their dates, and not in that of the sources
    #[arg(long)]
    by_date: bool,
    /// The K factor of --system elo: the most that one game moves a rating [default: 32]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    k: Option<f64>,
    /// Hides the players who have fewer games
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    min_games: u32,
    /// Prints the list after each event or date, with each change; as CSV, unless to a terminal
    #[arg(long, conflicts_with = "los")]
    history: bool,
}

fn anchor(text: &str) -> Result<(String, f64), Problem> {
    let (name, elo) = text.rsplit_once('=').ok_or(Problem::plain("write it as greedy=1000"))?;
    Ok((normalize_name(name.trim()).into(), parse_number(elo)?))
}

impl RatingsCommand {
    pub fn execute(self) -> Result<Exit> {
        let is_bradley_terry = self.system == System::BradleyTerry;
        if self.los && !is_bradley_terry {
            return Err(refusal("--los needs the bradley-terry fit", "leave out --system"));
        }
        if self.k.is_some() && self.system != System::Elo {
            return Err(refusal(format!("{} has no K factor", self.system), "add --system elo"));
        }
        let wanted = Wanted { game: self.game, dates: self.by_date || self.history };
        let mut warnings = Vec::new();
        let sources = Source::open_all(&self.sources, wanted, self.rated_only, &mut warnings)?;
        let start = self.start.as_ref().map(|path| read_rating_list(path, &mut warnings));
        let start = start.transpose()?;
        self.check_colours(&sources)?;
        let games = CombinedGames::of(&sources);
        let names = Vec::from_iter(start.iter().flatten().map(|row| row.engine.as_str()));
        warnings.extend(rating_warnings(&games, &names));
        warnings.extend(start.as_ref().and_then(|list| self.far_newcomers(&games, list)));
        warnings.iter().for_each(|warning| console::warn(warning));

        let start = start.as_deref();
        if self.history {
            return self.print_history(&games, start).map(|()| Exit::Done);
        }
        let is_default = is_bradley_terry && self.anchor.is_empty() && !self.first_move;
        let versions = (is_default && start.is_none()).then(|| version_table(&games)).flatten();
        let versions = versions.transpose().map_err(refusal_of)?;
        let ratings = match &versions {
            Some(versions) => versions.ratings.clone(),
            None => self.fit(&games, start)?,
        };
        let list = ListedRatings::of(&ratings, self.min_games, start, games.may_have_people());
        let hidden = ratings.rows().len() - list.rows.len();
        let table = || match versions.filter(|_| hidden == 0) {
            Some(versions) => terminal::all_versions(&versions),
            None if hidden > 0 && list.rows.is_empty() => String::new(),
            None => terminal::ratings(&list),
        };
        self.print(&ratings, &list, table)?;
        if hidden > 0 {
            let (players, games) = (counted(hidden, "player"), counted(self.min_games, "game"));
            console::note(&format!("Not listed: {players} with fewer than {games}."));
        }
        Ok(Exit::Done)
    }

    fn check_colours(&self, sources: &[Source]) -> Result<()> {
        let mut files = sources.iter().filter_map(Source::file);
        match files.find(|file| self.first_move && !file.has_colours) {
            None => Ok(()),
            Some(file) => Err(refusal(
                format!(
                    "--first-move needs to know who moved first, which {} does not say",
                    file.path.display()
                ),
                "leave out --first-move, or give a table with the columns white and black",
            )),
        }
    }

    /// Warns if players who are not in `list` start far from those who are, as at 1000 among 1500s.
    fn far_newcomers(&self, games: &CombinedGames, list: &[StartRating]) -> Option<String> {
        let first = self.system.first_rating()?;
        let mean = list.iter().map(|row| row.elo).sum::<f64>() / list.len() as f64;
        let results = ((mean - first).abs() > first / 10.0).then(|| games.for_ratings())?;
        let known = BTreeSet::from_iter(list.iter().map(|row| row.engine.as_str()));
        let names = results.engines().map(|engine| results.name(engine));
        let new = Vec::from_iter(names.filter(|name| !known.contains(name)));
        (!new.is_empty()).then(|| {
            format!(
                "the list's mean is {mean:.0}, but whoever is not in it starts at {first}: {}; to \
                 start them elsewhere, give them rows",
                listed(&new, new.len())
            )
        })
    }

    fn print(
        &self,
        ratings: &Ratings,
        list: &ListedRatings,
        table: impl FnOnce() -> String,
    ) -> io::Result<()> {
        if self.json {
            return console::print_json(&json::rating_list(ratings, list, self.los));
        }
        match (self.csv, self.los) {
            (true, true) => console::write(|to| csv::likelihoods(ratings, &list.rows, to)),
            (true, false) => console::write(|to| csv::listed_ratings(list, to)),
            (false, true) => console::print(&terminal::likelihoods(ratings, &list.rows)),
            (false, false) => console::print(&table()),
        }?;
        if let Some(advantage) = ratings.advantage() {
            let line =
                format!("White's advantage: {:.2} ± {:.2} Elo", advantage.elo, advantage.error95);
            if self.csv { console::note(&line) } else { console::print(&(line + "\n"))? }
        }
        Ok(())
    }

    fn print_history(&self, games: &CombinedGames, start: Option<&[StartRating]>) -> Result<()> {
        let timeline = Timeline::of(games, self.by_date)?;
        let settings = HistorySettings {
            options: self.options(),
            fixed: &self.fixed(games, &timeline.results)?,
            start: start.unwrap_or_default(),
            min_games: self.min_games,
        };
        let history = RatingHistory::of(&timeline, settings)?;
        Ok(match self.csv || !io::stdout().is_terminal() {
            _ if self.json => console::print_json(&history.json()),
            true => console::write(|to| history.write_csv(to)),
            false => console::print(&history.text()),
        }?)
    }

    fn fit(&self, games: &CombinedGames, start: Option<&[StartRating]>) -> Result<Ratings> {
        let results = match self.by_date {
            true => Timeline::of(games, true)?.results,
            false => games.for_ratings(),
        };
        let options = self.options().start(start.into_iter().flatten().cloned());
        let fixed = self.fixed(games, &results)?.into_iter();
        let options = fixed.fold(options, |all, (name, elo)| all.fixed(name, elo));
        ratings(&results, &options).map_err(refusal_of)
    }

    fn options(&self) -> RatingOptions {
        let options = RatingOptions::default().system(self.system).first_move(self.first_move);
        self.k.into_iter().fold(options, RatingOptions::k)
    }

    /// The ratings that --anchor fixes, or else those that the events do.
    fn fixed<'a>(
        &'a self,
        games: &'a CombinedGames,
        results: &Results,
    ) -> Result<Vec<(&'a str, f64)>> {
        let mut fixed = Vec::<(&str, f64)>::new();
        for (typed, elo) in &self.anchor {
            let version = games.versions.meant_by(typed).filter(|_| results.find(typed).is_none());
            let name = version.unwrap_or(typed);
            if fixed.iter().any(|(other, known)| *other == name && known != elo) {
                return Err(refusal(format!("--anchor gives {name} two ratings"), "give it one"));
            }
            fixed.push((name, *elo));
        }
        // An event's anchor is a rating on the Bradley-Terry fit's scale, so it is not applied to
        // the other systems, nor to a list that brings its own scale.
        if fixed.is_empty() && self.system == System::BradleyTerry && self.start.is_none() {
            fixed = games.versions.fixed_ratings(results);
        }
        Ok(fixed)
    }
}
