//! How a bundle's tasks and their instances are done.

use std::collections::BTreeMap;

use rea_evidence::{Reply, Step};
use serde::{Deserialize, Serialize};

use crate::about::About;

/// `witness/TASK.yaml`: how to do a task, and how to miss it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    /// The format of the bundle.
    pub format: Option<u64>,
    /// The steps that do the task.
    pub steps: Vec<Step>,
    /// The right reply to give once the steps are done.
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    /// Replies that must fail even after the right steps, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub wrong_replies: BTreeMap<String, Reply>,
    /// Attempts that must fail, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub near_misses: BTreeMap<String, Vec<Step>>,
    /// What a report says of the checks.
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
}

/// One proven instance of a template: a line of `instances/TASK.jsonl`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Row {
    /// The instance's number, as in `add-item/17`.
    pub index: usize,
    /// The prompt, with this instance's values filled in.
    pub prompt: String,
    /// The value of each of the template's params.
    pub values: serde_json::Map<String, serde_json::Value>,
    /// The steps that do the instance.
    pub steps: Vec<Step>,
    /// The right reply to give once the steps are done.
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    /// A sentence for the agent on the form that the answer must have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_form: Option<String>,
}
