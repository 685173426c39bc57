//! The knockout: the loser of a match is out.

use std::collections::BTreeSet;

use agon_model::{Entrant, Event, units::counted};
use agon_rating::StandingsRules;
use rustc_hash::FxHashMap;

use super::{
    colours::{Colours, add_game, in_colours},
    drawn_round::DrawnRound,
    interface::{FormatRules, FormatState, Length, Properties, Unsuitable},
    view::{BracketFigure, Figure, FormatView, LevelMatchDecider, MatchFigure},
};
use crate::{
    game_key::{GameKey, PlayerId},
    game_summary::GameSummary,
    journal_index::JournalIndex,
};

pub(super) struct Knockout;

impl FormatRules for Knockout {
    fn properties(&self) -> Properties {
        let usual = Properties::named("knockout");
        Properties {
            has_rounds: true,
            length: Length::AtLeast,
            extra_pairs: Bracket::EXTRA_PAIRS,
            ..usual
        }
    }

    fn count_pairings(&self, event: &Event) -> Result<u64, Unsuitable> {
        Ok(event.field().count().saturating_sub(1) as u64)
    }

    fn last_round(&self, event: &Event) -> u16 {
        event.engines.len().next_power_of_two().ilog2() as u16
    }

    /// Every match that has games is included, even if a ruling on an earlier round has taken it
    /// out of the bracket for now.
    fn decisions(&self, index: &JournalIndex) -> Vec<String> {
        let (event, games, bracket) = (index.event(), index.games_by_key(), Bracket::of(index));
        let seeds = FxHashMap::from_iter(index.seeded(|_| true).into_iter().zip(0..));
        let entrants = index.entrants();
        let attends = |player, round| entrants.get(&player).is_some_and(|it| it.attends(round));
        let meeting = |&GameKey { round, mut players, .. }| {
            players.sort_by_key(|player| seeds.get(player));
            GameKey { round, pair: 1, players }
        };
        let mut decisions = Vec::new();
        for key @ GameKey { round, players, .. } in BTreeSet::from_iter(games.keys().map(meeting)) {
            let [first, second] = players.map(|player| index.name(player));
            let played = Match::from_games(players.map(Some), round, event, &games);
            let level = (played.pairs > event.pairs).then(|| {
                format!(
                    "{first} and {second} are level after {}",
                    counted(played.pairs - 1, "pair")
                )
            });
            // An engine may withdraw from a match that is not decided yet.
            let is_given_up =
                played.winner.is_none() && !players.iter().all(|&it| attends(it, round));
            let meets =
                (bracket.counts(key) || is_given_up).then(|| format!("{first} meets {second}"));
            let facts = result_of(&played.figure(index)).or(level).into_iter().chain(meets);
            decisions.extend(facts.map(|fact| format!("in round {round}, {fact}")));
        }
        decisions
    }

    fn state(&self, index: &JournalIndex, _: &[&GameSummary]) -> Box<dyn FormatState> {
        Box::new(Bracket::of(index))
    }
}

/// The matches of a knockout so far.
#[derive(Clone, Debug)]
pub struct Bracket {
    /// The matches of each round, from the top of the bracket down. The winners of neighbouring
    /// matches meet next. A round appears once the one before it is decided.
    pub rounds: Vec<Vec<Match>>,
    /// The first pair that has no return game. The colours alternate from it on.
    first_single_game: Option<u32>,
}

/// One match of a knockout.
#[derive(Clone, Debug, Default)]
pub struct Match {
    /// The engines, the better seed first. If one is missing, the other has a bye.
    pub players: [Option<PlayerId>; 2],
    /// Whether the second engine has White in the first game, to balance the colours.
    pub is_reversed: bool,
    /// Their points so far.
    pub points: [f64; 2],
    /// The sum of the first engine's margins, counted as in the standings.
    pub score: f64,
    /// The part of `score` that comes from games without a score, such as forfeits.
    pub assumed_score: f64,
    /// How many pairs of games the match needs so far. A level match gets more.
    pub pairs: u32,
    /// The engine that advances, and what decided the match. It is `None` while the match is
    /// undecided.
    pub winner: Option<(PlayerId, Decider)>,
}

