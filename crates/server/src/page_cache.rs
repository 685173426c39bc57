//! Caches the served pages, and limits how often their tables are made again.

use std::{
    cmp::Reverse,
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

struct Entry {
    /// It is dropped when memory is short. The rest stays, so that a poll need not make it again.
    page: Option<Arc<Page>>,
    /// A digest of the page. A browser fetches the page again when it sees this value change.
    version: String,
    basis: Basis,
    pause: Pause,
    asked_at: Instant,
}

#[derive(Default)]
pub struct PageCache(HashMap<PageKey, Entry>);

impl PageCache {
    /// The page `key` and its version. `render` makes it if it is not here, or if its basis has
    /// changed and its pause is over.
    pub fn page(
        &mut self,
        key: &PageKey,
        basis: Basis,
        render: &dyn Fn() -> Page,
    ) -> (Arc<Page>, String) {
        if let Some(Entry { page: Some(page), version, .. }) = self.current(key, basis) {
            return (Arc::clone(page), version.clone());
        }
        self.0.remove(key);
        let (start, page) = (Instant::now(), Arc::new(render()));
        let others = self.0.values().filter(|it| it.asked_at.elapsed() < WATCHED_TIME).count();
        let (version, pause) = (digest(page.parts()), Pause::after(start, others));
        self.make_room();
        let (kept, asked_at) = (Some(Arc::clone(&page)), Instant::now());
        let entry = Entry { page: kept, version: version.clone(), basis, pause, asked_at };
        self.0.insert(key.clone(), entry);
        (page, version)
    }

    /// Like [`Self::page`], for the version alone.
    pub fn version(&mut self, key: &PageKey, basis: Basis, render: &dyn Fn() -> Page) -> String {
        let known = self.current(key, basis).map(|entry| entry.version.clone());
        known.unwrap_or_else(|| self.page(key, basis, render).1)
    }

    /// The entry for `key`, unless it is time to make its page again.
    fn current(&mut self, key: &PageKey, basis: Basis) -> Option<&Entry> {
        let entry = self.0.get_mut(key)?;
        entry.asked_at = Instant::now();
        let may_lag = entry.basis.state == basis.state && !entry.pause.is_over();
        (entry.basis == basis || may_lag).then_some(entry)
    }

    fn make_room(&mut self) {
        while self.0.len() >= MAX_PAGES {
            let oldest = self.0.values().map(|entry| entry.asked_at).min();
            self.0.retain(|_, entry| Some(entry.asked_at) != oldest);
        }
        let (mut entries, mut bytes) = (Vec::from_iter(self.0.values_mut()), 0);
        entries.sort_by_key(|entry| Reverse(entry.asked_at));
        for entry in entries {
            bytes += entry.page.iter().flat_map(|page| page.parts()).map(str::len).sum::<usize>();
            entry.page.take_if(|_| bytes > MAX_BYTES);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn polls_of_more_pages_than_fit_make_none_of_them_again() {
        let (mut cache, renders) = (PageCache::default(), Cell::new(0));
        let render = || {
            renders.set(renders.get() + 1);
            Page::missing(&"x".repeat(MAX_BYTES / 2))
        };
        let keys =
            ["a", "b", "c"].map(|it| PageKey { event: Some(it.into()), ..PageKey::default() });
        let basis = Basis { games: 0, state: 0 };
        for key in keys.iter().chain(&keys) {
            cache.version(key, basis, &render);
        }
        assert_eq!(renders.get(), 3);
        assert_eq!(cache.0.values().filter(|entry| entry.page.is_some()).count(), 2);
        for key in keys.iter().rev() {
            cache.page(key, basis, &render);
        }
        assert_eq!(renders.get(), 4);
    }
}
