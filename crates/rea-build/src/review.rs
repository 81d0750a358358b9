//! Reviewing a task's checks one at a time. Every decision is saved at once, so a review can be left and resumed.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rea_check::{Check, Task, Test, Verdict, grade};
use rea_core::{Error, Limits, Stored};
use rea_draft::NamedState;
use rea_evidence::Capture;
use serde::Serialize;

use crate::drafting::{Asked, evidence_of, lock_task_file, of_task};

/// What a check finds in one state.
#[derive(Debug, Clone, Serialize)]
pub struct StateVerdict {
    /// The state's name.
    pub state: String,
    /// Whether the state should pass the task.
    pub is_right: bool,
    /// Whether it passes this check.
    pub passed: bool,
    /// What the check finds there.
    pub found: String,
    /// Whether this is the only check that it fails.
    pub alone: bool,
}

/// A task file, and the states that show what its checks do.
#[derive(Debug)]
pub struct Review {
    file: PathBuf,
    task: Task,
    /// Each with whether it should pass.
    states: Vec<(NamedState, bool)>,
    /// The verdicts on each of those, until a check changes.
    graded: OnceLock<Vec<Vec<Verdict>>>,
}

/// One check, with all that a decision on it needs.
#[derive(Debug, Clone, Serialize)]
pub struct Card {
    /// The check.
    pub check: Check,
    /// What it finds in each state.
    pub seen: Vec<StateVerdict>,
}

impl Review {
    /// Opens a task file. With no `states`, one in a capture's `tasks/` is shown against that capture's.
    pub fn open(file: &Path, mut states: Vec<(NamedState, bool)>, limits: &Limits) -> Result<Self, Error> {
        let task = Task::load(file)?;
        let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.parent()?.to_owned()));
        let capture = folder
            .filter(|folder| states.is_empty() && Capture::is_at(folder))
            .map(|folder| Capture::open(&folder))
            .transpose()?;
        if let Some(capture) =
            capture.filter(|it| it.manifest().tasks.iter().any(|recorded| recorded.name == task.name))
        {
            states = evidence_of(&capture, &task.name, &task.prompt, limits, true)?.into_takes();
        }
        let mut review = Self { file: file.to_owned(), task, states, graded: OnceLock::new() };
        review.add_made_up()?;
        Ok(review)
    }

    /// Near misses made up from the demonstration show what a guard is for, where no recorded one does.
    fn add_made_up(&mut self) -> Result<(), Error> {
        let first =
            |right: bool| self.states.iter().find(|(_, is_right)| *is_right == right).map(|(take, _)| &take.state);
        // They are made of outlines, which other kinds of check do not see.
        let reads_outlines = self.task.lens().version > 1
            && self.task.checks.iter().any(|it| matches!(it.test, Test::OutlineUnchanged(_)));
        let Some((seed, done)) = first(false).zip(first(true)).filter(|_| reads_outlines) else { return Ok(()) };
        let (seed, done) = (&seed.through(self.task.lens()), &done.through(self.task.lens()));
        let made_up =
            rea_draft::made_up(seed, done, &self.task.prompt).map_err(|cause| of_task(&self.task.name, cause))?;
        for take in made_up {
            self.states.push((NamedState { name: format!("made up, {}", take.name), ..take }, false));
        }
        Ok(())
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
        let (at, mut seen) = (self.position(&self.task, id)?, Vec::new());
        for ((take, is_right), verdicts) in self.states.iter().zip(self.graded()?) {
            let Verdict { passed, found, .. } = verdicts[at].clone();
            let alone = !passed && verdicts.iter().filter(|verdict| !verdict.passed).count() == 1;
            seen.push(StateVerdict { state: take.name.clone(), is_right: *is_right, passed, found, alone });
        }
        Ok(Card { check: self.task.checks[at].clone(), seen })
    }

    /// The states that the checks, as they are now, judge wrongly. Each comes with whether it should pass.
    pub fn misjudged(&self) -> Result<Vec<(String, bool)>, Error> {
        let mut found = Vec::new();
        for ((take, is_right), verdicts) in self.states.iter().zip(self.graded()?) {
            if verdicts.iter().all(|verdict| verdict.passed) != *is_right {
                found.push((take.name.clone(), *is_right));
            }
        }
        Ok(found)
    }

    /// Changes the task as its file has it now, since a draft, an editor or another review may have been at it.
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

    /// Keeps some answers, each a question's id and a choice, all or none.
    pub fn answer(&mut self, answers: &[(String, String)]) -> Result<(), Error> {
        self.change(|_, task| answers.iter().try_for_each(|(id, choice)| task.answer(id, choice)))
    }

    /// Accepts some checks and discards others, all or none.
    pub fn decide(&mut self, accept: &[String], discard: &[String]) -> Result<(), Error> {
        self.change(|review, task| {
            for id in accept {
                let (at, seen) = (review.position(task, id)?, review.position(&review.task, id)?);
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
        ids.iter().try_for_each(|id| self.position(task, id).map(drop))?;
        for id in ids {
            task.checks.retain(|check| check.id != *id);
            task.discarded.extend(Some(id.clone()).filter(|id| !task.discarded.contains(id)));
        }
        Ok(())
    }

    /// A check as YAML, for an editor.
    pub fn text(&self, id: &str) -> Result<String, Error> {
        let mut check = self.task.checks[self.position(&self.task, id)?].clone();
        (check.drafted, check.reviewed) = (None, false);
        Ok(rea_yaml::write(&check))
    }

    /// Adds checks, each in place of any that has its id, and discards others, all or none.
    pub fn revise(&mut self, checks: Vec<Check>, discard: &[String]) -> Result<(), Error> {
        self.change(|review, task| {
            for mut check in checks {
                let at = task.checks.iter().position(|old| old.id == check.id);
                (check.drafted, check.reviewed) = (at.and_then(|at| task.checks[at].drafted.clone()), false);
                task.checks.splice(at.map_or(task.checks.len()..task.checks.len(), |at| at..at + 1), [check]);
            }
            review.discard_from(task, discard)
        })
    }

    /// Replaces a check with the one in `text`, if that is valid. Returns its id, which may be another.
    pub fn replace(&mut self, id: &str, text: &str) -> Result<String, Error> {
        let (mut check, doubts) = rea_yaml::parse_stored::<Check>(text, Stored::Task)?;
        // The comment would not be kept, so a doubt could not be raised later.
        doubts.into_iter().next().map_or(Ok(()), |doubt| Err(Error::input(doubt)))?;
        let new_id = check.id.clone();
        self.change(|review, task| {
            let at = review.position(task, id)?;
            (check.drafted, check.reviewed) = (task.checks[at].drafted.clone(), false);
            task.checks[at] = check;
            Ok(())
        })?;
        Ok(new_id)
    }
}
