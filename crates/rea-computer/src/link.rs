//! The controller's end of the pipe to a computer's init.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rea_core::Error;
use serde::de::DeserializeOwned;

use crate::error::{cannot_run, stopped};
use crate::protocol::{Failure, Message, Request};
use crate::system::System;

/// How long the init is given to answer a request. A request to run a program also gets that program's time limit.
const ANSWER_LIMIT: Duration = Duration::from_secs(60);
/// How long the init is given to end after its standard input is closed, before it is killed.
const EXIT_LIMIT: Duration = Duration::from_secs(10);

type Answer = Result<serde_json::Value, Failure>;

/// Where the thread that reads the init's messages delivers them.
struct Inbox {
    /// The channel for each unanswered request, by the request's number. `None` once the init has ended.
    waiting: Option<HashMap<u64, Sender<Answer>>>,
    dconf: Vec<(Instant, String, Option<String>)>,
}

/// A running init process. Dropping it ends the computer.
struct InitProcess {
    child: Child,
    /// The init's standard input, which carries the requests. Closing it tells the init to end.
    requests: Option<ChildStdin>,
    inbox: Arc<Mutex<Inbox>>,
}

/// The connection to a computer's init. It outlives a reboot, which replaces the init.
#[derive(Default)]
pub(crate) struct Link {
    running: Mutex<Option<InitProcess>>,
    next_request: AtomicU64,
}

impl InitProcess {
    fn start(command: &mut Command) -> Result<Self, Error> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|cause| cannot_run(&command.get_program().to_string_lossy(), cause))?;
        let inbox = Arc::new(Mutex::new(Inbox { waiting: Some(HashMap::new()), dconf: Vec::new() }));
        let output = child.stdout.take().expect("it is piped");
        let readers_inbox = inbox.clone();
        std::thread::spawn(move || read_messages(output, &readers_inbox));
        Ok(Self { requests: child.stdin.take(), child, inbox })
    }

    /// Sends one request, whose answer will go to `asker`. Returns `None` if the init has ended.
    fn send(&mut self, number: u64, line: &str, asker: Sender<Answer>) -> Option<()> {
        self.inbox.lock().waiting.as_mut()?.insert(number, asker);
        self.requests.as_mut()?.write_all(line.as_bytes()).ok()
    }
}

/// Delivers each of the init's messages to `inbox`, until the init ends or sends something that is not a message.
fn read_messages(output: ChildStdout, inbox: &Mutex<Inbox>) {
    for line in BufReader::new(output).lines().map_while(Result::ok) {
        let mut inbox = inbox.lock();
        match serde_json::from_str(&line) {
            Ok(Message::Reply(number, answer)) => {
                if let Some(asker) = inbox.waiting.as_mut().and_then(|waiting| waiting.remove(&number)) {
                    // The send fails if the caller was interrupted, and no longer wants the answer.
                    let _ = asker.send(answer);
                }
            }
            Ok(Message::Dconf { key, value }) => inbox.dconf.push((Instant::now(), key, value)),
            Err(_) => break,
        }
    }
    inbox.lock().waiting = None;
}

impl Link {
    /// Ends any init that runs, then starts the command that `prepare` gives. Requests wait meanwhile.
    pub(crate) fn start<T>(&self, prepare: impl FnOnce() -> Result<(Command, T), Error>) -> Result<T, Error> {
        let mut running = self.running.lock();
        *running = None;
        let (mut command, prepared) = prepare()?;
        *running = Some(InitProcess::start(&mut command)?);
        Ok(prepared)
    }

    /// Sends a request to the init, and waits for the answer.
    pub(crate) fn ask<T: DeserializeOwned>(&self, system: &System, request: &Request) -> Result<T, Error> {
        let gone = || stopped("its init has gone");
        let number = self.next_request.fetch_add(1, Ordering::Relaxed);
        let (asker, answers) = mpsc::channel();
        let line = serde_json::to_string(&(number, request)).map_err(Error::input)? + "\n";
        self.running.lock().as_mut().and_then(|init| init.send(number, &line, asker)).ok_or_else(gone)?;
        let run_ms = match request {
            Request::Run { timeout_ms, .. } => *timeout_ms,
            Request::Look(look) => look.limit_ms,
            _ => 0,
        };
        let receive = || match answers.recv_timeout(Duration::from_millis(200)) {
            Err(RecvTimeoutError::Disconnected) => Err(gone()),
            answer => Ok(answer.ok()),
        };
        // The first wait ignores cancellation: the init carries out the request anyway, so a prompt answer is kept.
        let answer = match receive()? {
            None => system.wait_for(ANSWER_LIMIT + Duration::from_millis(run_ms), receive)?,
            prompt => prompt,
        };
        match answer.ok_or_else(|| stopped("its init does not answer"))? {
            Ok(value) => serde_json::from_value(value).map_err(stopped),
            Err(Failure::Stopped(why)) => Err(stopped(why)),
            Err(Failure::CannotRun { program, cause }) => Err(cannot_run(&program, cause)),
        }
    }

    /// Whether the init is still running.
    pub(crate) fn is_running(&self) -> bool {
        self.running.lock().as_ref().is_some_and(|init| init.inbox.lock().waiting.is_some())
    }

    /// Returns the time, the key and the new value of each dconf change since the last call.
    pub(crate) fn take_dconf(&self) -> Vec<(Instant, String, Option<String>)> {
        let take = |init: &InitProcess| std::mem::take(&mut init.inbox.lock().dconf);
        self.running.lock().as_ref().map(take).unwrap_or_default()
    }
}

impl Drop for InitProcess {
    fn drop(&mut self) {
        self.requests = None;
        let deadline = Instant::now() + EXIT_LIMIT;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
