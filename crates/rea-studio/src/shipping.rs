//! The long work on a capture: drafting, varying, exporting and witnessing. Each is a job in that capture's lane.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use rea_build::{Drafting, Varying, load_tasks, lock_experiments};
use rea_bundle::layout::{FACTS, REPORT};
use rea_bundle::{Bundle, Facts, Results};
use rea_core::{Error, ErrorKind, IoContext, Progress, Purpose, Stored, check_name};
use rea_evidence::Capture;
use rea_export::Options;
use rea_family::Family;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::folder::task_file;
use crate::jobs::{Job, Outcome};
use crate::setting_up::words_of;
use crate::shared::{Shared, TaskName};
use crate::texts::{self, Text};

/// The most instances of a task that the page is sent.
const MOST_INSTANCES: usize = 500;

/// The flags of `rea export`, as a person typed them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Flags {
    unreviewed: bool,
    extra_packages: String,
    /// A path on each line.
    safe_to_ship: String,
    allow_python: String,
}

#[derive(Deserialize)]
pub(crate) struct Shipping {
    pub(crate) place: String,
    /// The one task to witness, if not all.
    task: Option<String>,
    #[serde(default)]
    flags: Flags,
}

/// Drafts `tasks`. One that cannot be drafted does not hold up the others.
pub(crate) fn draft(shared: &Arc<Shared>, place: &str, tasks: Vec<String>) -> Result<Value, Error> {
    let (own, dir) = (shared.clone(), shared.folder.resolve(place)?);
    shared.jobs.start(place, &format!("Proposing goals for {}", tasks.join(", ")), move |job| {
        let system = own.system_for(job);
        let mut outcome = Outcome::saying("The goals are proposed, and wait for your review.", Vec::new());
        for task in &tasks {
            let drafting = Drafting { only: Some(task), prompt: None, experiments: Some(&system), limits: own.limits };
            match drafting.run(&dir, job) {
                Ok(drafts) => outcome.notes.extend(drafts.into_iter().flat_map(|drafted| drafted.warnings)),
                Err(error) if error.is(ErrorKind::Interrupted) => return Err(error),
                Err(error) => {
                    (outcome.said, outcome.is_bad) = (format!("{task} has no goals."), true);
                    outcome.notes.push(error.with_hints());
                }
            }
        }
        Ok(outcome)
    })
}

pub(crate) fn vary(shared: &Arc<Shared>, name: TaskName, count: usize) -> Result<Value, Error> {
    let (own, dir) = (shared.clone(), shared.folder.resolve(&name.place)?);
    shared.jobs.start(&name.place, &format!("Varying {}", name.task), move |job| {
        let varying =
            Varying { only: Some(&name.task), count, near_misses: 3, limits: own.limits, ..Varying::default() };
        let varied = varying.run(&own.system_for(job), &dir, job)?;
        if count == 0 {
            return Ok(Outcome::saying("The params are proposed. Read them, and make instances.", varied.warnings));
        }
        let said = format!("{} of {count} instances are proven.", varied.proven);
        Ok(Outcome { said, notes: varied.warnings, is_bad: varied.proven == 0 })
    })
}

fn family_folder(shared: &Shared, name: &TaskName) -> Result<rea_family::Folder, Error> {
    check_name("a task", &name.task)?;
    Ok(rea_family::Folder::of(&Capture::open(&shared.folder.resolve(&name.place)?)?, &name.task))
}

/// A task's template, and the instances that have been tried.
pub(crate) fn instances(shared: &Shared, name: &TaskName) -> Result<Value, Error> {
    let place = shared.folder.resolve(&name.place)?;
    if !Capture::is_at(&place) {
        let rows = Bundle::open(&place)?.instances(&name.task)?;
        let first = rows.iter().take(MOST_INSTANCES).map(|row| json!({"index": row.index, "prompt": row.prompt}));
        return Ok(json!({"has_capture": false, "count": rows.len(), "rows": Vec::from_iter(first)}));
    }
    let family = family_folder(shared, name)?;
    let mut rows = Vec::from_iter(family.rows()?.into_values());
    rows.sort_by_key(|row| row.dropped.is_none());
    let mut first = Vec::new();
    for row in rows.iter().take(MOST_INSTANCES) {
        let screenshot = row.dropped.as_ref().and_then(|dropped| dropped.screenshot.as_ref());
        first.push(json!({
            "index": row.index,
            "prompt": row.prompt,
            "dropped": row.dropped.as_ref().map(|dropped| &dropped.reason),
            "picture": screenshot.map(|path| shared.folder.name_of(&family.dir.join(path))),
        }));
    }
    let template = if family.file().exists() { Some(Text::read(&family.file())?) } else { None };
    let path = shared.folder.name_of(&family.file());
    Ok(json!({"has_capture": true, "path": path, "template": template, "count": rows.len(), "rows": first}))
}

pub(crate) fn save_template(shared: &Shared, name: &TaskName, version: &str, text: &str) -> Result<Value, Error> {
    let family = family_folder(shared, name)?;
    let (template, _) = rea_yaml::read_stored_bytes::<Family>(&family.file(), text.as_bytes(), Stored::Scenario)?;
    template.prepared(&family.dir, "")?;
    texts::save(&family.file(), version, text)?;
    instances(shared, name)
}

