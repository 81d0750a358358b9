//! `rea serve`: runs one bundle as a computer for an agent.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rea_bundle::{Bundle, ReplyBy};
use rea_computer::System;
use rea_core::{Error, ErrorKind, Progress};
use rea_host::{Episode, Grade, Hosted};
use rea_serve::{Access, Port, Server};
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
    let task = arguments.task.or(bundle.facts().tasks.first().cloned()).unwrap_or_default();
    bundle.check_task(&task)?;
    let system = rea_host::system_for(&system, &bundle, ui)?;
    ui.stage(&format!("booting {}", bundle.facts().name));
    let hosted = Arc::new(Hosted::boot_for(&system, &bundle, &task, context.limits, false)?);
    hosted.wait_until_ready()?;
    let server = Server::start(hosted.clone(), port, access)?;
    print_addresses(ui, &server, &hosted)?;
    serve_until_stopped(ui, &system, &server, &hosted)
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
fn serve_until_stopped(ui: &Ui, system: &System, server: &Server, hosted: &Hosted) -> Result<bool, Error> {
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
                let outcome = if line.trim() == "r" { reset(ui, server) } else { grade(ui, server.episode()) };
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

fn grade(ui: &Ui, episode: &Episode) -> Result<(), Error> {
    for task in episode.hosted().bundle().facts().tasks.iter().filter(|task| episode.hosted().is_set_for(task)) {
        let Grade { checks: verdicts, flag } = episode.judge(task, None)?;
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
