//! `rea mcp`: serves the build tools to a coding agent.

use std::path::PathBuf;

use rea_core::Error;
use rea_mcp::{Folders, serve_build_tools};

use crate::context::Context;
use crate::flags::{Jobs, Sandbox};

/// Serve the build tools to a coding agent, over MCP on standard input and output
#[derive(clap::Args)]
#[command(after_help = "The tools read and write only inside these folders.\n\n\
                        Example:\n  claude mcp add rea -- rea mcp --allow ~/samples")]
pub(crate) struct Arguments {
    /// Where captures/NAME and exported/NAME go, and starting files may come from [default: here]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Another folder that starting files may come from
    #[arg(long, value_name = "DIR")]
    allow: Vec<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    sandbox: Sandbox,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let folders = Folders::new(&arguments.out.unwrap_or(".".into()), &arguments.allow)?;
    serve_build_tools(&arguments.jobs.system(&arguments.sandbox)?, folders, context.limits)?;
    Ok(true)
}
