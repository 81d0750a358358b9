//! Doing a task by hand, in a computer that is booted and graded as an agent's is.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use rea_build::{Label, load_tasks, lock_experiments};
use rea_bundle::Bundle;
use rea_capture::Person;
use rea_core::{Error, PrivateFolder, Progress, Purpose};
use rea_episodes::{Keeper, Selection, Tags};
use rea_evidence::{Capture, Reply};
use rea_export::Options;
use rea_host::{Ending, Episode, Hosted, Kept, MOST_ANSWER_BYTES, Trajectory};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::folder::task_file;
use crate::jobs::{Job, Outcome};
use crate::live::Live;
use crate::shared::{Shared, TaskName};
use crate::shipping::earlier_packages;
use crate::texts::Text;

const LANE: &str = "try";

#[derive(Deserialize)]
pub(crate) struct NewAttempt {
    #[serde(flatten)]
    name: TaskName,
    index: Option<usize>,
}

struct Attempt {
    episode: Episode,
    /// The task's name in the bundle, or an instance's, such as `add-item/17`.
    exercise: String,
    /// The task's capture, which gets the attempt if it becomes an example.
    capture: Option<PathBuf>,
    /// The folder of the episode that was last graded.
    graded: Option<PathBuf>,
    shown: Value,
    /// Has the temporary bundle, and the graded episodes.
    scratch: PrivateFolder,
}

impl Attempt {
    /// Exports the one task as it is now, reviewed or not. The bundle never leaves this machine's temporary folder.
    fn export(shared: &Shared, name: &TaskName, dir: PathBuf, job: &Job) -> Result<Bundle, Error> {
        let (system, place) = (shared.system_for(job), shared.folder.resolve(&name.place)?);
        let _lock = lock_experiments(&system, &place, Purpose::Read, job)?;
        job.stage("exporting the task as it is now");
        let (capture, file) = (Capture::open(&place)?, shared.task_file(name)?);
        if !file.exists() {
            return Err(Error::input(format!("{} has no goals yet", name.task)).hint("propose them first"));
        }
        let options = Options {
            extra_packages: earlier_packages(&capture, &shared.folder.bundle_at(&place)?),
            unreviewed: true,
            for_pool: true,
            allow_python: vec![name.task.clone()],
            safe_to_ship: capture.for_task(&name.task).state("seed")?.files().map(str::to_owned).collect(),
            limits: shared.limits,
            ..Options::default()
        };
        rea_export::export(&system, &capture, &load_tasks(&capture, &[file], &shared.limits)?, &options, &dir)?;
        Bundle::open(&dir)
    }

    fn start(shared: &Shared, NewAttempt { name, index }: NewAttempt, job: &Job) -> Result<Self, Error> {
        let place = shared.folder.resolve(&name.place)?;
        let scratch = PrivateFolder::new("attempt")?;
        let capture = Some(place.clone()).filter(|place| Capture::is_at(place));
        let version = Text::read(&shared.task_file(&name)?).ok().map(|text| text.version);
        let bundle = match capture {
            Some(_) => Self::export(shared, &name, scratch.at("bundle"), job)?,
            None => Bundle::open(&place)?,
        };
        let (exercise, prompt) = match index {
            None => (name.task.clone(), bundle.prompt(&name.task)?),
            Some(index) => {
                let row = bundle.instances(&name.task)?.into_iter().find(|row| row.index == index);
                let row = row.ok_or_else(|| Error::input(format!("{} has no proven instance {index}", name.task)))?;
                (format!("{}/{index}", name.task), row.prompt)
            }
        };
        let system = rea_host::system_for(&shared.system_for(job), &bundle, job)?;
        job.stage("booting");
        let hosted = Hosted::boot_for(&system, &bundle, &exercise, shared.limits, false)?;
        hosted.wait_until_ready()?;
        let shown = json!({
            "place": name.place,
            "task": name.task,
            "index": index,
            "prompt": prompt,
            "version": version,
            "has_capture": capture.is_some(),
        });
        Ok(Self { episode: Episode::new(Arc::new(hosted)), exercise, capture, graded: None, shown, scratch })
    }

    fn grade(&mut self, reply: Reply) -> Result<(), Error> {
        (self.graded, self.shown["grade"]) = (None, Value::Null);
        self.episode.say(reply);
        let grade = self.episode.judge(&self.exercise, true)?;
        self.shown["grade"] = json!({
            "passed": rea_check::all_pass(&grade.checks),
            "score": rea_check::score(&grade.checks),
            "checks": grade.checks,
            "flag": grade.flag,
        });
        let hosted = self.episode.hosted();
        let keeping =
            Keeper::open(&self.scratch.at("episodes"))?.begin(hosted.bundle(), &self.exercise, Tags::default())?;
        let dir = keeping.dir();
        let trajectory = Trajectory::new(dir.clone(), false, "", &self.episode.observe()?.png());
        Kept { keeping, trajectory, about: json!({}) }
            .finish(hosted, Ending::Graded { grade: &grade, truncated: false })?;
        self.graded = Some(dir);
        Ok(())
    }

