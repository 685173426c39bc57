//! Decides how much time to spend on a move.

use std::time::Duration;

use agon_protocol::{PlayerClock, SearchLimits};

/// The time that is kept on the clock if possible, in case a busy machine pauses the engine.
const RESERVE: Duration = Duration::from_millis(300);

/// The largest safety margin that is taken off a fixed time per move.
const MAX_SAFETY_MARGIN: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TimeLimits {
    /// The search stops after this long.
    pub(super) hard_limit: Duration,
    /// The search starts no new depth after this long.
    pub(super) soft_limit: Duration,
}

/// The time for this move, if the player expects to think on `turns_left` more turns.
pub(super) fn time_for_move(limits: &SearchLimits, turns_left: u32) -> Option<TimeLimits> {
    let fixed = limits.movetime.map(|time| time - MAX_SAFETY_MARGIN.min(time / 10));
    let fixed = fixed.map(|hard_limit| TimeLimits { hard_limit, soft_limit: hard_limit });
    let share = limits.clock.map(|clock| share_of_clock(clock, turns_left));
    fixed.into_iter().chain(share).min_by_key(|time| time.hard_limit)
}

fn share_of_clock(
    PlayerClock { remaining, increment }: PlayerClock,
    turns_left: u32,
) -> TimeLimits {
    let spare = remaining.saturating_sub(RESERVE);
    // Spending less than the increment lets a clock that has run low fill up again.
    let from_increment = if spare.is_zero() { increment / 4 } else { increment / 4 * 3 };
    let usual = (spare / turns_left.max(1)).saturating_add(from_increment).max(remaining / 200);
    let hard_limit = usual.saturating_add(usual / 2).min((spare / 4 * 3).max(remaining / 8));
    TimeLimits { hard_limit, soft_limit: hard_limit / 2 }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn hard_limit(remaining: Duration, increment: Duration, turns_left: u32) -> Duration {
        let limits = SearchLimits {
            clock: Some(PlayerClock { remaining, increment }),
            ..SearchLimits::default()
        };
        time_for_move(&limits, turns_left).unwrap().hard_limit
    }

    #[test]
    fn a_long_game_with_late_answers_keeps_most_of_the_reserve() {
        let mut remaining = 1000 * MS;
        for _ in 0..200 {
            remaining -= hard_limit(remaining, 10 * MS, 4) + 5 * MS;
            assert!(remaining > RESERVE / 2);
            remaining += 10 * MS;
        }
    }

    #[test]
    fn the_time_is_used_but_never_overdrawn() {
        assert!(hard_limit(60_000 * MS, Duration::ZERO, 20) > 2000 * MS);
        assert!(hard_limit(5000 * MS, 5000 * MS, 20) > 3000 * MS);
        for remaining in [Duration::ZERO, MS, RESERVE, Duration::MAX] {
            assert!(hard_limit(remaining, Duration::MAX, 0) <= remaining / 4 * 3);
        }
    }

    #[test]
    fn the_shorter_of_two_limits_holds() {
        let clock = Some(PlayerClock { remaining: 60_000 * MS, increment: Duration::ZERO });
        let limits = SearchLimits { clock, movetime: Some(50 * MS), ..SearchLimits::default() };
        assert_eq!(time_for_move(&limits, 20).unwrap().hard_limit, 45 * MS);
    }
}
