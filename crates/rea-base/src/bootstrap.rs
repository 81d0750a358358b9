//! Making the minimal system of a Debian or Ubuntu release, with mmdebstrap.

use std::fs;
use std::path::Path;

use rea_computer::System;
use rea_core::{Error, ErrorKind, IoContext, Progress, folder_of};

use crate::failure::{Advice, explain};
use crate::fake_root::{self, Mounts, ToolExit};
use crate::release::Release;

/// How the lines start that mmdebstrap prints as it reaches each stage, in order. They drive the progress bar.
const STAGES: [&str; 5] =
    ["I: running apt-get update", "I: downloading", "I: extracting", "I: installing essential", "I: success"];

/// Makes the minimal system of `release` in `root`, whose parent must exist. mmdebstrap checks the archive's
/// signatures.
pub(crate) fn bootstrap(system: &System, release: &Release, root: &Path, progress: &dyn Progress) -> Result<(), Error> {
    system.machine().need("mmdebstrap", "mmdebstrap")?;
    check_archive_known(system, release)?;
    progress.stage(&format!("fetching {}", release.name));
    let folder = folder_of(root);
    let mut keyring = None;
    if let Some(given) = &system.keyring {
        // mmdebstrap runs with a private /tmp and might not see the given file, so it gets a copy beside the root.
        let copy = folder.join("keyring.gpg");
        fs::copy(given, &copy).doing("read", given)?;
        keyring = Some(copy);
    }
    let command = mmdebstrap_command(release, root, keyring.as_deref(), system.mirror.as_deref());
    let on_line = |line: &str| {
        if let Some(stage) = STAGES.iter().position(|start| line.starts_with(start)) {
            progress.advance(stage, STAGES.len() - 1);
        }
    };
    let ToolExit::Failure(output) = fake_root::run(system, &Mounts::Machine(folder), &command, &on_line)? else {
        return Ok(());
    };
    let mirror = system.mirror.as_deref().unwrap_or("its usual mirror");
    let bad_signature = format!(
        "if that is the distribution's own archive, install this machine's newest {}, or name its keys with --keyring",
        release.keyring
    );
    let advice = Advice {
        bad_signature: &bad_signature,
        unreachable: "check the network, or name another mirror with --mirror",
        names_flags: true,
    };
    Err(explain(&format!("fetching {} from {mirror}", release.name), &output, &advice))
}

/// Returns the mmdebstrap command line that builds `release` in `root`.
fn mmdebstrap_command(release: &Release, root: &Path, keyring: Option<&Path>, mirror: Option<&str>) -> Vec<String> {
    let mut command = Vec::from(
        ["mmdebstrap", "--mode=root", "--variant=apt", "--format=directory", "--skip=chroot/mount"].map(String::from),
    );
    command.push(format!("--components={}", release.components));
    if let Some(keyring) = keyring {
        command.push(format!("--keyring={}", keyring.display()));
    }
    command.extend(
        ["--aptopt=APT::Sandbox::User \"root\"", "--dpkgopt=force-unsafe-io", "--", release.suite].map(String::from),
    );
    command.push(root.to_string_lossy().into_owned());
    if let Some(mirror) = mirror {
        command.push(mirror.to_owned());
    }
    command
}

/// Fails if the release is Ubuntu's and this machine lacks Ubuntu's keys or its list of releases. Without that list,
/// mmdebstrap would ask Debian's mirror for the release.
fn check_archive_known(system: &System, release: &Release) -> Result<(), Error> {
    let Some(keys) = release.foreign_keys else { return Ok(()) };
    let machine = system.machine();
    let base = release.name;
    if system.mirror.is_none() && !machine.has_file("/usr/share/distro-info/ubuntu.csv") {
        let problem = format!("this machine does not know where the archive of {base} is");
        let hint = "run `sudo apt-get install distro-info-data`, or name its archive with --mirror";
        return Err(Error::new(ErrorKind::Machine, problem).cli_hint(hint));
    }
    if system.keyring.is_none() && !machine.has_file(keys) {
        let problem = format!("this machine lacks {keys}, with which the archive of {base} is signed");
        let hint = "copy that file from any Ubuntu system, and pass --keyring FILE";
        return Err(Error::new(ErrorKind::Machine, problem).cli_hint(hint));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ubuntu_command(keyring: Option<&str>, mirror: Option<&str>) -> Vec<String> {
        let release = Release::named("ubuntu:24.04").unwrap();
        mmdebstrap_command(release, Path::new("/bases/new/root"), keyring.map(Path::new), mirror)
    }

    #[test]
    fn a_keyring_is_one_option_before_the_suite_and_changes_nothing_else() {
        let mut command = ubuntu_command(Some("/my bases/keyring.gpg"), None);
        let keyring = command.iter().position(|word| word == "--keyring=/my bases/keyring.gpg").unwrap();
        let end_of_options = command.iter().position(|word| word == "--").unwrap();
        assert!(keyring < end_of_options);
        command.remove(keyring);
        assert_eq!(command, ubuntu_command(None, None));
        assert!(command.iter().all(|word| !word.starts_with("--keyring")));
    }

    #[test]
    fn a_mirror_follows_the_suite_and_the_root() {
        let command = ubuntu_command(None, Some("http://mirror.invalid/ubuntu"));
        assert_eq!(command[command.len() - 4..], ["--", "noble", "/bases/new/root", "http://mirror.invalid/ubuntu"]);
    }
}
