//! Attempts at a bundle's tasks, one after another in one computer: reset, act, observe, grade.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use rea_check::Verdict;
use rea_computer::{Computer, Picture};
use rea_core::{Error, ErrorKind};
use rea_evidence::Reply;

use crate::Hosted;
use crate::hosted::Boot;

/// An answer reaches the verifier as an argument, which cannot be of any length.
pub const MOST_ANSWER_BYTES: usize = 10_000;

/// The attempt that a running bundle is in. Any thread may act, grade or reset at any time: what began in one episode
/// never reaches into the next.
pub struct Episode {
    hosted: Arc<Hosted>,
    /// How many resets have begun.
    number: AtomicU64,
    /// Held through a reset, so that what comes meanwhile waits for the new episode.
    resetting: Mutex<()>,
    /// The last thing that the agent has said in it.
    reply: Mutex<Reply>,
}

/// The verdicts that a reward comes from.
pub struct Grade {
    /// One for each check.
    pub checks: Vec<Verdict>,
    /// Why the episode was graded as it stood, such as that the app crashed.
    pub flag: Option<String>,
}

/// One use of the computer, within one episode.
pub struct Turn<'a> {
    episode: &'a Episode,
    /// The episode's number, from 0.
    pub number: u64,
}

impl Turn<'_> {
    /// The computer. Input that may take a while is given to [`Computer::perform`] with [`Self::is_over`].
    pub fn computer(&self) -> &Arc<Computer> {
        self.episode.hosted.computer()
    }

    /// Whether a reset has ended the episode.
    pub fn is_over(&self) -> bool {
        self.episode.number.load(Ordering::SeqCst) != self.number
    }
}

impl Episode {
    /// The first episode of a bundle that has just booted.
    pub fn new(hosted: Arc<Hosted>) -> Self {
        Self { hosted, number: AtomicU64::new(0), resetting: Mutex::default(), reply: Mutex::default() }
    }

    /// The running bundle.
    pub fn hosted(&self) -> &Hosted {
        &self.hosted
    }

    fn begin_next<T>(&self, reset: impl FnOnce(&Hosted) -> Result<T, Error>) -> Result<T, Error> {
        let _resetting = self.resetting.lock();
        self.number.fetch_add(1, Ordering::SeqCst);
        *self.reply.lock() = Reply::None;
        reset(&self.hosted)
    }

    /// Gives the whole computer back as it was at its boot, and waits until the app is ready. It is started again in a
    /// new sandbox, so no file, process, selection or key can be left over.
    pub fn reset(&self) -> Result<(), Error> {
        self.begin_next(|hosted| hosted.reboot(None))
    }

    /// The same, with the seed of `task` from now on.
    pub fn reset_to(&self, task: &str) -> Result<(), Error> {
        self.hosted.bundle().check_task(task)?;
        self.begin_next(|hosted| hosted.reboot(Some(task)))
    }

    /// Takes the agent's answer, or its word that the task cannot be done, in place of any earlier one.
    pub fn say(&self, reply: Reply) {
        let _resetting = self.resetting.lock();
        *self.reply.lock() = reply;
    }

    /// Begins the next episode as agentenv does, with `call` as the bundle's `data/reset`, which restores the paths that
    /// the app owns. Files that were saved elsewhere are removed, the keys are let go, and an app that was quit is started again.
    pub fn reset_data<T>(&self, call: impl FnOnce(&Hosted) -> Result<T, Error>) -> Result<T, Error> {
        self.begin_next(|hosted| {
            hosted.computer().begin_episode(self.number.load(Ordering::SeqCst), &hosted.bundle().facts().owned)?;
            hosted.computer().rest_hands()?;
            let reply = call(hosted)?;
            hosted.launch_unless_held().map(|()| reply)
        })
    }

