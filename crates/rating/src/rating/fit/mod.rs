//! The maximum-likelihood fit of the Bradley-Terry model to the games inside each block.
//!
//! The *parameters* are a strength for each engine, in log-odds, followed by White's advantage.
//! Only differences in strength matter, so the strength of the first engine of each block is fixed
//! at 0. The *information matrix* is the matrix of second derivatives of the log-likelihood,
//! negated.

mod cholesky;
mod conjugate_gradient;
mod covariance;
mod information;
mod likelihood;
mod matrix;
mod newton;
#[cfg(test)]
mod tests;

pub(super) use newton::Fit;
