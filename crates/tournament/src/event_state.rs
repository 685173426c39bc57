//! Works out from a journal which games count, and which are still to play.

use std::collections::BTreeSet;

use agon_model::Round;
use agon_rating::{Results, standings};

use crate::{
    format::{
        interface::{FormatState, Length},
        properties_of, rules_of,
        view::FormatView,
    },
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
    schedule::scheduled_games,
};

/// An event's progress: the games that count so far, and what its format needs next.
pub struct EventState<'a> {
    /// The journal that the state is computed from.
    pub index: &'a JournalIndex,
    /// The games that enter the tables, in the order of the schedule.
    pub games: Vec<&'a GameSummary>,
    /// The format's own state, such as a knockout's bracket.
    pub format: Box<dyn FormatState>,
    /// Whether the same event is also read from a journal that knows more. This one then only adds
    /// the games that the other lacks.
    pub is_copy: bool,
}

impl<'a> EventState<'a> {
    /// Computes the state from `index`. Void games, games of withdrawn engines and games that the
    /// format does not count are left out.
    pub fn of(index: &'a JournalIndex) -> Self {
        let mut games = scheduled_games(index);
        let format = rules_of(index.event()).state(index, &games);
        games.retain(|game| !game.void && format.counts(game.key));
        Self { index, games, format, is_copy: false }
    }

    /// The games that are still to play, in the order of the schedule. Each item holds the one or
    /// two unplayed games of a pair.
    pub fn missing(&self) -> impl Iterator<Item = Vec<GameKey>> + use<> {
        let mut played: Vec<GameKey> = self.index.games().iter().map(|game| game.key).collect();
        played.sort_unstable();
        let first_single_game = self.index.event().first_single_game();
        let lacking = move |first: GameKey| {
            let is_missing = |key: &GameKey| played.binary_search(key).is_err();
            let mut games =
                Vec::from_iter([first, first.reversed()].into_iter().filter(is_missing));
            // A single game counts with either colours, since a late entry can change those.
            if first_single_game.is_some_and(|single| first.pair >= single) {
                games.pop();
            }
            games
        };
        self.format.due().map(lacking).filter(|games| !games.is_empty())
    }

    /// Draws the next round, if the format has one to draw. Call it when no game is missing.
    pub fn next_round(&self) -> Option<Round> {
        self.format.next_round(self.index, &|| {
            standings(&self.for_standings(), &self.index.event().standings_rules())
        })
    }

    /// Like [`EventState::next_round`], once no game of a person lacks its result. The caller knows
    /// about the games between engines.
    pub fn round_to_draw(&self) -> Option<Round> {
        let is_waiting = self.index.event().has_people() && self.missing().next().is_some();
        if is_waiting { None } else { self.next_round() }
    }

    /// Returns the format's state, which can outlive the borrow of the journal.
    pub fn into_format(self) -> Box<dyn FormatState> {
        self.format
    }

    /// The format's own output, such as a bracket, to show beside the tables.
    pub fn view(&self) -> FormatView {
        self.format.view(self.index)
    }

    /// The games and the byes, under the players' own names.
    pub fn for_standings(&self) -> Results {
        let mut results = Results::new();
        self.add_to(&mut results, |player| Some(self.index.name(player)));
        results
    }

    /// Adds the event's players to `results`, under the names that `name` gives them, and then the
    /// games and byes of those that it names.
    pub fn add_to<'n>(&self, results: &mut Results, name: impl Fn(PlayerId) -> Option<&'n str>) {
        let mut ids = vec![None; self.index.player_count()];
        let in_games = self.games.iter().flat_map(|game| game.key.players);
        let players = if self.is_copy {
            BTreeSet::from_iter(in_games).into_iter().collect()
        } else {
            self.index.field()
        };
        for player in players {
            ids[player.index()] = name(player).map(|name| results.engine(name));
        }
        for (player, points) in self.format.bye_points().into_iter().filter(|_| !self.is_copy) {
            ids[player.index()].into_iter().for_each(|engine| results.add_bye(engine, points));
        }
        results.reserve(self.games.len());
        for summary in &self.games {
            if let [Some(white), Some(black)] = summary.key.players.map(|id| ids[id.index()]) {
                results.push(summary.between([white, black]));
            }
        }
    }

    /// The scheduled games that have not been played. If the event may stop early, as an SPRT does,
    /// there are none.
    pub fn unplayed(&self) -> impl Iterator<Item = GameKey> {
        let is_bound = properties_of(self.index.event()).length == Length::AtMost;
        let missing = (!is_bound).then(|| self.missing()).into_iter().flatten().flatten();
        missing.filter(|&key| self.format.counts(key))
    }

    /// The games that count, and those from which the format only learns.
    pub fn used_games(&self) -> impl Iterator<Item = &GameSummary> {
        let is_only_used = |key| self.format.uses(key) && !self.format.counts(key);
        let others = self.index.games().iter().filter(move |it| !it.void && is_only_used(it.key));
        self.games.iter().copied().chain(others)
    }

    /// How many of those games were forfeited.
    pub fn forfeits(&self) -> usize {
        self.used_games().filter(|game| game.reason.is_forfeit()).count()
    }
}
