//! Format 1 of `results.json`: what has been run on a bundle. `docs/witness.md` describes it.

use std::collections::BTreeMap;
use std::fmt;

use chrono::{SecondsFormat, Utc};
use rea_evidence::Step;
use serde::{Deserialize, Serialize};

use crate::About;

/// The present moment, in RFC 3339's form.
pub(crate) fn now() -> String {
    Utc::now().to_rfc3339_opts(SecondsFormat::Secs, true)
}

/// All that has been run on a bundle.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    pub(crate) format: u64,
    /// The evidence id of the bundle's capture.
    pub evidence: String,
    /// The last witness of each task.
    pub witness: BTreeMap<String, Witnessed>,
    /// Why the last witness made no video, if it made none.
    pub no_video: Option<String>,
    /// Every run of an agent, the oldest first.
    #[serde(default)]
    pub runs: Vec<crate::Run>,
    /// The runs on a task or an env that has changed since. They count again if it changes back.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) outdated_runs: Vec<crate::Run>,
    /// The report and the media that rea wrote.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) files: crate::written::Written,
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
#[non_exhaustive]
pub struct Witnessed {
    /// Whether every stage was as expected.
    pub passed: bool,
    /// The digest of the files that it witnessed. With none, it is of the bundle as that stands.
    #[doc(hidden)]
    pub digest: Option<String>,
    /// Whether the witness noted no digest, so that `digest` is of the files as a later command found them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[doc(hidden)]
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
    pub changes: Vec<Change>,
    /// The checks as they are written, and the open questions.
    #[doc(hidden)]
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
pub struct Change {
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
#[non_exhaustive]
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
#[non_exhaustive]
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
    pub states: Vec<Graded>,
}

impl Stage {
    /// A stage with these states, or `None` for one that was not reached.
    pub fn new(name: &str, expected: Outcome, states: Option<Vec<Graded>>) -> Self {
        let wrong = states.iter().flatten().find(|state| state.outcome != expected || state.problem.is_some());
        let outcome = match (&states, wrong) {
            (None, _) => Outcome::NotReached,
            (_, Some(state)) => state.outcome,
            (Some(states), None) if states.is_empty() => Outcome::NotTested,
            _ => expected,
        };
        let problem = wrong.map(|state| {
            let failed = state.checks.iter().filter(|check| !check.result);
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
#[non_exhaustive]
pub struct Graded {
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
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub did: Vec<String>,
    /// For a near miss, what it changed, without churn.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

impl Graded {
    /// A state with its results, or with why it has none.
    pub fn new(name: &str, checks: Result<Vec<Verdict>, String>) -> Self {
        let outcome = match &checks {
            Ok(checks) if Verdict::all_pass(checks) => Outcome::Passes,
            Ok(_) => Outcome::Fails,
            Err(_) => Outcome::Broke,
        };
        let problem = checks.as_ref().err().cloned();
        let (name, (did, changes)) = (name.to_owned(), Default::default());
        Self { name, outcome, problem, screenshot: None, checks: checks.unwrap_or_default(), did, changes }
    }
}

/// One result of a bundle's verifier.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Verdict {
    /// The check's id.
    pub id: String,
    /// Whether it holds.
    pub result: bool,
    /// What it tests.
    pub description: String,
    /// What the state has.
    pub found: String,
    /// Whether the files had held still.
    pub settled: bool,
    /// Its share of the score beside the others. A bundle that gives none is scored as a whole.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// How much of that share is earned.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
}

impl Verdict {
    /// Whether agentenv would give these results a score of 1.
    pub fn all_pass(results: &[Self]) -> bool {
        !results.is_empty() && results.iter().all(|verdict| verdict.result)
    }

    /// The share of the goals that hold, or 0 if a guard breaks.
    #[doc(hidden)]
    pub fn share(results: &[Self]) -> f64 {
        let weights = || results.iter().filter_map(|it| it.weight.zip(it.score));
        match weights().map(|(weight, _)| weight).sum::<f64>() {
            0.0 => f64::from(Self::all_pass(results)),
            whole => weights().map(|(weight, score)| weight * score).sum::<f64>() / whole,
        }
    }
}
