//! Attempts at a bundle's tasks, one after another in one computer: reset, act, observe, grade.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use rea_check::Verdict;
use rea_computer::{Computer, Hour, Picture};
use rea_core::{Error, ErrorKind};
use rea_evidence::Reply;

use crate::graded::GradedState;
use crate::hosted::{Hosted, Verified};
use crate::launch::Boot;

/// The longest answer that an agent may give. An answer reaches the verifier as a command-line argument.
pub const MOST_ANSWER_BYTES: usize = 10_000;

/// An agent's current attempt in a running bundle. Any thread may act, grade or reset at any time: work that began in
/// one episode never affects the next.
pub struct Episode {
    hosted: Arc<Hosted>,
    /// How many resets have begun.
    number: AtomicU64,
    /// Locked during a reset, so that calls that arrive meanwhile wait for the new episode.
    resetting: Mutex<()>,
    /// The agent's latest reply in this episode.
    reply: Mutex<Reply>,
}

/// The verdicts that a reward comes from.
pub struct Grade {
    /// The verdict of each check.
    pub checks: Vec<Verdict>,
    /// Why the episode was graded as it stood, such as that the app crashed.
    pub flag: Option<String>,
    /// The agent's reply, as it was graded.
    pub reply: Reply,
    /// The state that was graded, if that was asked for and could be had.
    pub state: Option<GradedState>,
}

/// One use of the computer, within one episode.
pub struct Turn<'a> {
    episode: &'a Episode,
    /// The episode's number, from 0.
    pub number: u64,
}

