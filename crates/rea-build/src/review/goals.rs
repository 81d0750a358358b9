//! Reviewing a task of format 3: answering its questions, revising its goals, and signing it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_check::{Check, GoalFile, Task};
use rea_core::{Error, ErrorKind, Limits};
use rea_draft::{Finding, Trial, audit, explain};

use super::sheet::ShownGoal;
use super::{Asked, Card, Sheet, StateVerdict};
use crate::locks::lock_task_file;
use crate::standing::Standing;
use crate::tasks::{GivenStates, Grounds};

/// A task file of format 3, with its takes.
#[derive(Debug, Clone)]
pub struct Review {
    file: PathBuf,
    grounds: Grounds,
    goals: GoalFile,
    task: Task,
    standing: Standing,
}

impl Review {
    /// Opens a task file. The `given` states are judged beside the task's own.
    pub fn open(file: &Path, given: GivenStates, limits: &Limits) -> Result<Self, Error> {
        let goals = GoalFile::load(file)?;
        Self::of(file, Grounds::of_file(file, &goals, given, limits)?, goals)
    }

    pub(crate) fn of(file: &Path, grounds: Grounds, goals: GoalFile) -> Result<Self, Error> {
        let task = grounds.bind(&goals)?;
        let standing = Standing::of(file, &goals, &task, &grounds)?;
        Ok(Self { file: file.to_owned(), grounds, goals, task, standing })
    }

    /// The path of the task file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The task as it is written.
    pub fn goals(&self) -> &GoalFile {
        &self.goals
    }

    /// The task as it grades, with what keeps it open.
    pub fn task(&self) -> Task {
        let mut task = self.task.clone();
        task.open = self.standing.reasons();
        task
    }

    /// How the task judges its takes and examples, and what keeps it open.
    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    /// The questions that have no answer yet.
    pub fn questions(&self) -> Vec<Asked> {
        Asked::in_goals(&self.goals)
    }

    /// The audit's findings, and how the replays with mistakes are judged.
    pub fn findings(&self) -> Result<Vec<Finding>, Error> {
        let mut findings = audit(&self.task)?;
        for take in &self.grounds.evidence.doubtful {
            let trial = Trial { made_up: true, ..Trial::of(&self.task, &take.name, &take.state, false)? };
            findings.push(Finding { group: "replay".into(), trial });
        }
        Ok(findings)
    }

    /// Each goal, and then the guard, with what it finds in each take.
    pub fn cards(&self) -> Vec<Card> {
        let card = |check: &Check| {
            let seen = self.standing.trials.iter().map(|trial| {
                let at = trial.failed.iter().position(|id| *id == check.id);
                StateVerdict {
                    state: trial.state.clone(),
                    is_right: trial.is_right,
                    passed: at.is_none(),
                    found: at.map_or("it is so".into(), |at| trial.found[at].clone()),
                    alone: at.is_some() && trial.failed.len() == 1,
                }
            });
            Card { check: check.clone(), seen: seen.collect() }
        };
        self.task.checks.iter().map(card).collect()
    }

    /// All that a reviewer needs to see.
    pub fn sheet(&self) -> Result<Sheet, Error> {
        let evidence = &self.grounds.evidence;
        let done = evidence.done.state.through(rea_view::Lens::newest(&evidence.readers));
        let mut changes = explain(&evidence.seed.state, &done, &self.goals.prompt, false)?.changes;
        let files = self.task.files();
        changes
            .retain(|change| !rea_core::is_hidden(&change.file) || change.task || files.contains(change.file.as_str()));
        let mut goals = Vec::new();
        for (written, check) in self.goals.goals.iter().zip(&self.task.checks) {
            goals.push(ShownGoal { id: check.id.clone(), role: check.role(), written: written.clone() });
        }
        Ok(Sheet {
            status: self.standing.status(),
            open: self.standing.reasons(),
            sentences: self.task.bound.iter().flat_map(|bound| bound.sentences.clone()).collect(),
            goals,
            may_change: self.goals.may_change.clone(),
            changes,
            trials: self.standing.trials.clone(),
            audit: self.findings()?,
            questions: self.questions(),
        })
    }

    /// Returns the review as it would be with other goals. Nothing is saved.
    pub fn with(&self, goals: GoalFile) -> Result<Self, Error> {
        Self::of(&self.file, self.grounds.clone(), goals)
    }

    /// Returns the task with some questions answered. A choice of `guess` confirms the guesses.
    pub fn answered(&self, answers: &BTreeMap<String, String>) -> Result<GoalFile, Error> {
        self.goals.answered(answers, &*self.grounds.evidence.basis()?)
    }

