//! The messages of OpenEnv's WebSocket protocol. The doc comments on their fields are served at `/schema`.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_check::Verdict;
use rea_evidence::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::actions::AgentAction;

/// The size limit of one message from a client.
pub(crate) const MOST_MESSAGE_BYTES: usize = 1 << 20;
/// The most actions that one step may have.
pub(crate) const MOST_ACTIONS: usize = 100;

/// The `data` of a step.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct StepRequest {
    /// Done in order, up to the first that is bad. `done` or `decline` comes last.
    #[schemars(with = "Vec<AgentAction>")]
    pub(crate) actions: Vec<Value>,
    /// The agent's reasoning, which is kept with the step. Anything but a text is kept as its JSON.
    #[schemars(with = "Option<String>")]
    pub(crate) thought: Option<Value>,
}

#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Observation {
    /// The episode's name: the reset's `episode_id`, or else one that the pool made.
    pub(crate) episode_id: String,
    /// What to do. Only a reset has this, and the `task` and `index` that it chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) instruction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) task: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) index: Option<usize>,
    /// At a reset, the share of the task's latest episodes that passed, if there have been enough.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) pass_rate: Option<f64>,
    /// A PNG file in base64. If the computer has died, it is the last that there was.
    #[serde(serialize_with = "in_base64")]
    #[schemars(with = "String")]
    pub(crate) screenshot: Vec<u8>,
    /// What is in view in the apps' accessibility trees, if the reset asked for it with `tree: true`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<serde_json::Map<String, Value>>>")]
    pub(crate) tree: Option<Vec<Value>>,
    /// Whether an app did not answer in time, so that `tree` lacks some or all of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(with = "Option<bool>")]
    pub(crate) tree_is_partial: bool,
    /// The last of `zooms`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) zoom: Option<String>,
    /// A PNG file in base64 for each `zoom` of the step.
    #[serde(serialize_with = "each_in_base64", skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Option<Vec<String>>")]
    pub(crate) zooms: Vec<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) cursor_position: Option<Point>,
    /// What was wrong with an action or, with `done`, why there is no reward.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    /// Whether every check holds. This and the rest come only at the end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) passed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<serde_json::Map<String, Value>>>")]
    pub(crate) checks: Option<Vec<Verdict>>,
    /// The digest of the grader that gave the reward.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) grader: Option<String>,
    /// Why the episode was graded as it stood, such as that the app crashed. The reward counts all the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flag: Option<String>,
    /// Whether the limit on steps or on time ended the episode.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[schemars(with = "Option<bool>")]
    pub(crate) truncated: bool,
}

fn in_base64<S: serde::Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn each_in_base64<S: serde::Serializer>(files: &[Vec<u8>], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(files.iter().map(|bytes| BASE64_STANDARD.encode(bytes)))
}

/// The `data` of the pool's reply to a reset or a step.
#[derive(Debug, Default, Serialize)]
pub(crate) struct StepResult {
    pub(crate) observation: Observation,
    pub(crate) reward: Option<f64>,
    pub(crate) done: bool,
}
