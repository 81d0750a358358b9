//! Rendering the files of an agentenv bundle, in memory.

use std::collections::BTreeMap;

use rea_bundle::layout::{Files, changes_path, deb_path, verifier_path};
use rea_bundle::{Facts, Solution, starts};
use rea_core::{Error, IoContext, Stored};
use rea_evidence::Desk;
use rea_template::Templates;
use serde_json::{Value, json};

use super::base::{self, BASE};
use super::rows;
use super::values::{describe, module_name};
use crate::about::about;
use crate::environment::{Environment, Start};
use crate::misses::{near_misses, wrong_replies};
use crate::packages::bare;
use crate::python;
use crate::validate::Validated;

/// A bundle that has not been written yet.
pub(crate) struct Rendered {
    pub(crate) facts: Facts,
    pub(crate) files: Files,
    /// The warnings about agentenv's base, followed by the environment's own.
    pub(crate) warnings: Vec<String>,
    /// The packages that agentenv's base cannot install.
    pub(crate) uninstallable: Vec<String>,
}

/// Renders the bundle. With `pin`, it installs exactly the captured version of the app.
pub(crate) fn render(environment: &Environment<'_>, pin: bool) -> Result<Rendered, Error> {
    let manifest = environment.capture.manifest();
    let apt = base::apt_list(&environment.installs, manifest, pin)?;
    let (uninstallable, install_warnings): (Vec<_>, Vec<_>) =
        base::uninstallable(&environment.installs, manifest, &apt).into_iter().unzip();
    let mut warnings = Vec::new();
    if !BASE.is(&manifest.distribution) && install_warnings.is_empty() {
        let app = manifest.package.as_ref().map_or("the app".into(), |app| format!("{} {}", app.name, app.version));
        warnings.push(format!(
            "The capture was made on {} with {app}. The bundle installs Ubuntu 24.04's version, which may lay out its \
             windows or write its files differently.",
            manifest.distribution.name
        ));
    }
    warnings.extend(environment.warnings.iter().cloned());

    let mut values = describe(environment);
    values["packages"] = json!(apt);
    values["warnings"] = json!(warnings);
    values["uninstallable"] = json!(install_warnings);
    let templates = rea_template::templates!("bundle":
        "env.toml", "eval.toml", "smoke.json", "task.json", "app.py", "verify.py", "SKILL.md", "README.md");
    let mut files = shared_files(environment, &templates, &values)?;
    for (at, task) in environment.tasks.iter().enumerate() {
        values["task"] = values["tasks"][at].clone();
        files.extend(rows::files(environment, task, &templates, &values));
        files.extend(task_files(environment, &task.validated, &templates, &values));
        if let Some(known) = &task.known {
            files.insert(changes_path(&task.packed.name), format!("{:#}\n", json!(known)).into_bytes());
        }
    }
    Ok(Rendered { facts: facts(environment), files, warnings: [install_warnings, warnings].concat(), uninstallable })
}

fn facts(environment: &Environment<'_>) -> Facts {
    let manifest = environment.capture.manifest();
    let desk = |start: &Start| Desk { windows: Vec::new(), ..start.desk.clone() };
    let mut answer_forms = BTreeMap::new();
    let mut instances = BTreeMap::new();
    let mut varied_seeds = Vec::new();
    let mut chains = BTreeMap::new();
    for proven in &environment.tasks {
        let task = proven.validated.task;
        if let Some(form) = task.answer_form() {
            answer_forms.insert(task.name.clone(), form);
        }
        if !proven.instances.is_empty() {
            instances.insert(task.name.clone(), proven.instances.len());
        }
        if let Some(chain) = manifest.chains.get(&task.name) {
            chains.insert(task.name.clone(), chain.of.clone());
        }
        if proven.has_varied_seed() {
            varied_seeds.push(task.name.clone());
        }
    }
    Facts {
        format: Stored::Bundle.format(),
        name: manifest.name.clone(),
        evidence: environment.capture.id().to_owned(),
        distribution: manifest.distribution.clone(),
        package: manifest.package.clone(),
        packages: environment.installs.wanted.iter().map(|install| bare(install).to_owned()).collect(),
        software: environment.installs.software.clone(),
        world: manifest.world.clone(),
        desk: desk(&environment.starts[0]),
        own_starts: environment.starts.iter().filter_map(|start| Some((start.owner.clone()?, desk(start)))).collect(),
        takes_replies: environment.takes_replies(),
        answer_forms,
        owned: environment.owned.clone(),
        tasks: environment.tasks.iter().map(|proven| proven.validated.task.name.clone()).collect(),
        after: manifest.after.iter().map(|(task, after)| (task.clone(), after.task.clone())).collect(),
        chains,
        unreviewed: environment.unreviewed(),
        instances,
        varied_seeds,
        files: BTreeMap::new(),
    }
}

