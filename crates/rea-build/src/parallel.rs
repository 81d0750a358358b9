//! Working in several computers at once.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};
use rea_computer::System;
use rea_core::{Progress, STACK_BYTES};

/// Each computer takes a few hundred megabytes.
const MOST_AT_ONCE: usize = 6;

/// `work` on each item, with the outcomes in order. A replay mostly waits, so unless `system` says
/// otherwise, one more runs than there are cores.
pub fn in_parallel<T: Sync, R: Send>(
    system: &System,
    items: &[T],
    progress: &dyn Progress,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let usual = std::thread::available_parallelism().map_or(2, |cores| cores.get() + 1).min(MOST_AT_ONCE);
    let (workers, count) = (system.jobs.map_or(usual, usize::from).min(items.len()).max(1), AtomicUsize::new(0));
    let one = |(at, item)| {
        let outcome = work(item);
        progress.advance(count.fetch_add(1, Ordering::Relaxed) + 1, items.len());
        (at, outcome)
    };
    progress.advance(0, items.len());
    // A bridge hands the items out in their order, so that a run that is stopped has done the first ones.
    let mut done: Vec<_> = match ThreadPoolBuilder::new().num_threads(workers).stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.install(|| items.iter().enumerate().par_bridge().map(one).collect()),
        Err(_) => items.iter().enumerate().map(one).collect(),
    };
    done.sort_by_key(|(at, _)| *at);
    done.into_iter().map(|(_, outcome)| outcome).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn as_many_work_at_once_as_are_asked_for_and_the_order_is_kept() {
        let (mut system, together) = (System::new("".into()), std::sync::Barrier::new(3));
        system.jobs = std::num::NonZeroUsize::new(3);
        let done = in_parallel(&system, &[1, 2, 3, 4, 5, 6], &(), |item| {
            (together.wait(), (item * 10, std::thread::current().id())).1
        });
        assert_eq!(Vec::from_iter(done.iter().map(|it| it.0)), [10, 20, 30, 40, 50, 60]);
        assert_eq!(std::collections::HashSet::<_>::from_iter(done.iter().map(|it| it.1)).len(), 3);
    }
}
