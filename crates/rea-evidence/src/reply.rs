//! What an agent says as it ends an attempt.

use rea_core::Error;
use serde::{Deserialize, Serialize};

use crate::Answer;

/// An agent's last word.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Said", into = "Said")]
pub enum Reply {
    /// It has only acted.
    #[default]
    None,
    /// Its answer to a question.
    Answer(String),
    /// It says that the task cannot be done.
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
    /// To decline is to take back any answer.
    pub fn of(answer: Option<String>, declined: bool) -> Self {
        if declined { Self::Declined } else { answer.map_or(Self::None, Self::Answer) }
    }

    /// Whether nothing was said.
    pub fn is_none(&self) -> bool {
        *self == Self::None
    }
}

/// What a task wants to be told.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expected {
    /// The answer to its question.
    Answer(Answer),
    /// That it cannot be done.
    Infeasible,
}

impl Expected {
    /// What a task's `answer` and `infeasible` come to.
    pub fn of(answer: Option<Answer>, is_infeasible: bool) -> Result<Option<Self>, Error> {
        match answer {
            None => Ok(is_infeasible.then_some(Self::Infeasible)),
            Some(_) if is_infeasible => Err(Error::input("a task has an `answer` or is `infeasible`, and not both")),
            Some(answer) => answer.validate().map(|()| Some(Self::Answer(answer))),
        }
    }

    /// A reply that is right.
    pub fn right(&self) -> Reply {
        match self {
            Self::Answer(answer) => Reply::Answer(answer.accept.first().cloned().unwrap_or_default()),
            Self::Infeasible => Reply::Declined,
        }
    }
}
