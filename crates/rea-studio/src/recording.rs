//! A guided capture in the page: the setup, the seed, and then takes, each of which is shown before it is kept.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use rea_build::forget_earlier_takes;
use rea_capture::{OnQuestion, Person, Session, Take, check_task_name};
use rea_check::{Subject, TaskFile};
use rea_core::{Error, ErrorKind, Limits, Progress, check_name, is_hidden};
use rea_draft::Difference;
use rea_evidence::{Answer, Capture, CaptureWriter, Expected, Launch, Role, State, TaskRecord};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::folder::task_file;
use crate::jobs::{Job, Outcome};
use crate::live::Live;
use crate::setting_up::{NewCapture, Start};
use crate::shared::Shared;
use crate::shipping;

const LANE: &str = "record";

/// A take to record.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct NewTake {
    task: String,
    /// It may be empty for a task that has been recorded.
    prompt: String,
    role: Role,
    /// Whether the take replaces all the earlier ones of its task.
    replaces: bool,
}

/// How a take ends. Only a task's first take says what the agent must reply.
#[derive(Deserialize)]
pub(crate) struct Ending {
    answer: Option<Answer>,
    infeasible: bool,
    /// Whether to end a right take that seems to have saved nothing.
    anyway: bool,
}

#[derive(Deserialize)]
pub(crate) struct OwnStart {
    task: String,
    #[serde(flatten)]
    start: Start,
}

/// A take that has ended, and waits to be kept or dropped.
struct Ended {
    take: Take,
    expected: Option<Expected>,
}

struct Recording {
    session: Session,
    dir: PathBuf,
    limits: Limits,
    take: Option<NewTake>,
    ended: Option<Ended>,
    /// What the take had changed when that was last looked at.
    changes: Option<Vec<Difference>>,
    /// The task whose own start is being set up, or is waiting for its first take.
    starting: Option<String>,
    /// The tasks that have a new take.
    undrafted: BTreeSet<String>,
}

/// Tells the person of a question that the app asks as it quits, and waits for their answer on the screen.
fn on_question(job: &Job) -> impl FnMut(&str) -> OnQuestion {
    |title| {
        job.stage(&format!("the app asks {title:?} as it closes; answer it on the screen"));
        OnQuestion::Wait
    }
}

impl Recording {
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

    fn drop_take(&mut self) {
        (self.take, self.ended, self.changes) = (None, None, None);
    }

