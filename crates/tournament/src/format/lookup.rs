//! Maps an event's `Format` to the type that implements it.

use agon_model::{Event, Format, TunedOption};

use super::{
    gauntlet::Gauntlet,
    imported::Imported,
    interface::{FormatRules, Properties},
    knockout::Knockout,
    league::LeagueRules,
    round_robin::RoundRobin,
    round_robin_in_rounds::RoundRobinInRounds,
    self_play::SelfPlay,
    sprt::Sprt,
    swiss::Swiss,
    tune::{Tune, tuning_of},
};

/// The rules of the event's format.
pub fn rules_of(event: &Event) -> Box<dyn FormatRules> {
    match event.format {
        Format::RoundRobin if event.has_people() => Box::new(RoundRobinInRounds),
        Format::RoundRobin => Box::new(RoundRobin),
        Format::Gauntlet => Box::new(Gauntlet),
        Format::Swiss { rounds } => Box::new(Swiss { rounds }),
        Format::Knockout => Box::new(Knockout),
        Format::Sprt(hypotheses) => Box::new(Sprt(hypotheses)),
        Format::League { precision, openings } => Box::new(LeagueRules { precision, openings }),
        Format::Tune(_) => Box::new(Tune),
        Format::SelfPlay => Box::new(SelfPlay),
        Format::Imported => Box::new(Imported),
    }
}

/// The properties of the event's format.
pub fn properties_of(event: &Event) -> Properties {
    rules_of(event).properties()
}

/// The options whose values the event's format sets for each pair.
pub fn tuned_options(event: &Event) -> &[TunedOption] {
    tuning_of(event).map_or(&[], |tuning| &tuning.options)
}
