//! Makes the [`Event`] that a spec describes, with a default for each key that was left out.

use crate::kind::ValueKind;
use agon_model::{Event, keyword::nearest};
use agon_tournament::format::rules_of;

use crate::{
    format_keys::{FormatInputs, check_format_keys, format_of},
    key_path::{KeyPath, SpecProblem},
    kind::number::Integer,
    spec::EventSpec,
};

impl EventSpec {
    /// Makes an event from the settings that do not depend on the engines. The caller adds the
    /// engines and the openings, and then calls [`EventSpec::complete_event`].
    pub fn base_event(&self) -> Result<Event, SpecProblem> {
        let game = self.game.ok_or_else(|| {
            KeyPath::TOP.problem("the event has no `game`", "add game = \"amazons\" at the top")
        })?;
        check_format_keys(self)?;
        let defaults = Event::new(self.name.clone().unwrap_or_default(), game);
        Ok(Event {
            seed: self.seed.unwrap_or(defaults.seed),
            adjudicate: self.adjudicate.unwrap_or(defaults.adjudicate),
            max_turns: self.max_turns.unwrap_or(defaults.max_turns),
            forfeit_score: self.forfeit_score.unwrap_or(defaults.forfeit_score),
            score_cap: self.score_cap,
            absent_points: self.absent_points,
            rated: self.rated.unwrap_or(self.roles_of_one_entry().is_none()),
            has_default_limits: self.has_sandbox(),
            ..defaults
        })
    }

    /// Sets the format, `pairs`, the tie-breaks and the anchor of `event`, which must already list
    /// its engines.
    pub fn complete_event(
        &self,
        event: &mut Event,
        inputs: FormatInputs,
    ) -> Result<(), SpecProblem> {
        event.format = format_of(self, event, inputs)?;
        let rules = rules_of(event);
        let pairings = rules.count_pairings(event);
        let pairings = pairings.map_err(|unfit| KeyPath::of(unfit.key).blame(unfit.problem))?;

        let allowed = Integer(1..=(Event::MOST_GAMES / 2 / pairings.max(1)).max(1) as u32);
        let checked = self.pairs.map_or(Ok(()), |pairs| allowed.check(&pairs));
        checked.map_err(|problem| problem.in_key("pairs"))?;
        let allowed = Integer(1..=2 * allowed.0.end());
        let checked = self.games.map_or(Ok(()), |games| allowed.check(&games));
        checked.map_err(|problem| problem.in_key("games"))?;
        let games = self.games.or((self.has_people() && self.pairs.is_none()).then_some(1));
        let pairs = games.map(|games| games.div_ceil(2)).or(self.pairs);
        event.pairs = pairs.unwrap_or(rules.properties().default_pairs);
        event.has_odd_games = games.is_some_and(|games| games % 2 == 1);

        match &self.tiebreaks {
            Some(tiebreaks) => event.tiebreaks.clone_from(tiebreaks),
            None => event.tiebreaks.extend(rules.properties().extra_tiebreak),
        }
        if let Some((name, rating)) = &self.anchor {
            if self.ladder == Some(true) {
                let both = KeyPath::of("anchor")
                    .problem("the ladder fixes the scale already", "delete one of the two keys");
                return Err(both.and(KeyPath::of("ladder"), "the ladder"));
            }
            // Only its journal knows the names of a league's versions.
            let is_version = self.keeps_versions() && name.contains('@');
            let name = if is_version { name.clone() } else { anchored_engine(name, event)? };
            event.anchor = Some((name, *rating));
        }
        Ok(())
    }
}

/// Finds the engine that the user named as the anchor, and returns its name. `typed` may be `name`
/// or `name@version`.
fn anchored_engine(typed: &str, event: &Event) -> Result<String, SpecProblem> {
    let found = event.engines.iter().find(|it| it.name == typed || it.rated_name() == typed);
    found.map(|entrant| entrant.name.clone()).ok_or_else(|| {
        let names = event.engines.iter().map(|entrant| entrant.name.as_str());
        let remedy = format!("did you mean `{}`?", nearest(typed, names).unwrap_or_default());
        KeyPath::of("anchor").problem(format!("there is no engine `{typed}`"), remedy)
    })
}
