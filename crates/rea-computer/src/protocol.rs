//! What a controller and its computer's init say to each other, as lines of JSON.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A program to run in a computer.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Program {
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Its working folder, if not the home.
    pub cwd: Option<PathBuf>,
    /// Variables beyond the computer's own.
    pub env: Vec<(String, String)>,
    /// Its standard input.
    pub stdin: String,
}

impl Program {
    /// A program that runs in the home with no input.
    pub fn new<S: ToString>(command: impl IntoIterator<Item = S>) -> Self {
        Self { command: command.into_iter().map(|word| word.to_string()).collect(), ..Self::default() }
    }
}

/// How a program that ran to its end went.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Output {
    /// Its exit code, or 128 plus the signal that ended it.
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    pub timed_out: bool,
}

/// How the app is doing.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Status {
    /// Whether any process that the app's command started is still there.
    pub running: bool,
    /// The command's own exit code, once it has one.
    pub exit_code: Option<i32>,
    /// Whether any thread in the computer is running or waiting for the disk.
    pub busy: bool,
    /// Which of the app's services has ended by itself, and how.
    pub lost: Option<String>,
    /// Which of its [`Bounds`] the computer has passed, in words. Its apps have then been killed.
    pub passed_limit: Option<String>,
    /// Whether the machine's disk has been full since the computer was bounded.
    pub disk_was_full: bool,
}

/// How many bytes of the machine a computer may use.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Bounds {
    /// Beyond its seed.
    pub disk: u64,
    /// For all its processes together.
    pub memory: u64,
}

/// What a program is to a run of the apps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// The app that begins the run.
    First,
    /// An app beside those that run.
    App,
    /// A program with no window, which has to go on running.
    Service,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    /// Starts the X server and the bus.
    Boot {
        rea: PathBuf,
        sandboxed: bool,
        largest_file: Option<u64>,
    },
    /// From now on, kills the apps if the computer passes its bounds. `folders` are all that it can write in.
    Bound {
        bounds: Bounds,
        folders: Vec<PathBuf>,
    },
    /// Waits for the X server, and starts the window manager. Answers with the display's number.
    Display {
        xfce: bool,
    },
    /// Sets what the entries of the menu start.
    Offer {
        apps: Vec<Program>,
        traced: bool,
    },
    /// Starts something that belongs to the desktop rather than to the app.
    Service(Program),
    /// Starts the app. Answers whether it is traced.
    Launch {
        program: Program,
        traced: bool,
        part: Part,
    },
    Run {
        program: Program,
        timeout_ms: u64,
        episode: Option<u64>,
    },
    Status,
    /// Answers whether the process with this id may be about to act on a timer.
    AwaitsTimer(u32),
    /// Stops the app's processes where they are. Answers with the files that they have open for writing.
    Freeze,
    Thaw,
    /// Kills the programs that earlier episodes ran, and removes the files written since `Bound` but for `spared`.
    BeginEpisode {
        episode: u64,
        spared: Vec<PathBuf>,
    },
    /// Sends the app SIGTERM.
    Terminate,
    /// Kills all but the desktop itself, and answers when they are gone.
    Kill,
    /// Answers with the files opened and the programs run since the last time.
    Traced,
}

/// What the tracer saw.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Traced {
    pub(crate) opened: BTreeSet<String>,
    /// In the order that they first ran.
    pub(crate) programs: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Failure {
    /// Part of the desktop is gone.
    Stopped(String),
    CannotRun {
        program: String,
        cause: String,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Message {
    /// The answer to the request with this number.
    Reply(u64, Result<serde_json::Value, Failure>),
    /// A dconf key changed.
    Dconf { key: String, value: Option<String> },
}
