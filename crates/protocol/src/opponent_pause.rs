//! Pauses an engine's opponent while the engine thinks, so that only one of them is running.
//!
//! Pausing and resuming take longer than a very fast move does. So the opponent is paused at the
//! start of a turn only if the thinking engine's previous move took at least 2 ms. Otherwise the
//! opponent is paused once the current move has taken 5 ms.

use std::time::Duration;

use agon_process::Keeper;

/// If an engine's previous move took at least this long, its opponent is paused at once.
const PAUSE_AT_ONCE_THRESHOLD: Duration = Duration::from_millis(2);

/// An opponent that was not paused at once is paused when the move has taken this long.
///
/// This delay is also the timeout for reading the engine's output. Keep it above one kernel tick,
/// because the kernel takes longer to set a shorter timer.
const PAUSE_DELAY: Duration = Duration::from_millis(5);

/// Pauses the opponent at the right time during one move. The default has no opponent to pause.
#[derive(Default)]
pub struct OpponentPause<'a> {
    /// The opponent's keeper, until the opponent has been paused.
    pending: Option<&'a mut Keeper>,
}

impl<'a> OpponentPause<'a> {
    /// Begins a turn. `previous_move_time` is how long the engine to move took at its last turn.
    pub fn begin(opponent: Option<&'a mut Keeper>, previous_move_time: Duration) -> Self {
        let mut pause = Self { pending: opponent };
        pause.pause_if(previous_move_time >= PAUSE_AT_ONCE_THRESHOLD);
        pause
    }

    /// Shortens a wait for the engine's output, so that a pending pause is not missed.
    pub fn limit_wait(&self, wait: Duration) -> Duration {
        if self.pending.is_some() { wait.min(PAUSE_DELAY) } else { wait }
    }

    /// Pauses the opponent if `elapsed`, the time of the move so far, has reached `PAUSE_DELAY`.
    pub fn pause_if_due(&mut self, elapsed: Duration) {
        self.pause_if(elapsed >= PAUSE_DELAY);
    }

    fn pause_if(&mut self, is_due: bool) {
        if let Some(opponent) = self.pending.take_if(|_| is_due) {
            opponent.pause();
        }
    }
}
