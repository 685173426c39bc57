//! `agon result`: takes the results of games that people played.

use std::path::PathBuf;

use agon_interchange::dates::{day_of, parse_day};
use agon_model::{GameRecord, Opening, Problem, Reason, escape::printable, units::parse_number};
use agon_rating::Outcome;
use agon_report::{Tables, ending, terminal};
use agon_rules::GameName;
use agon_store::typed::{Batch, Entered, Evidence, TypedResult, add_sheet, read_record};
use agon_tournament::RoundSheet;
use anyhow::Result;
use jiff::{Timestamp, civil::Date};

use crate::{
    console,
    exit::{Exit, refusal},
    next_step::next_step,
    organised_event::EventArguments,
};

/// Takes the result of a game that people played, or corrects it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon result club.toml ann bo 1-0 --margin 3.5\n  \
    agon result club.toml cy di 0-1 --default\n  agon result club.toml --from round.csv")]
pub struct ResultCommand {
    #[command(flatten)]
    event: EventArguments,
    /// One player, in any letter case; a part that only one name has will do
    #[arg(required_unless_present = "from")]
    white: Option<String>,
    /// The other player. The two may come in either order
    #[arg(required_unless_present = "from")]
    black: Option<String>,
    /// 1-0 if the player you named first won, 0-1 or 1/2-1/2; or the winner's name
    #[arg(required_unless_present_any = ["from", "position", "record"], allow_hyphen_values = true)]
    result: Option<String>,
    /// The winner's margin, in moves
    #[arg(long, value_name = "M", group = "evidence")]
    #[arg(value_parser = parse_number, allow_negative_numbers = true)]
    margin: Option<f64>,
    /// The last position, which agon counts exactly
    #[arg(long, value_name = "P", group = "evidence")]
    position: Option<String>,
    /// The game's record, which agon replays and counts
    #[arg(long, value_name = "FILE", group = "evidence")]
    record: Option<PathBuf>,
    /// The loser did not turn up, so the game is not rated. With 0-0, neither player did
    #[arg(long, group = "evidence")]
    default: bool,
    /// Takes the sheet of `agon pair --csv`, filled in: all of its results, or none
    #[arg(long, value_name = "FILE", group = "evidence", conflicts_with = "white")]
    from: Option<PathBuf>,
    /// The round, if it is not the one that is being played
    #[arg(long, value_name = "N")]
    round: Option<u16>,
    /// Which game it is, if the two play several in the round
    #[arg(long, value_name = "N", conflicts_with = "from")]
    game: Option<usize>,
    /// The day of play, such as 2026-03-05 [default: today]
    #[arg(long, value_name = "DAY", value_parser = past_day)]
    date: Option<Date>,
}

impl ResultCommand {
    pub fn execute(self) -> Result<Exit> {
        let mut plan = self.event.load()?;
        if !plan.event.has_people() {
            let remedy = "`agon run` plays its games, and `agon rule` changes a result";
            return Err(refusal("no people play in this event", remedy));
        }
        let mut journal = self.event.open(&mut plan)?;
        let (mut batch, mut warnings) = (Batch::new(journal.index(), self.date), Vec::new());
        let added = self.add_to(&mut batch, plan.event.game, &mut warnings);
        warnings.iter().for_each(|warning| console::warn(warning));
        added?;
        let entered = batch.entered;
        Entered::store(&entered, &mut journal)?;

        let tables = Tables::of(journal.index());
        self.event.write_tables(&tables)?;
        console::print(&String::from_iter(entered.iter().map(describe)))?;
        let is_draw =
            |game: &GameRecord| game.result == Outcome::Draw && game.reason != Reason::Default;
        if plan.event.has_scores() && entered.iter().any(|it| it.is_new && is_draw(&it.game)) {
            console::warn("the draw counts, though a game of Amazons cannot end in one");
        }
        // The standings are shown whenever a round is complete.
        let sheets = tables.state().round_sheets();
        let is_entered =
            |it: &&RoundSheet| entered.iter().any(|one| one.game.id.round == it.number);
        if sheets.iter().filter(is_entered).all(RoundSheet::is_complete) {
            console::print(&format!("\n{}", terminal::standings(&tables.standings)))?;
        }
        console::note(&next_step(tables.state(), &|name| self.event.command(name)));
        Ok(Exit::Done)
    }

    fn add_to(&self, batch: &mut Batch, game: GameName, warnings: &mut Vec<String>) -> Result<()> {
        if let Some(sheet) = &self.from {
            return Ok(add_sheet(batch, sheet, self.round, warnings)?);
        }
        let evidence = match (&self.position, &self.record) {
            (Some(text), _) => Evidence::Position(
                Opening::parse(Some(game), text).map_err(|it| it.within("--position"))?,
            ),
            (_, Some(path)) => read_record(path, warnings)?,
            _ => Evidence::Margin(self.margin),
        };
        let names = [&self.white, &self.black].map(|name| name.clone().unwrap_or_default());
        let (round, result, is_default) = (self.round, self.result.clone(), self.default);
        Ok(batch.add(&TypedResult {
            names,
            round,
            game: self.game,
            result,
            is_default,
            evidence,
        })?)
    }
}

/// Reads a day of play. It may be tomorrow in UTC, which is today further east.
fn past_day(text: &str) -> Result<Date, Problem> {
    let day = parse_day(text)?;
    match day.yesterday().is_ok_and(|before| before > day_of(Timestamp::now())) {
        true => Err(Problem::new(format!("{day} has not come yet"), "check the year")),
        false => Ok(day),
    }
}

/// A line that says what was understood.
fn describe(Entered { board, game, replaces, is_new }: &Entered) -> String {
    let change = match replaces {
        Some(old) => format!(" Corrected from {old}."),
        None if *is_new => String::new(),
        None => " It was entered already.".into(),
    };
    let (round, names) = (game.id.round, game.id.names().join(" - "));
    printable(&format!("Round {round}, board {board}, {names}: {}.{change}", ending(game)))
        .into_owned()
        + "\n"
}
