//! The HTML document around a page, with the styles and the script.

use minijinja::{Value, context};

use super::{
    assets::{SCRIPT, STYLE, content_security_policy, render_with},
    content::Page,
};

/// The HTML document that shows the pages of one source.
#[derive(Default)]
pub struct Document<'a> {
    /// If a server sends it, the version of its first page. Its script then asks that server for
    /// the other pages and for the replays.
    pub version: Option<&'a str>,
    /// For a folder, the key of its oldest event, or an empty text if it has none.
    pub oldest_event: Option<&'a str>,
    /// In a file, the other pages, as a JSON array.
    pub pages: &'a str,
    /// In a file, a line for each replay.
    pub replays: &'a str,
}

impl Document<'_> {
    /// The document, which opens at the page `first`.
    pub fn render(&self, first: &Page) -> String {
        // A `</script>` in the data would end the element that holds it. In JSON, `<` occurs only
        // inside strings, where it can safely be written as an escape.
        let embedded = |json: &str| Value::from_safe_string(json.replace('<', "\\u003c"));
        let safe = |html: &str| Value::from_safe_string(html.into());
        let [heading, tables, list] = first.parts();
        let values = context! {
            version => self.version,
            is_folder => self.oldest_event.is_some(),
            oldest_event => self.oldest_event,
            policy => safe(&content_security_policy(self.version.is_some())),
            style => safe(&STYLE),
            script => safe(&SCRIPT),
            title => first.title,
            heading => safe(heading),
            tables => safe(tables),
            list => embedded(list),
            pages => embedded(self.pages),
            replays => embedded(self.replays),
        };
        render_with("document.html", values)
    }
}
