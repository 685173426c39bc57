//! The maximum-likelihood fit of the Bradley-Terry model to the games inside each block.
//!
//! The *parameters* are a strength for each engine, in log-odds, followed by White's advantage.
//! Only differences in strength matter, so the strength of the first engine of each block is fixed
//! at 0. Engines with fixed ratings come first in their block, and keep their distances. The
//! *information matrix* is the matrix of second derivatives of the log-likelihood, negated.

mod cholesky;
mod conjugate_gradient;
mod covariance;
mod information;
mod likelihood;
mod matrix;
mod newton;
#[cfg(test)]
mod tests;

pub(crate) use covariance::Covariance;
pub(super) use newton::Fit;
