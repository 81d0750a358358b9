//! The `rea` binary: a file per command, and all printing.

mod commands;
mod guided;
mod install;
mod report;
mod ui;

use std::process::ExitCode;

use clap::Parser;
use rea_evidence::Limits;

use crate::commands::{Command, Context};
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
}

fn main() -> ExitCode {
    if let Some(code) = rea_computer::run_helper(&std::env::args_os().skip(1).collect::<Vec<_>>()) {
        return code;
    }
    let worker = std::thread::Builder::new().stack_size(rea_build::STACK_BYTES).spawn(run);
    worker.map_or_else(|_| run(), |worker| worker.join().unwrap_or(ExitCode::from(2)))
}

fn run() -> ExitCode {
    let cli = Cli::parse();
    let (ui, mut limits) = (Ui::new(cli.json), Limits::default());
    let outcome = cli.limit.iter().try_for_each(|setting| limits.set(setting)).map_err(anyhow::Error::msg);
    let outcome = outcome.and_then(|()| cli.command.run(&Context { ui: &ui, limits }));
    rea_python::stop();
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            ui.error(&error);
            ExitCode::from(if is_verdict(&error) { 1 } else { 2 })
        }
    }
}

fn is_verdict(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(rea_build::Error::is_verdict)
        || matches!(error.downcast_ref(), Some(rea_export::Error::Misjudges(_)))
        || matches!(
            error.downcast_ref(),
            Some(rea_ship::Error::Unproven { .. } | rea_ship::Error::Export(rea_export::Error::Misjudges(_)))
        )
}