    /// Saves `other`, which was made from this review, unless something else has edited the file since it was read.
    pub fn become_saved(&mut self, other: Self) -> Result<(), Error> {
        self.write(other, None)
    }

    fn write(&mut self, other: Self, text: Option<&[u8]>) -> Result<(), Error> {
        let _lock = lock_task_file(&self.file)?;
        if !GoalFile::load(&self.file)?.is_same_as(&self.goals) {
            return Err(Error::input(format!("{} has changed since this review began", self.file.display()))
                .hint("start the review again to see it"));
        }
        match text {
            Some(text) => rea_core::write_atomically(&self.file, text)?,
            None => other.goals.save(&self.file)?,
        }
        *self = other;
        Ok(())
    }

    fn change(&mut self, goals: GoalFile) -> Result<(), Error> {
        let unchanged = |error: Error| error.prefixed(format!("{} was not changed: ", self.file.display()));
        let other = self.with(goals).map_err(unchanged)?;
        self.become_saved(other)
    }

    /// Saves answers, each a question's id and a choice. If one is invalid, none is saved.
    pub fn answer(&mut self, answers: &BTreeMap<String, String>) -> Result<(), Error> {
        self.change(self.answered(answers)?)
    }

    /// Confirms the guesses of every open question.
    pub fn take_guesses(&mut self) -> Result<(), Error> {
        self.answer(&self.goals.questions.iter().map(|question| (question.id.clone(), "guess".into())).collect())
    }

    /// Signs the task. Fails, and changes nothing, if anything else keeps it open.
    pub fn sign(&mut self) -> Result<(), Error> {
        if !self.standing.problems.is_empty() {
            let error = Error::new(ErrorKind::Unsound, format!("{} cannot be signed yet:", self.file.display()));
            return Err(self.standing.problems.iter().fold(error, Error::detail));
        }
        let mut signed = self.clone();
        (signed.goals.signed, signed.standing.is_signed) = (true, true);
        for goal in signed.goals.goals.iter_mut().filter_map(|goal| goal.as_object_mut()) {
            goal.shift_remove("accepted");
        }
        self.become_saved(signed)
    }

    /// Replaces the file with `text`, which a person has edited, if that is a valid task.
    pub fn replace(&mut self, text: &[u8]) -> Result<(), Error> {
        let other = self.with(GoalFile::parse(&self.file, text)?)?;
        self.write(other, Some(text))
    }

    /// The ids of the goals that nobody has accepted, in a task that is not signed.
    pub fn waiting(&self) -> Vec<String> {
        let goals = self.goals.goals.iter().zip(&self.task.checks).filter(|_| !self.goals.signed);
        goals.filter(|(goal, _)| goal["accepted"] != true).map(|(_, check)| check.id.clone()).collect()
    }

    /// The index of a goal. That of the guard is one past the last.
    pub fn position(&self, id: &str) -> Result<usize, Error> {
        let ids = Vec::from_iter(self.task.checks.iter().map(|check| check.id.as_str()));
        ids.iter().position(|known| *known == id).ok_or_else(|| {
            let hint = rea_core::did_you_mean(id, ids.iter().copied()).unwrap_or(format!("it has {}", ids.join(", ")));
            Error::input(format!("{} has no goal `{id}`", self.file.display())).hint(hint)
        })
    }

    /// Accepts some goals and discards others, all or none. What a discarded goal was about may still change as it did in
    /// the demonstration. Accepting the last goal signs the task, unless something else keeps it open.
    pub fn decide(&mut self, accept: &[String], discard: &[String]) -> Result<(), Error> {
        let mut goals = self.goals.clone();
        for id in accept {
            if let Some(goal) = goals.goals.get_mut(self.position(id)?).filter(|_| !self.goals.signed) {
                goal["accepted"] = true.into();
            }
        }
        let dropped = discard.iter().map(|id| self.position(id)).collect::<Result<Vec<_>, _>>()?;
        if dropped.contains(&goals.goals.len()) {
            return Err(Error::input("the guard cannot be discarded").hint("list what may change under `may_change`"));
        }
        if !dropped.is_empty() {
            goals = goals.without(&dropped, &*self.grounds.evidence.basis()?)?;
        }
        self.change(goals)?;
        if !accept.is_empty() && self.waiting().is_empty() && self.standing.problems.is_empty() {
            self.sign()?;
        }
        Ok(())
    }
}
