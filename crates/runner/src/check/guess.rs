//! Finds out which dialect an engine speaks, when it does not answer in the one that is stated.

use std::{sync::Arc, thread, time::Duration};

use agon_protocol::{Engine, Failure, Protocol, Setup, Spec, Stop};
use crossbeam_channel::RecvTimeoutError;

const LONGEST_WAIT: Duration = Duration::from_secs(30);
const TICK: Duration = Duration::from_millis(50);

/// What to write instead, if the engine of `spec` answers in another dialect.
pub fn advice(spec: &Spec, stop: &Stop) -> Option<String> {
    let protocol = other_dialect(spec, stop)?;
    let mut advice = format!("answers in {protocol} instead: write protocol = \"{protocol}\"");
    if let games @ [game, ..] = protocol.abilities().games
        && !games.contains(&spec.setup.game)
    {
        advice += &format!(", and game = \"{game}\"");
    }
    Some(advice)
}

/// Tries them all at once, since a wrong dialect most often meets with silence.
fn other_dialect(spec: &Spec, stop: &Stop) -> Option<Protocol> {
    let (enough, (sender, fits)) = (Stop::default(), crossbeam_channel::unbounded());
    thread::scope(|scope| {
        for &protocol in Protocol::ALL.iter().filter(|&&other| other != spec.protocol) {
            let (sender, enough) = (sender.clone(), enough.clone());
            scope.spawn(move || answers(spec, protocol, enough).then(|| sender.send(protocol)));
        }
        drop(sender);
        let fit = loop {
            match fits.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) if !stop.is_raised() => {}
                outcome => break outcome.ok(),
            }
        };
        enough.raise();
        fit
    })
}

fn answers(spec: &Spec, protocol: Protocol, stop: Stop) -> bool {
    let games = protocol.abilities().games;
    let game = if games.contains(&spec.setup.game) { spec.setup.game } else { games[0] };
    let startup = spec.startup.min(LONGEST_WAIT);
    let spec = Spec { protocol, setup: Setup::new(game), startup, ..spec.clone() };
    let started = Engine::new(Arc::new(spec), stop).and_then(|mut engine| engine.start());
    // An engine that turns the game down has understood the question.
    matches!(started, Ok(()) | Err(Failure::Unfit(_)))
}
