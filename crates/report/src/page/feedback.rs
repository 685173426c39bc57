//! The page for one student: the mark, the build, the forfeits, and the games with where they were
//! lost.
//!
//! Of other entries, it has their names and their moves in these games. It has none of their
//! output, evaluations or marks.

use std::slice;

use agon_model::{FileError, GameRecord, units::counted};
use agon_rating::Results;
use agon_rules::{Color, Game, Position};
use agon_store::{CombinedGames, GameReader, log_files};
use agon_tournament::{
    EventState, JournalIndex, PlayerId, Status,
    grades::{Grade, Grades, Verdict},
};
use serde_json::{Value, json};

use super::{
    assemble::MAX_REPORT_BYTES,
    assets,
    forfeits::{self, read_log_tail},
    game_list::GameList,
    links::{game_link, games_link},
    replay_selection::replays,
};
use crate::{
    analysis::{Analysed, basis},
    grades::{interval, percent, what_would_settle},
};

const PAGE: &str = "feedback.html";
/// How many lost games are analysed, and with how many nodes for each position.
const MOST_LOSSES: usize = 8;
const NODES: u64 = 20_000;

/// Makes the page for the entry of `row`.
pub fn feedback_file(
    index: &JournalIndex,
    grades: &Grades,
    row: &Grade,
) -> Result<String, FileError> {
    let mut state = EventState::of(index);
    state.games.retain(|game| game.key.players.map(Some).contains(&row.player));
    let games = CombinedGames::of_event(state);
    let state = &games.states[0];
    let mut has_met = vec![false; index.player_count()];
    state.games.iter().flat_map(|game| game.key.players).for_each(|it| has_met[it.index()] = true);
    let mut results = Results::new();
    state.add_to(&mut results, |player| has_met[player.index()].then(|| index.name(player)));

    let list = GameList::of(&games, &results, true);
    let own_name = row.player.map_or("", |player| index.name(player));
    let failure = row.failure.as_ref();
    let start_log =
        failure.filter(|it| !it.cause.is_unbuilt()).map(|it| log_files::start_name(&it.engine));
    let view = json!({
        "heading": { "title": row.name, "facts": facts(state, row) },
        "mark": mark(grades, row),
        "failure": failure.map(|failure| &failure.why),
        "plays_earlier": failure.is_some() && row.status == Status::Ok,
        "build_log": read_log_tail(index, &log_files::build_name(&row.name)),
        "start_log": start_log.and_then(|name| read_log_tail(index, &name)),
        "opponents": row.player.map(|player| opponents(state, player)),
        "forfeits": row.player.and_then(|player| forfeits::of(&games.states, Some(player))),
        "losses": row.player.map(|player| losses(state, player)).transpose()?,
        "has_colours": true,
        "has_moves": list.total > 0,
    });
    let room =
        MAX_REPORT_BYTES.saturating_sub(assets::render(PAGE, &view, &list.json, "", false).len());
    let hide = |game: &mut GameRecord| hide_opponent(game, own_name, index);
    let chosen = replays(&list.games, slice::from_ref(index), room, &hide)?;
    Ok(assets::render(PAGE, &view, &list.json, &chosen.lines, false))
}

/// Takes out of `game` what the opponent of `name` reported, and what it did wrong.
fn hide_opponent(game: &mut GameRecord, name: &str, index: &JournalIndex) {
    if game.forfeiter() != Some(name) {
        game.detail = None;
    }
    let start = Position::parse(index.event().game, &game.opening).ok();
    let own = if game.id.white == name { Color::White } else { Color::Black };
    let own_parity = start.map(|start| usize::from(start.side_to_move() != own));
    for (turn, eval) in (game.opening_turns as usize..).zip(&mut game.evals) {
        eval.take_if(|_| Some(turn % 2) != own_parity);
    }
}

fn facts(state: &EventState, row: &Grade) -> Vec<String> {
    let event = state.index.event();
    let entrant = row.player.and_then(|player| event.entrant(state.index.name(player)));
    let mut facts = vec![event.name.clone(), event.game.to_string()];
    facts.extend(entrant.filter(|it| it.name != row.name).map(|it| it.name.clone()));
    if let Some(build) =
        entrant.and_then(|it| it.build.as_ref()).filter(|_| !state.games.is_empty())
    {
        facts.extend([
            build.timing.time.to_string(),
            build.protocol.clone(),
            counted(state.games.len(), "game"),
        ]);
    }
    facts
}

fn mark(grades: &Grades, row: &Grade) -> Value {
    let (verdict, class) = match row.verdict {
        Some(Verdict::Passed) => ("Passed", "passed"),
        Some(Verdict::Failed) => ("Not passed", "failed"),
        Some(Verdict::Unsure) => ("Not settled", ""),
        None => ("Withdrawn", ""),
    };
    let share = interval(row).map(|[low, high]| {
        json!({
            "percent": percent(row.share.percent()),
            "points": row.share.points().to_string(),
            "games": counted(row.share.games(), "game"),
            "low": percent(Some(low)),
            "high": percent(Some(high)),
        })
    });
    json!({
        "verdict": verdict,
        "class": class,
        "share": share,
        "baseline": grades.baseline,
        "pass": grades.mark.to_string(),
        "open": what_would_settle(row, grades),
    })
}

/// The wins, draws, losses and forfeits of `player` against each of its opponents.
fn opponents(state: &EventState, player: PlayerId) -> Vec<Value> {
    let mut counts = std::collections::BTreeMap::<&str, [u32; 4]>::new();
    for game in &state.games {
        let [white, black] = game.key.players;
        let count = counts
            .entry(state.index.name(if white == player { black } else { white }))
            .or_default();
        let has_lost = game.loser() == Some(player);
        count[game.loser().map_or(1, |_| 2 * usize::from(has_lost))] += 1;
        count[3] += u32::from(has_lost && game.reason.is_forfeit());
    }
    let link = |opponent| games_link(state.index.name(player), Some(opponent));
    counts
        .into_iter()
        .map(|(name, counts)| json!({ "name": name, "link": link(name), "counts": counts }))
        .collect()
}

/// The turns on which `player` lost its first few games on the board.
fn losses(state: &EventState, player: PlayerId) -> Result<Value, FileError> {
    let index = state.index;
    let lost =
        state.games.iter().filter(|game| game.loser() == Some(player) && !game.reason.is_forfeit());
    let (mut reader, mut rows) = (GameReader::of(index)?, Vec::new());
    for summary in lost.clone().take(MOST_LOSSES) {
        let Ok(analysed) = Analysed::of(reader.get(summary)?, index.event().game, NODES) else {
            continue;
        };
        let id = &analysed.game.id;
        for finding in analysed.findings.iter().filter(|finding| finding.is_decisive) {
            rows.push(json!({
                "opponent": id.names()[(!finding.color).index()],
                "side": finding.color.to_string(),
                "pair": id.pair,
                "turn": finding.turn,
                "link": game_link(&id.to_string(), Some(finding.turn)),
                "phrase": analysed.phrase(finding),
                "basis": basis(finding),
            }));
        }
    }
    Ok(json!({ "rows": rows, "total": lost.count() }))
}
