//! The live page: a small web server that shows an event, or a folder of them, while it is played.
//!
//! A run puts its running games in a [`Feed`]. A [`Server`] reads finished games from the journal
//! and running games from the feed, and answers browsers. Browsers poll the server, which pushes
//! nothing, so a slow browser cannot hold up a run.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod feed;
mod feed_socket;
mod host_check;
mod http;
mod page_cache;
mod pause;
mod routes;
mod server;
mod site;
mod watched_folder;
mod watched_source;

pub use feed::{Feed, Snapshot};
pub use feed_socket::FeedSocket;
pub use server::Server;
