//! What the templates are told of a capture and its tasks.

use rea_bundle::starts;
use rea_evidence::{When, lock_names};
use rea_template::quote;
use serde_json::{Value, json};

use super::told;
use crate::environment::{Environment, Proven, Start};
use crate::python;
use crate::waits::Waits;

const LISTED_SEED_FILES: usize = 30;

pub(super) fn describe(environment: &Environment<'_>) -> Value {
    let (capture, limits, shared) = (environment.capture, &environment.limits, &environment.starts[0]);
    let (manifest, window) = (capture.manifest(), shared.ready.last().cloned().unwrap_or_default());
    let capitalised =
        manifest.name.split('-').flat_map(|word| [word[..1].to_uppercase(), word[1..].to_owned()]).collect::<String>();
    let prefix = if manifest.name.starts_with(|first: char| first.is_ascii_digit()) { "App" } else { "" };
    let app = manifest.package.as_ref().map_or(&manifest.name, |package| &package.name);
    let summary = manifest.package.as_ref().map(|package| format!(" ({})", package.summary)).unwrap_or_default();
    let slowest_ms = manifest.checkpoints.iter().map(|checkpoint| checkpoint.activity.ready_ms).max().unwrap_or(0);
    let launch_window = match (&window.class, &manifest.main_window) {
        (class, Some(main)) if class.is_empty() => json!({"title": main.title}),
        (class, _) => json!({"class": class}),
    };
    let limits = json!({
        "view_bytes": limits.view_bytes, "depth": limits.depth, "archive_depth": limits.archive_depth,
        "archive_entries": limits.archive_entries, "state_files": limits.state_files.min(1 << 62),
    });
    let mut seeded = shared.seed.paths.clone();
    if seeded.len() > LISTED_SEED_FILES {
        seeded.sort_by_key(|path| path.starts_with('.'));
        seeded.splice(LISTED_SEED_FILES.., [format!("and {} more", shared.seed.paths.len() - LISTED_SEED_FILES)]);
    }
    // The app reads files itself only where the verifier lacks Pillow or a reader for them.
    let needs =
        environment.tasks.iter().map(|it| &it.needs).filter(|it| !it.formats.is_empty() || environment.reads_images());
    let mut watched = Vec::from_iter(needs.map(|needs| &needs.watched));
    watched.dedup();
    let software = &environment.installs.software;
    let sources =
        software.sources.iter().map(|it| json!({"apt": it.apt, "suite": it.suite, "components": it.components}));
    let has_varied_seed = |task: &Proven<'_>| task.instances.first().is_some_and(|(_, seed)| seed.is_some());
    let own_seeds = environment.tasks.iter().filter_map(|task| Some((task.start.clone()?, has_varied_seed(task))));
    let arch = manifest.package.iter().map(|it| it.architecture.as_str()).find(|it| *it != "all");
    json!({
        "owned": environment.owned, "images": environment.reads_images(), "dconf": environment.owns_dconf, "seeded": seeded,
        "respelled": Vec::from_iter(shared.seed.respelled.iter().map(|(path, _)| path)), "watched": watched,
        "tasks": Vec::from_iter(environment.tasks.iter().map(|task| describe_task(environment, task, &limits))),
        "base": software.base, "sources": Vec::from_iter(sources),
        "debs": Vec::from_iter(software.debs.iter().map(|it| &it.package)), "one_app": environment.is_one_app(),
        "starts": Vec::from_iter(environment.starts.iter().map(describe_start)), "replies": environment.takes_replies(),
        "has_starts": environment.starts.len() > 1 || environment.tasks.iter().any(|it| !it.instances.is_empty()),
        "arch": arch.unwrap_or(if cfg!(target_arch = "aarch64") { "arm64" } else { "amd64" }),
        "name": manifest.name, "module": format!("{}_app", manifest.name.replace('-', "_")), "class": format!("{prefix}{capitalised}App"),
        "app": app, "skill_description": format!("Work in {app}{summary}, which is open on this desktop."),
        "evidence": capture.id(), "distribution": manifest.distribution.name, "package": manifest.package,
        "command": manifest.command, "command_line": quote::shell(&manifest.command),
        "documents": Vec::from_iter(manifest.command.iter().skip(1).filter(|word| environment.starts.iter().all(|it| it.state.entries().contains_key(*word)))),
        "window": window, "launch_window": launch_window, "ready_seconds": (slowest_ms / 100).max(120),
        "limits": limits, "locks": lock_names(), "own_seeds": Value::from_iter(own_seeds),
    })
}

/// `rea_runtime/launch.py` reads these.
fn describe_start(start: &Start) -> Value {
    let mut windows = start.ready.iter();
    let app = |app: &rea_evidence::Launch| {
        let window = (app.start == When::Boot).then(|| windows.next()).flatten();
        json!({"command": app.command, "line": quote::shell(&app.command), "window": window})
    };
    let services = start.desk.services.iter().map(|command| json!({"command": command, "line": quote::shell(command)}));
    json!({"name": start.owner.clone().unwrap_or_default(), "services": Vec::from_iter(services), "apps": Vec::from_iter(start.desk.apps.iter().map(app))})
}

fn describe_task(
    environment: &Environment<'_>,
    Proven { validated, needs, start, instances }: &Proven<'_>,
    limits: &Value,
) -> Value {
    let capture = validated.capture;
    let (task, files) = (validated.task, validated.task.files());
    let Waits { delay_s, quiet_s, patience_s, give_up_s } = Waits::of(validated);
    let checks = task.checks.iter().zip(&validated.verdicts[0].1).map(|(check, on_seed)| {
        let description = check.description.clone().unwrap_or_else(|| match check.file.as_str() {
            "" => on_seed.expected.clone(),
            file => format!("{file} has {}", on_seed.expected),
        });
        json!({"id": check.id, "role": check.role(), "description": description, "unreviewed": check.is_unreviewed()})
    });
    json!({
        "name": task.name, "prompt": task.prompt, "start": start, "instances": instances.len(),
        "patches": Vec::from_iter(instances.iter().map(|(it, _)| json!(format!("{} {}\n", it.row.index, json!(it.row.patch))).to_string())),
        "told": told(environment, &task.prompt, task.answer_form().as_deref()),
        "loads": Vec::from_iter(start.as_deref().map(starts::artifact_of)),
        "checks": Vec::from_iter(checks), "grading": quote::python(&json!(task.for_grading())),
        "settings": {"app": capture.manifest().name, "files": files, "delay_s": delay_s, "quiet_s": quiet_s, "patience_s": patience_s, "give_up_s": give_up_s, "images": task.reads_images(), "read_by_app": needs.formats, "limits": limits},
        "modules": python::for_verifier(validated).embedded(),
    })
}
