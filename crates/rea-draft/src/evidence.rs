//! What a draft is made from.

use rea_check::Subject;

/// A state, and what to call it in a message.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct NamedState {
    pub name: String,
    pub state: Subject,
}

/// What a draft is made from.
#[derive(Debug)]
pub struct Evidence {
    /// What the agent will be told.
    pub prompt: String,
    /// The start.
    pub seed: NamedState,
    /// The end of the demonstration.
    pub done: NamedState,
    /// Other right takes.
    pub right: Vec<NamedState>,
    /// Near misses.
    pub wrong: Vec<NamedState>,
    /// Takes in which nothing was edited.
    pub idle: Vec<NamedState>,
    /// Replays with a step left out or mistyped, which nobody has called right or wrong. Each is named by what was done.
    pub doubtful: Vec<NamedState>,
    /// The author's choices, by question.
    pub answers: std::collections::BTreeMap<String, String>,
    /// What the agent must say, if the task is a question or cannot be done. Each take but an idle one has said that.
    pub expected: Option<rea_evidence::Expected>,
    /// The views to draft on.
    pub lens: rea_view::Lens,
}

impl Evidence {
    /// The least that a draft needs.
    pub fn new(prompt: &str, seed: NamedState, done: NamedState) -> Self {
        let (right, wrong, idle, doubtful, answers, expected) = Default::default();
        let lens = rea_view::Lens::newest(&[]);
        Self { prompt: prompt.to_owned(), seed, done, right, wrong, idle, doubtful, answers, expected, lens }
    }

    /// A copy whose states share all that has been read of these.
    pub fn shared(&self) -> Self {
        let one = |take: &NamedState| NamedState {
            name: take.name.clone(),
            state: take.state.through(take.state.lens().clone()),
        };
        let [right, wrong, idle, doubtful] =
            [&self.right, &self.wrong, &self.idle, &self.doubtful].map(|takes| takes.iter().map(one).collect());
        let (answers, lens) = (self.answers.clone(), self.lens.clone());
        Self {
            right,
            wrong,
            idle,
            doubtful,
            answers,
            expected: self.expected.clone(),
            lens,
            ..Self::new(&self.prompt, one(&self.seed), one(&self.done))
        }
    }

    /// Every state, with whether it should pass.
    pub fn takes(&self) -> impl Iterator<Item = (&NamedState, bool)> {
        let passing = [&self.done].into_iter().chain(&self.right).map(|take| (take, true));
        [(&self.seed, false)]
            .into_iter()
            .chain(passing)
            .chain(self.wrong.iter().chain(&self.idle).map(|take| (take, false)))
    }

    /// The same as [`Self::takes`], for keeping.
    pub fn into_takes(self) -> Vec<(NamedState, bool)> {
        let passing = [self.done].into_iter().chain(self.right).map(|take| (take, true));
        [(self.seed, false)]
            .into_iter()
            .chain(passing)
            .chain(self.wrong.into_iter().chain(self.idle).map(|take| (take, false)))
            .collect()
    }
}
