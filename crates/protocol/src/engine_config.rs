//! Everything that is needed to start an engine and speak to it.

use std::{path::PathBuf, time::Duration};

use agon_process::Launch;

use crate::{protocol::Protocol, setup::Setup};

/// The settings from which any number of an engine's processes are started.
#[derive(Clone, Debug)]
pub struct EngineConfig {
    /// The `agon` program, which also runs as the keeper.
    pub agon: PathBuf,
    /// How its process is started.
    pub launch: Launch,
    /// The dialect that it speaks.
    pub protocol: Protocol,
    /// What it is told.
    pub setup: Setup,
    /// How long it may take over anything that is not on the clock.
    pub startup: Duration,
}
