//! How long to think.

use std::time::Duration;

use crate::{Clock, Limits};

/// What stays on the clock, if there is that much, against the pauses of a busy machine.
const RESERVE: Duration = Duration::from_millis(300);

/// The most that is left unused of a fixed time for the move.
const OVERHEAD: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Allotment {
    /// The search stops after this long.
    pub(super) most: Duration,
    /// It begins no new depth after this long.
    pub(super) last_start: Duration,
}

/// The time for this move, for a player who expects to think on `turns_left` more turns.
pub(super) fn allot(limits: &Limits, turns_left: u32) -> Option<Allotment> {
    let fixed = limits.movetime.map(|time| time - OVERHEAD.min(time / 10));
    let fixed = fixed.map(|most| Allotment { most, last_start: most });
    let share = limits.clock.map(|clock| share(clock, turns_left));
    fixed.into_iter().chain(share).min_by_key(|time| time.most)
}

fn share(Clock { remaining, increment }: Clock, turns_left: u32) -> Allotment {
    let spare = remaining.saturating_sub(RESERVE);
    // Spending less than the increment lets a clock that has run low fill up again.
    let income = if spare.is_zero() { increment / 4 } else { increment / 4 * 3 };
    let usual = (spare / turns_left.max(1)).saturating_add(income).max(remaining / 200);
    let most = usual.saturating_add(usual / 2).min((spare / 4 * 3).max(remaining / 8));
    Allotment { most, last_start: most / 2 }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn most(remaining: Duration, increment: Duration, turns_left: u32) -> Duration {
        let limits = Limits { clock: Some(Clock { remaining, increment }), ..Limits::default() };
        allot(&limits, turns_left).unwrap().most
    }

    #[test]
    fn a_long_game_with_late_answers_keeps_most_of_the_reserve() {
        let mut remaining = 1000 * MS;
        for _ in 0..200 {
            remaining -= most(remaining, 10 * MS, 4) + 5 * MS;
            assert!(remaining > RESERVE / 2);
            remaining += 10 * MS;
        }
    }

    #[test]
    fn the_time_is_used_but_never_overdrawn() {
        assert!(most(60_000 * MS, Duration::ZERO, 20) > 2000 * MS);
        assert!(most(5000 * MS, 5000 * MS, 20) > 3000 * MS);
        for remaining in [Duration::ZERO, MS, RESERVE, Duration::MAX] {
            assert!(most(remaining, Duration::MAX, 0) <= remaining / 4 * 3);
        }
    }

    #[test]
    fn the_shorter_of_two_limits_holds() {
        let clock = Some(Clock { remaining: 60_000 * MS, increment: Duration::ZERO });
        let limits = Limits { clock, movetime: Some(50 * MS), ..Limits::default() };
        assert_eq!(allot(&limits, 20).unwrap().most, 45 * MS);
    }
}
