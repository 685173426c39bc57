//! Says whether the sandbox may be why a program failed.

use std::time::Duration;

use agon_process::{ProcessEnd, Refusal};

/// How runtimes word a file that they may not open.
const DENIALS: [&str; 4] =
    ["permission denied", "permissiondenied", "accessdenied", "operation not permitted"];
/// How runtimes word a thread that they may not start.
const THREAD_FAILURES: [&str; 4] =
    ["start new thread", "native thread", "new os thread", "resource temporarily unavailable"];
/// How many of the last lines of standard error are searched.
const LAST_LINES: usize = 30;

/// A clause on the sandbox's part in a step that has failed after `time`. `refusals` are what it is
/// known to have refused. It does not see a refused read, so that is inferred from the program's
/// standard error.
pub fn sandbox_hint(
    mut refusals: Vec<Refusal>,
    time: Duration,
    errors: &str,
    end: Option<ProcessEnd>,
) -> Option<String> {
    let last_lines = String::from_iter(errors.lines().rev().take(LAST_LINES)).to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| last_lines.contains(word));
    // A program that says why it failed, and names no denial, has got over an earlier refusal.
    if !mentions(&DENIALS) && !errors.trim().is_empty() {
        refusals.retain(|refusal| refusal.age <= time && !refusal.is_often_harmless());
    }
    let refusals = Vec::from_iter(refusals.into_iter().map(|refusal| refusal.what));
    if end.is_some_and(ProcessEnd::is_by_filter) {
        Some("the sandbox runs only 64-bit programs".into())
    } else if mentions(&THREAD_FAILURES) {
        Some("it seems to have reached its limit on `processes`".into())
    } else if !refusals.is_empty() {
        Some(format!("the sandbox did not let it {}", refusals.join(", or ")))
    } else {
        let hint =
            "the sandbox seems to have denied it something, such as a file outside its folder";
        mentions(&DENIALS).then(|| hint.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_blamed_only_if_the_program_gives_no_other_cause() {
        let second = Duration::from_secs(1);
        for (what, age, errors, is_blamed) in [
            ("write `log`", 9, "", true),
            ("write `log`", 9, "ZeroDivisionError", false),
            ("write `log`", 0, "cannot open the log", true),
            ("use the network", 0, "Main.java:1: error: ';' expected", false),
            ("use the network", 9, "PermissionError: [Errno 13] Permission denied", true),
        ] {
            let refusals = vec![Refusal { what: what.into(), age: age * second }];
            let expected = is_blamed.then(|| format!("the sandbox did not let it {what}"));
            assert_eq!(sandbox_hint(refusals, second, errors, None), expected, "{errors}");
        }
    }
}
