//! A round's pairings as they stand now, after any absences and withdrawals.

use agon_model::Round;
use rustc_hash::FxHashSet;

use crate::{
    game_key::{GameKey, PlayerId, sorted},
    journal_index::JournalIndex,
    schedule::pairs_of,
};

/// Who meets whom in one round.
#[derive(Clone, Debug, Default)]
pub struct DrawnRound {
    /// The round's number, from 1.
    pub number: u16,
    /// Each meeting's board, from 1, and its players. The first has White in the first game.
    pub boards: Vec<(usize, [PlayerId; 2])>,
    /// The players who are there, and have no opponent.
    pub byes: Vec<PlayerId>,
    /// The points that its byes and absences give.
    pub bye_points: Vec<(PlayerId, f64)>,
}

impl DrawnRound {
    /// The rounds that the journal holds. A meeting that has no game is called off if a player is
    /// absent or has withdrawn, and the other one has a bye. So is any meeting of a withdrawn
    /// engine.
    pub(super) fn stored(index: &JournalIndex) -> Vec<Self> {
        let (entrants, begun) = (index.entrants(), begun_meetings(index));
        let entrant = |name: &String| {
            let player = index.player(name)?;
            Some((player, *entrants.get(&player)?))
        };
        let drawn = |&Round { round, ref pairings, ref bye }| {
            let mut drawn = Self { number: round, ..Self::default() };
            let mut unpaired = Vec::new();
            for (board, pairing) in (1..).zip(pairings) {
                match pairing.each_ref().map(entrant) {
                    [Some((a, white)), Some((b, black))]
                        if white.attends(round) && black.attends(round)
                            || begun.contains(&(round, sorted([a, b]))) =>
                    {
                        drawn.boards.push((board, [a, b]));
                    }
                    sides => unpaired.extend(sides.into_iter().flatten()),
                }
            }
            unpaired.extend(bye.as_ref().and_then(entrant));
            unpaired.retain(|(_, entrant)| entrant.attends(round));
            drawn.byes.extend(unpaired.into_iter().map(|(player, _)| player));
            drawn
        };
        index.rounds().iter().map(drawn).collect()
    }

    /// The people who said that they miss this round, and have no game in it.
    pub fn absent(&self, index: &JournalIndex) -> Vec<PlayerId> {
        let absent = index.event().field().filter(|entrant| entrant.is_absent(self.number));
        let absent = absent.filter_map(|entrant| index.player(&entrant.name));
        absent.filter(|player| self.pairings().all(|two| !two.contains(player))).collect()
    }

    /// The players of each meeting.
    pub fn pairings(&self) -> impl Iterator<Item = [PlayerId; 2]> {
        self.boards.iter().map(|&(_, players)| players)
    }
}

/// The round and the players of each meeting that has a game. Only people can be absent, so in an
/// event without them this is not needed, and is empty.
pub(super) fn begun_meetings(index: &JournalIndex) -> FxHashSet<(u16, [PlayerId; 2])> {
    let games = if index.event().has_people() { index.games() } else { &[] };
    games.iter().map(|game| game.key.meeting()).collect()
}

/// The meetings of the round `number` that have a game. They stay if the round is drawn again.
pub(super) fn begun_in_round(index: &JournalIndex, number: u16) -> Vec<[PlayerId; 2]> {
    let mut seen = FxHashSet::default();
    let mut keys =
        Vec::from_iter(index.games().iter().map(|it| it.key).filter(|it| it.round == number));
    // Only a meeting's last game is sure to have the colours of the draw.
    keys.sort_by_key(|key| std::cmp::Reverse(key.pair));
    keys.into_iter().filter(|key| seen.insert(key.meeting())).map(|key| key.players).collect()
}

/// The first game of each pair in `rounds`.
pub(super) fn due_in(rounds: &[DrawnRound], pairs: u32) -> Box<dyn Iterator<Item = GameKey>> {
    let rounds = Vec::from_iter(rounds.iter().map(|it| (it.number, it.pairings().collect())));
    Box::new(rounds.into_iter().flat_map(move |(number, all)| pairs_of(number, all, pairs)))
}

/// A round as the journal stores it.
pub(super) fn named_round(
    index: &JournalIndex,
    round: u16,
    pairings: impl Iterator<Item = [PlayerId; 2]>,
    bye: Option<PlayerId>,
) -> Round {
    let name = |player| index.name(player).to_owned();
    Round { round, pairings: pairings.map(|two| two.map(name)).collect(), bye: bye.map(name) }
}
