//! Keeping the replays with a mistake that ended otherwise than the demonstration.

use rea_capture::{Mistake, Take};
use rea_core::{Error, is_hidden};
use rea_evidence::Role;

use super::lab::Lab;

impl Lab<'_> {
    /// Keeps a mistake's take, unless it only took another way to the same end. No person has called it wrong, so no goal
    /// is made to fail it: review lists it if the goals pass it, and the witness tries it if they do not.
    pub(super) fn judge(&mut self, mistake: &Mistake, made: &Take) -> Result<(), Error> {
        let differences = self.changes(&self.evidence.done.state, &made.state)?;
        let differs = differences.iter().any(|change| !is_hidden(&change.file) || self.is_checked(&change.file));
        if differs || self.failure(made)?.is_some() {
            self.keep(made, Role::Wrong, &mistake.label)?;
        }
        Ok(())
    }
}
