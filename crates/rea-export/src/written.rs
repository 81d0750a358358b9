//! Which of the files in a bundle's folder rea wrote, and whether they are still as it wrote them.

use std::collections::BTreeMap;
use std::path::Path;

use rea_evidence::sha256_hex;
use serde_json::Value;

use crate::bundle::{FACTS, verifier_path};
use crate::publish::{README, REPORT, with_section};
use crate::update::Files;
use crate::{Facts, Results, python};

/// rea's files, each with its [`digest`] as it was written.
pub(crate) type Written = BTreeMap<String, String>;

/// Stands for the digest of a file whose edits need no copy, since they are carried over into the next one.
pub(crate) const ANY: &str = "any";
/// Stands for a digest that was never noted.
const UNKNOWN: &str = "unknown";

/// The digest of a file, without the parts that rea itself changes later.
pub(crate) fn digest(path: &str, bytes: &[u8]) -> String {
    match path {
        README => sha256_hex(with_section(&String::from_utf8_lossy(bytes), "").as_bytes()),
        FACTS => {
            let mut facts: Value = serde_json::from_slice(bytes).unwrap_or_default();
            facts.get_mut("files").and_then(Value::as_object_mut).and_then(|files| files.shift_remove(FACTS));
            sha256_hex(facts.to_string().as_bytes())
        }
        _ => sha256_hex(bytes),
    }
}

pub(crate) fn digests(files: &Files) -> Written {
    files.iter().map(|(path, bytes)| (path.clone(), digest(path, bytes))).collect()
}

pub(crate) fn is_as_written(written: &Written, path: &str, bytes: &[u8]) -> bool {
    written.get(path).is_some_and(|noted| noted == ANY || *noted == digest(path, bytes))
}

/// What export wrote. A bundle with no list of that has the layout that format 1 began with.
pub(crate) fn by_export(dir: &Path, facts: &Facts) -> Written {
    if !facts.files.is_empty() {
        return facts.files.clone();
    }
    let name = &facts.name;
    let seed = std::fs::read(dir.join(format!("envs/{name}/seed.json"))).unwrap_or_default();
    let seed: Value = serde_json::from_slice(&seed).unwrap_or_default();
    let stored = seed["entries"].as_array().into_iter().flatten().filter_map(|entry| entry["stored"].as_str());
    let module = format!("{}_app.py", name.replace('-', "_"));
    let env = ["env.toml", &module, "SKILL.md", "requirements.txt", "seed.json", "seed.dconf"];
    let env = env.into_iter().chain(stored).map(str::to_owned).chain(python::app_runtime().map(|(path, _)| path));
    let tasks = facts
        .tasks
        .iter()
        .flat_map(|task| [format!("tasks/{task}.json"), verifier_path(task), format!("witness/{task}.yaml")]);
    let top = [FACTS.into(), README.into(), "tasks/smoke.json".into(), format!("evals/{name}.toml")];
    let paths = env.map(|path| format!("envs/{name}/{path}")).chain(tasks).chain(top);
    paths.map(|path| (path, UNKNOWN.into())).collect()
}

/// The report and the media. Results with no list of those name the screenshots.
pub(crate) fn by_witness(results: &Results) -> Written {
    if !results.files.is_empty() || results.witness.is_empty() {
        return results.files.clone();
    }
    let stills = results.witness.values().flat_map(|task| &task.stills).map(|still| still.screenshot.as_str());
    let states = results.witness.values().flat_map(|task| &task.stages).flat_map(|stage| &stage.states);
    let screenshots = stills.chain(states.filter_map(|state| state.screenshot.as_deref()));
    let media = screenshots.filter(|path| path.starts_with("media/"));
    media.chain([REPORT, "media/witness.mp4", "media/witness.gif"]).map(|path| (path.into(), UNKNOWN.into())).collect()
}
