//! `agon schema`: the JSON Schema of an event file.

use agon_config::EventSpec;
use anyhow::Result;

use crate::{console, exit::Exit};

/// Prints the JSON Schema with which an editor completes and checks an event file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon schema > agon.schema.json\n\n\
    Then begin an event file with the line: #:schema ./agon.schema.json")]
pub struct SchemaCommand;

impl SchemaCommand {
    pub fn execute(self) -> Result<Exit> {
        console::print(&(EventSpec::schema() + "\n"))?;
        Ok(Exit::Done)
    }
}
