//! Finding out which packages the app needs though it does not depend on them, by replays with their files masked.

use rea_capture::{Candidate, Conditions, needed};
use rea_core::{Error, Progress};

use super::lab::Lab;
use super::replays::Attempt;

impl Lab<'_> {
    /// Conditions in which the app cannot open the files of the packages `candidates`.
    pub(super) fn without(&self, candidates: &[Candidate]) -> Conditions {
        self.masking(candidates.iter().flat_map(|(_, files)| files.clone()).collect())
    }

    fn masking(&self, mut masked: Vec<String>) -> Conditions {
        masked.sort();
        let mut conditions = self.in_full();
        conditions.masked = masked;
        conditions.linger = self.linger();
        conditions
    }

    /// Records which of the `optional` packages the app needs. `bare` is the replay that was made without any of them.
    pub(super) fn find_packages(
        &mut self,
        optional: &[Candidate],
        bare: &Attempt,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        if self.is_done(bare)? {
            return Ok(());
        }
        progress.stage(&format!("finding which of {} packages the app needs", optional.len()));
        // For the progress bar: each needed package costs a binary search, and one more replay to look for another.
        let per_package = optional.len().next_power_of_two().ilog2() as usize + 1;
        let mut made = 0_usize;
        let mut attempt = |masked| {
            progress.advance(made, 1 + made.max(1).next_multiple_of(per_package));
            made += 1;
            self.replays.attempt(&self.shown.steps, &self.masking(masked), 0)
        };
        // A replay can fail for other reasons, so a masked replay only has to get as far as one with nothing masked.
        let control = attempt(Vec::new())?;
        if let Err(error) = &control {
            self.note(format!(
                "rea could not find out whether the app needs packages that it does not depend on: {error}."
            ));
            return Ok(());
        }
        let must_pass = self.is_done(&control)?;
        let works = |attempt: &Attempt| if must_pass { self.is_done(attempt) } else { Ok(attempt.is_ok()) };
        if !works(bare)? {
            self.writer.manifest.extra_packages = needed(optional, &mut |masked| works(&attempt(masked)?))?;
        }
        Ok(())
    }
}
