//! Running package tools as a root that is none.
//!
//! They run in a user namespace with one user in it, which needs no rights and no ranges in `/etc/subuid`. Calls that
//! would name another user succeed and do nothing, so every file of a root belongs to whoever built it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::libc;
use rea_computer::{System, can_act_as_root};
use rea_core::{Error, IoContext};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// Far longer than the largest install takes on a slow line.
const LIMIT: Duration = Duration::from_secs(4 * 3600);
const PASSED_ON: [&str; 6] = ["http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"];
const FAKED: &[i64] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setuid,
    libc::SYS_setgid,
    libc::SYS_setreuid,
    libc::SYS_setregid,
    libc::SYS_setresuid,
    libc::SYS_setresgid,
    libc::SYS_setgroups,
];

/// The filter, in a file as bubblewrap reads it.
fn filter() -> std::io::Result<File> {
    let rules = BTreeMap::from_iter(FAKED.iter().map(|call| (*call, Vec::new())));
    let arch = std::env::consts::ARCH.try_into().map_err(std::io::Error::other)?;
    let program =
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(0), arch).and_then(BpfProgram::try_from);
    let mut file = tempfile::tempfile()?;
    for it in program.map_err(std::io::Error::other)? {
        file.write_all(&[&it.code.to_ne_bytes()[..], &[it.jt, it.jf], &it.k.to_ne_bytes()].concat())?;
    }
    file.rewind().map(|()| file)
}

/// What a tool sees.
pub(crate) enum Seeing<'a> {
    /// This machine, of which it can write only to this folder.
    Machine(&'a Path),
    /// This root alone.
    Root(&'a Path),
}

/// Runs a tool, and gives `hear` each line that it prints. If it fails, the inner error has all of those.
pub(crate) fn run(
    system: &System,
    seeing: &Seeing<'_>,
    tool: &[&str],
    hear: &(dyn Fn(&str) + Sync),
) -> Result<Result<(), Vec<String>>, Error> {
    let bwrap = system.machine().need("bwrap", "bubblewrap")?;
    let mut command = Command::new(&bwrap);
    command.args(["--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL", "--unshare-pid", "--unshare-ipc"]);
    command.args(["--unshare-uts", "--die-with-parent", "--new-session", "--seccomp", "0"]);
    match seeing {
        Seeing::Machine(folder) => {
            command.args(["--ro-bind", "/", "/", "--tmpfs", "/tmp", "--bind"]).args([folder, folder])
        }
        Seeing::Root(root) => {
            command.arg("--bind").arg(root).args(["/", "--tmpfs", "/tmp", "--tmpfs", "/run"]);
            command.args(["/etc/resolv.conf", "/etc/hosts"].iter().flat_map(|file| ["--ro-bind-try", file, file]))
        }
    };
    // apt tells how far it is on a file of its own, since what it runs cannot write to that one.
    command
        .args(["--dev", "/dev", "--proc", "/proc", "--chdir", "/", "sh", "-c", r#"exec "$@" 4>&1 </dev/null"#, "sh"])
        .args(tool);
    command.env_clear().envs(std::env::vars_os().filter(|(name, _)| PASSED_ON.iter().any(|it| name == it)));
    command.envs([
        ("PATH", "/usr/sbin:/usr/bin:/sbin:/bin"),
        ("LC_ALL", "C.UTF-8"),
        ("DEBIAN_FRONTEND", "noninteractive"),
    ]);
    let start = || {
        let (output, input) = std::io::pipe()?;
        let child = command.stdin(filter()?).stdout(input.try_clone()?).stderr(input).spawn()?;
        // The pipe ends only once the command has let go of it too.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        std::io::Result::Ok((child, output))
    };
    let (mut child, output) = { start }().doing("run", &bwrap)?;
    std::thread::scope(|threads| {
        let lines = BufReader::new(output)
            .split(b'\n')
            .map_while(Result::ok)
            .map(|it| String::from_utf8_lossy(&it).into_owned());
        let listener = threads.spawn(|| Vec::from_iter(lines.inspect(|line| hear(line))));
        let ended = system.wait_for(LIMIT, || child.try_wait().doing("wait for", &bwrap));
        let _ = child.kill().and_then(|()| child.wait());
        let said = listener.join().expect("listening does not panic");
        match (ended?, said.first()) {
            (Some(status), _) if status.success() => Ok(Ok(())),
            (_, Some(first)) if first.starts_with("bwrap:") => Err(rea_computer::sandbox_failed(first)),
            // A tool that lacks root's rights fails with words of its own, which name no cure.
            _ => Ok(can_act_as_root(system).map(|()| Err(said))?),
        }
    })
}
