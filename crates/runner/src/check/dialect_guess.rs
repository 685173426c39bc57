//! Finds out which dialect an engine speaks, when it does not answer in the dialect that its
//! `protocol` key names.

use std::{sync::Arc, thread, time::Duration};

use agon_process::StopFlag;
use agon_protocol::{Engine, EngineConfig, Failure, Protocol, Setup};
use crossbeam_channel::RecvTimeoutError;

const MAX_STARTUP: Duration = Duration::from_secs(30);
const STOP_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// If the engine of `config` answers in another dialect, returns advice on what to write in the
/// event file.
pub fn advice(config: &EngineConfig, stop: &StopFlag) -> Option<String> {
    let protocol = other_dialect(config, stop)?;
    let mut advice = format!("answers in {protocol} instead: write protocol = \"{protocol}\"");
    if let games @ [game, ..] = protocol.abilities().games
        && !games.contains(&config.setup.game)
    {
        advice += &format!(", and game = \"{game}\"");
    }
    Some(advice)
}

/// Returns the first other dialect in which the engine answers. The dialects are tried in parallel,
/// since each wrong one is likely to end in a timeout.
fn other_dialect(config: &EngineConfig, stop: &StopFlag) -> Option<Protocol> {
    let (stop_attempts, (sender, fits)) = (StopFlag::default(), crossbeam_channel::unbounded());
    thread::scope(|scope| {
        for &protocol in Protocol::ALL.iter().filter(|&&other| other != config.protocol) {
            let (sender, stop_attempts) = (sender.clone(), stop_attempts.clone());
            scope.spawn(move || {
                answers(config, protocol, stop_attempts).then(|| sender.send(protocol))
            });
        }
        drop(sender);
        let fit = loop {
            match fits.recv_timeout(STOP_POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) if !stop.is_raised() => {}
                outcome => break outcome.ok(),
            }
        };
        stop_attempts.raise();
        fit
    })
}

/// Starts the engine, and returns whether it answers the handshake of `protocol`.
fn answers(config: &EngineConfig, protocol: Protocol, stop: StopFlag) -> bool {
    let games = protocol.abilities().games;
    let game = if games.contains(&config.setup.game) { config.setup.game } else { games[0] };
    let startup = config.startup.min(MAX_STARTUP);
    let config = EngineConfig { protocol, setup: Setup::new(game), startup, ..config.clone() };
    let started = Engine::new(Arc::new(config), crate::default_limits(1), stop)
        .and_then(|mut engine| engine.start());
    // An engine that refuses the game still speaks the dialect.
    matches!(started, Ok(()) | Err(Failure::Unfit(_)))
}
