//! Standings, tie-breaks, ratings and sequential tests for two-player games.
