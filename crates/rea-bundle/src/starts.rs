//! Seeds that belong to one task or one instance. A computer must hold only its own, since another task's seed can be
//! this one's solution. So each is an artifact beside the env, which agentenv's `load_artifact` brings.

use std::io::Read;
use std::path::Path;

use rea_core::{Error, IoContext, is_within, relative_path};
use serde_json::Value;

use crate::layout::Files;

/// The one file of such an artifact: files to add to the env's folder. `rea_runtime/starts.py` unpacks it.
const ARCHIVE: &str = "rea-start.tar";

/// The artifact with the seed of a task, or of an instance such as `add-item/17`.
pub fn artifact_of(start: &str) -> String {
    start.split_once('/').map_or(format!("{start}-start"), |(task, index)| format!("{task}-start-{index}"))
}

/// The files of that artifact, by their path in the bundle.
pub fn artifact(env: &str, start: &str, files: &Files) -> Files {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(0o644);
        archive.append_data(&mut header, path, &bytes[..]).expect("memory takes any file");
    }
    let (folder, settings) = (artifact_of(start), format!("type = \"environment\"\nenvironment_name = \"{env}\"\n"));
    Files::from([
        (format!("artifacts/{folder}/artifact.toml"), settings.into_bytes()),
        (format!("artifacts/{folder}/{ARCHIVE}"), archive.into_inner().expect("memory takes any file")),
    ])
}

fn unpack(archive: &[u8], into: &mut Files) -> std::io::Result<()> {
    for entry in tar::Archive::new(archive).entries()? {
        let (mut entry, mut bytes) = (entry?, Vec::new());
        entry.read_to_end(&mut bytes)?;
        into.insert(relative_path(&entry.path()?.to_string_lossy()).map_err(std::io::Error::other)?, bytes);
    }
    Ok(())
}

/// What a computer for `start` holds of the env `name`, by path in its folder. `bundle` has the bundle's files.
pub(crate) fn env_files(bundle: &Files, name: &str, start: &str) -> Result<Files, Error> {
    let ((task, index), folder) = (start.split_once('/').unwrap_or((start, "")), format!("envs/{name}/"));
    let in_env =
        bundle.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(&folder)?.to_owned(), bytes.clone())));
    let mut files = Files::from_iter(in_env);
    for path in [task, start].map(|start| format!("artifacts/{}/{ARCHIVE}", artifact_of(start))) {
        if let Some(archive) = bundle.get(&path) {
            unpack(archive, &mut files).doing("read", Path::new(&path))?;
        }
    }
    // A bundle may also have every seed in its env, with a line for each instance.
    let (own, seeds) = (format!("starts/{task}"), format!("instances/{task}.seeds"));
    if let Some(lines) = files.get_mut(&seeds) {
        let is_own = |line: &&[u8]| line.starts_with(format!("{index} ").as_bytes());
        *lines = lines.split(|byte| *byte == b'\n').find(is_own).unwrap_or_default().to_vec();
    }
    let manifest = files.get(&format!("{own}/seed.json")).and_then(|bytes| serde_json::from_slice::<Value>(bytes).ok());
    let used = manifest.as_ref().map(|manifest| {
        let items = manifest["entries"].as_array().into_iter().flatten().chain([&manifest["dconf"]]);
        std::collections::BTreeSet::from_iter(items.filter_map(|item| item["stored"].as_str()))
    });
    files.retain(|path, _| match path.split('/').next().unwrap_or_default() {
        "starts" => is_within(path, &own),
        "instances" => *path == seeds,
        "seed" | "seed-renamed" | "seed.dconf" | "seed.json" => used.as_ref().is_none_or(|used| used.contains(&**path)),
        _ => true,
    });
    Ok(files)
}
