//! The `rea` binary: a file per command, and all printing.

mod commands;
mod context;
mod flags;
mod guided;
mod install;
mod logging;
mod parse;
mod report;
mod ui;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use rea_core::{Error, ErrorKind, Limits};

use crate::commands::Command;
use crate::context::Context;
use crate::logging::Logging;
use crate::ui::Ui;

/// Show a desktop task once; get an agent environment that grades it.
///
/// Exit codes: 0 done or passed, 1 a check, a witness or a validation failed, 2 rea could not do the job.
#[derive(Parser)]
#[command(name = "rea", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Change a limit: view-bytes, depth, archive-depth, archive-entries, state-files, wait-seconds, computer-disk or computer-memory
    #[arg(long, global = true, value_name = "NAME=N")]
    limit: Vec<String>,
    #[command(flatten)]
    logging: Logging,
}

fn main() -> ExitCode {
    if let Some(code) = rea_computer::run_helper(&std::env::args_os().skip(1).collect::<Vec<_>>()) {
        return code;
    }
    // Parsing a deeply nested file needs a larger stack than the main thread has.
    match std::thread::Builder::new().stack_size(rea_core::STACK_BYTES).spawn(run) {
        Ok(worker) => worker.join().unwrap_or(ExitCode::from(2)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    let cli = Cli::parse();
    let ui = Ui::new(cli.json);
    let outcome = cli.run(&ui);
    rea_python::stop();
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            tracing::error!(kind = ?error.kind(), "the command failed");
            ui.error(&error);
            ExitCode::from(if error.is(ErrorKind::Unsound) { 1 } else { 2 })
        }
    }
}

impl Cli {
    /// Runs the command. Returns `Ok(false)` if it did its job and found that a check or a witness fails.
    fn run(self, ui: &Ui) -> Result<bool, Error> {
        self.logging.start()?;
        let mut limits = Limits::default();
        for setting in &self.limit {
            limits.set(setting)?;
        }
        self.command.run(&Context { ui, limits }, Self::command)
    }
}
