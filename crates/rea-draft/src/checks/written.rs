//! The output of stage 4: goals, guards, and questions to the author.

use rea_check::{Check, Test};
use rea_diff::text::words::listed;

use crate::ledger::Origin;
use crate::text::prompt::Span;

pub(crate) struct Goal {
    pub(crate) check: Check,
    /// The parts of the prompt that the goal accounts for.
    pub(crate) spans: Vec<Span>,
}

/// A question to the author, whose `yes` adds a check.
pub(crate) struct Doubt {
    pub(crate) text: String,
    pub(crate) guess: bool,
    pub(crate) check: Check,
    /// The changes whose fate depends on the answer.
    pub(crate) origins: Vec<Origin>,
}

#[derive(Default)]
pub(crate) struct Written {
    pub(crate) goals: Vec<Goal>,
    pub(crate) guards: Vec<Check>,
    pub(crate) doubts: Vec<Doubt>,
}

impl Written {
    /// Merges goals that put the same value from the prompt into the same field of several files.
    pub(super) fn join_across_files(&mut self) {
        let mut joined: Vec<Vec<Goal>> = Vec::new();
        let mut places = foldhash::HashMap::default();
        for goal in std::mem::take(&mut self.goals) {
            let key = (goal.check.id.clone(), goal.spans.clone(), goal.spans.is_empty().then_some(joined.len()));
            match *places.entry(key).or_insert(joined.len()) {
                at if at < joined.len() && joined[at][0].check.file != goal.check.file => joined[at].push(goal),
                _ => joined.push(vec![goal]),
            }
        }
        for mut same in joined {
            let parts = Vec::from_iter(
                same.iter().map(|it| Check::new("", &it.check.file, it.check.format, it.check.test.clone())),
            );
            let mut goal = same.swap_remove(0);
            if !same.is_empty() {
                let others = listed(&Vec::from_iter(parts[1..].iter().map(|it| it.file.clone())));
                goal.check.description = goal.check.description.map(|says| format!("{says} The same in {others}."));
                (goal.check.file, goal.check.format, goal.check.test) = (String::new(), None, Test::AllOf(parts));
            }
            self.goals.push(goal);
        }
    }

    /// Returns the checks that the task has if every question is answered as guessed.
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        let guessed = self.doubts.iter().filter(|it| it.guess).map(|it| &it.check);
        self.goals.iter().map(|it| &it.check).chain(&self.guards).chain(guessed)
    }
}
