//! `rea episodes`: learns from the episodes that a pool, `rea serve` or Harbor has kept.

mod export;
mod groups;
mod label;
mod regrade;
mod shared;
mod stats;

use rea_core::Error;

use crate::context::Context;

/// Count, group, label, regrade and export kept episodes
#[derive(clap::Subcommand)]
#[command(after_help = "DIR is a folder that --trajectories wrote, or a Harbor job's. Several are read together.\n\n\
                        Example:\n  rea episodes stats runs")]
pub(crate) enum Arguments {
    Stats(stats::Arguments),
    Groups(groups::Arguments),
    Label(label::Arguments),
    Regrade(regrade::Arguments),
    Export(export::Arguments),
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    match arguments {
        Arguments::Stats(arguments) => stats::run(context, arguments),
        Arguments::Groups(arguments) => groups::run(context, arguments),
        Arguments::Label(arguments) => label::run(context, arguments),
        Arguments::Regrade(arguments) => regrade::run(context, arguments),
        Arguments::Export(arguments) => export::run(context, arguments),
    }
}
