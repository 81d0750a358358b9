//! `rea serve`: runs one bundle as a computer for an agent.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rea_bundle::{Bundle, ReplyBy};
use rea_computer::System;
use rea_core::{Error, ErrorKind, Progress};
use rea_host::{Grade, Hosted};
use rea_serve::{Access, Judged, Port, Server};
use serde_json::json;

use crate::context::Context;
use crate::flags::{BaseFlags, Sandbox};
use crate::report;
use crate::ui::{Ui, printable, typed_lines};

/// Run a bundle as a computer on loopback, for any agent to try
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea serve exported/gnucash")]
pub(crate) struct Arguments {
    /// The bundle's folder
    bundle: PathBuf,
    /// Start from this task's seed [default: the first task's]
    #[arg(long, value_name = "NAME")]
    task: Option<String>,
    /// The port; 0 is any [default: 18765 if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Let any program on this machine use every route, for a client that sends no token
    #[arg(long)]
    no_token: bool,
    /// Offer the control route that runs commands in the computer
    #[arg(long)]
    allow_exec: bool,
    /// Send a screenshot without `structuredContent`, for a client that would show its model only that, as Codex does
    #[arg(long)]
    images_alone: bool,
    /// Keep each episode there as it is graded: its ATIF trajectory, its grade and its end state
    #[arg(long, value_name = "DIR")]
    trajectories: Option<PathBuf>,
    #[command(flatten)]
    base: BaseFlags,
    #[command(flatten)]
    sandbox: Sandbox,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let ui = context.ui;
    let system = arguments.base.apply(arguments.sandbox.system()?);
    let bundle = Bundle::open(&arguments.bundle)?.frozen()?;
    let port = Port::claim(arguments.port)?;
    let access =
        Access { no_token: arguments.no_token, allow_exec: arguments.allow_exec, images_alone: arguments.images_alone };
    if access.no_token && access.allow_exec && !system.sandbox {
        ui.warn("With these three flags, every user of this machine can run commands as you.");
    }
    if let Some(dir) = &arguments.trajectories {
        rea_core::check_writable(dir)?;
    }
    let task = arguments.task.clone().or(bundle.facts().tasks.first().cloned()).unwrap_or_default();
    bundle.check_task(&task)?;
    let system = rea_host::system_for(&system, &bundle, ui)?;
    ui.stage(&format!("booting {}", bundle.facts().name));
    let hosted = Arc::new(Hosted::boot_for(&system, &bundle, &task, context.limits, false)?);
    hosted.wait_until_ready()?;
    let server = Server::start(hosted.clone(), port, access, arguments.trajectories.as_deref())?;
    print_addresses(ui, &server, &hosted)?;
    let keeping = arguments.trajectories.map(|dir| Keeping { dir, task: arguments.task });
    serve_until_stopped(ui, &system, &server, keeping.as_ref())
}

/// Where Enter keeps an episode, and the task that `--task` said it is of.
struct Keeping {
    dir: PathBuf,
    task: Option<String>,
}

/// Prints how to reach the server, and for a person also the instruction of each task that starts from this seed.
fn print_addresses(ui: &Ui, server: &Server, hosted: &Hosted) -> Result<(), Error> {
    let url = server.url();
    if ui.is_json() {
        let addresses = json!({
            "url": url,
            "mcp_url": server.mcp_url(),
            "watch_url": server.watch_url(),
            "token": server.token(),
            "agent_token": server.agent_token(),
        });
        // The JSON is one line, so that the program that started the server can parse it while the server runs.
        return ui.print(&[addresses.to_string()]);
    }
    let bundle = hosted.bundle();
    let name = &bundle.facts().name;
    let header = match server.agent_token() {
        Some(token) => format!(" --header \"Authorization: Bearer {token}\""),
        None => String::new(),
    };
    let mut lines = vec![
        format!("Serving {name} at {url}"),
        format!("  Connect an agent:  claude mcp add --transport http {name} {url}/mcp{header}"),
        format!("  Watch and grade:   {}", server.watch_url()),
        format!("  Control token:     {}", server.token().unwrap_or("none is needed")),
    ];
    for task in bundle.facts().tasks.iter().filter(|task| hosted.is_set_for(task)) {
        lines.push(printable(format!("{task}: {}", bundle.instruction(task, None, ReplyBy::Tool)?)));
    }
    ui.print(&lines)
}

