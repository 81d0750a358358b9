//! Tasks that start where another ends, and the chains that join them into one episode.

use serde::{Deserialize, Serialize};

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
}

/// Returns a chain's prompt, if it has none of its own: those of its links, each as a paragraph.
pub fn joined_prompts<'a>(prompts: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(prompts.into_iter().map(str::trim)).join("\n\n")
}
