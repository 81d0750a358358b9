//! Tasks that start where another ends, and the chains that join them into one episode.

use serde::{Deserialize, Serialize};

use crate::Step;

/// How a task's seed was made from the end of another task.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct After {
    /// The task whose demonstration it starts from.
    pub task: String,
    /// The files and folders that its own start added. A chain has them from its beginning.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub brings: Vec<String>,
    /// What else its own start did, such as "has its own `setup`". No chain can do that in the middle of an episode.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alters: Option<String>,
}

/// A task that is several tasks, one after another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chain {
    /// The names of its links, in order.
    pub of: Vec<String>,
    /// For each link but the last, how many steps of the chain's demonstration have been done when it ends.
    pub stops: Vec<usize>,
    /// For each link but the first, how many steps have been done when its apps have started.
    pub starts: Vec<usize>,
}

impl Chain {
    /// Returns, of the demonstration's `steps`, those that start the apps of the link at `at`, and then the link's own.
    pub fn steps_of<'a>(&self, at: usize, steps: &'a [Step]) -> (&'a [Step], &'a [Step]) {
        let before = |marks: &[usize]| at.checked_sub(1).and_then(|it| marks.get(it).copied()).unwrap_or(0);
        let (start, end) = (before(&self.starts), self.stops.get(at).copied().unwrap_or(steps.len()));
        (steps.get(before(&self.stops)..start).unwrap_or_default(), steps.get(start..end).unwrap_or_default())
    }

    /// Returns the stops in `own`, the steps of an instance, which may be more or fewer than the `recorded` ones. The
    /// step after a stop opens the menu, and is the same in both.
    pub fn stops_in(&self, recorded: &[Step], own: &[Step]) -> Vec<usize> {
        let stop_in_own = |stop: &usize| {
            let next = recorded.get(*stop)?.bare();
            let earlier = recorded[..*stop].iter().filter(|step| step.bare() == next).count();
            (0..own.len()).filter(|at| own[*at].bare() == next).nth(earlier)
        };
        self.stops.iter().filter_map(stop_in_own).collect()
    }
}

/// Returns a chain's prompt, if it has none of its own: those of its links, each as a paragraph.
pub fn joined_prompts<'a>(prompts: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(prompts.into_iter().map(str::trim)).join("\n\n")
}
