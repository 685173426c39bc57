//! The commands. Each has its arguments, its help and its `execute` in a file of its own.

mod analyse;
mod check;
mod completions;
mod engine;
mod export;
mod import;
mod init;
mod r#match;
mod merge;
mod openings;
mod perft;
mod play;
mod ratings;
mod report;
mod rule;
mod run;
mod schema;
mod score;
mod serve;
mod show;
mod solve;
mod standings;
mod worker;

use anyhow::Result;

use crate::exit::Exit;

/// The folder in which events get folders of their own, unless `--out` says otherwise.
const RESULTS: &str = "results";

#[derive(clap::Subcommand)]
pub enum Command {
    Init(init::Init),
    Check(check::Check),
    Run(run::Run),
    Match(r#match::Match),
    Rule(rule::Rule),
    Merge(merge::Merge),
    Worker(worker::Worker),
    Standings(standings::Standings),
    Ratings(ratings::Ratings),
    Report(report::Report),
    Serve(serve::Serve),
    Show(show::Show),
    Import(import::Import),
    Export(export::Export),
    Analyse(analyse::Analyse),
    Play(play::Play),
    Solve(solve::Solve),
    Openings(openings::Openings),
    Engine(engine::Engine),
    Score(score::Score),
    Perft(perft::Perft),
    Completions(completions::Completions),
    Schema(schema::Schema),
    #[command(name = agon_protocol::keeper::COMMAND, hide = true)]
    Keeper,
}

impl Command {
    pub fn execute(self) -> Result<Exit> {
        match self {
            Self::Init(command) => command.execute(),
            Self::Check(command) => command.execute(),
            Self::Run(command) => command.execute(),
            Self::Match(command) => command.execute(),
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
            Self::Completions(command) => command.execute(),
            Self::Schema(command) => command.execute(),
            Self::Keeper => Ok(agon_protocol::keeper::serve().map(|()| Exit::Done)?),
        }
    }
}
