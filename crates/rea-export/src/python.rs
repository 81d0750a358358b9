//! Which modules of `templates/runtime` go into a bundle's app, and which into each verifier.

use rea_check::{Bound, Check, Task, Test};
use rea_evidence::{Entry, State};
use rea_python::{Modules, source};
use rea_view::Format;

/// The Python module that reads files as views for tasks of format 1.
const FROZEN_VIEWS: &str = "rea_format1.py";
/// The modules that have LibreOffice recalculate a workbook. They know nothing of a task.
const RECALCULATING: [&str; 2] = ["rea_goals/office.py", "rea_goals/recalculate.py"];

/// Returns the modules that the bundle's app module imports. They can read any file as a view, and hold no checks.
pub(crate) fn for_app<'a>(tasks: impl Iterator<Item = &'a Task>) -> Modules {
    let mut modules = Modules::default();
    for package in ["rea_runtime", "rea_views", "rea_documents"] {
        modules.add_package(package);
    }
    for task in tasks {
        if task.lens().version == 1 {
            modules.add(FROZEN_VIEWS);
        }
        if task.bound.iter().any(|bound| bound.recalculates) {
            for path in RECALCULATING {
                modules.add(path);
            }
        }
    }
    modules
}

/// Returns the modules that a task's verifier may need, whatever files an agent leaves. `task` has been packed, and
/// `end` is the home after its demonstration.
pub(crate) fn for_verifier(task: &Task, end: &State, has_instances: bool) -> Modules {
    let mut modules = Modules::default();
    modules.add("rea_checks/verifier.py");
    modules.add("rea_documents/formats.json");
    if has_instances {
        modules.add("rea_checks/instances.py");
    }
    if task.lens().version == 1 {
        modules.add(FROZEN_VIEWS);
    }
    if let Some(bound) = &task.bound {
        add_goals(&mut modules, bound);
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
        if !matches!(end.entries().get(path), Some(Entry::Folder { .. })) {
            add_format(&mut modules, pinned);
        }
    }
    modules
}

/// Adds the language of goals, without the parts that `bound` does not use.
fn add_goals(modules: &mut Modules, bound: &Bound) {
    let formats = Vec::from_iter(bound.formats.values().chain(&bound.other_formats).copied());
    let is_document = |format: &Format| {
        use Format::{Docx, Odp, Ods, Odt, Pdf, Pptx, Xlsx};
        matches!(format, Xlsx | Ods | Docx | Odt | Pptx | Odp | Pdf | Format::Zip | Format::Tar)
    };
    let optional = [
        ("formulas", bound.recalculates),
        ("office", bound.recalculates),
        ("chain_attempt", bound.task.get("of").is_some()),
        ("python_goals", bound.has_python()),
        ("exports", bound.task.to_string().contains("same_as")),
        ("outline_office", bound.has_python() || formats.iter().any(is_document)),
    ];
    let mut waiting = vec!["packed"];
    if bound.recalculates {
        waiting.extend(["remote", "recalculate"]);
    }
    if bound.has_python() {
        waiting.push("python_runner");
        // A function gets every file in the folders that it answers for, in whatever format.
        add_format(modules, None);
    }
    // An import inside a function is followed too, unless it is of a part that the task does not use.
    let mut seen = Vec::new();
    while let Some(name) = waiting.pop() {
        if seen.contains(&name) || optional.contains(&(name, false)) {
            continue;
        }
        seen.push(name);
        let path = format!("rea_goals/{name}.py");
        modules.add(&path);
        let imports = source(&path).lines().filter_map(|line| line.trim_start().strip_prefix("from ."));
        waiting.extend(imports.filter_map(|rest| rest.split(' ').next()));
    }
    for format in &bound.other_formats {
        add_format(modules, Some(*format));
    }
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
