//! Internal to agon: the built-in players and opening books.
