//! A template with its task, which makes the task of each instance.

use std::sync::Arc;

use rea_check::{GoalFile, Subject, Takes, Task};
use rea_core::{Error, Limits};
use rea_evidence::{Capture, Reply, Role, State, Step, sha256_hex};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::table::POSITION;
use crate::values::{leaves, plain, strings_in};
use crate::{Family, Folder, Instance, Values, old_checks};

/// A take of the recording in which nothing was edited.
#[derive(Debug, Clone)]
pub struct IdleSave {
    /// What an instance's own replay of it is kept under. It is the digest of the steps.
    pub key: String,
    /// The steps, which may be none.
    pub steps: Vec<Step>,
    pub(crate) state: State,
}

impl IdleSave {
    fn new(steps: &[Step], state: State) -> Self {
        Self { key: digest_of(&json!(steps)), steps: steps.to_vec(), state }
    }
}

/// A task's template, with all that its instances are made from.
pub struct Template<'a> {
    /// The params, the prompt and the steps.
    pub family: Family,
    /// The task, with the recorded values in it.
    pub task: &'a Task,
    /// The goals as they are written, with their blanks. A task of format 1 or 2 has none.
    pub goals: Option<GoalFile>,
    /// Where the instances are kept.
    pub folder: Folder,
    /// The state that the recording started from.
    pub seed: State,
    pub(crate) idle: Vec<IdleSave>,
    /// The digest of what a replay depends on. For an older task that includes its checks.
    pub replay_digest: String,
    /// The digest of what grading a replay depends on, if the task has goals.
    pub goals_digest: Option<String>,
}

/// What an instance's goals take from a demonstration.
#[derive(Debug, Default, Deserialize)]
pub struct Borrowed {
    /// Each thing that is not the same in the instance's replay as in the recording, and may not differ.
    pub faults: Vec<Fault>,
    /// The params whose values the replay has typed into formulas.
    pub in_formulas: Vec<String>,
}

/// A use of `done` for something that a param changes.
#[derive(Debug, Deserialize)]
pub struct Fault {
    /// The index of the goal, or `None` for an entry of `may_change`.
    pub goal: Option<usize>,
    /// What differs.
    pub problem: String,
    /// How to mend the task.
    pub hint: String,
}

pub(crate) fn digest_of(all: &Value) -> String {
    sha256_hex(all.to_string().as_bytes())[..20].to_owned()
}

impl<'a> Template<'a> {
    /// Joins a task of `capture` with its `family`. The goals are read from the task's file.
    pub fn new(capture: &Capture, family: Family, task: &'a Task) -> Result<Self, Error> {
        let goals = match (&task.bound, &task.file) {
            (None, _) => None,
            (Some(_), Some(file)) => Some(GoalFile::load(file)?),
            (Some(_), None) => return Err(Error::input(format!("the template {} is in no task file", task.name))),
        };
        Self::with_goals(capture, family, task, goals)
    }

    /// Joins a task of `capture` with its `family` and with `goals` that may not have been saved yet.
    pub fn with_goals(
        capture: &Capture,
        family: Family,
        task: &'a Task,
        goals: Option<GoalFile>,
    ) -> Result<Self, Error> {
        let folder = Folder::of(capture, &task.name);
        let capture = capture.for_task(&task.name);
        let mut recording = Vec::new();
        for checkpoint in &capture.manifest().checkpoints {
            if checkpoint.name == "seed" || checkpoint.name == task.name {
                recording.push(json!([checkpoint.tree, checkpoint.activity.steps]));
            }
        }
        let replay_digest = match &goals {
            Some(_) => digest_of(&json!([family, recording])),
            None => digest_of(&json!([family, task.for_grading(), recording])),
        };
        let idle = Vec::from_iter(capture.takes(&task.name, Role::Idle).map(|take| &take.tree));
        // Labelling an episode adds an example with a state, which changes no instance's verdict.
        let mut grading = task.for_grading();
        if let Some(examples) = grading.bound.as_mut().and_then(|bound| bound.task["examples"].as_array_mut()) {
            examples.retain(|example| example.get("state").is_none());
        }
        let goals_digest =
            goals.as_ref().map(|goals| digest_of(&json!([goals.file, goals.goals, goals.may_change, grading, idle])));
        let mut idle = Vec::new();
        for take in capture.takes(&task.name, Role::Idle) {
            idle.push(IdleSave::new(&take.activity.steps, capture.state(&take.name)?));
        }
        Ok(Self { family, task, goals, folder, seed: capture.state("seed")?, idle, replay_digest, goals_digest })
    }

    /// Whether `row` was replayed with this template, which still gives its prompt and its answer.
    pub fn has_replayed(&self, row: &Instance) -> bool {
        let Ok(filled) = self.family.fill(&mut row.values.clone()) else { return false };
        let is_answered = |answer: &String| row.reply == Reply::Answer(answer.clone()) || row.dropped.is_some();
        row.of == self.replay_digest
            && filled.prompts.contains(&row.prompt)
            && filled.answer.accept.first().is_none_or(is_answered)
    }

