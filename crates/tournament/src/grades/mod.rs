//! Marks each entry of an event by its share of the points against one baseline.

mod share;
mod table;

pub use share::{Share, Verdict};
pub use table::{Grade, Grades};