/// Waits for Ctrl-C. Meanwhile, in a terminal, Enter grades the episode and `r` resets it.
fn serve_until_stopped(ui: &Ui, system: &System, server: &Server, keeping: Option<&Keeping>) -> Result<bool, Error> {
    let hosted = server.episode().hosted();
    let typed = (io::stdin().is_terminal() && is_in_foreground()).then(typed_lines);
    ui.say(if typed.is_some() { "Enter grades, r and Enter resets, and Ctrl-C stops." } else { "Ctrl-C stops." });
    let ended = system.wait_for(Duration::from_secs(1 << 30), || {
        // Only the loss of the whole sandbox ends the server. If an agent crashes the desktop, its work is still graded.
        if hosted.computer().has_lost_its_sandbox() {
            hosted.computer().status()?;
        }
        let line = typed.as_ref().and_then(|typed| typed.try_recv().ok());
        match line {
            Some(line) => {
                let outcome = if line.trim() == "r" { reset(ui, server) } else { grade(ui, server, keeping) };
                if let Err(error) = outcome {
                    ui.say(printable(error.with_hints()));
                }
            }
            None => std::thread::park_timeout(Duration::from_millis(200)),
        }
        Ok(None::<()>)
    });
    match ended {
        Err(error) if !error.is(ErrorKind::Interrupted) => Err(error),
        _ => Ok(true),
    }
}

/// Whether rea is the terminal's foreground job. A background job that read the terminal would be suspended.
fn is_in_foreground() -> bool {
    nix::unistd::tcgetpgrp(io::stdin()) == Ok(nix::unistd::getpgrp())
}

fn reset(ui: &Ui, server: &Server) -> Result<(), Error> {
    server.reset()?;
    ui.say("Reset to the seed.");
    Ok(())
}

/// Grades the episode as one of `task`, keeps it in `dir`, and says where.
fn keep(ui: &Ui, server: &Server, task: &str, dir: &Path) -> Result<Grade, Error> {
    let Judged { grade, episode_id, not_kept } = server.judge(task)?;
    match not_kept {
        Some(error) => ui.warn(printable(format!("The episode is not wholly kept: {}", error.with_hints()))),
        None => ui.say(format!("Kept as {}.", dir.join(episode_id.unwrap_or_default()).display())),
    }
    Ok(grade)
}

/// Grades every task that starts from this seed. The episode is kept as one of them at most, since it would count as a
/// failed attempt at the others.
fn grade(ui: &Ui, server: &Server, keeping: Option<&Keeping>) -> Result<(), Error> {
    let hosted = server.episode().hosted();
    let tasks = Vec::from_iter(hosted.bundle().facts().tasks.iter().filter(|task| hosted.is_set_for(task)));
    let named = keeping.and_then(|keeping| keeping.task.as_ref()).filter(|task| tasks.contains(task));
    let attempted = if let [only] = tasks[..] { Some(only) } else { named };
    if keeping.is_some() && attempted.is_none() {
        ui.warn("The episode is not kept, since several tasks start so. Grade one on the watch page, or pass --task.");
    }
    for task in tasks {
        let Grade { checks: verdicts, flag, .. } = match keeping {
            Some(keeping) if attempted == Some(task) => keep(ui, server, task, &keeping.dir)?,
            _ => server.episode().judge(task, false)?,
        };
        if let Some(flag) = flag {
            ui.warn(format!("It is graded as it stands: {flag}"));
        }
        ui.say(format!("{task}: score {}", report::score(rea_check::score(&verdicts))));
        for verdict in verdicts {
            let found = if verdict.passed { String::new() } else { format!(" Found {}.", verdict.found) };
            ui.say(format!("  {}  {}", report::pass_or_fail(verdict.passed), printable(verdict.description + &found)));
        }
    }
    Ok(())
}
