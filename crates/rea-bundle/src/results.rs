//! `results.json`: what has been run on a bundle. `docs/witness.md` describes it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use rea_check::Verdict;
use rea_core::{Error, Stored, now};
use rea_evidence::Step;
use serde::{Deserialize, Serialize};

use crate::About;
use crate::facts::Facts;
use crate::layout::RESULTS;
use crate::measured::Run;
use crate::sources::Sources;

/// All that has been run on a bundle.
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
    /// The runs on a task or an env that has changed since. They count again if it changes back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outdated_runs: Vec<Run>,
    /// The report and the media that rea wrote.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: crate::written::FileDigests,
}

impl Results {
    /// Those of a bundle on which nothing has been run.
    pub fn none(facts: &Facts) -> Self {
        let (witness, no_video, runs, outdated_runs, files) = Default::default();
        let (format, evidence) = (Stored::Bundle.format(), facts.evidence.clone());
        Self { format, evidence, witness, no_video, runs, outdated_runs, files }
    }

    /// Reads those of the bundle in `dir`.
    pub fn read(dir: &Path, facts: &Facts) -> Result<Self, Error> {
        let file = dir.join(RESULTS);
        Ok(if file.exists() { rea_yaml::read_stored(&file, Stored::Bundle)?.0 } else { Self::none(facts) })
    }

    /// Ties each result to the files that it is of, and sets aside those whose files have changed.
    pub fn apply_to(&mut self, facts: &Facts, sources: &Sources) {
        self.format = Stored::Bundle.format();
        let now: BTreeMap<_, _> = sources.digests(&facts.tasks).collect();
        let holds = |noted: &mut Option<String>, now: Option<&String>| {
            now.is_some_and(|now| noted.get_or_insert_with(|| now.clone()) == now)
        };
        let mut runs: Vec<Run> = self.outdated_runs.drain(..).chain(self.runs.drain(..)).collect();
        runs.sort_by(|a, b| a.at.cmp(&b.at));
        for mut run in runs {
            let applies = holds(&mut run.digest, now.get(&*run.task).map(|it| &it.run));
            if applies { &mut self.runs } else { &mut self.outdated_runs }.push(run);
        }
        self.witness.retain(|task, it| holds(&mut it.digest, now.get(&**task).map(|it| &it.witness)));
    }
}

/// What a witness ran on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setting {
    /// The distribution's name.
    pub distribution: String,
    /// The app's package and its version.
    pub app: Option<String>,
    /// The same of the capture, where that had another version.
    pub recorded_with: Option<String>,
    /// The window manager's package and its version.
    pub window_manager: String,
    /// How these differ from the bundle's base and from its capture, in sentences.
    pub differences: Vec<String>,
}

/// One task's witness.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Witnessed {
    /// Whether every stage was as expected.
    pub passed: bool,
    /// The digest of the files that it witnessed. With none, it is of the bundle as that stands.
    pub digest: Option<String>,
    /// Whether the witness noted no digest, so that `digest` is of the files as a later command found them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub digest_assumed: bool,
    /// When it began.
    pub at: String,
    /// How long it took.
    pub seconds: u64,
    /// What it ran on.
    #[serde(flatten)]
    pub setting: Setting,
    /// What an agent is told.
    pub prompt: String,
    /// `seed`, `after_edit`, `near_miss` and `after_reset`.
    pub stages: Vec<Stage>,
    /// The steps that do the task.
    pub steps: Vec<String>,
    /// The screen along the way.
    pub stills: Vec<Still>,
    /// What the steps changed, without churn.
    pub changes: Vec<ReportedChange>,
    /// The checks as they are written, and the open questions.
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
}

impl Witnessed {
    /// A witness that is about to begin.
    pub fn new(prompt: String, steps: &[Step], setting: Setting) -> Self {
        let (steps, (stages, stills, changes)) = (steps.iter().map(Step::to_string).collect(), Default::default());
        Self {
            passed: false,
            digest: None,
            digest_assumed: false,
            at: now(),
            seconds: 0,
            setting,
            prompt,
            stages,
            steps,
            stills,
            changes,
            about: About::default(),
        }
    }
}

/// A screenshot from the middle of a task.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Still {
    /// How many steps had been done.
    pub after_step: usize,
    /// Its path in the bundle.
    pub screenshot: String,
}

/// One change to the home.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReportedChange {
    /// The path in the home.
    pub file: String,
    /// What happened, in words.
    pub what: String,
    /// Whether it looks like the task.
    pub task: bool,
}

/// How a stage, or one state of it, came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Every check holds.
    Passes,
    /// A check does not.
    Fails,
    /// There is no verdict: the app did not start, a step did not work, or the verifier raised.
    Broke,
    /// There was no near miss that differs from the seed.
    #[serde(rename = "not tested")]
    NotTested,
    /// An earlier stage broke.
    #[serde(rename = "not reached")]
    NotReached,
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}

/// One stage of a witness.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stage {
    /// Its name.
    pub stage: String,
    /// What the verifier should say.
    pub expected: Outcome,
    /// What came of it.
    pub outcome: Outcome,
    /// Whether that is as expected, or the stage had nothing to test.
    pub ok: bool,
    /// What is wrong, if anything.
    pub problem: Option<String>,
    /// The states that were graded: one, but for the near misses.
    pub states: Vec<GradedState>,
}

impl Stage {
    /// A stage with these states, or `None` for one that was not reached.
    pub fn new(name: &str, expected: Outcome, states: Option<Vec<GradedState>>) -> Self {
        let wrong = states.iter().flatten().find(|state| state.outcome != expected || state.problem.is_some());
        let outcome = match (&states, wrong) {
            (None, _) => Outcome::NotReached,
            (_, Some(state)) => state.outcome,
            (Some(states), None) if states.is_empty() => Outcome::NotTested,
            _ => expected,
        };
        let problem = wrong.map(|state| {
            let failed = state.checks.iter().filter(|check| !check.passed);
            let failed: Vec<_> = failed.map(|check| format!("the check {} found {}", check.id, check.found)).collect();
            let verdict =
                if state.outcome == Outcome::Passes { "every check passes".into() } else { failed.join("; ") };
            let which = state.name.split_once(' ').map(|(_, which)| format!("in {which}, ")).unwrap_or_default();
            which + state.problem.as_ref().unwrap_or(&verdict)
        });
        let ok = states.is_some() && problem.is_none();
        Self { stage: name.to_owned(), expected, outcome, ok, problem, states: states.unwrap_or_default() }
    }
}

/// One state, and the verifier's results on it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GradedState {
    /// The stage's name, and after a space which near miss it is.
    pub name: String,
    /// What came of it.
    pub outcome: Outcome,
    /// What went wrong apart from the checks.
    pub problem: Option<String>,
    /// The path in the bundle of the screen at that moment.
    pub screenshot: Option<String>,
    /// Each check's result.
    pub checks: Vec<Verdict>,
    /// For a near miss, its steps that the task's have not, and those that it leaves out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub did: Vec<String>,
    /// For a near miss, what it changed, without churn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<ReportedChange>,
}

impl GradedState {
    /// A state with the verifier's results.
    pub fn new(name: &str, checks: Vec<Verdict>) -> Self {
        let outcome = if rea_check::all_pass(&checks) { Outcome::Passes } else { Outcome::Fails };
        Self {
            name: name.into(),
            outcome,
            problem: None,
            screenshot: None,
            checks,
            did: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// A state that could not be reached or graded.
    pub fn broken(name: &str, problem: String) -> Self {
        Self { outcome: Outcome::Broke, problem: Some(problem), ..Self::new(name, Vec::new()) }
    }
}
