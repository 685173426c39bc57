//! Says where to move a key that was written in the wrong table.

use agon_model::keyword::find_keyword;

use crate::{
    marked_problem::MarkedProblem,
    spec::{EngineSpec, EventSpec, OpeningsSpec, PlayerSpec, SprtSpec, TuneSpec},
    table::all_keys,
};

/// If the problem is an unknown key that another table accepts, changes the remedy to say where to
/// move the key.
pub fn with_misplaced_key_hint(mut marked: MarkedProblem) -> MarkedProblem {
    let tables = [
        (
            all_keys::<EventSpec>(),
            "it is a key of the whole event; move it above the first [table]",
        ),
        (all_keys::<EngineSpec>(), "it is a key of an engine; move it below an [[engine]] line"),
        (all_keys::<PlayerSpec>(), "it is a key of a person; move it below a [[player]] line"),
        (all_keys::<OpeningsSpec>(), "move it below an [openings] line"),
        (all_keys::<SprtSpec>(), "move it below an [sprt] line"),
        (all_keys::<TuneSpec>(), "move it below a [tune] line"),
    ];
    if let Some(typed) = &marked.unknown_key
        && let Some((_, hint)) = tables.iter().find(|(keys, _)| find_keyword(typed, keys).is_some())
    {
        marked.problem.remedy = Some((*hint).into());
    }
    marked
}
