//! Completes the options that are to be tuned, from the `option` lines of the engine itself.

use agon_config::{KeyPath, SpecProblem, TuneSpec};
use agon_interchange::{TypedParameter, parse_parameter, read_parameters};
use agon_model::{FileError, Problem, SettingsSource, TunedOption, units::parse_number};
use agon_process::StopFlag;
use agon_protocol::{Failure, Fault, OfferedOption, OfferedOptions};
use agon_rating::tune::Parameter;

use super::{
    context::{Context, ResolveError},
    paths::expand_path,
};
use crate::{
    capacity::default_limits,
    engine_start::{FailedStart, start_engine},
    resolved_engine::ResolvedEngine,
};

/// The options that the spec asks to tune. This starts `engine` once, to hear what it offers.
pub fn resolve_tuned_options(
    context: &mut Context,
    engine: &ResolvedEngine,
) -> Result<Vec<TunedOption>, ResolveError> {
    let TuneSpec { params, file, .. } = context.spec.tune.clone().unwrap_or_default();
    let (key, offers) = (KeyPath::of("tune").key("params"), offers_of(engine)?);
    let mut list =
        List { engine, offers, source: context.source, options: Vec::new(), warnings: Vec::new() };
    for (at, text) in params.iter().flatten().enumerate() {
        let added = parse_parameter(text).and_then(|typed| list.add(typed));
        added.map_err(|problem| key.item(at).blame(problem))?;
    }
    if let Some(file) = file {
        let path = expand_path(context.folder, &file);
        for (line, typed) in read_parameters(&path, &mut context.warnings)? {
            list.add(typed).map_err(|problem| FileError::at_line(&path, line, problem))?;
        }
    }
    if list.options.is_empty() {
        let remedy = match context.source {
            SettingsSource::EventFile => "add [tune], and below it params = [\"NAME\"]",
            SettingsSource::Flags => "give one with --param NAME",
        };
        let cause =
            format!("no option is named for tuning; the engine offers {}", list.offers.names());
        return Err(key.problem(cause, remedy).into());
    }
    context.warnings.extend(list.warnings);
    Ok(list.options)
}

fn offers_of(engine: &ResolvedEngine) -> Result<OfferedOptions, SpecProblem> {
    let (key, protocol) = (KeyPath::of("engine").item(0), engine.config.protocol);
    if !protocol.abilities().takes_options {
        let cause = format!("the engine speaks {protocol}, which has no options to tune");
        return Err(key.key("protocol").problem(cause, "have it speak ugi"));
    }
    let started = start_engine(engine, default_limits(1), &StopFlag::default());
    let started = started.map_err(|FailedStart { failure, .. }| {
        let problem = Problem::plain(format!("it {failure}"));
        key.blame(match failure {
            Failure::Fault(Fault::Late, _) => {
                problem.or_remedy("if it speaks another dialect, name that as its protocol")
            }
            _ => problem,
        })
    })?;
    Ok(started.offered_options().cloned().unwrap_or_default())
}

/// The options so far.
struct List<'a> {
    engine: &'a ResolvedEngine,
    offers: OfferedOptions,
    source: SettingsSource,
    options: Vec<TunedOption>,
    warnings: Vec<String>,
}

impl List<'_> {
    fn add(&mut self, typed: TypedParameter) -> Result<(), Problem> {
        let offer = self.offers.find(&typed.name);
        let offer = offer.map_err(|why| Problem::plain(format!("the engine {why}")))?;
        let name = &offer.name;
        if self.options.iter().any(|option| option.name == *name) {
            return Err(Problem::new(format!("{name} is named twice"), "name it once"));
        }
        TunedOption::check_limit(self.options.len())?;
        let [min, max] = range_of(offer, &typed)?;
        let set =
            self.engine.config.setup.options.iter().rfind(|it| it.0.eq_ignore_ascii_case(name));
        let start = match set {
            Some((_, value)) => parse_number(value).map_err(|problem| problem.within(name))?,
            None => self.start_of(offer, &typed)?,
        };
        let starts_at_default = set.is_none() && offer.number_after("default") == Some(start);

        let shows_decimals = ["default", "min", "max"]
            .iter()
            .any(|it| offer.word_after(it).is_some_and(|it| it.contains('.')));
        let offers_whole = offer.kind() == "spin" && !shows_decimals;
        let is_whole = typed.is_whole.unwrap_or(offers_whole);
        if offers_whole && !is_whole {
            self.warnings.push(format!(
                "{name} is tuned with decimals, though the engine offers it in whole numbers; \
                 check that it reads them"
            ));
        }
        if let Some(number) = [min, max, start].into_iter().find(|it| is_whole && it.fract() != 0.0)
        {
            let remedy = format!(
                "give whole numbers, or a range with decimals such as {name}={min:?}..{max:?}"
            );
            return Err(Problem::new(
                format!("{name} takes whole numbers, and {number} is not one"),
                remedy,
            ));
        }
        if typed.start.is_some_and(|start| !(min..=max).contains(&start)) {
            let cause = format!("the value of {name} is outside {min}..{max}");
            return Err(Problem::new(cause, "give the value, then the least, then the greatest"));
        }
        // Adding 0 turns -0 into 0.
        let [start, min, max] = [start, min, max].map(|number| number + 0.0);
        let option = TunedOption {
            name: name.clone(),
            start,
            starts_at_default,
            min,
            max,
            is_whole,
            c_end: typed.c_end,
        };
        option.parameter().ok_or_else(|| {
            let remedy = format!(
                "give one that is at least {:e} wide, and within ±{:e}",
                Parameter::NARROWEST,
                Parameter::LARGEST
            );
            Problem::new(format!("the range of {name} cannot be tuned"), remedy)
        })?;
        self.options.push(option);
        Ok(())
    }

    /// The value in the parameter's line, or else the engine's default.
    fn start_of(&self, offer: &OfferedOption, typed: &TypedParameter) -> Result<f64, Problem> {
        let name = &offer.name;
        let remedy = match self.source {
            SettingsSource::EventFile => "give it one in the engine's `options`",
            SettingsSource::Flags => "give it one with --option",
        };
        let start = typed.start.or(offer.number_after("default"));
        start.ok_or_else(|| Problem::new(format!("{name} has no number to start from"), remedy))
    }
}

/// The range that the user gave, which must be within the engine's, or else the engine's.
fn range_of(offer: &OfferedOption, typed: &TypedParameter) -> Result<[f64; 2], Problem> {
    let (name, kind) = (&offer.name, offer.kind());
    if ["check", "combo", "button"].contains(&kind) {
        let remedy = "to compare its values, list them in the `options` of an event file";
        return Err(Problem::new(format!("{name} is a {kind}, and not a number"), remedy));
    }
    let [least, most] = ["min", "max"].map(|end| offer.number_after(end));
    let [min, max] = typed.range.or(least.zip(most).map(Into::into)).ok_or_else(|| {
        Problem::new(
            format!("the engine states no range for {name}"),
            format!("give one, as in {name}=0..100"),
        )
    })?;
    if min >= max {
        return Err(Problem::new(
            format!("{name} has the range {min}..{max}"),
            "give one that rises",
        ));
    }
    let (least, most) = (least.unwrap_or(min), most.unwrap_or(max));
    if min < least || max > most {
        let cause = format!("the engine takes {name} only from {least} to {most}");
        return Err(Problem::new(cause, "narrow the range"));
    }
    Ok([min, max])
}
