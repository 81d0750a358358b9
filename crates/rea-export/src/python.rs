//! Which modules of `templates/runtime` go into a bundle's app, and which into each verifier.

use rea_check::{Check, Task, Test};
use rea_evidence::Entry;
use rea_python::Modules;
use rea_view::Format;

use crate::validate::Validated;

/// The Python module that reads files as views for tasks of format 1.
const FROZEN_VIEWS: &str = "rea_format1.py";

/// Returns the modules that the bundle's app module imports. They can read any file as a view, and hold no checks.
pub(crate) fn for_app<'a>(mut tasks: impl Iterator<Item = &'a Task>) -> Modules {
    let mut modules = Modules::default();
    for package in ["rea_runtime", "rea_views", "rea_documents"] {
        modules.add_package(package);
    }
    if tasks.any(|task| task.lens().version == 1) {
        modules.add(FROZEN_VIEWS);
    }
    modules
}

/// Returns the modules that a task's verifier may need, whatever files an agent leaves.
pub(crate) fn for_verifier(validated: &Validated<'_>) -> Modules {
    let task = validated.task;
    let mut modules = Modules::default();
    modules.add("rea_checks/verifier.py");
    modules.add("rea_documents/formats.json");
    if task.lens().version == 1 {
        modules.add(FROZEN_VIEWS);
    }
    if task.bound.is_some() {
        modules.add_package("rea_goals");
        add_format(&mut modules, None);
    }
    for check in task.checks.iter().flat_map(Check::with_options) {
        match &check.test {
            Test::Reply(_) => modules.add("rea_checks/answer.py"),
            Test::OutlineHas(_) | Test::OutlineUnchanged(_) => modules.add("rea_checks/outlined.py"),
            _ => {}
        }
        if check.reading().is_some_and(|reading| reading.inside.is_some()) {
            add_format(&mut modules, None);
        }
    }
    for (path, pinned) in task.readings() {
        // A folder's view has only names and digests, so it needs no module for a format.
        if !matches!(validated.end.entries().get(path), Some(Entry::Folder { .. })) {
            add_format(&mut modules, pinned);
        }
    }
    modules
}

/// Adds the modules that read the format `pinned`. With no format, or an archive's, it adds those of every format.
fn add_format(modules: &mut Modules, pinned: Option<Format>) {
    let Some(format) = pinned.filter(|format| !matches!(format, Format::Zip | Format::Tar)) else {
        modules.add_package("rea_views");
        modules.add_package("rea_documents");
        return;
    };
    let name = format.name();
    match format {
        Format::Sqlite | Format::Dconf => modules.add(&format!("rea_views/{name}_view.py")),
        Format::Xlsx | Format::Ods | Format::Docx | Format::Odt | Format::Pptx | Format::Odp => {
            for module in ["views", "office", name] {
                modules.add(&format!("rea_documents/{module}.py"));
            }
        }
        Format::Csv
        | Format::Dxf
        | Format::Ical
        | Format::Po
        | Format::Pdf
        | Format::Media
        | Format::Yaml
        | Format::Named => {
            for module in ["views", name] {
                modules.add(&format!("rea_documents/{module}.py"));
            }
        }
        _ => {}
    }
}
