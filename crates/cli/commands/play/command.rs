//! The flags of `agon play`, and the saving of its game.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
    time::SystemTime,
};

use agon_model::{Event, GameId, GameRecord, TimeControl, normalize_name, spell_moves};
use agon_process::shell;
use agon_rules::{Color, GameName};
use agon_runner::{Plan, RunningGame};
use agon_store::{HumanGames, typed::find_player};
use agon_tournament::JournalIndex;
use anyhow::Result;

use super::{
    event_game,
    human_game::{HumanGame, Kind},
    opponent::{self, Opponent},
};
use crate::{
    console,
    exit::{Exit, refusal},
    flags::opening_of,
    organised_event::EventArguments,
    results_folder::event_folder,
};

/// Lets you play against an engine in the terminal, for fun or as your game of an event
#[derive(clap::Args)]
#[command(after_help = "Example:\n  agon play amazons-8\n  \
    agon play neutron --color black --event tournament.toml --against mine\n  \
    agon play club.toml --name ann")]
pub struct PlayCommand {
    /// The game; or the file of an event in which you are paired with an engine
    #[arg(value_name = "GAME", value_parser = subject)]
    subject: Subject,
    /// The opponent: a built-in engine, a league's version such as mine@3, or an engine from the
    /// --event file [default: search]
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// The event file that says how to run the opponent
    #[arg(long, value_name = "FILE")]
    event: Option<PathBuf>,
    /// Your colour; White moves first [default: white]
    #[arg(long, alias = "colour", value_enum, ignore_case = true)]
    color: Option<Side>,
    /// The opponent's time control; you have no clock [default: 1/move, or the event file's]
    #[arg(long)]
    time: Option<TimeControl>,
    /// The position to start from, which may be written as `startpos moves ...`
    /// [default: the start]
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
    /// Your name in the record, or in the event [default: you]
    #[arg(long)]
    name: Option<String>,
    /// The folder that collects your games [default: results/play-GAME, or the event's]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

#[derive(Clone)]
enum Subject {
    Game(GameName),
    Event(PathBuf),
}

fn subject(text: &str) -> Result<Subject, <GameName as FromStr>::Err> {
    let is_file = Path::new(text).is_file() || text.to_lowercase().ends_with(".toml");
    text.parse()
        .map(Subject::Game)
        .or_else(|it| is_file.then(|| Subject::Event(text.into())).ok_or(it))
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    #[value(alias = "w")]
    White,
    #[value(alias = "b")]
    Black,
}

impl PlayCommand {
    pub fn execute(self) -> Result<Exit> {
        let arguments =
            |event: &PathBuf| EventArguments { event: event.clone(), out: self.out.clone() };
        match (&self.subject, &self.event) {
            (Subject::Event(path), None) => {
                self.play_in_event(&arguments(path), arguments(path).load()?)
            }
            (Subject::Event(_), Some(_)) => {
                Err(refusal("two event files are given", "leave out --event"))
            }
            (&Subject::Game(game), None) => self.play_casually(game, None),
            (&Subject::Game(game), Some(path)) => {
                let plan = arguments(path).load()?;
                let (file, its_game) = (path.display(), plan.event.game);
                if its_game != game {
                    let cause = format!("{file} is an event of {its_game}");
                    return Err(refusal(cause, format!("use `agon play {its_game}`")));
                }
                match self.is_person_of(&plan) {
                    true => self.play_in_event(&arguments(path), plan),
                    false => self.play_casually(game, Some((path, plan))),
                }
            }
        }
        .map(|()| Exit::Done)
    }

    /// Whether --name is one of the event's people.
    fn is_person_of(&self, plan: &Plan) -> bool {
        let index = JournalIndex::of_event(plan.event.clone());
        index.ok().zip(self.name.as_ref()).is_some_and(|(index, name)| {
            find_player(&index, name).is_ok_and(|player| index.people().contains(&player))
        })
    }

    fn play_in_event(&self, arguments: &EventArguments, plan: Plan) -> Result<()> {
        if !plan.event.has_people() {
            let remedy = format!("for a casual game, use `agon play {} --event`", plan.event.game);
            return Err(refusal("no people play in this event", remedy));
        }
        let flags = [
            ("--color", self.color.is_some()),
            ("--time", self.time.is_some()),
            ("--position", self.position.is_some()),
            ("--moves", !self.moves.is_empty()),
            ("--play-out", self.play_out),
        ];
        if let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given) {
            let cause =
                "the event sets the colours, the clocks, the start and the end of its games";
            return Err(refusal(cause, format!("leave out {flag}")));
        }
        event_game::play(arguments, plan, [self.name.as_deref(), self.against.as_deref()])
    }

    /// `event` is the file that has the opponent, if one does.
    fn play_casually(&self, game: GameName, event: Option<(&Path, Plan)>) -> Result<()> {
        let mut opening = opening_of(game, self.position.as_deref())?;
        let given = opening.moves.len();
        opening.extend(self.moves.split_whitespace()).map_err(|it| it.within("--moves"))?;
        let engine = match (event, self.against.as_deref()) {
            (Some((path, plan)), Some(name)) => opponent::of_event(path, &plan, name)?,
            (Some(_), None) => {
                return Err(refusal("--event needs an opponent", "add --against NAME"));
            }
            (None, name) => opponent::without_event(name.unwrap_or("search"), game, self.seed)?,
        };
        let color = Color::ALL[self.color.unwrap_or(Side::White) as usize];
        let own_name = normalize_name(self.name.as_deref().unwrap_or("you").trim());
        let mut names = [own_name.into_owned(), engine.name.clone()];
        if names[0].is_empty() || names[0].eq_ignore_ascii_case(&names[1]) {
            return Err(refusal(
                "you need a name that is not the opponent's",
                "give one with --name",
            ));
        }
        names.rotate_left(color.index());

        let event = Event {
            adjudicate: !self.play_out,
            rated: false,
            ..Event::collection(format!("play-{game}"), game)
        };
        let folder = event_folder(&event.name, self.out.as_deref());
        let saved_games = HumanGames::new(folder.clone(), event.clone())?;

        let mut opponent = Opponent::start(&engine)?;
        let clock = opponent::clock(&engine, self.time);
        let clocks = Color::ALL.map(|side| (side != color).then_some(clock));
        let mut game = RunningGame::new(&event, &opening, clocks);
        match HumanGame::new(color, &mut opponent, Kind::Casual)?.play(&mut game)? {
            Some(end) => {
                let [white, black] = names;
                let record = game.record(GameId { white, black, round: 0, pair: 1 }, end);
                save(saved_games, record, &folder)?;
            }
            None if game.state.moves().len() <= given => {}
            None => console::note(&format!(
                "The game is not finished, so it is not saved. To go on with it, add\n  --moves '{}'",
                spell_moves(&game.state.moves()[given..])
            )),
        }
        Ok(())
    }
}

fn save(games: HumanGames, mut record: GameRecord, folder: &Path) -> Result<()> {
    record.started = SystemTime::now().try_into().ok();
    let saved = games.save(&mut record);
    saved.map_err(|cause| anyhow::anyhow!("{cause}\nThe moves were: {}", record.moves))?;
    let folder = folder.display().to_string();
    let command = shell::join(["agon", "analyse", &folder, &record.id.to_string()]);
    console::note(&format!("Saved in {folder}. To see where it was lost:\n  {command}"));
    Ok(())
}
