//! Reviewing a task of format 3: answering its questions, revising its goals, and signing it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_check::{Check, GoalFile, Task};
use rea_core::{Error, ErrorKind, Limits};
use rea_draft::{Finding, Trial, audit, explain};

use super::sheet::ShownGoal;
use super::undoing::{answer_undoing, undoing_questions};
use super::{Asked, Card, Sheet, StateVerdict};
use crate::grounds::{GivenStates, Grounds};
use crate::locks::lock_task_file;
use crate::standing::Standing;

/// The id of the question whether the prompt can be graded fairly.
pub(super) const FAIR: &str = "fair";

/// A task file of format 3, with its takes.
#[derive(Debug, Clone)]
pub struct Review {
    file: PathBuf,
    pub(super) grounds: Grounds,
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

    pub(crate) fn limits(&self) -> &Limits {
        self.grounds.evidence.seed.state.limits()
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
        [Asked::in_goals(&self.goals), undoing_questions(&self.goals, &self.task)].concat()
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
        Ok(Sheet { audit: self.findings()?, ..self.sheet_without_audit()? })
    }

    /// The sheet, but for the audit, which takes most of the time.
    pub fn sheet_without_audit(&self) -> Result<Sheet, Error> {
        let evidence = &self.grounds.evidence;
        let done = evidence.done.state.through(rea_view::Lens::newest(&evidence.readers));
        let mut changes = explain(&evidence.seed.state, &done, &self.goals.prompt, false)?.changes;
        let files = self.task.files();
        changes
            .retain(|change| !rea_core::is_hidden(&change.file) || change.task || files.contains(change.file.as_str()));
        let mut goals = Vec::new();
        for (written, check) in self.goals.goals_with_files().into_iter().zip(&self.task.checks) {
            goals.push(ShownGoal { id: check.id.clone(), role: check.role(), written });
        }
        Ok(Sheet {
            status: self.standing.status(),
            open: self.standing.reasons(),
            calendar: evidence.world.calendar(),
            sentences: self.task.bound.iter().flat_map(|bound| bound.sentences.clone()).collect(),
            file: self.goals.file.clone(),
            goals,
            may_change: self.goals.links.iter().chain([&self.goals]).flat_map(|it| it.may_change.clone()).collect(),
            defaults: self.goals.defaults.clone(),
            changes,
            trials: self.standing.trials.clone(),
            audit: Vec::new(),
            questions: self.questions(),
        })
    }

    /// Returns the review as it would be with other goals. Nothing is saved.
    pub fn with(&self, goals: GoalFile) -> Result<Self, Error> {
        Self::of(&self.file, self.grounds.clone(), goals)
    }

    /// Returns the task with some questions answered. A choice of `guess` confirms the guesses. `fair` can be answered
    /// at any time, since a task that was written by hand has no such question.
    pub fn answered(&self, answers: &BTreeMap<String, String>) -> Result<GoalFile, Error> {
        let mut answers = answers.clone();
        let mut goals = self.goals.clone();
        if goals.questions.iter().all(|question| question.id != FAIR)
            && let Some(choice) = answers.remove(FAIR)
        {
            match choice.trim().to_lowercase().as_str() {
                "yes" | "y" | "all" | "1" => goals.unfair = None,
                "no" | "n" | "none" => goals.unfair = goals.unfair.or(Some("the reviewer says so".into())),
                "guess" => {}
                _ => return Err(Error::input(format!("`{choice}` does not answer `fair`")).hint("say yes or no")),
            }
        }
        if goals.is_chain() {
            answer_undoing(&self.task, &mut goals, &mut answers)?;
        }
        if !answers.is_empty() {
            goals = goals.answered(&answers, &*self.grounds.evidence_for(&goals).basis()?)?;
        }
        // The lines of the file no longer match the task.
        goals.source = None;
        Ok(goals)
    }

