//! The page of one event or of a file of results, and the pages of its players.

use std::{collections::BTreeSet, slice};

use agon_rating::{RatingError, Ratings};
use agon_store::{CombinedGames, Names, Source, rating_warnings};
use agon_tournament::{
    EventProgress, EventState, PlayerId, Roster, StandingsTable,
    format::{
        properties_of,
        view::{Figure, VersionRow, VersionTable},
    },
};
use serde_json::{Value, json};

use super::{
    bracket_chart::bracket_chart,
    content::Page,
    crosstable::crosstable,
    date_axis::day,
    forfeits::{Forfeits, Reader},
    game_list::GameList,
    heading,
    links::{Links, id_prefix},
    player_pages::{PlayerPage, PlayerPages},
    rating_chart::{RatingPoint, chart},
    ratings::{self, RatingRow},
    rounds,
    sprt_chart::sprt_chart,
    standings,
    state::{self, RunState},
    tune_chart::tune_chart,
};
use crate::{tables::ratings_and_versions, words};

/// Makes the pages of a source that has one event, or is a file of results.
pub struct EventPages<'a> {
    source: &'a Source,
    title: &'a str,
    links: Links<'a>,
    games: CombinedGames<'a>,
    standings: StandingsTable,
    versions: Option<VersionTable>,
    /// `None` if the format states a rating of its own.
    ratings: Option<Result<Ratings, RatingError>>,
    /// Whether any game was won by default.
    has_defaults: bool,
}

impl<'a> EventPages<'a> {
    /// `name` is the title if the source is a file. `key` is the event's, if it is shown as one of
    /// a folder.
    pub fn of(source: &'a Source, name: &'a str, key: Option<&'a str>) -> Self {
        let games = CombinedGames::of(slice::from_ref(source));
        let event = source.indexes().first().map(|index| index.event());
        let has_own_rating = event.is_some_and(|it| properties_of(it).has_own_rating);
        let (ratings, versions) = (!has_own_rating).then(|| ratings_and_versions(&games)).unzip();
        let (standings, versions) = (games.standings(), versions.flatten());
        let has_defaults =
            standings.may_have_people && standings.results.games().iter().any(|it| it.is_default());
        let links = Links { event: key, player: None, has_player_pages: true };
        let title = event.map_or(name, |event| &event.name);
        Self { source, title, links, standings, games, versions, ratings, has_defaults }
    }

    /// Makes the names lead to their games, and not to pages of their own.
    pub(super) fn without_player_pages(&mut self) {
        self.links.has_player_pages = false;
    }