/// The packages that an earlier export added to the capture's own. They are in no other place than its `bundle`.
pub(crate) fn earlier_packages(capture: &Capture, bundle: &Path) -> Vec<String> {
    let mut packages = Facts::read(bundle).map(|facts| facts.packages).unwrap_or_default();
    packages.retain(|name| capture.manifests().flat_map(|manifest| manifest.packages()).all(|known| known != name));
    packages
}

/// Brings the bundle of `place` up to date, if that is a capture. Returns the bundle's folder, and any warnings.
pub(crate) fn export_now(
    shared: &Shared,
    place: &Path,
    flags: &Flags,
    job: &Job,
) -> Result<(PathBuf, Vec<String>), Error> {
    let dir = shared.folder.bundle_at(place)?;
    if !Capture::is_at(place) {
        return Ok((dir, Vec::new()));
    }
    let system = shared.system_for(job);
    let _lock = lock_experiments(&system, place, Purpose::Read, job)?;
    job.stage("exporting");
    let capture = Capture::open(place)?;
    let tasks = load_tasks(&capture, &[], &shared.limits)?;
    let recorded = &capture.manifest().tasks;
    for task in recorded.iter().filter(|_| tasks.len() < recorded.len()) {
        if !task_file(place, &task.name)?.exists() {
            return Err(Error::input(format!("{} has no goals yet", task.name)).hint("propose and review them first"));
        }
    }
    let unfit = rea_export::check_for_agentenv(&capture.manifest().world).err();
    let options = Options {
        for_pool: unfit.is_some(),
        extra_packages: [words_of(&flags.extra_packages), earlier_packages(&capture, &dir)].concat(),
        safe_to_ship: flags.safe_to_ship.lines().map(str::trim).filter(|it| !it.is_empty()).map(Into::into).collect(),
        allow_python: words_of(&flags.allow_python),
        unreviewed: flags.unreviewed,
        force: true,
        limits: shared.limits,
        ..Options::default()
    };
    let hint = "a bundle has all the tasks of its capture; review each from the overview, or see Export options";
    options.check_ready(&tasks).map_err(|error| error.only_hint(hint))?;
    let mut exported = rea_export::export(&system, &capture, &tasks, &options, &dir)?;
    if let Some(why) = unfit {
        exported.warnings.insert(0, format!("The bundle is only for `rea pool` and `rea serve`: {why}."));
    }
    // An export that changes nothing writes nothing, and the overview goes by this file's time.
    let facts = dir.join(FACTS);
    File::open(&facts).and_then(|file| file.set_modified(SystemTime::now())).doing("write", &facts)?;
    Ok((dir, exported.warnings))
}

pub(crate) fn export(shared: &Arc<Shared>, request: Shipping) -> Result<Value, Error> {
    let (own, place) = (shared.clone(), shared.folder.resolve(&request.place)?);
    shared.jobs.start(&request.place, &format!("Exporting {}", request.place), move |job| {
        let (dir, warnings) = export_now(&own, &place, &request.flags, job)?;
        Ok(Outcome::saying(format!("Exported to {}.", own.folder.name_of(&dir)), warnings))
    })
}

/// Exports, so that what is witnessed is the task as it is now, and then witnesses.
pub(crate) fn witness(shared: &Arc<Shared>, request: Shipping) -> Result<Value, Error> {
    let (own, place) = (shared.clone(), shared.folder.resolve(&request.place)?);
    let title = format!("Witnessing {}", request.task.as_ref().unwrap_or(&request.place));
    shared.jobs.start(&request.place, &title, move |job| {
        let (dir, mut notes) = export_now(&own, &place, &request.flags, job)?;
        let (system, bundle) = (own.system_for(job), Bundle::open(&dir)?);
        let testimony = rea_build::witness(&system, &bundle, request.task.as_deref(), own.limits, job)?;
        notes.extend(testimony.warnings);
        let said = if testimony.passed { "The witness passed." } else { "The witness failed." };
        Ok(Outcome { said: said.into(), notes, is_bad: !testimony.passed })
    })
}

/// What the bundle has of a task, and its last witness.
pub(crate) fn witnessed(shared: &Shared, name: &TaskName) -> Result<Value, Error> {
    let place = shared.folder.resolve(&name.place)?;
    let dir = shared.folder.bundle_at(&place)?;
    let mut shown = json!({"bundle": shared.folder.name_of(&dir)});
    if dir.join(FACTS).exists() {
        shown["witness"] = json!(Results::read(&dir, &Facts::read(&dir)?)?.witness.get(&name.task));
    }
    Ok(shown)
}

pub(crate) fn report(shared: &Shared, place: &str) -> Result<Vec<u8>, Error> {
    let file = shared.folder.bundle_at(&shared.folder.resolve(place)?)?.join(REPORT);
    let file = shared.folder.resolve(&shared.folder.name_of(&file))?;
    std::fs::read(&file).doing("read", &file)
}
