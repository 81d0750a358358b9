//! Giving a computer the locale `en_US.UTF-8`. Apps read dates and numbers by the locale, so under another one the same
//! keys would save something else.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use nix::unistd::geteuid;
use rea_core::{Error, IoContext};
use rea_evidence::State;

use crate::error::missing;
use crate::scratch::Scratch;
use crate::system::System;

/// Puts `en_US.UTF-8` in the scratch's `rea/locale` if this machine lacks that locale. Returns whether it did so.
pub(crate) fn furnish(system: &System, scratch: &Scratch) -> Result<bool, Error> {
    if is_installed(system)? {
        return Ok(false);
    }
    let localedef = system.need("localedef", "libc-bin")?;
    let folder = scratch.at("rea/locale");
    fs::create_dir(&folder).doing("create", &folder)?;

    // Building a locale takes seconds, so it is cached for each user and each version of the C library.
    let version = localedef.metadata().map_or(0, |metadata| metadata.mtime());
    let cache = scratch.at("..").join(format!("rea-locale-{}-{version}", geteuid()));
    if !cache.exists() {
        let fresh = tempfile::tempdir_in(scratch.at("")).doing("make a folder in", &scratch.at(""))?;
        build(&localedef, fresh.path())?;
        // The rename fails if another rea process filled the cache first, and that copy is just as good.
        let _ = fs::rename(fresh.path(), &cache);
    }
    let is_ours = fs::symlink_metadata(&cache).is_ok_and(|cache| cache.is_dir() && cache.uid() == geteuid().as_raw());
    if is_ours && cache.join("en_US.UTF-8/LC_CTYPE").exists() {
        State::of_folder(&cache, &Default::default())?.lay(&folder)?;
    } else {
        build(&localedef, &folder)?;
    }
    Ok(true)
}

fn is_installed(system: &System) -> Result<bool, Error> {
    let listed = Command::new(system.need("locale", "libc-bin")?).arg("-a").env_clear().output();
    Ok(listed.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).lines().any(|name| name == "en_US.utf8")))
}

fn build(localedef: &Path, folder: &Path) -> Result<(), Error> {
    let mut command = Command::new(localedef);
    command.args(["--no-archive", "-i", "en_US", "-f", "UTF-8"]).arg(folder.join("en_US.UTF-8"));
    match command.output() {
        Ok(output) if output.status.success() => Ok(()),
        _ => Err(missing("en_US", "locales")),
    }
}
