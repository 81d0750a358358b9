//! A capture as ordinary files, to look at, and to edit and run again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_capture::{Scenario, ScenarioChain, ScenarioTask, WrittenSource};
use rea_check::{GoalFile, TaskFile};
use rea_core::{Error, IoContext, write_atomically};
use rea_evidence::{Capture, CaptureWriter, Desk, Entry, Expected, Launch, Role, TaskRecord, World};
use rea_family::Folder;

use crate::chains::prompt_of_links;

/// Writes each checkpoint's home and screenshots into `dir`, and the recording as `scenario.yaml`. Returns the
/// scenario's path.
pub fn unpack(capture: &Capture, dir: &Path) -> Result<PathBuf, Error> {
    CaptureWriter::check_free(dir)?;
    for checkpoint in capture.checkpoints() {
        capture.state(&checkpoint.name)?.lay(&dir.join("homes").join(&checkpoint.name))?;
        if let Some(png) = capture.screenshot(checkpoint) {
            copy(&png, &dir.join(format!("screenshots/{}.png", checkpoint.name)))?;
        }
        for (png, number) in capture.step_screenshots(checkpoint)?.iter().zip(1..) {
            copy(png, &dir.join(format!("screenshots/{}/step-{number:03}.png", checkpoint.name)))?;
        }
    }
    let manifest = capture.manifest();
    let desk = manifest.desk();
    // `Scenario` has private fields, so it cannot be written as a struct literal.
    let mut scenario = Scenario::default();
    scenario.name = manifest.name.clone();
    scenario.base = manifest.software.base.clone();
    World { today: scenario.today, timezone: scenario.timezone, screen: scenario.screen } = manifest.world.clone();
    (scenario.command, scenario.apps) = command_or_apps(&desk);
    scenario.services = desk.services;
    scenario.extra_packages = manifest.extra_packages.clone();
    scenario.readers = manifest.readers.clone();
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
        copy(&deb.file, &dir.join(&file))?;
        scenario.debs.push(file);
    }
    // The seed already has the results of the setup steps and the dconf keys, so the scenario needs neither.
    scenario.files = files_of(capture, if manifest.main_window.is_some() { "seed" } else { "before" })?;
    for recorded in &manifest.tasks {
        match manifest.chains.get(&recorded.name) {
            Some(chain) => scenario.chains.push(scenario_chain(capture, recorded, &chain.of)),
            None => scenario.tasks.push(scenario_task(capture, recorded)?),
        }
    }
    let file = dir.join("scenario.yaml");
    write_atomically(&file, rea_yaml::write(&scenario).as_bytes())?;
    Ok(file)
}

fn copy(from: &Path, to: &Path) -> Result<(), Error> {
    write_atomically(to, &std::fs::read(from).doing("read", from)?)
}

/// Returns a recorded chain as a scenario would give it.
fn scenario_chain(capture: &Capture, recorded: &TaskRecord, of: &[String]) -> ScenarioChain {
    let prompt = Some(recorded.prompt.clone()).filter(|own| *own != prompt_of_links(capture.manifest(), of));
    let written = GoalFile::load(&capture.tasks_dir().join(format!("{}.yaml", recorded.name)));
    let undone = written.map(|goals| goals.undone).unwrap_or_default();
    ScenarioChain { name: recorded.name.clone(), of: of.to_vec(), prompt, undone }
}

/// Returns a recorded task as a scenario would give it, with the steps of each of its takes.
fn scenario_task(capture: &Capture, recorded: &TaskRecord) -> Result<ScenarioTask, Error> {
    let manifest = capture.manifest();
    let name = &recorded.name;
    let steps_by_label = |role| {
        let takes = manifest.checkpoints.iter().filter(|take| take.is_take(name, role));
        takes.filter_map(|take| Some((take.name.split_once('.')?.1.to_owned(), take.activity.steps.clone()))).collect()
    };
    let mut task = ScenarioTask::default();
    task.name = name.clone();
    task.prompt = recorded.prompt.clone();
    if let Some(demonstration) = capture.takes(name, Role::Right).next() {
        task.steps = demonstration.activity.steps.clone();
    }
    task.other_routes = steps_by_label(Role::Right);
    task.near_misses = steps_by_label(Role::Wrong);
    if let Some(desk) = manifest.own_starts.get(name) {
        task.files = files_of(capture, &manifest.seed_of(name))?;
        (task.command, task.apps) = command_or_apps(desk);
    }
    if let Some(after) = manifest.after.get(name) {
        task.after = Some(after.task.clone());
        if after.alters.is_none() {
            let home = Path::new("homes").join(manifest.seed_of(name));
            task.files = after.brings.iter().map(|path| (path.clone(), home.join(path))).collect();
        }
    }
    match manifest.expected.get(name) {
        Some(Expected::Answer(answer)) => task.answer = Some(answer.clone()),
        Some(Expected::Infeasible) => task.infeasible = true,
        None => {}
    }
    // A scenario's goals count as signed, so no others go in. Nor do a template's, which need its params.
    if let Ok(TaskFile::Goals(goals)) = TaskFile::load(&capture.tasks_dir().join(format!("{name}.yaml")))
        && goals.signed
        && goals.questions.is_empty()
        && goals.unfair.is_none()
        && !Folder::of(capture, name).file().exists()
    {
        task.take_goals(goals, &capture.tasks_dir())?;
    }
    Ok(task)
}

/// Returns a scenario's `command` and `apps`. A single app is given as the command, and several as the apps.
fn command_or_apps(desk: &Desk) -> (Vec<String>, Vec<Launch>) {
    if desk.apps.len() == 1 { (desk.focused(), Vec::new()) } else { (Vec::new(), desk.apps.clone()) }
}

/// Returns the `files` with which a scenario starts from the unpacked home of `checkpoint`.
fn files_of(capture: &Capture, checkpoint: &str) -> Result<BTreeMap<String, PathBuf>, Error> {
    let mut files = BTreeMap::new();
    for (path, entry) in capture.state(checkpoint)?.entries() {
        if !path.contains('/') && matches!(entry, Entry::File { .. } | Entry::Folder { .. }) {
            files.insert(path.clone(), Path::new("homes").join(checkpoint).join(path));
        }
    }
    Ok(files)
}
