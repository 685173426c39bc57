//! Caches the served page, and limits how often its tables are made again.

use std::{sync::Arc, time::Instant};

use agon_model::digest;

/// The pause after each rendering of the page, as a multiple of the time that the rendering took.
/// The pause leaves most of the processor's time to the engines.
const PAUSE_PER_RENDER_TIME: u32 = 10;

/// The page as it was last rendered.
pub struct PageCache {
    pub html: Arc<str>,
    /// A digest of `html`. A browser fetches the page again when it sees this value change.
    pub version: String,
    /// Whether the source has changed since `html` was rendered.
    pub is_stale: bool,
    /// The page is not rendered again before this time, even if it is stale.
    earliest_render: Instant,
}

impl PageCache {
    pub fn empty() -> Self {
        Self {
            html: "".into(),
            version: String::new(),
            is_stale: true,
            earliest_render: Instant::now(),
        }
    }

    /// Calls `render` for a new page, if the page is stale and the pause after the last rendering
    /// is over.
    pub fn update(&mut self, now: Instant, render: impl FnOnce() -> String) {
        if self.is_stale && now >= self.earliest_render {
            self.html = render().into();
            (self.version, self.is_stale) = (digest([&*self.html]), false);
            self.earliest_render = Instant::now() + now.elapsed() * PAUSE_PER_RENDER_TIME;
        }
    }

    /// Lets the next update render a stale page at once.
    pub fn end_pause(&mut self) {
        self.earliest_render = Instant::now();
    }
}
