//! The bubblewrap command that makes a computer's sandbox: its namespaces and its mounts.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::unistd::setsid;
use rea_core::{Error, IoContext};

use crate::layout::{APP_NOTES, PRIVATE_FOLDERS, READ_ONLY, SYSTEM_FOLDERS};
use crate::random::secret;
use crate::scratch::Scratch;
use crate::system::System;

/// Returns the command that runs rea's binary in a new sandbox. `app_files` lists the paths of the app's packages, one
/// on each line. The files in `masked` cannot be opened in the sandbox.
pub(crate) fn bubblewrap(
    system: &System,
    scratch: &Scratch,
    host: &str,
    app_files: &str,
    masked: &[String],
    zone: &str,
) -> Result<Command, Error> {
    let mut command = Command::new(system.machine().need("bwrap", "bubblewrap")?);
    // A container does not let an app create namespaces, so an app that needs them must fail on a base too.
    if system.base.is_some() {
        command.arg("--disable-userns");
    }
    command.args(["--unshare-user", "--uid", "1000", "--gid", "1000", "--unshare-pid", "--as-pid-1", "--unshare-net"]);
    command.args(["--unshare-ipc", "--unshare-uts", "--hostname", host, "--new-session", "--cap-drop", "ALL"]);
    mount_system_folders(&mut command, system, app_files);
    // Mounting /dev/null over a file makes it impossible to open, since `--ro-bind` forbids devices.
    for file in masked.iter().filter(|file| system.has_file(file)) {
        command.args(["--ro-bind", "/dev/null"]).arg(rea_core::name_to_os(file));
    }
    command.args(["--dev", "/dev", "--tmpfs", "/dev/shm", "--remount-ro", "/dev", "--proc", "/proc"]);
    mount_scratch_folders(&mut command, scratch);
    mount_identity_files(&mut command, system, scratch, host, zone)?;
    // Without this, a file could be saved in `/` itself, where no disk limit counts it and no reset removes it.
    command.args(["--remount-ro", "/"]);

    // rea's binary is run through an open file, since the sandbox or the user `nobody` may be unable to see its path.
    let helper = open_helper(system, scratch)?;
    command.args(["--chdir", "/home/user", &format!("/proc/self/fd/{}", helper.as_raw_fd())]).current_dir("/");
    if let Some(owner) = scratch.owner {
        command.uid(owner).gid(owner);
    }
    in_own_session(&mut command, Some(helper));
    Ok(command)
}

/// Mounts the system's folders, and the app's folders directly under `/var/lib`, read-only.
pub(crate) fn mount_system_folders(command: &mut Command, system: &System, app_files: &str) {
    let is_in_var_lib = |path: &str| path.strip_prefix("/var/lib/").is_some_and(|name| !name.contains('/'));
    let app_data: BTreeSet<_> =
        app_files.lines().filter(|path| is_in_var_lib(path) && *path != "/var/lib/dbus").collect();
    for folder in SYSTEM_FOLDERS.into_iter().chain(app_data) {
        let is_top_level = folder.rfind('/') == Some(0);
        if is_top_level && let Ok(target) = fs::read_link(system.at(folder)) {
            command.arg("--symlink").arg(target).arg(folder);
        } else if folder.starts_with("/sys/") {
            command.args(["--ro-bind-try", folder, folder]);
        } else {
            command.arg("--ro-bind-try").arg(system.at(folder)).arg(folder);
        }
    }
}

fn mount_scratch_folders(command: &mut Command, scratch: &Scratch) {
    command.arg("--bind").arg(scratch.at("var-tmp")).arg("/var/tmp");
    for (name, inside) in PRIVATE_FOLDERS {
        command.arg("--bind").arg(scratch.at(name)).arg(inside);
    }
    let run = Path::new("/run");
    for name in READ_ONLY {
        command.arg("--ro-bind").arg(scratch.at(name)).arg(run.join(name));
    }
    command.arg("--bind").arg(scratch.at(APP_NOTES)).arg(run.join(APP_NOTES));
}

/// Replaces the files that would show this machine's users, host name, time zone and machine id.
fn mount_identity_files(
    command: &mut Command,
    system: &System,
    scratch: &Scratch,
    host: &str,
    zone: &str,
) -> Result<(), Error> {
    let machine_id = secret()?;
    let replaced = [
        ("/etc/passwd", "root:x:0:0::/root:/bin/sh\nuser:x:1000:1000::/home/user:/bin/bash\n".to_owned()),
        ("/etc/group", "root:x:0:\nuser:x:1000:\n".to_owned()),
        ("/etc/hosts", format!("127.0.0.1 localhost\n127.0.1.1 {host}\n")),
        ("/etc/hostname", format!("{host}\n")),
        ("/etc/timezone", format!("{zone}\n")),
        ("/etc/machine-id", format!("{machine_id}\n")),
        ("/var/lib/dbus/machine-id", format!("{machine_id}\n")),
    ];
    for (file, content) in replaced {
        // /etc is read-only, so a file can be mounted there only over one that exists.
        if !file.starts_with("/etc") || system.has_file(file) {
            let name = format!("rea{file}");
            scratch.write(&name, content)?;
            command.arg("--ro-bind").arg(scratch.at(&name)).arg(file);
        }
    }
    Ok(())
}

/// Opens rea's binary. If the sandbox runs as another user who may not run that file, opens a copy in the scratch folder.
fn open_helper(system: &System, scratch: &Scratch) -> Result<File, Error> {
    let mut helper = system.helper.clone();
    let is_private = helper.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o005 != 0o005);
    if scratch.owner.is_some() && is_private {
        helper = scratch.at("rea/helper");
        fs::copy(&system.helper, &helper).doing("copy", &system.helper)?;
    }
    File::open(&helper).doing("open", &helper)
}

/// Makes `command` start in a new session, so that the terminal's Ctrl-C does not end it before it has cleaned up. The
/// file `inherited` stays open in the new process.
#[allow(unsafe_code)]
pub(crate) fn in_own_session(command: &mut Command, inherited: Option<File>) {
    // SAFETY: the closure makes only async-signal-safe calls and allocates nothing.
    unsafe {
        command.pre_exec(move || {
            let _ = setsid();
            if let Some(file) = &inherited {
                fcntl(file, FcntlArg::F_SETFD(FdFlag::empty()))?;
            }
            Ok(())
        });
    }
}
