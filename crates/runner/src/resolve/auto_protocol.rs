//! Finds the dialect of an engine with `protocol = "auto"`, once for each build.

use std::{
    fs,
    path::PathBuf,
    sync::{LazyLock, Mutex, PoisonError},
};

use agon_model::{Build, Problem, digest};
use agon_protocol::{EngineConfig, Protocol};
use agon_store::replace_file;
use rustc_hash::FxHashMap;

use super::context::Context;
use crate::{
    dialect_detection::{Detection, detect_dialect},
    resolved_engine::Unfit,
};

/// The engines that have answered in no dialect. That may have been bad luck, so it is remembered
/// only while agon runs.
static SILENT: LazyLock<Mutex<FxHashMap<PathBuf, Unfit>>> = LazyLock::new(Mutex::default);

/// The dialect of the engine `name`, or why it has none. An error is the machine's fault.
pub fn find_protocol(
    context: &Context,
    name: &str,
    config: &EngineConfig,
    build: &Build,
) -> Result<Result<Protocol, Unfit>, Problem> {
    let settings = format!("{:?} {:?}", build.arguments, build.env);
    let key = digest([&build.fingerprint, &settings]);
    let path = context.builds.join(".dialects").join(key);
    if let Some(protocol) = fs::read_to_string(&path).ok().and_then(|text| text.trim().parse().ok())
    {
        return Ok(Ok(protocol));
    }
    let silent = || SILENT.lock().unwrap_or_else(PoisonError::into_inner);
    let attempt = path.join(digest([name, &format!("{:?} {:?}", config.startup, config.launch)]));
    if let Some(unfit) = silent().get(&attempt) {
        return Ok(Err(unfit.clone()));
    }
    match detect_dialect(config, Protocol::ALL, &context.stop).map_err(Problem::plain)? {
        Detection::Speaks(protocol) => {
            let _ = path.parent().map(fs::create_dir_all);
            replace_file(&path, |to| writeln!(to, "{protocol}")).map_err(Problem::plain)?;
            (context.report)(&format!("{name} speaks {protocol}."));
            Ok(Ok(protocol))
        }
        Detection::Silent(attempts) => {
            let mut why = "answers in no dialect that agon knows".to_owned();
            if attempts.iter().all(|(_, failure, _)| *failure == attempts[0].1) {
                why = attempts[0].1.clone();
            }
            let logs = attempts.iter().map(|(_, _, log)| format!("\n{log}"));
            let log = format!("{name} {why}\n{}", String::from_iter(logs));
            let unfit = Unfit::at_start(why, log);
            Ok(Err(silent().entry(attempt).or_insert(unfit).clone()))
        }
    }
}
