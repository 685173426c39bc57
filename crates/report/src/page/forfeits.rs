//! Lays out forfeits by engine, each engine's first few with the ends of their logs, and says why
//! an entry never started.

use std::collections::BTreeMap;

use agon_model::{NoStart, Reason, units::counted};
use agon_store::{
    GameReader,
    log_files::{self, SIDES, one_side},
};
use agon_tournament::{GameSummary, JournalIndex, Status};
use serde_json::{Value, json};

use super::{
    links::{Links, id_prefix},
    log_excerpt::{excerpt, last_lines, read_log_tail, shortened_line},
};

/// The most engines that are listed.
const MAX_ENGINES: usize = 500;
/// The engines share this many logs, except that each has at least one.
const SHARED_LOGS: usize = 300;
const MAX_LOGS: usize = MAX_ENGINES;

/// Who a list of forfeits is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// Anyone who follows an event.
    Event,
    /// Anyone who follows one player.
    Player,
    /// The author of the entry, who must see nothing of the opponent's output.
    Author,
}

impl Reader {
    /// How many forfeits of one engine are shown, and how many lines from each part of a log.
    fn limits(self) -> (usize, usize) {
        match self {
            Self::Event => (3, 12),
            Self::Player => (10, 12),
            Self::Author => (SHARED_LOGS, 30),
        }
    }
}

/// The forfeits of some engines. All are counted first, and then offered to be shown.
pub struct Forfeits {
    reader: Reader,
    engines: BTreeMap<String, EngineForfeits>,
    logs: usize,
    no_starts: Vec<Value>,
}

#[derive(Default)]
struct EngineForfeits {
    /// For each reason, how many there are, and how many of those are shown.
    reasons: BTreeMap<Reason, [usize; 2]>,
    shown: Vec<Value>,
}

/// Whether a game that ended so has a fault to look at. A person who did not turn up has left none.
pub fn is_fault(reason: Reason) -> bool {
    reason.is_forfeit() && reason != Reason::Default
}

impl Forfeits {
    pub fn new(reader: Reader) -> Self {
        Self { reader, engines: BTreeMap::new(), logs: 0, no_starts: Vec::new() }
    }

    /// The forfeits among `games`, under the names that their losers have in `index`.
    pub fn of<'a>(
        index: &JournalIndex,
        games: impl Iterator<Item = &'a GameSummary> + Clone,
        reader: Reader,
        links: Links,
    ) -> Self {
        let mut all = Self::new(reader);
        let faults = games.filter(|game| is_fault(game.reason));
        let faults = faults.filter_map(|game| Some((index.name(game.loser()?), game)));
        faults.clone().for_each(|(engine, game)| all.count(engine, game.reason));
        faults.for_each(|(engine, game)| all.offer(engine, index, game, links.event, links));
        all
    }

    pub fn count(&mut self, engine: &str, reason: Reason) {
        self.engines.entry(engine.into()).or_default().reasons.entry(reason).or_default()[0] += 1;
    }

    /// Whether a forfeit of `engine` for `reason` would be shown. The first for each reason is, and
    /// each engine's first, however many the others have.
    pub fn wants(&self, engine: &str, reason: Reason) -> bool {
        self.engines.get(engine).is_some_and(|own| {
            let share = (SHARED_LOGS / self.engines.len()).clamp(1, self.reader.limits().0);
            let is_new = own.reasons.get(&reason).is_some_and(|[_, shown]| *shown == 0);
            self.logs < MAX_LOGS && (own.shown.len() < share || is_new && share > 1)
        })
    }

    /// Shows the forfeit `summary` of `engine`, if there is room. `key` is that of its event.
    pub fn offer(
        &mut self,
        engine: &str,
        index: &JournalIndex,
        summary: &GameSummary,
        key: Option<&str>,
        links: Links,
    ) {
        if !self.wants(engine, summary.reason) {
            return;
        }
        let (id, names) =
            (index.id(summary.key).to_string(), summary.key.players.map(|it| index.name(it)));
        let side = usize::from(summary.loser() == Some(summary.key.players[1]));
        let game = GameReader::of(index).and_then(|mut games| games.get(summary)).ok();
        let log = read_log_tail(index, &id).map(|log| match self.reader {
            Reader::Author => one_side(&log, SIDES[side]),
            _ => log,
        });
        let row = json!({
            "reason": summary.reason.to_string(),
            "detail": game.and_then(|game| game.detail).map(|detail| shortened_line(&detail)),
            "opponent": names[1 - side],
            "event": key.filter(|_| links.event.is_none()).map(|_| &index.event().name),
            "log": log.map(|log| excerpt(&log, names, side, self.reader.limits().1)),
            "link": links.game(&(id_prefix(key) + &id)),
            "id": id,
        });
        let own = self.engines.entry(engine.into()).or_default();
        own.reasons.entry(summary.reason).or_default()[1] += 1;
        own.shown.push(row);
        self.logs += 1;
    }

    /// Adds each entry of `index` that did not start, if `is_wanted` accepts its player's name.
    pub fn add_no_starts(&mut self, index: &JournalIndex, is_wanted: impl Fn(&str) -> bool) {
        let field = index.event().field().zip(index.field()).filter(|(it, _)| it.is_current());
        let own = field.filter_map(|(entrant, id)| Some((entrant.player(), index.no_start(id)?)));
        let failed = index.failed_entries().iter().map(|(player, failure)| (&**player, failure));
        let row = |(_, failure @ NoStart { engine, why, cause }): (&str, &NoStart)| {
            let (log, lines) = (log_files::no_start_name(engine, *cause), self.reader.limits().1);
            let log = read_log_tail(index, &log).map(|log| match cause.is_unbuilt() {
                true => last_lines(&log, 2 * lines),
                false => excerpt(&log, [engine; 2], 0, lines),
            });
            let status = Status::after(Some(failure));
            json!({ "engine": engine, "status": status.to_string(), "why": why, "log": log })
        };
        let all = own.chain(failed).filter(|(player, _)| is_wanted(player));
        self.no_starts = all.take(MAX_ENGINES).map(row).collect();
    }

    /// The data for the section, unless there is nothing to show.
    pub fn view(&self, links: Links) -> Option<Value> {
        let total = |own: &EngineForfeits| own.reasons.values().map(|[all, _]| all).sum::<usize>();
        let group = |(engine, own): (&String, &EngineForfeits)| {
            let reason = |(reason, [count, _]): (&Reason, &[usize; 2])| {
                let reason = reason.to_string();
                // On a player's page, the list has that player's games alone.
                let whose = links.player.is_none().then_some(("engine", &**engine));
                let filter = whose.into_iter().chain([("result", "lost"), ("reason", &reason)]);
                json!({ "link": links.with(&Vec::from_iter(filter)), "name": reason, "count": count })
            };
            let more = total(own) - own.shown.len();
            json!({
                "engine": engine,
                "reasons": Vec::from_iter(own.reasons.iter().map(reason)),
                "shown": own.shown,
                "more": (more > 0).then_some(more),
            })
        };
        (!self.engines.is_empty() || !self.no_starts.is_empty()).then(|| {
            json!({
                "total": counted(self.engines.values().map(total).sum::<usize>(), "game"),
                "groups": Vec::from_iter(self.engines.iter().take(MAX_ENGINES).map(group)),
                "unlisted": self.engines.len().saturating_sub(MAX_ENGINES),
                "no_starts": self.no_starts,
            })
        })
    }
}
