//! Collects the games, byes and pairings that a file lists, within the limits on their number.

use std::{cmp::Reverse, fmt::Display, path::Path};

use agon_model::{Event, Problem};
use agon_rating::{EngineId, Game, Outcome, Results};
use agon_rules::GameName;
use rustc_hash::FxHashMap;

use crate::{
    bye::is_bye,
    reasons::Reasons,
    results_file::{ResultsFile, Section},
};

const MOST_NAMES: usize = 1_000_000;
const OUTCOMES: [Outcome; 3] = [Outcome::WhiteWins, Outcome::Draw, Outcome::BlackWins];

/// The wins, draws and losses of the first of two players.
pub type Counts = [u64; 3];

/// How a game was lost, as far as the tables care.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    Played,
    Forfeit,
    Default,
}

/// A [`ResultsFile`] that is being read.
pub struct ResultsBuilder<'a> {
    path: &'a Path,
    results: Results,
    reasons: Reasons,
    /// These become games only at the end, so that a file past the limit takes no memory.
    pairings: Vec<([EngineId; 2], Counts)>,
    /// The date and the event of the next game, if dates are wanted.
    next: Option<Section>,
    /// The sections of the games, and those of the pairings.
    sections: [Vec<Section>; 2],
    games_and_byes: u64,
    warnings: Vec<String>,
    pub has_colours: bool,
    /// Whether the file is of a kind that often lists each game once for each of its players.
    pub may_list_twice: bool,
    pub game: Option<GameName>,
    /// Set if the file has only other games than this one, which was wanted.
    pub lacks: Option<GameName>,
}

impl<'a> ResultsBuilder<'a> {
    pub fn new(path: &'a Path, with_dates: bool) -> Self {
        Self {
            path,
            results: Results::new(),
            reasons: Reasons::default(),
            pairings: Vec::new(),
            next: with_dates.then(Section::default),
            sections: Default::default(),
            lacks: None,
            games_and_byes: 0,
            warnings: Vec::new(),
            has_colours: true,
            may_list_twice: false,
            game: None,
        }
    }

    pub fn has_player(&self, name: &str) -> bool {
        self.results.find(name).is_some()
    }

    /// Warns about the file, or about one of its lines.
    pub fn warn(&mut self, line: Option<u64>, warning: impl Display) {
        let line = line.map_or(String::new(), |line| format!(":{line}"));
        self.warnings.push(format!("{}{line}: {warning}", self.path.display()));
    }

    /// Says on which line the next game is. `line` is called only if dates are wanted.
    pub fn move_to_line(&mut self, line: &dyn Fn() -> u64) {
        self.next.iter_mut().for_each(|next| next.line = line());
    }

    /// Gives the date and the event of the next game. `label` is called only if dates are wanted.
    pub fn label(&mut self, label: &dyn Fn() -> [String; 2]) {
        self.next.iter_mut().for_each(|next| [next.date, next.event] = label());
    }

    /// Adds `games` to the sections at `list`.
    fn count_in_section(&mut self, list: usize, games: usize) {
        match (&self.next, self.sections[list].last_mut()) {
            (None, _) => {}
            (Some(next), Some(last)) if last.date == next.date && last.event == next.event => {
                last.games += games;
            }
            (Some(next), _) => self.sections[list].push(Section { games, ..next.clone() }),
        }
    }

    /// Adds a game. `score` is the first player's margin, and `reason` the file's word for how
    /// it ended.
    pub fn add_game(
        &mut self,
        names: [&str; 2],
        outcome: Outcome,
        score: Option<f64>,
        loss: Loss,
        reason: &str,
    ) -> Result<(), Problem> {
        let [white, black] = self.admit(names, 1)?;
        let game = Game::new(white, black, outcome);
        let game = score.map_or(game, |score| game.with_score(score));
        self.reasons.set(self.results.len(), reason);
        self.results.push(match loss {
            Loss::Played => game,
            Loss::Forfeit => game.by_forfeit(),
            Loss::Default => game.by_default(),
        });
        self.count_in_section(0, 1);
        Ok(())
    }

