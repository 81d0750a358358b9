//! Working in several computers at once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use rea_computer::System;
use rea_evidence::Progress;

/// Views are walked by recursion, and `--limit depth=N` lets them be deep. Untouched stack costs nothing.
pub const STACK_BYTES: usize = 256 << 20;

/// Each computer takes a few hundred megabytes.
const MOST_AT_ONCE: usize = 6;

/// `work` on each item, with the outcomes in order. A replay mostly waits, so unless `system` says
/// otherwise, one more runs than there are cores.
pub(crate) fn in_parallel<T: Sync, R: Send>(
    system: &System,
    items: &[T],
    progress: &dyn Progress,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let usual = std::thread::available_parallelism().map_or(2, |cores| cores.get() + 1).min(MOST_AT_ONCE);
    let workers = system.jobs.map_or(usual, usize::from);
    let waiting = Mutex::new(items.iter().enumerate());
    let next = || waiting.lock().expect("no holder panics").next();
    let count = AtomicUsize::new(0);
    let tell = |_: &_| progress.advance(count.fetch_add(1, Ordering::Relaxed) + 1, items.len());
    let worker = || std::iter::from_fn(next).map(|(at, item)| (at, work(item))).inspect(tell).collect::<Vec<_>>();
    progress.advance(0, items.len());
    let mut done: Vec<_> = std::thread::scope(|scope| {
        let start = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..workers.min(items.len())).filter_map(start).collect();
        let own = worker();
        others.into_iter().flat_map(|other| other.join().expect("no worker panics")).chain(own).collect()
    });
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, outcome)| outcome).collect()
}
