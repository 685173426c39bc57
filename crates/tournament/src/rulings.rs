//! Applies rulings to a journal's games, and takes them back.

use agon_model::{Decision, GameId, Ruling};
use jiff::Timestamp;

use crate::{game_key::GameKey, game_summary::GameSummary, journal_index::JournalIndex};

impl JournalIndex {
    /// Records a ruling, and applies it to the games that were added before it.
    pub fn add_ruling(&mut self, ruling: Ruling) {
        let games = self.games.len();
        self.apply(&ruling.decision);
        let replays_engine = matches!(ruling.decision, Decision::ReplayEngine(_));
        self.games_at_replay = replays_engine.then_some(self.games.len());
        if self.games_at_replay == Some(games) {
            self.empty_replays.push(self.rulings.len());
        }
        self.rulings.push(ruling);
    }

    /// Whether the organiser's last step was to replay an engine, with no ruling or change since.
    pub fn ends_with_replay(&self) -> bool {
        self.games_at_replay.is_some()
    }

    /// The rulings that concerned a game when they were made, oldest first.
    pub fn effective_rulings(&self) -> Vec<&Ruling> {
        let all = self.rulings.iter().enumerate();
        all.filter(|(at, _)| !self.empty_replays.contains(at)).map(|(_, ruling)| ruling).collect()
    }

    /// Each ruling that can be taken back, with a game as it was before that ruling. The oldest
    /// comes first.
    pub fn games_before_rulings(&self) -> impl DoubleEndedIterator<Item = (&Ruling, &GameSummary)> {
        self.changed_by.iter().map(|&at| &self.rulings[at]).zip(&self.before_rulings)
    }

    /// The latest ruling on the game `key` that has not been taken back, and the game before it.
    pub fn last_ruling_on(&self, key: GameKey) -> Option<(&Ruling, &GameSummary)> {
        self.games_before_rulings().rfind(|(_, before)| before.key == key)
    }

    fn apply(&mut self, decision: &Decision) {
        match decision {
            Decision::ReplayEngine(name) => {
                let player = self.player(name);
                self.put_aside(|game| game.players.map(Some).contains(&player));
            }
            Decision::Replay(game) | Decision::Correct(game) => {
                let key = self.key(game);
                self.put_aside(|game| Some(game) == key);
            }
            Decision::Void(game) => self.amend(game, |summary| summary.void = true),
            Decision::Overrule { game, result, score } => {
                self.amend(game, |summary| summary.overrule(*result, *score))
            }
            Decision::Undo { game, made } => _ = self.undo(game, *made),
        }
    }

    fn put_aside(&mut self, is_affected: impl Fn(GameKey) -> bool) {
        for summary in self.games.extract_if(.., |summary| is_affected(summary.key)) {
            self.changed_by.push(self.rulings.len());
            self.before_rulings.push(summary);
            self.set_aside.push(summary);
        }
    }

    /// If two journal lines hold the same game, the earlier line counts, and so is the one changed.
    fn amend(&mut self, game: &GameId, change: impl Fn(&mut GameSummary)) {
        let key = self.key(game);
        if let Some(summary) = self.games.iter_mut().find(|summary| Some(summary.key) == key) {
            self.changed_by.push(self.rulings.len());
            self.before_rulings.push(*summary);
            change(summary);
        }
    }

    /// Puts a game back as it was before the ruling that was `made` then. A game that has taken its
    /// place since is set aside.
    fn undo(&mut self, game: &GameId, made: Timestamp) -> Option<()> {
        let key = self.key(game)?;
        let at = self.before_rulings.iter().rposition(|before| before.key == key);
        let at = at.filter(|&at| self.rulings[self.changed_by[at]].at == made)?;
        self.changed_by.remove(at);
        let restored = self.before_rulings.remove(at);
        self.set_aside.extend(self.games.extract_if(.., |summary| summary.key == key));
        self.set_aside.retain(|summary| summary.offset() != restored.offset());
        let place = self.games.partition_point(|summary| summary.offset() < restored.offset());
        self.games.insert(place, restored);
        Some(())
    }
}
