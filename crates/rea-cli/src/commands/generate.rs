use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use rea_evidence::IoContext;

use super::Context;

/// Write the man pages and the shell completions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea generate ~/.local/share")]
pub(crate) struct Arguments {
    /// A `share` folder
    dir: PathBuf,
}

pub(super) fn run(_: &Context<'_>, arguments: Arguments) -> Result<bool> {
    let pages = arguments.dir.join("man/man1");
    fs::create_dir_all(&pages)
        .and_then(|()| clap_mangen::generate_to(crate::Cli::command(), &pages))
        .doing("write", &pages)?;
    for (shell, file) in [
        (Shell::Bash, "bash-completion/completions/rea"),
        (Shell::Fish, "fish/vendor_completions.d/rea.fish"),
        (Shell::Zsh, "zsh/vendor-completions/_rea"),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut crate::Cli::command(), "rea", &mut script);
        rea_evidence::write_atomically(&arguments.dir.join(file), &script)?;
    }
    Ok(true)
}
