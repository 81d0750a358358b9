//! A guided capture: the setup, the seed, and then takes, each of which is shown before it is kept.

use std::path::PathBuf;

use rea_build::forget_earlier_takes;
use rea_capture::{Session, Take, check_task_name};
use rea_check::{Subject, TaskFile};
use rea_core::{Error, ErrorKind, Limits, is_hidden};
use rea_draft::Difference;
use rea_evidence::{Answer, Expected, Role, State, TaskRecord};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::folder::task_file;

/// A take to record.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct NewTake {
    task: String,
    /// It may be empty for a task that has been recorded.
    prompt: String,
    role: Role,
    /// Whether the take replaces all the earlier ones of its task.
    replaces: bool,
    /// The task from whose end a new task starts.
    after: Option<String>,
}

/// How a take ends. Only a task's first take says what the agent must reply.
#[derive(Deserialize)]
pub(crate) struct Ending {
    answer: Option<Answer>,
    infeasible: bool,
    /// Whether to end a right take that seems to have saved nothing.
    anyway: bool,
}

/// A take that has ended, and waits to be kept or dropped.
struct Ended {
    take: Take,
    expected: Option<Expected>,
}

pub(crate) struct Recording {
    pub(crate) session: Session,
    pub(crate) dir: PathBuf,
    limits: Limits,
    take: Option<NewTake>,
    ended: Option<Ended>,
    /// What the take had changed when that was last looked at.
    changes: Option<Vec<Difference>>,
    /// The task whose own start is being set up, or is waiting for its first take.
    pub(crate) starting: Option<String>,
    /// The tasks that have a new take, in order, so that a chain is drafted after its links.
    pub(crate) undrafted: Vec<String>,
}

impl Recording {
    pub(crate) fn new(session: Session, dir: PathBuf, limits: Limits) -> Self {
        Self { session, dir, limits, take: None, ended: None, changes: None, starting: None, undrafted: Vec::new() }
    }

    fn recorded(&self, task: &str) -> Option<&TaskRecord> {
        self.session.manifest().tasks.iter().find(|recorded| recorded.name == task)
    }

    /// A recorded task's prompt, as its file has it if a reviewer may have reworded it there.
    fn prompt_of(&self, recorded: &TaskRecord) -> String {
        let drafted = task_file(&self.dir, &recorded.name).and_then(|file| TaskFile::load(&file));
        drafted.map_or(recorded.prompt.clone(), |task| task.prompt().to_owned())
    }

    fn open_take(&self) -> Result<NewTake, Error> {
        self.take.clone().ok_or_else(|| Error::input("no take is being recorded"))
    }

    fn is_first(&self, take: &NewTake) -> bool {
        take.replaces || self.recorded(&take.task).is_none()
    }

    pub(crate) fn drop_take(&mut self) {
        (self.take, self.ended, self.changes) = (None, None, None);
    }

    pub(crate) fn begin(&mut self, mut take: NewTake) -> Result<(), Error> {
        check_task_name(&take.task)?;
        take.prompt = take.prompt.trim().to_owned();
        match self.recorded(&take.task) {
            Some(_) if take.replaces && take.role == Role::Right && !take.prompt.is_empty() => {}
            Some(recorded) if !take.replaces && take.prompt.is_empty() => take.prompt = self.prompt_of(recorded),
            Some(recorded) if !take.replaces && take.prompt == self.prompt_of(recorded) => {}
            Some(_) => {
                return Err(Error::input(format!("there is a task {} already", take.task))
                    .hint("give the new one another name, or record that one anew"));
            }
            None if take.role != Role::Right => return Err(Error::input("a near miss needs a right take before it")),
            None if take.prompt.is_empty() => {
                return Err(Error::input("a new task needs a prompt").hint("write what the agent will be told"));
            }
            None => {}
        }
        if take.replaces {
            self.session.check_replaceable(&take.task)?;
        }
        self.drop_take();
        if let Some(earlier) = take.after.take() {
            self.session.follow(&take.task, &earlier)?;
        }
        self.session.turn_to(&take.task)?;
        self.session.begin_take()?;
        self.take = Some(take);
        Ok(())
    }

