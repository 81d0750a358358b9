//! Making a root with mmdebstrap, and installing packages in one with its own apt.

use std::fs;
use std::path::Path;

use rea_computer::System;
use rea_core::{Error, IoContext, Progress, remove_tree};
use rea_evidence::{AptSource, sha256_hex};

use crate::cache::RootRecipe;
use crate::pretending::{Seeing, run};
use crate::release::Release;

const APT: [&str; 7] = [
    "apt-get",
    "--quiet",
    "--yes",
    "-oAPT::Sandbox::User=root",
    "-oAPT::Status-Fd=4",
    "-oAPT::Cmd::Pattern-Only=true",
    "-oDpkg::Use-Pty=0",
];
/// A half-built root is thrown away, so dpkg need not wait for the disk.
const INSTALL: [&str; 4] = ["-oDpkg::Options::=--force-unsafe-io", "--no-install-recommends", "--no-remove", "install"];
/// The share of an install's time that fetching takes, roughly, in per cent.
const FETCHING: f64 = 30.0;
/// Files that a computer's own are mounted on.
const MOUNTED_ON: [&str; 5] = ["resolv.conf", "hosts", "hostname", "machine-id", "timezone"];
const DEBS: &str = "var/cache/apt/archives";

/// Has an error name what a tool complained of, and what to do about that kind of trouble.
fn explained(doing: &str, said: &[String], keys: &str, source: &str) -> Error {
    let is_complaint = |line: &&String| {
        ["E:", "Err:", "Error:", "W: GPG", "W: OpenPGP", "dpkg: ", " "].iter().any(|it| line.starts_with(it))
    };
    let complaints = Vec::from_iter(said.iter().filter(is_complaint).map(|line| line.trim()));
    let has = |words: &[&str]| said.iter().any(|line| words.iter().any(|it| line.contains(it)));
    let unknown = said.iter().find_map(|line| {
        let missing = line.strip_prefix("E: Unable to locate package ");
        missing.or_else(|| line.strip_prefix("E: Package '")?.strip_suffix("' has no installation candidate"))
    });
    let hint = match unknown {
        Some(name) => {
            return Error::input(format!("{doing} failed: it has no package `{name}`")).hint("name the right one in `extra_packages`, or give its vendor's repository in `sources` or its file in `debs`");
        }
        None if has(&["is not signed", "NO_PUBKEY", "GPG error", "OpenPGP signature"]) => keys,
        None if has(&["Failed to fetch", "does not have a Release file", "Could not connect"]) => source,
        None if has(&["No space left"]) => "make room on the disk; `rea base list` shows what bases take",
        None => "mend what that names, and try again",
    };
    let last = complaints[complaints.len().saturating_sub(6)..].join("\n    ");
    Error::input(format!(
        "{doing} failed:\n    {}",
        if last.is_empty() { said.last().map_or("", |it| it) } else { &last }
    ))
    .hint(hint)
}

/// Refuses Ubuntu on a machine that lacks its keys or its list of releases. mmdebstrap would ask Debian's mirror for it.
fn check_known(system: &System, (base, release): (&str, &Release)) -> Result<(), Error> {
    let (machine, Some(keys)) = (system.machine(), release.foreign_keys) else { return Ok(()) };
    if system.mirror.is_none() && !machine.has_file("/usr/share/distro-info/ubuntu.csv") {
        let hint = "run `sudo apt-get install distro-info-data`, or name its archive with --mirror";
        return Err(Error::input(format!("this machine does not know where the archive of {base} is")).hint(hint));
    }
    if system.keyring.is_none() && !machine.has_file(keys) {
        return Err(Error::input(format!("this machine lacks {keys}, with which the archive of {base} is signed"))
            .cli_hint("copy that file from any Ubuntu system, and pass --keyring FILE"));
    }
    Ok(())
}

/// Makes the least system of a release in `root`, whose folder must exist. mmdebstrap checks the archive's signatures.
pub(crate) fn bootstrap(
    system: &System,
    (base, release): (&str, &Release),
    root: &Path,
    progress: &dyn Progress,
) -> Result<(), Error> {
    const STAGES: [&str; 5] =
        ["I: running apt-get update", "I: downloading", "I: extracting", "I: installing essential", "I: success"];
    system.machine().need("mmdebstrap", "mmdebstrap")?;
    check_known(system, (base, release))?;
    progress.stage(&format!("fetching {base}"));
    let (components, target) = (format!("--components={}", release.components), root.to_string_lossy());
    let mut tool =
        vec!["mmdebstrap", "--mode=root", "--variant=apt", "--format=directory", "--skip=chroot/mount", &components];
    // mmdebstrap sees another /tmp, so it gets a copy of the keys beside the root.
    let keys = rea_core::folder_of(root).join("keyring.gpg");
    let keyring = format!("--keyring={}", keys.display());
    if let Some(given) = &system.keyring {
        fs::copy(given, &keys).doing("read", given)?;
        tool.push(&keyring);
    }
    tool.extend(["--aptopt=APT::Sandbox::User \"root\"", "--dpkgopt=force-unsafe-io", "--", release.suite, &target]);
    tool.extend(system.mirror.as_deref());
    let hear = |line: &str| {
        STAGES
            .iter()
            .position(|it| line.starts_with(it))
            .into_iter()
            .for_each(|at| progress.advance(at, STAGES.len() - 1))
    };
    run(system, &Seeing::Machine(rea_core::folder_of(root)), &tool, &hear)?.map_err(|said| {
        let from = system.mirror.as_deref().unwrap_or("its usual mirror");
        let keys =
            format!("if that is the distribution's own archive, install this machine's newest {}, or name its keys with --keyring", release.keyring);
        explained(
            &format!("fetching {base} from {from}"),
            &said,
            &keys,
            "check the network, or name another mirror with --mirror",
        )
    })
}

