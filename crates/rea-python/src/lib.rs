//! The source of a bundle's Python (`templates/runtime`), and the worker that runs it for rea.
//!
//! Every verdict comes from this source, so what rea proves is what a bundle pays.

mod worker;

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};

pub use self::worker::{Error, ask, stop};

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../templates/runtime");

/// The files of one package, such as `rea_documents`, by name.
pub fn sources(package: &str) -> BTreeMap<&'static str, &'static str> {
    let files = RUNTIME.get_dir(package).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?))).collect()
}
