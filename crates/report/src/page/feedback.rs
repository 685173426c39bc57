//! The page for one student: the mark, the build, the forfeits, and the games with where they were
//! lost.
//!
//! Of other entries, it has their names and their moves in these games. It has none of their
//! output, evaluations or marks.

use agon_model::{FileError, GameRecord, units::counted};
use agon_rules::{Color, Game, Position};
use agon_store::{GameReader, log_files};
use agon_tournament::{
    EventState, JournalIndex, PlayerId, Status,
    grades::{Grade, Grades, Verdict},
};
use serde_json::{Value, json};

use super::{
    content::Page,
    document::Document,
    forfeits::{Forfeits, Reader},
    game_list::{GameList, MAX_ROWS},
    links::Links,
    log_excerpt::read_log_tail,
    player_record::Opponents,
    replay_selection::ChosenReplays,
    report_file::MAX_REPORT_BYTES,
};
use crate::{
    analysis::{Analysed, basis},
    grades::{interval, percent, what_would_settle},
};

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
    let (state, links) = (&state, Links::default());
    let own_name = row.player.map_or("", |player| index.name(player));
    let mut list = GameList::new(MAX_ROWS, state.games.len(), vec![own_name.into()]);
    list.add_event(index, "", state.games.iter().copied().enumerate(), |it| index.name(it));
    let lost = state.games.iter().copied().filter(|game| game.loser() == row.player);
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
        "opponents": row.player.and_then(|player| opponents(state, player).table(links)),
        "forfeits": Forfeits::of(index, lost, Reader::Author, links).view(links),
        "losses": row.player.map(|player| losses(state, player)).transpose()?,
    });
    let page = Page::of("feedback.html", &view, Some(&list).filter(|_| !state.games.is_empty()));
    let room = MAX_REPORT_BYTES.saturating_sub(Document::default().render(&page).len());
    let (mut chosen, listed) = (ChosenReplays::default(), state.games.len().min(MAX_ROWS));
    let hide = |game: &mut GameRecord| hide_opponent(game, own_name, index);
    chosen.add(index, "", &state.games[..listed], room, &hide)?;
    Ok(Document { replays: &chosen.lines, ..Document::default() }.render(&page))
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

fn opponents(state: &EventState, player: PlayerId) -> Opponents {
    let mut all = Opponents::default();
    for game in &state.games {
        let side = usize::from(game.key.players[1] == player);
        let record = all.against(state.index.name(game.key.players[1 - side]));
        record.add(side, game.result, game.reason.is_forfeit());
    }
    all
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
                "link": Links::default().with(&[("game", &id.to_string()), ("turn", &finding.turn.to_string())]),
                "phrase": analysed.phrase(finding),
                "basis": basis(finding),
            }));
        }
    }
    Ok(json!({ "rows": rows, "total": lost.count() }))
}
