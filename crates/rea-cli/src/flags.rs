//! The flags that several commands share. The doc comments on these structs and their fields are read by clap.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use rea_build::{DraftStatus, Drafted, Reviewer};
use rea_computer::System;
use rea_core::{Error, IoContext};
use rea_export::{Exported, Options};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::context::Context;
use crate::parse::env_var;

/// The flag of the commands that draft.
#[derive(Args)]
pub(crate) struct Experiments {
    /// Draft from the recorded takes alone, with no replay
    #[arg(long)]
    pub(crate) no_experiments: bool,
}

/// The flag of the commands that can go on with guesses.
#[derive(Args)]
pub(crate) struct Strict {
    /// Exit 1 if a task is not ready, even where only drafting it. On export, also if agentenv cannot install a package
    #[arg(long)]
    pub(crate) strict: bool,
}

impl Strict {
    /// Whether an export counts as passed. `--strict` allows no task that is open, and no uninstallable package.
    pub(crate) fn accepts_bundle(&self, exported: &Exported) -> bool {
        !self.strict
            || exported.unreviewed.is_empty() && exported.questions.is_empty() && exported.uninstallable.is_empty()
    }

    /// Whether drafting counts as passed: no draft misjudges a state, and with `--strict` every draft is ready.
    pub(crate) fn accepts(&self, drafts: &[Drafted]) -> bool {
        drafts.iter().all(|drafted| drafted.agrees() && (!self.strict || drafted.status == DraftStatus::Ready))
    }
}

/// The flags of the commands that can hand a task to a program for review.
#[derive(Args)]
pub(crate) struct ReviewerFlags {
    /// Have this shell command review: it reads a request on standard input and prints a reply, as `claude -p` does
    #[arg(long, value_name = "COMMAND")]
    pub(crate) reviewer: Option<String>,
    /// How long one reply of the reviewer may take
    #[arg(long, value_name = "SECONDS", default_value_t = 600, requires = "reviewer")]
    reviewer_timeout: u32,
}

impl ReviewerFlags {
    pub(crate) fn reviewer(self) -> Option<Reviewer> {
        Some(Reviewer { command: self.reviewer?, timeout: Duration::from_secs(self.reviewer_timeout.into()) })
    }
}

/// The flag of the commands that need a task to be ready.
#[derive(Args)]
pub(crate) struct Unreviewed {
    /// Go on with tasks that are not ready, and mark them so. Their guesses may pay a wrong reward
    #[arg(long)]
    pub(crate) unreviewed: bool,
}

/// The flag of the commands that start a computer.
#[derive(Args)]
pub(crate) struct Sandbox {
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
    keyring: Option<PathBuf>,
}

impl Mirror {
    pub(crate) fn apply(&self, system: &mut System) {
        system.mirror = self.mirror.clone().or(system.mirror.take());
        system.keyring = self.keyring.clone();
    }
}

/// The flags of the commands that can run in another system than their input names.
#[derive(Args)]
pub(crate) struct BaseFlags {
    /// Run in this system: debian:13, debian:12, ubuntu:24.04 or a folder
    #[arg(long, value_name = "BASE")]
    pub(crate) base: Option<String>,
    #[command(flatten)]
    pub(crate) mirror: Mirror,
}

impl BaseFlags {
    pub(crate) fn apply(&self, mut system: System) -> System {
        system.other_base = self.base.clone();
        self.mirror.apply(&mut system);
        system
    }
}

/// The flag of the commands that run several computers.
#[derive(Args)]
pub(crate) struct Jobs {
    /// How many computers run at once [default: one more than the cores, up to 6]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(crate) fn system(&self, sandbox: &Sandbox) -> Result<System, Error> {
        let mut system = sandbox.system()?;
        system.jobs = self.jobs;
        Ok(system)
    }
}

impl Sandbox {
    /// The setting for commands that have no `--no-sandbox` flag.
    pub(crate) const ON: Self = Self { no_sandbox: false };

    /// Returns this machine's `System`, and installs signal handlers: the first Ctrl-C cancels the work cleanly, and a
    /// second kills rea at once.
    pub(crate) fn system(&self) -> Result<System, Error> {
        let mut system = System::new(std::env::current_exe().cannot("find rea's own program")?);
        system.sandbox = !self.no_sandbox;
        system.mirror = env_var("REA_MIRROR");
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, system.cancel.clone()).cannot("handle Ctrl-C")?;
            flag::register(signal, system.cancel.clone()).cannot("handle Ctrl-C")?;
        }
        Ok(system)
    }
}

/// What goes into an export or an image. Harbor's tasks find their image only if both were given the same.
#[derive(Args)]
pub(crate) struct Contents {
    /// A task file [default: all in CAPTURE/tasks]
    #[arg(long, value_name = "FILE")]
    pub(crate) task: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) packages: PackageFlags,
    /// Begin the images' names with this, such as HOST/TEAM, for engines that pull them
    #[arg(long, value_name = "PREFIX")]
    pub(crate) repository: Option<String>,
    #[command(flatten)]
    pub(crate) mirror: Mirror,
}

/// What a bundle installs, and what it may hold.
#[derive(Args)]
pub(crate) struct PackageFlags {
    /// Also install this package, which the app needs but does not depend on
    #[arg(long, value_name = "PKG")]
    pub(crate) extra_package: Vec<String>,
    /// Install exactly the captured version; only for a capture made on Ubuntu 24.04
    #[arg(long)]
    pin: bool,
    /// Ship this file of the seed, by its path in the home, though it looks like a secret or a copy of the answer
    #[arg(long, value_name = "PATH")]
    safe_to_ship: Vec<String>,
    /// Ship this task's goals in Python, which agentenv runs on the machine of whoever grades it
    #[arg(long, value_name = "TASK")]
    allow_python: Vec<String>,
    #[command(flatten)]
    unreviewed: Unreviewed,
}

impl PackageFlags {
    pub(crate) fn options(self, context: &Context<'_>) -> Options {
        Options {
            extra_packages: self.extra_package,
            pin: self.pin,
            safe_to_ship: self.safe_to_ship,
            allow_python: self.allow_python,
            unreviewed: self.unreviewed.unreviewed,
            limits: context.limits,
            ..Options::default()
        }
    }
}
