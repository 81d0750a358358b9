//! A capture as ordinary files, to look at, and to edit and run again.

use std::path::{Path, PathBuf};

use rea_capture::{Scenario, ScenarioTask};
use rea_evidence::{Capture, CaptureWriter, Entry, IoContext, Role, write_atomically};

use crate::Error;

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
    (scenario.name, scenario.command) = (manifest.name.clone(), manifest.command.clone());
    (scenario.extra_packages, scenario.readers) = (manifest.extra_packages.clone(), manifest.readers.clone());
    // Starting from the seed, the setup and the dconf keys are already done.
    let start = capture.state("seed").or_else(|_| capture.state("before"))?;
    let tops = start
        .entries()
        .iter()
        .filter(|(path, entry)| !path.contains('/') && matches!(entry, Entry::File { .. } | Entry::Folder { .. }));
    let from = if manifest.main_window.is_some() { "homes/seed" } else { "homes/before" };
    scenario.files = tops.map(|(path, _)| (path.clone(), Path::new(from).join(path))).collect();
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
        scenario.tasks.push(task);
    }
    let file = dir.join("scenario.yaml");
    write_atomically(&file, rea_view::yaml::write(&scenario).as_bytes())?;
    Ok(file)
}
