//! The first target: an environment as an agentenv bundle.

mod base;
mod rows;
mod values;

use std::collections::BTreeMap;

use rea_bundle::layout::{Files, deb_path, verifier_path};
use rea_bundle::{Facts, ReplyBy, Solution, starts};
use rea_core::{Error, IoContext, Stored};
use rea_evidence::Desk;
use rea_template::Templates;
use serde_json::{Value, json};

use crate::about::about;
use crate::environment::{Environment, Proven, Start};
use crate::packages::bare;
use crate::python;

pub use self::base::{BASE, Base};

/// What agentenv tells an agent. It grades what that says from its last message.
fn told(environment: &Environment<'_>, prompt: &str, form: Option<&str>) -> String {
    if environment.takes_replies() { ReplyBy::Message.instruction(prompt, form) } else { prompt.to_owned() }
}

pub(crate) struct Rendered {
    pub(crate) facts: Facts,
    pub(crate) files: Files,
    pub(crate) warnings: Vec<String>,
    pub(crate) uninstallable: Vec<String>,
}

pub(crate) fn render(environment: &Environment<'_>, pin: bool) -> Result<Rendered, Error> {
    let (manifest, installs) = (environment.capture.manifest(), &environment.installs);
    let apt = base::apt_list(installs, manifest, pin)?;
    let (uninstallable, troubles): (Vec<_>, Vec<_>) = base::uninstallable(installs, manifest, &apt).into_iter().unzip();
    let app = manifest.package.as_ref().map_or("the app".into(), |it| format!("{} {}", it.name, it.version));
    let elsewhere = (!BASE.is(&manifest.distribution) && troubles.is_empty()).then(|| format!(
        "The capture was made on {} with {app}. The bundle installs Ubuntu 24.04's version, which may lay out its windows or write its files differently.",
        manifest.distribution.name
    ));
    let warnings = Vec::from_iter(elsewhere.into_iter().chain(environment.warnings.iter().cloned()));
    let mut values = values::describe(environment);
    (values["packages"], values["warnings"], values["uninstallable"]) = (json!(apt), json!(warnings), json!(troubles));
    let templates = rea_template::templates!("bundle": "env.toml", "eval.toml", "smoke.json", "task.json", "app.py", "verify.py", "SKILL.md", "README.md");
    let mut files = env_files(environment, &templates, &values)?;
    for (at, task) in environment.tasks.iter().enumerate() {
        values["task"] = values["tasks"][at].clone();
        files.extend(rows::files(environment, task, &templates, &values));
        files
            .extend(task_files((environment, task), &templates, &values).map(|(path, text)| (path, text.into_bytes())));
    }
    Ok(Rendered { facts: facts(environment), files, warnings: [troubles, warnings].concat(), uninstallable })
}

fn facts(environment: &Environment<'_>) -> Facts {
    let (manifest, installs) = (environment.capture.manifest(), &environment.installs);
    let desk = |start: &Start| Desk { windows: Vec::new(), ..start.desk.clone() };
    let own_starts =
        BTreeMap::from_iter(environment.starts.iter().filter_map(|it| Some((it.owner.clone()?, desk(it)))));
    let templates = environment.tasks.iter().filter(|it| !it.instances.is_empty());
    let templates = templates.map(|it| (it.validated.task.name.clone(), &it.instances));
    let instances = BTreeMap::from_iter(templates.clone().map(|(name, all)| (name, all.len())));
    Facts {
        format: Stored::Bundle.format(),
        name: manifest.name.clone(),
        evidence: environment.capture.id().to_owned(),
        distribution: manifest.distribution.clone(),
        package: manifest.package.clone(),
        packages: installs.wanted.iter().map(|it| bare(it).to_owned()).collect(),
        software: installs.software.clone(),
        desk: desk(&environment.starts[0]),
        own_starts,
        takes_replies: environment.takes_replies(),
        answer_forms: environment
            .tasks
            .iter()
            .map(|it| it.validated.task)
            .filter_map(|task| Some((task.name.clone(), task.answer_form()?)))
            .collect(),
        owned: environment.owned.clone(),
        tasks: environment.tasks.iter().map(|it| it.validated.task.name.clone()).collect(),
        instances,
        varied_seeds: templates.filter(|(_, all)| all[0].1.is_some()).map(|(name, _)| name).collect(),
        files: BTreeMap::new(),
    }
}

/// All that does not belong to one task.
fn env_files(environment: &Environment<'_>, templates: &Templates, values: &Value) -> Result<Files, Error> {
    let (name, software) = (&environment.capture.manifest().name, &environment.installs.software);
    let module = format!("{}.py", values["module"].as_str().unwrap_or_default());
    let rendered = |(path, template): (&str, &str)| (path.to_owned(), templates.render(template, values));
    let mut inside = Vec::from([("env.toml", "env.toml"), (&module, "app.py"), ("SKILL.md", "SKILL.md")].map(rendered));
    let modules = python::for_app(environment.tasks.iter().map(|proven| proven.validated.task));
    inside.extend(modules.files().map(|(path, source)| (path.to_owned(), source.to_owned())));
    inside.extend(environment.reads_images().then(|| ("requirements.txt".into(), "pillow>=9.4\n".into())));
    inside.extend((!environment.is_one_app()).then(|| ("starts.json".into(), format!("{:#}\n", values["starts"]))));
    inside.extend(software.sources.iter().enumerate().map(|(at, it)| (format!("vendor/key-{at}.asc"), it.key.clone())));
    inside.extend(
        (!software.debs.is_empty())
            .then(|| ("vendor/install.sh".into(), "#!/bin/sh\nexec dpkg --install vendor/*.deb\n".into())),
    );
    let mut inside = Vec::from_iter(inside.into_iter().map(|(path, text)| (path, text.into_bytes())));
    inside.extend(environment.starts[0].seed.files.clone());
    for deb in &software.debs {
        inside.push((deb_path(deb), std::fs::read(&deb.file).doing("read", &deb.file)?));
    }
    let outside =
        [("README.md", "README.md"), (&format!("evals/{name}.toml"), "eval.toml"), ("tasks/smoke.json", "smoke.json")];
    let outside = outside.map(rendered).map(|(path, text)| (path, text.into_bytes()));
    let mut files = Files::from_iter(inside.into_iter().map(|(path, bytes)| (format!("envs/{name}/{path}"), bytes)));
    files.extend(outside);
    for start in &environment.starts {
        if let Some(task) = &start.owner {
            files.extend(starts::artifact(name, task, &start.seed.files));
        }
    }
    Ok(files)
}

fn task_files(
    (environment, Proven { validated, .. }): (&Environment<'_>, &Proven<'_>),
    templates: &Templates,
    values: &Value,
) -> [(String, String); 3] {
    let (task, verifier) = (validated.task, templates.render("verify.py", values));
    let solution = Solution {
        format: Some(Stored::Bundle.format()),
        steps: validated.take.activity.steps.clone(),
        reply: task.right_reply(),
        near_misses: validated.near_misses(),
        wrong_replies: if environment.takes_replies() { validated.wrong_replies() } else { BTreeMap::new() },
        about: about(task),
    };
    [
        (format!("tasks/{}.json", task.name), templates.render("task.json", values)),
        (format!("witness/{}.yaml", task.name), rea_yaml::write(&solution)),
        (verifier_path(&task.name), verifier),
    ]
}