    fn begin(&mut self, mut take: NewTake) -> Result<(), Error> {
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
        self.drop_take();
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

    fn end(&mut self, ending: Ending) -> Result<(), Error> {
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

    fn keep(&mut self) -> Result<(), Error> {
        let NewTake { task: name, prompt, role, replaces } = self.open_take()?;
        let Ended { take, expected } = self.ended.as_ref().ok_or_else(|| Error::input("the take has not ended"))?;
        let task = TaskRecord { name, prompt };
        if replaces {
            self.session.forget(&task.name);
        }
        self.session.expect(&task.name, expected.clone());
        self.session.keep(take, role, &task, None)?;
        self.drop_take();
        self.starting = None;
        self.undrafted.insert(task.name.clone());
        if replaces { forget_earlier_takes(&self.dir, &task) } else { Ok(()) }
    }

    fn describe(&self, place: String) -> Value {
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
            tasks.push(json!({"name": task.name, "prompt": self.prompt_of(task), "right": right, "wrong": wrong}));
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

/// The one recording that a studio can have open.
pub(crate) struct Recorder {
    shared: Arc<Shared>,
    pub(crate) live: Live,
    /// The flag that the recording's computer reads, and so the one that stops each of its jobs.
    cancel: Arc<AtomicBool>,
    recording: Mutex<Option<Recording>>,
    /// The recording as the last job left it. A running job holds the recording itself.
    shown: Mutex<Value>,
}

impl Recorder {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        let (live, cancel, recording, shown) = Default::default();
        Self { shared, live, cancel, recording, shown }
    }

    pub(crate) fn describe(&self) -> Value {
        self.shown.lock().clone()
    }

    fn job(
        self: &Arc<Self>,
        title: &str,
        work: impl FnOnce(&Self, &mut Option<Recording>, &Job) -> Result<(), Error> + Send + 'static,
    ) -> Result<Value, Error> {
        let own = self.clone();
        self.shared.jobs.start_with(self.cancel.clone(), LANE, title, move |job| {
            let mut recording = own.recording.lock();
            let outcome = work(&own, &mut recording, job);
            let shown = recording.as_ref().map(|open| open.describe(own.shared.folder.name_of(&open.dir)));
            *own.shown.lock() = shown.unwrap_or_default();
            outcome.map(|()| Outcome::default())
        })
    }

    /// Starts a job on the recording that is open.
    fn step(
        self: &Arc<Self>,
        title: &str,
        work: impl FnOnce(&mut Recording, &Job) -> Result<(), Error> + Send + 'static,
    ) -> Result<Value, Error> {
        self.job(title, |_, recording, job| {
            work(recording.as_mut().ok_or_else(|| Error::input("nothing is being recorded"))?, job)
        })
    }

    fn open(
        self: &Arc<Self>,
        dir: PathBuf,
        start: impl FnOnce(&Shared, &Job) -> Result<Session, Error> + Send + 'static,
    ) -> Result<Value, Error> {
        if self.shared.jobs.is_running(&self.shared.folder.name_of(&dir)) {
            return Err(Error::input("rea is still at work on this capture").hint("wait for that, or stop it"));
        }
        self.job("Starting the computer", move |own, recording, job| {
            if recording.is_some() {
                return Err(Error::input("another capture is being recorded").hint("finish that one first"));
            }
            let session = start(&own.shared, job)?;
            own.live.show(session.computer(), Person::hands_in(&session));
            let (take, ended, changes, starting, undrafted) = Default::default();
            let limits = own.shared.limits;
            *recording = Some(Recording { session, dir, limits, take, ended, changes, starting, undrafted });
            Ok(())
        })
    }

    pub(crate) fn start(self: &Arc<Self>, request: &NewCapture) -> Result<Value, Error> {
        check_name("a capture", &request.name)?;
        let plan = request.plan(&self.shared.folder.root)?;
        let dir = self.shared.folder.root.join("captures").join(&request.name);
        self.open(dir.clone(), move |shared, job| {
            if Capture::is_at(&dir) {
                let (writer, capture) = CaptureWriter::reopen(&dir)?;
                if capture.manifest().main_window.is_some() {
                    return Err(Error::input(format!("there is a capture {} already", plan.name))
                        .hint("choose another name, or add a task to that one"));
                }
                // A capture with no seed is left over from a setup that was killed, and holds only starting files.
                writer.discard()?;
            }
            let system = shared.system_for(job);
            plan.provide(&system, job)?;
            job.stage(&format!("starting {}", plan.programs()));
            Session::begin(&system, &plan, &dir, shared.limits)
        })
    }

    pub(crate) fn resume(self: &Arc<Self>, place: &str) -> Result<Value, Error> {
        let dir = self.shared.folder.resolve(place)?;
        self.open(dir.clone(), move |shared, job| {
            Session::resume_with(&shared.system_for(job), &dir, shared.limits, job)
        })
    }

    /// Starts the setup's app again, with more files or other arguments.
    pub(crate) fn restart(self: &Arc<Self>, start: &Start) -> Result<Value, Error> {
        let (commands, files) = (start.commands()?, start.files()?);
        self.step("Starting the app again", move |recording, job| {
            for command in commands {
                recording.session.set_command(command)?;
            }
            recording.session.restart(&files, &Default::default(), &mut on_question(job))
        })
    }

    pub(crate) fn take_seed(self: &Arc<Self>) -> Result<Value, Error> {
        self.step("Taking the seed", |recording, job| {
            job.stage("closing the app, and starting it again from what it saved");
            recording.session.take_seed(&mut on_question(job), true)
        })
    }

    pub(crate) fn own_start(self: &Arc<Self>, request: OwnStart) -> Result<Value, Error> {
        let (commands, files) = (request.start.commands()?, request.start.files()?);
        self.step("Starting from the seed", move |recording, _| {
            recording.drop_take();
            let apps = commands.into_iter().map(Launch::at_boot).collect();
            recording.session.begin_own_start(&request.task, &files, &Default::default(), apps)?;
            recording.starting = Some(request.task);
            Ok(())
        })
    }

    pub(crate) fn begin_take(self: &Arc<Self>, take: NewTake) -> Result<Value, Error> {
        self.step("Starting from the seed", |recording, _| recording.begin(take))
    }

    pub(crate) fn peek(self: &Arc<Self>) -> Result<Value, Error> {
        self.step("Looking at what has changed", |recording, _| {
            let prompt = recording.open_take()?.prompt;
            recording.compare(recording.session.peek()?, &prompt).map(drop)
        })
    }

    pub(crate) fn end_take(self: &Arc<Self>, ending: Ending) -> Result<Value, Error> {
        self.step("Waiting for the files to hold still", |recording, _| recording.end(ending))
    }

    pub(crate) fn keep_take(self: &Arc<Self>) -> Result<Value, Error> {
        self.step("Keeping the take", |recording, _| recording.keep())
    }

    pub(crate) fn drop_take(self: &Arc<Self>) -> Result<Value, Error> {
        self.step("Dropping the take", |recording, _| {
            recording.drop_take();
            Ok(())
        })
    }

    /// Stops the computer and seals the capture, or removes it if it has no seed. Returns the tasks with new takes.
    fn seal(&self, recording: Recording) -> Result<BTreeSet<String>, Error> {
        self.live.clear();
        if recording.session.seed().is_some() {
            recording.session.finish()?;
        } else {
            recording.session.discard()?;
        }
        Ok(recording.undrafted)
    }

    /// Ends the recording, and starts to draft the tasks that have new takes.
    pub(crate) fn finish(self: &Arc<Self>) -> Result<Value, Error> {
        self.job("Finishing the capture", |own, recording, _| {
            let Some(recording) = recording.take() else { return Ok(()) };
            let place = own.shared.folder.name_of(&recording.dir);
            let tasks = Vec::from_iter(own.seal(recording)?);
            if !tasks.is_empty() {
                shipping::draft(&own.shared, &place, tasks)?;
            }
            Ok(())
        })
    }

    /// Ends the recording as the studio stops. No job may be running.
    pub(crate) fn close(&self) -> Result<(), Error> {
        self.recording.lock().take().map_or(Ok(()), |recording| self.seal(recording).map(drop))
    }
}
