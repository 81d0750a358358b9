//! Reviewing the checks of a task of format 1 or 2, one at a time.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rea_check::{Check, Task, Verdict, grade};
use rea_core::{Error, Limits, Stored};
use rea_draft::NamedState;
use serde::Serialize;

use super::Asked;
use crate::evidence::evidence_of;
use crate::grounds::{GivenStates, capture_around};
use crate::locks::lock_task_file;

/// What a check finds in one state.
#[derive(Debug, Clone, Serialize)]
pub struct StateVerdict {
    /// The state's name.
    pub state: String,
    /// Whether the state should pass the task.
    pub is_right: bool,
    /// Whether the state passes this check.
    pub passed: bool,
    /// What the check finds in the state.
    pub found: String,
    /// Whether this is the only check that the state fails.
    pub alone: bool,
}

/// A task file, and the states that show what its checks do.
#[derive(Debug)]
pub struct CheckReview {
    file: PathBuf,
    task: Task,
    /// The states to show the checks on, each with whether it should pass the task.
    states: Vec<(NamedState, bool)>,
    /// The cached verdicts on each of `states`. They are discarded when a check changes.
    graded: OnceLock<Vec<Vec<Verdict>>>,
}

/// One check, with all that a decision on it needs.
#[derive(Debug, Clone, Serialize)]
pub struct Card {
    /// The check.
    pub check: Check,
    /// What the check finds in each state.
    pub seen: Vec<StateVerdict>,
}

impl CheckReview {
    /// Opens a task file. If no states are `given` and the file is in a capture's `tasks/`, that capture's takes are used.
    pub fn open(file: &Path, given: GivenStates, limits: &Limits) -> Result<Self, Error> {
        let task = Task::load(file)?;
        let mut states = Vec::from_iter(given.seed.map(|seed| (seed, false)));
        states.extend(given.right.into_iter().map(|take| (take, true)));
        states.extend(given.wrong.into_iter().map(|take| (take, false)));
        if states.is_empty()
            && let Some(capture) = capture_around(file)?
            && capture.manifest().tasks.iter().any(|recorded| recorded.name == task.name)
        {
            let evidence = evidence_of(&capture, &task.name, limits, true)?;
            states.extend(evidence.takes().map(|(take, is_right)| (take.clone(), is_right)));
            states.extend(evidence.doubtful.into_iter().map(|take| (take, false)));
        }
        Ok(Self { file: file.to_owned(), task, states, graded: OnceLock::new() })
    }

    /// The task as it is now.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// The ids of the drafted checks that nobody has accepted or edited.
    pub fn waiting(&self) -> Vec<String> {
        self.task.checks.iter().filter(|check| check.is_unreviewed()).map(|check| check.id.clone()).collect()
    }

    fn position(&self, task: &Task, id: &str) -> Result<usize, Error> {
        task.checks.iter().position(|check| check.id == id).ok_or_else(|| {
            let ids: Vec<_> = task.checks.iter().map(|check| check.id.as_str()).collect();
            let hint = rea_core::did_you_mean(id, ids.iter().copied()).unwrap_or(format!("it has {}", ids.join(", ")));
            Error::input(format!("{} has no check `{id}`", self.file.display())).hint(hint)
        })
    }

    fn graded(&self) -> Result<&[Vec<Verdict>], Error> {
        if let Some(graded) = self.graded.get() {
            return Ok(graded);
        }
        let graded = self.states.iter().map(|(take, _)| grade(&self.task, &take.state)).collect::<Result<_, _>>()?;
        Ok(self.graded.get_or_init(|| graded))
    }

    /// A check, and what it finds in each state.
    pub fn card(&self, id: &str) -> Result<Card, Error> {
        let at = self.position(&self.task, id)?;
        let mut seen = Vec::new();
        for ((take, is_right), verdicts) in self.states.iter().zip(self.graded()?) {
            let Verdict { passed, found, .. } = verdicts[at].clone();
            let alone = !passed && verdicts.iter().filter(|verdict| !verdict.passed).count() == 1;
            seen.push(StateVerdict { state: take.name.clone(), is_right: *is_right, passed, found, alone });
        }
        Ok(Card { check: self.task.checks[at].clone(), seen })
    }

