//! What an SPRT has found, for a script and for a person.

use agon_rating::sprt::{Model, Verdict};
use agon_record::{Event, Trial, units::counted};
use serde_json::{Value, json};

/// The contents of `sprt.json`.
pub fn json(trial: &Trial) -> Value {
    let sprt = trial.walk().sprt();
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
        "duplicates": trial.walk().duplicates(),
        "model": settings.model().to_string(),
        "elo0": settings.elo0(),
        "elo1": settings.elo1(),
    })
}

/// The test's state in a few words: `LLR 1.20 (-2.94, 2.94), Elo +12.1 ± 9.8`.
pub fn state(trial: &Trial) -> String {
    let sprt = trial.walk().sprt();
    let (lower, upper) = (sprt.settings().lower(), sprt.settings().upper());
    let elo = match sprt.elo() {
        Some((elo, Some(error))) => format!(", Elo {elo:+.1} ± {error:.1}"),
        Some((elo, None)) => format!(", Elo {elo:+.1} or beyond"),
        None => String::new(),
    };
    let repeats = match trial.walk().duplicates() {
        0 => String::new(),
        repeats => format!(", {} skipped", counted(repeats, "repeated pair")),
    };
    format!("LLR {:.2} ({lower:.2}, {upper:.2}){elo}{repeats}", sprt.llr())
}

/// The test's result, as a sentence that a person can act on.
pub fn conclusion(trial: &Trial, event: &Event) -> String {
    let sprt = trial.walk().sprt();
    let settings = sprt.settings();
    let (elo0, elo1) = (settings.elo0(), settings.elo1());
    let [candidate, baseline] =
        [0, 1].map(|at| event.engines.get(at).map_or("", |engine| &engine.name));
    let unit = match settings.model() {
        Model::Logistic => "Elo",
        Model::Margin => "normalized Elo in margin",
        _ => "normalized Elo",
    };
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
        _ if trial.walk().walked() < event.pairs as usize => {
            format!("No verdict yet, after {pairs}. Run the same command to go on.")
        }
        _ if trial.walk().duplicates() as u64 > sprt.pairs() => {
            format!("No verdict: only {pairs} differed. Start again with more openings.")
        }
        _ => format!(
            "No verdict within {pairs}. To go on, raise `pairs` (or --pairs) and run again."
        ),
    }
}
