//! The rating that a system gives one engine, before it becomes a row of the table.

use super::Bound;

/// One engine's rating, before the anchor is applied and before rounding.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub elo: f64,
    pub error95: Option<f64>,
    pub bound: Option<Bound>,
}
