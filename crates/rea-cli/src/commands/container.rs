//! `rea container`: the commands that run inside an image.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rea_bundle::Bundle;
use rea_computer::{System, is_emptied};
use rea_core::{Error, ErrorKind, IoContext, remove_tree, write_atomically};
use rea_host::Hosted;
use rea_serve::{Judged, Server};
use rea_ship::{BUNDLE, CONTROL, EPISODES, PORT, STATE};

use super::pool::{self, Episodes};
use crate::context::Context;
use crate::flags::Sandbox;

/// What a container of `rea image` runs. It is one computer, and listens on port 18765
#[derive(clap::Subcommand)]
pub(crate) enum Arguments {
    /// Serve the pool's protocol, as the image does by default. The token is $REA_TOKEN, or else a new one
    Pool(Episodes),
    /// Serve an agent's MCP tools, and nothing else
    Mcp {
        /// The task, or an instance such as add-item/17 [default: the first task]
        #[arg(long, value_name = "NAME")]
        task: Option<String>,
    },
    /// Have a running `mcp` keep its state for the verifier, and print the verdicts
    Collect,
    /// Exit 0 if a running `pool` is ready
    Health,
}

/// Returns the image's system and bundle, and fails outside an image. A computer in a container kills a user's
/// processes and empties `/tmp` at each reset, so it must never start on an ordinary machine.
fn in_image() -> Result<(System, Bundle), Error> {
    if !Path::new(BUNDLE).is_dir() || !nix::unistd::geteuid().is_root() {
        return Err(Error::input("this runs only as root, in a container of an image that `rea image` made")
            .cli_hint("on this machine, use `rea serve` or `rea pool`"));
    }
    let mut system = Sandbox::ON.system()?;
    let bundle = Bundle::open(BUNDLE.as_ref())?.frozen()?;
    system.container = true;
    system.xfce = bundle.facts().software.base.is_some();
    Ok((system, bundle))
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    match arguments {
        Arguments::Pool(episodes) => serve_pool(context, episodes),
        Arguments::Mcp { task } => serve_agent(context, task),
        Arguments::Collect => collect(context),
        Arguments::Health => is_pool_healthy(),
    }
}

fn serve_pool(context: &Context<'_>, episodes: Episodes) -> Result<bool, Error> {
    let (system, bundle) = in_image()?;
    let terms = episodes.terms(context, Ipv4Addr::UNSPECIFIED.into(), Some(PORT))?;
    if let Some(dir) = &terms.trajectories {
        let dir = std::path::absolute(dir).cannot("find the folder for trajectories")?;
        if is_emptied(&dir) {
            return Err(Error::input(format!("each reset empties {}", dir.display()))
                .hint("keep the trajectories in a volume below /mnt"));
        }
    }
    pool::serve(context.ui, &system, vec![bundle], terms)
}

/// Asks the running `rea container mcp` to grade, and prints its answer. Returns whether that is a list of verdicts.
fn collect(context: &Context<'_>) -> Result<bool, Error> {
    let answer = UnixStream::connect(CONTROL)
        .and_then(std::io::read_to_string)
        .map_err(|cause| Error::input("`rea container mcp` does not answer here").because(cause))?;
    let has_verdicts = answer.starts_with('[');
    context.ui.print(&[answer])?;
    Ok(has_verdicts)
}

fn is_pool_healthy() -> Result<bool, Error> {
    let mut pool = TcpStream::connect((Ipv4Addr::LOCALHOST, PORT))
        .map_err(|cause| Error::input("no pool listens here").because(cause))?;
    let mut response = String::new();
    pool.write_all(b"GET /health HTTP/1.0\r\n\r\n")
        .and_then(|()| pool.read_to_string(&mut response))
        .cannot("ask the pool")?;
    Ok(response.split(' ').nth(1) == Some("200"))
}

/// Serves one task's MCP tools until rea is stopped, and grades whenever the control socket gets a connection.
fn serve_agent(context: &Context<'_>, task: Option<String>) -> Result<bool, Error> {
    let (system, bundle) = in_image()?;
    // A restarted container still has the socket, the state and the episode of its previous run.
    for leftover in [CONTROL, STATE, EPISODES].map(Path::new) {
        remove_tree(leftover).doing("remove", leftover)?;
    }
    let task = task.or(bundle.facts().tasks.first().cloned()).unwrap_or_default();
    let (template, index) = task.split_once('/').map_or((&*task, None), |(template, index)| (template, Some(index)));
    let instances = bundle.instances(template)?;
    if index.is_some_and(|index| instances.iter().all(|row| row.index.to_string() != index)) {
        return Err(Error::input(format!("the image has no instance {task}"))
            .cli_hint("make it again with `rea image`, after `rea vary`"));
    }
    let hosted = Hosted::boot_for(&system, &bundle, &task, context.limits, false)?;
    hosted.wait_until_ready()?;
    let listener = TcpListener::bind((Ipv4Addr::UNSPECIFIED, PORT)).cannot("listen")?;
    let server = Server::start_for_agent(Arc::new(hosted), listener, EPISODES.as_ref())?;
    let control = UnixListener::bind(CONTROL).doing("listen on", CONTROL.as_ref())?;
    control.set_nonblocking(true).doing("listen on", CONTROL.as_ref())?;
    context.ui.say(format!("Serving {task} at {}", server.mcp_url()));
    while system.check_cancelled().is_ok() {
        let Ok((mut asker, _)) = control.accept() else {
            std::thread::park_timeout(Duration::from_millis(100));
            continue;
        };
        let answer = match leave_state(context, &server, &task) {
            Ok(verdicts) => verdicts,
            Err(error) => {
                let failure = serde_json::json!({"error": error.with_hints()});
                write_atomically(STATE.as_ref(), failure.to_string().as_bytes())?;
                failure
            }
        };
        // A failed write to the socket is ignored, since the verifier reads only the state file.
        let _ = write!(asker, "{answer}");
    }
    Ok(true)
}

/// Grades the episode, and leaves its state and its record for the verifier. Returns the verdicts.
fn leave_state(context: &Context<'_>, server: &Server, task: &str) -> Result<serde_json::Value, Error> {
    // The verifier grades the last state, so only the last grade's record may be there.
    remove_tree(EPISODES.as_ref()).doing("remove", EPISODES.as_ref())?;
    let Judged { grade, not_kept, .. } = server.judge(task)?;
    if let Some(flag) = &grade.flag {
        context.ui.warn(format!("It is graded as it stands: {flag}"));
    }
    if let Some(error) = not_kept {
        context.ui.warn(format!("The episode is not wholly kept: {}", error.with_hints()));
    }
    let lost = || Error::new(ErrorKind::Machine, "the graded state could not be written").hint("make room on the disk");
    write_atomically(STATE.as_ref(), &grade.state.ok_or_else(lost)?.bytes)?;
    Ok(serde_json::json!(grade.checks))
}
