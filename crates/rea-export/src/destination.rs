//! The folder that a bundle is exported to. It may already hold an earlier bundle and the author's own files.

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

/// Refuses a folder that export would not write to. With `force`, the folder may hold an earlier bundle.
pub fn check_destination(dir: &Path, force: bool) -> Result<(), Error> {
    check_writable(dir)?;
    let _update = if dir.is_dir() { Some(Update::begin(dir)?) } else { None };
    earlier_bundle(dir, force)?;
    Ok(())
}

/// Returns the facts of the bundle that is to be replaced, or `None` if the folder is free.
fn earlier_bundle(dir: &Path, force: bool) -> Result<Option<Facts>, Error> {
    let Err(in_use) = CaptureWriter::check_free(dir) else { return Ok(None) };
    if !dir.join(FACTS).is_file() {
        return Err(in_use);
    }
    if !force {
        return Err(Error::input(format!("{} already holds a bundle", dir.display()))
            .cli_hint("choose another folder, or pass --force to replace it"));
    }
    Ok(Some(Facts::read(dir)?))
}

/// Writes a bundle into `dir`. Returns warnings about the results and the edited files of the bundle that it replaces.
pub(crate) fn write(dir: &Path, force: bool, mut facts: Facts, mut files: Files) -> Result<Vec<String>, Error> {
    let text = |facts: &Facts| format!("{:#}\n", json!(facts)).into_bytes();
    facts.files = digests(&files);
    facts.files.insert(FACTS.into(), digest(FACTS, &text(&facts)));
    files.insert(FACTS.into(), text(&facts));

    let is_new = !dir.exists();
    fs::create_dir_all(dir).doing("create", dir)?;
    let written = replace(dir, force, &facts, files);
    if written.is_err() && is_new {
        let _ = fs::remove_dir(dir);
    }
    written
}

fn replace(dir: &Path, force: bool, facts: &Facts, files: Files) -> Result<Vec<String>, Error> {
    let update = Update::begin(dir)?;
    let earlier = earlier_bundle(dir, force)?;
    let mut sources = Sources::read(dir)?;
    let mut edition = Edition::first(dir, facts);
    if let Some(earlier) = earlier {
        let exported = exported_files(dir, &earlier);
        for (path, new) in &files {
            let file = dir.join(name_to_os(path));
            if !exported.contains_key(path) && fs::read(&file).is_ok_and(|old| old != *new) {
                return Err(in_the_way(&file));
            }
        }
        edition = Edition::of(dir, &earlier, &sources)?;
        sources.0.retain(|path, _| !exported.contains_key(path));
        edition.old.extend(exported);
    }
    sources.0.extend(files.clone());
    edition.files = files;
    Ok(edition.write(&update, facts, &sources)?.warnings)
}

/// Returns the files that export wrote in the bundle in `dir`. A bundle that does not list them is assumed to have the
/// first layout of format 1.
fn exported_files(dir: &Path, facts: &Facts) -> FileDigests {
    if !facts.files.is_empty() {
        return facts.files.clone();
    }
    let name = &facts.name;
    let seed = fs::read(dir.join(format!("envs/{name}/seed.json"))).unwrap_or_default();
    let seed: Value = serde_json::from_slice(&seed).unwrap_or_default();
    let stored = seed["entries"].as_array().into_iter().flatten().filter_map(|entry| entry["stored"].as_str());
    let app_module = format!("{}_app.py", name.replace('-', "_"));
    let in_env = ["env.toml", &app_module, "SKILL.md", "requirements.txt", "seed.json", "seed.dconf"];

    let mut paths = vec![FACTS.into(), README.into(), "tasks/smoke.json".into(), format!("evals/{name}.toml")];
    paths.extend(in_env.into_iter().chain(stored).map(|path| format!("envs/{name}/{path}")));
    paths.extend(FIRST_RUNTIME.split_whitespace().map(|module| format!("envs/{name}/{module}.py")));
    for task in &facts.tasks {
        paths.extend([format!("tasks/{task}.json"), verifier_path(task), format!("witness/{task}.yaml")]);
    }
    paths.into_iter().map(|path| (path, UNKNOWN.into())).collect()
}