impl Turn<'_> {
    /// The computer. Pass [`Self::is_over`] to [`Computer::perform`], so that a reset can stop a long input.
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

    /// The number of the current episode, from 0. It waits for a reset that has begun.
    pub fn number(&self) -> u64 {
        let _resetting = self.resetting.lock();
        self.number.load(Ordering::SeqCst)
    }

    fn begin_next<T>(&self, reset: impl FnOnce(&Hosted) -> Result<T, Error>) -> Result<T, Error> {
        let _resetting = self.resetting.lock();
        self.number.fetch_add(1, Ordering::SeqCst);
        *self.reply.lock() = Reply::None;
        reset(&self.hosted)
    }

    /// Starts a new episode from the same seed, and waits until the app is ready. The computer boots again in a new
    /// sandbox, so no file, process, selection or held key can be left over.
    pub fn reset(&self) -> Result<(), Error> {
        self.begin_next(|hosted| hosted.reboot(None))
    }

    /// Starts a new episode from the seed of `task`, in a new sandbox. Later resets use that seed too.
    pub fn reset_to(&self, task: &str) -> Result<(), Error> {
        self.hosted.bundle().check_task(task)?;
        self.begin_next(|hosted| hosted.reboot(Some(task)))
    }

    /// Records the agent's answer, or its claim that the task cannot be done, replacing any earlier reply.
    pub fn say(&self, reply: Reply) {
        let _resetting = self.resetting.lock();
        *self.reply.lock() = reply;
    }

    /// Starts a new episode as agentenv does, without a reboot. `call` sends the bundle `data/reset`, which restores
    /// the paths that the app owns. Files saved elsewhere are removed, held keys are released, and an app that was quit
    /// is started again.
    pub fn reset_data<T>(&self, call: impl FnOnce(&Hosted) -> Result<T, Error>) -> Result<T, Error> {
        self.begin_next(|hosted| {
            hosted.computer().begin_episode(self.number.load(Ordering::SeqCst), &hosted.bundle().facts().owned)?;
            hosted.computer().rest_hands()?;
            hosted.computer().restart_clock(Hour::Attempt)?;
            let reply = call(hosted)?;
            hosted.launch_unless_held()?;
            Ok(reply)
        })
    }

    /// Does `work` in the current episode. If a reset ends the episode first, the error is [`ErrorKind::Reset`].
    fn during<T>(&self, work: impl FnOnce(&Turn<'_>) -> Result<T, Error>) -> Result<T, Error> {
        let turn = Turn { episode: self, number: self.number() };
        let outcome = work(&turn);
        if turn.is_over() {
            return Err(Error::new(ErrorKind::Reset, "the computer was reset before this had finished")
                .hint("that episode is over; begin again in the new one")
                .midway());
        }
        outcome
    }

    /// Runs `work`, which uses the mouse, the keyboard or the screen, in the current episode.
    pub fn act<T>(&self, work: impl FnOnce(&Turn<'_>) -> Result<T, Error>) -> Result<T, Error> {
        self.during(|turn| {
            let outcome = work(turn);
            // The app's reply to this ping tells a later grading exactly when the app had read the input.
            turn.computer().screen().ask_if_read()?;
            outcome
        })
    }

    /// Takes a screenshot.
    pub fn observe(&self) -> Result<Picture, Error> {
        self.during(|turn| turn.computer().screen().picture())
    }

    /// Grades the episode so far with a task's own verifier.
    pub fn grade(&self, task: &str) -> Result<Vec<Verdict>, Error> {
        self.during(|_| {
            let reply = self.reply.lock().clone();
            Ok(self.hosted.verify_reply(task, &reply, false)?.checks)
        })
    }

    /// Grades the episode for its reward. If the agent crashed the app or broke the computer, the home is graded as it
    /// stands, so that an agent cannot turn a failure into an error. With `keep`, the grade has the graded state.
    pub fn judge(&self, task: &str, keep: bool) -> Result<Grade, Error> {
        let mut reply = Reply::None;
        let graded = self.during(|_| {
            reply = self.reply.lock().clone();
            self.hosted.verify_reply(task, &reply, keep)
        });
        let computer = self.hosted.computer();
        computer.system().check_cancelled()?;
        let is_disk_short = computer.status().is_ok_and(|status| status.disk_was_full && status.passed_limit.is_none());
        let mut flag = self.hosted.check_alive().err().map(|error| first_line(&error));
        let Verified { checks: verdicts, state } = match graded {
            Ok(verified) => verified,
            Err(error) if may_be_agents_doing(&error) && !computer.has_lost_its_sandbox() => {
                flag.get_or_insert(first_line(&error));
                self.grade_after_reboot(task, &reply, keep)?
            }
            Err(error) => return Err(error),
        };
        if is_disk_short && !rea_check::all_pass(&verdicts) {
            let problem = "the machine's disk was full, so the app may have failed to save";
            return Err(Error::new(ErrorKind::Machine, problem).hint("make room in the temporary folder"));
        }
        if verdicts.iter().any(|verdict| !verdict.settled) {
            flag.get_or_insert("the app was still at work".into());
        }
        tracing::info!(task, reward = rea_check::score(&verdicts), flagged = flag.is_some(), "graded an episode");
        Ok(Grade { checks: verdicts, flag, reply, state })
    }

    /// Grades the home in a new sandbox, after the old sandbox broke. If that fails too but the seed can be graded, the
    /// files that the agent left are at fault, and every check fails.
    fn grade_after_reboot(&self, task: &str, reply: &Reply, keep: bool) -> Result<Verified, Error> {
        let _resetting = self.resetting.lock();
        let hosted = &self.hosted;
        let why = match hosted.boot_again(Boot::AsItStands).and_then(|()| hosted.verify_reply(task, reply, keep)) {
            Ok(verified) => return Ok(verified),
            Err(error) => first_line(&error),
        };
        hosted.boot_again(Boot::Held)?;
        let mut of_seed = hosted.verify_reply(task, &Reply::None, keep)?;
        if let Some(state) = &mut of_seed.state {
            state.is_whole = false;
        }
        for verdict in &mut of_seed.checks {
            verdict.passed = false;
            verdict.score = verdict.score.map(|_| 0.0);
            verdict.found = format!("a state that cannot be graded, though the seed can: {why}");
        }
        Ok(of_seed)
    }
}

/// Whether a grading error may come from what the agent did to the computer, rather than from a bad request to grade.
fn may_be_agents_doing(error: &Error) -> bool {
    !matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfOrder | ErrorKind::Reset)
}

fn first_line(error: &Error) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}
