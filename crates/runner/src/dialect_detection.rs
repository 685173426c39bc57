//! Finds out which dialect an engine speaks, by starting it once for each.

use std::{
    io,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use agon_process::StopFlag;
use agon_protocol::{Engine, EngineConfig, Failure, Protocol, Setup};
use crossbeam_channel::RecvTimeoutError;

use crate::{
    capacity::{builds_at_once, default_limits, engines_that_fit},
    engine_start::add_likely_cause,
    game_log,
    shortages::what_has_run_out,
};

/// An engine may speak several dialects. Once it has answered in one, those that are listed before
/// that have this long to answer too.
const WAIT_FOR_EARLIER: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What came of trying the dialects.
pub enum Detection {
    Speaks(Protocol),
    /// It answers in none. Each dialect has what the engine did, and the log of that.
    Silent(Vec<(Protocol, String, String)>),
}

/// Tries the engine of `config` in `protocols`. An error is the machine's fault.
pub fn detect_dialect(
    config: &EngineConfig,
    protocols: &[Protocol],
    stop: &StopFlag,
) -> Result<Detection, Failure> {
    // Each wrong dialect is likely to end in a timeout, so waiting for one at a time is slow.
    let room = engines_that_fit(config.launch.limits).try_into().unwrap_or(usize::MAX).max(1);
    // Other threads may be trying other engines, and all of them together must fit.
    static SHORT_OF_ROOM: Mutex<()> = Mutex::new(());
    let _alone = (room < protocols.len() * builds_at_once()).then(|| SHORT_OF_ROOM.lock());
    let mut failures = Vec::new();
    for batch in protocols.chunks(room) {
        for (&protocol, attempt) in batch.iter().zip(try_together(config, batch, stop)) {
            match attempt {
                Ok(()) => return Ok(Detection::Speaks(protocol)),
                Err((failure @ Failure::System(_), _)) => return Err(failure),
                Err((failure, log)) => failures.push((protocol, failure.to_string(), log)),
            }
        }
    }
    match what_has_run_out(&[]) {
        _ if stop.is_raised() => Err(Failure::Interrupted),
        Some(what) => Err(io::Error::other(format!("the machine ran out of {what}")).into()),
        None => Ok(Detection::Silent(failures)),
    }
}

type Attempt = Result<(), (Failure, String)>;

fn try_together(config: &EngineConfig, protocols: &[Protocol], stop: &StopFlag) -> Vec<Attempt> {
    let (give_up, (sender, attempts)) = (StopFlag::default(), crossbeam_channel::unbounded());
    let mut ended = Vec::from_iter(protocols.iter().map(|_| None::<Attempt>));
    thread::scope(|scope| {
        for (at, &protocol) in protocols.iter().enumerate() {
            let (own_sender, give_up) = (sender.clone(), give_up.clone());
            let attempt =
                move || own_sender.send((at, try_one(config, protocol, protocols.len(), give_up)));
            if let Err(cause) = thread::Builder::new().spawn_scoped(scope, attempt) {
                let _ = sender.send((at, Err((cause.into(), String::new()))));
            }
        }
        drop(sender);
        let mut first_answer = None;
        while !stop.is_raised()
            && first_answer.is_none_or(|at: Instant| at.elapsed() < WAIT_FOR_EARLIER)
        {
            match attempts.recv_timeout(POLL_INTERVAL) {
                Ok((at, attempt)) => {
                    first_answer = first_answer.or(attempt.is_ok().then(Instant::now));
                    ended[at] = Some(attempt);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            if ended.iter().map_while(Option::as_ref).any(Result::is_ok) {
                break;
            }
        }
        give_up.raise();
    });
    ended.into_iter().map(|it| it.unwrap_or(Err((Failure::Interrupted, String::new())))).collect()
}

fn try_one(config: &EngineConfig, protocol: Protocol, attempts: usize, stop: StopFlag) -> Attempt {
    let games = protocol.abilities().games;
    let game = if games.contains(&config.setup.game) { config.setup.game } else { games[0] };
    let config = EngineConfig { protocol, setup: Setup::new(game), ..config.clone() };
    let engine = Engine::new(Arc::new(config), default_limits(attempts), stop);
    let mut engine = engine.map_err(|failure| (failure, String::new()))?;
    match engine.start() {
        // An engine that refuses the game still speaks the dialect.
        Ok(()) | Err(Failure::Unfit(_)) => Ok(()),
        Err(failure) => {
            let failure = add_likely_cause(failure, &mut engine);
            let heading = format!("In {protocol}, it");
            let log = game_log::of_start(&heading, &failure.to_string(), engine.transcript());
            Err((failure, log))
        }
    }
}
