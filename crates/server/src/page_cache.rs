//! Caches the served pages, and limits how often their tables are made again.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use agon_model::digest;
use agon_report::page::{Page, PageKey};

use crate::pause::Pause;

/// The pages that were asked for least recently are dropped to stay within this size.
const MAX_BYTES: usize = 16 << 20;
const MAX_PAGES: usize = 256;
/// A page that was asked for within this time is being watched.
const WATCHED_TIME: Duration = Duration::from_secs(5);

/// What a page was made from. Each part is a hash.
#[derive(Clone, Copy, PartialEq)]
pub struct Basis {
    /// The games. A page may lag behind them for a pause.
    pub games: u64,
    /// Which runs are playing, and the like. A page follows a change at once.
    pub state: u64,
}

pub struct CachedPage {
    pub page: Page,
    /// A digest of the page. A browser fetches the page again when it sees this value change.
    pub version: String,
    basis: Basis,
    pause: Pause,
}

/// Each page, and when it was last asked for.
#[derive(Default)]
pub struct PageCache(HashMap<PageKey, (Arc<CachedPage>, Instant)>);

impl PageCache {
    /// The page `key`. `render` makes it if it is new, or if its basis has changed and its pause is
    /// over.
    pub fn get(
        &mut self,
        key: &PageKey,
        basis: Basis,
        render: impl FnOnce() -> Page,
    ) -> Arc<CachedPage> {
        let start = Instant::now();
        let old = self.0.remove(key).map(|(old, _)| old).filter(|old| {
            old.basis == basis || old.basis.state == basis.state && !old.pause.is_over()
        });
        let cached = old.unwrap_or_else(|| {
            let page = render();
            let others =
                self.0.values().filter(|(_, asked)| asked.elapsed() < WATCHED_TIME).count();
            let (version, pause) = (digest(page.parts()), Pause::after(start, others));
            Arc::new(CachedPage { page, version, basis, pause })
        });
        while self.0.len() >= MAX_PAGES || self.bytes() > MAX_BYTES {
            let oldest = self.0.values().map(|&(_, asked)| asked).min();
            self.0.retain(|_, (_, asked)| Some(*asked) != oldest);
        }
        self.0.insert(key.clone(), (Arc::clone(&cached), Instant::now()));
        cached
    }

    fn bytes(&self) -> usize {
        self.0.values().flat_map(|(cached, _)| cached.page.parts()).map(str::len).sum()
    }
}
