//! Finds out which dialect an engine speaks, when it does not answer in the one that is stated.

use std::{sync::Arc, thread, time::Duration};

use agon_process::StopFlag;
use agon_protocol::{Engine, EngineConfig, Failure, Protocol, Setup};
use crossbeam_channel::RecvTimeoutError;

const LONGEST_WAIT: Duration = Duration::from_secs(30);
const TICK: Duration = Duration::from_millis(50);

/// What to write instead, if the engine of `config` answers in another dialect.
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

/// Tries every other dialect at once, since each wrong one is likely to end in a timeout.
fn other_dialect(config: &EngineConfig, stop: &StopFlag) -> Option<Protocol> {
    let (enough, (sender, fits)) = (StopFlag::default(), crossbeam_channel::unbounded());
    thread::scope(|scope| {
        for &protocol in Protocol::ALL.iter().filter(|&&other| other != config.protocol) {
            let (sender, enough) = (sender.clone(), enough.clone());
            scope.spawn(move || answers(config, protocol, enough).then(|| sender.send(protocol)));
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

fn answers(config: &EngineConfig, protocol: Protocol, stop: StopFlag) -> bool {
    let games = protocol.abilities().games;
    let game = if games.contains(&config.setup.game) { config.setup.game } else { games[0] };
    let startup = config.startup.min(LONGEST_WAIT);
    let config = EngineConfig { protocol, setup: Setup::new(game), startup, ..config.clone() };
    let started = Engine::new(Arc::new(config), stop).and_then(|mut engine| engine.start());
    // An engine that refuses the game still speaks the dialect.
    matches!(started, Ok(()) | Err(Failure::Unfit(_)))
}