    /// Adds the games of two players, whose order is unknown.
    pub fn add_pairing(&mut self, names: [&str; 2], counts: Counts) -> Result<(), Problem> {
        let players = self.admit(names, counts.into_iter().fold(0, u64::saturating_add))?;
        if counts != [0; 3] {
            self.pairings.push((players, counts));
            self.count_in_section(1, counts.iter().sum::<u64>() as usize);
        }
        Ok(())
    }

    /// Adds a bye for whichever of `names` is a player. `points` are those that the file gives to
    /// each side. If it gives none, the bye counts as one win.
    pub fn add_bye(&mut self, names: [&str; 2], points: Option<[f64; 2]>) -> Result<(), Problem> {
        if let Some(side) = names.iter().position(|name| !name.is_empty() && !is_bye(name)) {
            let [player] = self.admit([names[side]], 1)?;
            self.results.add_bye(player, points.map_or(1.0, |points| points[side]));
        }
        Ok(())
    }

    /// Returns the ids of `names`, and counts `games` towards the limit.
    fn admit<const N: usize>(
        &mut self,
        names: [&str; N],
        games: u64,
    ) -> Result<[EngineId; N], Problem> {
        let players = names.map(|name| self.results.engine(name));
        self.games_and_byes = self.games_and_byes.saturating_add(games);
        if self.results.engines().len() > MOST_NAMES || self.games_and_byes > Event::MOST_GAMES {
            let cause =
                format!("past the limit of {MOST_NAMES} names or {} games", Event::MOST_GAMES);
            return Err(Problem::new(cause, "split the file"));
        }
        Ok(players)
    }

    pub fn finish(mut self) -> ResultsFile {
        let games: u64 = self.pairings.iter().flat_map(|(_, counts)| counts).sum();
        self.results.reserve(games as usize);
        for &([first, second], counts) in &self.pairings {
            spread(counts).for_each(|outcome| self.results.push(Game::new(first, second, outcome)));
        }
        if self.may_list_twice && is_mirrored(&self.results) {
            let cause = "each result is also there from the opponent's side, and both are counted";
            self.warn(None, Problem::new(cause, "if they are the same games, list them once"));
        }
        let Self { path, results, reasons, sections, has_colours, game, warnings, .. } = self;
        let (path, sections) = (path.into(), sections.into_iter().flatten().collect());
        ResultsFile { path, results, reasons, sections, has_colours, game, warnings }
    }
}

/// The outcomes that `counts` stand for, with each kind spread evenly. In blocks, they would make a
/// rating system that takes games one at a time favour whoever won the last block.
fn spread(counts: Counts) -> impl Iterator<Item = Outcome> {
    let counts = counts.map(u64::cast_signed);
    let (games, mut owed) = (counts.iter().sum::<i64>(), [0; 3]);
    (0..games).map(move |_| {
        (0..3).for_each(|kind| owed[kind] += counts[kind]);
        let kind = (0..3).min_by_key(|&kind| Reverse(owed[kind])).unwrap_or(0);
        owed[kind] -= games;
        OUTCOMES[kind]
    })
}

/// Whether each game has a counterpart with the players exchanged and the same winner.
fn is_mirrored(results: &Results) -> bool {
    let mut unmatched = FxHashMap::<_, i64>::default();
    for game in results.games().iter().filter(|game| game.white() != game.black()) {
        let (first, second) = (game.white(), game.black());
        let half_points = (2.0 * game.outcome().white_points()) as u8;
        match first < second {
            true => *unmatched.entry((first, second, half_points)).or_default() += 1,
            false => *unmatched.entry((second, first, 2 - half_points)).or_default() -= 1,
        }
    }
    !unmatched.is_empty() && unmatched.values().all(|&count| count == 0)
}
