//! What a controller and its computer's init say to each other, as lines of JSON.

use std::collections::BTreeSet;
use std::path::PathBuf;

use rea_evidence::ScreenSize;
use serde::{Deserialize, Serialize};

use crate::tree::element::Look;

/// The first argument that makes rea's binary run as a computer's init.
pub(crate) const INIT: &str = "--as-computer-init";

/// A program to run in a computer.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Program {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// The program's working folder. `None` means the home.
    pub cwd: Option<PathBuf>,
    /// Environment variables to add to the computer's own.
    pub env: Vec<(String, String)>,
    /// The text that the program reads from its standard input.
    pub stdin: String,
}

impl Program {
    /// A program that runs in the home with no input.
    pub fn new<S: ToString>(command: impl IntoIterator<Item = S>) -> Self {
        Self { command: command.into_iter().map(|word| word.to_string()).collect(), ..Self::default() }
    }

    /// Returns the first word of the command, or an empty string if the command is empty.
    pub(crate) fn name(&self) -> &str {
        self.command.first().map_or("", String::as_str)
    }
}

/// The result of a program that was run to its end.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Output {
    /// The program's exit code, or 128 plus the signal that ended it.
    pub code: i32,
    /// What the program wrote to its standard output.
    pub stdout: String,
    /// What the program wrote to its standard error.
    pub stderr: String,
    /// Whether the program ran past its time limit.
    pub timed_out: bool,
}

/// How the app is doing.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Status {
    /// Whether any process that the app's command started is still there.
    pub running: bool,
    /// The exit code of the app's command, once that has ended.
    pub exit_code: Option<i32>,
    /// Whether any thread in the computer is running or waiting for the disk.
    pub busy: bool,
    /// Which of the app's services has ended by itself, and how.
    pub lost: Option<String>,
    /// A sentence that says which of its [`Bounds`] the computer has passed. Its apps have then been killed.
    pub passed_limit: Option<String>,
    /// Whether the machine's disk has been full since the computer's limits were set.
    pub disk_was_full: bool,
}

/// How much of the machine's disk and memory a computer may use.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Bounds {
    /// The bytes of disk that the computer may use, not counting its seed.
    pub disk: u64,
    /// The bytes of memory that all the computer's processes may use together.
    pub memory: u64,
}

/// The role of a launched program among the apps that run together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// The first app. Launching it clears the status and the log of any earlier apps.
    First,
    /// A further app, started beside those that already run.
    App,
    /// A program with no window, which has to go on running.
    Service,
}

/// What an init needs to know to start the desktop.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Boot {
    /// The shared folder.
    pub(crate) rea: PathBuf,
    pub(crate) sandboxed: bool,
    pub(crate) largest_file: Option<u64>,
    pub(crate) screen: ScreenSize,
    /// Whether programs get the clock in the shared folder, in place of the real one.
    pub(crate) has_clock: bool,
}

/// What a controller asks of its init.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    /// Starts the X server and the bus.
    Boot(Boot),
    /// From now on, kills the apps if the computer passes its bounds. `folders` are all that it can write in.
    Bound { bounds: Bounds, folders: Vec<PathBuf> },
    /// Waits for the X server, and starts the window manager. Answers with the display's number.
    Display { xfce: bool },
    /// Sets what the entries of the menu start.
    Offer { apps: Vec<Program>, traced: bool },
    /// Starts something that belongs to the desktop rather than to the app.
    Service(Program),
    /// Starts the app. Answers whether it is traced.
    Launch { program: Program, traced: bool, part: Part },
    /// Runs a program to its end, and answers with its [`Output`].
    Run { program: Program, timeout_ms: u64, episode: Option<u64> },
    /// Answers with the app's [`Status`].
    Status,
    /// Answers whether the process with this id may be about to act on a timer.
    AwaitsTimer(u32),
    /// Answers with the programs of the apps' processes that read the real clock.
    OnRealClock,
    /// Answers with what the apps' accessibility trees have.
    Look(Look),
    /// Stops the app's processes where they are. Answers with the files that they have open for writing.
    Freeze,
    /// Lets the app's stopped processes continue.
    Thaw,
    /// Kills the programs that earlier episodes ran, and removes the files written since `Bound` except `spared`.
    BeginEpisode { episode: u64, spared: Vec<PathBuf> },
    /// Sends the app SIGTERM.
    Terminate,
    /// Kills all but the desktop itself, and answers when they are gone.
    Kill,
    /// Answers with the files opened and the programs run since the last such request.
    Traced,
}

/// What the tracer saw.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Traced {
    pub(crate) opened: BTreeSet<String>,
    /// The programs that the app ran, in the order that they first ran.
    pub(crate) programs: Vec<String>,
}

/// Why the init could not carry out a request, as it is sent to the controller, which makes an error of it.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Failure {
    /// Part of the desktop is gone.
    Stopped(String),
    /// A program could not be started.
    CannotRun { program: String, cause: String },
}

impl Failure {
    pub(crate) fn cannot_run(program: &Program, cause: &std::io::Error) -> Self {
        Self::CannotRun { program: program.name().to_owned(), cause: cause.to_string() }
    }
}

/// What an init sends to its controller.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    /// The answer to the request with this number.
    Reply(u64, Result<serde_json::Value, Failure>),
    /// A dconf key changed.
    Dconf { key: String, value: Option<String> },
}
