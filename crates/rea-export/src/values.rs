//! What the templates are told of a capture and its tasks.

use rea_evidence::{Capture, Limits, Role, State, Window, is_within};
use serde_json::{Value, json};

use crate::quote;
use crate::readers::Needs;
use crate::validate::Validated;

/// How long the checked files must hold still, unless the capture saw a later write.
const QUIET_SECONDS: u64 = 3;

/// The templates' values that come from the capture alone.
pub(crate) fn describe(capture: &Capture, seed: &State, window: &Window, limits: &Limits) -> Value {
    let manifest = capture.manifest();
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
    json!({
        "name": manifest.name, "module": format!("{}_app", manifest.name.replace('-', "_")), "class": format!("{prefix}{capitalised}App"),
        "app": app, "skill_description": format!("Work in {app}{summary}, which is open on this desktop."),
        "evidence": capture.id(), "distribution": manifest.distribution.name, "package": manifest.package,
        "command": manifest.command, "command_line": quote::shell(&manifest.command),
        "documents": Vec::from_iter(manifest.command.iter().skip(1).filter(|word| seed.entries().contains_key(*word))),
        "window": window, "launch_window": launch_window, "ready_seconds": (slowest_ms / 100).max(120),
        "limits": {
            "view_bytes": limits.view_bytes, "depth": limits.depth, "archive_depth": limits.archive_depth,
            "archive_entries": limits.archive_entries, "state_files": limits.state_files.min(1 << 62),
        },
    })
}

pub(crate) fn describe_task(capture: &Capture, validated: &Validated<'_>, needs: &Needs, limits: &Value) -> Value {
    let (task, files) = (validated.task, validated.task.files());
    let is_checked = |path: &str| files.iter().any(|file| is_within(path, file));
    let takes = capture.takes(validated.recorded_as(), Role::Right);
    let delays = takes.filter_map(|take| take.activity.last_write(is_checked)).map(|(_, delay)| delay);
    // Half as long again as the latest write that was seen.
    let delay_ms = delays.max().unwrap_or(0) * 3 / 2;
    let (delay, quiet) = (delay_ms.div_ceil(100) as f64 / 10.0, delay_ms.div_ceil(1000).max(QUIET_SECONDS));
    let checks = task.checks.iter().zip(&validated.verdicts[0].1).map(|(check, on_seed)| {
        let description =
            check.description.clone().unwrap_or_else(|| format!("{} has {}", check.file, on_seed.expected));
        json!({"id": check.id, "role": check.role(), "description": description, "unreviewed": check.is_unreviewed()})
    });
    json!({
        "name": task.name, "prompt": task.prompt, "checks": Vec::from_iter(checks), "grading": quote::python(&json!(task.for_grading())),
        "settings": {"app": capture.manifest().name, "files": files, "delay_s": delay, "quiet_s": quiet, "give_up_s": quiet * 5, "images": task.reads_images(), "read_by_app": needs.formats, "limits": limits},
        "documents": needs.watched.as_ref().map(|_| rea_view::document_sources()),
    })
}
