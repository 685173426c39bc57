//! The page of a player: its versions and ratings, its opponents, its forfeits and its games.
//!
//! The pages of many players are made in one pass over the games. Each game is first counted, and
//! then the lists take as many as they have room for.

use std::collections::{BTreeSet, HashMap};

use agon_interchange::ResultsFile;
use agon_model::{Reason, units::counted};
use agon_rating::Outcome;
use agon_store::Names;
use agon_tournament::{GameSummary, JournalIndex, PlayerId};
use serde_json::{Value, json};

use super::{
    content::Page,
    forfeits::{Forfeits, Reader, is_fault},
    game_list::{GameList, rows_each},
    links::{Links, id_prefix},
    player_record::{Opponents, Record},
};

/// One player's page, while it is being made.
pub struct PlayerPage<'a> {
    pub name: &'a str,
    /// The names under which it is listed, such as those of its versions.
    own: BTreeSet<String>,
    opponents: Opponents,
    record: Record,
    /// The games between two of its own versions. They are in no record.
    own_games: usize,
    /// Its record in each event of a folder, by the event's key.
    pub events: HashMap<&'a str, Record>,
    pub forfeits: Forfeits,
    list: GameList,
}

/// The pages of some players.
pub struct PlayerPages<'a> {
    pub pages: Vec<PlayerPage<'a>>,
    places: HashMap<&'a str, usize>,
    links: Links<'a>,
}

impl<'a> PlayerPages<'a> {
    /// `links` are those of the event, or of the folder.
    pub fn new(names: &[&'a str], links: Links<'a>) -> Self {
        let page = |&name: &&'a str| PlayerPage {
            name,
            own: BTreeSet::new(),
            opponents: Opponents::default(),
            record: Record::default(),
            own_games: 0,
            events: HashMap::new(),
            forfeits: Forfeits::new(Reader::Player),
            list: GameList::default(),
        };
        let places = names.iter().enumerate().map(|(at, &name)| (name, at)).collect();
        Self { pages: names.iter().map(page).collect(), places, links }
    }

    /// The places in `pages` of those of `players` that have a page, each once.
    fn places(&self, players: [&str; 2]) -> impl Iterator<Item = usize> + use<> {
        let [white, black] = players.map(|player| self.places.get(player).copied());
        white.into_iter().chain(black.filter(|_| black != white))
    }

    /// Counts a game. `event` is the key of its event, if the pages cover a folder.
    pub fn count(
        &mut self,
        sides: [Names; 2],
        outcome: Outcome,
        ending: Ending,
        event: Option<&'a str>,
    ) {
        for (side, Names { player, version, .. }) in sides.into_iter().enumerate() {
            let Some(&at) = self.places.get(player) else { continue };
            let (page, opponent) = (&mut self.pages[at], sides[1 - side]);
            if !page.own.contains(version) {
                page.own.insert(version.into());
            }
            let has_lost = outcome == [Outcome::BlackWins, Outcome::WhiteWins][side];
            if let Some(reason) = ending.fault.filter(|_| has_lost) {
                page.forfeits.count(player, reason);
            }
            if opponent.player == player {
                page.own_games += side;
                continue;
            }
            let of_event = event.map(|key| page.events.entry(key).or_default());
            for record in [&mut page.record, page.opponents.against(opponent.listed)]
                .into_iter()
                .chain(of_event)
            {
                record.add(side, outcome, ending.is_forfeit);
            }
        }
    }

    /// Ends the counting. The lists share `room` rows.
    pub fn begin_lists(&mut self, room: usize) {
        let most_rows = rows_each(self.pages.iter().map(PlayerPage::games), room);
        for page in &mut self.pages {
            page.list = GameList::new(most_rows, page.games(), page.own.iter().cloned().collect());
        }
    }

    /// Whether a page has room for a game between `players`, or for its forfeit.
    pub fn wants(&self, players: [&str; 2], reason: Reason) -> bool {
        self.places(players).map(|at| &self.pages[at]).any(|page| {
            page.list.room() > 0 || is_fault(reason) && page.forfeits.wants(page.name, reason)
        })
    }

