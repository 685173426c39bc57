//! The list of commands, and the parsing of the command line.

use agon_process::{KEEPER_COMMAND, arguments, run_keeper};
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::{
    commands::{
        analyse::AnalyseCommand, check::CheckCommand, completions::CompletionsCommand,
        engine::EngineCommand, export::ExportCommand, feed::FeedCommand, grade::GradeCommand,
        import::ImportCommand, init::InitCommand, r#match::MatchCommand, merge::MergeCommand,
        openings::OpeningsCommand, pair::PairCommand, perft::PerftCommand, play::PlayCommand,
        rate::RateCommand, ratings::RatingsCommand, report::ReportCommand, result::ResultCommand,
        rule::RuleCommand, run::RunCommand, schema::SchemaCommand, score::ScoreCommand,
        serve::ServeCommand, show::ShowCommand, solve::SolveCommand, standings::StandingsCommand,
        tune::TuneCommand, worker::WorkerCommand,
    },
    exit::Exit,
    help::with_grouped_help,
};

/// A tournament manager and rating system for Amazons and Neutron engines.
#[derive(Parser)]
#[command(name = "agon", version, max_term_width = 100)]
#[command(after_help = "Example:\n  agon init && agon run tournament.toml\n\n\
    `agon help COMMAND` lists a command's flags.")]
pub enum Command {
    Init(InitCommand),
    Check(CheckCommand),
    Run(RunCommand),
    Match(MatchCommand),
    Tune(TuneCommand),
    Rate(RateCommand),
    Grade(GradeCommand),
    Pair(PairCommand),
    Result(ResultCommand),
    Rule(RuleCommand),
    Merge(MergeCommand),
    Worker(WorkerCommand),
    Standings(StandingsCommand),
    Ratings(RatingsCommand),
    Report(ReportCommand),
    Serve(ServeCommand),
    Show(ShowCommand),
    Import(ImportCommand),
    Export(ExportCommand),
    Analyse(AnalyseCommand),
    Play(PlayCommand),
    Solve(SolveCommand),
    Openings(OpeningsCommand),
    Engine(EngineCommand),
    Score(ScoreCommand),
    Perft(PerftCommand),
    Feed(FeedCommand),
    Completions(CompletionsCommand),
    Schema(SchemaCommand),
    #[command(name = KEEPER_COMMAND, hide = true)]
    Keeper,
}

/// Parses the command line. For `--help` or a mistake, prints a message and exits.
pub fn parse() -> Command {
    // Each built-in engine and each keeper runs as a new agon process, so parsing must be quick.
    // The grouped help is built only if the first parse fails, as it does for `--help`.
    Command::try_parse_from(arguments()).unwrap_or_else(|_| {
        let matches = with_grouped_help(Command::command()).get_matches_from(arguments());
        Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
    })
}

impl Command {
    pub fn execute(self) -> Result<Exit> {
        match self {
            Self::Init(command) => command.execute(),
            Self::Check(command) => command.execute(),
            Self::Run(command) => command.execute(),
            Self::Match(command) => command.execute(),
            Self::Tune(command) => command.execute(),
            Self::Rate(command) => command.execute(),
            Self::Grade(command) => command.execute(),
            Self::Pair(command) => command.execute(),
            Self::Result(command) => command.execute(),
            Self::Rule(command) => command.execute(),
            Self::Merge(command) => command.execute(),
            Self::Worker(command) => command.execute(),
            Self::Standings(command) => command.execute(),
            Self::Ratings(command) => command.execute(),
            Self::Report(command) => command.execute(),
            Self::Serve(command) => command.execute(),
            Self::Show(command) => command.execute(),
            Self::Import(command) => command.execute(),
            Self::Export(command) => command.execute(),
            Self::Analyse(command) => command.execute(),
            Self::Play(command) => command.execute(),
            Self::Solve(command) => command.execute(),
            Self::Openings(command) => command.execute(),
            Self::Engine(command) => command.execute(),
            Self::Score(command) => command.execute(),
            Self::Perft(command) => command.execute(),
            Self::Feed(command) => command.execute(),
            Self::Completions(command) => command.execute(Self::command()),
            Self::Schema(command) => command.execute(),
            Self::Keeper => Ok(run_keeper().map(|()| Exit::Done)?),
        }
    }
}
