mod opponent;
mod saving;
mod sitting;

use std::path::{Path, PathBuf};

use agon_record::{Event, Format, TimeControl, text};
use agon_rules::{Color, Game, GameName, Position};
use agon_runner::Opening;
use anyhow::Result;

use self::{opponent::Opponent, saving::Scorebook, sitting::Sitting};
use crate::{
    console,
    exit::{Exit, refusal},
};

/// Lets you play against an engine in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon play amazons-8\n  \
    agon play neutron --color black --event tournament.toml --against mine")]
pub struct Play {
    /// The game
    game: GameName,
    /// The opponent: a built-in engine, or with --event one of that file's
    #[arg(long, value_name = "NAME", default_value = "search")]
    against: String,
    /// The event file that says how to run the opponent
    #[arg(long, value_name = "FILE", requires = "against")]
    event: Option<PathBuf>,
    /// Your colour; White moves first
    #[arg(long, alias = "colour", value_enum, ignore_case = true, default_value = "white")]
    color: Side,
    /// The opponent's time control; you have no clock [default: 1/move, or the event file's]
    #[arg(long)]
    time: Option<TimeControl>,
    /// The position to start from [default: the start]
    #[arg(long, value_name = "P")]
    position: Option<String>,
    /// Moves that have been played already, with spaces between them
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Plays on when an Amazons position has separated, instead of ending with the count
    #[arg(long)]
    play_out: bool,
    /// The seed of a built-in opponent
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Your name in the record
    #[arg(long, default_value = "you")]
    name: String,
    /// The folder that collects your games [default: results/play-GAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
}

impl Play {
    pub fn execute(self) -> Result<Exit> {
        let opening = self.opening()?;
        let contestant = match &self.event {
            Some(path) => opponent::of_event(path, &self.against, self.game)?,
            None => opponent::builtin(&self.against, self.game, self.seed)?,
        };
        let color = Color::ALL[self.color as usize];
        let mut names = [text::name(self.name.trim()).into_owned(), contestant.name.clone()];
        if names[0].is_empty() || names[0].eq_ignore_ascii_case(&names[1]) {
            return Err(refusal(
                "you need a name that is not the opponent's; give one with --name",
            ));
        }
        names.rotate_left(color.index());

        let event = Event {
            format: Format::Imported,
            adjudicate: !self.play_out,
            rated: false,
            ..Event::new(format!("play-{}", self.game), self.game)
        };
        let folder = self.out.unwrap_or_else(|| Path::new(super::RESULTS).join(&event.name));
        let scorebook = Scorebook::new(folder, event.clone())?;
        let opponent = Opponent::start(contestant, self.time)?;
        let mut sitting = Sitting::new(event, opening, color, opponent);
        match sitting.play()? {
            Some(verdict) => scorebook.save(names, |id| sitting.record(id, &verdict))?,
            None if sitting.moves().is_empty() => {}
            None => console::note(&format!(
                "The game is not finished, so it is not saved. To go on with it, add\n  --moves '{}'",
                sitting.moves()
            )),
        }
        Ok(Exit::Done)
    }

    fn opening(&self) -> Result<Opening> {
        let start = self.position.as_ref().map(|text| Position::parse(self.game, text));
        let start = start.transpose().map_err(refusal)?.unwrap_or(self.game.start());
        let (mut position, mut moves) = (start, Vec::new());
        for text in self.moves.split_whitespace() {
            let refuse = |cause: String| refusal(format!("--moves has `{text}`, but {cause}"));
            let played = position.parse_move(text).map_err(|cause| refuse(cause.to_string()))?;
            position.try_play(played).map_err(|cause| refuse(cause.to_string()))?;
            moves.push(played);
        }
        Ok(Opening { position: start, moves })
    }
}
