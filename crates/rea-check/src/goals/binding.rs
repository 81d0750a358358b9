//! Binding a task's goals to its takes, which makes a [`Task`] that can grade any state.

use std::collections::BTreeMap;
use std::sync::Arc;

use rea_core::Error;
use rea_evidence::{Answer, Expected, World};
use rea_view::Format;
use serde::Deserialize;
use serde_json::{Value, json};

use super::bound::{Bound, Live, Sentence, Undone};
use super::chain::refuse_own;
use super::job::mistake;
use super::{GoalFile, GoalJob, Takes};
use crate::{Check, CheckRole, Subject, Task, Test, Verdict};

/// The id of the check that stands for the guard.
const GUARD: &str = "nothing-else";

#[derive(Deserialize)]
struct Summary {
    goals: Vec<GoalSummary>,
    sentences: Vec<Sentence>,
    formats: BTreeMap<String, Format>,
    paths: Vec<String>,
    recalculates: bool,
    #[serde(default)]
    undone: Vec<Undone>,
}

#[derive(Deserialize)]
struct GoalSummary {
    id: String,
    says: String,
    /// False for a goal that holds at the start, which is then a guard.
    earns: bool,
}

/// The check of an older kind that a goal stands for, if it does.
fn check_in(goal: &Value) -> Result<Option<Check>, serde_json::Error> {
    let test = if let Some(answer) = goal.get("answer") {
        Test::Reply(Expected::Answer(<Answer as Deserialize>::deserialize(answer)?))
    } else if goal.get("decline").is_some() {
        Test::Reply(Expected::Infeasible)
    } else {
        return goal.get("check").map(Check::deserialize).transpose();
    };
    // A check that is read back is validated as one in a file is.
    Check::deserialize(json!(Check::new("", "", None, test))).map(Some)
}

impl GoalFile {
    /// Looks the goals up in `takes`, and refuses a task that makes no sense there.
    pub fn bind(&self, takes: Arc<Takes>) -> Result<Task, Error> {
        self.bind_live(Live { takes, template: None, source: self.source.clone() })
    }

    /// Binds an instance of `template` to its own seed and replay. Where its goals say `done`, they mean the template's
    /// demonstration, except for the results of formulas.
    pub fn bind_as_instance(&self, takes: Arc<Takes>, template: &Task) -> Result<Task, Error> {
        let (bound, live) = template.live()?;
        self.bind_live(Live { takes, template: Some((bound.task.clone(), live.takes.clone())), source: None })
    }

    /// Returns the parts of the task that the worker reads, and the checks of an older kind that each goal stands for.
    fn for_worker(&self) -> Result<(Value, Vec<Vec<Check>>), Error> {
        let mut goals = self.goals.clone();
        let mut inner_checks = Vec::new();
        for (at, goal) in goals.iter_mut().enumerate() {
            let located = |error: serde_json::Error| {
                mistake(self.source.as_ref(), &["goals".into(), at.into()], &error.to_string(), "")
            };
            let check = check_in(goal).map_err(located)?;
            if let Some(check) = &check {
                goal["check"] = json!(check);
            }
            inner_checks.push(Vec::from_iter(check));
        }
        let mut written = json!({
            "prompt": self.prompt,
            "goals": goals,
            "may_change": self.may_change,
            "defaults": self.defaults,
            "context": self.context,
            "examples": self.examples,
        });
        if let Some(file) = &self.file {
            written["file"] = file.as_str().into();
        }
        Ok((written, inner_checks))
    }

