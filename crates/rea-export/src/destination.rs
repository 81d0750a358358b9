//! The folder that a bundle is exported to, which may hold an earlier one and files of its author's.

use std::fs;
use std::path::Path;

use rea_bundle::layout::{FACTS, Files, README, verifier_path};
use rea_bundle::written::{FileDigests, UNKNOWN, digest, digests};
use rea_bundle::{Facts, Sources, Update, in_the_way};
use rea_core::{Error, IoContext, check_writable, name_to_os};
use rea_evidence::CaptureWriter;
use rea_report::Edition;
use serde_json::{Value, json};

/// The Python modules in the env of a bundle of format 1.
const FIRST_RUNTIME: &str = "rea_runtime/__init__ rea_runtime/data rea_runtime/dconf rea_runtime/seed \
    rea_runtime/windows rea_views/__init__ rea_views/base rea_views/dconf_view rea_views/home \
    rea_views/image_view rea_views/odf rea_views/office rea_views/ooxml rea_views/plain \
    rea_views/reader rea_views/sqlite_view rea_views/text rea_views/xml_view";

/// Refuses a folder that export would not write to.
pub fn check_destination(dir: &Path, force: bool) -> Result<(), Error> {
    check_writable(dir)?;
    let _update = dir.is_dir().then(|| Update::begin(dir)).transpose()?;
    earlier(dir, force).map(drop)
}

/// The facts of the bundle that is to be replaced, if there is one.
fn earlier(dir: &Path, force: bool) -> Result<Option<Facts>, Error> {
    match (CaptureWriter::check_free(dir), dir.join(FACTS).is_file()) {
        (Ok(()), _) => Ok(None),
        (Err(_), true) if force => Facts::read(dir).map(Some),
        (Err(_), true) => Err(Error::input(format!("{} already holds a bundle", dir.display()))
            .cli_hint("choose another folder, or pass --force to replace it")),
        (Err(in_use), false) => Err(in_use),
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

/// What export wrote. A bundle with no list of that has the layout that format 1 began with.
fn by_export(dir: &Path, facts: &Facts) -> FileDigests {
    if !facts.files.is_empty() {
        return facts.files.clone();
    }
    let name = &facts.name;
    let seed = std::fs::read(dir.join(format!("envs/{name}/seed.json"))).unwrap_or_default();
    let seed: Value = serde_json::from_slice(&seed).unwrap_or_default();
    let stored = seed["entries"].as_array().into_iter().flatten().filter_map(|entry| entry["stored"].as_str());
    let module = format!("{}_app.py", name.replace('-', "_"));
    let env = ["env.toml", &module, "SKILL.md", "requirements.txt", "seed.json", "seed.dconf"];
    let env = env
        .into_iter()
        .chain(stored)
        .map(str::to_owned)
        .chain(FIRST_RUNTIME.split_whitespace().map(|name| format!("{name}.py")));
    let tasks = facts
        .tasks
        .iter()
        .flat_map(|task| [format!("tasks/{task}.json"), verifier_path(task), format!("witness/{task}.yaml")]);
    let top = [FACTS.into(), README.into(), "tasks/smoke.json".into(), format!("evals/{name}.toml")];
    let paths = env.map(|path| format!("envs/{name}/{path}")).chain(tasks).chain(top);
    paths.map(|path| (path, UNKNOWN.into())).collect()
}
