//! The `option` and `setoption` lines that UGI and UCI share.

use crate::{referee_side::ActionQueue, setup::Setup};

/// More options than any real engine offers. It bounds the memory that a flood of lines can take.
const MOST_OFFERS: usize = 2000;
const LONGEST_OFFER: usize = 16 << 10;

/// The options that an engine offers.
#[derive(Debug, Default)]
pub struct OfferedOptions(Vec<OfferedOption>);

#[derive(Debug)]
struct OfferedOption {
    name: String,
    /// The line from its type on: `spin default 16 min 1 max 1024`.
    terms: String,
}

impl OfferedOptions {
    /// Takes note of `line` if it offers an option.
    pub fn read_output(&mut self, line: &str) {
        if self.0.len() < MOST_OFFERS && line.len() < LONGEST_OFFER {
            let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
            if let Some(rest) = line.strip_prefix("option name ") {
                let (name, terms) = rest.split_once(" type ").unwrap_or((rest, ""));
                self.0.push(OfferedOption { name: name.into(), terms: terms.into() });
            }
        }
    }

    fn find(&self, name: &str) -> Option<&OfferedOption> {
        self.0.iter().find(|offer| offer.name.eq_ignore_ascii_case(name))
    }

    /// Sets the engine's `option` to `game`, unless the user has set that option. Returns whether
    /// the engine has the option.
    pub fn set_game(
        &self,
        option: &str,
        game: &str,
        setup: &Setup,
        actions: &mut ActionQueue,
    ) -> Result<bool, String> {
        let Some(offer) = self.find(option) else { return Ok(false) };
        if !setup.options.keys().any(|name| name.eq_ignore_ascii_case(option)) {
            offer.set(game, actions).map_err(|_| {
                format!(
                    "does not play {}: its option {option} has no value `{game}`; use a build that \
                     has it, or another game",
                    setup.game
                )
            })?;
        }
        Ok(true)
    }

    /// Sets the user's options. Engines ignore a wrong one in silence, so it is refused here.
    pub fn set_all(&self, setup: &Setup, actions: &mut ActionQueue) -> Result<(), String> {
        for (name, value) in &setup.options {
            let offer = self.find(name).ok_or_else(|| {
                let names: Vec<&str> = self.0.iter().map(|offer| offer.name.as_str()).collect();
                let offered = if names.is_empty() { "none".into() } else { names.join(", ") };
                format!("has no option `{name}`; it offers {offered}")
            })?;
            offer.set(value, actions).map_err(|allowed| {
                format!("does not take `{value}` for its option `{name}`; it takes {allowed}")
            })?;
        }
        Ok(())
    }
}

impl OfferedOption {
    /// Sends `value`. If the option does not take it, the error lists the values that it does take.
    fn set(&self, value: &str, actions: &mut ActionQueue) -> Result<(), String> {
        let name = &self.name;
        let mut choices: Vec<&str> = self.terms.split(" var ").skip(1).collect();
        match self.terms.split(' ').next() {
            Some("button") => {
                actions.send_line(format!("setoption name {name}"));
                return Ok(());
            }
            Some("check") => choices = vec!["true", "false"],
            Some("spin") => {
                let (least, most) = (self.number("min"), self.number("max"));
                let (least, most) = (least.unwrap_or(f64::MIN), most.unwrap_or(f64::MAX));
                if !value.parse().is_ok_and(|number| (least..=most).contains(&number)) {
                    return Err(format!("a number ({})", self.terms.trim_start_matches("spin ")));
                }
            }
            _ => {}
        }
        let value = match choices.iter().find(|choice| choice.eq_ignore_ascii_case(value)) {
            Some(choice) => choice,
            None if choices.is_empty() => value,
            None => return Err(choices.join(", ")),
        };
        actions.send_line(format!("setoption name {name} value {value}"));
        Ok(())
    }

    fn number(&self, after: &str) -> Option<f64> {
        self.terms.split(' ').skip_while(|word| *word != after).nth(1)?.parse().ok()
    }
}