/// What decided a [`Match`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    /// There was no opponent.
    Bye,
    /// The points.
    Points,
    /// The Amazons score.
    Score,
    /// The seeding, because the match stayed level through every extra pair.
    Seed,
}

impl Bracket {
    /// The most extra pairs that a level match plays beyond the event's `pairs`.
    pub const EXTRA_PAIRS: u32 = 3;

    /// The bracket after the games in `index`.
    pub fn of(index: &JournalIndex) -> Self {
        let event = index.event();
        let (games, seeded) = (index.games_by_key(), event.seeded());
        let meet = |seeds: [usize; 2], round| {
            Match::between(seeds.map(|seed| seeded.get(seed).copied()), round, index, &games)
        };
        let mut colours = vec![Colours::default(); index.player_count()];
        let mut seeds = seeding(event.engines.len());
        let mut rounds = Vec::new();
        while seeds.len() > 1 {
            let round = rounds.len() as u16 + 1;
            let meetings: Vec<[usize; 2]> =
                seeds.chunks(2).map(|two| [two[0].min(two[1]), two[0].max(two[1])]).collect();
            let mut matches: Vec<Match> = meetings.iter().map(|&two| meet(two, round)).collect();
            for (board, one) in matches.iter_mut().enumerate().filter(|_| event.has_odd_games) {
                if let Some(two) = one.sides().map(|two| two.map(PlayerId::index)) {
                    let sides = in_colours(two, board, |player| colours[player]);
                    add_game(&mut colours, sides);
                    one.is_reversed = sides != two;
                }
            }
            let goes_on = |(played, two): (&Match, &[usize; 2])| match played.winner {
                Some((winner, _)) => Some(two[usize::from(played.players[0] != Some(winner))]),
                // If both are out, their place in the next round stays empty.
                None => (played.players == [None, None]).then_some(usize::MAX),
            };
            seeds = matches
                .iter()
                .zip(&meetings)
                .map(goes_on)
                .collect::<Option<_>>()
                .unwrap_or_default();
            rounds.push(matches);
        }
        Self { rounds, first_single_game: event.first_single_game() }
    }

    /// The winner of the final.
    pub fn champion(&self) -> Option<PlayerId> {
        let [last] = &self.rounds.last()?[..] else { return None };
        last.winner.map(|(winner, _)| winner)
    }

    fn matches(&self) -> impl Iterator<Item = (u16, &Match)> {
        (1..).zip(&self.rounds).flat_map(|(round, all)| all.iter().map(move |one| (round, one)))
    }
}

/// The seeds, from 0, in their order from the top of the bracket down. The best seeds meet last. A
/// seed of `engines` or more is an empty place, which gives its opponent a bye.
fn seeding(engines: usize) -> Vec<usize> {
    let mut seeds = vec![0];
    while seeds.len() < engines {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.iter().flat_map(|&seed| [seed, last - seed]).collect();
    }
    seeds
}

impl Match {
    /// White and Black in the first game, unless one has a bye.
    fn sides(&self) -> Option<[PlayerId; 2]> {
        let [first, second] = [self.players[0]?, self.players[1]?];
        Some(if self.is_reversed { [second, first] } else { [first, second] })
    }

    /// The match between two entrants. A decided match keeps its result even if an entrant has
    /// withdrawn since. If an entrant is absent or withdraws from an undecided match, its opponent
    /// gets a bye.
    fn between(
        entrants: [Option<&Entrant>; 2],
        round: u16,
        index: &JournalIndex,
        games: &FxHashMap<GameKey, &GameSummary>,
    ) -> Self {
        let players = entrants.map(|one| index.player(&one?.name));
        let mut staying =
            [0, 1].map(|at| entrants[at].filter(|one| one.attends(round)).and(players[at]));
        let played = Self::from_games(players, round, index.event(), games);
        if staying == players || played.pairs > 0 && played.winner.is_some() {
            return played;
        }
        if staying == [None, None] {
            // Both engines have withdrawn. If one of them has games in a later round, it had a bye
            // in this round before it withdrew. It keeps that bye.
            let last_round = |player| {
                games.keys().filter(|key| key.players.contains(&player)).map(|key| key.round).max()
            };
            let reached = players.map(|player| player.and_then(last_round));
            let side = usize::from(reached[1] > reached[0]);
            staying[side] = players[side].filter(|_| reached[side] > Some(round));
        }
        Self::from_games(staying, round, index.event(), games)
    }

