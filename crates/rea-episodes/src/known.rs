//! `witness/TASK.changes.json` in a bundle: what the demonstration and the right examples changed. Episodes are
//! compared with that, so grouping them needs neither the capture nor the bundle.

use std::path::Path;

use rea_check::Task;
use rea_core::{Error, Limits, folder_of};
use rea_evidence::{NamedReader, State};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::changes::{Attempt, Change};
use crate::episode::Episode;
use crate::kept::Kept;

/// The changes that are known to be right for one task.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Known {
    /// The task's prompt, with any recorded values in it.
    pub(crate) prompt: String,
    /// The paths that its goals read.
    pub(crate) files: Vec<String>,
    pub(crate) readers: Vec<NamedReader>,
    pub(crate) demonstration: Vec<Change>,
    /// Those of each other right take, and of each example that passes.
    pub(crate) examples: Vec<Vec<Change>>,
}

impl Known {
    /// Describes the `right` takes of `task`, the demonstration first, and its examples that pass. `values` are those
    /// that it was recorded with. The bundle has only the paths for which `is_shipped` holds.
    pub fn of(
        task: &Task,
        seed: &State,
        right: &[State],
        values: &Map<String, Value>,
        is_shipped: &dyn Fn(&str) -> bool,
        limits: Limits,
    ) -> Result<Self, Error> {
        let files = task.files().into_iter().map(str::to_owned).collect();
        let mut known = Self { prompt: task.prompt.clone(), files, readers: task.readers.clone(), ..Self::default() };
        let changes_in = |known: &Self, state: &State| {
            let [mut seed, mut end] = [seed.clone(), state.clone()];
            seed.retain(|path, _| is_shipped(path));
            end.retain(|path, _| is_shipped(path));
            let (files, readers, reply) = (&known.files, &known.readers, &task.right_reply());
            Attempt { seed, seed_keys: None, end, reply, prompt: &task.prompt, values, files, readers }.changes(limits)
        };
        for (at, state) in right.iter().enumerate() {
            let changes = changes_in(&known, state)?;
            if at == 0 {
                known.demonstration = changes;
            } else {
                known.examples.push(changes);
            }
        }
        let examples = task.bound.iter().filter_map(|bound| bound.task["examples"].as_array()).flatten();
        for state in examples.filter(|it| it["expect"] == "pass").filter_map(|it| it["state"].as_str()) {
            let named = task.file.as_deref().map_or(Path::new("."), folder_of).join(state);
            let changes = if Episode::is_at(&named) {
                known.attempt_in(&Kept::open(&named)?)?.changes(limits)?
            } else {
                changes_in(&known, &State::open(&named, &limits)?)?
            };
            known.examples.push(changes);
        }
        Ok(known)
    }

    /// What the bundle of an episode knew, if it said.
    pub(crate) fn at_start_of(kept: &Kept) -> Result<Option<Self>, Error> {
        kept.start.known.as_ref().map(|digest| kept.store.get_json(digest)).transpose()
    }

    /// Returns an episode as an attempt at this task.
    pub(crate) fn attempt_in<'a>(&'a self, kept: &'a Kept) -> Result<Attempt<'a>, Error> {
        Ok(Attempt {
            seed: kept.seed_state()?,
            seed_keys: kept.seed.dconf.as_ref().map(|digest| kept.store.get(digest)).transpose()?,
            end: kept.state()?,
            reply: kept.reply(),
            prompt: &kept.start.prompt,
            values: kept.values(),
            files: &self.files,
            readers: &self.readers,
        })
    }
}
