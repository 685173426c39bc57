//! The live page: a small web server that shows an event while it is played.
//!
//! A run puts its running games in a [`Feed`]. A [`Server`] follows the journal, asks the feed, and
//! answers browsers. They poll, so nothing is pushed, and a slow browser cannot hold up a run.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod feed;
mod feed_socket;
mod http;
mod routes;
mod server;
mod source_watcher;

pub use feed::{Feed, Snapshot};
pub use feed_socket::FeedSocket;
pub use server::Server;