    /// Lists `games` of the event in `index`, which has this `key`. Each game comes with its place
    /// among those that count.
    pub fn list_event<'g, 'n>(
        &mut self,
        index: &JournalIndex,
        key: Option<&str>,
        games: impl Iterator<Item = (usize, &'g GameSummary)>,
        names: impl Fn(PlayerId) -> Names<'n>,
    ) {
        let mut own_games = vec![Vec::new(); self.pages.len()];
        for (at, game) in games {
            let places = self.places(game.key.players.map(|player| names(player).player));
            places.for_each(|page| own_games[page].push((at, game)));
        }
        for (page, games) in self.pages.iter_mut().zip(own_games).filter(|(_, it)| !it.is_empty()) {
            let links = Links { player: Some(page.name), ..self.links };
            for (_, game) in games.iter().filter(|(_, game)| is_fault(game.reason)) {
                if game.loser().is_some_and(|loser| names(loser).player == page.name) {
                    page.forfeits.offer(page.name, index, game, key, links);
                }
            }
            if page.list.room() > 0 {
                let name = |id| match names(id) {
                    Names { player, version, .. } if player == page.name => version,
                    other => other.listed,
                };
                page.list.add_event(index, &id_prefix(key), games.into_iter(), name);
            }
        }
    }

    /// Counts and lists the games of a file of results. The lists share `room` rows.
    pub fn add_file(&mut self, file: &ResultsFile, room: usize) {
        let mut own_games = vec![Vec::new(); self.pages.len()];
        for (at, game) in file.results.games().iter().enumerate() {
            let players = [game.white(), game.black()].map(|it| file.results.name(it));
            let ending = Ending { is_forfeit: game.is_forfeit(), fault: None };
            self.count(players.map(|name| Names::new(name, name)), game.outcome(), ending, None);
            self.places(players).for_each(|page| own_games[page].push(at));
        }
        self.begin_lists(room);
        for (page, games) in self.pages.iter_mut().zip(own_games) {
            page.list.add_file(file, games.into_iter());
        }
    }

    /// Renders each page. `context` gives the part of its view that is not about its games: its
    /// `heading`, its `ratings` and its `events`.
    pub fn finish(self, context: impl Fn(&PlayerPage) -> Value) -> impl Iterator<Item = Page> {
        self.pages.into_iter().map(move |page| {
            let (mut view, links) =
                (context(&page), Links { player: Some(page.name), ..self.links });
            view["heading"]["title"] = page.name.into();
            let facts = view["heading"]["facts"].as_array_mut();
            facts
                .into_iter()
                .for_each(|facts| facts.extend(page.facts().into_iter().map(Value::from)));
            view["opponents"] = json!(page.opponents.table(links));
            view["own_games"] =
                json!((page.own_games > 0).then(|| counted(page.own_games, "game")));
            view["forfeits"] = json!(page.forfeits.view(links));
            view["has_games"] = (page.games() > 0).into();
            Page::of("player.html", &view, Some(&page.list).filter(|_| page.games() > 0))
        })
    }
}

/// How a game ended, as far as a record cares.
#[derive(Clone, Copy)]
pub struct Ending {
    is_forfeit: bool,
    /// The reason, if there is a log to look at.
    fault: Option<Reason>,
}

impl From<Reason> for Ending {
    fn from(reason: Reason) -> Self {
        Self { is_forfeit: reason.is_forfeit(), fault: is_fault(reason).then_some(reason) }
    }
}

impl PlayerPage<'_> {
    pub fn games(&self) -> usize {
        self.record.games() as usize + self.own_games
    }

    fn facts(&self) -> Vec<String> {
        let [lost, drawn, won] = self.record.games;
        let counts = [
            (won, "won"),
            (drawn, "drawn"),
            (lost, "lost"),
            (self.own_games as u32, "against itself"),
        ];
        let counts = counts.into_iter().filter(|(count, _)| *count > 0);
        let counts = counts.map(|(count, what)| format!("{count} {what}"));
        [counted(self.games(), "game")].into_iter().chain(counts).collect()
    }
}
