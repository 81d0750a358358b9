//! Finding out which packages the app needs though it does not depend on them, by replays with their files masked.

use rea_capture::{Candidate, Conditions, needed};
use rea_core::{Error, Progress};

use super::Lab;
use super::replays::Attempt;

impl Lab<'_> {
    pub(super) fn without(&self, candidates: &[Candidate]) -> Conditions {
        self.masking(candidates.iter().flat_map(|(_, files)| files.clone()).collect())
    }

    fn masking(&self, mut masked: Vec<String>) -> Conditions {
        let mut conditions = self.in_full();
        masked.sort();
        (conditions.masked, conditions.linger) = (masked, self.linger());
        conditions
    }

    /// `bare` is the replay that was made without any of `optional`.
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
        // Each package that is needed takes a search by halves, and one more replay to see that it was the last.
        let (each, mut made) = (optional.len().next_power_of_two().ilog2() as usize + 1, 0_usize);
        let mut attempt = |masked| {
            progress.advance(made, 1 + made.max(1).next_multiple_of(each));
            made += 1;
            self.replays.attempt(&self.shown.steps, &self.masking(masked), 0)
        };
        // A replay can fail for other reasons, so it has only to get as far as one with nothing masked does.
        let control = attempt(Vec::new())?;
        if let Err(problem) = &control {
            self.note(format!(
                "rea could not find out whether the app needs packages that it does not depend on: {problem}."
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
