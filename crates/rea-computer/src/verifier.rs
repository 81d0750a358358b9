//! Running a verifier out of the agent's reach. An app with a terminal gives a shell in the computer, which could read
//! the checks from a process there, swap a workbook that is being recalculated, or write the verdict.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use rea_core::{Error, IoContext};

use crate::bubblewrap::{in_own_session, mount_system_folders};
use crate::computer::Computer;
use crate::layout::{APP_NOTES, IMAGE_FOLDER, PATH};
use crate::protocol::{Output, Program};

/// The folder of the scratch in which a verifier may leave files for rea. A computer does not see it.
const OUTBOX: &str = "verifier";

impl Computer {
    /// Runs a program that holds the checks, or kills it after `limit`. In a container it runs as root, and otherwise in
    /// a sandbox of its own, which has the computer's programs, rea's host and the socket of the bundle's server.
    pub fn run_verifier(&self, program: Program, limit: Duration) -> Result<Output, Error> {
        let system = self.system();
        if !system.sandbox {
            return self.run(program, limit);
        }
        let mut command = if system.container { Command::new(program.name()) } else { self.sandbox_for(&program)? };
        command.args(program.command.iter().skip(1)).current_dir("/").env_clear();
        command.envs([("PATH", PATH), ("LANG", "C.UTF-8"), ("TZ", "UTC")]).envs(program.env.iter().cloned());
        let name = Path::new(program.name());
        let folder = self.private("");
        let (mut child, [stdout, stderr]) = start(&mut command, &program.stdin, &folder).doing("run", name)?;
        let waited = system.wait_for(limit, || child.try_wait().doing("wait for", name));
        let _ = child.kill().and_then(|()| child.wait());
        let status = waited?;
        Ok(Output {
            code: status.and_then(|status| status.code()).unwrap_or(-1),
            stdout: text_of(stdout),
            stderr: text_of(stderr),
            timed_out: status.is_none(),
        })
    }

    /// Returns the folder in which a verifier may leave files: its path on this machine, and as the verifier sees it.
    pub fn verifiers_outbox(&self) -> Result<(PathBuf, PathBuf), Error> {
        if self.system().container {
            return Ok((IMAGE_FOLDER.into(), IMAGE_FOLDER.into()));
        }
        let folder = self.private(OUTBOX);
        fs::create_dir_all(&folder).doing("create", &folder)?;
        self.sandbox.scratch.hand_over(OUTBOX)?;
        let folder = folder.canonicalize().doing("read", &folder)?;
        let inside = if self.system().sandbox { Path::new("/run").join(OUTBOX) } else { folder.clone() };
        Ok((folder, inside))
    }

    /// Returns the command that runs `program`, but for its arguments, in a new sandbox.
    fn sandbox_for(&self, program: &Program) -> Result<Command, Error> {
        let mut command = Command::new(self.system().machine().need("bwrap", "bubblewrap")?);
        // LibreOffice needs a user that /etc/passwd has, and every system has `nobody`.
        command.args(["--unshare-all", "--unshare-user", "--uid", "65534", "--gid", "65534", "--cap-drop", "ALL"]);
        command.args(["--die-with-parent", "--new-session"]);
        mount_system_folders(&mut command, self.system(), "");
        command.args(["--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--setenv", "HOME", "/tmp"]);
        for name in ["rea/host", APP_NOTES] {
            command.arg("--ro-bind").arg(self.private(name)).arg(Path::new("/run").join(name));
        }
        let (outbox, inside) = self.verifiers_outbox()?;
        command.arg("--bind").args([outbox, inside]).args(["--", program.name()]);
        if let Some(owner) = self.sandbox.scratch.owner {
            command.uid(owner).gid(owner);
        }
        in_own_session(&mut command, None);
        Ok(command)
    }
}

/// Starts a command, and returns it with the temporary files in `folder` that take its standard output and error.
fn start(command: &mut Command, input: &str, folder: &Path) -> io::Result<(Child, [File; 2])> {
    let mut stdin = tempfile::tempfile_in(folder)?;
    let stdout = tempfile::tempfile_in(folder)?;
    let stderr = tempfile::tempfile_in(folder)?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let child = command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()?;
    Ok((child, [stdout, stderr]))
}

fn text_of(mut file: File) -> String {
    let mut bytes = Vec::new();
    let _ = file.rewind().and_then(|()| file.read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
