//! Installing what is missing: Debian's packages, and the tests' Python tools.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::shell::{Result, run};

/// The packages for building rea.
const BUILD: &str = "gcc libc6-dev";
/// The packages for the tests that start no computer: Python with its readers of files, their sandbox, a terminal,
/// the LibreOffice that recalculates workbooks, and the type checker of the pages' scripts.
pub(crate) const QUICK: &str = "python3 python3-venv python3-pil python3-yaml poppler-utils ffmpeg bubblewrap \
    util-linux time tmux libreoffice-calc python3-uno libglib2.0-bin tzdata node-typescript";
/// The packages for starting a computer, drafting, exporting and witnessing.
pub(crate) const COMPUTER: &str = "bubblewrap xvfb openbox dbus-daemon dconf-cli dconf-service \
    dconf-gsettings-backend libglib2.0-bin locales tzdata fonts-dejavu-core x11-utils python3 python3-pil";
pub(crate) const DEMO: &str = "gnucash ffmpeg";
/// The gallery's apps that the tests use.
pub(crate) const TESTED_APPS: &str = "mypaint librsvg2-common mousepad libreoffice-calc python3-uno sqlitebrowser dia";
/// The gallery's apps that no test uses.
pub(crate) const OTHER_APPS: &str = "featherpad libreoffice-writer abiword gimp easytag gaupol glabels grisbi \
    lxterminal osmo planner putty scite vym xarchiver xfce4-terminal zim zip unzip";
/// The tools with which the tests drive and watch a computer.
pub(crate) const TESTS: &str = "x11vnc tigervnc-viewer xdotool x11-xkb-utils procps python3-tk python3-gi gir1.2-gtk-3.0 \
    chromium man-db";
pub(crate) const BENCH: &str = "libreoffice-calc python3-uno mousepad strace git libxml2-utils time python3-venv \
    python3-tk procps util-linux poppler-utils python3-yaml chromium";
pub(crate) const BASES: &str = "mmdebstrap debian-archive-keyring";
pub(crate) const ENVIRONMENTS: &str = "mmdebstrap debian-archive-keyring gpg gpg-agent apt-utils mousepad";
pub(crate) const DOCUMENTS: &str = "libreoffice-writer libreoffice-impress python3-uno mousepad";

/// The oldest Python that agentenv-framework runs on.
const NEW_ENOUGH: &str = "import sys; sys.exit(sys.version_info < (3, 11, 4))";

/// A program's output, or `None` if it fails or is missing.
fn ask(program: &str, arguments: &[&str]) -> Option<String> {
    let done = Command::new(program).args(arguments).stderr(Stdio::null()).output().ok()?;
    done.status.success().then(|| String::from_utf8_lossy(&done.stdout).trim().to_owned())
}

/// The Debian packages in these lists, and those for building rea, that are not installed.
fn missing<'a>(lists: &[&'a str]) -> Result<Vec<&'a str>> {
    let wanted = BTreeSet::from_iter(lists.iter().chain([&BUILD]).flat_map(|list| list.split_whitespace()));
    if ask("dpkg-query", &["--version"]).is_none() {
        return Err(
            format!("rea needs Debian or Ubuntu, with these packages: {}", Vec::from_iter(wanted).join(" ")).into()
        );
    }
    let is_installed = |name: &str| {
        let statuses = ask("dpkg-query", &["-W", "-f=${db:Status-Status} ", name]).unwrap_or_default();
        statuses.split(' ').any(|status| status == "installed")
    };
    Ok(wanted.into_iter().filter(|name| !is_installed(name)).collect())
}

/// Fails, with the command that installs them, if any of these packages is missing.
pub(crate) fn require(lists: &[&str]) -> Result {
    let missing = missing(lists)?;
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("some packages are missing; run `sudo apt-get install {}`", missing.join(" ")).into())
}

/// Names the packages that are missing, and then installs them.
pub(crate) fn packages(lists: &[&str]) -> Result {
    let missing = missing(lists)?;
    if missing.is_empty() {
        return Ok(());
    }
    let is_root = ask("id", &["-u"]).as_deref() == Some("0");
    let by = if is_root { "apt-get" } else { "sudo apt-get" };
    eprintln!("xtask: {by} will now install these, and what they depend on: {}", missing.join(" "));
    let apt = |arguments: &str| {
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
        eprintln!("xtask: pip will now install tests/requirements.txt into {}", folder.display());
        run(Command::new(python).args(["-m", "venv", "--clear"]).arg(folder))?;
        run(Command::new(folder.join("bin/pip")).args(["install", "--quiet", "-r", "tests/requirements.txt"]))?;
        std::fs::write(stamp, wanted)?;
    }
    Ok(folder.to_owned())
}

/// Makes `folder` the tests' virtual environment, and adds OpenEnv, Gymnasium and the pool's client to it.
pub(crate) fn venv_for_training(folder: &Path) -> Result<PathBuf> {
    let mut pip = Command::new(venv(folder)?.join("bin/pip"));
    eprintln!("xtask: pip will now install python/ and tests/training/requirements.txt into {}", folder.display());
    // OpenEnv brings far more than the tests import, and compiling all that takes a minute.
    pip.args(["install", "--quiet", "--no-compile", "./python"]);
    run(pip.args(["-r", "tests/requirements.txt", "-r", "tests/training/requirements.txt"]))?;
    Ok(folder.to_owned())
}

/// Makes `folder` an environment with Harbor, which needs a newer Python and Compose than Debian 12 has.
pub(crate) fn harbor(folder: &Path) -> Result {
    const REQUIREMENTS: &str = "tests/containers/requirements.txt";
    ask("docker", &["version"])
        .ok_or("these tests need a running Docker engine; `sudo apt-get install docker.io` gives one")?;
    let (wanted, stamp) = (std::fs::read(REQUIREMENTS)?, folder.join("installed.txt"));
    if std::fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        ask("micromamba", &["--version"])
            .ok_or("these tests get Python 3.12 and Compose with micromamba; put it on PATH")?;
        eprintln!(
            "xtask: micromamba and pip will now install Python 3.12, Compose and Harbor into {}",
            folder.display()
        );
        let create = "create --quiet --yes --channel conda-forge python=3.12 pip docker-compose=2.40.1 --prefix";
        run(Command::new("micromamba").args(create.split(' ')).arg(folder))?;
        run(Command::new(folder.join("bin/pip")).args(["install", "--quiet", "--no-compile", "-r", REQUIREMENTS]))?;
        std::fs::write(stamp, wanted)?;
    }
    Ok(())
}
