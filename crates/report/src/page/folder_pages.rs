//! The pages that cover a whole folder: its index, its list of games, and its players' pages.

use std::{
    cell::OnceCell,
    collections::{BTreeSet, HashSet},
};

use agon_model::{escape::slug, units::counted};
use agon_rules::GameName;
use agon_store::{Catalog, CatalogEvent, CombinedSummaries};
use agon_tournament::{EventState, GameSummary, JournalIndex};
use serde_json::{Value, json};

use super::{
    content::Page,
    date_axis::day,
    folder_ratings::FolderRatings,
    game_list::GameList,
    heading::{index_link, not_counted},
    links::{Links, id_prefix},
    player_pages::{PlayerPage, PlayerPages},
    state::{self, RunState},
};

/// The most events on a player's page.
const MAX_PLAYER_EVENTS: usize = 200;
const LINKS: Links = Links { event: None, player: None, has_player_pages: true };

/// Makes the pages of a folder of events.
pub struct FolderPages<'a> {
    catalog: &'a Catalog,
    title: &'a str,
    events: Vec<CatalogEvent<'a>>,
    // These take long, and not every page needs them.
    ratings: OnceCell<Vec<FolderRatings<'a>>>,
    combined: OnceCell<Vec<CombinedSummaries<'a>>>,
}

/// A board game's events, and the place of one among them.
type Place<'s, 'a> = (&'s CombinedSummaries<'a>, usize);

impl<'a> FolderPages<'a> {
    /// The pages of the events that `catalog` has read, under `title`.
    pub fn of(catalog: &'a Catalog, title: &'a str) -> Self {
        let (ratings, combined) = Default::default();
        Self { catalog, title, events: catalog.events(), ratings, combined }
    }

    /// The ratings of each board game. There are none until every event has been read.
    fn ratings(&self) -> &[FolderRatings<'a>] {
        self.ratings.get_or_init(|| {
            let games =
                board_games(&self.events).into_iter().filter(|_| self.catalog.unread() == 0);
            games.map(|game| FolderRatings::of(&self.events, game)).collect()
        })
    }

    /// The list of events, and the ratings. `run` says whether the event with a key is being
    /// played.
    pub fn index(&self, run: &dyn Fn(&str) -> RunState) -> Page {
        let games = board_games(&self.events);
        let row = |CatalogEvent { key, summary, .. }: &CatalogEvent| {
            json!({
                "name": summary.name,
                "link": Links { event: Some(key), ..LINKS }.with(&[]),
                // Two folders may hold events of one name.
                "folder": Some(key).filter(|key| ***key != slug(&summary.name)),
                "roles": summary.roster.roles_in_words().join(", "),
                "kind": format!("{} {}", summary.game, summary.format),
                "is_rated": summary.is_rated,
                "date": summary.started.map(|time| time.strftime("%-d %b %Y").to_string()),
                "players": summary.roster.size(),
                "games": summary.progress.played,
                "state": state::of(&summary.progress, run(key)),
            })
        };
        let mut events = Vec::from_iter(self.events.iter().rev());
        events.sort_by_key(|it| (run(it.key) != RunState::Playing, it.summary.started.is_some()));
        let mut facts = Vec::from_iter(games.iter().map(ToString::to_string));
        let played = self.played();
        facts.extend([counted(events.len(), "event"), counted(played, "game")]);
        let dates = self.events.iter().flat_map(|it| [it.summary.started, it.summary.last_started]);
        let mut ends =
            [dates.clone().flatten().min(), dates.flatten().max()].map(|it| it.map(day)).to_vec();
        ends.dedup();
        facts.extend(ends.into_iter().collect::<Option<Vec<_>>>().map(|ends| ends.join(" to ")));
        let all_games = json!({ "label": "All games", "link": LINKS.with(&[("view", "games")]) });
        let view = json!({
            "heading": { "title": self.title, "facts": facts, "aside": (played > 0).then_some(all_games) },
            "events": Vec::from_iter(events.into_iter().map(row)),
            "unread": self.unread(),
            "errors": Vec::from_iter(self.catalog.errors().map(ToString::to_string)),
            "ratings": Vec::from_iter(self.ratings().iter().filter_map(|it| it.view(LINKS))),
        });
        Page::of("index.html", &view, None)
    }

    /// The games that have a result, whether or not they count.
    fn played(&self) -> u64 {
        self.events.iter().map(|event| event.summary.progress.played).sum()
    }

    /// A fact that says that the page is not complete yet, if it is not.
    fn unread(&self) -> Option<String> {
        let unread = self.catalog.unread();
        (unread > 0).then(|| format!("{} still to read", counted(unread, "event")))
    }

    /// The events of each board game, rated or not.
    fn combined(&self) -> &[CombinedSummaries<'a>] {
        let of = |game| self.events.iter().copied().filter(|it| it.summary.game == game).collect();
        self.combined.get_or_init(|| {
            board_games(&self.events)
                .into_iter()
                .map(|game| CombinedSummaries::of(of(game)))
                .collect()
        })
    }

