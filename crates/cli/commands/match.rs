//! `agon match`: an SPRT between two engines, described by flags alone.

use std::path::Path;

use agon_config::{
    BuiltinOpenings, EngineSpec, EventFile, EventSpec, FormatName, KeyPath, LimitsSpec,
    OpeningsSpec, SprtSpec,
};
use agon_model::{Build, ClockKind, Event, SettingsSource, TimeControl, digest};
use agon_protocol::Protocol;
use agon_rating::sprt::Model;
use agon_report::users_files::would_be_replaced;
use agon_rules::GameName;
use agon_store::{has_journal, read_even_if_empty, replace_file};
use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{
    console,
    exit::Exit,
    final_tables::print_event,
    flag_engines::{engine_spec, resolve_flags},
    run_options::RunOptions,
};

/// The random turns of a Neutron test that was begun before there were fair openings.
const FORMER_NEUTRON_TURNS: u32 = 4;
const EVENT_FILE: &str = "event.toml";
const ROLES: [&str; 2] = ["candidate", "baseline"];

/// Tests whether one engine is stronger than another, with an SPRT and no event file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon match ./new ./old --time 2+0.02\n\n\
    A rebuilt engine starts a new test; an unchanged pair goes on with its last one.")]
pub struct MatchCommand {
    /// The command of the changed engine, in quotes if it has arguments; or a built-in's name, or
    /// a league's version such as mine@3
    candidate: String,
    /// The command of the engine to measure it against
    baseline: String,
    /// The candidate's files, as paths or patterns, if its command does not name them all, as with
    /// a script that imports others
    #[arg(long, value_name = "PATH")]
    files: Vec<String>,
    /// The baseline's files, in the same way
    #[arg(long, value_name = "PATH")]
    base_files: Vec<String>,
    /// The game
    #[arg(long, default_value = "amazons")]
    game: GameName,
    /// The time control
    #[arg(long, default_value = "1+0.01")]
    time: TimeControl,
    /// What is charged: the time that passes, or the engine's processor time
    #[arg(long, default_value = "wall", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["wall", "cpu"]).try_map(|it| it.parse::<ClockKind>()))]
    clock: ClockKind,
    /// Ends an Amazons game once its score can be counted. This is quicker, but does not test how
    /// the engines fill their territory
    #[arg(long)]
    adjudicate: bool,
    /// The dialect that both engines speak
    #[arg(long, default_value_t)]
    protocol: Protocol,
    /// The candidate's gain if the change does nothing
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    elo0: f64,
    /// The gain that the test should detect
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
    /// The random turns that start each game [default: 2 in Amazons, and fair openings in Neutron]
    #[arg(long, value_name = "TURNS")]
    random_turns: Option<u32>,
    #[command(flatten)]
    options: RunOptions,
}

impl MatchCommand {
    pub fn execute(mut self) -> Result<Exit> {
        // The event's name includes the versions of both engines, which come from their
        // fingerprints. So the spec is first resolved under a placeholder name, to get those
        // fingerprints.
        let draft = resolve_flags(&self.spec("match", None)?, flag_of)?;
        let versions = [0, 1]
            .map(|at| draft.event.engines[at].build.as_ref().map(version).unwrap_or_default());
        let name = self.choose_name(&versions)?;
        let folder = self.options.folder_of(&name);
        let path = folder.join(EVENT_FILE);
        match has_journal(&folder).then(|| read_even_if_empty(&folder)) {
            Some(_) if self.options.is_fresh() => {}
            Some(begun) => {
                let begun = begun?;
                check_event_file(
                    &path,
                    if begun.has_event() { &begun.event().name } else { &name },
                )?;
                if !begun.games().is_empty() {
                    self.adjudicate_as(begun.event());
                }
            }
            None => check_event_file(&path, &name)?,
        }
        let spec = self.spec(&name, Some(versions))?;
        let run = self.options.open(resolve_flags(&spec, flag_of)?, &[])?;
        replace_file(&path, |to| to.write_all(spec.to_toml().as_bytes()))?;
        if !run.index().games().is_empty() {
            Self::note_unlisted_files(&spec, run.index().event());
        }
        Ok(self.options.play(run, None, &path, &print_event))
    }

    /// Reminds the user, when a test goes on, that a change to a file which is not listed is not
    /// noticed.
    fn note_unlisted_files(spec: &EventSpec, event: &Event) {
        let sides = event.engines.iter().zip(spec.engine.iter().flatten());
        let unlisted =
            sides.zip(["--files", "--base-files"]).find_map(|((engine, table), flag)| {
                let may_have_more = table.command.is_some() && table.files.is_none();
                Some((engine.build.as_ref()?.files.last().filter(|_| may_have_more)?, flag))
            });
        if let Some((last, flag)) = unlisted {
            console::note(&format!(
                "This goes on with an earlier test, as {} is unchanged. If you changed a file that \
                 the command does not name, give it with {flag}.",
                last.file
            ));
        }
    }