/// Returns the env, the README, the eval, the smoke task and the seeds' artifacts, by path in the bundle.
fn shared_files(environment: &Environment<'_>, templates: &Templates, values: &Value) -> Result<Files, Error> {
    let name = &environment.capture.manifest().name;
    let mut files = Files::new();
    for (path, bytes) in env_files(environment, templates, values)? {
        files.insert(format!("envs/{name}/{path}"), bytes);
    }
    files.insert("README.md".into(), templates.render("README.md", values).into_bytes());
    files.insert(format!("evals/{name}.toml"), templates.render("eval.toml", values).into_bytes());
    files.insert("tasks/smoke.json".into(), templates.render("smoke.json", values).into_bytes());
    for start in &environment.starts {
        if let Some(task) = &start.owner {
            files.extend(starts::artifact(name, task, &start.seed.files));
        }
    }
    Ok(files)
}

/// Returns the files that agentenv installs in the computer, by path in the env's folder.
fn env_files(environment: &Environment<'_>, templates: &Templates, values: &Value) -> Result<Files, Error> {
    let software = &environment.installs.software;
    let mut files = Files::new();
    let mut add = |path: &str, text: &str| {
        files.insert(path.to_owned(), text.into());
    };
    add("env.toml", &templates.render("env.toml", values));
    add(&format!("{}.py", module_name(&environment.capture.manifest().name)), &templates.render("app.py", values));
    add("SKILL.md", &templates.render("SKILL.md", values));
    for (path, source) in python::for_app(environment.tasks.iter().map(|proven| proven.validated.task)).files() {
        add(path, source);
    }
    if environment.reads_images() {
        add("requirements.txt", "pillow>=9.4\n");
    }
    if !environment.is_one_app() {
        add("starts.json", &format!("{:#}\n", values["starts"]));
    }
    for (at, source) in software.sources.iter().enumerate() {
        add(&format!("vendor/key-{at}.asc"), &source.key);
    }
    if !software.debs.is_empty() {
        add("vendor/install.sh", "#!/bin/sh\nexec dpkg --install vendor/*.deb\n");
    }
    files.extend(environment.starts[0].seed.files.clone());
    for deb in &software.debs {
        files.insert(deb_path(deb), std::fs::read(&deb.file).doing("read", &deb.file)?);
    }
    Ok(files)
}

/// Returns one task's definition, its steps for a witness and its verifier, by path in the bundle.
fn task_files(
    environment: &Environment<'_>,
    validated: &Validated<'_>,
    templates: &Templates,
    values: &Value,
) -> Files {
    let task = validated.task;
    let solution = Solution {
        format: Some(Stored::Bundle.format()),
        steps: validated.take.activity.steps.clone(),
        reply: task.right_reply(),
        near_misses: near_misses(validated),
        wrong_replies: if environment.takes_replies() { wrong_replies(task) } else { BTreeMap::new() },
        about: about(task),
    };
    Files::from([
        (format!("tasks/{}.json", task.name), templates.render("task.json", values).into_bytes()),
        (format!("witness/{}.yaml", task.name), rea_yaml::write(&solution).into_bytes()),
        (verifier_path(&task.name), templates.render("verify.py", values).into_bytes()),
    ])
}
