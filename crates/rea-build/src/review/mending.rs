//! Mending a task with no YAML: requiring a change that was let go, and allowing what a right attempt also did.

use std::path::Path;

use rea_check::{GoalFile, Subject, Task};
use rea_core::{Error, Limits, folder_of};
use rea_draft::{Difference, explain};
use rea_episodes::{Episode, Kept};
use serde::Serialize;
use serde_json::{Value, json};

use super::Review;
use crate::evidence::{open_take, subject_of};
use crate::grounds::{GivenStates, Grounds};

/// A goal that rea can propose, and that the task does not have.
#[derive(Debug, Clone, Serialize)]
pub struct Requirable {
    /// The goal's id.
    pub id: String,
    /// The change of the demonstration that it demands, in words.
    pub say: String,
    #[serde(skip)]
    goal: Value,
    /// The entries of `may_change` that stand in for it.
    #[serde(skip)]
    stand_ins: Vec<Value>,
}

/// Every goal of a proposal, whether rea guessed that the prompt asks for it or not.
fn candidates(proposal: &GoalFile) -> Vec<Requirable> {
    let options = Vec::from_iter(proposal.questions.iter().flat_map(|question| &question.options));
    let unlikely = options.iter().filter_map(|option| option.otherwise.get("adds"));
    let mut found = Vec::new();
    for goal in proposal.goals.iter().chain(unlikely) {
        let id = goal["id"].as_str().unwrap_or_default();
        let option = options.iter().find(|it| it.otherwise["drop"] == id || it.otherwise["adds"]["id"] == id);
        let stand_ins = option.and_then(|it| it.otherwise[if it.guess { "allow" } else { "forbid" }].as_array());
        found.push(Requirable {
            id: id.to_owned(),
            say: option.map_or_else(|| rea_yaml::write_on_one_line(goal), |option| option.say.clone()),
            goal: goal.clone(),
            stand_ins: stand_ins.cloned().unwrap_or_default(),
        });
    }
    found
}

impl Review {
    /// Opens a task as it would be if `file` held `text`.
    pub fn open_edited(file: &Path, text: &[u8], limits: &Limits) -> Result<Self, Error> {
        let goals = GoalFile::parse(file, text)?;
        Self::of(file, Grounds::of_file(file, &goals, GivenStates::default(), limits)?, goals)
    }

    /// The goals that [`Self::require`] can add. There are none while a question may still add them, or once a goal
    /// has been written by hand, since that may demand the same change in other words.
    pub fn requirable(&self) -> Result<Vec<Requirable>, Error> {
        if self.goals().is_chain() || self.goals().questions.iter().any(|question| question.id != super::goals::FAIR) {
            return Ok(Vec::new());
        }
        let proposal = self.grounds.propose(&self.goals().name, &self.goals().prompt)?;
        let mut found = candidates(&proposal);
        let is_proposed = |goal: &Value| found.iter().any(|candidate| goal["id"] == candidate.id);
        if !self.goals().goals.iter().all(is_proposed) {
            return Ok(Vec::new());
        }
        found.retain(|candidate| self.position(&candidate.id).is_err());
        for Requirable { goal, .. } in &mut found {
            if proposal.file != self.goals().file && proposal.file.is_some() && goal.get("file").is_none() {
                goal["file"] = json!(proposal.file);
            }
        }
        Ok(found)
    }

