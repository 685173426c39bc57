//! `agon pair`: draws an event's next round, and prints it.

use agon_model::units::listed;
use agon_report::{Tables, csv, terminal};
use agon_store::{Journal, JournalLine};
use agon_tournament::{EventState, PlayerId, RoundSheet, format::properties_of};
use anyhow::Result;

use crate::{
    console,
    exit::{Exit, refusal},
    next_step::next_step,
    organised_event::EventArguments,
};

/// Draws the next round if the last is complete, and prints the round that is being played
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon pair club.toml\n  agon pair club.toml --csv > round.csv")]
pub struct PairCommand {
    #[command(flatten)]
    event: EventArguments,
    /// Prints a sheet to fill in, for `agon result --from`
    #[arg(long)]
    csv: bool,
    /// Prints this round, with its results
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    round: Option<u16>,
    /// Prints every round so far. In a round robin, it draws them all, to be played in any order
    #[arg(long, conflicts_with = "round")]
    all: bool,
    /// Draws the round again, for those who are there now. Games that have a result stay
    #[arg(long, conflicts_with_all = ["round", "all"])]
    again: bool,
}

impl PairCommand {
    pub fn execute(self) -> Result<Exit> {
        let mut plan = self.event.load()?;
        let format = properties_of(&plan.event);
        if !format.has_rounds {
            let cause = format!("this {} event of engines has no rounds to draw", format.name);
            return Err(refusal(cause, format!("play it with `{}`", self.event.command("run"))));
        }
        let mut journal = self.event.open(&mut plan)?;
        self.draw(&mut journal)?;

        let tables = Tables::of(journal.index());
        self.event.write_tables(&tables)?;
        let (state, sheets) = (tables.state(), tables.state().round_sheets());
        let current = RoundSheet::current(&sheets);
        let is_over = current.is_none_or(RoundSheet::is_complete) && state.next_round().is_none();
        let shown = Vec::from_iter(sheets.iter().filter(|sheet| match self.round {
            Some(number) => sheet.number == number,
            None => self.all || !is_over && current.is_some_and(|it| it.number == sheet.number),
        }));
        let next = || next_step(state, &|name| self.event.command(name));
        if let Some(number) = self.round.filter(|_| shown.is_empty()) {
            return Err(refusal(format!("round {number} has not been drawn"), next()));
        }
        match &shown[..] {
            _ if self.csv => console::write(|to| csv::round_sheets(state.index, &shown, to)),
            [] => console::print_parts([
                terminal::standings(&tables.standings),
                terminal::format_outcome(state),
            ]),
            _ => console::print_parts(shown.iter().map(|sheet| terminal::round(state, sheet))),
        }?;
        if let Some(sheet) = current.filter(|it| !it.is_complete()) {
            self.note_late_arrivals(state, sheet);
        }
        if is_over {
            console::note(&next());
        }
        Ok(Exit::Done)
    }

    fn draw(&self, journal: &mut Journal) -> Result<()> {
        let can_draw_ahead = properties_of(journal.index().event()).can_draw_ahead;
        if self.again {
            let state = EventState::of(journal.index());
            let number = RoundSheet::current(&state.round_sheets()).map_or(1, |sheet| sheet.number);
            let round = state.redraw(number)?;
            return Ok(journal.append_all([JournalLine::Round(&round)])?);
        }
        loop {
            let (state, drawn) = (EventState::of(journal.index()), journal.index().rounds().len());
            let is_due = state.missing().next().is_none();
            let is_wanted = match self.round.map(usize::from) {
                Some(number) => number > drawn && (can_draw_ahead || is_due && number == drawn + 1),
                None if self.all => can_draw_ahead || drawn == 0,
                None => is_due,
            };
            match is_wanted.then(|| state.next_round()).flatten() {
                Some(round) => journal.append(JournalLine::Round(&round))?,
                None => return Ok(journal.sync()?),
            }
        }
    }

    fn note_late_arrivals(&self, state: &EventState, sheet: &RoundSheet) {
        // A further round of a round robin leaves out whoever has no game to make up.
        let is_new = |player: &PlayerId| {
            state.index.games().iter().all(|it| !it.key.players.contains(player))
        };
        let can_draw_ahead = properties_of(state.index.event()).can_draw_ahead;
        let mut late = state.left_out_of(sheet);
        late.retain(|player| !can_draw_ahead || is_new(player));
        if !late.is_empty() {
            let names = listed(late.iter().map(|&player| state.index.name(player)), late.len());
            let again = match state.has_results_after(sheet.number) {
                true => String::new(),
                false => format!(" To draw it again: {} --again", self.event.command("pair")),
            };
            console::note(&format!(
                "Round {} was drawn without {names}, who will play later.{again}",
                sheet.number
            ));
        }
    }
}
