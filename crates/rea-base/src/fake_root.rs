//! Running package tools as a fake root user.
//!
//! A tool runs in a user namespace with a single user, which needs no privileges and no ranges in `/etc/subuid`. System
//! calls that would name another user succeed and do nothing, so every file of a root belongs to whoever built it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, PipeReader, Seek, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use nix::libc;
use rea_computer::{System, can_act_as_root};
use rea_core::{Error, IoContext};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// The time limit for one tool. It is far longer than the largest install takes on a slow connection.
const LIMIT: Duration = Duration::from_secs(4 * 3600);
/// The only environment variables that a tool inherits.
const PASSED_ON: [&str; 6] = ["http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"];
/// The system calls that change a file's owner or a process's user. They are made to succeed without effect.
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

/// Returns a temporary file with the seccomp filter that fakes the calls in [`FAKED`], in bubblewrap's format.
fn filter() -> std::io::Result<File> {
    let rules = BTreeMap::from_iter(FAKED.iter().map(|call| (*call, Vec::new())));
    let arch = std::env::consts::ARCH.try_into().map_err(std::io::Error::other)?;
    let program =
        SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(0), arch).and_then(BpfProgram::try_from);
    let mut file = tempfile::tempfile()?;
    for instruction in program.map_err(std::io::Error::other)? {
        file.write_all(&instruction.code.to_ne_bytes())?;
        file.write_all(&[instruction.jt, instruction.jf])?;
        file.write_all(&instruction.k.to_ne_bytes())?;
    }
    file.rewind()?;
    Ok(file)
}

/// The file system that a tool sees.
pub(crate) enum Mounts<'a> {
    /// This machine's file system, read-only except for the given folder.
    Machine(&'a Path),
    /// Only the given root, mounted writable as `/`.
    Root(&'a Path),
}

/// How a tool ended.
#[must_use]
pub(crate) enum ToolExit {
    Success,
    /// The tool failed or timed out, after printing these lines.
    Failure(Vec<String>),
}

/// Runs a tool as a fake root user, and calls `on_line` with each line that it prints.
pub(crate) fn run(
    system: &System,
    mounts: &Mounts<'_>,
    tool: &[impl AsRef<str>],
    on_line: &(dyn Fn(&str) + Sync),
) -> Result<ToolExit, Error> {
    let bwrap = system.machine().need("bwrap", "bubblewrap")?;
    let (mut child, pipe) = spawn(sandbox_command(&bwrap, mounts, tool)).doing("run", &bwrap)?;
    std::thread::scope(|threads| {
        let reader = threads.spawn(|| read_lines(pipe, on_line));
        let ended = system.wait_for(LIMIT, || child.try_wait().doing("wait for", &bwrap));
        if child.kill().is_ok() {
            let _ = child.wait();
        }
        let output = reader.join().expect("listening does not panic");
        if ended?.is_some_and(|status| status.success()) {
            return Ok(ToolExit::Success);
        }
        if let Some(first) = output.first()
            && first.starts_with("bwrap:")
        {
            return Err(rea_computer::sandbox_failed(first));
        }
        // If the machine denies root's rights in a namespace, report that: the tool's own message would name no cure.
        can_act_as_root(system)?;
        Ok(ToolExit::Failure(output))
    })
}

/// Returns the bubblewrap command that runs `tool`. It expects the seccomp filter on its standard input.
fn sandbox_command(bwrap: &Path, mounts: &Mounts<'_>, tool: &[impl AsRef<str>]) -> Command {
    let mut command = Command::new(bwrap);
    command.args(["--unshare-user", "--uid", "0", "--gid", "0", "--cap-add", "ALL", "--unshare-pid", "--unshare-ipc"]);
    command.args(["--unshare-uts", "--die-with-parent", "--new-session", "--seccomp", "0"]);
    match mounts {
        Mounts::Machine(folder) => {
            command.args(["--ro-bind", "/", "/", "--tmpfs", "/tmp", "--bind"]).args([folder, folder]);
        }
        Mounts::Root(root) => {
            command.arg("--bind").arg(root).args(["/", "--tmpfs", "/tmp", "--tmpfs", "/run"]);
            for file in ["/etc/resolv.conf", "/etc/hosts"] {
                command.args(["--ro-bind-try", file, file]);
            }
        }
    }
    // apt reports its progress on descriptor 4, a copy of stdout, because the programs that it runs cannot write there.
    command
        .args(["--dev", "/dev", "--proc", "/proc", "--chdir", "/", "sh", "-c", r#"exec "$@" 4>&1 </dev/null"#, "sh"])
        .args(tool.iter().map(AsRef::as_ref));
    command.env_clear().envs(std::env::vars_os().filter(|(name, _)| PASSED_ON.iter().any(|passed| name == passed)));
    command.envs([
        ("PATH", "/usr/sbin:/usr/bin:/sbin:/bin"),
        ("LC_ALL", "C.UTF-8"),
        ("DEBIAN_FRONTEND", "noninteractive"),
    ]);
    command
}

/// Starts `command`, and returns the child with one pipe that carries both its stdout and its stderr. The command is
/// consumed because it holds the pipe's writing end, and the pipe reaches its end only once that is closed.
fn spawn(mut command: Command) -> std::io::Result<(Child, PipeReader)> {
    let (reader, writer) = std::io::pipe()?;
    let child = command.stdin(filter()?).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    Ok((child, reader))
}

/// Reads `pipe` to its end, calls `on_line` with each line as it comes, and returns all the lines.
fn read_lines(pipe: PipeReader, on_line: &(dyn Fn(&str) + Sync)) -> Vec<String> {
    let mut lines = Vec::new();
    for bytes in BufReader::new(pipe).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&bytes).into_owned();
        on_line(&line);
        lines.push(line);
    }
    lines
}
