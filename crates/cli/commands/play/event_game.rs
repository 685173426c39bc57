//! Plays a person's game of an event, against the engine that they are paired with.

use std::{path::Path, sync::Arc};

use agon_model::{GameId, GameRecord};
use agon_report::Tables;
use agon_rules::Color;
use agon_runner::{GameClock, Plan, RunningGame, check_sandboxes};
use agon_store::{JournalLine, typed::find_player};
use agon_tournament::{EventState, JournalIndex, RoundSheet, SheetGame};
use anyhow::{Result, anyhow};
use jiff::Timestamp;

use super::{
    human_game::{HumanGame, Kind},
    opponent::Opponent,
};
use crate::{
    console,
    exit::refusal,
    next_step::next_step,
    organised_event::{EventArguments, lock_when_free},
};

/// Plays the first game that lacks its result between an engine and a person. `names` are the
/// person and the engine, as far as they were given.
pub fn play(arguments: &EventArguments, mut plan: Plan, names: [Option<&str>; 2]) -> Result<()> {
    // The journal is not locked during the game, so other results can come in meanwhile.
    let (id, folder) = {
        let journal = arguments.open(&mut plan)?;
        (awaited_game(arguments, journal.index(), names)?, journal.index().folder().to_owned())
    };
    check_sandboxes(&plan, Some(&folder))?;
    let engine = plan.engines.iter().find(|engine| id.names().contains(&engine.name.as_str()));
    let engine = Arc::clone(engine.ok_or_else(|| anyhow!("{id} has no engine"))?);
    let color = if engine.name == id.black { Color::White } else { Color::Black };
    let clocks = Color::ALL.map(|side| {
        if side == color { plan.clock_of_person() } else { Some(GameClock::of(&engine)) }
    });

    let mut opponent = Opponent::start(&engine)?;
    console::note(&format!("{}, round {}: {}.", plan.event.name, id.round, id.names().join(" - ")));
    let (mut game, started) =
        (RunningGame::new(&plan.event, &plan.opening_of(&id), clocks), Timestamp::now());
    let Some(end) = HumanGame::new(color, &mut opponent, Kind::OfEvent)?.play(&mut game)? else {
        console::note(
            "The game is not finished, so it is not saved, and the event still waits for it.",
        );
        return Ok(());
    };
    drop(opponent);
    let record = game.timed_record(id, end, started);
    let saved = save(arguments, &folder, &record);
    saved.map_err(|cause| anyhow!("{cause}\nThe moves were: {}", record.moves))
}

fn awaited_game(
    arguments: &EventArguments,
    index: &JournalIndex,
    names: [Option<&str>; 2],
) -> Result<GameId> {
    let named = names.into_iter().flatten().map(|name| find_player(index, name));
    let (named, people) = (named.collect::<Result<Vec<_>, _>>()?, index.people());
    let state = EventState::of(index);
    let sheets = state.round_sheets();
    let fits = |game: &&SheetGame| {
        let players = game.key.players;
        people.contains(&players[0]) != people.contains(&players[1])
            && named.iter().all(|it| players.contains(it))
    };
    let mut games = sheets.iter().flat_map(RoundSheet::awaited).filter(fits).map(|game| game.key);
    let Some(first) = games.next() else {
        let whose =
            named.iter().map(|&player| index.name(player)).collect::<Vec<_>>().join(" and ");
        let cause = match whose.as_str() {
            "" => "no game between a person and an engine is due".into(),
            _ => format!("no game of {whose} between a person and an engine is due"),
        };
        return Err(refusal(cause, next_step(&state, &|name| arguments.command(name))));
    };
    if names[0].is_none() && games.any(|key| !key.is_between(first.players)) {
        return Err(refusal(
            "several people have a game against an engine",
            "say who you are, with --name",
        ));
    }
    Ok(index.id(first))
}

fn save(arguments: &EventArguments, folder: &Path, record: &GameRecord) -> Result<()> {
    let mut journal = lock_when_free(folder)?;
    let key = journal.index().key(&record.id);
    if !EventState::of(journal.index()).missing().flatten().any(|due| Some(due) == key) {
        return Err(anyhow!(
            "{} was given a result or called off meanwhile, so this game is not saved",
            record.id
        ));
    }
    journal.append_all([JournalLine::Game(record)])?;
    let tables = Tables::of(journal.index());
    arguments.write_tables(&tables)?;
    console::note(&next_step(tables.state(), &|name| arguments.command(name)));
    Ok(())
}
