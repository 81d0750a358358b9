//! What an agent says as it ends an attempt.

use serde::{Deserialize, Serialize};

use crate::Answer;

/// What every front tells an agent of answers. It is the same for all tasks, so that none that is impossible stands out.
pub const ANSWER_FORMS: &str = "An answer is the value alone, with no other words: a number in digits, a date as \
    YYYY-MM-DD, a time as HH:MM on the 24-hour clock, yes or no, a name or other text as it is written, or a list with \
    commas between its items.";

/// How an agent gives its last word.
#[derive(Debug, Clone, Copy)]
pub enum ReplyBy {
    /// In its last message, as in agentenv.
    Message,
    /// By a tool of the MCP server.
    Tool,
    /// By the pool's last action.
    Action,
}

impl ReplyBy {
    /// How an instruction goes on after its prompt.
    pub const OPENING: &str = "\n\nIf you are asked for an answer, ";

    /// A prompt, with how to answer and how to decline. `form` is the [form](Answer::form) of its own answer.
    pub fn instruction(self, prompt: &str, form: Option<&str>) -> String {
        let (answer, decline) = match self {
            Self::Message => (
                "end your last message with a line that has \"ANSWER:\" and then the answer",
                "end your last message with the line \"INFEASIBLE\"",
            ),
            Self::Tool => ("give it with the tool `task_answer`", "call `task_decline`"),
            Self::Action => ("give it as the `answer` of the action `done`", "end with the action `decline`"),
        };
        let (opening, form) = (Self::OPENING, form.map(|form| format!(" {form}")).unwrap_or_default());
        format!(
            "{prompt}{opening}{answer}. {ANSWER_FORMS}{form} If the task cannot be done, change nothing, and {decline}."
        )
    }
}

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
    pub fn of(answer: Option<Answer>, is_infeasible: bool) -> Result<Option<Self>, String> {
        match answer {
            None => Ok(is_infeasible.then_some(Self::Infeasible)),
            Some(_) if is_infeasible => Err("a task has an `answer` or is `infeasible`, and not both".into()),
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
