//! `rea measure`: measures how often an agent solves a task.

use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::time::Duration;

use rea_build::{InPool, Measured, Measuring, Player};
use rea_bundle::{Bundle, Run};
use rea_computer::System;
use rea_core::Error;
use rea_pool::{Pool, Terms};

use super::pool::Episodes;
use crate::context::Context;
use crate::flags::Sandbox;
use crate::ui::printable;

/// How long a loop may take beyond its episode's own limit, to start and to be graded.
const LOOP_MARGIN: Duration = Duration::from_secs(1200);

/// Measure how often an agent solves a task, here or through agent-env, and write that into the bundle
#[derive(clap::Args)]
#[command(after_help = "With --loop, the command plays one episode in a pool on this machine. It is given $REA_POOL, \
                        $REA_TOKEN, $REA_TASK and $REA_MODEL. Without, agent-env must be on PATH, with a model \
                        endpoint and a sandbox provider set up.\n\n\
                        Examples:\n  \
                        rea measure exported/gnucash --task record-grocery-purchase --agent rea-play --model MODEL --loop 'rea-play anthropic'\n  \
                        rea measure exported/gnucash --task record-grocery-purchase --agent claude-code --model MODEL")]
pub(crate) struct Arguments {
    /// The bundle's folder
    bundle: PathBuf,
    /// The task
    #[arg(long, value_name = "NAME")]
    task: String,
    /// The agent, as agent-env names it. With --loop, any name for the results
    #[arg(long, value_name = "A")]
    agent: String,
    /// The agent's model
    #[arg(long, value_name = "M")]
    model: String,
    /// How many runs are to finish
    #[arg(short, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    k: u16,
    /// agent-env's sandbox provider, such as modal or e2b
    #[arg(long, value_name = "PROVIDER")]
    sandbox: Option<String>,
    /// Play in a pool on this machine, by this shell command, such as `rea-play anthropic`
    #[arg(long = "loop", value_name = "COMMAND", conflicts_with = "sandbox")]
    command: Option<String>,
    /// With --loop: end and grade an episode after this long [default: 1800]
    #[arg(long, value_name = "SECONDS", requires = "command", value_parser = clap::value_parser!(u32).range(1..))]
    max_seconds: Option<u32>,
    /// With --loop: keep each episode there
    #[arg(long, value_name = "DIR", requires = "command")]
    trajectories: Option<PathBuf>,
}

/// Starts a pool of one computer, and measures `command` in it.
fn measure_in_pool(
    context: &Context<'_>,
    system: &System,
    bundle: &Bundle,
    measuring: &Measuring,
    command: &str,
    episodes: Episodes,
) -> Result<Measured, Error> {
    // A spare would have the first task's seed, and a boot takes little time beside a model's turns.
    let terms = Terms { spares: 0, ..episodes.terms(context, Ipv4Addr::LOCALHOST.into(), Some(0))? };
    let limit = terms.max_time + LOOP_MARGIN;
    let pool = Pool::start(system, vec![bundle.frozen()?], terms, context.ui)?;
    let take_runs = || {
        while let Some(news) = pool.next_news(Duration::ZERO) {
            context.ui.warn(printable(news));
        }
        if pool.is_idle() { Some(pool.take_runs()) } else { None }
    };
    let token = pool.token().unwrap_or_default();
    let in_pool = InPool { command, limit, url: pool.url(), token, take_runs: &take_runs };
    measuring.run(system, bundle, &Player::InPool(in_pool), context.ui)
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let Arguments { bundle, task, agent, model, k, sandbox, command, max_seconds, trajectories } = arguments;
    let measuring = Measuring { task, agent, model, runs: k.into() };
    let system = Sandbox::ON.system()?;
    let bundle = Bundle::open(&bundle)?;
    bundle.check_task(&measuring.task)?;
    let measured = match command {
        Some(command) => {
            let episodes = Episodes::new(max_seconds, trajectories);
            measure_in_pool(context, &system, &bundle, &measuring, &command, episodes)?
        }
        None => measuring.run(&system, &bundle, &Player::AgentEnv { sandbox: sandbox.as_deref() }, context.ui)?,
    };
    context.ui.warn_all(&measured.warnings);
    context.ui.result(&measured, |measured| {
        let line = |run: &Run| {
            let failed =
                run.checks.iter().filter(|verdict| !verdict.passed).map(|verdict| format!("; {} fails", verdict.id));
            format!("  {}{}", run.summary, failed.collect::<String>())
        };
        let Measuring { agent, model, task, .. } = &measuring;
        let total = format!("{agent} with {model} on {task}, in all: {}", measured.rate.in_words());
        measured.runs.iter().map(line).chain([total]).map(printable).collect()
    })?;
    Ok(true)
}
