//! Runs a program such as a compiler to its end, under a keeper.

use std::time::{Duration, Instant};

use crate::{
    launch::{Launch, SpawnError},
    process_end::ProcessEnd,
    stop_flag::StopFlag,
    system::{Keeper, streams::Streams},
    transfer::{Stream, Transfer},
};

/// How much is kept of each end of the output. A compiler's first error matters most, and `make`'s
/// last.
const KEPT_BYTES: usize = 32 << 10;
/// How soon a raised [`StopFlag`] is noticed.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// What a program did.
#[derive(Debug)]
pub struct CommandRun {
    /// How it ended. It is `None` if it was killed at the deadline, or for a raised [`StopFlag`].
    pub end: Option<ProcessEnd>,
    /// Its standard output and error together. The middle of a long output is left out.
    pub output: String,
}

/// Runs the program of `launch` with no input, until it ends or `deadline` has passed.
pub fn run_to_end(
    keeper: &mut Keeper,
    launch: &Launch,
    deadline: Instant,
    stop: &StopFlag,
) -> Result<CommandRun, SpawnError> {
    let (mut streams, [their_input, their_output, _unused]) = Streams::open()?;
    streams.close_input();
    keeper.spawn_with(launch, [their_input, their_output.try_clone()?, their_output])?;

    let (mut output, mut is_cut, mut is_closed) = (Vec::new(), false, false);
    let mut end = None;
    while end.is_none() && Instant::now() < deadline && !stop.is_raised() {
        if is_closed {
            end = keeper.end(true);
        } else if let [_, true, _] = streams.wait(LONGEST_WAIT, false)? {
            match streams.read(Stream::Output) {
                Transfer::Moved(bytes) => output.extend(bytes),
                Transfer::NotYet => {}
                Transfer::Closed => is_closed = true,
            }
            if output.len() > 2 * KEPT_BYTES {
                output.drain(KEPT_BYTES..output.len() - KEPT_BYTES);
                is_cut = true;
            }
        }
    }
    keeper.kill();
    if is_cut {
        output.splice(KEPT_BYTES..KEPT_BYTES, *b"\n[Much is left out here.]\n");
    }
    Ok(CommandRun { end, output: String::from_utf8_lossy(&output).into_owned() })
}
