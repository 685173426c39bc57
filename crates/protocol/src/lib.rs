//! Internal to agon: one engine process and its dialect.
