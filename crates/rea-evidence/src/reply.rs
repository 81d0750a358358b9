//! What an agent says as it ends an attempt.

use rea_core::Error;
use serde::{Deserialize, Serialize};

use crate::Answer;

/// What an agent says when it ends an attempt.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Said", into = "Said")]
pub enum Reply {
    /// The agent said nothing.
    #[default]
    None,
    /// The agent's answer to a question.
    Answer(String),
    /// The agent says that the task cannot be done.
    Declined,
}

/// A reply as it is written: `{answer: TEXT}` or `{declined: true}`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Said {
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    declined: bool,
}

impl From<Said> for Reply {
    fn from(said: Said) -> Self {
        Self::of(said.answer, said.declined)
    }
}

impl From<Reply> for Said {
    fn from(reply: Reply) -> Self {
        Self {
            declined: reply == Reply::Declined,
            answer: if let Reply::Answer(text) = reply { Some(text) } else { None },
        }
    }
}

impl Reply {
    /// Builds a reply from its two written fields. If `declined` is set, `answer` is ignored.
    pub fn of(answer: Option<String>, declined: bool) -> Self {
        if declined { Self::Declined } else { answer.map_or(Self::None, Self::Answer) }
    }

    /// Whether nothing was said.
    pub fn is_none(&self) -> bool {
        *self == Self::None
    }
}

/// The reply that a task expects from the agent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expected {
    /// The task is a question, and this is its answer.
    Answer(Answer),
    /// The task cannot be done, and the agent must say so.
    Infeasible,
}

impl Expected {
    /// Combines and validates a task's `answer` and `infeasible` fields. Returns `None` if neither is set.
    pub fn of(answer: Option<Answer>, is_infeasible: bool) -> Result<Option<Self>, Error> {
        match answer {
            None => Ok(is_infeasible.then_some(Self::Infeasible)),
            Some(_) if is_infeasible => Err(Error::input("a task has an `answer` or is `infeasible`, and not both")),
            Some(answer) => {
                answer.validate()?;
                Ok(Some(Self::Answer(answer)))
            }
        }
    }

    /// Returns a reply that would be graded as right.
    pub fn right(&self) -> Reply {
        match self {
            Self::Answer(answer) => Reply::Answer(answer.accept.first().cloned().unwrap_or_default()),
            Self::Infeasible => Reply::Declined,
        }
    }
}
