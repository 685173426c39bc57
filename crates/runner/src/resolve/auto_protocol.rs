//! Finds the dialect of an engine with `protocol = "auto"`, once for each build.

use std::{
    collections::hash_map::Entry,
    fs,
    sync::{LazyLock, Mutex, PoisonError},
    thread,
    time::Duration,
};

use agon_model::{Build, Problem, digest, units::roughly};
use agon_protocol::{EngineConfig, Failure, Protocol};
use agon_store::replace_file;
use rustc_hash::FxHashMap;

use super::context::Context;
use crate::{
    dialect_detection::{Detection, FailedAttempt, detect_dialect},
    resolved_engine::Unfit,
};

const LONG_WAIT: Duration = Duration::from_secs(5);

/// What has come of each engine that was tried, or `None` while it is being tried. Silence may have
/// been bad luck, so that is remembered only here, while agon runs.
static TRIED: LazyLock<Mutex<FxHashMap<String, Option<Found>>>> = LazyLock::new(Mutex::default);

/// An engine's dialect, or why it has none.
type Found = Result<Protocol, Unfit>;

/// Finds the dialect of the engine `name`. Returns `None` if a watched league is finding it already.
/// An error is the machine's fault.
pub fn find_protocol(
    context: &Context,
    name: &str,
    config: &EngineConfig,
    build: &Build,
) -> Result<Option<Found>, Problem> {
    let key = digest([name, &build.fingerprint, &format!("{:?} {:?}", build.arguments, build.env)]);
    let path = context.builds.join(".dialects").join(&key);
    if let Some(protocol) = fs::read_to_string(&path).ok().and_then(|text| text.trim().parse().ok())
    {
        return Ok(Some(Ok(protocol)));
    }
    let tried = || TRIED.lock().unwrap_or_else(PoisonError::into_inner);
    let attempt = digest([key, format!("{:?} {:?}", config.startup, config.launch)]);
    match tried().entry(attempt.clone()) {
        Entry::Occupied(known) if known.get().is_some() || context.is_running => {
            return Ok(known.get().clone());
        }
        unknown => _ = unknown.or_default(),
    }
    let detected = detect(context, name, config);
    let found =
        match detected.inspect_err(|_| _ = tried().remove(&attempt)).map_err(Problem::plain)? {
            Detection::Speaks(protocol) => {
                // If it cannot be stored, the next run merely tries the dialects again.
                let _ = path.parent().map(fs::create_dir_all);
                let _ = replace_file(&path, |to| writeln!(to, "{protocol}"));
                (context.report)(&format!("{name} speaks {protocol}."));
                Ok(protocol)
            }
            Detection::Silent(attempts) => Err(why_silent(name, &attempts)),
        };
    tried().insert(attempt, Some(found.clone()));
    Ok(Some(found))
}

/// Tries the dialects, and says so if that takes long.
fn detect(context: &Context, name: &str, config: &EngineConfig) -> Result<Detection, Failure> {
    let (is_trying, has_ended) = crossbeam_channel::bounded::<()>(0);
    thread::scope(|scope| {
        let _ = thread::Builder::new().spawn_scoped(scope, || {
            if has_ended.recv_timeout(LONG_WAIT).is_err_and(|error| error.is_timeout()) {
                (context.report)(&format!(
                    "Waiting up to {} for {name} to answer.",
                    roughly(config.startup)
                ));
            }
        });
        let _is_trying = is_trying;
        detect_dialect(config, Protocol::ALL, &context.stop)
    })
}

fn why_silent(name: &str, attempts: &[FailedAttempt]) -> Unfit {
    let why =
        attempts.first().map_or(String::new(), |FailedAttempt { protocol, failure, .. }| {
            match attempts.iter().all(|it| it.failure.to_string() == failure.to_string()) {
                true => failure.to_string(),
                false => format!(
                    "answers in no dialect. It got furthest in {protocol}, where it {failure}"
                ),
            }
        });
    let logs = String::from_iter(attempts.iter().map(|it| format!("\n{}", it.log)));
    Unfit::at_start(why.clone(), format!("{name} {why}\n{logs}"))
}
