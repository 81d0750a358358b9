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
    /// The state that every take starts from.
    pub seed: NamedState,
    /// The end of the demonstration.
    pub done: NamedState,
    /// Other right takes.
    pub right: Vec<NamedState>,
    /// Near misses.
    pub wrong: Vec<NamedState>,
    /// Takes in which nothing was edited.
    pub idle: Vec<NamedState>,
    /// Replays with a step left out or mistyped, not yet called right or wrong. Each is named by what was done.
    pub doubtful: Vec<NamedState>,
    /// The author's choices, by question.
    pub answers: std::collections::BTreeMap<String, String>,
    /// What the agent must reply, if the task is a question or cannot be done. Every take but an idle one counts as
    /// having given this reply.
    pub expected: Option<rea_evidence::Expected>,
    /// The version of the views, and the readers, with which files are read.
    pub lens: rea_view::Lens,
}

impl Evidence {
    /// Returns evidence with only what every draft needs: a prompt, a seed and a demonstration.
    pub fn new(prompt: &str, seed: NamedState, done: NamedState) -> Self {
        let (right, wrong, idle, doubtful, answers, expected) = Default::default();
        let lens = rea_view::Lens::newest(&[]);
        Self { prompt: prompt.to_owned(), seed, done, right, wrong, idle, doubtful, answers, expected, lens }
    }

    /// Returns a copy whose states share the originals' caches, so that no file is read twice.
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

    /// Returns every state but the doubtful replays, each with whether it should pass.
    pub fn takes(&self) -> impl Iterator<Item = (&NamedState, bool)> {
        let passing = [&self.done].into_iter().chain(&self.right).map(|take| (take, true));
        [(&self.seed, false)]
            .into_iter()
            .chain(passing)
            .chain(self.wrong.iter().chain(&self.idle).map(|take| (take, false)))
    }

    /// Consumes the evidence, and returns every state but the doubtful replays, each with whether it should pass.
    pub fn into_takes(self) -> Vec<(NamedState, bool)> {
        let passing = [self.done].into_iter().chain(self.right).map(|take| (take, true));
        [(self.seed, false)]
            .into_iter()
            .chain(passing)
            .chain(self.wrong.into_iter().chain(self.idle).map(|take| (take, false)))
            .collect()
    }
}