    /// Whether `row` was judged by the task as it is now.
    pub fn is_current(&self, row: &Instance) -> bool {
        self.has_replayed(row) && row.goals == self.goals_digest
    }

    /// Whether the task is of an older format, and its checks spell out a value that instances change.
    pub fn has_fixed_checks(&self) -> bool {
        self.goals.is_none() && old_checks::holds_recorded_value(&self.family, self.task)
    }

    /// Whether a goal may be about the results of formulas, which a param can change with no blank in the goal.
    pub fn has_results(&self) -> bool {
        let Some(bound) = &self.task.bound else { return false };
        let says_done = strings_in(&bound.task["goals"]).contains(&"done");
        let has_workbook = bound.formats.values().any(|format| ["xlsx", "ods"].contains(&format.name()));
        bound.recalculates || (says_done && has_workbook)
    }

    /// The state that an instance starts from.
    pub fn start_of(&self, row: &Instance) -> Result<State, Error> {
        row.start.as_ref().map_or(Ok(self.seed.clone()), |own| self.folder.seed(&self.seed, own))
    }

    /// The state that an instance's replay ended in.
    pub fn end_of(&self, row: &Instance) -> Result<State, Error> {
        let end = row.end.as_ref().ok_or_else(|| self.folder.damaged("it lacks the end state of an instance"))?;
        self.folder.end(&self.start_of(row)?, end)
    }

    /// The takes of each link of an instance of a chain, which are the stops of its replay. Any other task has none.
    fn links_of(&self, row: &Instance, recorded: &Takes) -> Result<Vec<Arc<Takes>>, Error> {
        let mut links = Vec::new();
        let start = self.start_of(row)?;
        let mut seed = start.clone();
        for (at, link) in recorded.links().iter().enumerate() {
            let done = row.stops.get(at).map_or_else(|| self.end_of(row), |stop| self.folder.end(&start, stop))?;
            // An idle save shows what the app makes of a file only where the instance has the recording's.
            let is_as_recorded = |path: &str| link.seed().digest(path).ok() == seed.digest(path).ok();
            let mut idle = Vec::new();
            for mut saved in link.idle().cloned() {
                saved.retain(|path, _| is_as_recorded(path));
                idle.push(seed.under(&saved));
            }
            links.push(Arc::new(link.with_states(&seed, &done, &Vec::from_iter(&idle))?));
            seed = done;
        }
        Ok(links)
    }

    /// The task of an instance that has been replayed.
    pub fn task_of(&self, row: &Instance, limits: Limits) -> Result<Task, Error> {
        let filled = self.family.fill(&mut row.values.clone())?;
        let start = self.start_of(row)?;
        let (Some(goals), Some(recorded)) = (&self.goals, self.task.takes()) else {
            let seed = Subject::new(self.seed.clone(), limits);
            return Ok(old_checks::instance(self.task, &filled, &seed, &Subject::new(start, limits)));
        };
        let idle = self.idle_of(row, &start)?;
        let takes = recorded.with_states(&start, &self.end_of(row)?, &Vec::from_iter(&idle))?;
        let takes = takes.with_links(self.links_of(row, recorded)?);
        // Goals quote the main wording. Examples and context are about the recording.
        let goals = GoalFile {
            name: self.task.name.clone(),
            prompt: filled.prompts[0].clone(),
            context: Vec::new(),
            examples: Vec::new(),
            ..self.family.fill_goals(goals, &row.values)?
        };
        let mut task = goals.bind_as_instance(Arc::new(takes), self.task)?;
        // A goal has one id in all instances, so that its results can be counted together.
        for (check, recorded) in task.checks.iter_mut().zip(&self.task.checks) {
            check.id.clone_from(&recorded.id);
        }
        Ok(task)
    }

    /// Compares what `task`, which is that of the instance with `values`, takes from its replay with the recording.
    pub fn borrowed(&self, task: &Task, values: &Values) -> Result<Borrowed, Error> {
        if task.bound.is_none() {
            return Ok(Borrowed::default());
        }
        let mut changed = Map::new();
        let mut moved = Map::new();
        for (name, recorded) in &self.family.recorded {
            let own = values.get(name).unwrap_or(recorded);
            let is_table = self.family.params[name].get("columns").is_some();
            let row_number = |value: &Value| {
                if is_table { value.as_array().map(|rows| rows.len() as i64) } else { value[POSITION].as_i64() }
            };
            if let (Some(old), Some(new)) = (row_number(recorded), row_number(own)) {
                moved.insert(name.clone(), (new - old).into());
            }
            // A formula reads a table's cells, and does not spell them.
            if is_table {
                continue;
            }
            let pairs = leaves(recorded).into_iter().zip(leaves(own));
            let pairs = pairs.filter(|(old, new)| old != new).map(|(old, new)| json!([plain(old), plain(new)]));
            changed.insert(name.clone(), pairs.collect());
        }
        task.goal_job("borrowed", json!({"changed": changed, "moved": moved}))?.ask()
    }
}
