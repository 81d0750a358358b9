//! `rea studio`: serves the web app over a folder's captures, bundles and episodes.

use std::path::PathBuf;
use std::time::Duration;

use rea_core::{Error, ErrorKind};
use rea_studio::Server;
use serde_json::json;

use crate::context::Context;
use crate::flags::{Jobs, Mirror, ReviewerFlags, Sandbox};
use crate::ui::printable;

/// Record, review and try tasks, and read episodes, in your browser
#[derive(clap::Args)]
#[command(after_help = "It listens on loopback. From another machine, forward its port with `ssh -L`.\n\n\
    Example:\n  rea studio")]
pub(crate) struct Arguments {
    /// The folder that has, or is to have, captures/, exported/ and folders of episodes [default: here]
    folder: Option<PathBuf>,
    /// The port; 0 is any [default: 18700 if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    #[command(flatten)]
    reviewer: ReviewerFlags,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    mirror: Mirror,
    #[command(flatten)]
    sandbox: Sandbox,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let ui = context.ui;
    let mut system = arguments.jobs.system(&arguments.sandbox)?;
    arguments.mirror.apply(&mut system);
    let folder = arguments.folder.unwrap_or(".".into());
    let server = Server::start(&system, &folder, arguments.port, arguments.reviewer.reviewer(), context.limits)?;

    let (url, token, page_url) = (server.url(), server.token(), server.page_url());
    if ui.is_json() {
        // The JSON is one line, so that the program that started the server can parse it while the server runs.
        ui.print(&[json!({"url": url, "token": token, "page_url": page_url}).to_string()])?;
    } else {
        let port = url.rsplit(':').next().unwrap_or_default();
        ui.print(&[
            printable(format!("The studio of {} is at", folder.display())),
            format!("  {page_url}"),
            format!("From another machine, first run: ssh -L {port}:127.0.0.1:{port} THIS_HOST"),
        ])?;
    }
    ui.say("Ctrl-C stops.");

    let ended = system.wait_for(Duration::from_secs(1 << 30), || {
        std::thread::park_timeout(Duration::from_millis(200));
        Ok(None::<()>)
    });
    server.stop()?;
    match ended {
        Err(error) if !error.is(ErrorKind::Interrupted) => Err(error),
        _ => Ok(true),
    }
}
