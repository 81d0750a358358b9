//! The values that the bundle's templates are filled in with.

use rea_bundle::{ReplyBy, starts};
use rea_check::Bound;
use rea_core::Limits;
use rea_evidence::{When, World, lock_names};
use rea_template::quote;
use serde_json::{Map, Value, json};

use crate::about::goals_as_markdown;
use crate::environment::{Environment, Proven, Start};
use crate::python;
use crate::seed::Seed;
use crate::validate::Validated;
use crate::waits::Waits;

/// The most files of the seed that the README lists.
const LISTED_SEED_FILES: usize = 30;

/// Returns the text that agentenv gives an agent: `prompt` and, if any task takes a reply, how to reply in a message.
pub(super) fn instruction(environment: &Environment<'_>, prompt: &str, form: Option<&str>) -> String {
    if environment.takes_replies() { ReplyBy::Message.instruction(prompt, form) } else { prompt.to_owned() }
}

/// Returns the values for the whole environment, with those of each task under `tasks`.
pub(super) fn describe(environment: &Environment<'_>) -> Value {
    let Environment { capture, starts, tasks, .. } = environment;
    let manifest = capture.manifest();
    let software = &environment.installs.software;
    let shared = &starts[0];

    let app = manifest.package.as_ref().map_or(&manifest.name, |package| &package.name);
    let summary = manifest.package.as_ref().map(|package| format!(" ({})", package.summary)).unwrap_or_default();
    let slowest_ms = manifest.checkpoints.iter().map(|checkpoint| checkpoint.activity.ready_ms).max().unwrap_or(0);
    let window = shared.ready.last().cloned().unwrap_or_default();
    let launch_window = match &manifest.main_window {
        Some(main) if window.class.is_empty() => json!({"title": main.title}),
        _ => json!({"class": window.class}),
    };
    let arch = match &manifest.package {
        Some(package) if package.architecture != "all" => package.architecture.as_str(),
        _ if cfg!(target_arch = "aarch64") => "arm64",
        _ => "amd64",
    };
    let is_in_every_seed = |path: &str| starts.iter().all(|start| start.state.entries().contains_key(path));
    let documents: Vec<_> = manifest.command.iter().skip(1).filter(|word| is_in_every_seed(word)).collect();
    let respelled: Vec<_> = shared.seed.respelled.iter().map(|respelled| &respelled.path).collect();
    let described_tasks: Vec<_> = tasks.iter().map(|task| describe_task(environment, task)).collect();
    let described_starts: Vec<_> = starts.iter().map(describe_start).collect();
    let debs: Vec<_> = software.debs.iter().map(|deb| &deb.package).collect();
    let mut sources = Vec::new();
    for source in &software.sources {
        sources.push(json!({"apt": source.apt, "suite": source.suite, "components": source.components}));
    }
    let own_seeds: Map<_, _> =
        tasks.iter().filter_map(|task| Some((task.start.clone()?, task.has_varied_seed().into()))).collect();
    json!({
        "owned": environment.owned,
        "unreviewed": environment.unreviewed(),
        "images": environment.reads_images(),
        "dconf": environment.owns_dconf,
        "seeded": listed_files(&shared.seed),
        "respelled": respelled,
        "watched": watched(environment),
        "tasks": described_tasks,
        "base": software.base,
        "today": manifest.world.today,
        "timezone": manifest.world.zone_name(),
        "screen": manifest.world.screen_size(),
        "computer_settings": computer_settings(&manifest.world),
        "sources": sources,
        "debs": debs,
        "one_app": environment.is_one_app(),
        "starts": described_starts,
        "replies": environment.takes_replies(),
        "has_starts": starts.len() > 1 || tasks.iter().any(|task| !task.instances.is_empty()),
        "arch": arch,
        "name": manifest.name,
        "module": module_name(&manifest.name),
        "class": class_name(&manifest.name),
        "app": app,
        "skill_description": format!("Work in {app}{summary}, which is open on this desktop."),
        "evidence": capture.id(),
        "distribution": manifest.distribution.name,
        "package": manifest.package,
        "command": manifest.command,
        "command_line": quote::shell(&manifest.command),
        "documents": documents,
        "window": window,
        "launch_window": launch_window,
        "ready_seconds": (slowest_ms / 100).max(120),
        "limits": describe_limits(&environment.limits),
        "locks": lock_names(),
        "own_seeds": own_seeds,
    })
}

/// Returns what a `deploy_env` step must set on agentenv's computer, as JSON, or `None` if its defaults will do.
fn computer_settings(world: &World) -> Option<String> {
    let mut settings = Map::new();
    if let Some(screen) = world.screen {
        settings.insert("resolution".into(), json!(screen));
    }
    if let Some(zone) = &world.timezone {
        settings.insert("timezone".into(), json!(zone));
    }
    if settings.is_empty() { None } else { Some(json!(settings).to_string()) }
}

/// Returns the name of an environment's Python module: `my_notes_app` for `my-notes`.
pub(super) fn module_name(environment: &str) -> String {
    format!("{}_app", environment.replace('-', "_"))
}

