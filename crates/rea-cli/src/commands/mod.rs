//! The commands, one to a file. Each `run` returns `Ok(false)` if a check or a witness failed, which is exit code 1.

mod base;
mod build;
mod capture;
mod check;
mod container;
mod diff;
mod doctor;
mod draft;
mod episodes;
mod export;
mod generate;
mod image;
mod mcp;
mod measure;
mod pool;
mod review;
mod serve;
mod show;
mod skill;
mod studio;
mod vary;
mod view;
mod witness;

use clap::Subcommand;
use rea_core::Error;

use crate::context::Context;

#[derive(Subcommand)]
pub(crate) enum Command {
    Studio(studio::Arguments),
    Build(build::Arguments),
    Capture(capture::Arguments),
    Show(show::Arguments),
    View(view::Arguments),
    Diff(diff::Arguments),
    Draft(draft::Arguments),
    Review(review::Arguments),
    Check(check::Arguments),
    Vary(vary::Arguments),
    Export(export::Arguments),
    Image(image::Arguments),
    Witness(witness::Arguments),
    Serve(serve::Arguments),
    Pool(pool::Arguments),
    Measure(measure::Arguments),
    #[command(subcommand)]
    Episodes(episodes::Arguments),
    Mcp(mcp::Arguments),
    #[command(subcommand)]
    Base(base::Arguments),
    #[command(subcommand)]
    Skill(skill::Arguments),
    #[command(subcommand)]
    Container(container::Arguments),
    Doctor(doctor::Arguments),
    Generate(generate::Arguments),
}

impl Command {
    /// Runs the command. `whole_cli` builds rea's whole command line, from which `generate` writes the man pages.
    pub(crate) fn run(self, context: &Context<'_>, whole_cli: fn() -> clap::Command) -> Result<bool, Error> {
        match self {
            Self::Studio(arguments) => studio::run(context, arguments),
            Self::Build(arguments) => build::run(context, arguments),
            Self::Capture(arguments) => capture::run(context, arguments),
            Self::Show(arguments) => show::run(context, arguments),
            Self::View(arguments) => view::run(context, arguments),
            Self::Diff(arguments) => diff::run(context, arguments),
            Self::Draft(arguments) => draft::run(context, arguments),
            Self::Review(arguments) => review::run(context, arguments),
            Self::Check(arguments) => check::run(context, arguments),
            Self::Vary(arguments) => vary::run(context, arguments),
            Self::Pool(arguments) => pool::run(context, arguments),
            Self::Export(arguments) => export::run(context, arguments),
            Self::Image(arguments) => image::run(context, arguments),
            Self::Container(arguments) => container::run(context, arguments),
            Self::Witness(arguments) => witness::run(context, arguments),
            Self::Serve(arguments) => serve::run(context, arguments),
            Self::Measure(arguments) => measure::run(context, arguments),
            Self::Episodes(arguments) => episodes::run(context, arguments),
            Self::Mcp(arguments) => mcp::run(context, arguments),
            Self::Base(arguments) => base::run(context, arguments),
            Self::Skill(arguments) => skill::run(context, arguments),
            Self::Generate(arguments) => generate::run(context, arguments, whole_cli()),
            Self::Doctor(arguments) => doctor::run(context, arguments),
        }
    }
}
