//! A Python process that stays for as long as rea does. `rea_worker/serve.py` is the other end.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use parking_lot::Mutex;
use rea_core::{Error, ErrorKind};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::modules::{Modules, loader};

/// The system's Python. Computers run this interpreter too, and the distribution's Pillow package is installed for it.
const PYTHON: &str = "/usr/bin/python3";
/// The worker's main program. It reads the source of every module from its first line of input, and then serves jobs.
const START: &str = "import json
EmbeddedModules(json.loads(sys.stdin.buffer.readline())).load('rea_worker.serve').serve()";

/// Workers with nothing to do. A second worker is started only while two threads ask at the same moment.
static IDLE: Mutex<Vec<Worker>> = Mutex::new(Vec::new());

/// A line from the worker.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum WorkerMessage<T> {
    /// The worker asks for the bytes of the file with this path.
    Read(String),
    Done(T),
    Failed(String),
}

struct Worker {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    /// The worker's standard error. It is a file, because a pipe could fill up while nobody reads it.
    stderr: File,
}

/// Has the worker do `job`. `read` supplies the bytes of each file that the worker asks for. Every error is
/// [`ErrorKind::Unreadable`], and does not mean that a file is damaged.
pub fn ask<T: DeserializeOwned>(
    job: &impl Serialize,
    read: impl Fn(&str) -> Result<Vec<u8>, Error>,
) -> Result<T, Error> {
    let mut worker = match take_idle() {
        Some(worker) => worker,
        None => Worker::start().map_err(|cause| no_python(&cause.to_string()))?,
    };
    match worker.run(job, read) {
        Ok(result) => {
            IDLE.lock().push(worker);
            result
        }
        Err(cause) => Err(no_python(&worker.shut_down().unwrap_or(cause.to_string()))),
    }
}

/// Ends the workers and waits for them, so that none outlives rea.
pub fn stop() {
    while let Some(worker) = take_idle() {
        worker.shut_down();
    }
}

/// Takes an idle worker that is still alive. The kernel may have killed some while memory was short.
fn take_idle() -> Option<Worker> {
    let mut idle = IDLE.lock();
    idle.retain_mut(|worker| matches!(worker.process.try_wait(), Ok(None)));
    idle.pop()
}

fn no_python(cause: &str) -> Error {
    Error::new(ErrorKind::Unreadable, format!("rea grades and reads documents with {PYTHON}, which failed"))
        .because(cause)
        .cli_hint("`rea doctor` checks it")
}

impl Worker {
    fn start() -> io::Result<Self> {
        let stderr = tempfile::tempfile()?;
        let start = format!("{}\n{START}", loader());
        let mut python = Command::new(PYTHON);
        // In a process group of its own, the worker does not get a terminal's Ctrl-C, which rea handles.
        python.args(["-I", "-B", "-c", &start]).process_group(0);
        // Goals in Python and workbooks that are recalculated get a sandbox, whatever rea's own environment says.
        python.env("REA_SANDBOX_GOALS", "1").env_remove("REA_IS_CONTAINED");
        let mut process = python.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.try_clone()?).spawn()?;
        let input = process.stdin.take().expect("it is piped");
        let output = BufReader::new(process.stdout.take().expect("it is piped"));
        let mut worker = Self { process, input, output, stderr };
        tracing::debug!(pid = worker.process.id(), "started a Python worker");
        // If Python has ended already, the first job finds that out, and quotes what it said.
        let _ = worker.send(&Modules::all());
        Ok(worker)
    }

    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.input.write_all(&line)
    }

    /// Runs one job. The outer error means that the worker is broken, and the inner error that only the job failed.
    fn run<T: DeserializeOwned>(
        &mut self,
        job: &impl Serialize,
        read: impl Fn(&str) -> Result<Vec<u8>, Error>,
    ) -> io::Result<Result<T, Error>> {
        self.send(job)?;
        loop {
            let mut line = Vec::new();
            self.output.read_until(b'\n', &mut line)?;
            let mut parser = serde_json::Deserializer::from_slice(&line);
            // A view is as deep as the limit `depth` allows.
            parser.disable_recursion_limit();
            match WorkerMessage::deserialize(&mut parser)? {
                WorkerMessage::Done(result) => return Ok(Ok(result)),
                WorkerMessage::Failed(reason) => return Ok(Err(Error::new(ErrorKind::Unreadable, reason))),
                WorkerMessage::Read(path) => match read(&path) {
                    Ok(bytes) => {
                        self.send(&json!({"size": bytes.len()}))?;
                        self.input.write_all(&bytes)?;
                    }
                    Err(error) => self.send(&json!({"failed": error.to_string()}))?,
                },
            }
        }
    }

    /// Ends the process. Returns the last line that it wrote to standard error, or else how it ended.
    fn shut_down(mut self) -> Option<String> {
        drop(self.input);
        drop(self.output);
        let status = self.process.wait().ok()?;
        let mut said = String::new();
        self.stderr.rewind().ok()?;
        self.stderr.read_to_string(&mut said).ok()?;
        Some(said.lines().last().map_or(status.to_string(), str::to_owned))
    }
}
