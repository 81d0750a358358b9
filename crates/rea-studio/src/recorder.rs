//! Running each step of a recording as a job, while the page shows its computer.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use rea_build::prompt_of_links;
use rea_capture::{OnQuestion, Person, Session};
use rea_core::{Error, Progress, check_name};
use rea_evidence::{Capture, CaptureWriter, Launch, TaskRecord};
use serde::Deserialize;
use serde_json::Value;

use crate::jobs::{Job, Outcome};
use crate::live::Live;
use crate::recording::{Ending, NewTake, Recording};
use crate::setting_up::{NewCapture, Start};
use crate::shared::Shared;
use crate::shipping;

const LANE: &str = "record";

#[derive(Deserialize)]
pub(crate) struct OwnStart {
    task: String,
    after: Option<String>,
    #[serde(flatten)]
    start: Start,
}

#[derive(Deserialize)]
pub(crate) struct NewChain {
    name: String,
    /// With none, the chain has its links' prompts.
    prompt: String,
    of: Vec<String>,
}

/// Tells the person of a question that the app asks as it quits, and waits for their answer on the screen.
fn on_question(job: &Job) -> impl FnMut(&str) -> OnQuestion {
    |title| {
        job.stage(&format!("the app asks {title:?} as it closes; answer it on the screen"));
        OnQuestion::Wait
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
            *recording = Some(Recording::new(session, dir, own.shared.limits));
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
            let (session, task, dconf) = (&mut recording.session, &request.task, &Default::default());
            match &request.after {
                Some(earlier) => session.begin_own_start_after((task, earlier), &files, dconf, apps)?,
                None => session.begin_own_start(task, &files, dconf, apps)?,
            }
            recording.starting = Some(request.task);
            Ok(())
        })
    }

    pub(crate) fn begin_take(self: &Arc<Self>, take: NewTake) -> Result<Value, Error> {
        self.step("Starting from the seed", |recording, _| recording.begin(take))
    }

    pub(crate) fn chain(self: &Arc<Self>, NewChain { name, prompt, of }: NewChain) -> Result<Value, Error> {
        self.step("Playing the links", move |recording, job| {
            job.stage("give no input until that ends");
            recording.drop_take();
            let prompt = if prompt.is_empty() { prompt_of_links(recording.session.manifest(), &of) } else { prompt };
            recording.session.record_chain(&TaskRecord { name: name.clone(), prompt }, &of)?;
            recording.undrafted.push(name);
            Ok(())
        })
    }

    pub(crate) fn peek(self: &Arc<Self>) -> Result<Value, Error> {
        self.step("Looking at what has changed", |recording, _| recording.peek())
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
    fn seal(&self, recording: Recording) -> Result<Vec<String>, Error> {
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
            let tasks = own.seal(recording)?;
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
