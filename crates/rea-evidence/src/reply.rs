//! What an agent says as it ends an attempt.

use serde::{Deserialize, Serialize};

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
    /// Any one of these.
    Answer(Vec<String>),
    /// That it cannot be done.
    Infeasible,
}

impl Expected {
    /// What a task's `answer` and `infeasible` come to.
    pub fn of(answers: Option<Vec<String>>, is_infeasible: bool) -> Result<Option<Self>, String> {
        match answers {
            None => Ok(is_infeasible.then_some(Self::Infeasible)),
            Some(_) if is_infeasible => Err("a task has an `answer` or is `infeasible`, and not both".into()),
            Some(all) if all.is_empty() || all.iter().any(|it| !it.contains(char::is_alphanumeric)) => {
                Err("each `answer` needs a letter or a digit".into())
            }
            Some(all) => Ok(Some(Self::Answer(all))),
        }
    }

    /// A reply that is right.
    pub fn right(&self) -> Reply {
        match self {
            Self::Answer(accepted) => Reply::Answer(accepted.first().cloned().unwrap_or_default()),
            Self::Infeasible => Reply::Declined,
        }
    }
}