    /// Makes the state that was last graded an example of the task, as a label on an episode does.
    fn keep(&mut self, shared: &Shared, label: &Label, job: &Job) -> Result<(), Error> {
        let capture = self.capture.as_ref().ok_or_else(|| Error::input("this task's capture is not in the folder"))?;
        let graded = self.graded.as_ref().ok_or_else(|| Error::input("grade the attempt first"))?;
        let file = task_file(capture, self.shown["task"].as_str().unwrap_or_default())?;
        let is_current = self.shown["version"] == Text::read(&file)?.version;
        let groups = rea_episodes::groups(&Selection::of([graded]), 1, &shared.effort(job))?;
        let why_not = || Error::input(groups.skipped.first().map_or("the attempt cannot be read", |it| &it.why));
        let labelled =
            label.give(groups.groups.first().ok_or_else(why_not)?, &Capture::open(capture)?, &shared.limits)?;
        self.shown["grade"]["kept"] = json!({"passes": label.passes, "open": labelled.open});
        // An example changes the file, but not how the running computer is graded.
        if is_current {
            self.shown["version"] = Text::read(&file)?.version.into();
        }
        Ok(())
    }
}

/// The one attempt that a studio can have open.
pub(crate) struct Trier {
    shared: Arc<Shared>,
    pub(crate) live: Live,
    /// The flag that the attempt's computer reads, and so the one that stops each of its jobs.
    cancel: Arc<AtomicBool>,
    attempt: Mutex<Option<Attempt>>,
    /// The attempt as the last job left it. A running job holds the attempt itself.
    shown: Mutex<Value>,
}

fn running(attempt: &mut Option<Attempt>) -> Result<&mut Attempt, Error> {
    attempt.as_mut().ok_or_else(|| Error::input("no task is being tried"))
}

impl Trier {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        let (live, cancel, attempt, shown) = Default::default();
        Self { shared, live, cancel, attempt, shown }
    }

    pub(crate) fn describe(&self) -> Value {
        self.shown.lock().clone()
    }

    fn job(
        self: &Arc<Self>,
        title: &str,
        work: impl FnOnce(&Self, &mut Option<Attempt>, &Job) -> Result<(), Error> + Send + 'static,
    ) -> Result<Value, Error> {
        let own = self.clone();
        self.shared.jobs.start_with(self.cancel.clone(), LANE, title, move |job| {
            let mut attempt = own.attempt.lock();
            let outcome = work(&own, &mut attempt, job);
            *own.shown.lock() = attempt.as_ref().map(|open| open.shown.clone()).unwrap_or_default();
            outcome.map(|()| Outcome::default())
        })
    }

    fn end(&self, attempt: &mut Option<Attempt>) {
        self.live.clear();
        *self.shown.lock() = Value::Null;
        *attempt = None;
    }

    pub(crate) fn start(self: &Arc<Self>, request: NewAttempt) -> Result<Value, Error> {
        self.job(&format!("Starting {}", request.name.task), |own, attempt, job| {
            own.end(attempt);
            let started = Attempt::start(&own.shared, request, job)?;
            let computer = started.episode.hosted().computer();
            own.live.show(computer, Person::hands_on(computer)?);
            *attempt = Some(started);
            Ok(())
        })
    }

    pub(crate) fn grade(self: &Arc<Self>, reply: Reply) -> Result<Value, Error> {
        if matches!(&reply, Reply::Answer(text) if text.len() > MOST_ANSWER_BYTES) {
            return Err(Error::input(format!("an answer has at most {MOST_ANSWER_BYTES} bytes")));
        }
        self.job("Grading", |_, attempt, _| running(attempt)?.grade(reply))
    }

    pub(crate) fn keep(self: &Arc<Self>, label: Label) -> Result<Value, Error> {
        self.job("Keeping the example", move |own, attempt, job| running(attempt)?.keep(&own.shared, &label, job))
    }

    pub(crate) fn stop(self: &Arc<Self>) -> Result<Value, Error> {
        self.job("Stopping the computer", |own, attempt, _| {
            own.end(attempt);
            Ok(())
        })
    }

    /// Stops the computer as the studio stops. No job may be running.
    pub(crate) fn close(&self) {
        self.end(&mut self.attempt.lock());
    }
}