    /// Returns the names of the states that the current checks judge wrongly, each with whether it should pass.
    pub fn misjudged(&self) -> Result<Vec<(String, bool)>, Error> {
        let mut found = Vec::new();
        for ((take, is_right), verdicts) in self.states.iter().zip(self.graded()?) {
            if verdicts.iter().all(|verdict| verdict.passed) != *is_right {
                found.push((take.name.clone(), *is_right));
            }
        }
        Ok(found)
    }

    /// Applies `change` to the task and saves it. The file is read again first, in case something else has edited it.
    fn change(&mut self, change: impl FnOnce(&Self, &mut Task) -> Result<(), Error>) -> Result<(), Error> {
        let _lock = lock_task_file(&self.file)?;
        let mut task = Task::load(&self.file)?;
        change(self, &mut task)?;
        let task =
            task.validated().map_err(|error| error.prefixed(format!("{} was not changed: ", self.file.display())))?;
        task.save(&self.file)?;
        if task.for_grading() != self.task.for_grading() {
            self.graded.take();
        }
        self.task = task;
        Ok(())
    }

    /// The questions that have no answer yet.
    pub fn questions(&self) -> Vec<Asked> {
        Asked::in_task(&self.task)
    }

    /// Saves answers, each a question's id and a choice. If one is invalid, none is saved.
    pub fn answer(&mut self, answers: &[(String, String)]) -> Result<(), Error> {
        self.change(|_, task| {
            for (id, choice) in answers {
                task.answer(id, choice)?;
            }
            Ok(())
        })
    }

    /// Accepts some checks and discards others, all or none.
    pub fn decide(&mut self, accept: &[String], discard: &[String]) -> Result<(), Error> {
        self.change(|review, task| {
            for id in accept {
                let at = review.position(task, id)?;
                let seen = review.position(&review.task, id)?;
                if task.checks[at].fingerprint() != review.task.checks[seen].fingerprint() {
                    return Err(Error::input(format!("the check `{id}` has changed since this review began"))
                        .hint("start the review again to see it"));
                }
                task.checks[at].reviewed = true;
            }
            review.discard_from(task, discard)
        })
    }

    fn discard_from(&self, task: &mut Task, ids: &[String]) -> Result<(), Error> {
        for id in ids {
            self.position(task, id)?;
        }
        for id in ids {
            task.checks.retain(|check| check.id != *id);
            if !task.discarded.contains(id) {
                task.discarded.push(id.clone());
            }
        }
        Ok(())
    }

    /// A check as YAML, for an editor.
    pub fn text(&self, id: &str) -> Result<String, Error> {
        let check = self.task.checks[self.position(&self.task, id)?].clone();
        Ok(rea_yaml::write(&Check { drafted: None, reviewed: false, ..check }))
    }

    /// Adds checks, each in place of any that has its id, and discards others, all or none.
    pub fn revise(&mut self, checks: Vec<Check>, discard: &[String]) -> Result<(), Error> {
        self.change(|review, task| {
            for check in checks {
                match task.checks.iter_mut().find(|old| old.id == check.id) {
                    Some(old) => *old = Check { drafted: old.drafted.take(), reviewed: false, ..check },
                    None => task.checks.push(Check { drafted: None, reviewed: false, ..check }),
                }
            }
            review.discard_from(task, discard)
        })
    }

    /// Replaces a check with the one in `text`, if that is valid. Returns the new check's id, which may differ.
    pub fn replace(&mut self, id: &str, text: &str) -> Result<String, Error> {
        let (check, doubts) = rea_yaml::parse_stored::<Check>(text, Stored::Task)?;
        // A doubt is about a `#` that may have cut a value short. Saving drops that comment, so it is refused now.
        if let Some(doubt) = doubts.first() {
            return Err(Error::input(doubt));
        }
        let new_id = check.id.clone();
        self.change(|review, task| {
            let at = review.position(task, id)?;
            task.checks[at] = Check { drafted: task.checks[at].drafted.take(), reviewed: false, ..check };
            Ok(())
        })?;
        Ok(new_id)
    }
}