    /// Does `work` in the episode that is going on. If a reset ends that first, the outcome is [`ErrorKind::Reset`].
    fn during<T>(&self, work: impl FnOnce(&Turn<'_>) -> Result<T, Error>) -> Result<T, Error> {
        let resetting = self.resetting.lock();
        let turn = Turn { episode: self, number: self.number.load(Ordering::SeqCst) };
        drop(resetting);
        let outcome = work(&turn);
        if turn.is_over() {
            return Err(Error::new(ErrorKind::Reset, "the computer was reset before this had finished")
                .hint("that episode is over; begin again in the new one")
                .midway());
        }
        outcome
    }

    /// Uses the mouse, the keyboard or the screen.
    pub fn act<T>(&self, work: impl FnOnce(&Turn<'_>) -> Result<T, Error>) -> Result<T, Error> {
        self.during(|turn| {
            let outcome = work(turn);
            // Its answer tells a later grade just when the app had read this input.
            turn.computer().screen().ask_if_read()?;
            outcome
        })
    }

    /// The screen.
    pub fn observe(&self) -> Result<Picture, Error> {
        self.during(|turn| turn.computer().screen().picture())
    }

    /// Grades the episode so far with a task's own verifier.
    pub fn grade(&self, task: &str) -> Result<Vec<Verdict>, Error> {
        self.grade_keeping(task, None)
    }

    fn grade_keeping(&self, task: &str, keep: Option<&Path>) -> Result<Vec<Verdict>, Error> {
        self.during(|_| {
            let reply = self.reply.lock().clone();
            self.hosted.verify_reply(task, &reply, keep)
        })
    }

    /// Grades the episode for its reward. Whatever an agent can bring about is graded as it stands, so that no failure
    /// can be turned into an error. `keep` is a file for the state that was graded.
    pub fn judge(&self, task: &str, keep: Option<&Path>) -> Result<Grade, Error> {
        let (graded, computer) = (self.grade_keeping(task, keep), self.hosted.computer());
        computer.system().check_cancelled()?;
        let is_disk_short = computer.status().is_ok_and(|status| status.disk_was_full && status.passed_limit.is_none());
        let mut flag = self.hosted.check_alive().err().map(|why| first_line(&why));
        let checks = match graded {
            Err(why) if may_be_agents_doing(&why) && !computer.has_lost_its_sandbox() => {
                flag.get_or_insert(first_line(&why));
                self.grade_after_reboot(task, keep)?
            }
            graded => graded?,
        };
        if is_disk_short && !rea_check::all_pass(&checks) {
            return Err(Error::new(
                ErrorKind::Machine,
                "the machine's disk was full, so the app may have failed to save",
            )
            .hint("make room in the temporary folder"));
        }
        if checks.iter().any(|check| !check.settled) {
            flag.get_or_insert("the app was still at work".into());
        }
        tracing::info!(task, reward = rea_check::score(&checks), flagged = flag.is_some(), "graded an episode");
        Ok(Grade { checks, flag })
    }

    /// Grades the home in a new sandbox, since the old one is broken. If that fails too, and the seed can be graded,
    /// then what the agent left is at fault, and it earns nothing.
    fn grade_after_reboot(&self, task: &str, keep: Option<&Path>) -> Result<Vec<Verdict>, Error> {
        let _resetting = self.resetting.lock();
        let (hosted, reply) = (&self.hosted, self.reply.lock().clone());
        let why = match hosted.boot_again(Boot::AsItStands).and_then(|()| hosted.verify_reply(task, &reply, keep)) {
            Ok(checks) => return Ok(checks),
            Err(why) => first_line(&why),
        };
        hosted.boot_again(Boot::Held)?;
        let mut checks = hosted.verify_reply(task, &Reply::None, keep)?;
        for check in &mut checks {
            (check.passed, check.score) = (false, check.score.map(|_| 0.0));
            check.found = format!("a state that cannot be graded, though the seed can: {why}");
        }
        Ok(checks)
    }
}

/// Whether grading may have failed because of what the agent did to the computer, and not because of how it was asked for.
fn may_be_agents_doing(error: &Error) -> bool {
    !matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfOrder | ErrorKind::Reset)
}

fn first_line(error: &Error) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}
