//! A question as it is put to a reviewer.

use rea_check::{GoalFile, GoalQuestion, Task};
use serde::Serialize;

/// A question that has no answer yet.
#[derive(Debug, Clone, Serialize)]
pub struct Asked {
    /// The question's id in its task.
    pub id: String,
    /// The question, in words.
    pub text: String,
    /// Answers that can always be given. A question with `options` also takes their numbers, as in `1,3`.
    pub choices: Vec<String>,
    /// The answer that the task follows until it gets one.
    pub guess: String,
    /// The statements, of which the reviewer says which hold. `yes` stands for all of them, and `no` for none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<AskedOption>,
}

/// One statement of a question.
#[derive(Debug, Clone, Serialize)]
pub struct AskedOption {
    /// Its number, from 1.
    pub number: usize,
    /// The statement.
    pub say: String,
    /// Whether the task takes it to hold until the question is answered.
    pub guess: bool,
}

impl Asked {
    /// The open questions of a task of format 2.
    pub fn in_task(task: &Task) -> Vec<Self> {
        let asked = |open: rea_check::Question| Self {
            id: open.id,
            text: open.text,
            choices: open.choices,
            guess: open.guess,
            options: Vec::new(),
        };
        task.open_questions().cloned().map(asked).collect()
    }

    /// The open questions of a task of format 3.
    pub fn in_goals(goals: &GoalFile) -> Vec<Self> {
        goals.questions.iter().map(Self::of).collect()
    }

    fn of(question: &GoalQuestion) -> Self {
        let mut options = Vec::new();
        for (at, option) in question.options.iter().enumerate() {
            options.push(AskedOption { number: at + 1, say: option.say.clone(), guess: option.guess });
        }
        let ticked = Vec::from_iter(options.iter().filter(|it| it.guess).map(|it| it.number.to_string()));
        let guess = match ticked.len() {
            0 => "no".to_owned(),
            count if count == options.len() => "yes".to_owned(),
            _ => ticked.join(","),
        };
        let choices = vec!["yes".into(), "no".into()];
        Self { id: question.id.clone(), text: question.ask.clone(), choices, guess, options }
    }

    /// The question as plain lines, with a box before each option that is ticked if it is guessed to hold.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}: {}", self.id, self.text)];
        if self.options.is_empty() {
            lines[0] += &format!(" ({}; the guess is {})", self.choices.join(" or "), self.guess);
        }
        for AskedOption { number, say, guess } in &self.options {
            lines.push(format!("  [{}] {number}. {say}", if *guess { 'x' } else { ' ' }));
        }
        lines
    }
}
