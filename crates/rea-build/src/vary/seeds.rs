//! Making an instance's own seed.

use rea_capture::{make_files, set_up};
use rea_core::{Error, PrivateFolder};
use rea_evidence::{CaptureWriter, State};
use rea_family::{Difference, Filled};

use super::proof::Prover;
use crate::experiments::blank_manifest;

impl Prover<'_> {
    /// Makes and keeps an instance's own seed. Returns `None` if all instances use the template's seed.
    pub(super) fn make_seed(&self, filled: &Filled) -> Result<Option<Difference>, Error> {
        let template = self.judge.template;
        let family = &template.family;
        if !family.varies_seed() {
            return Ok(None);
        }
        let files = State::of_files(&filled.files);
        let given = self.whole.state("seed")?.under(&template.folder.given(&self.limits)?).under(&files);
        let made = make_files(self.system, self.capture, &given, &filled.make, &self.limits)?;

        let recorded = family.as_recorded()?;
        let is_in_seed = |path: &str, text: &str| template.seed.read(path).is_ok_and(|bytes| bytes == text.as_bytes());
        // With no setup steps, and the template's files unchanged in the seed, the files can simply be swapped.
        if family.setup.is_empty() && recorded.files.iter().all(|(path, text)| is_in_seed(path, text)) {
            let mut seed = template.seed.clone();
            // A folder that a program makes may have other files than the recording's.
            seed.retain(|path, _| !filled.make.keys().any(|own| rea_core::is_within(path, own)));
            return template.folder.keep_seed(&template.seed, &seed.under(&files).under(&made)).map(Some);
        }
        let scratch = PrivateFolder::new("vary")?;
        let writer = CaptureWriter::create(&scratch.at("states"), blank_manifest(self.capture))?;
        let start = (&given.under(&made), &family.dconf);
        let seed = set_up(self.system, self.capture, start, &filled.setup, self.limits, &writer)?;
        template.folder.keep_seed(&template.seed, &seed).map(Some)
    }
}
