use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rea_bundle::{Bundle, ReplyBy};
use rea_core::{Error, ErrorKind, Progress};
use rea_host::{Episode, Grade, Hosted};
use rea_serve::{Access, Port, Server};
use serde_json::json;

use super::{BaseFlags, Context, Sandbox};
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
    let (ui, system, bundle) =
        (context.ui, arguments.base.apply(arguments.sandbox.system()?), Bundle::open(&arguments.bundle)?.frozen()?);
    let (port, mut access, name) = (Port::claim(arguments.port)?, Access::default(), &bundle.facts().name);
    (access.no_token, access.allow_exec) = (arguments.no_token, arguments.allow_exec);
    access.images_alone = arguments.images_alone;
    if access.no_token && access.allow_exec && !system.sandbox {
        ui.warn("With these three flags, every user of this machine can run commands as you.");
    }
    let task = arguments.task.or(bundle.facts().tasks.first().cloned()).unwrap_or_default();
    bundle.check_task(&task)?;
    let system = rea_host::system_for(&system, &bundle, ui)?;
    ui.stage(&format!("booting {name}"));
    let hosted = Arc::new(Hosted::boot_for(&system, &bundle, &task, context.limits, false)?);
    hosted.wait_until_ready()?;
    let server = Server::start(hosted.clone(), port, access)?;
    let (url, mcp, watch, token) = (server.url(), server.mcp_url(), server.watch_url(), server.token());
    if ui.is_json() {
        // On one line, since whoever started the server cannot wait for the end of its output.
        ui.print(&[json!({"url": url, "mcp_url": mcp, "watch_url": watch, "token": token, "agent_token": server.agent_token()}).to_string()])?;
    } else {
        let header = server.agent_token().map(|token| format!(" --header \"Authorization: Bearer {token}\""));
        let mut lines = vec![
            format!("Serving {name} at {url}"),
            format!(
                "  Connect an agent:  claude mcp add --transport http {name} {url}/mcp{}",
                header.unwrap_or_default()
            ),
            format!("  Watch and grade:   {watch}"),
            format!("  Control token:     {}", token.unwrap_or("none is needed")),
        ];
        for task in bundle.facts().tasks.iter().filter(|task| hosted.is_set_for(task)) {
            lines.push(printable(format!("{task}: {}", bundle.instruction(task, None, ReplyBy::Tool)?)));
        }
        ui.print(&lines)?;
    }
    let typed = (io::stdin().is_terminal() && is_in_foreground()).then(typed_lines);
    ui.say(if typed.is_some() { "Enter grades, r and Enter resets, and Ctrl-C stops." } else { "Ctrl-C stops." });
    let ended = system.wait_for(Duration::from_secs(1 << 30), || {
        // An agent may bring the desktop down, and its work is still graded then.
        if hosted.computer().has_lost_its_sandbox() {
            hosted.computer().status()?;
        }
        let line = typed.as_ref().and_then(|typed| typed.try_recv().ok());
        match line.as_deref().map(str::trim) {
            Some("r") => server
                .reset()
                .map_or_else(|error| ui.say(printable(error.with_hints())), |()| ui.say("Reset to the seed.")),
            Some(_) => grade(ui, server.episode()).unwrap_or_else(|error| ui.say(printable(error.with_hints()))),
            None => std::thread::park_timeout(Duration::from_millis(200)),
        }
        Ok(None::<()>)
    });
    match ended {
        Err(error) if !error.is(ErrorKind::Interrupted) => Err(error),
        _ => Ok(true),
    }
}

/// A job in the background is stopped if it reads the terminal.
fn is_in_foreground() -> bool {
    nix::unistd::tcgetpgrp(io::stdin()) == Ok(nix::unistd::getpgrp())
}

fn grade(ui: &Ui, episode: &Episode) -> Result<(), Error> {
    for task in episode.hosted().bundle().facts().tasks.iter().filter(|task| episode.hosted().is_set_for(task)) {
        let Grade { checks, flag } = episode.judge(task, None)?;
        if let Some(flag) = flag {
            ui.warn(format!("It is graded as it stands: {flag}"));
        }
        ui.say(format!("{task}: score {}", report::score(rea_check::score(&checks))));
        for check in checks {
            let found = if check.passed { String::new() } else { format!(" Found {}.", check.found) };
            ui.say(format!("  {}  {}", report::verdict(check.passed), printable(check.description + &found)));
        }
    }
    Ok(())
}
