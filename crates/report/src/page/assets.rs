//! Embeds the files of `web/`, and joins them into one page.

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
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    // As well as escaping HTML, escape the characters that would change the direction of the text.
    templates.set_formatter(|output, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => {
            escape_formatter(output, state, &printable_lines(text).into())
        }
        _ => escape_formatter(output, state, value),
    });
    for (name, text) in files!("html": "page.html", "plot.html", "path.html", "bracket.html",
        "standings.html", "ratings.html", "crosstable.html", "forfeits.html", "games.html",
        "viewer.html", "pieces.html")
    {
        templates.add_template(name, text).expect("a built-in template is well formed");
    }
    templates
});

static STYLE: LazyLock<String> = LazyLock::new(|| {
    files!("css": "theme.css", "layout.css", "tables.css", "bracket.css",
        "charts.css", "board.css", "viewer.css")
    .map(|(_, text)| text)
    .concat()
});

/// The script's modules, joined into one, each after those that it imports. So no two may declare
/// the same name.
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

/// The Content-Security-Policy: nothing runs or loads but the page's own script and style.
pub fn content_security_policy(is_served: bool) -> String {
    static HASHES: LazyLock<[String; 2]> = LazyLock::new(|| {
        // A browser hashes what it parsed, and it parses any line end as `\n`.
        let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text.replace("\r\n", "\n")));
        [hash(&SCRIPT), hash(&STYLE)]
    });
    let ([script, style], server) = (&*HASHES, if is_served { "self" } else { "none" });
    format!(
        "default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; \
         img-src data:; connect-src '{server}'; base-uri 'none'; form-action 'none'"
    )
}

/// The page for `view`. Its script reads `games`, which is JSON, and `replays`, which has a line
/// for each game.
pub fn render(view: &serde_json::Value, games: &str, replays: &str, is_served: bool) -> String {
    // In JSON, `<` occurs only inside strings. Escaping it there keeps it from ending the script
    // element.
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
    let page = TEMPLATES.get_template("page.html").and_then(|page| page.render(values));
    page.expect("the built-in templates fit every view")
}
