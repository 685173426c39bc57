use std::{env, path::Path};

use agon_engines::Builtin;
use agon_protocol::{Protocol, os};
use agon_rating::sprt::Model;
use agon_record::{Build, TimeControl, digest};
use agon_report::files;
use agon_rules::GameName;
use agon_runner::{Plan, event_file};
use anyhow::Result;
use toml::Value;

use super::run::Options;
use crate::{console, exit::Exit};

const EVENT_FILE: &str = "event.toml";

/// Tests whether one engine is stronger than another, with an SPRT and no event file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon match ./new ./old --time 2+0.02\n\n\
    A rebuilt engine starts a new test; an unchanged pair goes on with its last one.")]
pub struct Match {
    /// The command of the changed engine, in quotes if it has arguments; or a built-in's name
    candidate: String,
    /// The command of the engine to measure it against
    baseline: String,
    /// The files, folders or patterns that make the candidate what it is, if its command does not
    /// name them all, as with a script that imports others
    #[arg(long, value_name = "PATH")]
    files: Vec<String>,
    /// The game
    #[arg(long, default_value = "amazons")]
    game: GameName,
    /// The time control
    #[arg(long, default_value = "1+0.01")]
    time: TimeControl,
    /// The dialect that both engines speak
    #[arg(long, default_value_t)]
    protocol: Protocol,
    /// The candidate's gain if the change does nothing
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    elo0: f64,
    /// The gain that the test is to find
    #[arg(long, default_value_t = 10.0, allow_negative_numbers = true)]
    elo1: f64,
    /// What is tested: normalized, logistic or margin
    #[arg(long, default_value = "normalized")]
    model: Model,
    /// The most pairs of games to play
    #[arg(long, default_value_t = 20_000)]
    pairs: u32,
    /// The seed of the openings
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// The random turns that start each game [default: 2 in Amazons, 4 in Neutron]
    #[arg(long, value_name = "TURNS")]
    random_turns: Option<u32>,
    #[command(flatten)]
    options: Options,
}

impl Match {
    pub fn execute(self) -> Result<Exit> {
        // The builds name the event, and only reading the event finds the builds.
        let (_, draft) = self.event("match", &["0", "0"].map(String::from))?;
        let versions = [0, 1]
            .map(|at| draft.event.engines[at].build.as_ref().map(version).unwrap_or_default());
        let conditions =
            format!("{} {} {} {}", self.time, self.protocol, self.seed, self.random_turns());
        let name =
            format!("match-{}-{}-{}", self.game, versions.join("-"), &digest([conditions])[..4]);

        let (text, plan) = self.event(&name, &versions)?;
        let run = self.options.open(plan, &[])?;
        let path = run.ledger().folder().join(EVENT_FILE);
        files::replace(&path, |to| to.write_all(text.as_bytes()))?;
        let build = run.ledger().event().engines[0].build.as_ref();
        if let Some([.., last]) = build.map(|build| &build.files[..])
            && self.files.is_empty()
            && !run.ledger().entries().is_empty()
        {
            console::note(&format!(
                "This goes on with an earlier test, as {} is unchanged. If you changed a file that \
                 the command does not name, give it with --files.",
                last.file
            ));
        }
        self.options.play(run, &path)
    }

    /// Two turns of Neutron give too few openings for a long test.
    fn random_turns(&self) -> u32 {
        self.random_turns.unwrap_or(if self.game.start().can_repeat() { 4 } else { 2 })
    }

    /// The text of the event file, and what it reads as.
    fn event(&self, name: &str, versions: &[String; 2]) -> Result<(String, Plan)> {
        let Self { game, time, protocol, elo0, elo1, model, pairs, seed, .. } = self;
        let turns = self.random_turns();
        let mut text = format!(
            "name = \"{name}\"\ngame = \"{game}\"\nformat = \"sprt\"\ntime = \"{time}\"\n\
             pairs = {pairs}\nseed = {seed}\nrated = false\n\n[openings]\nrandom_turns = {turns}\n\n\
             [sprt]\nelo0 = {elo0}\nelo1 = {elo1}\nmodel = \"{model}\"\n"
        );
        let here = Value::from(env::current_dir()?.to_string_lossy().as_ref());
        let engines = [("candidate", &self.candidate), ("baseline", &self.baseline)];
        for ((role, command), version) in engines.into_iter().zip(versions) {
            text += &format!("\n[[engine]]\nname = \"{role}\"\nversion = \"{version}\"\n");
            let is_file = Path::new(command).is_file();
            text += &match command.parse::<Builtin>() {
                Ok(builtin) if !is_file => format!("builtin = \"{builtin}\"\n"),
                _ => {
                    let words = if is_file { shell_words::quote(command) } else { command.into() };
                    let words = Value::from(words.as_ref());
                    format!("command = {words}\ndir = {here}\nprotocol = \"{protocol}\"\n")
                }
            };
            if role == "candidate" && !self.files.is_empty() {
                text += &format!("files = {}\n", Value::from(self.files.clone()));
            }
        }
        let plan =
            event_file::parse(&text, Path::new("<this match's event>"), &os::own_program()?)?;
        Ok((text, plan))
    }
}

fn version(build: &Build) -> String {
    digest([&build.fingerprint].into_iter().chain(&build.arguments))[..8].into()
}
