//! The live page. A run notes its games in a [`Feed`]; a [`Server`] follows the journal, asks the
//! feed, and answers browsers, which poll. Nothing is ever pushed, so nothing can back up.

mod feed;
mod follower;
mod http;
mod server;
mod site;
mod socket;

pub use feed::{Feed, Sight};
pub use server::Server;
pub use socket::Socket;
