//! `results.json`: what has been run on a bundle. `docs/witness.md` describes it.

use std::collections::BTreeMap;
use std::path::Path;

use rea_core::{Error, Stored};
use serde::{Deserialize, Serialize};

use crate::facts::Facts;
use crate::layout::RESULTS;
use crate::measured::Run;
use crate::sources::Sources;
use crate::witnessed::Witnessed;
use crate::written::FileDigests;

/// The witnesses and the agent runs of a bundle.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Results {
    format: u64,
    /// The evidence id of the bundle's capture.
    pub evidence: String,
    /// The last witness of each task.
    pub witness: BTreeMap<String, Witnessed>,
    /// Why the last witness made no video, if it made none.
    pub no_video: Option<String>,
    /// Every run of an agent, the oldest first.
    #[serde(default)]
    pub runs: Vec<Run>,
    /// The runs whose task or env has changed since. They count again if the change is undone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outdated_runs: Vec<Run>,
    /// The report and the media that rea wrote, with their digests.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: FileDigests,
}

impl Results {
    /// Returns the empty results of a bundle on which nothing has been run.
    pub fn none(facts: &Facts) -> Self {
        Self {
            format: Stored::Bundle.format(),
            evidence: facts.evidence.clone(),
            witness: BTreeMap::new(),
            no_video: None,
            runs: Vec::new(),
            outdated_runs: Vec::new(),
            files: FileDigests::new(),
        }
    }

    /// Reads the results of the bundle in `dir`. They are empty if it has no `results.json`.
    pub fn read(dir: &Path, facts: &Facts) -> Result<Self, Error> {
        let file = dir.join(RESULTS);
        if !file.exists() {
            return Ok(Self::none(facts));
        }
        let (results, _doubts) = rea_yaml::read_stored(&file, Stored::Bundle)?;
        Ok(results)
    }

    /// Compares each result's digest with `sources`. Where the files have changed, a run moves to `outdated_runs` and a
    /// witness is dropped.
    pub fn apply_to(&mut self, facts: &Facts, sources: &Sources) {
        self.format = Stored::Bundle.format();
        let current: BTreeMap<_, _> = sources.digests(&facts.tasks).collect();
        let mut runs: Vec<Run> = self.outdated_runs.drain(..).chain(self.runs.drain(..)).collect();
        runs.sort_by(|a, b| a.at.cmp(&b.at));
        for mut run in runs {
            if current.get(run.task.as_str()).is_some_and(|digests| adopt_or_compare(&mut run.digest, &digests.run)) {
                self.runs.push(run);
            } else {
                self.outdated_runs.push(run);
            }
        }
        self.witness.retain(|task, witnessed| {
            current.get(task.as_str()).is_some_and(|digests| adopt_or_compare(&mut witnessed.digest, &digests.witness))
        });
    }
}

/// Returns whether a result's `noted` digest is the `current` one. A result with no digest is given the current one.
fn adopt_or_compare(noted: &mut Option<String>, current: &str) -> bool {
    noted.get_or_insert_with(|| current.to_owned()) == current
}
