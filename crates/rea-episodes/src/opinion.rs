//! What someone other than the grader says of a group. It never changes a reward.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Whether some work does what its prompt asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
    /// It does.
    Pass,
    /// It misses or damages something.
    Fail,
    /// What the reviewer was shown does not tell.
    Unsure,
}

impl fmt::Display for Judgement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Unsure => "unsure",
        })
    }
}

/// A reviewer's second opinion, or a label.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    /// What it comes to.
    pub verdict: Judgement,
    /// The reason that was given.
    pub why: String,
    /// The id of the episode that was judged.
    pub episode_id: String,
    /// When.
    pub at: String,
}
