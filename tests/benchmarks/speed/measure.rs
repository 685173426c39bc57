//! Runs a command, and says what it cost.

use std::{
    fs,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use tempfile::TempDir;

pub const AGON: &str = env!("CARGO_BIN_EXE_agon");

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// The processor time of its own threads, without its children's.
    pub own_seconds: f64,
    /// The processor time of the process and all its descendants.
    pub all_seconds: f64,
    /// Its peak resident memory, or that of its largest child.
    pub bytes: f64,
}

/// A scratch folder in which commands are run.
pub struct Bench(pub TempDir);

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn agon(&self, arguments: &str) -> Result<Cost> {
        self.cost(Command::new(AGON).args(arguments.split(' ')))
    }

    /// Runs `command` to its end. What it prints goes to the file `printed`.
    pub fn cost(&self, command: &mut Command) -> Result<Cost> {
        let printed = fs::File::create(self.path("printed"))?;
        command
            .current_dir(&self.0)
            .stdin(Stdio::null())
            .stderr(printed.try_clone()?)
            .stdout(printed);
        let began = Instant::now();
        let process = Pid::from_child(&command.spawn().with_context(|| format!("{command:?}"))?);
        waitid(WaitId::Pid(process), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
        let seconds = began.elapsed().as_secs_f64();
        let own_seconds = own_seconds(process)?;
        let (status, all_seconds, bytes) = reap(process);
        ensure!(status == 0, "{command:?} failed:\n{}", self.printed()?);
        Ok(Cost { seconds, own_seconds, all_seconds, bytes })
    }

    pub fn printed(&self) -> Result<String> {
        Ok(fs::read_to_string(self.path("printed"))?)
    }
}

/// The user and system time of a process, which may have ended.
pub fn own_seconds(process: Pid) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    let ticks: f64 = fields.skip(11).take(2).map(str::parse::<f64>).sum::<Result<_, _>>()?;
    Ok(ticks / rustix::param::clock_ticks_per_second() as f64)
}

#[allow(unsafe_code)]
fn reap(process: Pid) -> (i32, f64, f64) {
    let mut status = -1;
    // SAFETY: all zeros is a valid `rusage`, and the call only fills in its two variables.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(process.as_raw_pid(), &mut status, 0, &mut usage);
        usage
    };
    let times =
        [usage.ru_utime, usage.ru_stime].map(|it| it.tv_sec as f64 + it.tv_usec as f64 / 1e6);
    (status, times.iter().sum(), usage.ru_maxrss as f64 * 1024.0)
}

/// Runs `work`, and whatever it starts, on the first `cores` of those that are allowed.
pub fn on_cores<T>(cores: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let all = agon_process::usable_cores()?.concat();
    agon_process::pin_thread(
        all.get(..cores).with_context(|| format!("this needs {cores} cores"))?,
    )?;
    let result = work();
    agon_process::pin_thread(&all)?;
    result
}

/// The median of each figure over `rounds` rounds. Within a round they are taken side by side.
pub fn medians<const N: usize>(
    rounds: usize,
    mut round: impl FnMut() -> Result<[f64; N]>,
) -> Result<[f64; N]> {
    let mut all = (0..rounds).map(|_| round()).collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|figure| {
        all.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        all[rounds / 2][figure]
    }))
}

/// Prints a figure of agon's beside its baseline's, which is NaN for a peer that is absent.
pub fn compare(what: &str, unit: &str, agon: f64, baseline: (&str, f64)) {
    let (name, theirs) = baseline;
    match theirs.is_nan() {
        true => println!("{what}: {agon:.2} {unit}; {name} was not given"),
        false => println!(
            "{what}: {agon:.2} {unit}; {name} {theirs:.2} {unit}; ratio {:.2}",
            agon / theirs
        ),
    }
}
