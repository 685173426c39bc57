//! Puts the state and the verdict of an SPRT into words, and into `sprt.json`.

use agon_model::{Event, units::counted};
use agon_rating::sprt::{Model, Verdict, Walk};
use serde_json::{Value, json};

/// The contents of `sprt.json`.
pub fn to_json(walk: &Walk, event: &Event) -> Value {
    let sprt = walk.sprt();
    let settings = sprt.settings();
    json!({
        "verdict": sprt.verdict().to_string(),
        "llr": sprt.llr(),
        "lower": settings.lower(),
        "upper": settings.upper(),
        "pairs": sprt.pairs(),
        "pentanomial": sprt.pentanomial(),
        "elo": sprt.elo().map(|(elo, _)| elo),
        "error95": sprt.elo().and_then(|(_, error)| error),
        "duplicates": walk.duplicates(),
        "model": settings.model().to_string(),
        "elo0": settings.elo0(),
        "elo1": settings.elo1(),
        "adjudicated": event.is_adjudicated(),
    })
}

/// The test's state in a few words: `LLR 1.20 (-2.94, 2.94), Elo +12.1 ± 9.8`.
pub fn state_line(walk: &Walk) -> String {
    let sprt = walk.sprt();
    let (lower, upper) = (sprt.settings().lower(), sprt.settings().upper());
    let is_sweep = [0, 4].into_iter().any(|halves| sprt.pentanomial()[halves] == sprt.pairs());
    let elo = match sprt.elo() {
        Some((elo, Some(error))) => format!(", Elo {elo:+.1} ± {error:.1}"),
        Some((elo, None)) if is_sweep => format!(", Elo {elo:+.1} or beyond"),
        Some((elo, None)) => format!(", Elo {elo:+.1}"),
        None => String::new(),
    };
    let repeats = match walk.duplicates() {
        0 => String::new(),
        repeats => format!(", {} skipped", counted(repeats, "repeated pair")),
    };
    format!("LLR {:.2} ({lower:.2}, {upper:.2}){elo}{repeats}", sprt.llr())
}

fn names(event: &Event) -> [&str; 2] {
    [0, 1].map(|at| event.engines.get(at).map_or("", |engine| &engine.name))
}

/// The warning for engines that are one build.
pub fn same_build_warning(event: &Event) -> String {
    let [candidate, baseline] = names(event);
    format!(
        "{candidate} and {baseline} are the same build, as far as their commands and listed files \
         show; check that the change was built, and that every file of theirs is listed"
    )
}

/// The warning for engines that have chosen the same moves in every pair.
pub fn same_moves_warning(event: &Event) -> String {
    let [candidate, baseline] = names(event);
    format!(
        "{candidate} and {baseline} have played the same moves in every pair so far, so the test \
         has seen no difference to measure; check that the change was built, and is switched on"
    )
}

/// The warning for a finished test that is about to be judged under other settings.
pub fn new_hypotheses_warning(finished: &Walk) -> String {
    let (sprt, settings) = (finished.sprt(), finished.sprt().settings());
    format!(
        "this test of {} against {} ended with {} after {}, and its games are now judged anew under \
         other settings. Settings that are chosen after seeing the games are wrong more often than \
         they state; for a clean test, use another seed",
        settings.elo0(),
        settings.elo1(),
        sprt.verdict(),
        counted(sprt.pairs(), "pair")
    )
}

/// The test's result in words that a person can act on, with what it did not test.
pub fn conclusion(walk: &Walk, forfeited: [usize; 2], event: &Event) -> String {
    verdict_in_words(walk, event) + &forfeits(forfeited, names(event)) + untested(event)
}

/// A sentence, with a space before it, about the games that the two sides forfeited, if any.
pub fn forfeits([first, second]: [usize; 2], names: [&str; 2]) -> String {
    let (first_games, [first_name, second_name]) = (counted(first, "game"), names);
    match first + second {
        0 => String::new(),
        _ => format!(
            " In the test, {first_name} forfeited {first_games}, and {second_name} {second}."
        ),
    }
}

/// A sentence, with a space before it, about what the event's games do not test.
pub fn untested(event: &Event) -> &'static str {
    let filling = " The games were adjudicated, so the filling of territory was not tested.";
    if event.is_adjudicated() { filling } else { "" }
}

/// The unit of a model's hypotheses.
pub fn unit(model: Model) -> &'static str {
    match model {
        Model::Logistic => "Elo",
        Model::Margin => "normalized Elo in margin",
        _ => "normalized Elo",
    }
}

/// The verdict in a few words.
pub fn short_verdict(walk: &Walk, event: &Event) -> String {
    let (sprt, [candidate, _]) = (walk.sprt(), names(event));
    match sprt.verdict() {
        Verdict::H1 if sprt.settings().elo0() >= 0.0 => format!("{candidate} is stronger (H1)"),
        Verdict::H1 => "the change is safe (H1)".into(),
        Verdict::H0 if sprt.settings().elo1() > 0.0 => "no gain is shown (H0)".into(),
        Verdict::H0 => format!("{candidate} is weaker (H0)"),
        _ => "no verdict".into(),
    }
}

fn verdict_in_words(walk: &Walk, event: &Event) -> String {
    let sprt = walk.sprt();
    let settings = sprt.settings();
    let (elo0, elo1) = (settings.elo0(), settings.elo1());
    let [candidate, baseline] = names(event);
    let unit = unit(settings.model());
    let pairs = counted(sprt.pairs(), "pair");
    match sprt.verdict() {
        Verdict::H1 if elo0 >= 0.0 => format!(
            "Keep the change: {candidate} is stronger than {baseline}. After {pairs}, a gain of \
             {elo1} {unit} fits the games, and {elo0} does not (H1)."
        ),
        Verdict::H1 => format!(
            "The change is safe: {candidate} is not {} {unit} weaker than {baseline}, as {pairs} \
             show (H1).",
            -elo0
        ),
        Verdict::H0 if elo1 > 0.0 => format!(
            "No gain is shown: {candidate} is not {elo1} {unit} stronger than {baseline}, as \
             {pairs} show (H0). Drop the change, or test for a smaller gain."
        ),
        Verdict::H0 => format!(
            "Drop the change: {candidate} is weaker than {baseline}. After {pairs}, {elo0} {unit} \
             fits the games, and {elo1} does not (H0)."
        ),
        _ if walk.walked() < event.pairs as usize => {
            format!("No verdict yet, after {pairs}. The next run goes on from here.")
        }
        _ if walk.duplicates() as u64 > sprt.pairs() => {
            format!("No verdict: only {pairs} differed. Start again with more openings.")
        }
        _ => format!("No verdict within {pairs}. To go on, allow more pairs and run again."),
    }
}