    /// The games of all events, the latest event first. The list has at most `most_rows`.
    pub fn all_games(&self, most_rows: usize) -> Page {
        let combined = self.combined();
        let total = combined.iter().map(CombinedSummaries::games).sum();
        let mut list = GameList::new(most_rows, total, Vec::new());
        for (all, event) in latest_first(combined) {
            if list.room() > 0 {
                with_games((all, event), |index, games| {
                    let prefix = id_prefix(Some(all.events[event].key));
                    list.add_event(index, &prefix, games, |player| all.names(event, player).listed);
                });
            }
        }
        let facts =
            [Some(counted(total, "game")), not_counted(self.played(), total), self.unread()];
        let facts = Vec::from_iter(facts.into_iter().flatten());
        let heading = json!({ "title": "All games", "trail": [index_link()], "facts": facts });
        Page::of("message.html", &json!({ "heading": heading }), Some(&list))
    }

    /// The names of those who have played, the rated ones first.
    pub fn players(&self) -> Vec<String> {
        let (combined, mut seen) = (self.combined(), HashSet::new());
        let others =
            combined.iter().flat_map(|it| &it.versions.all).map(|version| &*version.player);
        let all = self.ratings().iter().flat_map(FolderRatings::players).chain(others);
        all.filter(|name| seen.insert(*name)).map(String::from).collect()
    }

    /// The page of each of the players `names`, unless it has no game. Their lists share `room`
    /// rows.
    pub fn player_pages(&self, names: &[&str], room: usize) -> Vec<Option<Page>> {
        // The fit comes first, so that its memory is free again when the lists need theirs.
        let ratings = self.ratings();
        let (combined, mut pages) = (self.combined(), PlayerPages::new(names, LINKS));
        let events = latest_first(combined);
        for &(all, event) in &events {
            for game in all.results(event) {
                let sides = game.players.map(|player| all.names(event, player));
                pages.count(sides, game.outcome, game.reason.into(), Some(all.events[event].key));
            }
        }
        pages.begin_lists(room);
        for &(all, event) in &events {
            let names = |player| all.names(event, player);
            if all
                .results(event)
                .any(|it| pages.wants(it.players.map(|it| names(it).player), it.reason))
            {
                let key = Some(all.events[event].key);
                with_games((all, event), |index, games| pages.list_event(index, key, games, names));
            }
        }
        let has_games = Vec::from_iter(pages.pages.iter().map(|page| page.games() > 0));
        let pages = pages.finish(|page| self.player_context(page, ratings));
        pages.zip(has_games).map(|(page, has_games)| has_games.then_some(page)).collect()
    }

    fn player_context(&self, page: &PlayerPage, ratings: &[FolderRatings]) -> Value {
        let row = |event: &CatalogEvent| {
            let link = Links { event: Some(event.key), ..LINKS }.with(&[]);
            let mut row = page.events.get(event.key)?.row(&event.summary.name, link);
            let date =
                event.summary.started.map_or(String::new(), |time| format!(", {}", day(time)));
            row["remark"] = format!("{}{date}", event.summary.game).into();
            Some(row)
        };
        let rows = Vec::from_iter(self.events.iter().rev().filter_map(row).take(MAX_PLAYER_EVENTS));
        json!({
            "heading": { "trail": [index_link()], "facts": Vec::from_iter(self.unread()) },
            "ratings": Vec::from_iter(ratings.iter().filter_map(|it| it.player_view(page.name))),
            "events": (!rows.is_empty()).then(|| json!({ "rows": rows, "total": page.events.len() })),
        })
    }
}

fn board_games(events: &[CatalogEvent]) -> BTreeSet<GameName> {
    events.iter().map(|event| event.summary.game).collect()
}

/// The events that have games of their own, from the latest to the oldest.
fn latest_first<'s, 'a>(combined: &'s [CombinedSummaries<'a>]) -> Vec<Place<'s, 'a>> {
    let events = combined.iter().flat_map(|all| (0..all.events.len()).map(move |at| (all, at)));
    let mut events = Vec::from_iter(events.filter(|(all, at)| all.results(*at).next().is_some()));
    events.sort_by_key(|(all, at)| std::cmp::Reverse(all.events[*at].summary.started));
    events
}

/// Reads an event's journal, and hands `work` the games that its summary counts, with their places.
fn with_games(
    (all, event): Place,
    work: impl for<'g> FnOnce(&JournalIndex, &mut dyn Iterator<Item = (usize, &'g GameSummary)>),
) {
    let Some(index) = all.events[event].index() else { return };
    let games = EventState::of(&index).games.into_iter();
    work(&index, &mut games.enumerate().filter(|(at, _)| !all.is_copy(event, *at)));
}
