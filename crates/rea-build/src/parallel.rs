//! Working in several computers at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use rea_computer::System;
use rea_core::{Progress, STACK_BYTES};

/// The most computers to run at once by default. Each takes a few hundred megabytes of memory.
const MOST_AT_ONCE: usize = 6;

/// Runs `work` on each item in several threads, and returns the outcomes in the items' order. A replay mostly waits, so
/// unless `system.jobs` is set, there is one more thread than there are cores.
pub fn in_parallel<T: Sync, R: Send>(
    system: &System,
    items: &[T],
    progress: &dyn Progress,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let usual = std::thread::available_parallelism().map_or(2, |cores| cores.get() + 1).min(MOST_AT_ONCE);
    let workers = system.jobs.map_or(usual, usize::from).min(items.len()).max(1);
    let finished = AtomicUsize::new(0);
    let run_item = |(at, item)| {
        let outcome = work(item);
        progress.advance(finished.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        (at, outcome)
    };
    progress.advance(0, items.len());
    // `par_bridge` hands the items out in order, so that a run that is interrupted has done the first ones.
    let mut done: Vec<_> = match ThreadPoolBuilder::new().num_threads(workers).stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.install(|| items.iter().enumerate().par_bridge().map(run_item).collect()),
        Err(_) => items.iter().enumerate().map(run_item).collect(),
    };
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, outcome)| outcome).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_many_work_at_once_as_are_asked_for_and_the_order_is_kept() {
        let mut system = System::new("".into());
        system.jobs = std::num::NonZeroUsize::new(3);
        let together = std::sync::Barrier::new(3);
        let done = in_parallel(&system, &[1, 2, 3, 4, 5, 6], &(), |item| {
            together.wait();
            (item * 10, std::thread::current().id())
        });
        let (outcomes, threads): (Vec<_>, std::collections::HashSet<_>) = done.into_iter().unzip();
        assert_eq!(outcomes, [10, 20, 30, 40, 50, 60]);
        assert_eq!(threads.len(), 3);
    }
}
