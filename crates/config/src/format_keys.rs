//! Turns `format`, and the keys that belong to one format, into a [`Format`].

use agon_model::{Event, Format, Hypotheses, Problem, TunedOption, Tuning};
use agon_rating::{
    sprt::{Model, SettingsError},
    tune::Signal,
};
use agon_tournament::format::swiss::default_rounds;

use crate::{
    key_path::{KeyPath, SpecProblem},
    keywords::FormatName,
    spec::{EventSpec, SprtSpec, TuneSpec},
};

const DEFAULT_PRECISION: f64 = 50.0;

/// Refuses a key that belongs to another format.
pub fn check_format_keys(spec: &EventSpec) -> Result<(), SpecProblem> {
    let name = spec.format.unwrap_or(FormatName::RoundRobin);
    for (key, is_given, owner) in [
        ("rounds", spec.rounds.is_some(), FormatName::Swiss),
        ("absent_points", spec.absent_points.is_some(), FormatName::Swiss),
        ("tune", spec.tune.is_some(), FormatName::Tune),
        ("sprt", spec.sprt.is_some() && !spec.is_tuning(), FormatName::Sprt),
        ("precision", spec.precision.is_some(), FormatName::League),
        ("ladder", spec.ladder == Some(true), FormatName::League),
    ] {
        if is_given && name != owner {
            return Err(KeyPath::of(key).problem(
                format!("`{key}` has no meaning in a {name} event"),
                match key {
                    "absent_points" => format!("set format = \"{owner}\", or delete this key"),
                    _ => format!("set format = \"{owner}\"; to play more games, raise `pairs`"),
                },
            ));
        }
    }
    let people = if spec.players.is_some() { "players" } else { "player" };
    let has_rounds =
        [FormatName::RoundRobin, FormatName::Swiss, FormatName::Knockout].contains(&name);
    for (key, is_refused) in [
        (people, spec.has_people()),
        ("seeds", spec.seeds.is_some()),
        ("games", spec.games.is_some() && name != FormatName::Gauntlet),
    ] {
        if is_refused && !has_rounds {
            let remedy = "set the format to round-robin, swiss or knockout";
            return Err(
                KeyPath::of(key).problem(format!("a {name} event takes no `{key}`"), remedy)
            );
        }
    }
    if spec.games.is_some() && spec.pairs.is_some() {
        let both = KeyPath::of("games").problem(
            "`games` and `pairs` both give a meeting's length",
            "delete one of the two keys",
        );
        return Err(both.and(KeyPath::of("pairs"), "two games each"));
    }
    Ok(())
}

/// What a format needs to know that is found only by resolving.
#[derive(Debug, Default)]
pub struct FormatInputs {
    /// The number of the event's different openings, if that is known.
    pub openings: Option<u64>,
    /// The options to tune, completed from the engine's own `option` lines.
    pub tuned: Vec<TunedOption>,
    /// The options that the first engine is sent as it starts.
    pub options: Vec<(String, String)>,
}

/// Returns the format that `spec` asks for. `event` must already list its engines.
pub fn format_of(
    spec: &EventSpec,
    event: &Event,
    FormatInputs { openings, tuned, options }: FormatInputs,
) -> Result<Format, SpecProblem> {
    Ok(match spec.format.unwrap_or(FormatName::RoundRobin) {
        FormatName::RoundRobin => Format::RoundRobin,
        FormatName::Gauntlet => Format::Gauntlet,
        FormatName::Swiss => {
            Format::Swiss { rounds: spec.rounds.unwrap_or(default_rounds(event.engines.len())) }
        }
        FormatName::Knockout => Format::Knockout,
        FormatName::Sprt => {
            Format::Sprt(hypotheses(&spec.sprt.clone().unwrap_or_default(), event)?)
        }
        FormatName::League => Format::League {
            precision: spec.precision.unwrap_or(DEFAULT_PRECISION),
            // Whoever plays from one position alone relies on the engines to vary their play.
            openings: openings.filter(|&count| count > 1).and_then(|count| count.try_into().ok()),
        },
        FormatName::Tune => Format::Tune(tuning(spec, event, tuned, options)?),
        FormatName::SelfPlay => Format::SelfPlay,
    })
}

/// Checks the `[tune]` table and the test that ends the tuning, and fills in their defaults.
fn tuning(
    spec: &EventSpec,
    event: &Event,
    options: Vec<TunedOption>,
    mut fixed: Vec<(String, String)>,
) -> Result<Tuning, SpecProblem> {
    let TuneSpec { signal, confirm, .. } = spec.tune.clone().unwrap_or_default();
    let signal = signal.unwrap_or(if event.has_scores() { Signal::Margin } else { Signal::Result });
    if signal == Signal::Margin && !event.has_scores() {
        let cause = format!("{} has no margin to learn from", event.game);
        return Err(KeyPath::of("tune").key("signal").problem(cause, "use result"));
    }
    let (test, table) =
        (hypotheses(&spec.sprt.clone().unwrap_or_default(), event)?, KeyPath::of("sprt"));
    if test.model == Model::Margin {
        return Err(table
            .key("model")
            .problem("tuned values are tested by their wins", "delete this key"));
    }
    if test.elo0 < 0.0 {
        return Err(table
            .key("elo0")
            .problem("a test from below 0 cannot show a gain", "give 0 or more"));
    }
    fixed.retain(|(name, _)| !options.iter().any(|it| it.name.eq_ignore_ascii_case(name)));
    Ok(Tuning { options, fixed, signal, test: confirm.unwrap_or(true).then_some(test) })
}

/// Checks the `[sprt]` table, and fills in its defaults.
fn hypotheses(spec: &SprtSpec, event: &Event) -> Result<Hypotheses, SpecProblem> {
    let (defaults, table) = (Hypotheses::default(), KeyPath::of("sprt"));
    let hypotheses = Hypotheses {
        elo0: spec.elo0.unwrap_or(defaults.elo0),
        elo1: spec.elo1.unwrap_or(defaults.elo1),
        alpha: spec.alpha.unwrap_or(defaults.alpha),
        beta: spec.beta.unwrap_or(defaults.beta),
        model: spec.model.unwrap_or(defaults.model),
    };
    match hypotheses.settings() {
        Err(SettingsError::Order(elo0, elo1)) => Err(table.key("elo1").problem(
            format!("elo0 ({elo0}) is not below elo1 ({elo1})"),
            "make elo1 the larger, as in 0 and 10",
        )),
        Err(SettingsError::Chance(key, chance)) => Err(table.key(key).problem(
            format!("{key} is {chance}"),
            "give a chance of error above 0 and below 0.5, such as 0.05",
        )),
        Err(other) => Err(table.blame(Problem::plain(other))),
        Ok(_) if hypotheses.model == Model::Margin && !event.has_scores() => {
            let cause = format!("{} has no score to test", event.game);
            Err(table.key("model").problem(cause, "use \"normalized\""))
        }
        Ok(_) => Ok(hypotheses),
    }
}
