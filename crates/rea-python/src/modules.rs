//! The Python modules that are built into rea, and choosing those that a bundle needs.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use serde::Serialize;

static RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../templates/runtime");

/// The text of a file below `templates/runtime`, such as `rea_documents/formats.json`.
pub fn source(path: &str) -> &'static str {
    RUNTIME.get_file(path).and_then(|file| file.contents_utf8()).unwrap_or_else(|| panic!("rea has no {path}"))
}

/// The Python source of `EmbeddedModules`, which imports modules from strings in place of files.
pub(crate) fn loader() -> &'static str {
    source("rea_embedded.py")
}

/// A choice of the files below `templates/runtime`, by path.
#[derive(Debug, Default, Serialize)]
pub struct Modules(BTreeMap<String, &'static str>);

impl Modules {
    /// Returns every module that the Python worker may import.
    pub fn all() -> Self {
        let mut all = Self::default();
        for package in ["rea_views", "rea_documents", "rea_checks", "rea_goals", "rea_drafting", "rea_worker"] {
            all.add_package(package);
        }
        all.add("rea_format1.py");
        all
    }

    /// Adds every file of a package.
    pub fn add_package(&mut self, package: &str) {
        for file in RUNTIME.get_dir(package).into_iter().flat_map(Dir::files) {
            self.add(&file.path().to_string_lossy());
        }
    }

    /// Adds a file, and every module that it imports at its top level. Imports inside functions are not followed.
    pub fn add(&mut self, path: &str) {
        if self.0.insert(path.to_owned(), source(path)).is_some() {
            return;
        }
        let package = path.split_once('/').map(|(package, _)| package);
        if let Some(package) = package {
            self.add(&format!("{package}/__init__.py"));
        }
        for line in source(path).lines() {
            let Some((module, _)) = line.strip_prefix("from ").and_then(|rest| rest.split_once(' ')) else { continue };
            if let Some(package) = package
                && let Some(sibling) = module.strip_prefix('.')
            {
                self.add(&format!("{package}/{sibling}.py"));
            } else if module.starts_with("rea_") {
                self.add(&format!("{}.py", module.replace('.', "/")));
            }
        }
    }

    /// The path and the source of each chosen file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.0.iter().map(|(path, text)| (path.as_str(), *text))
    }

    /// Returns self-contained Python that defines `MODULES`, whose `load` method imports any of the chosen modules.
    pub fn embedded(&self) -> String {
        let mut python = format!("{}\n\nMODULES = EmbeddedModules({{\n", loader());
        for (path, text) in self.files() {
            python += &format!("\n\"{path}\": r'''{text}''',\n");
        }
        python + "})\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_module_ends_the_quotes_that_it_is_embedded_in() {
        assert_eq!(Modules::all().files().find(|(_, text)| text.contains("'''")), None);
    }

    #[test]
    fn a_module_brings_what_it_imports_and_no_more() {
        let mut modules = Modules::default();
        modules.add("rea_documents/pdf.py");
        let names = Vec::from_iter(modules.files().map(|(path, _)| path.trim_start_matches("rea_documents/")));
        assert_eq!(names, ["__init__.py", "common.py", "pdf.py", "readers.py", "units.py"]);
    }
}
