//! What a draft could not decide, kept in the task file with all that an answer needs.

use rea_core::Error;
use serde::{Deserialize, Serialize};

use crate::{Check, Task};

/// The choice that adds a question's checks to its task. Any other leaves them out.
pub const YES: &str = "yes";

/// Something that only a task's author knows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// It stays the same from one draft to the next.
    pub id: String,
    /// What is asked.
    pub text: String,
    /// The answers that it takes. Each begins with a letter of its own.
    pub choices: Vec<String>,
    /// The choice that the checks follow until it is answered.
    pub guess: String,
    /// The checks that `yes` adds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
}

impl Task {
    /// The questions that have no answer yet.
    pub fn open_questions(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().filter(|question| !self.answers.contains_key(&question.id))
    }

    /// Keeps an answer, and adds or takes out the checks that hang on it.
    pub fn answer(&mut self, id: &str, choice: &str) -> Result<(), Error> {
        let ids = Vec::from_iter(self.questions.iter().map(|question| question.id.as_str()));
        let Some(question) = self.questions.iter().find(|question| question.id == id).cloned() else {
            let listed = if ids.is_empty() { "it has none".into() } else { format!("it has {}", ids.join(", ")) };
            let hint = rea_core::did_you_mean(id, ids.iter().copied()).unwrap_or(listed);
            return Err(Error::input(format!("the task has no question `{id}`")).hint(hint));
        };
        let typed = choice.trim().to_lowercase();
        let is_meant = |own: &&String| **own == typed || typed.len() == 1 && own.starts_with(&typed);
        let Some(choice) = question.choices.iter().find(is_meant) else {
            return Err(Error::input(format!("`{choice}` is no answer to `{id}`"))
                .hint(format!("it takes {}", question.choices.join(" or "))));
        };
        self.follow(&question, choice);
        self.answers.insert(id.to_owned(), choice.clone());
        Ok(())
    }

    /// Brings the checks in line with a choice. One that a person has edited stays.
    pub fn follow(&mut self, question: &Question, choice: &str) {
        for check in &question.checks {
            let at = self.checks.iter().position(|own| own.id == check.id);
            self.drafted.retain(|id| *id != check.id);
            match at {
                None if choice == YES => self.checks.push(check.clone()),
                Some(at) if choice != YES && self.checks[at].fingerprint() == check.fingerprint() => {
                    self.checks.remove(at);
                }
                _ => {}
            }
            if choice == YES {
                self.discarded.retain(|id| *id != check.id);
                self.drafted.push(check.id.clone());
            }
        }
    }
}
