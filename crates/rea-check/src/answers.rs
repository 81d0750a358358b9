//! Applying an author's answers to the questions in a task file.

use rea_core::Error;

use crate::{Question, Task, YES};

impl Task {
    /// The questions that have no answer yet.
    pub fn open_questions(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().filter(|question| !self.answers.contains_key(&question.id))
    }

    /// Records the answer to a question, and adds or removes the checks that depend on it.
    pub fn answer(&mut self, id: &str, choice: &str) -> Result<(), Error> {
        let Some(question) = self.questions.iter().find(|question| question.id == id).cloned() else {
            return Err(self.no_such_question(id));
        };
        let typed = choice.trim().to_lowercase();
        let is_meant = |offered: &&String| **offered == typed || (typed.len() == 1 && offered.starts_with(&typed));
        let Some(choice) = question.choices.iter().find(is_meant) else {
            return Err(Error::input(format!("`{choice}` is no answer to `{id}`"))
                .hint(format!("it takes {}", question.choices.join(" or "))));
        };
        self.follow(&question, choice);
        self.answers.insert(id.to_owned(), choice.clone());
        Ok(())
    }

    /// Adds a question's checks if `choice` is `yes`, and otherwise removes them. A check that a person has edited stays.
    pub fn follow(&mut self, question: &Question, choice: &str) {
        for check in &question.checks {
            let position = self.checks.iter().position(|existing| existing.id == check.id);
            self.drafted.retain(|id| *id != check.id);
            if choice == YES {
                if position.is_none() {
                    self.checks.push(check.clone());
                }
                self.discarded.retain(|id| *id != check.id);
                self.drafted.push(check.id.clone());
            } else if let Some(at) = position
                && self.checks[at].fingerprint() == check.fingerprint()
            {
                self.checks.remove(at);
            }
        }
    }

    fn no_such_question(&self, id: &str) -> Error {
        let ids = Vec::from_iter(self.questions.iter().map(|question| question.id.as_str()));
        let listed = if ids.is_empty() { "it has none".into() } else { format!("it has {}", ids.join(", ")) };
        let hint = rea_core::did_you_mean(id, ids).unwrap_or(listed);
        Error::input(format!("the task has no question `{id}`")).hint(hint)
    }
}
