//! The keys that are set for the whole event, and may be set again for one engine.

use std::{path::PathBuf, time::Duration};

use agon_protocol::os;
use agon_record::{
    Clock, Timing,
    units::{parse_duration, parse_size},
};

use super::{File, Problem, Table, Value, keys};

const MARGIN: Duration = Duration::from_millis(50);
const STARTUP: Duration = Duration::from_secs(30);

pub struct Limits {
    pub timing: Timing,
    pub wall_limit: Option<Duration>,
    pub startup: Duration,
    pub memory: Option<u64>,
    /// What it may read beyond its own, if it is confined at all.
    pub sandbox: Option<Vec<PathBuf>>,
}

impl File<'_> {
    pub(super) fn limits(&self, engine: &Table) -> Result<Limits, Problem> {
        // The event's value is read even where it is overridden, so that no slip lies in wait.
        fn either<T>(
            tables: [&Table; 2],
            key: &str,
            read: fn(Value) -> Result<T, Problem>,
        ) -> Result<Option<T>, Problem> {
            let general = tables[0].read(key, read)?;
            Ok(tables[1].read(key, read)?.or(general))
        }
        let both = [&self.top, engine];
        let time = either(both, "time", |value| {
            let remedy =
                "write it as \"10+0.1\", \"5m+2s\", \"1/move\", \"5000 nodes\" or \"depth 3\"";
            value.text()?.parse().map_err(|cause| value.refusal(cause, remedy))
        })?;
        let time = time.ok_or_else(|| {
            self.top.problem("the event has no `time`", "add time = \"10+0.1\" at the top")
        })?;
        let margin_ms = either(both, "margin", margin)?.unwrap_or(MARGIN).as_millis() as u64;
        let clock = either(both, "clock", clock)?.unwrap_or(Clock::Wall);

        let mut readable = Vec::new();
        for value in both.iter().filter_map(|table| table.get("read")).flat_map(Value::list) {
            let path = self.path(&value.text()?);
            if !path.exists() {
                return Err(
                    value.problem(format!("there is no {}", path.display()), "correct the path")
                );
            }
            readable.push(path);
        }
        Ok(Limits {
            timing: Timing { time, margin_ms, clock },
            wall_limit: either(both, "wall_limit", positive_duration)?,
            startup: either(both, "startup", positive_duration)?.unwrap_or(STARTUP),
            memory: either(both, "memory", memory)?,
            sandbox: either(both, "sandbox", sandbox)?.unwrap_or(false).then_some(readable),
        })
    }
}

fn duration(value: Value) -> Result<Duration, Problem> {
    parse_duration(&value.text()?)
        .map_err(|cause| value.refusal(cause, "write it as \"50ms\" or \"30s\""))
}

fn positive_duration(value: Value) -> Result<Duration, Problem> {
    let time = Some(duration(value)?).filter(|time| !time.is_zero());
    time.ok_or_else(|| value.problem("no engine is that fast", "allow some time, such as \"30s\""))
}

fn margin(value: Value) -> Result<Duration, Problem> {
    // Other managers count a margin in milliseconds, and agon counts bare numbers in seconds.
    match value.text()?.trim().parse::<u32>() {
        Ok(bare @ 5..) => {
            let remedy = format!("write \"{bare}ms\" or \"{bare}s\"");
            Err(value
                .problem(format!("a margin of {bare} could be milliseconds or seconds"), remedy))
        }
        _ => duration(value),
    }
}

fn clock(value: Value) -> Result<Clock, Problem> {
    match value.word(&keys::CLOCKS)? {
        "cpu" => measurable(value).map(|()| Clock::Cpu),
        _ => Ok(Clock::Wall),
    }
}

fn memory(value: Value) -> Result<u64, Problem> {
    measurable(value)?;
    match parse_size(&value.text()?) {
        Ok(bytes @ 1_000_000..) => Ok(bytes),
        Ok(_) => {
            Err(value
                .problem("no engine is that small", "allow some megabytes, such as \"512MiB\""))
        }
        Err(cause) => Err(value.refusal(cause, "write it as \"512MiB\"")),
    }
}

fn measurable(value: Value) -> Result<(), Problem> {
    let problem = || value.problem("agon can measure this on Linux only", "delete the key");
    os::MEASURES_TREES.then_some(()).ok_or_else(problem)
}

fn sandbox(value: Value) -> Result<bool, Problem> {
    match value.boolean()?.then(os::why_no_sandbox) {
        Some(Some(why)) => Err(value.problem(
            format!("this machine cannot give a sandbox: {why}"),
            "run the event on one that can, or in a virtual machine with sandbox = false",
        )),
        wanted => Ok(wanted.is_some()),
    }
}
