//! Witnessing a bundle's tasks one after another on film, and writing the results into the bundle.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use rea_bundle::{Bundle, Setting, Witnessed};
use rea_computer::{Film, Packages, System, distribution};
use rea_core::{Error, IoContext, Limits, PrivateFolder, Progress};
use rea_evidence::State;
use rea_export::BASE;
use rea_report::{GIF, Published, VIDEO};
use serde::Serialize;

use super::stages::TaskWitness;

/// What a witness found.
#[derive(Debug, Serialize)]
pub struct Testimony {
    /// Whether every stage of every task was as expected.
    pub passed: bool,
    /// The path of `report.html`, the page for a reviewer.
    pub report: PathBuf,
    /// Why there is no video, if there is none.
    pub no_video: Option<String>,
    /// Each task's witness, as `results.json` has it.
    pub tasks: BTreeMap<String, Witnessed>,
    /// Which results no longer apply to the bundle, and which edited files were copied before they were replaced.
    pub warnings: Vec<String>,
}

/// Witnesses one task of a bundle, or all of them, and writes what it found into the bundle.
pub fn witness(
    system: &System,
    bundle: &Bundle,
    only: Option<&str>,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Testimony, Error> {
    let bundle = &bundle.frozen()?;
    let names = only.map_or(bundle.facts().tasks.clone(), |task| vec![task.to_owned()]);
    let solutions = names.iter().map(|task| bundle.solution(task)).collect::<Result<Vec<_>, _>>()?;
    rea_report::check_publishable(bundle)?;
    let system = &rea_host::system_for(system, bundle, progress)?;
    let folder = PrivateFolder::new("witness")?;
    let video = folder.at("witness.mp4");
    let setting = setting(system, bundle);
    let film = Film::start(system, &video, rea_host::world_for(system, bundle).screen_size());
    let mut tasks = BTreeMap::new();
    let mut media = Vec::new();
    let mut witness_all = || -> Result<(), Error> {
        for (task, solution) in names.iter().zip(&solutions) {
            let began = Instant::now();
            let mut witnessed = Witnessed::new(bundle.prompt(task)?, &solution.steps, setting.clone());
            witnessed.digest = Some(bundle.digests(task)?.witness);
            let task_witness = TaskWitness { system, bundle, task, solution, limits };
            media.extend(task_witness.run(&mut witnessed, &film, progress)?);
            witnessed.seconds = began.elapsed().as_secs();
            tasks.insert(task.clone(), witnessed);
        }
        Ok(())
    };
    // The film is finished even if a task's witness ends in an error.
    let outcome = witness_all();
    let footage = film.finish();
    outcome?;

    progress.stage("writing the report");
    if footage.no_video.is_none() {
        media.push((VIDEO.into(), std::fs::read(&video).doing("read", &video)?));
    }
    if let Some(gif) = footage.gif {
        media.push((GIF.into(), gif));
    }
    let Published { report, warnings, .. } = rea_report::amend(bundle, &names, &State::of_files(media), |results| {
        results.witness.extend(tasks.clone());
        results.no_video = footage.no_video.clone();
    })?;
    let passed = tasks.values().all(|task| task.passed);
    Ok(Testimony { passed, report, no_video: footage.no_video, tasks, warnings })
}

/// Describes the system that a witness runs on, and how it differs from the bundle's base and from the capture's.
fn setting(system: &System, bundle: &Bundle) -> Setting {
    let here = distribution(system);
    let installed = Packages::read(system);
    let with_version = |name: &str| installed.describe(name).map(|found| format!("{} {}", found.name, found.version));
    let captured = bundle.facts().package.as_ref();
    let app = captured.and_then(|package| with_version(&package.name));
    let captured = captured.map(|package| format!("{} {}", package.name, package.version));
    let recorded_with = if captured == app { None } else { captured };

    let mut differences = Vec::new();
    if !BASE.is(&here) {
        differences.push(format!("The bundle is built on {}, which has its own version of the app.", BASE.name));
    }
    if system.base.is_none() {
        let manager = BASE.window_manager;
        differences.push(format!("The bundle's window manager is {manager}, so windows may open in other places."));
    }
    if let Some(version) = &recorded_with {
        differences.push(format!("The task was recorded with {version}."));
    }
    let own_screen = bundle.facts().world.screen_size();
    if let Some(screen) = system.other_screen.filter(|screen| *screen != own_screen) {
        differences.push(format!("This witness had a screen of {screen}, and the bundle's is {own_screen}."));
    }
    if !system.sandbox {
        differences.push("This witness ran with no sandbox.".into());
    }
    let window_manager = if system.base.is_some() { BASE.window_manager } else { "openbox" };
    let window_manager = with_version(window_manager).unwrap_or(window_manager.into());
    Setting { distribution: here.name, app, recorded_with, window_manager, differences }
}