    fn bind_live(&self, live: Live) -> Result<Task, Error> {
        self.check_chain()?;
        let mut links = Vec::new();
        for (name, link) in self.of.iter().zip(&self.links) {
            let (mut written, _) = link.for_worker()?;
            written["name"] = name.as_str().into();
            links.push(written);
        }
        let (mut written, inner_checks) = self.for_worker()?;
        if self.is_chain() {
            (written["of"], written["links"]) = (json!(self.of), links.into());
        }
        if live.takes.calendar != World::default() {
            written["calendar"] = json!(live.takes.calendar);
        }
        let summary: Summary = live.job("bind", json!({"task": written})).ask()?;

        let mut task = Task::new(&self.name, &self.prompt);
        for ((goal, written), inner) in summary.goals.into_iter().zip(&self.goals).zip(inner_checks) {
            task.checks.push(Check {
                description: Some(goal.says),
                role: Some(if goal.earns { CheckRole::Goal } else { CheckRole::Guard }),
                weight: written["weight"].as_f64().filter(|_| goal.earns),
                ..Check::new(&goal.id, "", None, Test::Goal(inner))
            });
        }
        task.checks.push(Check {
            description: Some("All else is as in the seed.".into()),
            role: Some(CheckRole::Guard),
            ..Check::new(GUARD, "", None, Test::Goal(Vec::new()))
        });
        task.readers = live.takes.readers.clone();
        task.doubts = self.doubts.clone();
        let Summary { sentences, formats, paths, recalculates, undone, .. } = summary;
        let (basis, other_formats) = Default::default();
        let live = Some(live);
        task.bound =
            Some(Bound { task: written, formats, paths, recalculates, basis, other_formats, sentences, undone, live });
        task.validated()
    }

    /// Returns the task with some of its questions answered, each by its id.
    pub fn answered(&self, answers: &BTreeMap<String, String>, takes: &Takes) -> Result<Self, Error> {
        let answered: Self = GoalJob::new("answer", takes, json!({"task": self, "answers": answers})).ask()?;
        Ok(Self { doubts: self.doubts.clone(), ..answered })
    }

    /// Returns the task without the goals at some indexes. What they were about may still change as it did in the
    /// demonstration.
    pub fn without(&self, dropped: &[usize], takes: &Takes) -> Result<Self, Error> {
        refuse_own([("goals", self.is_chain())])?;
        let rest: Self = GoalJob::new("discard", takes, json!({"task": self, "dropped": dropped})).ask()?;
        Ok(Self { doubts: self.doubts.clone(), ..rest })
    }
}

impl Task {
    fn live(&self) -> Result<(&Bound, &Live), Error> {
        let found = self.bound.as_ref().and_then(|bound| Some((bound, bound.live.as_ref()?)));
        found.ok_or_else(|| Error::input(format!("the task {} has no goals that are bound to takes", self.name)))
    }

    /// The takes that the task's goals are bound to, if it is of format 3.
    pub fn takes(&self) -> Option<&Arc<Takes>> {
        self.live().ok().map(|(_, live)| &live.takes)
    }

    /// Prepares a job about the task's goals. `fields` gets the task.
    pub fn goal_job(&self, what: &str, mut fields: Value) -> Result<GoalJob<'_>, Error> {
        let (bound, live) = self.live()?;
        fields["task"] = bound.task.clone();
        Ok(live.job(what, fields))
    }

    /// Grades `subject` or, given the index of an `example` that edits the demonstration, that edit.
    pub fn grade_goals(&self, subject: &Subject, example: Option<usize>) -> Result<Vec<Verdict>, Error> {
        let mut fields = json!({"checks": self.checks, "reply": subject.reply});
        if let Some(at) = example {
            fields["example"] = at.into();
        }
        self.goal_job("grade", fields)?.with_states([subject.state()])?.ask()
    }

    /// Returns the task with all that a verifier needs of its takes. Of the app's own files, only those in the `owned`
    /// paths are guarded, since a bundle has no others. A task of an older format needs nothing.
    pub fn packed(&self, owned: &[String]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Packed {
            basis: BTreeMap<String, String>,
            other_formats: Vec<Format>,
        }
        let mut task = self.clone();
        if let Some(bound) = &mut task.bound {
            let Packed { basis, other_formats } = self.goal_job("pack", json!({"owned": owned}))?.ask()?;
            (bound.basis, bound.other_formats) = (basis, other_formats);
        }
        Ok(task)
    }
}
