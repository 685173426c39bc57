//! Internal to agon: event files, pairing, the referee and its workers.
