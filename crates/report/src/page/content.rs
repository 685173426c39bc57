//! One page, and the part of an address that names it.

use std::path::Path;

use agon_model::escape::printable;
use agon_process::real_path;
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use super::{assets, game_list::GameList};

/// Says which page is wanted. With nothing set, it is the first page: an event's own, or a folder's
/// index.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct PageKey {
    /// The key of an event in a folder.
    pub event: Option<String>,
    /// The name of a player, in that event or else in all.
    pub player: Option<String>,
    /// Whether it is the list of a whole folder's games.
    pub all_games: bool,
}

/// What the document shows for one [`PageKey`].
#[derive(Serialize)]
pub struct Page {
    pub(super) title: String,
    /// The HTML above the sections.
    pub(super) heading: String,
    /// The HTML of the sections.
    pub(super) tables: String,
    /// The list of games, if the page has one.
    pub(super) list: Option<Box<RawValue>>,
}

impl Page {
    /// Renders `view` with `template`. The view's `heading` has the title.
    pub(super) fn of(template: &str, view: &Value, list: Option<&GameList>) -> Self {
        Self {
            title: printable(view["heading"]["title"].as_str().unwrap_or_default()).into(),
            heading: assets::render("heading.html", &view["heading"]),
            tables: assets::render(template, view),
            list: list.map(GameList::json),
        }
    }

    /// A page that only says why the wanted one cannot be shown.
    pub fn missing(why: &str) -> Self {
        let trail = [json!({ "label": "First page", "link": "#" })];
        let view = json!({ "heading": { "title": "Not found", "trail": trail }, "why": why });
        Self::of("message.html", &view, None)
    }

    /// The page as the document's script reads it.
    pub fn json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    /// The texts that make up the page.
    pub fn parts(&self) -> [&str; 3] {
        [&self.heading, &self.tables, self.list.as_ref().map_or("null", |list| list.get())]
    }
}

/// A title for the source at `path`: the name of the folder, or of the file without its extension.
pub fn source_name(path: &Path) -> String {
    let path = real_path(path).unwrap_or_else(|_| path.into());
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}
