//! The bundle's Python, which is real source under `templates/runtime`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

macro_rules! modules {
    ($package:literal: $($module:literal),*) => {
        &[$((
            concat!($package, "/", $module, ".py"),
            include_str!(concat!("../../../templates/runtime/", $package, "/", $module, ".py")),
        )),*]
    };
}

// Each module comes after those that it imports.
const VIEWS: &[(&str, &str)] = modules!("rea_views": "__init__", "base", "text", "xml_view", "plain", "sqlite_view",
    "image_view", "dconf_view", "office", "ooxml", "odf", "nested", "embedded", "lens", "reader", "files", "home");
const CHECKS: &[(&str, &str)] = modules!("rea_checks": "meaning", "pointer", "pattern", "compare", "outline", "outline_documents", "shapes",
    "rest", "answer", "grade", "settling", "instances", "verifier");
const APP: &[(&str, &str)] =
    modules!("rea_runtime": "__init__", "dconf", "xfconf", "seed", "windows", "launch", "data");

/// The files that go beside the app's module. None of them knows of checks.
pub(crate) fn app_runtime() -> impl Iterator<Item = (&'static str, &'static str)> {
    VIEWS.iter().chain(APP).copied()
}

/// The views and the checks as the parts of one file.
#[derive(Serialize)]
pub(crate) struct Joined {
    imports: String,
    body: String,
}

/// The modules import only whole names from each other, and no two define the same name, so joining them is a matter
/// of dropping those imports and gathering the others.
pub(crate) fn verifier_runtime() -> Joined {
    let (mut plain, mut named, mut body) = (BTreeSet::new(), BTreeMap::<&str, BTreeSet<&str>>::new(), String::new());
    for (name, source) in VIEWS.iter().chain(CHECKS).filter(|(name, _)| !name.ends_with("__init__.py")) {
        let (about, rest) = source[3..].split_once("\"\"\"\n").expect("a module starts with its docstring");
        let mut lines = rest.lines();
        let mut code = String::new();
        while let Some(line) = lines.next() {
            match line.strip_prefix("from ").and_then(|rest| rest.split_once(" import ")) {
                Some((_, "(")) => drop(lines.find(|line| *line == ")")),
                Some((module, _)) if module.starts_with('.') || module.starts_with("rea_") => {}
                Some((module, names)) => named.entry(module).or_default().extend(names.split(", ")),
                None if line.starts_with("import ") => drop(plain.insert(line)),
                None => code += &format!("{line}\n"),
            }
        }
        body += &format!("\n# {name}\n# {}\n\n{}\n\n", about.trim().replace('\n', "\n# "), code.trim());
    }
    let named = named
        .iter()
        .map(|(module, names)| format!("from {module} import {}", Vec::from_iter(names.iter().copied()).join(", ")));
    let imports = plain.iter().map(ToString::to_string).chain(named).collect::<Vec<_>>().join("\n");
    Joined { imports, body: body.trim_end().to_owned() + "\n" }
}
