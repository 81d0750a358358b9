//! `rea generate`: writes the man pages and the shell completions.

use std::fs;
use std::path::PathBuf;

use clap_complete::Shell;
use rea_core::{Error, IoContext, PrivateFolder};
use rea_evidence::State;

use crate::context::Context;
use crate::install::install;

/// Write the man pages and the shell completions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea generate ~/.local/share")]
pub(crate) struct Arguments {
    /// A `share` folder
    dir: PathBuf,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments, whole_cli: clap::Command) -> Result<bool, Error> {
    let scratch = PrivateFolder::new("pages")?;
    let pages = scratch.at("pages");
    fs::create_dir(&pages).doing("write", &pages)?;
    clap_mangen::generate_to(whole_cli.clone(), &pages).doing("write", &pages)?;
    let mut files = Vec::new();
    let pages = State::of_folder(&pages, &context.limits)?;
    for page in pages.files() {
        files.push((format!("man/man1/{page}"), pages.read(page)?));
    }
    for (shell, file) in [
        (Shell::Bash, "bash-completion/completions/rea"),
        (Shell::Fish, "fish/vendor_completions.d/rea.fish"),
        (Shell::Zsh, "zsh/vendor-completions/_rea"),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut whole_cli.clone(), "rea", &mut script);
        files.push((file.into(), script));
    }
    for (name, bytes) in files {
        // A backup's name ends in a tilde, because shells and `man` ignore such files.
        install(context.ui, &arguments.dir.join(&name), &bytes, |number| {
            arguments.dir.join(format!("{name}.~{number}~"))
        })?;
    }
    Ok(true)
}
