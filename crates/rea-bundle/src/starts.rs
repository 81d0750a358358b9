//! Seeds that belong to one task or one instance. A computer must hold only its own, since another task's seed can be
//! this one's solution. So each is an artifact beside the env, which agentenv's `load_artifact` brings.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;

use rea_core::{Error, IoContext, is_within, relative_path};
use serde_json::Value;

use crate::layout::Files;

/// The one file of a seed's artifact: a tar of files to add to the env's folder. `rea_runtime/starts.py` unpacks it.
const ARCHIVE: &str = "rea-start.tar";

/// Returns the name of the artifact with the seed of `start`, which is a task or an instance such as `add-item/17`.
pub fn artifact_of(start: &str) -> String {
    match start.split_once('/') {
        Some((task, index)) => format!("{task}-start-{index}"),
        None => format!("{start}-start"),
    }
}

/// Packs `files`, the seed of `start`, as an artifact of `env`. Returns the artifact's files, by path in the bundle.
pub fn artifact(env: &str, start: &str, files: &Files) -> Files {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        archive.append_data(&mut header, path, &bytes[..]).expect("memory takes any file");
    }
    let folder = artifact_of(start);
    let settings = format!("type = \"environment\"\nenvironment_name = \"{env}\"\n");
    Files::from([
        (format!("artifacts/{folder}/artifact.toml"), settings.into_bytes()),
        (format!("artifacts/{folder}/{ARCHIVE}"), archive.into_inner().expect("memory takes any file")),
    ])
}

fn unpack(archive: &[u8], into: &mut Files) -> std::io::Result<()> {
    for entry in tar::Archive::new(archive).entries()? {
        let mut entry = entry?;
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes)?;
        into.insert(relative_path(&entry.path()?.to_string_lossy()).map_err(std::io::Error::other)?, bytes);
    }
    Ok(())
}

/// Adds to `files` those of the artifact with the seed of `start`, if the bundle has one.
fn add_seed(bundle: &Files, start: &str, files: &mut Files) -> Result<(), Error> {
    let path = format!("artifacts/{}/{ARCHIVE}", artifact_of(start));
    let Some(archive) = bundle.get(&path) else { return Ok(()) };
    unpack(archive, files).doing("read", Path::new(&path))
}

/// Returns the files of the env `name` that a computer for `start` gets, by path in the env's folder. `bundle` has all
/// of the bundle's files.
pub(crate) fn env_files(bundle: &Files, name: &str, start: &str) -> Result<Files, Error> {
    let (task, index) = start.split_once('/').unwrap_or((start, ""));
    let folder = format!("envs/{name}/");
    let mut files = Files::new();
    for (path, bytes) in bundle {
        if let Some(in_env) = path.strip_prefix(&folder) {
            files.insert(in_env.to_owned(), bytes.clone());
        }
    }
    for owner in [task, start] {
        add_seed(bundle, owner, &mut files)?;
    }
    remove_other_seeds(&mut files, task, index);
    Ok(files)
}

/// Returns those of [`env_files`] that only the instance `start` gets. They are all below `instances/`.
pub(crate) fn instance_files(bundle: &Files, start: &str) -> Result<Files, Error> {
    let mut files = Files::new();
    if start.contains('/') {
        add_seed(bundle, start, &mut files)?;
    }
    Ok(files)
}

/// Removes from an env's files every seed but that of `task` and its instance `index`. A stored bundle may have all
/// its seeds in its env, with a line in `instances/TASK.seeds` for each instance.
fn remove_other_seeds(files: &mut Files, task: &str, index: &str) {
    let task_folder = format!("starts/{task}");
    let instance_seeds = format!("instances/{task}.seeds");
    if let Some(lines) = files.get_mut(&instance_seeds) {
        let first_word = format!("{index} ");
        let line = lines.split(|byte| *byte == b'\n').find(|line| line.starts_with(first_word.as_bytes()));
        *lines = line.unwrap_or_default().to_vec();
    }
    let used = files.get(&format!("{task_folder}/seed.json")).and_then(|manifest| stored_paths(manifest));
    files.retain(|path, _| match path.split('/').next().unwrap_or_default() {
        "starts" => is_within(path, &task_folder),
        "instances" => *path == instance_seeds,
        "seed" | "seed-renamed" | "seed.dconf" | "seed.json" => used.as_ref().is_none_or(|used| used.contains(path)),
        _ => true,
    });
}

/// Returns the paths in the env that a `seed.json` refers to, or `None` if it is not JSON.
fn stored_paths(manifest: &[u8]) -> Option<BTreeSet<String>> {
    let manifest: Value = serde_json::from_slice(manifest).ok()?;
    let items = manifest["entries"].as_array().into_iter().flatten().chain([&manifest["dconf"]]);
    Some(items.filter_map(|item| item["stored"].as_str()).map(str::to_owned).collect())
}
