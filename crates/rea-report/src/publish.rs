//! Adding the results of a witness or a run to a bundle.

use std::fs;

use rea_bundle::layout::{README, REPORT, RESULTS};
use rea_bundle::written::ANY;
use rea_bundle::{Bundle, Facts, Results, Sources, Update};
use rea_core::{Error, IoContext, check_writable};
use rea_evidence::State;

use crate::edition::{Edition, GIF, Published, VIDEO};

/// Refuses a bundle that results could not be written into, before any work is spent on them.
pub fn check_publishable(bundle: &Bundle) -> Result<(), Error> {
    let media_folders: Vec<_> = bundle.facts().tasks.iter().map(|task| format!("media/{task}")).collect();
    for folder in media_folders.iter().map(String::as_str).chain(["media", "."]) {
        check_writable(&bundle.dir().join(folder))?;
    }
    let update = Update::begin(bundle.dir())?;
    for path in [README, RESULTS, REPORT, VIDEO, GIF] {
        update.check_room(path, &[])?;
    }
    for folder in &media_folders {
        update.check_room(&format!("{folder}/screenshot.png"), &[])?;
    }
    bundle.results()?;
    Ok(())
}

/// Reads a bundle's results under its lock, applies `change`, and writes them back, so that no other rea's are lost.
/// `media` replaces the media of the `filmed` tasks. Fails if those tasks have changed since the bundle was frozen.
pub fn amend(
    bundle: &Bundle,
    filmed: &[String],
    media: &State,
    change: impl FnOnce(&mut Results),
) -> Result<Published, Error> {
    let dir = bundle.dir();
    let update = Update::begin(dir)?;
    let facts = Facts::read(dir)?;
    let sources = Sources::read(dir)?;
    if bundle.frozen_sources().is_some_and(|frozen| frozen.digests(filmed).ne(sources.digests(filmed))) {
        let problem = format!(
            "{} changed while it was being witnessed, so these results are of the bundle as it was, and were not \
             written",
            dir.display()
        );
        return Err(Error::input(problem).hint("run the witness again"));
    }
    let mut edition = Edition::of(dir, &facts, &sources)?;
    change(&mut edition.results);
    edition.drop_media(filmed);
    for path in media.files() {
        edition.files.insert(path.to_owned(), media.read(path)?);
    }
    let readme = dir.join(README);
    let text = if readme.exists() { fs::read_to_string(&readme).doing("read", &readme)? } else { String::new() };
    edition.files.insert(README.into(), text.into_bytes());
    edition.old.insert(README.into(), ANY.into());
    edition.write(&update, &facts, &sources)
}
