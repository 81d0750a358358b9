//! Long work, which runs on a thread of its own, shows its progress, and can be stopped.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use parking_lot::Mutex;
use rea_core::{Error, ErrorKind, IoContext, Progress, STACK_BYTES};
use serde::Serialize;
use serde_json::{Value, json};

/// What the person is told when a job ends. The default says nothing.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Outcome {
    pub(crate) said: String,
    pub(crate) notes: Vec<String>,
    pub(crate) is_bad: bool,
}

impl Outcome {
    pub(crate) fn saying(said: impl Into<String>, notes: Vec<String>) -> Self {
        Self { said: said.into(), notes, is_bad: false }
    }

    fn of_error(error: &Error) -> Self {
        if error.is(ErrorKind::Interrupted) {
            return Self::saying("Stopped. What was finished is kept.", Vec::new());
        }
        Self { said: error.to_string(), notes: Vec::from_iter(error.next_step()), is_bad: true }
    }
}

#[derive(Default, Serialize)]
struct Shown {
    id: u64,
    title: String,
    stage: String,
    /// How many parts of the stage are done, and how many it has.
    parts: Option<[usize; 2]>,
    outcome: Option<Outcome>,
}

pub(crate) struct Job {
    pub(crate) cancel: Arc<AtomicBool>,
    shown: Mutex<Shown>,
}

impl Progress for Job {
    fn stage(&self, what: &str) {
        let mut shown = self.shown.lock();
        (shown.stage, shown.parts) = (what.to_owned(), None);
    }

    fn advance(&self, done: usize, of: usize) {
        self.shown.lock().parts = Some([done, of]);
    }
}

impl Job {
    fn is_running(&self) -> bool {
        self.shown.lock().outcome.is_none()
    }

    fn stop(&self) {
        let shown = self.shown.lock();
        if shown.outcome.is_none() {
            self.cancel.store(true, Ordering::SeqCst);
        }
    }

    /// The flag is cleared, since a computer that outlives the job goes on reading it.
    fn end(&self, outcome: Outcome) {
        let mut shown = self.shown.lock();
        self.cancel.store(false, Ordering::SeqCst);
        shown.outcome = Some(outcome);
    }
}

#[derive(Default)]
struct Lanes {
    /// The latest job of each lane.
    latest: BTreeMap<String, (Arc<Job>, JoinHandle<()>)>,
    count: u64,
    is_closed: bool,
}

/// The jobs. Work that must not overlap, such as all work on one capture, shares a lane.
#[derive(Default)]
pub(crate) struct Jobs(Mutex<Lanes>);

impl Jobs {
    pub(crate) fn start(
        &self,
        lane: &str,
        title: &str,
        work: impl FnOnce(&Job) -> Result<Outcome, Error> + Send + 'static,
    ) -> Result<Value, Error> {
        self.start_with(Arc::default(), lane, title, work)
    }

    /// Starts a job that is stopped by setting `cancel`, which a running computer already reads.
    pub(crate) fn start_with(
        &self,
        cancel: Arc<AtomicBool>,
        lane: &str,
        title: &str,
        work: impl FnOnce(&Job) -> Result<Outcome, Error> + Send + 'static,
    ) -> Result<Value, Error> {
        let mut lanes = self.0.lock();
        if lanes.is_closed {
            return Err(Error::interrupted());
        }
        if let Some((running, _)) = lanes.latest.get(lane).filter(|(job, _)| job.is_running()) {
            let problem = format!("rea is still at this: {}", running.shown.lock().title);
            return Err(Error::input(problem).hint("wait for that, or stop it"));
        }
        lanes.count += 1;
        let shown = Mutex::new(Shown { id: lanes.count, title: title.to_owned(), ..Shown::default() });
        let job = Arc::new(Job { cancel, shown });
        let own = job.clone();
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let fault = |_| Err(Error::new(ErrorKind::Internal, "rea has a fault; its terminal says where"));
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&own))).unwrap_or_else(fault);
            own.end(outcome.unwrap_or_else(|error| Outcome::of_error(&error)));
        });
        lanes.latest.insert(lane.to_owned(), (job, thread.cannot("start a thread")?));
        Ok(json!({"job": lanes.count}))
    }

    pub(crate) fn is_running(&self, lane: &str) -> bool {
        self.0.lock().latest.get(lane).is_some_and(|(job, _)| job.is_running())
    }

    /// Stops the job `id` if it runs. If it has ended, takes it off the list.
    pub(crate) fn stop(&self, id: u64) {
        self.0.lock().latest.retain(|_, (job, _)| {
            if job.shown.lock().id != id {
                return true;
            }
            job.stop();
            job.is_running()
        });
    }

    pub(crate) fn describe(&self) -> Value {
        let lanes = self.0.lock();
        let described = lanes.latest.iter().map(|(lane, (job, _))| {
            let mut shown = json!(*job.shown.lock());
            shown["lane"] = lane.as_str().into();
            shown
        });
        described.collect()
    }

    /// Stops every job, waits for them, and lets no more start.
    pub(crate) fn close(&self) {
        let latest = {
            let mut lanes = self.0.lock();
            lanes.is_closed = true;
            std::mem::take(&mut lanes.latest)
        };
        for (job, _) in latest.values() {
            job.stop();
        }
        for (_, thread) in latest.into_values() {
            // A job's panic has been caught already.
            let _ = thread.join();
        }
    }
}
