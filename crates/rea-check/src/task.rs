//! The task file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rea_core::{Error, Stored};
use rea_view::{Format, Lens, Pointer};
use serde::{Deserialize, Serialize};

use crate::{Check, Question, Test, comments, paths};

/// A value that checks read from the graded state, such as the id of the account with a given name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    /// The path in the home.
    pub file: String,
    /// What to read the file as.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    /// Where the value is. An element stands for its text.
    pub pointer: String,
}

/// A prompt, and the checks that grade an attempt at it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a task with `name`, `prompt` and `checks`")]
pub struct Task {
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<u64>,
    /// The task's name.
    pub name: String,
    /// What the agent is told.
    pub prompt: String,
    /// The programs that read files which rea does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readers: Vec<rea_evidence::NamedReader>,
    /// Values that the checks refer to by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub lookups: BTreeMap<String, Lookup>,
    /// All must pass.
    pub checks: Vec<Check>,
    /// The ids of drafted checks that a person threw out, which drafting again leaves out too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub discarded: Vec<String>,
    /// The ids of the checks in the last draft, which tells a check deleted by hand from a new one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drafted: Vec<String>,
    /// What the last draft could not decide.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
    /// The author's choices, by question. They hold for later drafts.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, String>,
    /// What its file's author may not have meant as it was read, in sentences.
    #[serde(skip)]
    pub doubts: Vec<String>,
}

impl Task {
    /// A task with no checks yet.
    pub fn new(name: &str, prompt: &str) -> Self {
        let (lookups, checks, discarded, drafted, questions, answers, doubts) = Default::default();
        Self {
            format: Some(Stored::Task.format()),
            readers: Vec::new(),
            name: name.to_owned(),
            prompt: prompt.to_owned(),
            lookups,
            checks,
            discarded,
            drafted,
            questions,
            answers,
            doubts,
        }
    }

    /// Reads and validates a task file.
    pub fn load(file: &Path) -> Result<Self, Error> {
        let (task, mut doubts) = rea_yaml::read_stored::<Self>(file, Stored::Task)?;
        let task = task.validated().map_err(|problem| problem.in_file(file))?;
        doubts.extend(paths::doubts(&task).map(|doubt| format!("{}: {doubt}.", file.display())));
        Ok(Self { doubts, ..task })
    }

