//! One task's witness, as `results.json` keeps it: its stages, their graded states, and its screenshots.

use std::collections::BTreeMap;
use std::fmt;

use rea_check::Verdict;
use rea_core::now;
use rea_evidence::Step;
use serde::{Deserialize, Serialize};

use crate::about::About;

/// The system that a witness ran on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Setting {
    /// The distribution's name.
    pub distribution: String,
    /// The app's package and its version.
    pub app: Option<String>,
    /// The app's package and version in the capture, if the witness ran another version.
    pub recorded_with: Option<String>,
    /// The window manager's package and its version.
    pub window_manager: String,
    /// How this system differs from the bundle's base and from the capture's system, in sentences.
    pub differences: Vec<String>,
}

/// One task's witness.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Witnessed {
    /// Whether every stage was as expected.
    pub passed: bool,
    /// The digest of the files that were witnessed. A witness with none is assumed to be of the current files.
    pub digest: Option<String>,
    /// Whether the witness noted no digest, so that `digest` is of the files as a later command found them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub digest_assumed: bool,
    /// When the witness began.
    pub at: String,
    /// How long the witness took.
    pub seconds: u64,
    /// The system that the witness ran on.
    #[serde(flatten)]
    pub setting: Setting,
    /// What an agent is told.
    pub prompt: String,
    /// The four stages, in order: `seed`, `after_edit`, `near_miss` and `after_reset`.
    pub stages: Vec<Stage>,
    /// The steps that do the task.
    pub steps: Vec<String>,
    /// Screenshots taken between the steps.
    pub stills: Vec<Still>,
    /// What the steps changed in the home, leaving out the changes that the app makes by itself.
    pub changes: Vec<ReportedChange>,
    /// The seed's documents that the prompt points to, as lines by path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub documents: BTreeMap<String, Vec<String>>,
    /// The checks as they are written, and the open questions.
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
}

impl Witnessed {
    /// A witness that is about to begin.
    pub fn new(prompt: String, steps: &[Step], setting: Setting) -> Self {
        Self {
            passed: false,
            digest: None,
            digest_assumed: false,
            at: now(),
            seconds: 0,
            setting,
            prompt,
            stages: Vec::new(),
            steps: steps.iter().map(Step::to_string).collect(),
            stills: Vec::new(),
            changes: Vec::new(),
            documents: BTreeMap::new(),
            about: About::default(),
        }
    }
}

/// A screenshot from the middle of a task.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Still {
    /// How many steps had been done.
    pub after_step: usize,
    /// The screenshot's path in the bundle.
    pub screenshot: String,
}

/// One change to the home.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReportedChange {
    /// The path in the home.
    pub file: String,
    /// What happened, in words.
    pub what: String,
    /// Whether the change looks like part of the task.
    pub task: bool,
}

/// How a stage of a witness, or one of its states, came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Every check passes.
    Passes,
    /// At least one check fails.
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
    /// The stage's name.
    pub stage: String,
    /// What the verifier should say.
    pub expected: Outcome,
    /// What the verifier said, or why it said nothing.
    pub outcome: Outcome,
    /// Whether the outcome is as expected, or the stage had nothing to test.
    pub ok: bool,
    /// What is wrong, if anything.
    pub problem: Option<String>,
    /// The states that were graded. The near-miss stage has one for each near miss, and other stages have one.
    pub states: Vec<GradedState>,
}

impl Stage {
    /// Sums up a stage from its graded states. `states` is `None` if the stage was not reached.
    pub fn new(name: &str, expected: Outcome, states: Option<Vec<GradedState>>) -> Self {
        let was_reached = states.is_some();
        let states = states.unwrap_or_default();
        let wrong = states.iter().find(|state| state.outcome != expected || state.problem.is_some());
        let outcome = match wrong {
            Some(state) => state.outcome,
            None if !was_reached => Outcome::NotReached,
            None if states.is_empty() => Outcome::NotTested,
            None => expected,
        };
        let problem = wrong.map(problem_of);
        Self { stage: name.to_owned(), expected, outcome, ok: was_reached && problem.is_none(), problem, states }
    }
}

/// Says what is wrong with a state that did not come out as its stage expects.
fn problem_of(state: &GradedState) -> String {
    let problem = match &state.problem {
        Some(problem) => problem.clone(),
        None if state.outcome == Outcome::Passes => "every check passes".to_owned(),
        None => {
            let failed = state.checks.iter().filter(|verdict| !verdict.passed);
            let failures: Vec<_> =
                failed.map(|verdict| format!("the check {} found {}", verdict.id, verdict.found)).collect();
            failures.join("; ")
        }
    };
    match state.name.split_once(' ') {
        Some((_, near_miss)) => format!("in {near_miss}, {problem}"),
        None => problem,
    }
}

/// One state of the computer in a witness, and the verifier's verdicts on it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GradedState {
    /// The stage's name. For a near miss, a space and the near miss's name follow.
    pub name: String,
    /// Whether the state passed, failed or could not be graded.
    pub outcome: Outcome,
    /// What went wrong apart from the checks.
    pub problem: Option<String>,
    /// The path in the bundle of this state's screenshot.
    pub screenshot: Option<String>,
    /// The verdict of each check.
    pub checks: Vec<Verdict>,
    /// For a near miss, the steps that it adds to the task's steps, and those that it leaves out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub did: Vec<String>,
    /// For a near miss, what it changed in the home, leaving out the changes that the app makes by itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<ReportedChange>,
}

impl GradedState {
    /// A state that the verifier graded.
    pub fn new(name: &str, verdicts: Vec<Verdict>) -> Self {
        let outcome = if rea_check::all_pass(&verdicts) { Outcome::Passes } else { Outcome::Fails };
        Self {
            name: name.into(),
            outcome,
            problem: None,
            screenshot: None,
            checks: verdicts,
            did: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// A state that could not be reached or graded.
    pub fn broken(name: &str, problem: String) -> Self {
        Self { outcome: Outcome::Broke, problem: Some(problem), ..Self::new(name, Vec::new()) }
    }
}
