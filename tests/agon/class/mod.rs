//! A class, from hand-ins to marks.

mod checking;
mod grading;
mod hand_ins;
mod languages;
mod league;

use crate::support::*;

/// A bot in the JSON dialect that plays the first legal move, and needs no compiler.
pub const SCRIPT: &str = "#!/bin/sh\nwhile read -r line; do\n\
    line=${line#*'\"legal\":[\"'}; echo \"${line%%'\"'*}\"\ndone\n";

/// A gauntlet of the hand-ins in `in`, whose table has these `keys` too. Without a sandbox on this
/// machine, they are built and run without one.
pub fn class(keys: &str) -> Scratch {
    let top = format!("{PATIENT}format = 'gauntlet'\nsandbox = {}\n", has_sandbox());
    let baseline = builtin("baseline", "greedy") + "hero = true\n";
    Scratch::with_event(&format!(
        "{top}{baseline}[[engine]]\neach = 'in/*'\nbuild = 'auto'\nprotocol = 'auto'\n{keys}\n"
    ))
}

/// Each entry's name and status, as `agon grade` gives them.
#[track_caller]
pub fn statuses(scratch: &Scratch) -> Vec<String> {
    let marks = rows(&scratch.agon("grade results/cup --csv").exits(0).out);
    marks.iter().map(|row| format!("{} {}", row["engine"], row["status"])).collect()
}

pub fn build_log(scratch: &Scratch, name: &str) -> String {
    scratch.read(&format!("results/cup/logs/{name}~build.log"))
}
