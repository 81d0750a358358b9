//! The folder that a bundle is exported to, which may hold an earlier one and files of its author's.

use std::fs;
use std::path::Path;

use rea_evidence::{CaptureWriter, IoContext, check_writable, name_to_os};
use serde_json::json;

use crate::bundle::FACTS;
use crate::publish::Edition;
use crate::sources::Sources;
use crate::update::{Files, Update, in_the_way};
use crate::written::{by_export, digest, digests};
use crate::{Error, Facts};

/// Refuses a folder that export would not write to.
pub(crate) fn check(dir: &Path, force: bool) -> Result<(), Error> {
    check_writable(dir)?;
    let _update = dir.is_dir().then(|| Update::begin(dir)).transpose()?;
    earlier(dir, force).map(drop)
}

/// The facts of the bundle that is to be replaced, if there is one.
fn earlier(dir: &Path, force: bool) -> Result<Option<Facts>, Error> {
    match (CaptureWriter::check_free(dir), dir.join(FACTS).is_file()) {
        (Ok(()), _) => Ok(None),
        (Err(_), true) if force => Facts::read(dir).map(Some),
        (Err(_), true) => Err(Error::Refused(format!(
            "{} already holds a bundle\nhint: choose another folder, or pass --force to replace it",
            dir.display()
        ))),
        (Err(in_use), false) => Err(in_use.into()),
    }
}

/// Writes a bundle, and returns what its author should know of the one that was there.
pub(crate) fn write(dir: &Path, force: bool, mut facts: Facts, mut files: Files) -> Result<Vec<String>, Error> {
    let text = |facts: &Facts| format!("{:#}\n", json!(facts)).into_bytes();
    facts.files = digests(&files);
    facts.files.insert(FACTS.into(), digest(FACTS, &text(&facts)));
    files.insert(FACTS.into(), text(&facts));

    let is_new = !dir.exists();
    fs::create_dir_all(dir).doing("create", dir)?;
    let written = Update::begin(dir).and_then(|update| replace(&update, dir, force, &facts, files));
    if written.is_err() && is_new {
        let _ = fs::remove_dir(dir);
    }
    written
}

fn replace(update: &Update<'_>, dir: &Path, force: bool, facts: &Facts, files: Files) -> Result<Vec<String>, Error> {
    let (earlier, mut sources) = (earlier(dir, force)?, Sources::read(dir)?);
    let mut edition = Edition::first(dir, facts);
    if let Some(earlier) = earlier {
        let own = by_export(dir, &earlier);
        let on_disk = |path: &str| dir.join(name_to_os(path));
        let mut added = files.iter().filter(|(path, _)| !own.contains_key(*path));
        if let Some((path, _)) = added.find(|(path, new)| fs::read(on_disk(path)).is_ok_and(|old| old != **new)) {
            return Err(in_the_way(&on_disk(path)));
        }
        edition = Edition::of(dir, &earlier, &sources)?;
        sources.0.retain(|path, _| !own.contains_key(path));
        edition.old.extend(own);
    }
    sources.0.extend(files.clone());
    edition.files = files;
    Ok(edition.write(update, facts, &sources)?.warnings)
}