    /// Notes how `state` differs from the seed. Returns whether any of that looks like a task.
    fn compare(&mut self, state: State, prompt: &str) -> Result<bool, Error> {
        let seed = self.session.seed().cloned().ok_or_else(|| Error::input("the seed has not been taken"))?;
        let [seed, state] = [seed, state].map(|state| Subject::new(state, self.limits));
        let changes = self.changes.insert(rea_draft::explain(&seed, &state, prompt, false)?.changes);
        Ok(changes.iter().any(|change| change.task))
    }

    /// Notes what the take has changed so far.
    pub(crate) fn peek(&mut self) -> Result<(), Error> {
        let prompt = self.open_take()?.prompt;
        self.compare(self.session.peek()?, &prompt).map(drop)
    }

    pub(crate) fn end(&mut self, ending: Ending) -> Result<(), Error> {
        let take = self.open_take()?;
        let earlier = self.session.manifest().expected.get(&take.task).cloned();
        let expected =
            if self.is_first(&take) { Expected::of(ending.answer, ending.infeasible)? } else { earlier.clone() };
        self.session.check_crash()?;
        let must_save = take.role == Role::Right && expected.is_none() && !ending.anyway;
        if must_save && !self.compare(self.session.peek()?, &take.prompt)? {
            return Err(Error::new(ErrorKind::Unsound, "nothing that looks like a task has reached the disk")
                .hint("the take goes on: save in the app, and end it again. Some apps write only as a dialog closes"));
        }
        // The reply decides how the take ends, but belongs in the capture only once the take is kept.
        self.session.expect(&take.task, expected.clone());
        let ended = self.session.end_take(take.role);
        self.session.expect(&take.task, earlier);
        if ended.as_ref().is_err_and(|error| !error.is(ErrorKind::Interrupted)) {
            self.drop_take();
        }
        let state = self.ended.insert(Ended { take: ended?, expected }).take.state.clone();
        self.compare(state, &take.prompt).map(drop)
    }

    pub(crate) fn keep(&mut self) -> Result<(), Error> {
        let NewTake { task: name, prompt, role, replaces, .. } = self.open_take()?;
        let Ended { take, expected } = self.ended.as_ref().ok_or_else(|| Error::input("the take has not ended"))?;
        let task = TaskRecord { name, prompt };
        if replaces {
            self.session.forget(&task.name);
        }
        self.session.expect(&task.name, expected.clone());
        self.session.keep(take, role, &task, None)?;
        self.drop_take();
        self.starting = None;
        if !self.undrafted.contains(&task.name) {
            self.undrafted.push(task.name.clone());
        }
        if replaces { forget_earlier_takes(&self.dir, &task) } else { Ok(()) }
    }

    pub(crate) fn describe(&self, place: String) -> Value {
        let manifest = self.session.manifest();
        let phase = match (&self.take, &self.ended) {
            _ if self.session.is_in_setup() => "setup",
            (None, _) => "between",
            (Some(_), None) => "take",
            (Some(_), Some(_)) => "ended",
        };
        let mut tasks = Vec::new();
        for task in &manifest.tasks {
            let count = |role| manifest.checkpoints.iter().filter(|it| it.is_take(&task.name, role)).count();
            let (right, wrong) = (count(Role::Right), count(Role::Wrong));
            let after = manifest.after.get(&task.name).map(|after| &after.task);
            tasks.push(json!({
                "name": task.name,
                "prompt": self.prompt_of(task),
                "after": after,
                "is_chain": manifest.chains.contains_key(&task.name),
                "right": right,
                "wrong": wrong,
            }));
        }
        let documents = self.session.seed().into_iter().flat_map(State::files).filter(|path| !is_hidden(path));
        json!({
            "place": place,
            "name": manifest.name,
            "command": shlex::try_join(manifest.command.iter().map(String::as_str)).unwrap_or_default(),
            "phase": phase,
            "take": self.take,
            "is_first": self.take.as_ref().is_some_and(|take| self.is_first(take)),
            "steps": self.ended.as_ref().map(|it| Vec::from_iter(it.take.activity.steps.iter().map(ToString::to_string))),
            "changes": self.changes,
            "starting": self.starting,
            "tasks": tasks,
            "undrafted": self.undrafted,
            "documents": Vec::from_iter(documents.take(40)),
            "notes": manifest.notes,
        })
    }
}
