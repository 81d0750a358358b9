//! What this machine lacks, and the command that mends it.

use std::process::{Command, Stdio};

use rea_core::Error;
use serde::Serialize;

use crate::clock::ZONES;
use crate::computer::Computer;
use crate::error::{cannot_run, sandbox_failed};
use crate::furnish::Spec;
use crate::requirements::ESSENTIAL;
use crate::system::System;

/// The programs that rea runs besides a computer's desktop. Each row has the program, its package, what it is for, and
/// whether rea's main job needs it.
const OTHER_PROGRAMS: [(&str, &str, &str, bool); 6] = [
    ("python3", "python3", "grading, and reading documents", true),
    ("xprop", "x11-utils", "running bundles", true),
    ("ffmpeg", "ffmpeg", "the witness's video", false),
    ("mmdebstrap", "mmdebstrap", "building a base", false),
    ("x11vnc", "x11vnc", "guided capture", false),
    ("xtigervncviewer", "tigervnc-viewer", "guided capture in a window", false),
];

/// One thing that rea needs, and whether this machine has it.
#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// The program or ability.
    pub what: String,
    /// The part of rea that needs the program or ability.
    pub needed_for: String,
    /// Whether rea's main job cannot be done without the program or ability.
    pub required: bool,
    /// Whether this machine has the program or ability.
    pub ok: bool,
    /// How to get what is missing. `None` if nothing is.
    pub cure: Option<String>,
}

impl Finding {
    fn new(what: &str, needed_for: &str, required: bool, cure: Option<String>) -> Self {
        let what = what.rsplit('/').next().unwrap_or(what);
        Self { what: what.to_owned(), needed_for: needed_for.to_owned(), required, ok: cure.is_none(), cure }
    }
}

/// Looks for everything that rea runs, and starts a computer to see whether that works.
pub fn examine(system: &System) -> Vec<Finding> {
    let mut essential = ESSENTIAL.to_vec();
    if system.sandbox {
        essential.push(("bwrap", "bubblewrap"));
    }
    let mut findings = Vec::new();
    for (program, package) in essential {
        let cure = install_unless(system.find(program).is_some(), package);
        findings.push(Finding::new(program, "every computer", true, cure));
    }
    let has_essentials = findings.iter().all(|finding| finding.ok);

    for (program, package, needed_for, required) in OTHER_PROGRAMS {
        let cure = install_unless(system.find(program).is_some(), package);
        findings.push(Finding::new(program, needed_for, required, cure));
    }
    let cure = install_unless(has_pillow(system), "python3-pil");
    findings.push(Finding::new("Pillow", "tasks that check images", false, cure));
    let cure = install_unless(system.has_file(&format!("{ZONES}/zone.tab")), "tzdata");
    findings.push(Finding::new("tzdata", "a scenario's time zone", false, cure));

    if has_essentials {
        let cure = Computer::start(system, &Spec::default()).err().map(with_cure);
        findings.push(Finding::new("a computer that starts", "everything", true, cure));
        if system.sandbox {
            let cure = can_act_as_root(system).err().map(with_cure);
            findings.push(Finding::new("root's rights in a sandbox", "building a base or an image", false, cure));
        }
    }
    findings
}

/// Returns the command that installs `package`, or `None` if it is installed already.
fn install_unless(is_installed: bool, package: &str) -> Option<String> {
    if is_installed { None } else { Some(format!("sudo apt-get install {package}")) }
}

fn has_pillow(system: &System) -> bool {
    let Some(python) = system.find("python3") else { return false };
    let status = Command::new(python).args(["-I", "-c", "import PIL"]).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

/// Returns an error's message followed by its hints.
fn with_cure(error: Error) -> String {
    match error.next_step() {
        Some(cure) => format!("{error}; {cure}"),
        None => error.to_string(),
    }
}

/// Fails unless a program in bubblewrap can call `chroot`, as the tools that build a base do.
pub fn can_act_as_root(system: &System) -> Result<(), Error> {
    let mut probe = Command::new(system.machine().need("bwrap", "bubblewrap")?);
    probe.args("--unshare-user --uid 0 --gid 0 --cap-add ALL --ro-bind / / /usr/sbin/chroot / /bin/true".split(' '));
    let output = probe.output().map_err(|cause| cannot_run("bwrap", cause))?;
    if output.status.success() {
        return Ok(());
    }
    Err(sandbox_failed(String::from_utf8_lossy(&output.stderr).trim()))
}
