//! The `option` and `setoption` lines that UGI and UCI share.

use crate::{referee_side::ActionQueue, setup::Setup};

/// The most options that are recorded for an engine. No real engine has so many, but the limit
/// bounds the memory that a flood of `option` lines can take.
const MAX_OPTIONS: usize = 2000;
const MAX_OPTION_LINE_BYTES: usize = 16 << 10;

/// The options that an engine offers.
#[derive(Debug, Default)]
pub struct OfferedOptions(Vec<OfferedOption>);

#[derive(Debug)]
struct OfferedOption {
    name: String,
    /// The part of the `option` line after the word `type`, such as `spin default 16 min 1 max
    /// 1024`.
    definition: String,
}

impl OfferedOptions {
    /// Records the option that `line` declares, if it is an `option` line.
    pub fn read_output(&mut self, line: &str) {
        if self.0.len() < MAX_OPTIONS && line.len() < MAX_OPTION_LINE_BYTES {
            let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
            if let Some(rest) = line.strip_prefix("option name ") {
                let (name, definition) = rest.split_once(" type ").unwrap_or((rest, ""));
                self.0.push(OfferedOption { name: name.into(), definition: definition.into() });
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

    /// Sets the options that the user gave. An engine would silently ignore an unknown option or a
    /// bad value, so those are errors here.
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
    /// Sends the `setoption` line for `value`. If the option does not accept that value, the error
    /// describes the values that it accepts.
    fn set(&self, value: &str, actions: &mut ActionQueue) -> Result<(), String> {
        let name = &self.name;
        let mut choices: Vec<&str> = self.definition.split(" var ").skip(1).collect();
        match self.definition.split(' ').next() {
            Some("button") => {
                actions.send_line(format!("setoption name {name}"));
                return Ok(());
            }
            Some("check") => choices = vec!["true", "false"],
            Some("spin") => {
                let (least, most) = (self.number_after("min"), self.number_after("max"));
                let (least, most) = (least.unwrap_or(f64::MIN), most.unwrap_or(f64::MAX));
                if !value.parse().is_ok_and(|number| (least..=most).contains(&number)) {
                    return Err(format!(
                        "a number ({})",
                        self.definition.trim_start_matches("spin ")
                    ));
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

    fn number_after(&self, keyword: &str) -> Option<f64> {
        self.definition.split(' ').skip_while(|word| *word != keyword).nth(1)?.parse().ok()
    }
}
