//! `agon completions`: prints a shell script that completes agon's commands and flags.

use anyhow::Result;
use clap_complete::Shell;

use crate::{console, exit::Exit};

/// Prints a script with which a shell completes agon's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(agon completions bash)\n  \
    agon completions fish > ~/.config/fish/completions/agon.fish")]
pub struct CompletionsCommand {
    /// The shell
    shell: Shell,
}

impl CompletionsCommand {
    pub fn execute(self, all: clap::Command) -> Result<Exit> {
        // clap_complete includes hidden commands, so it gets a copy of the commands without them.
        let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
        let mut agon =
            clap::Command::new("agon").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
        console::write(|to| {
            clap_complete::generate(self.shell, &mut agon, "agon", to);
            Ok(())
        })?;
        Ok(Exit::Done)
    }
}
