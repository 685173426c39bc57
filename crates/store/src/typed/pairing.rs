//! Finds the game that two typed names stand for, or says whom they really play.

use agon_model::Problem;
use agon_tournament::{
    GameKey, JournalIndex, PlayerId, RoundSheet, SheetGame, format::properties_of,
};

/// The rounds of an event, and the games in them that have been given a result just now.
pub(super) struct Pairings<'a> {
    pub index: &'a JournalIndex,
    pub rounds: Vec<RoundSheet<'a>>,
    pub taken: Vec<GameKey>,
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

    /// The game between `players` in the round `number`. With no number, that is any game which
    /// lacks its result, or else one of the current round.
    ///
    /// If they have several games, the one in which the first has White is taken. The rows of a
    /// sheet go through those in order, and a single result goes to the first that lacks one.
    pub fn game(
        &self,
        players: [PlayerId; 2],
        number: Option<u16>,
        is_row: bool,
    ) -> Result<SheetGame<'a>, Problem> {
        let round = self.round(number)?;
        let is_theirs = |game: &&SheetGame| {
            [game.key, game.key.reversed()].iter().any(|it| it.players == players)
        };
        let others = self.rounds.iter().filter(|it| number.is_none() && it.number != round.number);
        let all = round.games.iter().chain(others.flat_map(RoundSheet::awaited)).filter(is_theirs);
        let mut all = Vec::from_iter(all.copied());
        let Some(first) = all.first().copied() else { return Err(self.slip(players, round)) };

        let has_both_colours = all.iter().any(|game| game.key.players != first.key.players);
        let is_single = |game: &SheetGame| {
            self.index.event().first_single_game().is_some_and(|pair| game.key.pair >= pair)
        };
        all.retain(|game| {
            let is_decider = !is_row && game.played.is_none() && is_single(game);
            !self.taken.contains(&game.key)
                && (game.key.players == players || !has_both_colours || is_decider)
        });
        all.sort_by_key(|game| (!is_row && game.played.is_some(), game.key.players != players));
        all.first().copied().ok_or_else(|| {
            let [first, second] = players.map(|player| self.index.name(player));
            Problem::new(format!("the game of {first} and {second} comes twice"), "delete one row")
        })
    }

    /// Why `players` have no game in `round`.
    fn slip(&self, players: [PlayerId; 2], round: &RoundSheet) -> Problem {
        let [first, second] = players.map(|player| self.index.name(player));
        let [one, other] = players.map(|player| self.part_of(player, round));
        let cause = format!(
            "{first} and {second} do not meet in round {}: {one}, and {other}",
            round.number
        );
        let meet = |it: &&RoundSheet| {
            it.games.iter().any(|game| players.iter().all(|it| game.key.players.contains(it)))
        };
        let remedy = match self.rounds.iter().rfind(meet) {
            Some(RoundSheet { number, .. }) => {
                format!("check the names; for their game of round {number}, give that round")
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
            None => format!("{name} is not paired"),
        }
    }
}
