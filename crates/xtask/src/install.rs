//! Installing what is missing: Debian's packages, and the tests' Python tools.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Result, run};

/// What building rea takes.
const BUILD: &str = "gcc libc6-dev";
/// What starting a computer, exporting and witnessing take.
pub(crate) const COMPUTER: &str = "bubblewrap xvfb openbox dbus-daemon dconf-cli dconf-service \
    dconf-gsettings-backend locales fonts-dejavu-core x11-utils python3 python3-pil";
pub(crate) const DEMO: &str = "gnucash ffmpeg";
/// The apps of the gallery that the tests use, and then the rest.
pub(crate) const TESTED_APPS: &str = "mypaint librsvg2-common mousepad libreoffice-calc sqlitebrowser dia";
pub(crate) const OTHER_APPS: &str = "featherpad libreoffice-writer abiword gimp";
pub(crate) const TESTS: &str = "x11vnc tigervnc-viewer xdotool x11-xkb-utils tmux util-linux procps python3-venv \
    python3-tk chromium time man-db poppler-utils python3-yaml";
pub(crate) const BENCH: &str = "libreoffice-calc mousepad strace git libxml2-utils time python3-venv python3-tk procps util-linux poppler-utils python3-yaml";
pub(crate) const BASES: &str = "mmdebstrap debian-archive-keyring";
pub(crate) const ENVIRONMENTS: &str = "mmdebstrap debian-archive-keyring gpg gpg-agent apt-utils mousepad";
pub(crate) const DOCUMENTS: &str = "libreoffice-writer libreoffice-impress python3-uno";

/// The oldest Python that agentenv-framework runs on.
const NEW_ENOUGH: &str = "import sys; sys.exit(sys.version_info < (3, 11, 4))";

fn ask(program: &str, arguments: &[&str]) -> Option<String> {
    let done = Command::new(program).args(arguments).stderr(Stdio::null()).output().ok()?;
    done.status.success().then(|| String::from_utf8_lossy(&done.stdout).trim().to_owned())
}

pub(crate) fn packages(lists: &[&str]) -> Result {
    let wanted: Vec<_> = lists.iter().chain([&BUILD]).flat_map(|list| list.split_whitespace()).collect();
    if ask("dpkg-query", &["--version"]).is_none() {
        return Err(format!("rea needs Debian or Ubuntu, with these packages: {}", wanted.join(" ")).into());
    }
    let is_installed = |name: &str| {
        ask("dpkg-query", &["-W", "-f=${db:Status-Status} ", name])
            .is_some_and(|it| it.split(' ').any(|it| it == "installed"))
    };
    let missing: Vec<_> = wanted.into_iter().filter(|name| !is_installed(name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let apt = |arguments: &str| {
        let is_root = ask("id", &["-u"]).as_deref() == Some("0");
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(arguments.split(' '));
        command
    };
    run(&mut apt("update"))?;
    run(apt("install --yes --no-install-recommends").args(missing).stdout(Stdio::null()))
}

/// Makes `folder` a virtual environment with `tests/requirements.txt` in it, unless it is one already.
pub(crate) fn venv(folder: &Path) -> Result<PathBuf> {
    let (wanted, stamp) = (std::fs::read("tests/requirements.txt")?, folder.join("installed.txt"));
    if std::fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        let mut pythons = ["python3", "python3.13", "python3.12", "python3.11"].into_iter();
        let python = pythons.find(|python| ask(python, &["-c", NEW_ENOUGH]).is_some());
        let python = python.ok_or("the tests run agent-env, which needs Python 3.11.4 or later; put one on PATH")?;
        run(Command::new(python).args(["-m", "venv", "--clear"]).arg(folder))?;
        run(Command::new(folder.join("bin/pip")).args(["install", "--quiet", "-r", "tests/requirements.txt"]))?;
        std::fs::write(stamp, wanted)?;
    }
    Ok(folder.to_owned())
}

/// The same, with what training takes, and with the client installed as a user would install it.
pub(crate) fn venv_for_training(folder: &Path) -> Result<PathBuf> {
    let mut pip = Command::new(venv(folder)?.join("bin/pip"));
    // OpenEnv brings far more than the tests import, and compiling all that takes a minute.
    pip.args(["install", "--quiet", "--no-compile", "./python"]);
    run(pip.args(["-r", "tests/requirements.txt", "-r", "tests/training/requirements.txt"])).map(|()| folder.to_owned())
}

/// Makes `folder` an environment with Harbor, which needs a newer Python and Compose than Debian 12 has.
pub(crate) fn harbor(folder: &Path) -> Result<PathBuf> {
    const REQUIREMENTS: &str = "tests/containers/requirements.txt";
    ask("docker", &["version"])
        .ok_or("these tests need a running Docker engine; `sudo apt-get install docker.io` gives one")?;
    let (wanted, stamp) = (std::fs::read(REQUIREMENTS)?, folder.join("installed.txt"));
    if std::fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        ask("micromamba", &["--version"])
            .ok_or("these tests get Python 3.12 and Compose with micromamba; put it on PATH")?;
        let create = "create --quiet --yes --channel conda-forge python=3.12 pip docker-compose=2.40.1 --prefix";
        run(Command::new("micromamba").args(create.split(' ')).arg(folder))?;
        run(Command::new(folder.join("bin/pip")).args(["install", "--quiet", "--no-compile", "-r", REQUIREMENTS]))?;
        std::fs::write(stamp, wanted)?;
    }
    Ok(folder.to_owned())
}
