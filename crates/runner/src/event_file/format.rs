//! `format`, and the keys that belong to one format.

use agon_rating::sprt::Model;
use agon_record::{Event, Format, Hypotheses};

use super::{File, Problem, Value, keys};

const SPRT_PAIRS: u32 = 20_000;

impl File<'_> {
    /// Sets the format and `pairs`, and checks that the engines suit them.
    pub(super) fn format(&self, event: &mut Event) -> Result<(), Problem> {
        let top = &self.top;
        let word = top.read("format", |value| value.word(&keys::FORMATS))?.unwrap_or("round-robin");
        for (key, owner) in [("rounds", "swiss"), ("sprt", "sprt")] {
            if let Some(stray) = top.get(key).filter(|_| word != owner) {
                let cause = format!("`{key}` has no meaning in a {word} event");
                return Err(stray.problem(
                    cause,
                    format!("set format = \"{owner}\"; to play more games, raise `pairs`"),
                ));
            }
        }
        let place = top.get("format").map_or(0..0, Value::place);
        let unfit = |cause: &str, remedy: &str| Err(Problem::new(place.clone(), cause, remedy));
        let engines = event.field().count() as u64;
        let heroes = event.field().filter(|entrant| entrant.hero).count() as u64;

        let (format, pairings) = match word {
            "gauntlet" if heroes == 0 || heroes == engines => {
                return unfit(
                    "a gauntlet is heroes against the rest",
                    "give some engines, not all, hero = true",
                );
            }
            "gauntlet" => (Format::Gauntlet, heroes * (engines - heroes)),
            "swiss" => {
                let rounds = self.rounds(event.engines.len())?;
                (Format::Swiss { rounds }, u64::from(rounds) * (engines / 2))
            }
            "knockout" => (Format::Knockout, engines - 1),
            "sprt" if event.engines.len() != 2 => {
                return unfit(
                    "an SPRT is between two engines",
                    "list the candidate, then the baseline, and no other",
                );
            }
            "sprt" => (Format::Sprt(self.hypotheses(event)?), 1),
            _ => (Format::RoundRobin, engines * (engines - 1) / 2),
        };
        let most_pairs = (Event::MOST_GAMES / 2 / pairings).max(1) as u32;
        let usual = if word == "sprt" { SPRT_PAIRS } else { 1 };
        event.pairs = top.read("pairs", |value| value.integer(1..=most_pairs))?.unwrap_or(usual);
        event.format = format;
        Ok(())
    }

    fn rounds(&self, engines: usize) -> Result<u16, Problem> {
        let Some(value) = self.top.get("rounds") else {
            return Ok(engines.next_power_of_two().ilog2() as u16);
        };
        let rounds = value.integer(1..=250)?;
        if engines % 2 == 1 && usize::from(rounds) > engines {
            let cause =
                format!("with {engines} engines, {rounds} rounds would give one a second bye");
            return Err(
                value.problem(cause, format!("play at most {engines} rounds, or a round robin"))
            );
        }
        Ok(rounds)
    }

    fn hypotheses(&self, event: &Event) -> Result<Hypotheses, Problem> {
        let usual = Hypotheses::default();
        let Some(value) = self.top.get("sprt") else { return Ok(usual) };
        let table = value.table(keys::SPRT)?;
        let number =
            |key, range, usual| Ok(table.read(key, |value| value.number(range))?.unwrap_or(usual));
        let hypotheses = Hypotheses {
            elo0: number("elo0", -200.0..=200.0, usual.elo0)?,
            elo1: number("elo1", -200.0..=200.0, usual.elo1)?,
            alpha: number("alpha", 0.0..=0.5, usual.alpha)?,
            beta: number("beta", 0.0..=0.5, usual.beta)?,
            model: table.read("model", Value::parse)?.unwrap_or(usual.model),
        };
        hypotheses.settings().map_err(|cause| value.refusal(cause, "correct the hypotheses"))?;
        match table
            .get("model")
            .filter(|_| hypotheses.model == Model::Margin && !event.has_scores())
        {
            Some(model) => {
                Err(model
                    .problem(format!("{} has no score to test", event.game), "use \"normalized\""))
            }
            None => Ok(hypotheses),
        }
    }
}
