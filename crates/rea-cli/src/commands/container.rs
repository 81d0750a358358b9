use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use rea_computer::{System, is_emptied};
use rea_evidence::{IoContext, remove_tree, write_atomically};
use rea_export::Bundle;
use rea_host::Hosted;
use rea_serve::Server;
use rea_ship::{BUNDLE, CONTROL, PORT, STATE};

use super::pool::{self, Episodes};
use super::{Context, Sandbox};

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

/// This kills a user's processes and empties `/tmp`, so it must never run anywhere else.
fn in_image() -> Result<(System, Bundle)> {
    ensure!(
        Path::new(BUNDLE).is_dir() && nix::unistd::geteuid().is_root(),
        "this runs only as root, in a container of an image that `rea image` made\nhint: on this machine, use `rea serve` or `rea pool`"
    );
    let (mut system, bundle) = (Sandbox { no_sandbox: false }.system()?, Bundle::open(BUNDLE.as_ref())?.frozen()?);
    (system.container, system.xfce) = (true, bundle.facts().software.base.is_some());
    Ok((system, bundle))
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool> {
    let mut said = String::new();
    match arguments {
        Arguments::Pool(episodes) => {
            let (system, bundle) = in_image()?;
            let terms = episodes.terms(context, Ipv4Addr::UNSPECIFIED.into(), Some(PORT))?;
            if let Some(dir) =
                terms.trajectories.as_deref().map(std::path::absolute).transpose()?.filter(|it| is_emptied(it))
            {
                bail!("each reset empties {}\nhint: keep the trajectories in a volume below /mnt", dir.display());
            }
            pool::serve(context.ui, &system, vec![bundle], terms)
        }
        Arguments::Mcp { task } => serve_agent(context, task),
        Arguments::Collect => {
            let asked = UnixStream::connect(CONTROL).and_then(|mut it| it.read_to_string(&mut said));
            asked.context("`rea container mcp` does not answer here")?;
            context.ui.print(std::slice::from_ref(&said)).map(|()| said.starts_with('['))
        }
        Arguments::Health => {
            let mut pool = TcpStream::connect((Ipv4Addr::LOCALHOST, PORT)).context("no pool listens here")?;
            pool.write_all(b"GET /health HTTP/1.0\r\n\r\n").and_then(|()| pool.read_to_string(&mut said))?;
            Ok(said.split(' ').nth(1) == Some("200"))
        }
    }
}

fn serve_agent(context: &Context<'_>, task: Option<String>) -> Result<bool> {
    let (system, bundle) = in_image()?;
    // A container that is started again still has these.
    [CONTROL, STATE].map(Path::new).into_iter().try_for_each(|it| remove_tree(it).doing("remove", it))?;
    let task = task.or(bundle.facts().tasks.first().cloned()).unwrap_or_default();
    let (template, index) = task.split_once('/').map_or((&*task, None), |(template, index)| (template, Some(index)));
    let instances = bundle.instances(template)?;
    ensure!(
        index.is_none_or(|index| instances.iter().any(|it| it.index.to_string() == index)),
        "the image has no instance {task}\nhint: make it again with `rea image`, after `rea vary`"
    );
    let hosted = Hosted::boot_for(&system, &bundle, &task, context.limits, false)?;
    hosted.wait_until_ready()?;
    let server = Server::start_for_agent(Arc::new(hosted), TcpListener::bind((Ipv4Addr::UNSPECIFIED, PORT))?)?;
    let control = UnixListener::bind(CONTROL)?;
    control.set_nonblocking(true)?;
    context.ui.say(format!("Serving {task} at {}", server.mcp_url()));
    while system.check_cancelled().is_ok() {
        let Ok((mut asker, _)) = control.accept() else {
            std::thread::park_timeout(Duration::from_millis(100));
            continue;
        };
        let answer = match server.episode().judge(&task, Some(STATE.as_ref())) {
            Ok(judged) => {
                if let Some(flag) = judged.flag {
                    context.ui.warn(format!("It is graded as it stands: {flag}"));
                }
                serde_json::json!(judged.checks)
            }
            Err(why) => {
                let failure = serde_json::json!({"error": why.to_string()});
                write_atomically(STATE.as_ref(), failure.to_string().as_bytes()).map(|()| failure)?
            }
        };
        // The verifier needs only the file.
        let _ = write!(asker, "{answer}");
    }
    Ok(true)
}
