//! The idle saves of an instance that has a seed of its own.

use rea_core::{Error, is_hidden};
use rea_evidence::State;

use crate::{IdleSave, Instance, Template};

impl Template<'_> {
    /// Whether `save` rewrote a guarded file of which `row` has its own. It then says nothing of the instance's file.
    fn rewrites_own_file(&self, save: &IdleSave, row: &Instance) -> bool {
        let Some(start) = &row.start else { return false };
        let checked = self.task.files();
        let is_guarded = |path: &&String| !is_hidden(path) || checked.contains(path.as_str());
        let is_rewritten = |path: &str| save.state.digest(path).ok() != self.seed.digest(path).ok();
        // A database may keep a save in its write-ahead log.
        let mut own = start.files.keys().chain(&start.removed).filter(is_guarded);
        own.any(|path| is_rewritten(path) || is_rewritten(&format!("{path}-wal")))
    }

    /// The idle saves that have yet to be replayed from the instance's own seed.
    pub fn missing_saves(&self, row: &Instance) -> Vec<&IdleSave> {
        let is_missing = |save: &&IdleSave| !row.idle.contains_key(&save.key) && self.rewrites_own_file(save, row);
        self.idle.iter().filter(|_| self.goals.is_some()).filter(is_missing).collect()
    }

    /// The states after the instance's idle saves. Where it has none of its own, the recording's stands in, with the
    /// instance's files in place of the recorded ones, which the guard must not let back in.
    pub(crate) fn idle_of(&self, row: &Instance, start: &State) -> Result<Vec<State>, Error> {
        let state_after = |save: &IdleSave| match (row.idle.get(&save.key), &row.start) {
            (Some(own), _) => self.folder.end(start, own),
            (None, Some(own)) => self.folder.seed(&save.state, own),
            (None, None) => Ok(save.state.clone()),
        };
        self.idle.iter().map(state_after).collect()
    }
}
