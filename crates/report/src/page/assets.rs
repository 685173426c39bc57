//! Embeds the files of `web/` in the binary, joins them into one document, and makes that
//! document's Content-Security-Policy.

use std::sync::LazyLock;

use agon_model::escape::{printable, printable_lines};
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, HtmlEscape, Value, escape_formatter};
use sha2::{Digest, Sha256};

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        [$(($name, include_str!(concat!("../../web/", $folder, "/", $name)))),+]
    };
}

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    // The library's own filters take long to build, and the templates need only these.
    templates.add_filter("length", |list: Value| list.len());
    templates.add_filter("name", |name: &str| Value::from_safe_string(name_element(name)));
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    // As well as HTML, escape control characters and those that change the direction of text.
    templates.set_formatter(|output, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => {
            escape_formatter(output, state, &printable_lines(text).into())
        }
        _ => escape_formatter(output, state, value),
    });
    let pages = files!("html": "document.html", "heading.html", "event.html", "index.html",
        "player.html", "feedback.html", "message.html");
    let parts = files!("html": "plot.html", "path.html", "tuning.html", "bracket.html",
        "rounds.html", "standings.html", "ratings.html", "crosstable.html", "forfeits.html",
        "opponents.html", "games.html", "viewer.html", "pieces.html");
    for (name, text) in pages.into_iter().chain(parts) {
        templates.add_template(name, text).expect("a built-in template is well formed");
    }
    templates
});

/// A long name is split before its last characters. The styles then shorten it in the middle, since
/// such names often differ only at the end. `dom.js` does the same.
fn name_element(name: &str) -> String {
    const SHORT: usize = 16;
    const END: usize = 8;
    let name = printable(name);
    let length = name.chars().count();
    match name.char_indices().nth(length.saturating_sub(END)).filter(|_| length > SHORT) {
        Some((at, _)) => {
            let [whole, start, end] = [&*name, &name[..at], &name[at..]].map(HtmlEscape);
            format!(
                r#"<bdi class="name long" title="{whole}"><span>{start}</span><span>{end}</span></bdi>"#
            )
        }
        None => format!(r#"<bdi class="name">{}</bdi>"#, HtmlEscape(&name)),
    }
}

pub static STYLE: LazyLock<String> = LazyLock::new(|| {
    files!("css": "theme.css", "layout.css", "tables.css", "crosstable.css", "games.css",
        "forfeits.css", "bracket.css", "charts.css", "board.css", "viewer.css", "live.css",
        "feedback.css", "projector.css")
    .map(|(_, text)| text)
    .concat()
});

/// The JavaScript modules, joined into one script with their `import` statements removed. Each
/// module must be listed after those that it imports. They end up in one scope, so no two may
/// declare the same top-level name.
pub static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let modules = files!("js": "dom.js", "address.js", "scrolling.js", "source.js", "replay.js",
        "board.js", "players.js", "charts.js", "viewer.js", "filters.js", "list.js", "notices.js",
        "sections.js", "projector.js", "boards.js", "watched.js", "pages.js", "live.js", "main.js");
    let without_imports = |(_, text): (&str, &'static str)| {
        let mut pieces = text.split("\nimport ");
        let start = pieces.next();
        start.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once(';')?.1)))
    };
    modules.into_iter().flat_map(without_imports).collect()
});

/// The page's Content-Security-Policy. It allows only the page's own script and style, images in
/// `data:` URLs, and, if `is_served`, requests to the page's server.
pub fn content_security_policy(is_served: bool) -> String {
    static HASHES: LazyLock<[String; 2]> = LazyLock::new(|| {
        // A browser converts line ends to `\n` before it hashes a script or a style.
        let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text.replace("\r\n", "\n")));
        [hash(&SCRIPT), hash(&STYLE)]
    });
    let ([script, style], server) = (&*HASHES, if is_served { "self" } else { "none" });
    format!(
        "default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; \
         img-src data:; connect-src '{server}'; base-uri 'none'; form-action 'none'"
    )
}

/// Renders `template` with the data in `view`.
pub fn render(template: &str, view: &serde_json::Value) -> String {
    render_with(template, Value::from_serialize(view))
}

pub fn render_with(template: &str, values: Value) -> String {
    let page = TEMPLATES.get_template(template).and_then(|page| page.render(values));
    page.expect("the built-in templates fit every view")
}
