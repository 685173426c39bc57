//! Finds out which dialect an engine speaks, by starting it once for each.

use std::{
    io,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use agon_process::{Speaker, StopFlag, TranscriptLine};
use agon_protocol::{Engine, EngineConfig, Failure, Fault, Protocol, Setup};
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
    /// It answers in none. The attempt in which it got furthest comes first.
    Silent(Vec<FailedAttempt>),
}

/// What an engine did when it was tried in one dialect.
pub struct FailedAttempt {
    pub protocol: Protocol,
    pub failure: Failure,
    pub log: String,
    has_output: bool,
}

impl FailedAttempt {
    fn new(protocol: Protocol, failure: impl Into<Failure>) -> Self {
        Self { protocol, failure: failure.into(), log: String::new(), has_output: false }
    }
}

/// Puts first the attempt that most likely shows the author's mistake. A wrong dialect seldom draws
/// any output, and most wrong ones fail alike. Beginners are likeliest to have meant JSON.
fn sort_by_progress(attempts: &mut [FailedAttempt]) {
    let texts = Vec::from_iter(attempts.iter().map(|it| it.failure.to_string()));
    attempts.sort_by_cached_key(|attempt| {
        let is_crash = matches!(attempt.failure, Failure::Fault(Fault::Crash, _));
        let alike = texts.iter().filter(|text| **text == attempt.failure.to_string()).count();
        (!attempt.has_output, !(is_crash && alike == 1), attempt.protocol != Protocol::Json)
    });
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
                Err(FailedAttempt { failure: failure @ Failure::System(_), .. }) => {
                    return Err(failure);
                }
                Err(failed) => failures.push(failed),
            }
        }
    }
    sort_by_progress(&mut failures);
    match what_has_run_out(&[]) {
        _ if stop.is_raised() => Err(Failure::Interrupted),
        Some(what) => Err(io::Error::other(format!("the machine ran out of {what}")).into()),
        None => Ok(Detection::Silent(failures)),
    }
}

type Attempt = Result<(), FailedAttempt>;

fn try_together(config: &EngineConfig, protocols: &[Protocol], stop: &StopFlag) -> Vec<Attempt> {
    let (give_up, (sender, attempts)) = (StopFlag::default(), crossbeam_channel::unbounded());
    let mut ended = Vec::from_iter(protocols.iter().map(|_| None::<Attempt>));
    thread::scope(|scope| {
        for (at, &protocol) in protocols.iter().enumerate() {
            let (own_sender, give_up) = (sender.clone(), give_up.clone());
            let attempt =
                move || own_sender.send((at, try_one(config, protocol, protocols.len(), give_up)));
            if let Err(cause) = thread::Builder::new().spawn_scoped(scope, attempt) {
                let _ = sender.send((at, Err(FailedAttempt::new(protocol, cause))));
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
    let given_up = |&protocol| Err(FailedAttempt::new(protocol, Failure::Interrupted));
    ended
        .into_iter()
        .zip(protocols)
        .map(|(it, protocol)| it.unwrap_or(given_up(protocol)))
        .collect()
}

fn try_one(config: &EngineConfig, protocol: Protocol, attempts: usize, stop: StopFlag) -> Attempt {
    let games = protocol.abilities().games;
    let game = if games.contains(&config.setup.game) { config.setup.game } else { games[0] };
    let config = EngineConfig { protocol, setup: Setup::new(game), ..config.clone() };
    let engine = Engine::new(Arc::new(config), default_limits(attempts), stop);
    let mut engine = engine.map_err(|failure| FailedAttempt::new(protocol, failure))?;
    match engine.start() {
        // An engine that refuses the game still speaks the dialect.
        Ok(()) | Err(Failure::Unfit(_)) => Ok(()),
        Err(failure) => {
            let failure = add_likely_cause(failure, &mut engine);
            let heading = format!("In {protocol}, it");
            let log = game_log::of_start(&heading, &failure.to_string(), engine.transcript());
            let is_output =
                |it: &TranscriptLine| matches!(it.speaker, Speaker::Engine | Speaker::Unasked);
            let has_output = engine.transcript().lines().iter().any(is_output);
            Err(FailedAttempt { protocol, failure, log, has_output })
        }
    }
}
