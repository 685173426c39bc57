//! What agon keeps on disk: journals, logs and event folders.
//!
//! An event's folder has one source of truth, its [`Journal`]. The journal holds the event, then
//! each finished game, with any rulings among the games. [`read_index`] reads a journal into
//! memory, and a [`GameReader`] fetches a whole game from it. A [`Source`] is whatever a user may
//! point a command at: one folder, a folder of folders, or a file of results.
//!
//! This crate is internal to agon, so its interface changes without notice.

mod atomic_write;
mod catalog;
mod collection;
mod combined_games;
mod combined_summaries;
mod duplicate_games;
mod event_folder;
mod event_summary;
mod export;
mod fresh_start;
mod game_reader;
mod game_search;
mod human_games;
mod import_folder;
mod index_cache;
mod journal;
mod journal_line;
mod journal_line_parser;
mod journal_lock;
mod journal_reader;
pub mod kept;
pub mod log_files;
mod lookalike_names;
mod loose_files;
pub mod merge;
mod named_files;
mod rating_warnings;
mod source;
mod timeline;
pub mod typed;
mod unrated_game;

pub use atomic_write::replace_file;
pub use catalog::{Catalog, CatalogEvent};
pub use combined_games::CombinedGames;
pub use combined_summaries::{CombinedSummaries, Names};
pub use event_folder::{
    JOURNAL, Location, event_folders, has_journal, has_nonempty_journal, is_folder_of_events,
    locate,
};
pub use event_summary::{EventSummary, GameResult};
pub use export::export;
pub use fresh_start::set_aside;
pub use game_reader::GameReader;
pub use game_search::{find_game, find_ruled_game};
pub use human_games::HumanGames;
pub use import_folder::{ImportCounts, ImportFolder};
pub use index_cache::{cache_index, read_if_rated, read_with_cache};
pub use journal::Journal;
pub use journal_line::JournalLine;
pub use journal_reader::{catch_up, read_even_if_empty, read_index};
pub use lookalike_names::lookalike_names;
pub use named_files::path_for;
pub use rating_warnings::{rating_warnings, repeated_tables, warnings_across_events};
pub use source::{Source, no_event};
pub use timeline::{Period, Timeline};
pub use unrated_game::UnratedGame;
