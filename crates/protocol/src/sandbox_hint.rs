//! Says whether the sandbox may be why a program failed.

use agon_process::ProcessEnd;

/// How runtimes word a file that they may not open.
const DENIALS: [&str; 4] =
    ["permission denied", "permissiondenied", "accessdenied", "operation not permitted"];
/// How runtimes word a thread that they may not start.
const THREAD_FAILURES: [&str; 4] =
    ["start new thread", "native thread", "new os thread", "resource temporarily unavailable"];
/// How many of the last lines of standard error are searched.
const LAST_LINES: usize = 30;

/// A clause on the sandbox's part in a failure. `refusals` are what it is known to have refused.
/// It does not see a refused read, so that is inferred from the program's standard error.
pub fn sandbox_hint(refusals: &[String], errors: &str, end: Option<ProcessEnd>) -> Option<String> {
    let last_lines = String::from_iter(errors.lines().rev().take(LAST_LINES)).to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| last_lines.contains(word));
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
