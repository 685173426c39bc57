//! Everything that is needed to start an engine and speak to it.

use std::{path::PathBuf, sync::Arc, time::Duration};

use agon_process::Launch;
use tempfile::TempDir;

use crate::{protocol::Protocol, setup::Setup};

/// An engine's settings. Every process of that engine is started from them.
#[derive(Clone, Debug)]
pub struct EngineConfig {
    /// The path of the `agon` program, which is run as the [`Keeper`](agon_process::Keeper).
    pub agon: PathBuf,
    /// How the engine's process is started.
    pub launch: Launch,
    /// The dialect that it speaks.
    pub protocol: Protocol,
    /// The game and the options that the engine is told before it plays.
    pub setup: Setup,
    /// The time limit for each step that is not on the engine's clock, such as the handshake or
    /// getting ready for a game.
    pub startup: Duration,
    /// The folder with a copy of the engine's files, if it runs from one. The copy is deleted when
    /// the last process that uses it has ended.
    pub working_copy: Option<Arc<TempDir>>,
}