    /// Reads and validates the text of a task file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        rea_yaml::parse_stored::<Self>(text, Stored::Task)?.0.validated()
    }

    /// Writes the task as JSON if the name ends in `.json`, else as YAML with the comments that the file had.
    pub fn save(&self, file: &Path) -> Result<(), Error> {
        let text = if file.extension().is_some_and(|extension| extension == "json") {
            format!("{:#}\n", serde_json::json!(self))
        } else {
            let old = std::fs::read(file).ok().and_then(|bytes| rea_core::text::lines_of(&bytes)).unwrap_or_default();
            comments::carry_over(&old, &rea_yaml::write(self))
        };
        rea_core::write_atomically(file, text.as_bytes())
    }

    /// How its checks see files.
    pub fn lens(&self) -> Lens {
        Lens { version: self.format.unwrap_or(Stored::Task.format()), readers: self.readers.clone() }
    }

    /// The same checks, read in the newest views.
    pub fn in_newest_format(&self) -> Self {
        self.in_format(Stored::Task.format())
    }

    /// The same checks, read in the views of `format`.
    pub fn in_format(&self, format: u64) -> Self {
        Self { format: Some(format), ..self.clone() }
    }

    /// Whether its file has a `format`.
    pub fn names_format(&self) -> bool {
        self.format.is_some()
    }

    /// A task that has only `check`, with the lookups and the readers of this one.
    pub fn with_only(&self, check: &Check) -> Self {
        let (lookups, readers) = (self.lookups.clone(), self.readers.clone());
        Self {
            format: self.format,
            lookups,
            readers,
            checks: vec![check.clone()],
            ..Self::new(&self.name, &self.prompt)
        }
    }

    /// Each file that grading reads into as more than lines, with the format that it pins.
    pub fn readings(&self) -> Vec<(&str, Option<Format>)> {
        use Test::{AllOf, AnyOf, FileAbsent, FilePresent, LineCount, LinesAbsent, LinesPresent, Reply, TextMatches};
        let is_shallow = |test: &Test| {
            matches!(
                test,
                FilePresent
                    | FileAbsent
                    | LinesPresent(_)
                    | LinesAbsent(_)
                    | LineCount(..)
                    | AnyOf(_)
                    | AllOf(_)
                    | Reply(_)
                    | TextMatches { pointer: None, .. }
            )
        };
        let checks = self.checks.iter().flat_map(Check::with_options).filter(|check| !is_shallow(&check.test));
        let looked_up = self.lookups.values().map(|lookup| (lookup.file.as_str(), lookup.format));
        let mut all = Vec::from_iter(checks.map(|check| (check.file.as_str(), check.format)).chain(looked_up));
        all.sort_by_key(|(file, format)| (*file, format.map(Format::name)));
        all.dedup();
        all
    }

    /// What it wants to be told, if it is a question or cannot be done.
    pub fn expected(&self) -> Option<&rea_evidence::Expected> {
        let mut checks = self.checks.iter().flat_map(Check::with_options);
        checks.find_map(|check| if let Test::Reply(expected) = &check.test { Some(expected) } else { None })
    }

    /// What an agent must be told of the form of this task's own answer, if anything.
    pub fn answer_form(&self) -> Option<String> {
        if let Some(rea_evidence::Expected::Answer(answer)) = self.expected() { answer.form() } else { None }
    }

    /// A reply that goes with doing it rightly.
    pub fn right_reply(&self) -> rea_evidence::Reply {
        self.expected().map(rea_evidence::Expected::right).unwrap_or_default()
    }

    /// Every path that grading reads.
    pub fn files(&self) -> BTreeSet<&str> {
        let checked = self.checks.iter().flat_map(Check::with_options).map(|check| check.file.as_str());
        checked
            .chain(self.lookups.values().map(|lookup| lookup.file.as_str()))
            .filter(|file| !file.is_empty())
            .collect()
    }

    /// Forgets the lookups that no check and no other lookup uses.
    pub fn drop_unused_lookups(&mut self) {
        let checks = self.checks.iter().flat_map(Check::with_options);
        let pointers: Vec<_> =
            self.lookups.values().filter_map(|lookup| Pointer::parse(&lookup.pointer).ok()).collect();
        let used: BTreeSet<_> =
            checks.flat_map(Check::lookups).chain(pointers.iter().flat_map(Pointer::lookups)).collect();
        self.lookups.retain(|name, _| used.contains(name.as_str()));
    }

    /// Whether a verdict can depend on the pixels of an image.
    pub fn reads_images(&self) -> bool {
        fn has_grid(value: &rea_view::Value) -> bool {
            value.get("grid").is_some() && value.get("width").is_some()
                || value.members().iter().chain(value.fields().iter().map(|(_, field)| field)).any(has_grid)
        }
        let may_hold_images = |check: &Check, reading: &rea_view::outline::Reading| {
            matches!(check.format, Some(Format::Zip | Format::Tar)) || reading.inside.is_some()
        };
        self.checks.iter().flat_map(Check::with_options).any(|check| match &check.test {
            Test::ImageSimilar { .. } => true,
            _ if check.format == Some(Format::Image) => true,
            Test::OutlineHas(found) => may_hold_images(check, &found.reading),
            Test::OutlineUnchanged(rest) => may_hold_images(check, &rest.reading),
            Test::Unchanged(kept) => has_grid(&kept.expect),
            _ => false,
        })
    }

    /// The task as a grader needs it, without what drafting and review keep in it.
    pub fn for_grading(&self) -> Self {
        let bare = |check: &Check| Check { why: None, drafted: None, reviewed: false, ..check.clone() };
        Self {
            checks: self.checks.iter().map(bare).collect(),
            discarded: Vec::new(),
            drafted: Vec::new(),
            questions: Vec::new(),
            answers: BTreeMap::new(),
            ..self.clone()
        }
    }

    /// Refuses a task that could not be graded.
    pub fn validated(mut self) -> Result<Self, Error> {
        if self.checks.is_empty() {
            return Err(Error::input("it has no checks, so nothing could fail"));
        }
        if self.format == Some(1) && !self.readers.is_empty() {
            return Err(Error::input("only a task of format 2 has `readers`").hint("add the line `format: 2`"));
        }
        let mut ids = BTreeSet::new();
        for (at, check) in self.checks.iter().enumerate() {
            if check.id.is_empty() {
                return Err(Error::input(format!("check number {} needs `id`", at + 1)));
            }
            if !ids.insert(&check.id) {
                return Err(Error::input(format!("two checks have the id `{}`; give one another id", check.id)));
            }
        }
        paths::refuse_expansions(&self)?;
        for (name, lookup) in &mut self.lookups {
            lookup.file =
                rea_core::typed_path(&lookup.file).map_err(|error| error.prefixed(format!("the lookup `{name}`: ")))?;
        }
        for name in self.lookups.keys() {
            self.check_lookup(name, 0).map_err(|error| error.prefixed(format!("the lookup `{name}` ")))?;
        }
        for check in &self.checks {
            for name in check.with_options().into_iter().flat_map(Check::lookups) {
                self.check_lookup(name, 0).map_err(|error| error.prefixed(format!("the check `{}` ", check.id)))?;
            }
        }
        Ok(self)
    }

    fn check_lookup(&self, name: &str, depth: usize) -> Result<(), Error> {
        let Some(lookup) = self.lookups.get(name) else {
            let meant = rea_core::did_you_mean(name, self.lookups.keys().map(String::as_str));
            let hint = meant.unwrap_or("declare it under `lookups`".into());
            return Err(Error::input(format!("uses the lookup `{name}`, which the task does not have")).hint(hint));
        };
        if depth > self.lookups.len() {
            return Err(Error::input("depends on itself"));
        }
        let pointer = Pointer::parse(&lookup.pointer).map_err(|error| error.prefixed("has a bad pointer: "))?;
        pointer.lookups().try_for_each(|inner| self.check_lookup(inner, depth + 1))
    }
}
