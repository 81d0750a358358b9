//! Jobs: the programs that the controller has asked to run to their end, and whose output it is waiting for.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde_json::json;

use super::outbox::send;
use super::processes::{Session, spawn};
use crate::protocol::{Message, Output};

/// The most bytes of a program's standard output, and of its standard error, that are sent to the controller.
const OUTPUT_LIMIT: u64 = 16 << 20;

struct Job {
    /// The number of the request that the job's output answers.
    request: u64,
    stdout: File,
    stderr: File,
    deadline: Instant,
    episode: Option<u64>,
}

/// The jobs that are running, by process id.
#[derive(Default)]
pub(super) struct Jobs(HashMap<Pid, Job>);

impl Jobs {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts `command` with `input` as its standard input. Its input and output are kept in temporary files in `folder`.
    pub(super) fn start(
        &mut self,
        request: u64,
        mut command: Command,
        input: &str,
        folder: &Path,
        limit: Duration,
        episode: Option<u64>,
    ) -> io::Result<()> {
        let mut stdin = tempfile::tempfile_in(folder)?;
        let stdout = tempfile::tempfile_in(folder)?;
        let stderr = tempfile::tempfile_in(folder)?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let pid = spawn(&mut command, Session::New)?;
        self.0.insert(pid, Job { request, stdout, stderr, deadline: Instant::now() + limit, episode });
        Ok(())
    }

    /// If the process that has ended was a job, sends its output to the controller.
    pub(super) fn note_end(&mut self, pid: Pid, code: i32) {
        let Some(job) = self.0.remove(&pid) else { return };
        let output = Output {
            code,
            stdout: read_output(job.stdout),
            stderr: read_output(job.stderr),
            timed_out: Instant::now() > job.deadline,
        };
        send(&Message::Reply(job.request, Ok(json!(output))));
    }

    /// Kills each job that has run past its deadline.
    pub(super) fn kill_overdue(&self) {
        for (pid, job) in &self.0 {
            if Instant::now() > job.deadline {
                let _ = killpg(*pid, Signal::SIGKILL);
            }
        }
    }

    /// Kills each job that belongs to an episode before `episode`. Returns how many such jobs there were.
    pub(super) fn kill_before(&self, episode: u64) -> usize {
        let mut count = 0;
        for (pid, job) in &self.0 {
            if job.episode.is_some_and(|its_episode| its_episode < episode) {
                let _ = killpg(*pid, Signal::SIGKILL);
                count += 1;
            }
        }
        count
    }
}

fn read_output(mut file: File) -> String {
    let mut bytes = Vec::new();
    let _ = file.rewind().and_then(|()| file.take(OUTPUT_LIMIT).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