    /// Saves `other`, which was made from this review, unless something else has edited the file since it was read.
    pub fn become_saved(&mut self, other: Self) -> Result<(), Error> {
        let text = in_old_layout(&self.file, &other.goals);
        self.write(other, text.as_deref().map(str::as_bytes))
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

    /// Saves other goals in place of these, unsigned. Fails, and changes nothing, if they make no sense.
    pub fn change(&mut self, goals: GoalFile) -> Result<(), Error> {
        let unchanged = |error: Error| error.prefixed(format!("{} was not changed: ", self.file.display()));
        let mut other = self.with(goals).map_err(unchanged)?;
        // What was signed was the task as it was.
        if !other.goals.is_same_as(&self.goals) {
            (other.goals.signed, other.standing.is_signed) = (false, false);
        }
        self.become_saved(other)
    }

    /// Saves answers, each a question's id and a choice. If one is invalid, none is saved.
    pub fn answer(&mut self, answers: &BTreeMap<String, String>) -> Result<(), Error> {
        self.change(self.answered(answers)?)
    }

    /// Confirms the guesses of every open question.
    pub fn take_guesses(&mut self) -> Result<(), Error> {
        self.answer(&self.questions().into_iter().map(|question| (question.id, "guess".into())).collect())
    }

    /// Returns the review signed. Fails if anything else keeps the task open. Nothing is saved.
    pub fn signed(mut self) -> Result<Self, Error> {
        if !self.standing.problems.is_empty() {
            let error = Error::new(ErrorKind::Unsound, format!("{} cannot be signed yet:", self.file.display()));
            return Err(self.standing.problems.iter().fold(error, Error::detail));
        }
        (self.goals.signed, self.standing.is_signed) = (true, true);
        for goal in self.goals.goals.iter_mut().filter_map(|goal| goal.as_object_mut()) {
            goal.shift_remove("accepted");
        }
        Ok(self)
    }

    /// Signs the task. Fails, and changes nothing, if anything else keeps it open.
    pub fn sign(&mut self) -> Result<(), Error> {
        self.become_saved(self.clone().signed()?)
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

    /// Returns the task without some goals. What they were about may still change as it did in the demonstration.
    pub fn without(&self, ids: &[String]) -> Result<GoalFile, Error> {
        self.drop_from(&self.goals, ids)
    }

    fn drop_from(&self, goals: &GoalFile, ids: &[String]) -> Result<GoalFile, Error> {
        let dropped = ids.iter().map(|id| self.position(id)).collect::<Result<Vec<_>, _>>()?;
        if dropped.contains(&goals.goals.len()) {
            return Err(Error::input("the guard cannot be discarded").hint("list what may change under `may_change`"));
        }
        let takes = self.grounds.evidence_for(goals).basis()?;
        let Some(family) = &self.grounds.family else { return goals.without(&dropped, &takes) };
        // Only the goals with the recorded values in them can be looked up, and the rest keep their own blanks.
        let filled = family.fill_goals(goals, &family.recorded)?;
        let mut rest = family.with_blanks(&filled.without(&dropped, &takes)?);
        let guessed = family.with_blanks(&filled);
        for (entries, guessed, written) in [
            (&mut rest.goals, &guessed.goals, &goals.goals),
            (&mut rest.may_change, &guessed.may_change, &goals.may_change),
        ] {
            for entry in entries {
                if let Some(at) = guessed.iter().position(|guess| guess == entry) {
                    *entry = written[at].clone();
                }
            }
        }
        Ok(GoalFile { examples: goals.examples.clone(), questions: goals.questions.clone(), ..rest })
    }

    /// Accepts some goals and discards others, all or none. Accepting the last goal signs the task, unless something
    /// else keeps it open.
    pub fn decide(&mut self, accept: &[String], discard: &[String]) -> Result<(), Error> {
        let mut goals = self.goals.clone();
        for id in accept {
            if let Some(goal) = goals.goals.get_mut(self.position(id)?).filter(|_| !self.goals.signed) {
                goal["accepted"] = true.into();
            }
        }
        if !discard.is_empty() {
            goals = self.drop_from(&goals, discard)?;
        }
        self.change(goals)?;
        if !accept.is_empty() && self.waiting().is_empty() && self.standing.problems.is_empty() {
            self.sign()?;
        }
        Ok(())
    }
}

/// The text of `file` with only its `questions` and `signed` written anew, if that says `goals`. So answers that confirm
/// the guesses, and a signature, leave an author's layout and comments alone.
fn in_old_layout(file: &Path, goals: &GoalFile) -> Option<String> {
    let old = rea_core::text::lines_of(&std::fs::read(file).ok()?)?;
    let mut text = rea_yaml::without_keys(&old, &["questions", "signed"]);
    if goals.signed {
        text += "signed: true\n";
    }
    if !goals.questions.is_empty() {
        text += &rea_yaml::write(&serde_json::json!({"questions": goals.questions}));
    }
    GoalFile::parse(file, text.as_bytes()).ok()?.is_same_as(goals).then_some(text)
}
