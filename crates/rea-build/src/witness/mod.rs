//! The proof, in fresh computers booted from a bundle alone, that its tasks can be done and are graded rightly.

mod home;
mod stages;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Instant;

use rea_bundle::{Bundle, Setting, Witnessed};
use rea_computer::{Film, Packages, System, distribution};
use rea_core::{Error, IoContext, Limits, PrivateFolder, Progress};
use rea_evidence::State;
use rea_export::BASE;
use rea_report::Published;
use serde::Serialize;

/// What a witness found.
#[derive(Debug, Serialize)]
pub struct Testimony {
    /// Whether every stage of every task was as expected.
    pub passed: bool,
    /// The page for a reviewer.
    pub report: PathBuf,
    /// Why there is no video, if there is none.
    pub no_video: Option<String>,
    /// By task, as `results.json` has them.
    pub tasks: BTreeMap<String, Witnessed>,
    /// What no longer applies to the bundle, and what was kept.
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
    let (video, setting) = (folder.at("witness.mp4"), setting(system, bundle));
    let film = Film::start(system, &video);
    let (mut tasks, mut media) = (BTreeMap::new(), Vec::new());
    let outcome = names.iter().zip(&solutions).try_for_each(|(task, solution)| {
        let began = Instant::now();
        let mut witnessed = Witnessed::new(bundle.prompt(task)?, &solution.steps, setting.clone());
        witnessed.digest = Some(bundle.digests(task)?.witness);
        let trial = stages::TaskWitness { system, bundle, task, solution, limits };
        media.extend(trial.run(&mut witnessed, &film, progress)?);
        witnessed.seconds = began.elapsed().as_secs();
        tasks.insert(task.clone(), witnessed);
        Ok::<_, Error>(())
    });
    let footage = film.finish();
    outcome?;
    progress.stage("writing the report");
    if footage.no_video.is_none() {
        media.push(("media/witness.mp4".into(), std::fs::read(&video).doing("read", &video)?));
    }
    media.extend(footage.gif.map(|gif| ("media/witness.gif".into(), gif)));
    let Published { report, warnings, .. } = rea_report::amend(bundle, &names, &State::of_files(media), |results| {
        results.witness.extend(tasks.clone());
        results.no_video = footage.no_video.clone();
    })?;
    Ok(Testimony {
        passed: tasks.values().all(|task| task.passed),
        report,
        no_video: footage.no_video,
        tasks,
        warnings,
    })
}

/// What a witness runs on, and how that differs from the bundle's base and from its capture.
fn setting(system: &System, bundle: &Bundle) -> Setting {
    let (facts, here, installed) = (bundle.facts(), distribution(system), Packages::read(system));
    let named = |name: &str| installed.describe(name).map(|it| format!("{} {}", it.name, it.version));
    let app = facts.package.as_ref().and_then(|captured| named(&captured.name));
    let captured = facts.package.as_ref().map(|it| format!("{} {}", it.name, it.version));
    let recorded_with = captured.filter(|captured| Some(captured) != app.as_ref());
    let differences = [
        (!BASE.is(&here))
            .then(|| format!("The bundle is built on {}, which has its own version of the app.", BASE.name)),
        system.base.is_none().then(|| {
            format!("The bundle's window manager is {}, so windows may open in other places.", BASE.window_manager)
        }),
        recorded_with.as_ref().map(|it| format!("The task was recorded with {it}.")),
        (!system.sandbox).then(|| "This witness ran with no sandbox.".into()),
    ];
    let window_manager = if system.base.is_some() { BASE.window_manager } else { "openbox" };
    let window_manager = named(window_manager).unwrap_or(window_manager.into());
    Setting {
        distribution: here.name,
        app,
        recorded_with,
        window_manager,
        differences: differences.into_iter().flatten().collect(),
    }
}
