//! Installing packages in a root, with the root's own apt.

use std::fs;
use std::path::Path;

use rea_computer::System;
use rea_core::{Error, IoContext, Progress, folder_of, remove_tree};
use rea_evidence::{AptSource, sha256_hex};

use crate::failure::{Advice, explain};
use crate::fake_root::{self, Mounts, ToolExit};
use crate::recipe::RootRecipe;

const APT: [&str; 7] = [
    "apt-get",
    "--quiet",
    "--yes",
    "-oAPT::Sandbox::User=root",
    "-oAPT::Status-Fd=4",
    "-oAPT::Cmd::Pattern-Only=true",
    "-oDpkg::Use-Pty=0",
];
/// apt's arguments for an install. A half-built root is thrown away, so dpkg need not wait for the disk.
const INSTALL: [&str; 4] = ["-oDpkg::Options::=--force-unsafe-io", "--no-install-recommends", "--no-remove", "install"];
/// The share of an install's time that fetching takes, roughly, in per cent.
const FETCHING: f64 = 30.0;
/// Files in `/etc` that must exist in a root, because a computer mounts its own versions over them.
const MOUNTED_ON: [&str; 5] = ["resolv.conf", "hosts", "hostname", "machine-id", "timezone"];
const DEBS: &str = "var/cache/apt/archives";
/// The shell command that ends an install. It rebuilds the font cache, because a copied font folder has a new
/// modification time, and a stale cache would be rebuilt at every boot.
const FINISH: &str = "apt-get clean && fc-cache -s -f && \
    { locale -a | grep -qx en_US.utf8 || localedef -i en_US -f UTF-8 en_US.UTF-8; }";
const ADVICE: Advice<'static> = Advice {
    bad_signature: "the `key` of a source has to be the one that signs its repository",
    unreachable: "check the network, and the address and suite of that source",
    names_flags: false,
};

/// Replaces a file in the root. The old file is removed first: it may be a hard link shared with another root, or a
/// symbolic link that leads out of this root.
fn replace(root: &Path, path: &str, content: impl AsRef<[u8]>) -> Result<(), Error> {
    let file = root.join(path);
    let folder = folder_of(&file);
    fs::create_dir_all(folder).doing("write", &file)?;
    if !folder.canonicalize().doing("write", &file)?.starts_with(root) {
        return Err(Error::input(format!("in the base, {path} is behind a link that leads out of it"))
            .hint("make that link relative"));
    }
    remove_tree(&file).doing("write", &file)?;
    fs::write(&file, content).doing("write", &file)
}

/// Returns the key file and the list file that add a vendor's repository to apt, each as its path in a root and its
/// text.
pub fn source_files(source: &AptSource) -> [(String, String); 2] {
    let AptSource { apt, suite, components, key } = source;
    let identity = format!("{apt} {suite} {}\n{key}", components.join(" "));
    let name = format!("rea-{}", &sha256_hex(identity.as_bytes())[..12]);
    let line = format!("deb [signed-by=/etc/apt/keyrings/{name}.asc] {apt} {suite} {}\n", components.join(" "));
    [(format!("etc/apt/keyrings/{name}.asc"), key.clone()), (format!("etc/apt/sources.list.d/{name}.list"), line)]
}

/// Installs everything that `recipe` lists in `root`. `what` names that for progress and error messages.
pub(crate) fn install(
    system: &System,
    recipe: &RootRecipe,
    root: &Path,
    what: &str,
    progress: &dyn Progress,
) -> Result<(), Error> {
    let doing = format!("installing {what} in {}", recipe.base);
    progress.stage(&doing);
    let wanted = write_inputs(recipe, root)?;
    let run = |command: &[&str], on_line: &(dyn Fn(&str) + Sync)| match fake_root::run(
        system,
        &Mounts::Root(root),
        command,
        on_line,
    )? {
        ToolExit::Success => Ok(()),
        ToolExit::Failure(output) => Err(explain(&doing, &output, &ADVICE)),
    };
    run(&[&APT[..], &["--error-on=any", "update"]].concat(), &|_| {})?;
    let mut command = [&APT[..], &INSTALL].concat();
    command.extend(wanted.iter().map(String::as_str));
    run(&command, &|line| {
        if let Some(percent) = percent_done(line) {
            progress.advance(percent, 100);
        }
    })?;
    run(&["sh", "-c", FINISH], &|_| {})
}

/// Writes the settings, repositories and `.deb` files that apt needs into `root`. Returns what apt is to install:
/// package names, and the paths of the `.deb` files inside the root.
fn write_inputs(recipe: &RootRecipe, root: &Path) -> Result<Vec<String>, Error> {
    for name in MOUNTED_ON {
        replace(root, &format!("etc/{name}"), "")?;
    }
    replace(root, "etc/locale.gen", "en_US.UTF-8 UTF-8\n")?;
    for (path, text) in recipe.sources.iter().flat_map(source_files) {
        replace(root, &path, text)?;
    }
    let mut wanted = Vec::from_iter(recipe.packages.iter().cloned());
    for deb in &recipe.debs {
        let bytes = fs::read(&deb.file).doing("read", &deb.file)?;
        if sha256_hex(&bytes) != deb.sha256 {
            return Err(Error::input(format!("{} has changed since it was recorded", deb.file.display()))
                .hint("export the capture again"));
        }
        let path = format!("{DEBS}/rea-{}.deb", deb.package);
        replace(root, &path, bytes)?;
        wanted.push(format!("/{path}"));
    }
    Ok(wanted)
}

/// Reads one of apt's status lines, and returns how far the whole install has got, in per cent.
fn percent_done(line: &str) -> Option<usize> {
    let fields: Vec<&str> = line.splitn(4, ':').collect();
    let [phase, _, done, _] = fields[..] else { return None };
    let done: f64 = done.parse().ok()?;
    match phase {
        "dlstatus" => Some((done * FETCHING / 100.0) as usize),
        "pmstatus" => Some((FETCHING + done * (1.0 - FETCHING / 100.0)) as usize),
        _ => None,
    }
}
