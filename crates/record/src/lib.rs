//! Internal to agon: what it stores and reads.
