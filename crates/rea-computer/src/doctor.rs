//! What this machine lacks, and the command that mends it.

use std::process::{Command, Stdio};

use rea_core::Error;
use serde::Serialize;

use crate::error::{cannot_run, sandbox_failed};
use crate::{Computer, Spec, System};

/// Programs and files that every computer needs, with their Debian packages.
pub(crate) const ESSENTIAL: [(&str, &str); 6] = [
    ("Xvfb", "xvfb"),
    ("openbox", "openbox"),
    ("dbus-daemon", "dbus-daemon"),
    ("dconf", "dconf-cli"),
    ("/usr/libexec/dconf-service", "dconf-service"),
    ("/usr/sbin/locale-gen", "locales"),
];

/// What else rea runs: the program, its package, what it is for, and whether rea's main job needs it.
const OTHERS: [(&str, &str, &str, bool); 6] = [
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
    /// What needs it.
    pub needed_for: String,
    /// Whether rea's main job needs it.
    pub required: bool,
    /// Whether it is there.
    pub ok: bool,
    /// How to mend it.
    pub cure: Option<String>,
}

/// Looks for everything that rea runs, and starts a computer to see that one can be.
pub fn examine(system: &System) -> Vec<Finding> {
    let finding = |what: &str, needed_for: &str, required, cure: Option<String>| {
        let (what, needed_for) = (what.rsplit('/').next().unwrap_or(what).to_owned(), needed_for.to_owned());
        Finding { what, needed_for, required, ok: cure.is_none(), cure }
    };
    let install = |missing: bool, package: &str| missing.then(|| format!("sudo apt-get install {package}"));
    let essential = ESSENTIAL.into_iter().chain(system.sandbox.then_some(("bwrap", "bubblewrap")));
    let programs = essential.map(|(program, package)| (program, package, "every computer", true)).chain(OTHERS);
    let mut findings: Vec<_> = programs
        .map(|(program, package, why, required)| {
            finding(program, why, required, install(system.find(program).is_none(), package))
        })
        .collect();
    let imports_pillow = |python| Command::new(python).args(["-I", "-c", "import PIL"]).stderr(Stdio::null()).status();
    let pillow =
        system.find("python3").is_some_and(|python| imports_pillow(python).is_ok_and(|status| status.success()));
    findings.push(finding("Pillow", "tasks that check images", false, install(!pillow, "python3-pil")));
    if findings.iter().all(|finding| finding.ok || finding.needed_for != "every computer") {
        let with_cure = |error: Error| match error.next_step() {
            Some(cure) => format!("{error}; {cure}"),
            None => error.to_string(),
        };
        let cure = Computer::start(system, &Spec::default()).err().map(with_cure);
        findings.push(finding("a computer that starts", "everything", true, cure));
        if system.sandbox {
            let cure = can_act_as_root(system).err().map(with_cure);
            findings.push(finding("root's rights in a sandbox", "building a base or an image", false, cure));
        }
    }
    findings
}

/// Fails unless a program in bubblewrap can change its root, as the tools that build a base do.
pub fn can_act_as_root(system: &System) -> Result<(), Error> {
    let mut probe = Command::new(system.machine().need("bwrap", "bubblewrap")?);
    probe.args("--unshare-user --uid 0 --gid 0 --cap-add ALL --ro-bind / / /usr/sbin/chroot / /bin/true".split(' '));
    let done = probe.output().map_err(|cause| cannot_run("bwrap", cause))?;
    if done.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&done.stderr).trim().to_owned();
    Err(sandbox_failed(&said))
}

/// What to do about bubblewrap's complaint.
pub(crate) fn sandbox_cure(said: &str) -> String {
    let setting =
        |name: &str| std::fs::read_to_string(format!("/proc/sys/{name}")).unwrap_or_default().trim().to_owned();
    let cure = if setting("kernel/apparmor_restrict_unprivileged_userns") == "1" {
        // The profile `bwrap-userns-restrict` would let computers start, but takes away the rights that a base is built with.
        "AppArmor restricts user namespaces here. Allow bubblewrap once: `echo 'profile bwrap /usr/bin/bwrap \
         flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap`, \
         and remove any /etc/apparmor.d/bwrap-userns-restrict. Or lift the limit: `sudo sysctl \
         kernel.apparmor_restrict_unprivileged_userns=0`"
    } else if setting("kernel/unprivileged_userns_clone") == "0" {
        "user namespaces are off. Turn them on: `sudo sysctl kernel.unprivileged_userns_clone=1`"
    } else if setting("user/max_user_namespaces") == "0" || said.contains("max_user_namespaces") {
        "user namespaces are off. Turn them on: `sudo sysctl user.max_user_namespaces=15000`"
    } else {
        "bubblewrap needs user namespaces. In Docker, start the container with `--security-opt seccomp=unconfined \
         --security-opt apparmor=unconfined --security-opt systempaths=unconfined`"
    };
    format!("{cure}; or, on a machine that you can throw away, pass --no-sandbox")
}