/// Writes a file of the root anew. An old one may be shared with another root, or be a link that leads out of this.
fn replace(root: &Path, path: &str, content: impl AsRef<[u8]>) -> Result<(), Error> {
    let file = root.join(path);
    let inside =
        fs::create_dir_all(rea_core::folder_of(&file)).and_then(|()| rea_core::folder_of(&file).canonicalize());
    if !inside.doing("write", &file)?.starts_with(root) {
        return Err(Error::input(format!("in the base, {path} is behind a link that leads out of it"))
            .hint("make that link relative"));
    }
    remove_tree(&file).and_then(|()| fs::write(&file, content)).doing("write", &file)
}

/// The files that give apt a vendor's repository, by their path in a root.
pub fn source_files(source: &AptSource) -> [(String, String); 2] {
    let AptSource { apt, suite, components, key } = source;
    let name = format!("rea-{}", &sha256_hex(format!("{source:?}").as_bytes())[..12]);
    let line = format!("deb [signed-by=/etc/apt/keyrings/{name}.asc] {apt} {suite} {}\n", components.join(" "));
    [(format!("etc/apt/keyrings/{name}.asc"), key.clone()), (format!("etc/apt/sources.list.d/{name}.list"), line)]
}

/// Installs all that `recipe` has. `what` is that in a few words.
pub(crate) fn install(
    system: &System,
    recipe: &RootRecipe,
    root: &Path,
    what: &str,
    progress: &dyn Progress,
) -> Result<(), Error> {
    progress.stage(&format!("installing {what} in {}", recipe.base));
    MOUNTED_ON.iter().try_for_each(|name| replace(root, &format!("etc/{name}"), ""))?;
    replace(root, "etc/locale.gen", "en_US.UTF-8 UTF-8\n")?;
    recipe.sources.iter().flat_map(source_files).try_for_each(|(path, text)| replace(root, &path, text))?;
    let mut wanted = Vec::from_iter(recipe.packages.iter().cloned());
    for deb in &recipe.debs {
        let bytes = fs::read(&deb.file).doing("read", &deb.file)?;
        if sha256_hex(&bytes) != deb.sha256 {
            return Err(Error::input(format!("{} has changed since it was recorded", deb.file.display()))
                .hint("export the capture again"));
        }
        wanted.push(format!("/{DEBS}/rea-{}.deb", deb.package));
        replace(root, &wanted[wanted.len() - 1][1..], bytes)?;
    }
    let hear = |line: &str| match Vec::from_iter(line.splitn(4, ':'))[..] {
        ["dlstatus", _, done, _] => {
            done.parse().into_iter().for_each(|it: f64| progress.advance((it * FETCHING / 100.0) as usize, 100))
        }
        ["pmstatus", _, done, _] => done
            .parse()
            .into_iter()
            .for_each(|it: f64| progress.advance((FETCHING + it * (1.0 - FETCHING / 100.0)) as usize, 100)),
        _ => {}
    };
    let step = |tool: &[&str], hear: &(dyn Fn(&str) + Sync)| {
        run(system, &Seeing::Root(root), tool, hear)?.map_err(|said| {
            let keys = "the `key` of a source has to be the one that signs its repository";
            explained(
                &format!("installing {what} in {}", recipe.base),
                &said,
                keys,
                "check the network, and the address and suite of that source",
            )
        })
    };
    step(&[&APT[..], &["--error-on=any", "update"]].concat(), &|_| {})?;
    step(&[&APT[..], &INSTALL, &Vec::from_iter(wanted.iter().map(String::as_str))].concat(), &hear)?;
    // A copied folder has another time, so the fonts' cache would be made again at every boot.
    let finish = "apt-get clean && fc-cache -s -f && { locale -a | grep -qx en_US.utf8 || localedef -i en_US -f UTF-8 en_US.UTF-8; }";
    step(&["sh", "-c", finish], &|_| {})
}
