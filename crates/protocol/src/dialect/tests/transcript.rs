//! Tests a dialect against a transcript, with no process.
//!
//! A transcript has agon's requests (`start`, `new game`, `move` with the moves so far, `quit`) and
//! what the engine does (`< a line`, `~ an unfinished line`, `exit`, `crash`, or `silence` for a
//! timeout). Each of those is followed by what the dialect must do in response: `> a line` that it
//! sends, or `! another action`.

use std::time::Duration;

use agon_model::Eval;
use agon_rules::Game;

use crate::{
    protocol::Protocol,
    referee_side::{Action, ActionQueue, EngineOutput, Request},
    setup::Setup,
    turn::{Answer, MoveLimit, Turn},
};

pub fn assert_transcript(protocol: Protocol, setup: &Setup, transcript: &str) {
    let expected: Vec<&str> = transcript.lines().map(str::trim).filter(|l| !l.is_empty()).collect();
    let (mut dialect, mut actions) = (protocol.referee_side(setup), ActionQueue::default());
    let mut happened = Vec::new();
    for line in expected.iter().filter(|line| !line.starts_with(['>', '!'])) {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("start", _) => dialect.request(Request::Start, &mut actions),
            ("new", _) => dialect.request(Request::NewGame(&[]), &mut actions),
            ("quit", _) => dialect.request(Request::Quit, &mut actions),
            ("<", text) => dialect.read_output(EngineOutput::Line(text), &mut actions),
            ("~", text) => dialect.read_output(EngineOutput::Unfinished(text), &mut actions),
            ("exit", text) => dialect.read_output(EngineOutput::Exit(text), &mut actions),
            ("crash", _) => dialect.read_output(EngineOutput::Crash, &mut actions),
            ("silence", _) => dialect.read_output(EngineOutput::Silence, &mut actions),
            ("move", texts) => {
                let opening = setup.game.start();
                let moves = texts.split_whitespace().map(|text| opening.parse_move(text).unwrap());
                let moves: Vec<_> = moves.collect();
                let mut position = opening;
                moves.iter().for_each(|&played| position.try_play(played).unwrap());
                let left = [9870, 10_000].map(Duration::from_millis);
                let limit = MoveLimit::Clock { left, increment: [Duration::from_millis(100); 2] };
                let turn = Turn { opening, moves: &moves, position, limit };
                dialect.request(Request::Move(&turn), &mut actions);
            }
            _ => panic!("`{line}` means nothing in a transcript"),
        }
        happened.push(line.to_string());
        while let Some(action) = actions.next_action() {
            happened.extend(describe(action).lines().map(|line| line.trim().to_owned()));
        }
    }
    assert_eq!(happened.join("\n"), expected.join("\n"));
}

fn describe(action: Action) -> String {
    match action {
        Action::Spawn => "! spawn".into(),
        Action::Send(lines) => lines.lines().map(|line| format!("> {line}\n")).collect(),
        Action::Wait(_) => "! wait\n".into(),
        Action::Note(_) => String::new(),
        Action::Kill => "! kill".into(),
        Action::CloseInput => "! close input".into(),
        Action::Charge => "! charge".into(),
        Action::StartClock => "! clock".into(),
        Action::Refuse(why) => format!("! refuse {why}"),
        Action::Fail(why) => format!("! fail {why}"),
        Action::Done => "! done".into(),
        Action::Answer(reply) => {
            let eval = match reply.report.eval {
                Some(Eval::Centi(centi)) => format!("Centi({centi})"),
                Some(Eval::Mate { mate }) => format!("Mate({mate})"),
                None => String::new(),
            };
            match reply.answer {
                Answer::Move(played) => format!("! {played} {eval}"),
                Answer::Resign => "! resign".into(),
                Answer::Unreadable(text) => format!("! unreadable {text}"),
            }
        }
    }
}
