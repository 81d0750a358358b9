use std::fs;
use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;
use rea_core::{Error, IoContext, PrivateFolder};
use rea_evidence::State;

use super::Context;
use crate::install::install;

/// Write the man pages and the shell completions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea generate ~/.local/share")]
pub(crate) struct Arguments {
    /// A `share` folder
    dir: PathBuf,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let (made, mut files) = (PrivateFolder::new("pages")?, Vec::new());
    let pages = made.at("pages");
    fs::create_dir(&pages)
        .and_then(|()| clap_mangen::generate_to(crate::Cli::command(), &pages))
        .doing("write", &pages)?;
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
        clap_complete::generate(shell, &mut crate::Cli::command(), "rea", &mut script);
        files.push((file.into(), script));
    }
    for (name, bytes) in files {
        // Shells and `man` pass over a name that ends in a tilde.
        install(context.ui, &arguments.dir.join(&name), &bytes, |number| {
            arguments.dir.join(format!("{name}.~{number}~"))
        })?;
    }
    Ok(true)
}
