//! From a capture and its tasks to a bundle.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rea_capture::{check_task_name, ready_window};
use rea_check::Task;
use rea_computer::System;
use rea_evidence::{Capture, DCONF_FILE, Limits, Stored, is_within};
use rea_view::yaml;
use serde::Serialize;
use serde_json::{Value, json};

use crate::About;
use crate::bundle::verifier_path;
use crate::packages::{BASE, packages};
use crate::readers::{Needs, with_readers};
use crate::render::Templates;
use crate::respell::Respeller;
use crate::update::Files;
use crate::validate::{Validated, check_agreement, strange_paths, validate};
use crate::values::{describe, describe_task};
use crate::{Error, Facts, Solution, audit, destination, python, seed};

const LISTED_SEED_FILES: usize = 30;

/// How to export.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// Packages to install beside the app's own.
    pub extra_packages: Vec<String>,
    /// Whether to install exactly the captured version of the app.
    pub pin: bool,
    /// Whether to replace an earlier bundle.
    pub force: bool,
    /// The limits of the bundle's views, and of rea's own.
    pub limits: Limits,
}

/// A bundle that was written.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// Its folder.
    pub bundle: PathBuf,
    /// The capture's evidence id.
    pub evidence: String,
    /// The names of its tasks.
    pub tasks: Vec<String>,
    /// The drafted checks that nobody has accepted or edited, as `TASK/ID`.
    pub unreviewed: Vec<String>,
    /// The questions that have no answer, as `TASK/ID`.
    #[doc(hidden)]
    pub questions: Vec<String>,
    /// What its author should know.
    pub warnings: Vec<String>,
}

impl Options {
    /// Refuses a folder that export would not write to.
    pub fn check_destination(&self, dir: &Path) -> Result<(), Error> {
        destination::check(dir, self.force)
    }
}

/// Writes the bundle into `dir`, whole or not at all. The same inputs give the same bytes. Of an earlier bundle it
/// replaces only the files that rea wrote, and keeps the results that still apply.
pub fn export(
    system: &System,
    capture: &Capture,
    tasks: &[Task],
    options: &Options,
    dir: &Path,
) -> Result<Exported, Error> {
    options.check_destination(dir)?;
    let manifest = capture.manifest();
    let window = ready_window(manifest)
        .ok_or_else(|| Error::Refused("the capture has no seed\nhint: it was interrupted; capture again".into()))?;
    let names = task_names(capture, tasks)?;
    let tasks = &Vec::from_iter(tasks.iter().map(|task| with_readers(capture, task)));
    let validated = tasks.iter().map(|task| validate(capture, task, &options.limits)).collect::<Result<Vec<_>, _>>()?;

    let (mut state, respeller) = (capture.state("seed")?, Respeller::new(&manifest.computer));
    let roots = seed::owned_paths(capture, &state, tasks.iter().flat_map(Task::files))?;
    let is_owned = |path: &str| roots.iter().any(|root| is_within(path, root));
    let left_out: Vec<_> = state.files().filter(|path| !is_owned(path)).map(str::to_owned).collect();
    state.retain(|path, _| is_owned(path));
    // agentenv cannot name the others, but they are seeded all the same.
    let nameable = roots
        .iter()
        .filter(|root| !root.contains(|letter: char| letter == '\\' || letter.is_control() || letter >= '\u{10ff00}'));
    let owned: Vec<_> = nameable.map(|root| seed::respell_name(&respeller, root).0).collect();
    let packed = seed::pack(&state, &capture.state("before")?, &respeller, is_owned(DCONF_FILE), &options.limits)?;
    let needs = Vec::from_iter(validated.iter().map(|task| Needs::of(task, capture, &options.limits)));
    let mut options = options.clone();
    options.extra_packages.extend(needs.iter().flat_map(|task| task.packages.iter().cloned()));
    let (packages, installs) = packages(capture, &options, is_owned(DCONF_FILE))?;

    let mut warnings = capture_warnings(capture, &left_out);
    warnings.extend(audit::audit(&state, &manifest.computer, &validated, &options.limits)?);
    warnings.extend(validated.iter().flat_map(Validated::misjudged));
    warnings.extend(strange_paths(capture, tasks)?);
    let on_host = packed
        .respelled
        .iter()
        .filter(|(path, host)| *host && tasks.iter().any(|task| task.files().contains(path.as_str())));
    warnings.extend(on_host.map(|(path, _)| format!("The checked file {path} holds the computer's host name, which differs at every boot. No check may depend on it.")));

    let mut values = describe(capture, &state, &window, &options.limits);
    let mut seeded = packed.paths.clone();
    if seeded.len() > LISTED_SEED_FILES {
        seeded.sort_by_key(|path| path.starts_with('.'));
        seeded.splice(LISTED_SEED_FILES.., [format!("and {} more", packed.paths.len() - LISTED_SEED_FILES)]);
    }
    let task_values: Vec<_> = validated
        .iter()
        .zip(&needs)
        .map(|(task, needs)| describe_task(capture, task, needs, &values["limits"]))
        .collect();
    // The app reads files itself only where the verifier lacks Pillow or a reader for them.
    let read_by_app = needs.iter().filter(|it| !it.formats.is_empty() || tasks.iter().any(Task::reads_images));
    let mut watched = Vec::from_iter(read_by_app.filter_map(|it| it.watched.as_ref()));
    watched.dedup();
    let more = json!({
        "owned": owned, "packages": installs, "images": tasks.iter().any(Task::reads_images), "dconf": is_owned(DCONF_FILE),
        "seeded": seeded, "respelled": Vec::from_iter(packed.respelled.iter().map(|(path, _)| path)), "warnings": warnings,
        "watched": watched, "tasks": task_values, "runtime": python::verifier_runtime(),
    });
    values.as_object_mut().into_iter().for_each(|values| values.extend(more.as_object().cloned().unwrap_or_default()));

    let (name, evidence) = (manifest.name.clone(), capture.id().to_owned());
    let (distribution, package) = (manifest.distribution.clone(), manifest.package.clone());
    let facts = Facts {
        format: Stored::Bundle.format(),
        name,
        evidence: evidence.clone(),
        distribution,
        package,
        packages,
        owned,
        tasks: names.clone(),
        files: BTreeMap::new(),
    };
    let mut files = render(system, capture, &validated, values)?;
    files.extend(packed.files.into_iter().map(|(path, bytes)| (format!("envs/{}/{path}", manifest.name), bytes)));
    system.check_cancelled()?;
    warnings.extend(tasks.iter().flat_map(|task| task.doubts.clone()));
    warnings.extend(destination::write(dir, options.force, facts, files)?);

    let unreviewed = tasks.iter().flat_map(|task| {
        task.checks.iter().filter(|it| it.is_unreviewed()).map(|it| format!("{}/{}", task.name, it.id))
    });
    let questions =
        tasks.iter().flat_map(|task| task.open_questions().map(|it| format!("{}/{}", task.name, it.id))).collect();
    Ok(Exported {
        bundle: dir.to_owned(),
        evidence,
        tasks: names,
        unreviewed: unreviewed.collect(),
        questions,
        warnings,
    })
}