    /// Adds up the stored games between `players`, and extends the match by a pair at a time while
    /// it is level.
    fn from_games(
        players: [Option<PlayerId>; 2],
        round: u16,
        event: &Event,
        games: &FxHashMap<GameKey, &GameSummary>,
    ) -> Self {
        let mut result = Self { players, ..Self::default() };
        let [Some(first), Some(second)] = players else {
            result.winner = players[0].or(players[1]).map(|player| (player, Decider::Bye));
            return result;
        };
        let rules = event.standings_rules();
        let mut is_complete = true;
        while result.pairs < event.pairs || is_complete && result.winner.is_none() {
            result.pairs += 1;
            let key = GameKey { round, pair: result.pairs, players: [first, second] };
            let is_single = event.first_single_game().is_some_and(|first| key.pair >= first);
            let stored =
                [(key, 0), (key.reversed(), 1)].map(|(key, side)| Some((games.get(&key)?, side)));
            is_complete &= stored.iter().flatten().count() + usize::from(is_single) >= 2;
            for (game, side) in stored.into_iter().flatten().filter(|(game, _)| !game.void) {
                result.add(game, side, &rules);
            }
            if is_complete && result.pairs >= event.pairs {
                let is_last = result.pairs - event.pairs == Bracket::EXTRA_PAIRS;
                result.winner = result.leader([first, second], is_last);
            }
        }
        result
    }

    /// Adds a game. `white` is the index in `players` of the engine that had White.
    fn add(&mut self, game: &GameSummary, white: usize, rules: &StandingsRules) {
        let points = game.result.white_points();
        self.points[white] += points;
        self.points[1 - white] += 1.0 - points;
        let score = game.score().map(|score| score.as_f64());
        let margin = rules.white_margin(game.result, score) * [1.0, -1.0][white];
        self.score += margin;
        self.assumed_score += if score.is_none() { margin } else { 0.0 };
    }

    /// The engine that leads on points, or else on score. If both are level after the last extra
    /// pair (`is_last`), the better seed wins.
    fn leader(&self, players: [PlayerId; 2], is_last: bool) -> Option<(PlayerId, Decider)> {
        let leads =
            [(self.points[0] - self.points[1], Decider::Points), (self.score, Decider::Score)];
        match leads.into_iter().find(|(lead, _)| lead.abs() > 1e-6) {
            Some((lead, decider)) => Some((players[usize::from(lead < 0.0)], decider)),
            None => is_last.then_some((players[0], Decider::Seed)),
        }
    }
}

impl FormatState for Bracket {
    fn due(&self) -> Box<dyn Iterator<Item = GameKey>> {
        let mut due = Vec::new();
        for (round, played) in self.matches() {
            let Some(players) = played.sides() else { continue };
            due.extend((1..=played.pairs).map(|pair| {
                let key = GameKey { round, pair, players };
                let singles_before = self.first_single_game.map_or(0, |it| pair.saturating_sub(it));
                if singles_before % 2 == 1 { key.reversed() } else { key }
            }));
        }
        due.sort_by_key(|key| (key.round, key.pair));
        Box::new(due.into_iter())
    }

    fn rounds(&self) -> Vec<DrawnRound> {
        let drawn = |(number, matches): (u16, &Vec<Match>)| DrawnRound {
            bye_points: Vec::new(),
            number,
            boards: (1..).zip(matches.iter().filter_map(Match::sides)).collect(),
            byes: matches.iter().filter_map(|one| one.players[0].xor(one.players[1])).collect(),
        };
        (1..).zip(&self.rounds).map(drawn).collect()
    }

