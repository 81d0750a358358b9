//! A trial in the folder of a Harbor job.

use std::fs;
use std::path::{Path, PathBuf};

use rea_check::Verdict;
use rea_core::{Error, ErrorKind};
use serde_json::Value;

use crate::episode::Episode;
use crate::record::{Ended, Grade, Record};

/// Whether `dir` is a trial's folder. Harbor makes these three as the trial begins.
pub(crate) fn is_trial(dir: &Path) -> bool {
    dir.join("verifier").is_dir() && dir.join("agent").is_dir() && dir.join("config.json").is_file()
}

fn read_json(file: &Path) -> Option<Value> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

/// The folder of the episode that the trial's verifier kept.
fn kept_in(trial: &Path) -> Option<PathBuf> {
    let folders = fs::read_dir(trial.join("verifier/episodes")).ok()?.flatten();
    folders.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"_")).map(|entry| entry.path()).max()
}

/// Opens a trial as an episode. Only Harbor knows its policy. One from an older image has only its result.
pub(crate) fn open_trial(trial: &Path) -> Result<Episode, Error> {
    let Some(result) = read_json(&trial.join("result.json")) else {
        return Err(Error::new(
            ErrorKind::Malformed,
            "it is half written: the trial has no result.json that can be read",
        ));
    };
    let mut episode = match kept_in(trial) {
        Some(dir) => Episode::open(&dir)?,
        None => without_state(trial, &result),
    };
    let agent = &result["agent_info"];
    let names = Vec::from_iter([&agent["name"], &agent["model_info"]["name"]].into_iter().filter_map(Value::as_str));
    if episode.record.policy.is_none() && !names.is_empty() {
        episode.record.policy = Some(names.join("/"));
    }
    Ok(episode)
}

fn without_state(trial: &Path, result: &Value) -> Episode {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    // Harbor calls an instance `BUNDLE/TASK_17`.
    let name = result["task_name"].as_str().unwrap_or_default();
    let (bundle, name) = name.rsplit_once('/').map_or((None, name), |(bundle, name)| (Some(bundle.to_owned()), name));
    let (task, index) = name.split_once('_').map_or((name, None), |(task, index)| (task, index.parse().ok()));
    let rewards = &result["verifier_result"]["rewards"];
    let checks = read_json(&trial.join("verifier/checks.json")).map(serde_json::from_value::<Vec<Verdict>>);
    let grade = rewards["reward"].as_f64().map(|reward| Grade {
        reward,
        passed: rewards["passed"].as_f64().unwrap_or(reward) >= 1.0,
        ..Grade::of(None, &checks.and_then(Result::ok).unwrap_or_default())
    });
    let record = Record {
        episode_id: trial.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        bundle,
        task: task.to_owned(),
        index,
        began: text(&result["started_at"]).unwrap_or_default(),
        ended: if grade.is_some() { Ended::Graded } else { Ended::Ungraded },
        error: text(&result["exception_info"]["exception_type"]),
        grade: grade.clone(),
        ..Record::default()
    };
    Episode { dir: trial.to_owned(), record, grade }
}
