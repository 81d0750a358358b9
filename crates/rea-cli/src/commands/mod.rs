//! The commands. Each `run` says whether what it judged passed.

mod base;
mod build;
pub(crate) mod capture;
mod check;
mod container;
mod diff;
mod doctor;
mod draft;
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
mod vary;
mod view;
mod witness;

use std::num::NonZeroUsize;

use clap::{Args, Subcommand};
use rea_computer::System;
use rea_core::{Error, IoContext, Limits};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::ui::Ui;

/// What every command is given.
pub(crate) struct Context<'a> {
    pub(crate) ui: &'a Ui,
    pub(crate) limits: Limits,
}

#[derive(Subcommand)]
pub(crate) enum Command {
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
    pub(crate) fn run(self, context: &Context<'_>) -> Result<bool, Error> {
        match self {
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
            Self::Mcp(arguments) => mcp::run(context, arguments),
            Self::Base(arguments) => base::run(context, arguments),
            Self::Skill(arguments) => skill::run(context, arguments),
            Self::Generate(arguments) => generate::run(context, arguments),
            Self::Doctor(arguments) => doctor::run(context, arguments),
        }
    }
}

/// The flag of the commands that draft.
#[derive(Args)]
struct Experiments {
    /// Draft from the recorded takes alone, with no replay
    #[arg(long)]
    no_experiments: bool,
}

/// The flag of the commands that can go on with guesses.
#[derive(Args)]
struct Strict {
    /// Exit 1 if a draft is open: if a question on it has no answer. On export, also if agentenv cannot install a package
    #[arg(long)]
    strict: bool,
}

impl Strict {
    fn accepts_bundle(&self, exported: &rea_export::Exported) -> bool {
        !self.strict || exported.questions.is_empty() && exported.uninstallable.is_empty()
    }

    fn accepts(&self, drafts: &[rea_build::Drafted]) -> bool {
        drafts.iter().all(|it| it.agrees() && (!self.strict || it.status == rea_draft::DraftStatus::Ready))
    }
}

/// The flag of the commands that start a computer.
#[derive(Args)]
struct Sandbox {
    /// Run the app with no sandbox, where it can see and change all of this machine
    #[arg(long)]
    no_sandbox: bool,
}

/// The flag of the commands that may have to build a base.
#[derive(Args)]
pub(crate) struct Mirror {
    /// The archive to build a base from [default: $REA_MIRROR, or mmdebstrap's own]
    #[arg(long, value_name = "URL")]
    mirror: Option<String>,
    /// The keys that sign that archive, if this machine lacks them
    #[arg(long, value_name = "FILE")]
    keyring: Option<std::path::PathBuf>,
}

impl Mirror {
    fn apply(&self, system: &mut System) {
        system.mirror = self.mirror.clone().or(system.mirror.take());
        system.keyring = self.keyring.clone();
    }
}

/// The flags of the commands that can run in another system than their input names.
#[derive(Args)]
struct BaseFlags {
    /// Run in this system: debian:13, debian:12, ubuntu:24.04 or a folder
    #[arg(long, value_name = "BASE")]
    base: Option<String>,
    #[command(flatten)]
    mirror: Mirror,
}

impl BaseFlags {
    fn apply(&self, mut system: System) -> System {
        system.other_base = self.base.clone();
        self.mirror.apply(&mut system);
        system
    }
}

/// The flag of the commands that run several computers.
#[derive(Args)]
struct Jobs {
    /// How many computers run at once [default: one more than the cores, up to 6]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    fn system(&self, sandbox: &Sandbox) -> Result<System, Error> {
        let mut system = sandbox.system()?;
        system.jobs = self.jobs;
        Ok(system)
    }
}

impl Sandbox {
    /// From here on, a first Ctrl-C stops the work in good order, and a second stops rea at once.
    fn system(&self) -> Result<System, Error> {
        let mut system = System::new(std::env::current_exe().cannot("find rea's own program")?);
        (system.sandbox, system.mirror) =
            (!self.no_sandbox, std::env::var("REA_MIRROR").ok().filter(|it| !it.is_empty()));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, system.cancel.clone()).cannot("handle Ctrl-C")?;
            flag::register(signal, system.cancel.clone()).cannot("handle Ctrl-C")?;
        }
        Ok(system)
    }
}
