//! What changed between two states, and what is in one file, in the addresses that goals use.

use std::collections::BTreeMap;

use rea_check::{GoalJob, Subject, Takes};
use rea_core::Error;
use rea_evidence::State;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// One change between two states.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Difference {
    /// The path in the home.
    pub file: String,
    /// The address in the file of what changed, as a goal would write it. It is empty for the file as a whole.
    pub address: String,
    /// The other addresses at which the same happened.
    pub also: Vec<String>,
    /// What happened, in words.
    pub what: String,
    /// Why the change is taken for the app's own doing, if it is.
    pub churn: Option<String>,
    /// Whether the change looks like the task.
    pub task: bool,
    /// Whether the prompt itself accounts for the change.
    #[serde(skip_serializing)]
    pub asked: bool,
    /// Whether the change is a new record.
    #[serde(skip_serializing)]
    pub adds: bool,
}

/// All that changed between two states.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Explanation {
    /// The task first, then the other changes, then churn if it was asked for.
    pub changes: Vec<Difference>,
    /// How many changes are churn, by reason.
    pub churn: BTreeMap<String, usize>,
}

/// Describes how `new` differs from `old`, read with the readers of `new`. A `prompt` helps to tell the task, and may be
/// empty.
pub fn explain(old: &Subject, new: &Subject, prompt: &str, with_churn: bool) -> Result<Explanation, Error> {
    let takes = Takes::between(old.state(), new.state(), &new.lens().readers, *new.limits())?;
    GoalJob::new("explain", &takes, json!({"prompt": prompt, "with_churn": with_churn})).ask()
}

/// The records of the files in `seed` that `prompt` names, or else of the person's first files, as lines by path.
pub fn documents(seed: &Subject, prompt: &str) -> Result<BTreeMap<String, Vec<String>>, Error> {
    #[derive(Deserialize)]
    struct Excerpts {
        seed: BTreeMap<String, Vec<String>>,
    }
    let takes = Takes::between(seed.state(), seed.state(), &seed.lens().readers, *seed.limits())?;
    let fields = json!({"prompt": prompt, "files": [], "values": {}, "reply": {}});
    Ok(GoalJob::new("excerpts", &takes, fields).ask::<Excerpts>()?.seed)
}

/// The outline of a file of `state`, or of the records at an `address` in it, with the address of each record.
pub fn outline(state: &Subject, file: &str, address: Option<&str>) -> Result<Value, Error> {
    let takes = Takes::between(&State::of_folders([]), state.state(), &state.lens().readers, *state.limits())?;
    GoalJob::new("outline", &takes, json!({"file": file, "address": address})).ask()
}
