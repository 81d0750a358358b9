//! `rea skill`: installs the skill for a coding agent.

use std::path::PathBuf;

use rea_core::{Error, IoContext};
use serde_json::json;

use crate::context::Context;
use crate::install::install;
use crate::ui::printable;

const SKILL: &str = include_str!("../../../../templates/skill/SKILL.md");
/// The name of the skill's folder, which must match the `name` in the front matter of SKILL.md.
const NAME: &str = "rea-build";

/// The skill that teaches a coding agent to build an environment
#[derive(clap::Subcommand)]
pub(crate) enum Arguments {
    /// Install the skill, and print the MCP configuration that goes with it
    #[command(after_help = "Example:\n  rea skill install ~/.claude/skills")]
    Install {
        /// The agent's folder of skills
        #[arg(default_value = ".claude/skills")]
        dir: PathBuf,
    },
}

pub(super) fn run(context: &Context<'_>, Arguments::Install { dir }: Arguments) -> Result<bool, Error> {
    let file = dir.join(NAME).join("SKILL.md");
    install(context.ui, &file, SKILL.as_bytes(), |number| file.with_extension(format!("md.{number}.bak")))?;
    let rea = std::env::current_exe().cannot("find rea's own program")?.to_string_lossy().into_owned();
    let config = json!({"mcpServers": {"rea": {"command": rea, "args": ["mcp"]}}});
    context.ui.result(&json!({"skill": file.to_string_lossy(), "mcp": config}), |_| {
        vec![
            format!("Installed {}", printable(file.display())),
            format!("Give your agent the tools with this MCP configuration, in .mcp.json for Claude Code:\n{config:#}"),
        ]
    })?;
    Ok(true)
}
