//! A capture as ordinary files, to look at, and to edit and run again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_capture::{Scenario, ScenarioTask, WrittenSource};
use rea_core::{Error, IoContext, write_atomically};
use rea_evidence::{Capture, CaptureWriter, Desk, Entry, Expected, Launch, Role};

/// Writes each checkpoint's home and screenshot into `dir`, and the recording as `scenario.yaml`, which it returns.
pub fn unpack(capture: &Capture, dir: &Path) -> Result<PathBuf, Error> {
    CaptureWriter::check_free(dir)?;
    let (manifest, mut scenario) = (capture.manifest(), Scenario::default());
    for checkpoint in capture.checkpoints() {
        capture.state(&checkpoint.name)?.lay(&dir.join("homes").join(&checkpoint.name))?;
        if let Some(png) = capture.screenshot(checkpoint) {
            write_atomically(
                &dir.join(format!("screenshots/{}.png", checkpoint.name)),
                &std::fs::read(&png).doing("read", &png)?,
            )?;
        }
    }
    let desk = manifest.desk();
    (scenario.name, scenario.base) = (manifest.name.clone(), manifest.software.base.clone());
    ((scenario.command, scenario.apps), scenario.services) = (written(&desk), desk.services.clone());
    for (at, source) in manifest.software.sources.iter().cloned().enumerate() {
        let key = PathBuf::from(format!("vendor/key-{at}.asc"));
        write_atomically(&dir.join(&key), source.key.as_bytes())?;
        scenario.sources.push(WrittenSource {
            apt: source.apt,
            suite: source.suite,
            components: source.components,
            key,
        });
    }
    for deb in &manifest.software.debs {
        let file = PathBuf::from(format!("vendor/{}.deb", deb.sha256));
        write_atomically(&dir.join(&file), &std::fs::read(&deb.file).doing("read", &deb.file)?)?;
        scenario.debs.push(file);
    }
    (scenario.extra_packages, scenario.readers) = (manifest.extra_packages.clone(), manifest.readers.clone());
    // Starting from the seed, the setup and the dconf keys are already done.
    scenario.files = files_of(capture, if manifest.main_window.is_some() { "seed" } else { "before" })?;
    for recorded in &manifest.tasks {
        let labelled = |role| {
            let takes = manifest.checkpoints.iter().filter(|take| take.is_take(&recorded.name, role));
            takes
                .filter_map(|take| Some((take.name.split_once('.')?.1.to_owned(), take.activity.steps.clone())))
                .collect()
        };
        let mut task = ScenarioTask::default();
        (task.name, task.prompt) = (recorded.name.clone(), recorded.prompt.clone());
        task.steps = capture
            .takes(&recorded.name, Role::Right)
            .next()
            .map(|take| take.activity.steps.clone())
            .unwrap_or_default();
        (task.other_routes, task.near_misses) = (labelled(Role::Right), labelled(Role::Wrong));
        if let Some(own) = manifest.own_starts.get(&recorded.name) {
            (task.files, (task.command, task.apps)) =
                (files_of(capture, &manifest.seed_of(&recorded.name))?, written(own));
        }
        match manifest.expected.get(&recorded.name) {
            Some(Expected::Answer(accepted)) => task.answer = Some(accepted.clone()),
            other => task.infeasible = other.is_some(),
        }
        scenario.tasks.push(task);
    }
    let file = dir.join("scenario.yaml");
    write_atomically(&file, rea_yaml::write(&scenario).as_bytes())?;
    Ok(file)
}

/// A scenario's `command`, or else its `apps`.
fn written(desk: &Desk) -> (Vec<String>, Vec<Launch>) {
    if desk.apps.len() == 1 { (desk.focused(), Vec::new()) } else { (Vec::new(), desk.apps.clone()) }
}

/// A scenario's `files` that give it the home of a checkpoint.
fn files_of(capture: &Capture, checkpoint: &str) -> Result<BTreeMap<String, PathBuf>, Error> {
    let state = capture.state(checkpoint)?;
    let tops = state
        .entries()
        .iter()
        .filter(|(path, entry)| !path.contains('/') && matches!(entry, Entry::File { .. } | Entry::Folder { .. }));
    Ok(tops.map(|(path, _)| (path.clone(), Path::new("homes").join(checkpoint).join(path))).collect())
}
