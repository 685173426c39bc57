//! Finds the game that two typed names stand for, or says whom they really play.

use std::collections::BTreeSet;

use agon_model::{Entrant, Problem, units::listed};
use agon_tournament::{
    GameKey, JournalIndex, PlayerId, RoundSheet, SheetGame, format::properties_of,
};

/// The rounds of an event, and the games in them that have been given a result just now.
pub(super) struct Pairings<'a> {
    pub index: &'a JournalIndex,
    pub rounds: Vec<RoundSheet<'a>>,
    pub taken: BTreeSet<GameKey>,
}

/// How one of a meeting's games is chosen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    /// The first that lacks its result, or the only one that could be corrected.
    Plain,
    /// By its number in the meeting, from 1.
    Numbered(usize),
    /// The first that no earlier row of the sheet had.
    Row,
}

impl<'a> Pairings<'a> {
    /// The round `number`, or else the current one.
    pub fn round(&self, number: Option<u16>) -> Result<&RoundSheet<'a>, Problem> {
        let found = match number {
            Some(number) => self.rounds.iter().find(|round| round.number == number),
            None => RoundSheet::current(&self.rounds),
        };
        let cause = || format!("round {} has not been drawn", number.unwrap_or(1));
        found.ok_or_else(|| Problem::new(cause(), "`agon pair` draws the next one"))
    }

    /// The games of the meeting of `players` in the round `number`. With no number, that is their
    /// meeting in the current round, or else a later one that lacks a result.
    fn meeting(
        &self,
        players: [PlayerId; 2],
        number: Option<u16>,
        choice: Choice,
    ) -> Result<Vec<SheetGame<'a>>, Problem> {
        let round = self.round(number)?;
        let games_in = |round: &RoundSheet<'a>| {
            Vec::from_iter(round.games.iter().filter(|game| game.key.is_between(players)).copied())
        };
        let later = self.rounds.iter().filter(|it| number.is_none() && it.number > round.number);
        let later = later.map(games_in).filter(|games| games.iter().any(|it| it.played.is_none()));
        let mut all = [games_in(round)].into_iter().chain(later);
        let found = all.find(|games| !games.is_empty()).or_else(|| self.called_off(players, round));
        found.ok_or_else(|| self.slip(players, round, choice))
    }

    /// The games of a meeting that was drawn in `round`, and then called off. A player who leaves
    /// may be marked as gone before their last result is typed.
    fn called_off(&self, players: [PlayerId; 2], round: &RoundSheet) -> Option<Vec<SheetGame<'a>>> {
        let (index, event) = (self.index, self.index.event());
        let has_game = || index.games().iter().any(|game| game.key.is_between(players));
        if properties_of(event).can_draw_ahead && has_game() {
            return None;
        }
        let drawn = index.rounds().iter().find(|drawn| drawn.round == round.number)?;
        let (board, first) = (1..).zip(&drawn.pairings).find_map(|(board, [white, black])| {
            let drawn = [index.player(white)?, index.player(black)?];
            let key = GameKey { round: round.number, pair: 1, players: drawn };
            key.is_between(players).then_some((board, key))
        })?;
        let keys =
            (1..).flat_map(|pair| [first, first.reversed()].map(|key| GameKey { pair, ..key }));
        let keys = keys.take(event.meeting_games() as usize);
        Some(keys.map(|key| SheetGame { board, key, played: None }).collect())
    }

    /// The game of `players` that a result is for. If their meeting has several, the first of them
    /// has White in it.
    pub fn game(
        &self,
        players: [PlayerId; 2],
        round: Option<u16>,
        choice: Choice,
    ) -> Result<SheetGame<'a>, Problem> {
        let all = self.meeting(players, round, choice)?;
        let [first, second] = players.map(|player| self.index.name(player));
        let fits = |game: &&SheetGame| all.len() == 1 || game.key.players == players;
        let mut fitting = all.iter().filter(fits);
        let found = match choice {
            Choice::Numbered(number) => all.get(number.wrapping_sub(1)),
            Choice::Row => {
                return fitting.find(|game| !self.taken.contains(&game.key)).copied().ok_or_else(
                    || {
                        let cause = format!("the game of {first} and {second} comes twice");
                        Problem::new(cause, "delete one row")
                    },
                );
            }
            Choice::Plain => fitting.clone().find(|game| game.played.is_none()).or_else(|| {
                let is_complete = all.iter().all(|game| game.played.is_some());
                fitting.next().filter(|_| is_complete && fitting.next().is_none())
            }),
        };
        found.copied().ok_or_else(|| {
            let games = (1..).zip(&all).map(|(number, game)| {
                let result = game.played.map_or("no result".into(), |it| it.result_in_words());
                format!("{number} ({} has White; {result})", self.index.name(game.key.players[0]))
            });
            let cause =
                format!("{first} and {second} have these games: {}", listed(games, all.len()));
            Problem::new(cause, "say which with --game")
        })
    }

    /// Why `players` have no game in `round`.
    fn slip(&self, players: [PlayerId; 2], round: &RoundSheet, choice: Choice) -> Problem {
        let [first, second] = players.map(|player| self.index.name(player));
        let [one, other] = players.map(|player| self.part_of(player, round));
        let cause = format!(
            "{first} and {second} do not meet in round {}: {one}, and {other}",
            round.number
        );
        let meet = |it: &&RoundSheet| it.games.iter().any(|game| game.key.is_between(players));
        let remedy = match self.rounds.iter().rfind(meet) {
            Some(RoundSheet { number, .. }) if choice == Choice::Row => {
                format!("check the names and the column `round`; they meet in round {number}")
            }
            Some(RoundSheet { number, .. }) => {
                format!("check the names; for their game of round {number}, add --round {number}")
            }
            None if properties_of(self.index.event()).can_draw_ahead => {
                "check the names; for a game that was played ahead, `agon pair --all` draws every round".into()
            }
            None if round.is_complete() => "check the names, or draw the next round with `agon pair`".into(),
            None => "check the names".into(),
        };
        Problem::new(cause, remedy)
    }

    /// What `player` does in `round`, as a clause.
    pub fn part_of(&self, player: PlayerId, round: &RoundSheet) -> String {
        let name = self.index.name(player);
        match round.games.iter().find(|game| game.key.players.contains(&player)) {
            Some(game) => {
                let other = game.key.players[usize::from(game.key.players[0] == player)];
                format!("{name} plays {} on board {}", self.index.name(other), game.board)
            }
            None if round.byes.contains(&player) => format!("{name} has a bye"),
            None if round.absent.contains(&player) => format!("{name} is absent"),
            None if self.index.event().entrant(name).is_some_and(Entrant::has_left) => {
                format!("{name} has withdrawn")
            }
            None => format!("{name} is not paired"),
        }
    }
}
