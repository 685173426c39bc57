//! The window of scores in an alpha-beta search.

pub(super) const INFINITY: i32 = 1_000_000;

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Window {
    /// The same window from the opponent's side.
    pub(super) fn for_reply(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}
