//! A container as one computer. The container is the sandbox, so there is no bubblewrap: rea is root there, and all else
//! runs as `user`.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::Pid;
use rea_core::{Error, ErrorKind, IoContext};

use crate::error::stopped;
use crate::scratch::INSIDE;
use crate::system::PATH;
use crate::{Output, Program, System};

/// The folder of an image that only root can enter. It has the bundle, and so the checks and the steps.
pub const IMAGE_FOLDER: &str = "/var/lib/rea";
/// The number of `user`.
pub const IMAGE_USER: u32 = 1000;
/// Where else a program can leave something for the next episode.
pub(crate) const WRITABLE: [&str; 3] = ["/var/tmp", "/dev/shm", "/dev/mqueue"];

const END_LIMIT: Duration = Duration::from_secs(30);

/// Every process of `user`. The id is read from `status`, since a process can make its folder in `/proc` belong to root.
fn users_processes() -> Vec<Pid> {
    let is_users = |status: String| status.lines().any(|line| line.starts_with(&format!("Uid:\t{IMAGE_USER}\t")));
    let folders = fs::read_dir("/proc").into_iter().flatten().flatten();
    let own = folders.filter(|it| fs::read_to_string(it.path().join("status")).is_ok_and(is_users));
    own.filter_map(|it| it.file_name().to_str()?.parse().ok().map(Pid::from_raw)).collect()
}

/// Whether each reset of a container empties `path`.
pub fn is_emptied(path: &Path) -> bool {
    INSIDE.iter().map(|(_, place)| place).chain(&WRITABLE).any(|place| path.starts_with(place))
}

/// The first mount in a table like `/proc/self/mounts` that a reset would empty. One of those folders may itself be
/// memory, as `/dev/shm` is.
fn mount_in_the_way(table: &str) -> Option<&str> {
    table.lines().find_map(|line| {
        let [point, kind] = [1, 2].map(|at| line.split(' ').nth(at).unwrap_or_default());
        let is_own_memory = ["tmpfs", "mqueue"].contains(&kind) && !is_emptied(rea_core::folder_of(point.as_ref()));
        (is_emptied(point.as_ref()) && !is_own_memory).then_some(point)
    })
}

/// Refuses a container in which a reset would remove somebody's files.
pub(crate) fn check_mounts() -> Result<(), Error> {
    let file = Path::new("/proc/self/mounts");
    mount_in_the_way(&String::from_utf8_lossy(&fs::read(file).doing("read", file)?)).map_or(Ok(()), |point| {
        Err(Error::new(ErrorKind::BadGesture, format!("something is mounted on {point}, which each reset empties"))
            .hint("mount it elsewhere, such as below /mnt"))
    })
}

/// Ends what is left of the last computer. Something is, if its init was killed.
pub(crate) fn end_processes(system: &System) -> Result<(), Error> {
    let gone = system.wait_for(END_LIMIT, || {
        let left = users_processes();
        for pid in &left {
            // As a container's first process, rea is the parent of every orphan.
            let _ = kill(*pid, Signal::SIGKILL).and_then(|()| waitpid(*pid, Some(WaitPidFlag::WNOHANG)));
        }
        Ok::<_, Error>(left.is_empty().then_some(()))
    })?;
    gone.ok_or_else(|| stopped("the processes of the last episode do not end"))
}

/// The command that runs rea's binary as `user`.
pub(crate) fn as_user(system: &System, home: &Path) -> Command {
    let mut command = Command::new(&system.helper);
    command.uid(IMAGE_USER).gid(IMAGE_USER).current_dir(home);
    command
}

/// Runs a program as root, so that `user` can read neither its input nor its memory.
pub(crate) fn run_as_root(system: &System, program: &Program, limit: Duration) -> Result<Output, Error> {
    let name = PathBuf::from(program.command.first().map_or("", String::as_str));
    let start = || -> std::io::Result<_> {
        let file = || tempfile::tempfile_in("/run");
        let (mut stdin, output) = (file()?, [file()?, file()?]);
        stdin.write_all(program.stdin.as_bytes()).and_then(|()| stdin.rewind())?;
        let mut command = Command::new(&name);
        command.args(program.command.iter().skip(1)).current_dir("/").env_clear();
        command.envs([("PATH", PATH), ("LANG", "en_US.UTF-8"), ("TZ", "UTC")]).envs(program.env.iter().cloned());
        Ok((command.stdin(stdin).stdout(output[0].try_clone()?).stderr(output[1].try_clone()?).spawn()?, output))
    };
    let (mut child, output) = start().doing("run", &name)?;
    let ended = system.wait_for(limit, || child.try_wait().doing("wait for", &name));
    let _ = child.kill().and_then(|()| child.wait());
    let (status, [stdout, stderr]) = (ended?, output.map(text_of));
    Ok(Output { code: status.and_then(|it| it.code()).unwrap_or(-1), stdout, stderr, timed_out: status.is_none() })
}

fn text_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    let _ = file.rewind().and_then(|()| file.read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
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
