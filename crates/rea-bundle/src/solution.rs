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
    /// The task, done.
    pub steps: Vec<Step>,
    /// What is said then.
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    /// What must fail if it is said in place of that, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub wrong_replies: BTreeMap<String, Reply>,
    /// Attempts that must fail, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub near_misses: BTreeMap<String, Vec<Step>>,
    /// What a report says of the checks.
    #[serde(default, skip_serializing_if = "About::is_empty")]
    pub about: About,
}

/// A line of `instances/TASK.jsonl`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Row {
    pub index: usize,
    pub prompt: String,
    pub values: serde_json::Map<String, serde_json::Value>,
    pub steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "Reply::is_none")]
    pub reply: Reply,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer_form: Option<String>,
}
