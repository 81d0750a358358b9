//! The controller's end of the pipe to a computer's init.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use rea_core::{Error, ErrorKind};
use serde::de::DeserializeOwned;

use crate::System;
use crate::error::{cannot_run, stopped};
use crate::protocol::{Failure, Message, Request};

/// Longer than any request takes, apart from the time that a program is given to run.
const PATIENCE: Duration = Duration::from_secs(60);

type Answer = Result<serde_json::Value, Failure>;

#[derive(Default)]
struct Inbox {
    /// Who waits for each request's answer. `None` once the init has gone.
    waiting: Option<HashMap<u64, Sender<Answer>>>,
    dconf: Vec<(Instant, String, Option<String>)>,
}

/// One run of the init. Dropping it ends the computer.
struct Running {
    child: Child,
    /// Closing this tells the init to end.
    lifeline: Option<ChildStdin>,
    inbox: Arc<Mutex<Inbox>>,
}

#[derive(Default)]
pub(crate) struct Link {
    running: Mutex<Option<Running>>,
    sent: AtomicU64,
}

impl Running {
    fn start(command: &mut Command) -> Result<Self, Error> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|cause| cannot_run(&command.get_program().to_string_lossy(), cause))?;
        let inbox = Arc::new(Mutex::new(Inbox { waiting: Some(HashMap::new()), dconf: Vec::new() }));
        let (output, shared) = (child.stdout.take().expect("it is piped"), inbox.clone());
        std::thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                let mut inbox = shared.lock();
                match serde_json::from_str(&line) {
                    Ok(Message::Reply(number, answer)) => {
                        let asker = inbox.waiting.as_mut().and_then(|waiting| waiting.remove(&number));
                        // An asker that was interrupted no longer listens.
                        let _ = asker.map(|asker| asker.send(answer));
                    }
                    Ok(Message::Dconf { key, value }) => inbox.dconf.push((Instant::now(), key, value)),
                    Err(_) => break,
                }
            }
            shared.lock().waiting = None;
        });
        Ok(Self { lifeline: child.stdin.take(), child, inbox })
    }

    /// `None` if the init has gone.
    fn send(&mut self, number: u64, line: &str, asker: Sender<Answer>) -> Option<()> {
        self.inbox.lock().waiting.as_mut()?.insert(number, asker);
        self.lifeline.as_mut()?.write_all(line.as_bytes()).ok()
    }
}

impl Link {
    fn running(&self) -> MutexGuard<'_, Option<Running>> {
        self.running.lock()
    }

    /// Ends any init that runs, then starts the command that `prepare` gives. Requests wait meanwhile.
    pub(crate) fn start<T>(&self, prepare: impl FnOnce() -> Result<(Command, T), Error>) -> Result<T, Error> {
        let mut running = self.running();
        *running = None;
        let (mut command, prepared) = prepare()?;
        *running = Some(Running::start(&mut command)?);
        Ok(prepared)
    }

    pub(crate) fn ask<T: DeserializeOwned>(&self, system: &System, request: &Request) -> Result<T, Error> {
        let gone = || stopped("its init has gone");
        let (number, (asker, answers)) = (self.sent.fetch_add(1, Ordering::Relaxed), mpsc::channel());
        let line = serde_json::to_string(&(number, request))
            .map_err(|error| Error::new(ErrorKind::BadGesture, error.to_string()))?
            + "\n";
        self.running().as_mut().and_then(|init| init.send(number, &line, asker)).ok_or_else(gone)?;
        let running = if let Request::Run { timeout_ms, .. } = request { *timeout_ms } else { 0 };
        let receive = || match answers.recv_timeout(Duration::from_millis(200)) {
            Err(RecvTimeoutError::Disconnected) => Err(gone()),
            answer => Ok(answer.ok()),
        };
        // The init acts on the request in any case, so a prompt answer is taken even if the work has been cancelled.
        let answer = match receive()? {
            None => system.wait_for(PATIENCE + Duration::from_millis(running), receive)?,
            prompt => prompt,
        };
        match answer.ok_or_else(|| stopped("its init does not answer"))? {
            Ok(value) => serde_json::from_value(value).map_err(|error| stopped(error.to_string())),
            Err(Failure::Stopped(why)) => Err(stopped(why)),
            Err(Failure::CannotRun { program, cause }) => Err(cannot_run(&program, cause)),
        }
    }

    /// False once the init has gone.
    pub(crate) fn is_running(&self) -> bool {
        self.running().as_ref().is_some_and(|init| init.inbox.lock().waiting.is_some())
    }

    /// The dconf changes since the last call, each with its moment.
    pub(crate) fn take_dconf(&self) -> Vec<(Instant, String, Option<String>)> {
        let take = |init: &Running| std::mem::take(&mut init.inbox.lock().dconf);
        self.running().as_ref().map(take).unwrap_or_default()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.lifeline = None;
        let deadline = Instant::now() + Duration::from_secs(10);
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