fn task_names(capture: &Capture, tasks: &[Task]) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for Task { name, prompt, .. } in tasks {
        check_task_name(name).map_err(Error::Refused)?;
        if names.contains(name) || prompt.trim().is_empty() {
            return Err(Error::Refused(format!("the task {name} needs a prompt, and a name that no other task has")));
        }
        names.push(name.clone());
    }
    if names.is_empty() {
        return Err(Error::Refused(format!(
            "there is no task to export\nhint: run `rea draft {}`, or pass --task FILE",
            capture.dir().display()
        )));
    }
    Ok(names)
}

fn capture_warnings(capture: &Capture, left_out: &[String]) -> Vec<String> {
    let manifest = capture.manifest();
    let app = manifest.package.as_ref().map_or("the app".into(), |it| format!("{} {}", it.name, it.version));
    let warnings = [
        (!BASE.is(&manifest.distribution)).then(|| format!(
            "The capture was made on {} with {app}. The bundle installs Ubuntu 24.04's version, which may lay out its windows or write its files differently.",
            manifest.distribution.name
        )),
        (!manifest.complete).then(|| "The recording was interrupted, so only its finished takes are here.".into()),
        (!manifest.computer.sandboxed).then(|| "The capture was made with no sandbox, so the app could see the whole machine.".into()),
        left_out.first().map(|first| format!("The app never opened {first}{}, which the seed therefore leaves out.", match left_out.len() {
            1 => String::new(),
            count => format!(" or {} other hidden files", count - 1),
        })),
    ];

    warnings.into_iter().flatten().chain(capture.manifests().flat_map(|it| it.notes.clone())).collect()
}

fn render(system: &System, capture: &Capture, tasks: &[Validated<'_>], mut values: Value) -> Result<Files, Error> {
    let (templates, name) = (Templates::new(), &capture.manifest().name);
    let module = values["module"].as_str().unwrap_or_default();
    let mut files = BTreeMap::from(
        [
            ("README.md".to_owned(), "README.md"),
            (format!("envs/{name}/env.toml"), "env.toml"),
            (format!("envs/{name}/{module}.py"), "app.py"),
            (format!("envs/{name}/SKILL.md"), "SKILL.md"),
            (format!("evals/{name}.toml"), "eval.toml"),
            ("tasks/smoke.json".to_owned(), "smoke.json"),
        ]
        .map(|(path, template)| (path, templates.render(template, &values))),
    );
    files.extend(python::app_runtime().map(|(path, source)| (format!("envs/{name}/{path}"), source.to_owned())));
    let documents = rea_view::document_sources().into_iter().filter(|_| values["watched"] != json!([]));
    files.extend(documents.map(|(file, source)| (format!("envs/{name}/rea_documents/{file}"), source.to_owned())));
    files.extend(
        (values["images"] == true).then(|| (format!("envs/{name}/requirements.txt"), "pillow>=9.4\n".to_owned())),
    );
    for (at, validated) in tasks.iter().enumerate() {
        values["task"] = values["tasks"][at].clone();
        let (task, verifier) = (&validated.task.name, templates.render("verify.py", &values));
        check_agreement(system, capture, validated, &verifier)?;
        let (steps, near_misses) = (validated.take.activity.steps.clone(), validated.near_misses());
        let solution =
            Solution { format: Some(Stored::Bundle.format()), steps, near_misses, about: About::of(validated.task) };
        files.insert(format!("tasks/{task}.json"), templates.render("task.json", &values));
        files.insert(verifier_path(task), verifier);
        files.insert(format!("witness/{task}.yaml"), yaml::write(&solution));
    }
    Ok(files.into_iter().map(|(path, text)| (path, text.into_bytes())).collect())
}