    /// A ruling can change who won a match. The former winner's later games then stop counting.
    fn counts(&self, game: GameKey) -> bool {
        let round = usize::from(game.round).checked_sub(1).and_then(|at| self.rounds.get(at));
        round.into_iter().flatten().any(|played| {
            game.pair <= played.pairs
                && game.players.iter().all(|&s| played.players.contains(&Some(s)))
        })
    }

    fn later_pairings(&self) -> u64 {
        self.rounds.last().map_or(0, |round| round.len() as u64 - 1)
    }

    /// An engine's stage is the last round that it won.
    fn stages(&self) -> Vec<(PlayerId, u32)> {
        let won = self.matches().filter_map(|(round, one)| Some((one.winner?.0, round.into())));
        FxHashMap::from_iter(won).into_iter().collect()
    }

    fn view(&self, index: &JournalIndex) -> FormatView {
        let figures = |round: &Vec<Match>| round.iter().map(|one| one.figure(index)).collect();
        let rounds: Vec<Vec<MatchFigure>> = self.rounds.iter().map(figures).collect();
        let mut outcome = Vec::new();
        for (number, round) in (1..).zip(&rounds) {
            let title = if round.len() == 1 { "Final".into() } else { format!("Round {number}") };
            outcome.extend(round.iter().filter_map(describe).map(|it| format!("{title}: {it}")));
        }
        let champion = self.champion().map(|player| index.name(player).into());
        // Nobody leads a knockout.
        let result = champion.is_none().then(String::new);
        let figure = Some(Figure::Bracket(BracketFigure { rounds, champion }));
        let notes = self.matches().filter_map(|(round, one)| one.note(round, index)).collect();
        FormatView { notes, outcome, result, figure, ..FormatView::default() }
    }
}

impl Match {
    /// A note if the match was decided on a score that includes the `forfeit_score` of some games.
    fn note(&self, round: u16, index: &JournalIndex) -> Option<String> {
        let (winner, Decider::Score) = self.winner? else { return None };
        let (winner, margin) = (index.name(winner), index.event().forfeit_score);
        (self.assumed_score.abs() > 1e-6).then(|| {
            format!(
                "Round {round}: {winner} won on the score, in which a game without one, such as a \
                 forfeit, counts as `forfeit_score` ({margin}). `agon rule` can have that game \
                 replayed."
            )
        })
    }

    fn figure(&self, index: &JournalIndex) -> MatchFigure {
        MatchFigure {
            names: self.players.map(|player| Some(index.name(player?).into())),
            points: self.points,
            winner: self.winner.map(|(winner, _)| usize::from(self.players[0] != Some(winner))),
            decided_by: match self.winner {
                Some((_, Decider::Score)) => Some(LevelMatchDecider::Score(self.score.abs())),
                Some((_, Decider::Seed)) => Some(LevelMatchDecider::Seed),
                _ => None,
            },
        }
    }
}

/// Who beat whom, and by how many points. Returns `None` for a bye or an undecided match.
fn result_of(played: &MatchFigure) -> Option<String> {
    let sides = [played.winner?, 1 - played.winner?];
    let [winner, loser] = sides.map(|side| played.names[side].as_ref());
    let [won, lost] = sides.map(|side| played.points[side]);
    Some(format!("{} beats {} {won}-{lost}", winner?, loser?))
}

/// The result of a decided match, and what decided it.
fn describe(played: &MatchFigure) -> Option<String> {
    let Some(result) = result_of(played) else {
        return Some(format!("{} has a bye", played.names[played.winner?].as_ref()?));
    };
    Some(match played.decided_by {
        Some(LevelMatchDecider::Score(margin)) => format!("{result}, on the score ({margin:+})"),
        Some(LevelMatchDecider::Seed) => format!("{result}, as the better seed"),
        None => result,
    })
}
