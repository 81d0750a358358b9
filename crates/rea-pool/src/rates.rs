//! How often each task has lately been passed, and choosing tasks by that.

use std::collections::{HashMap, VecDeque};

/// A rate is over this many of a task's latest episodes, so that it follows a policy that learns.
const WINDOW: usize = 20;
/// A task with fewer episodes has no rate yet. It fits every range, so that it gets played.
const FEWEST: usize = 4;
/// A rate is forgotten once the pool has graded this many episodes for each of its tasks, and none of that one.
/// Otherwise a task that was once too hard would never be tried again.
const FORGET_AFTER: u64 = 50;

#[derive(Default)]
struct History {
    grader: String,
    /// Whether each of the latest episodes passed.
    passes: VecDeque<bool>,
    /// What [`Rates::graded`] was after the last of them.
    last_at: u64,
}

/// The latest outcomes of each task.
#[derive(Default)]
pub(crate) struct Rates {
    by_task: HashMap<String, History>,
    /// How many episodes have been graded.
    graded: u64,
}

impl Rates {
    /// Notes an episode's outcome, in a pool of `task_count` tasks.
    pub(crate) fn note(&mut self, task: &str, grader: &str, passed: bool, task_count: usize) {
        self.graded += 1;
        let history = self.by_task.entry(task.to_owned()).or_default();
        if history.grader != grader {
            *history = History { grader: grader.to_owned(), ..History::default() };
        }
        history.passes.push_front(passed);
        history.passes.truncate(WINDOW);
        history.last_at = self.graded;
        let graded = self.graded;
        self.by_task.retain(|_, history| graded - history.last_at < FORGET_AFTER * task_count as u64);
    }

    /// Returns the share of a task's latest episodes that `grader` passed, if there are enough.
    pub(crate) fn of(&self, task: &str, grader: &str) -> Option<f64> {
        let passes = &self.by_task.get(task).filter(|history| history.grader == grader)?.passes;
        if passes.len() < FEWEST {
            return None;
        }
        Some(passes.iter().filter(|passed| **passed).count() as f64 / passes.len() as f64)
    }
}

/// Returns how far `rate` is outside `range`, which is 0 for one inside it and for none.
pub(crate) fn distance(rate: Option<f64>, range: [f64; 2]) -> f64 {
    let [low, high] = range;
    rate.map_or(0.0, |rate| (low - rate).max(rate - high).max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(rates: &mut Rates, task: &str, passed: bool, times: usize) {
        for _ in 0..times {
            rates.note(task, "first", passed, 2);
        }
    }

    #[test]
    fn a_rate_needs_a_few_episodes_and_follows_the_latest() {
        let mut rates = Rates::default();
        play(&mut rates, "sort", false, 3);
        assert_eq!(rates.of("sort", "first"), None);
        play(&mut rates, "sort", true, 1);
        assert_eq!(rates.of("sort", "first"), Some(0.25));
        play(&mut rates, "sort", true, 19);
        assert_eq!(rates.of("sort", "first"), Some(1.0));
    }

    #[test]
    fn a_new_grader_starts_afresh() {
        let mut rates = Rates::default();
        play(&mut rates, "sort", false, 8);
        assert_eq!(rates.of("sort", "second"), None);
        rates.note("sort", "second", true, 2);
        assert_eq!(rates.of("sort", "second"), None);
    }

    #[test]
    fn a_task_that_was_too_hard_comes_back() {
        let mut rates = Rates::default();
        play(&mut rates, "hard", false, 4);
        play(&mut rates, "other", true, 99);
        assert_eq!(distance(rates.of("hard", "first"), [0.25, 0.75]), 0.25);
        play(&mut rates, "other", true, 1);
        assert_eq!(distance(rates.of("hard", "first"), [0.25, 0.75]), 0.0);
    }
}
