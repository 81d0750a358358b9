//! The bundle's Python, which is real source under `templates/runtime`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

// Each module comes after those that it imports.
const VIEWS: &str = "base text xml_view plain sqlite_view image_view dconf_view office ooxml odf nested embedded lens \
    reader files home";
const ANSWERS: &str = "quantities moments echoes frames answer";
const CHECKS: &str = "meaning pointer pattern compare records outline outline_documents shapes rest grade settling \
    instances verifier";

/// The files that go beside the app's module, by their path there. None of them knows of checks.
pub(crate) fn app_runtime() -> impl Iterator<Item = (String, &'static str)> {
    let files = |package| {
        rea_python::sources(package).into_iter().map(move |(file, source)| (format!("{package}/{file}"), source))
    };
    files("rea_views").chain(files("rea_runtime"))
}

fn modules(package: &'static str, names: &'static str) -> impl Iterator<Item = (String, &'static str)> {
    let sources = rea_python::sources(package);
    names.split(' ').map(move |name| (format!("{package}/{name}.py"), sources[format!("{name}.py").as_str()]))
}

/// The views and the checks as the parts of one file.
#[derive(Serialize)]
pub(crate) struct Joined {
    imports: String,
    body: String,
}

pub(crate) fn verifier_runtime() -> Joined {
    joined(modules("rea_views", VIEWS).chain(modules("rea_checks", ANSWERS)).chain(modules("rea_checks", CHECKS)))
}

/// A stored `verify.py`. One that searches a reply's words for its answer pays for wrong replies, so it is given the
/// typed comparison, under names of its own.
pub(crate) fn with_typed_answers(verifier: String) -> String {
    if !verifier.contains("def answer_flaw(accepted: list[str], ") {
        return verifier;
    }
    let Joined { imports, body } = joined(modules("rea_checks", ANSWERS));
    let source = serde_json::Value::from(format!("{imports}\n{body}"));
    format!(
        "{verifier}\nTYPED = {{'Json': Json}}\nexec({source}, TYPED)\n\
         answer_flaw = lambda accepted, reply, prompt: TYPED['answer_flaw']({{'accept': accepted}}, reply, prompt)\n"
    )
}

/// The modules import only whole names from each other, and no two define the same name, so joining them is a matter
/// of dropping those imports and gathering the others.
fn joined(modules: impl Iterator<Item = (String, &'static str)>) -> Joined {
    let (mut plain, mut named, mut body) = (BTreeSet::new(), BTreeMap::<&str, BTreeSet<&str>>::new(), String::new());
    for (name, source) in modules {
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
