//! Does slow work on several items at once, and hands the results on in order.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
    thread,
};

/// Calls `work` for each of `items` on up to `threads` threads, and `take` with each result in the
/// order of the items. After an error of `take`, no more work is begun.
pub fn map_in_parallel<T: Sync, R: Send, E>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (next, (sender, results)) = (AtomicUsize::new(0), crossbeam_channel::unbounded());
    let (next, work) = (&next, &work);
    thread::scope(|scope| {
        let start = |_: &usize| {
            let sender = sender.clone();
            let worker = move || {
                while let at = next.fetch_add(1, SeqCst)
                    && let Some(item) = items.get(at)
                {
                    let _ = sender.send((at, work(item)));
                }
            };
            thread::Builder::new().spawn_scoped(scope, worker).is_ok()
        };
        if threads < 2 || (0..threads.min(items.len())).filter(start).count() == 0 {
            return items.iter().map(work).try_for_each(take);
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (at, result) in results {
            early.insert(at, result);
            while let Some(result) = early.remove(&due) {
                take(result).inspect_err(|_| next.store(items.len(), SeqCst))?;
                due += 1;
            }
        }
        Ok(())
    })
}
