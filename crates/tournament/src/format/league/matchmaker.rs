//! Tells `agon-rating`'s league what a journal holds, and numbers the pairs that it chooses.

use agon_rating::{EngineId, Results, league};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{LeagueRules, MOST_PAIRS, zero::zero_of};
use crate::{
    format::interface::CanMeet,
    game_key::{GameKey, PlayerId, sorted},
    game_summary::GameSummary,
    journal_index::JournalIndex,
};

pub struct Matchmaker {
    pub league: league::League,
    /// The player of each of the league's versions.
    players: Vec<PlayerId>,
    /// The version of each player that has not withdrawn.
    versions: Vec<Option<EngineId>>,
    /// The number of the last pair that was chosen for two players, with the lower id first.
    last_pairs: FxHashMap<[PlayerId; 2], u32>,
    /// The first game of each unfinished pair, and how many of its games are missing.
    pending: Vec<(GameKey, u8)>,
    /// Whether no pair was found, and no game has ended since.
    is_exhausted: bool,
}

impl Matchmaker {
    pub fn new(index: &JournalIndex, rules: LeagueRules) -> Self {
        let (event, players, mut results) = (index.event(), index.field(), Results::new());
        let mut versions = vec![None; index.player_count()];
        for &player in &players {
            versions[player.index()] = Some(results.engine(index.name(player)));
        }
        let version = |player: PlayerId| versions[player.index()];
        let both = |key: GameKey| Some([version(key.players[0])?, version(key.players[1])?]);

        // If two journal lines hold the same game, the earlier line counts.
        let mut played = FxHashSet::with_capacity_and_hasher(index.games().len(), <_>::default());
        results.reserve(index.games().len());
        for game in index.games().iter().filter(|game| played.insert(game.key) && !game.void) {
            if let Some(sides) = both(game.key) {
                results.push(game.between(sides));
            }
        }

        let mut league = league::League::new(results, rules.precision);
        league.limit_pairs(event.pairs, Some(rules.openings.unwrap_or(u32::MAX).min(MOST_PAIRS)));
        if let Some(zero) = zero_of(index, &|player| version(player).is_some()).and_then(version) {
            league.keep_zero(zero);
        }
        let named = |name: &String| version(index.player(name)?);
        for entrant in event.field().filter(|entrant| entrant.is_current()) {
            let replaced = entrant.league.as_ref().and_then(|it| named(it.replaced.as_ref()?));
            if let Some(own) = named(&entrant.name) {
                league.set_current(own, replaced);
            }
        }
        for (entrant, elo) in event.fixed_ratings() {
            if let Some(own) = named(&entrant.name) {
                league.set_fixed(own, elo);
            }
        }

        let (mut last_pairs, mut pending) = (FxHashMap::default(), Vec::new());
        for first in index.chosen_pairs() {
            let Some(pairing) = both(first) else { continue };
            league.add_pairing(pairing);
            last_pairs.insert(sorted(first.players), first.pair);
            let missing = [first, first.reversed()].map(|key| u8::from(!played.contains(&key)));
            if missing != [0, 0] {
                league.resume_pairing(pairing);
                pending.push((first, missing[0] + missing[1]));
            }
        }
        Self { league, players, versions, last_pairs, pending, is_exhausted: false }
    }

    fn both(&self, key: GameKey) -> Option<[EngineId; 2]> {
        let [white, black] = key.players.map(|it| self.versions.get(it.index()).copied().flatten());
        Some([white?, black?])
    }

    pub fn next_pair(&mut self, can_meet: CanMeet) -> Option<GameKey> {
        if self.is_exhausted {
            return None;
        }
        // A pair whose engines can no longer meet will not be finished.
        self.end_pairs(|(first, _)| !can_meet(first.players));
        let players = |pairing: [EngineId; 2]| pairing.map(|it| self.players[it.index()]);
        let chosen = self.league.next_pairing(&|own, other| can_meet(players([own, other])));
        self.is_exhausted = chosen.is_none();
        let players = players(chosen?);
        let last = self.last_pairs.entry(sorted(players)).or_default();
        *last = last.saturating_add(1);
        let first = GameKey { round: 0, pair: *last, players };
        self.pending.push((first, 2));
        Some(first)
    }

    pub fn add_game(&mut self, game: &GameSummary) {
        let Some(sides) = self.both(game.key) else { return };
        self.league.add_game(game.between(sides));
        for (first, missing) in &mut self.pending {
            *missing -= u8::from(game.key == *first || game.key == first.reversed());
        }
        self.end_pairs(|&(_, missing)| missing == 0);
        self.is_exhausted = false;
    }

    fn end_pairs(&mut self, is_ended: impl Fn(&(GameKey, u8)) -> bool) {
        for (first, _) in Vec::from_iter(self.pending.extract_if(.., |pair| is_ended(pair))) {
            if let Some(pairing) = self.both(first) {
                self.league.end_pairing(pairing);
            }
        }
    }
}