    /// Adds one of the [`Self::requirable`] goals, and saves the task unsigned.
    pub fn require(&mut self, id: &str) -> Result<(), Error> {
        let known = self.requirable()?;
        let Some(Requirable { goal, stand_ins, .. }) = known.iter().find(|candidate| candidate.id == id) else {
            let error = Error::input(format!("rea has no goal `{id}` to add to {}", self.file().display()));
            let listed = known.iter().fold(error, |error, it| error.detail(format!("it has {}: {}", it.id, it.say)));
            return Err(listed.hint("answer the questions first, or write the goal in the file"));
        };
        let mut goals = GoalFile { source: None, ..self.goals().clone() };
        // A goal that needs those above it stays below the new one.
        let place = goals.goals.iter().position(|other| other.get("needs").is_some());
        goals.goals.insert(place.unwrap_or(goals.goals.len()), goal.clone());
        goals.may_change.retain(|entry| !stand_ins.contains(entry));
        goals.context.retain(|sentence| !goal["says"].as_str().is_some_and(|says| sentence.contains(says)));
        // Discarding the goal allowed its change `as_done`, which would now let an attempt make it a second time.
        let misjudged = |goals: &GoalFile| {
            Ok::<_, Error>(self.with(goals.clone())?.standing().trials.iter().filter(|it| !it.agrees()).count())
        };
        let before = misjudged(&goals)?;
        for entry in goals.may_change.clone().iter().filter(|entry| entry.get("as_done").is_some()) {
            let mut stricter = goals.clone();
            stricter.may_change.retain(|other| other != entry);
            if misjudged(&stricter)? <= before {
                goals = stricter;
            }
        }
        self.change(goals)
    }

    /// Returns a take or an example by the name that its trial has, with the task that judges it.
    fn attempt(&self, name: &str) -> Result<(Task, Subject), Error> {
        if let Some((take, _)) = self.grounds.evidence.takes().find(|(take, _)| take.name == name) {
            return Ok((self.task(), take.state.clone()));
        }
        let mut examples = (1..).zip(&self.goals().examples);
        let example = examples.find(|(number, _)| name == format!("example {number}"));
        let Some(state) = example.and_then(|(_, example)| example["state"].as_str()) else {
            let names = Vec::from_iter(self.standing().trials.iter().map(|trial| trial.state.as_str()));
            return Err(Error::input(format!("`{name}` is no take, and no example with a `state`"))
                .hint(format!("the task is tried on {}", names.join(", "))));
        };
        let (dir, limits) = (folder_of(self.file()).join(state), self.grounds.evidence.seed.state.limits());
        if !Episode::is_at(&dir) {
            return Ok((self.task(), open_take(&dir, limits)?.state));
        }
        let kept = Kept::open(&dir)?;
        let task = self.grounds.task_for(self.goals(), &self.task(), &kept)?;
        let subject = subject_of(&kept, task.takes().map(|takes| takes.seed()), limits)?;
        Ok((task, subject))
    }

    /// What a take or an example changed, without the app's churn.
    pub fn changes_in(&self, name: &str) -> Result<Vec<Difference>, Error> {
        let (task, subject) = self.attempt(name)?;
        let own_seed = task.takes().map(|takes| Subject::new(takes.seed().clone(), *subject.limits()));
        let seed = own_seed.as_ref().unwrap_or(&self.grounds.evidence.seed.state);
        let subject = subject.through(rea_view::Lens::newest(&task.readers));
        Ok(explain(seed, &subject, &task.prompt, false)?.changes)
    }

    /// Lists under `may_change` what a right take or example does beside the goals, and saves the task unsigned.
    pub fn allow(&mut self, name: &str) -> Result<(), Error> {
        if self.goals().is_chain() {
            return Err(Error::input("a chain has its goals from its links").hint("allow it in one of those"));
        }
        let (task, subject) = self.attempt(name)?;
        if self.standing().trials.iter().any(|trial| trial.state == name && !trial.is_right) {
            return Err(Error::input(format!("{name} must fail, so what it does cannot be allowed")));
        }
        let entries: Vec<Value> = task.goal_job("allow", json!({}))?.with_states([subject.state()])?.ask()?;
        if entries.is_empty() {
            return Err(Error::input(format!("{name} has no change that an entry of `may_change` would allow"))
                .hint("mend the goal that it fails"));
        }
        let mut goals = GoalFile { source: None, ..self.goals().clone() };
        goals.may_change.extend(entries);
        self.change(goals)
    }
}
