//! `rea base`: builds, lists and removes the roots that apps are installed in.

use rea_base::{Cache, Root};
use rea_core::Error;
use rea_evidence::Software;
use serde_json::json;

use crate::context::Context;
use crate::flags::{Mirror, Sandbox};
use crate::ui::printable;

/// Build, list and remove the root file systems that apps are installed in
#[derive(clap::Subcommand)]
#[command(
    after_help = "They are kept in $REA_BASES, or else in ~/.cache/rea/bases; root's are in /var/cache/rea/bases.\n\n\
                        Example:\n  rea base build debian:13 mousepad"
)]
pub(crate) enum Arguments {
    /// Build a root now, so that later work need not wait for it
    #[command(after_help = "Example:\n  rea base build debian:13 mousepad thunar")]
    Build {
        /// debian:13, debian:12, ubuntu:24.04 or a folder
        base: String,
        /// What to install beside the desktop
        packages: Vec<String>,
        #[command(flatten)]
        mirror: Mirror,
    },
    /// List the roots that are kept
    #[command(after_help = "Example:\n  rea base list")]
    List,
    /// Remove a root, or all the roots of a base
    #[command(after_help = "Example:\n  rea base remove debian:13")]
    Remove {
        /// An id from `rea base list`, or a base
        name: String,
    },
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let ui = context.ui;
    let mut system = Sandbox::ON.system()?;
    match arguments {
        Arguments::Build { base, packages, mirror } => {
            mirror.apply(&mut system);
            let software = Software { base: Some(base), ..Software::default() };
            let root = rea_base::provide(&system, &software, packages.iter().map(String::as_str), ui)?.root;
            ui.result(&json!({"root": root}), |_| vec![root.display().to_string()])?;
        }
        Arguments::List => {
            let roots = Cache::open()?.list();
            let line = |Root { id, base, packages, bytes, .. }: &Root| {
                let packages = if packages.is_empty() { "the desktop alone".into() } else { packages.join(" ") };
                printable(format!("{id}  {base}  {:5} MB  {packages}", bytes / 1_000_000))
            };
            ui.result(&json!({"roots": roots}), |_| roots.iter().map(line).collect())?;
            if roots.is_empty() {
                ui.say("No root has been built.");
            }
        }
        Arguments::Remove { name } => {
            let removed = Cache::open()?.remove(&system, &name, ui)?;
            ui.result(&json!({"removed": removed}), |_| vec![format!("Removed {}", removed.join(", "))])?;
        }
    }
    Ok(true)
}
