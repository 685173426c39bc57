//! Answers each of the server's routes: the document, a page, the running games, and a replay.

use std::time::Instant;

use agon_report::page::{Document, Page, PageKey};
use hyper::{StatusCode, Uri};
use serde::Serialize;
use serde_json::json;

use crate::{http::HttpResponse, site::Site};

#[derive(Serialize)]
struct VersionedPage<'a> {
    version: &'a str,
    #[serde(flatten)]
    page: &'a Page,
}

pub fn answer(site: &mut Site, uri: &Uri) -> HttpResponse {
    site.asked_at = Some(Instant::now());
    let query = form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let parameter =
        |name| query.clone().find(|(key, _)| key == name).map(|(_, it)| it.into_owned());
    let key = PageKey {
        event: parameter("event"),
        player: parameter("player"),
        all_games: parameter("view").is_some_and(|view| view == "games"),
    };
    match (uri.path(), parameter("id")) {
        ("/", _) => {
            let (first, version) = site.page(&PageKey::default());
            let oldest = site.oldest_event();
            let (version, oldest_event) = (Some(&*version), oldest.as_deref());
            HttpResponse::html(
                Document { version, oldest_event, ..Document::default() }.render(&first),
            )
        }
        ("/page.json", _) => {
            let (page, version) = site.page(&key);
            HttpResponse::json(&VersionedPage { version: &version, page: &page })
        }
        ("/live.json", _) => {
            let version = site.version(&key);
            let running = site.running(key.event.as_deref());
            HttpResponse::json(&json!({
                "version": version,
                "playing": running.is_playing,
                "running": running.games,
                "boards": running.boards,
                "closing": site.is_closing,
            }))
        }
        ("/game.json", Some(id)) => HttpResponse::json(&site.replay(&id)),
        _ => HttpResponse::refusal(StatusCode::NOT_FOUND, "There is no such page."),
    }
}
