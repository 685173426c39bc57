//! Embeds the files of `web/` in the binary, joins them into one page, and makes that page's
//! Content-Security-Policy.

use std::sync::LazyLock;

use agon_model::escape::printable_lines;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, Value, context, escape_formatter};
use sha2::{Digest, Sha256};

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        [$(($name, include_str!(concat!("../../web/", $folder, "/", $name)))),+]
    };
}

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    // The library's own filters take long to build, and the templates need only this one.
    templates.add_filter("length", |list: Value| list.len());
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    // As well as HTML, escape control characters and those that change the direction of text.
    templates.set_formatter(|output, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => {
            escape_formatter(output, state, &printable_lines(text).into())
        }
        _ => escape_formatter(output, state, value),
    });
    for (name, text) in files!("html": "page.html", "report.html", "feedback.html", "plot.html", "path.html", "bracket.html",
        "rounds.html", "standings.html", "ratings.html", "crosstable.html", "forfeits.html", "games.html",
        "viewer.html", "pieces.html")
    {
        templates.add_template(name, text).expect("a built-in template is well formed");
    }
    templates
});

static STYLE: LazyLock<String> = LazyLock::new(|| {
    files!("css": "theme.css", "layout.css", "tables.css", "bracket.css",
        "charts.css", "board.css", "viewer.css", "feedback.css")
    .map(|(_, text)| text)
    .concat()
});

/// The JavaScript modules, joined into one script with their `import` statements removed. Each
/// module must be listed after those that it imports. They end up in one scope, so no two may
/// declare the same top-level name.
static SCRIPT: LazyLock<String> = LazyLock::new(|| {
    let modules = files!("js": "dom.js", "replay.js", "board.js", "players.js", "charts.js",
        "viewer.js", "filters.js", "list.js", "live.js", "main.js");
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

/// Renders `template` with the data in `view`. `games` (the list of games, as JSON) and
/// `replays` (a line for each game) are embedded for the page's script to read.
pub fn render(
    template: &str,
    view: &serde_json::Value,
    games: &str,
    replays: &str,
    is_served: bool,
) -> String {
    // A `</script>` in the data would end the element that holds it. In JSON, `<` occurs only
    // inside strings, where it can safely be written as an escape.
    let embedded = |json: &str| Value::from_safe_string(json.replace('<', "\\u003c"));
    let values = context! {
        is_served,
        policy => Value::from_safe_string(content_security_policy(is_served)),
        style => Value::from_safe_string(STYLE.clone()),
        script => Value::from_safe_string(SCRIPT.clone()),
        games => embedded(games),
        replays => embedded(replays),
        ..Value::from_serialize(view)
    };
    let page = TEMPLATES.get_template(template).and_then(|page| page.render(values));
    page.expect("the built-in templates fit every view")
}
