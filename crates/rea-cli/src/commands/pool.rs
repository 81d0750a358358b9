//! `rea pool`: serves bundles to a training loop.

use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use rea_bundle::Bundle;
use rea_computer::System;
use rea_core::Error;
use rea_pool::{Pool, Terms};
use serde_json::json;

use crate::context::Context;
use crate::flags::{BaseFlags, Sandbox};
use crate::parse::env_var;
use crate::ui::{Ui, printable};

const MAX_STEPS: NonZeroUsize = NonZeroUsize::new(200).unwrap();
const MAX_SECONDS: u32 = 1800;

/// Serve the tasks of bundles to a training loop, on a pool of computers that speaks OpenEnv
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea pool exported/gnucash --size 4\n\nThe token is $REA_TOKEN, or else a new one.")]
pub(crate) struct Arguments {
    /// The bundles' folders
    #[arg(required = true, value_name = "BUNDLE")]
    bundles: Vec<PathBuf>,
    /// How many clients can have a computer at once
    #[arg(long, value_name = "N", default_value = "2")]
    size: NonZeroUsize,
    /// How many more computers wait with the app open [default: as many as --size]
    #[arg(long, value_name = "N")]
    spares: Option<usize>,
    /// The port; 0 is any [default: 8000 if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address to listen on. Any but loopback needs the token
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// Let any program on this machine use the pool
    #[arg(long)]
    no_token: bool,
    #[command(flatten)]
    episodes: Episodes,
    #[command(flatten)]
    base: BaseFlags,
    #[command(flatten)]
    sandbox: Sandbox,
}

/// The flags of a pool, whether it runs on this machine or in a container.
#[derive(clap::Args)]
pub(crate) struct Episodes {
    /// End and grade an episode after this many steps
    #[arg(long, value_name = "N", default_value_t = MAX_STEPS)]
    max_steps: NonZeroUsize,
    /// End and grade an episode after this long. A client that then stays silent as long again is dropped
    #[arg(long, value_name = "SECONDS", default_value_t = MAX_SECONDS, value_parser = clap::value_parser!(u32).range(1..))]
    max_seconds: u32,
    /// Put this template in the test split [default: about a fifth of them, by their names]
    #[arg(long, value_name = "TASK")]
    test: Vec<String>,
    /// Keep each episode there: its ATIF trajectory, its grade and its end state
    #[arg(long, value_name = "DIR")]
    trajectories: Option<PathBuf>,
}

impl Episodes {
    /// Returns the flags' defaults, but for these two.
    pub(super) fn new(max_seconds: Option<u32>, trajectories: Option<PathBuf>) -> Self {
        Self { max_steps: MAX_STEPS, max_seconds: max_seconds.unwrap_or(MAX_SECONDS), test: Vec::new(), trajectories }
    }

    /// Returns the settings for a pool of one computer. The token is `$REA_TOKEN`, or else a new random one.
    pub(super) fn terms(self, context: &Context<'_>, listen: IpAddr, port: Option<u16>) -> Result<Terms, Error> {
        let token = match env_var("REA_TOKEN") {
            Some(token) => token,
            None => rea_computer::secret()?,
        };
        Ok(Terms {
            size: 1,
            spares: 1,
            listen,
            port,
            token: Some(token),
            max_steps: self.max_steps.get(),
            max_time: Duration::from_secs(self.max_seconds.into()),
            test: self.test,
            trajectories: self.trajectories,
            limits: context.limits,
        })
    }
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let Arguments { bundles, size, spares, port, listen, no_token, episodes, base, sandbox } = arguments;
    let bundles = bundles.iter().map(|dir| Bundle::open(dir)?.frozen()).collect::<Result<Vec<_>, _>>()?;
    for bundle in &bundles {
        let unwitnessed = bundle.unwitnessed()?;
        if !unwitnessed.is_empty() {
            let tasks = unwitnessed.join(", ");
            let dir = bundle.dir().display();
            context.ui.warn(format!(
                "No witness has passed for {tasks}, so its rewards are unproven. Run `rea witness {dir}`."
            ));
        }
    }
    let size = size.get();
    let mut terms = Terms { size, spares: spares.unwrap_or(size), ..episodes.terms(context, listen, port)? };
    if no_token {
        terms.token = None;
    }
    serve(context.ui, &base.apply(sandbox.system()?), bundles, terms)
}

/// Starts a pool, prints how to reach it, and relays its messages until rea is stopped.
pub(super) fn serve(ui: &Ui, system: &System, bundles: Vec<Bundle>, terms: Terms) -> Result<bool, Error> {
    let size = terms.size;
    let pool = Pool::start(system, bundles, terms, ui)?;
    let url = pool.url();
    let token = pool.token();
    let [templates, instances] = pool.counts();
    let held_out = pool.held_out();
    // A container's output is kept in logs, so a token that the user supplied is not printed there.
    let is_secret = system.container && token == std::env::var("REA_TOKEN").ok().as_deref();
    let token = if is_secret { Some("$REA_TOKEN") } else { token };
    let page = format!("{url}/{}", token.map(|token| format!("#{token}")).unwrap_or_default());
    if ui.is_json() {
        let summary = json!({
            "url": url,
            "token": token,
            "page_url": page,
            "templates": templates,
            "instances": instances,
            "held_out": held_out,
        });
        // The JSON is one line, so that the program that started the pool can parse it while the pool runs.
        ui.print(&[summary.to_string()])?;
    } else {
        ui.print(&[
            format!("Serving at {url}. Templates: {templates}. Instances: {instances}. Computers: {size}."),
            format!("  Token:  {}", token.unwrap_or("none is needed")),
            format!("  Watch:  {page}"),
            format!("  Held out for test: {}", if held_out.is_empty() { "none".into() } else { held_out.join(", ") }),
        ])?;
    }
    ui.say("Ctrl-C stops.");
    while system.check_cancelled().is_ok() {
        if let Some(news) = pool.next_news(Duration::from_millis(200)) {
            ui.say(printable(news));
        }
    }
    Ok(true)
}
