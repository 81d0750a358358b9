//! What a task is proposed from, and reviewed against.

use std::path::Path;
use std::sync::Arc;

use rea_check::{GoalJob, Subject, Takes};
use rea_core::Error;
use rea_evidence::{Expected, NamedReader, World};
use serde_json::{Map, Value, json};

/// A state, and what to call it in a message.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct NamedState {
    pub name: String,
    pub state: Subject,
}

/// A task's takes.
#[derive(Debug, Clone)]
pub struct Evidence {
    /// The state that every take starts from.
    pub seed: NamedState,
    /// The end of the demonstration.
    pub done: NamedState,
    /// Other right takes.
    pub right: Vec<NamedState>,
    /// The author's near misses.
    pub wrong: Vec<NamedState>,
    /// Takes in which nothing was edited.
    pub idle: Vec<NamedState>,
    /// Replays with a step left out or mistyped, each named by what was done. Nobody has said that they are wrong.
    pub doubtful: Vec<NamedState>,
    /// What the agent must reply, if the task is a question or cannot be done.
    pub expected: Option<Expected>,
    /// The programs that read files which rea does not know.
    pub readers: Vec<NamedReader>,
    /// The defaults of the app's dconf keys, by their full paths.
    pub defaults: Map<String, Value>,
    /// For a chain, the takes of each link.
    pub links: Vec<Evidence>,
    /// What the computer was set to.
    pub world: World,
}

impl Evidence {
    /// Returns evidence with only what every task needs: a seed and a demonstration.
    pub fn new(seed: NamedState, done: NamedState) -> Self {
        let (right, wrong, idle, doubtful, expected, readers, defaults, links, world) = Default::default();
        Self { seed, done, right, wrong, idle, doubtful, expected, readers, defaults, links, world }
    }

    /// The states that goals are bound to.
    pub fn basis(&self) -> Result<Arc<Takes>, Error> {
        let idle = Vec::from_iter(self.idle.iter().map(|take| take.state.state()));
        let (seed, done) = (self.seed.state.state(), self.done.state.state());
        let links = self.links.iter().map(Self::basis).collect::<Result<_, _>>()?;
        let takes = Takes::new(seed, done, &idle, &self.defaults, &self.readers, *self.seed.state.limits())?;
        Ok(Arc::new(takes.with_links(links).made_in(&self.world)))
    }

    /// Reads the defaults of the dconf keys that the task is about from the schemas of the system in `root`.
    pub fn learn_defaults(&mut self, root: &Path) -> Result<(), Error> {
        let fields = json!({"schemas": root.join("usr/share")});
        let defaults = GoalJob::new("defaults", &*self.basis()?, fields).ask::<Map<_, _>>()?;
        self.defaults.extend(defaults);
        Ok(())
    }

    /// Returns every state but the doubtful replays, each with whether it should pass.
    pub fn takes(&self) -> impl Iterator<Item = (&NamedState, bool)> {
        let passing = [&self.done].into_iter().chain(&self.right).map(|take| (take, true));
        let failing = self.wrong.iter().chain(&self.idle).map(|take| (take, false));
        [(&self.seed, false)].into_iter().chain(passing).chain(failing)
    }
}
