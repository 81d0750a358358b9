//! A container as one computer. The container is the sandbox, so there is no bubblewrap: rea is root there, and all else
//! runs as `user`.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::Pid;
use rea_core::{Error, ErrorKind, IoContext};

use crate::error::stopped;
use crate::layout::{IMAGE_USER, is_emptied};
use crate::system::System;

/// How long killed processes are given to end.
const END_LIMIT: Duration = Duration::from_secs(30);

/// Returns every process of `user`. The owner is read from `/proc/PID/status`, since a process can make its folder in
/// `/proc` belong to root.
fn users_processes() -> Vec<Pid> {
    let owner_line = format!("Uid:\t{IMAGE_USER}\t");
    let mut pids = Vec::new();
    for folder in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let status = fs::read_to_string(folder.path().join("status")).unwrap_or_default();
        if status.lines().any(|line| line.starts_with(&owner_line))
            && let Ok(pid) = folder.file_name().to_string_lossy().parse()
        {
            pids.push(Pid::from_raw(pid));
        }
    }
    pids
}

/// Returns the first mount point that a reset would empty, in a table like `/proc/self/mounts`. A tmpfs that is itself
/// one of the emptied folders, as `/dev/shm` is, does not count.
fn mount_in_the_way(table: &str) -> Option<&str> {
    for line in table.lines() {
        let mut fields = line.split(' ').skip(1);
        let point = fields.next().unwrap_or_default();
        let kind = fields.next().unwrap_or_default();
        let is_own_memory = ["tmpfs", "mqueue"].contains(&kind) && !is_emptied(rea_core::folder_of(point.as_ref()));
        if is_emptied(point.as_ref()) && !is_own_memory {
            return Some(point);
        }
    }
    None
}

/// Refuses a container in which a reset would remove the files of a mounted volume.
pub(crate) fn check_mounts() -> Result<(), Error> {
    let file = Path::new("/proc/self/mounts");
    let table = fs::read(file).doing("read", file)?;
    if let Some(point) = mount_in_the_way(&String::from_utf8_lossy(&table)) {
        let message = format!("something is mounted on {point}, which each reset empties");
        return Err(Error::new(ErrorKind::Machine, message).hint("mount it elsewhere, such as below /mnt"));
    }
    Ok(())
}

/// Kills every process of `user`. Some are left over from the last computer if its init was killed.
pub(crate) fn end_processes(system: &System) -> Result<(), Error> {
    let are_gone = system.wait_until(END_LIMIT, || {
        let left = users_processes();
        for pid in &left {
            // rea is the container's first process, so it is the parent of every orphan and has to reap it.
            if kill(*pid, Signal::SIGKILL).is_ok() {
                let _ = waitpid(*pid, Some(WaitPidFlag::WNOHANG));
            }
        }
        Ok(left.is_empty())
    })?;
    if are_gone { Ok(()) } else { Err(stopped("the processes of the last episode do not end")) }
}

/// Returns the command that runs rea's binary as `user`.
pub(crate) fn as_user(system: &System, home: &Path) -> Command {
    let mut command = Command::new(&system.helper);
    command.uid(IMAGE_USER).gid(IMAGE_USER).current_dir(home);
    command
}

#[cfg(test)]
mod tests {
    use super::mount_in_the_way;

    #[test]
    fn a_reset_empties_no_volume() {
        let usual = "overlay / overlay rw\nshm /dev/shm tmpfs rw\ntmpfs /tmp tmpfs rw\n/dev/a /mnt/runs ext4 rw\n/dev/a /tmpx ext4 rw\n";
        assert_eq!(mount_in_the_way(usual), None);
        for (point, kind) in [("/tmp/runs", "ext4"), ("/home/user", "ext4"), ("/var/tmp/secret", "tmpfs")] {
            assert_eq!(mount_in_the_way(&format!("{usual}x {point} {kind} rw\n")), Some(point));
        }
    }
}