    /// Ends the games as the test that was `begun` does, since its games must all be comparable.
    fn adjudicate_as(&mut self, begun: &Event) {
        if begun.has_scores() && begun.adjudicate != self.adjudicate {
            let how =
                if begun.adjudicate { "adjudicates its games" } else { "plays its games out" };
            console::warn(&format!(
                "this test {how}, as it did when it began; to change that, start anew with --fresh"
            ));
        }
        self.adjudicate = begun.adjudicate;
    }

    /// The name of the test, which says what is tested under which conditions. A Neutron test that
    /// was begun from the former default openings keeps its name, and those openings.
    fn choose_name(&mut self, versions: &[String; 2]) -> Result<String> {
        let name_with = |openings: &str| {
            let mut conditions =
                format!("{} {} {} {openings}", self.time, self.protocol, self.seed);
            if self.clock != ClockKind::Wall {
                conditions += &format!(" {}", self.clock);
            }
            format!("match-{}-{}-{}", self.game, versions.join("-"), &digest([conditions])[..4])
        };
        let name = match self.random_turns {
            turns if !self.game.start().can_repeat() => {
                return Ok(name_with(&turns.unwrap_or(2).to_string()));
            }
            None => name_with("fair"),
            Some(FORMER_NEUTRON_TURNS) => name_with("4 random"),
            Some(turns) => return Ok(name_with(&turns.to_string())),
        };
        let former = name_with(&FORMER_NEUTRON_TURNS.to_string());
        let is_begun = |name: &String| -> Result<bool> {
            let folder = self.options.folder_of(name);
            Ok(has_journal(&folder) && read_even_if_empty(&folder)?.event().name == *name)
        };
        if self.options.is_fresh() || !is_begun(&former)? || is_begun(&name)? {
            return Ok(name);
        }
        self.random_turns = Some(FORMER_NEUTRON_TURNS);
        Ok(former)
    }

    fn openings(&self) -> OpeningsSpec {
        match self.random_turns {
            None if self.game.start().can_repeat() => {
                OpeningsSpec { builtin: Some(BuiltinOpenings::Fair), ..OpeningsSpec::default() }
            }
            turns => OpeningsSpec { random_turns: turns.or(Some(2)), ..OpeningsSpec::default() },
        }
    }

    /// The event that the flags describe.
    fn spec(&self, name: &str, versions: Option<[String; 2]>) -> Result<EventSpec> {
        let mut engines = [self.engine(0, &self.candidate)?, self.engine(1, &self.baseline)?];
        for (engine, files) in engines.iter_mut().zip([&self.files, &self.base_files]) {
            engine.files = Some(files.clone()).filter(|files| !files.is_empty());
        }
        for (engine, version) in engines.iter_mut().zip(versions.into_iter().flatten()) {
            engine.version = Some(version);
        }
        let Self { game, time, clock, adjudicate, elo0, elo1, model, pairs, seed, .. } = *self;
        Ok(EventSpec {
            name: Some(name.into()),
            game: Some(game),
            format: Some(FormatName::Sprt),
            pairs: Some(pairs),
            seed: Some(seed.into()),
            rated: Some(false),
            adjudicate: Some(adjudicate),
            limits: LimitsSpec { time: Some(time), clock: Some(clock), ..LimitsSpec::default() },
            openings: Some(self.openings()),
            sprt: Some(SprtSpec {
                elo0: Some(elo0),
                elo1: Some(elo1),
                model: Some(model),
                ..SprtSpec::default()
            }),
            engine: Some(engines.into()),
            ..EventSpec::default()
        })
    }

    fn engine(&self, side: usize, text: &str) -> Result<EngineSpec> {
        let spec = engine_spec(text, self.protocol, &format!("the {}", ROLES[side]))?;
        Ok(EngineSpec { name: Some(ROLES[side].into()), ..spec })
    }
}

/// Refuses to replace a file at `path`, unless it is the one that `agon match` wrote for the event
/// called `name`.
fn check_event_file(path: &Path, name: &str) -> Result<()> {
    let is_own =
        |file: EventFile| name.starts_with("match-") && file.spec.name.as_deref() == Some(name);
    match !path.exists() || EventFile::read(path).is_ok_and(is_own) {
        true => Ok(()),
        false => Err(would_be_replaced(path).into()),
    }
}

/// Names the flag or argument that sets `key`, for an error message. Each flag is named after its
/// key.
fn flag_of(key: &KeyPath) -> String {
    let is_baseline = key.is_within(&KeyPath::of("engine").item(1));
    match key.last_key() {
        Some("command" | "dir" | "kept") | None => {
            format!("the {}", ROLES[usize::from(is_baseline)])
        }
        Some("files") if is_baseline => "--base-files".into(),
        Some(key) => SettingsSource::Flags.name(key),
    }
}

/// A short digest of an engine's files and arguments, which is used as its version. Only a league's
/// version has options or variables.
fn version(build: &Build) -> String {
    let settings = build.options.iter().chain(&build.env).flat_map(|(name, value)| [name, value]);
    digest([&build.fingerprint].into_iter().chain(&build.arguments).chain(settings))[..8].into()
}