    pub(super) fn state(&self) -> Option<&EventState<'a>> {
        self.games.single_event()
    }

    pub(super) fn games(&self) -> usize {
        self.standings.results.len()
    }

    /// The names of the players.
    pub fn players(&self) -> BTreeSet<&str> {
        match self.state() {
            Some(state) => state.index.event().field().map(|entrant| entrant.player()).collect(),
            None => self.standings.rows.iter().map(|row| &*row.engine).collect(),
        }
    }

    /// The player of each entrant, by its id.
    fn players_by_id(&self) -> Vec<&str> {
        let Some(EventState { index, .. }) = self.state() else { return Vec::new() };
        let mut players = vec![""; index.player_count()];
        index
            .event()
            .field()
            .zip(index.field())
            .for_each(|(it, id)| players[id.index()] = it.player());
        players
    }

    /// The links to the pages above this one.
    fn trail(&self) -> Vec<Value> {
        Vec::from_iter(self.links.event.map(|_| heading::index_link()))
    }

    /// The event's own page. Its list has at most `most_rows` games.
    pub fn page(&self, run: RunState, most_rows: usize) -> Page {
        let Self { source, standings: table, links, .. } = self;
        let (event, links, players) = (self.state(), *links, self.players_by_id());
        let index = event.map(|state| state.index);
        let format_view = event.map(EventState::view).unwrap_or_default();
        let (mut bracket, mut path) = (None, None);
        match &format_view.figure {
            Some(Figure::Bracket(figure)) => bracket = bracket_chart(figure, links),
            Some(Figure::BoundedPath(figure)) => path = Some(sprt_chart(figure)),
            None => {}
        }
        let link = |name: &str| {
            let entrant = index.and_then(|index| index.player(name));
            links.name(name, entrant.map_or(name, |id| players[id.index()]))
        };
        let progress = event.map(|it| EventProgress::of(it, &table.rows, self.versions.as_ref()));
        let played = progress.as_ref().map_or(0, |progress| progress.played);
        let view = json!({
            "heading": {
                "title": self.title,
                "trail": self.trail(),
                "state": progress.map(|progress| state::of(&progress, run)),
                "roles": event.map(|state| Roster::of(state).roles_in_words()),
                "facts": heading::facts(index, &table.results, played, source.has_colours()),
            },
            "league": self.versions.as_ref().map(|all| ratings::league_table(all, links)),
            "tuning": event.and_then(|it| tune_chart(&it.format.value_table(it.index)?)),
            "path": path,
            "bracket": bracket,
            "rounds": event.and_then(|state| rounds::of(state, links)),
            "names_title": words::names_title(table.may_have_people),
            "standings": standings::table(table, event, &format_view.notes, &link),
            "ratings": self.ratings_table(),
            "crosstable": crosstable(&table.rows, &table.results, links),
            "forfeits": event.and_then(|EventState { index, games, .. }| {
                let mut all = Forfeits::of(index, games.iter().copied(), Reader::Event, links);
                all.add_no_starts(index, |_| true);
                all.view(links)
            }),
        });
        let mut list = GameList::new(most_rows, self.games(), Vec::new());
        if let Some(EventState { index, games, .. }) = event {
            let games = games.iter().copied().enumerate();
            list.add_event(index, &id_prefix(links.event), games, |player| index.name(player));
        }
        source.file().into_iter().for_each(|file| list.add_file(file, 0..file.results.len()));
        Page::of("event.html", &view, Some(&list))
    }

    /// The player whose version has the rating called `name`.
    fn player_of<'s>(&'s self, name: &'s str) -> &'s str {
        let version = self.games.versions.all.iter().find(|version| version.name == name);
        version.map_or(name, |version| &version.player)
    }

    fn ratings_table(&self) -> Option<Value> {
        let ratings = match self.ratings.as_ref().filter(|_| self.versions.is_none())? {
            Ok(ratings) => Some(ratings.rows()).filter(|rows| !rows.is_empty())?,
            Err(error) => return Some(json!({ "rows": [], "notes": [error.to_string()] })),
        };
        let rows = ratings.iter().map(|rating| {
            let player = self.player_of(&rating.engine);
            RatingRow { rating, link: Some(self.links.name(player, player)), remark: None }
        });
        let notes = rating_warnings(&self.games, &[]).into_iter().map(|it| format!("Note: {it}."));
        let notes =
            Vec::from_iter(ratings::note_on_defaults(self.has_defaults).into_iter().chain(notes));
        Some(ratings::table(rows, self.standings.may_have_people, &notes))
    }

    /// The page of each of the players `names`. Their lists share `room` rows.
    pub fn player_pages<'s>(
        &'s self,
        names: &[&'s str],
        room: usize,
    ) -> impl Iterator<Item = Page> + use<'s, 'a> {
        let mut pages = PlayerPages::new(names, self.links);
        self.source.file().into_iter().for_each(|file| pages.add_file(file, room));
        if let Some(EventState { index, games, .. }) = self.state() {
            let players = self.players_by_id();
            let names = |id: PlayerId| Names::new(players[id.index()], index.name(id));
            for game in games {
                pages.count(game.key.players.map(names), game.result, game.reason.into(), None);
            }
            pages.begin_lists(room);
            pages.list_event(index, self.links.event, games.iter().copied().enumerate(), names);
            for page in &mut pages.pages {
                page.forfeits.add_no_starts(index, |player| player == page.name);
            }
        }
        pages.finish(|page| self.player_context(page))
    }

    fn player_context(&self, page: &PlayerPage) -> Value {
        let mut trail = self.trail();
        trail.push(json!({ "label": self.title, "link": self.links.with(&[]) }));
        let rows = &self.standings.rows;
        let place =
            rows.iter().find(|row| row.engine == page.name && (row.games > 0 || row.points > 0.0));
        let place = place.map(|row| {
            let points =
                format!("{} point{}", row.points, if row.points == 1.0 { "" } else { "s" });
            let unplayed = row.points - f64::from(row.wins) - f64::from(row.draws) / 2.0;
            let byes = if unplayed > 0.0 { format!(" ({unplayed} from byes)") } else { "".into() };
            format!("place {} of {}, with {points}{byes}", row.rank, rows.len())
        });
        let roles = self.state().map(|state| properties_of(state.index.event()).roles);
        let is_known_outside =
            self.links.event.is_some() && page.games() > 0 && roles.is_none_or(<[_]>::is_empty);
        let outside = Links { player: Some(page.name), ..Links::default() };
        json!({
            "heading": {
                "trail": trail,
                "facts": Vec::from_iter(place),
                "aside": is_known_outside.then(|| json!({ "label": "In all events", "link": outside.with(&[]) })),
            },
            "ratings": Vec::from_iter(self.player_ratings(page.name)),
        })
    }

    /// The ratings of the versions of `player`, the latest first.
    fn player_ratings(&self, player: &str) -> Option<Value> {
        let ratings = self.ratings.as_ref()?.as_ref().ok()?;
        let (mut rows, mut points) = (Vec::new(), Vec::new());
        match &self.versions {
            Some(league) => {
                for version @ VersionRow { name, added, .. } in
                    league.rows.iter().filter(|it| it.player == player)
                {
                    let Some(rating) = ratings.row(name) else { continue };
                    let remark = [Some(day(*added)), ratings::change(version)];
                    let remark = Some(Vec::from_iter(remark.into_iter().flatten()).join("; "));
                    rows.push(RatingRow { rating, link: None, remark });
                    points.push(RatingPoint { time: *added, rating, after: None });
                }
            }
            None => {
                let own = self.games.versions.all.iter().find(|version| version.player == player);
                let rating = ratings.row(own.map_or(player, |version| &version.name))?;
                rows.push(RatingRow { rating, link: None, remark: None });
            }
        }
        let group = points.last().map(|point| point.rating.group);
        points.retain(|point| Some(point.rating.group) == group);
        (!rows.is_empty()).then(|| {
            json!({
                "scope": "in this event",
                "table": ratings::table(rows.into_iter().rev(), self.standings.may_have_people, &ratings::note_on_defaults(self.has_defaults)),
                "chart": chart(&[points], true),
            })
        })
    }
}