/// Returns the name of an environment's Python class: `MyNotesApp` for `my-notes`, and `App2048App` for `2048`.
fn class_name(environment: &str) -> String {
    let prefix = if environment.starts_with(|first: char| first.is_ascii_digit()) { "App" } else { "" };
    let words: String = environment.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
    format!("{prefix}{words}App")
}

fn describe_limits(limits: &Limits) -> Value {
    json!({
        "view_bytes": limits.view_bytes,
        "depth": limits.depth,
        "archive_depth": limits.archive_depth,
        "archive_entries": limits.archive_entries,
        "state_files": limits.state_files.min(1 << 62),
    })
}

/// Returns the seed's files for the README. A list that is too long is cut, and loses its hidden files first.
fn listed_files(seed: &Seed) -> Vec<String> {
    let mut listed = seed.paths.clone();
    if listed.len() > LISTED_SEED_FILES {
        listed.sort_by_key(|path| path.starts_with('.'));
        listed.truncate(LISTED_SEED_FILES);
        listed.push(format!("and {} more", seed.paths.len() - LISTED_SEED_FILES));
    }
    listed
}

/// Returns the files that the bundle's app module reads for the verifiers, which lack Pillow and the external readers.
fn watched<'a>(environment: &'a Environment<'_>) -> Vec<&'a Value> {
    let mut watched = Vec::new();
    for Proven { needs, .. } in &environment.tasks {
        if !needs.formats.is_empty() || environment.reads_images() {
            watched.push(&needs.watched);
        }
    }
    watched.dedup();
    watched
}

/// Returns a start's entry in `starts.json`, which `rea_runtime/launch.py` reads.
fn describe_start(start: &Start) -> Value {
    let mut services = Vec::new();
    for command in &start.desk.services {
        services.push(json!({"command": command, "line": quote::shell(command)}));
    }
    let mut windows = start.ready.iter();
    let mut apps = Vec::new();
    for app in &start.desk.apps {
        let window = if app.start == When::Boot { windows.next() } else { None };
        apps.push(json!({"command": app.command, "line": quote::shell(&app.command), "window": window}));
    }
    json!({"name": start.owner.as_deref().unwrap_or_default(), "services": services, "apps": apps})
}

fn describe_task(environment: &Environment<'_>, proven: &Proven<'_>) -> Value {
    let Proven { validated, needs, start, instances, .. } = proven;
    let task = validated.task;
    let waits = Waits::of(validated);
    let loads: Vec<_> = start.iter().map(|start| starts::artifact_of(start)).collect();
    let mut patches = Vec::new();
    for variant in instances {
        let line = format!("{} {}\n", variant.row.index, json!(variant.row.patch));
        // A JSON string is also a Python string literal.
        patches.push(json!(line).to_string());
    }
    let mut settings = json!({
        "app": validated.capture.manifest().name,
        "files": task.files(),
        "delay_s": waits.delay_s,
        "quiet_s": waits.quiet_s,
        "patience_s": waits.patience_s,
        "give_up_s": waits.give_up_s,
        "images": proven.packed.reads_images(),
        "read_by_app": needs.formats,
        "limits": describe_limits(&environment.limits),
    });
    if task.bound.is_some() {
        settings["captured"] = captured_names(environment);
    }
    json!({
        "name": task.name,
        "prompt": task.prompt,
        "start": start,
        "instances": instances.len(),
        "patches": patches,
        "told": instruction(environment, &task.prompt, task.answer_form().as_deref()),
        "loads": loads,
        "checks": describe_checks(validated),
        "goals": goals_as_markdown(task),
        "open": task.open,
        "has_python": task.bound.iter().any(Bound::has_python),
        "recalculates": task.bound.iter().any(|bound| bound.recalculates),
        "grading": quote::python(&json!(proven.packed.for_grading())),
        "settings": settings,
        "modules": python::for_verifier(&proven.packed, &validated.end, !instances.is_empty()).embedded(),
    })
}

/// Returns the capture's `host` and `home`. A verifier puts its computer's own in their place, as the seed does.
fn captured_names(environment: &Environment<'_>) -> Value {
    let identity = &environment.capture.manifest().computer;
    let mut respelled = environment.starts.iter().flat_map(|start| &start.seed.respelled);
    let mut names = json!({"home": identity.home});
    // A real machine's host name may be just a word, unless the app was seen to write it.
    if identity.sandboxed || respelled.any(|file| file.has_host) {
        names["host"] = json!(identity.host);
    }
    names
}

fn describe_checks(validated: &Validated<'_>) -> Vec<Value> {
    let mut checks = Vec::new();
    for (check, verdict) in validated.task.checks.iter().zip(validated.on_seed()) {
        let description = match &check.description {
            Some(description) => description.clone(),
            None if check.file.is_empty() => verdict.expected.clone(),
            None => format!("{} has {}", check.file, verdict.expected),
        };
        checks.push(json!({
            "id": check.id,
            "role": check.role(),
            "description": description,
            "unreviewed": validated.task.is_unreviewed(check),
        }));
    }
    checks
}
