//! Telling whether a mistake made a near miss, or only took another way to the same end.

use rea_capture::{Mistake, Take};
use rea_draft::Difference;
use rea_evidence::{Role, is_hidden};

use super::Lab;
use crate::Error;

impl Lab<'_> {
    /// Keeps a mistake's take if it is surely wrong: the checks reject it, or it has saved a mistyped value of the
    /// prompt. Any other would add a check that might fail right work, so the author is asked instead.
    pub(super) fn judge(&mut self, mistake: &Mistake, made: &Take, again: &Take) -> Result<(), Error> {
        if self.failure(made)?.is_some() {
            return self.keep(made, Role::Wrong, &mistake.label);
        }
        let differences = self.beside_churn(made)?;
        let is_saved = |(meant, typed): &(String, String)| {
            self.task.prompt.contains(meant) && differences.iter().any(|change| change.what.contains(typed))
        };
        if mistake.mistyped.as_ref().is_some_and(is_saved) {
            return self.keep(made, Role::Wrong, &mistake.label);
        }
        let usual = self.beside_churn(again)?;
        if let Some(Difference { file, what, .. }) =
            differences.iter().find(|it| !usual.iter().any(|same| same.what == it.what))
            && differences.len() > usual.len()
        {
            self.note(format!(
                "Replayed {}, {} passes every check, though {file} ends differently: {what}. If that is wrong work, \
                 record it as a near miss.",
                mistake.what, self.task.name
            ));
        }
        Ok(())
    }

    /// How a take's documents and checked files differ from the demonstration's.
    fn beside_churn(&self, take: &Take) -> Result<Vec<Difference>, Error> {
        let mut changes = self.changes(&self.evidence.done.state, &take.state)?;
        changes.retain(|change| !is_hidden(&change.file) || change.asked && self.is_checked(&change.file));
        Ok(changes)
    }
}
