//! The task file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rea_core::{Error, ErrorKind, Stored};
use rea_evidence::{Expected, NamedReader, Reply};
use rea_view::{Format, Lens, Pointer, Value};
use serde::{Deserialize, Serialize};

use crate::{Bound, Check, Question, Test, comments, paths};

/// A value that checks read from the graded state, such as the id of the account with a given name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    /// The path in the home.
    pub file: String,
    /// What to read the file as.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    /// A pointer to the value in the file's view. If it names an XML element, the element's text is used.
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
    pub readers: Vec<NamedReader>,
    /// Values that the checks refer to by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub lookups: BTreeMap<String, Lookup>,
    /// The checks, all of which must pass for the task to count as done.
    pub checks: Vec<Check>,
    /// The goals of a task of format 3, which its checks stand for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<Bound>,
    /// The ids of drafted checks that a person threw out, which drafting again leaves out too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub discarded: Vec<String>,
    /// The ids of the checks in the last draft, which tells a check deleted by hand from a new one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drafted: Vec<String>,
    /// What the last draft could not decide.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<Question>,
    /// The author's answers, by question id. Later drafts follow them too.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub answers: BTreeMap<String, String>,
    /// Warnings about parts of the task file that may not have been read as their author meant.
    #[serde(skip)]
    pub doubts: Vec<String>,
    /// What keeps the task from being ready, where that has been found out.
    #[serde(skip)]
    pub open: Vec<String>,
    /// The file that the task was read from, for messages.
    #[serde(skip)]
    pub file: Option<PathBuf>,
}

impl Task {
    /// A task with no checks yet.
    pub fn new(name: &str, prompt: &str) -> Self {
        Self {
            format: Some(Stored::Task.format()),
            name: name.to_owned(),
            prompt: prompt.to_owned(),
            readers: Vec::new(),
            lookups: BTreeMap::new(),
            checks: Vec::new(),
            discarded: Vec::new(),
            drafted: Vec::new(),
            questions: Vec::new(),
            answers: BTreeMap::new(),
            doubts: Vec::new(),
            bound: None,
            open: Vec::new(),
            file: None,
        }
    }

    /// Notes the file that the task was read from.
    pub fn read_from(self, file: &Path) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    /// Refuses tasks that are not ready, and names the next step.
    pub fn check_ready(tasks: &[Self]) -> Result<(), Error> {
        let open = Vec::from_iter(tasks.iter().filter(|task| !task.open.is_empty()));
        let Some(first) = open.first() else { return Ok(()) };
        let names = Vec::from_iter(open.iter().map(|task| task.name.as_str())).join(", ");
        let mut error = Error::new(ErrorKind::Unsound, format!("not ready, and so may pay a wrong reward: {names}"));
        for task in &open {
            error = task.open.iter().fold(error, |error, reason| error.detail(format!("{}: {reason}", task.name)));
        }
        let file = first.file.as_ref().map_or("TASK".into(), |file| file.display().to_string());
        Err(error
            .cli_hint(format!("run `rea review {file}`; or pass --unreviewed to go on with the guesses"))
            .mcp_hint("call review, and sign the task"))
    }

    /// Reads and validates a task file of format 1 or 2.
    pub fn load(file: &Path) -> Result<Self, Error> {
        let (task, mut doubts) = rea_yaml::read_stored::<Self>(file, Stored::Task)?;
        let task = task.validated().map_err(|error| error.in_file(file))?;
        doubts.extend(paths::doubts(&task.checks).map(|doubt| format!("{}: {doubt}.", file.display())));
        Ok(Self { doubts, ..task })
    }

    /// Reads and validates the text of a task file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let (task, _doubts) = rea_yaml::parse_stored::<Self>(text, Stored::Task)?;
        task.validated()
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

    /// The version of the views, and the readers, with which this task's checks read files.
    pub fn lens(&self) -> Lens {
        Lens { version: self.format.unwrap_or(Lens::NEWEST), readers: self.readers.clone() }
    }

    /// Returns a copy of the task that is graded with version `format` of the views.
    pub fn in_format(&self, format: u64) -> Self {
        Self { format: Some(format), ..self.clone() }
    }

    /// Whether one of the task's checks has not been reviewed. In a task of format 3 that is not ready, none has.
    pub fn is_unreviewed(&self, check: &Check) -> bool {
        check.is_unreviewed() || (self.bound.is_some() && !self.open.is_empty())
    }

    /// Whether the task file has a `format`.
    pub(crate) fn names_format(&self) -> bool {
        self.format.is_some()
    }

    /// Returns a copy of the task whose only check is `check`. The lookups and the readers are kept.
    pub(crate) fn with_only(&self, check: &Check) -> Self {
        Self {
            format: self.format,
            lookups: self.lookups.clone(),
            readers: self.readers.clone(),
            checks: vec![check.clone()],
            ..Self::new(&self.name, &self.prompt)
        }
    }

    /// Every check, including those nested in `any_of` and `all_of`.
    fn all_checks(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().flat_map(Check::with_options)
    }

    /// Each file that grading parses into a view, with the format that a check or a lookup demands for it.
    pub fn readings(&self) -> Vec<(&str, Option<Format>)> {
        let checks = self.all_checks().filter(|check| needs_view(&check.test));
        let checked = checks.map(|check| (check.file.as_str(), check.format));
        let looked_up = self.lookups.values().map(|lookup| (lookup.file.as_str(), lookup.format));
        let mut all = Vec::from_iter(checked.chain(looked_up));
        all.extend(self.bound.iter().flat_map(|bound| &bound.formats).map(|(file, it)| (file.as_str(), Some(*it))));
        all.sort_by_key(|(file, format)| (*file, format.map(Format::name)));
        all.dedup();
        all
    }

    /// The reply that the agent must give, if the task is a question or cannot be done.
    pub fn expected(&self) -> Option<&Expected> {
        self.all_checks().find_map(|check| match &check.test {
            Test::Reply(expected) => Some(expected),
            _ => None,
        })
    }

    /// The instruction that tells an agent what form its answer must have, if the task needs one.
    pub fn answer_form(&self) -> Option<String> {
        match self.expected()? {
            Expected::Answer(answer) => answer.form(),
            Expected::Infeasible => None,
        }
    }

    /// A reply that an agent which does the task correctly could give.
    pub fn right_reply(&self) -> Reply {
        self.expected().map(Expected::right).unwrap_or_default()
    }

    /// Every path that a check or a goal names. The guard of a task of format 3 covers the seed's other files too.
    pub fn files(&self) -> BTreeSet<&str> {
        let checked = self.all_checks().map(|check| check.file.as_str());
        let looked_up = self.lookups.values().map(|lookup| lookup.file.as_str());
        let of_goals = self.bound.iter().flat_map(|bound| &bound.paths).map(String::as_str);
        checked.chain(looked_up).chain(of_goals).filter(|file| !file.is_empty()).collect()
    }

    /// The paths in hand-written checks that contain a character which a shell would expand.
    pub fn paths_like_patterns(&self) -> impl Iterator<Item = &str> {
        paths::shell_like(&self.checks).into_iter().map(|path| path.file)
    }

    /// Whether a verdict can depend on the pixels of an image.
    pub fn reads_images(&self) -> bool {
        // An archive may hold images.
        let mut formats = self.bound.iter().flat_map(|bound| bound.formats.values().chain(&bound.other_formats));
        self.all_checks().any(reads_images) || formats.any(|it| matches!(it, Format::Image | Format::Zip | Format::Tar))
    }

    /// The task as a grader needs it, without what drafting and review keep in it.
    pub fn for_grading(&self) -> Self {
        let bare = |check: &Check| Check { why: None, drafted: None, reviewed: false, ..check.clone() };
        Self {
            checks: self.checks.iter().map(bare).collect(),
            bound: self.bound.as_ref().map(Bound::for_grading),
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
        let has_goals = self.all_checks().any(|check| matches!(check.test, Test::Goal(_)));
        if has_goals != self.bound.is_some() || has_goals != (self.format == Some(3)) {
            return Err(Error::input("a task of format 3 has `goals`, and only an older one has `checks`")
                .hint("a goal can be a check of an older kind, under `check`"));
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
        paths::refuse_expansions(&self.checks)?;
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

    /// Refuses a lookup that is not declared, has a bad pointer or depends on itself. `depth` counts the lookups followed.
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
        for inner in pointer.lookups() {
            self.check_lookup(inner, depth + 1)?;
        }
        Ok(())
    }
}

/// Whether a test needs its file parsed into a view, and not only found or split into lines.
fn needs_view(test: &Test) -> bool {
    !matches!(
        test,
        Test::FilePresent
            | Test::FileAbsent
            | Test::LinesPresent(_)
            | Test::LinesAbsent(_)
            | Test::LineCount(..)
            | Test::AnyOf(_)
            | Test::AllOf(_)
            | Test::Goal(_)
            | Test::Reply(_)
            | Test::TextMatches { pointer: None, .. }
    )
}

fn reads_images(check: &Check) -> bool {
    if check.format == Some(Format::Image) {
        return true;
    }
    if let Some(reading) = check.reading() {
        // An archive or a folder may hold images.
        return matches!(check.format, Some(Format::Zip | Format::Tar)) || reading.inside.is_some();
    }
    match &check.test {
        Test::ImageSimilar { .. } => true,
        Test::Unchanged(unchanged) => holds_image_view(&unchanged.expect),
        _ => false,
    }
}

fn holds_image_view(value: &Value) -> bool {
    let is_image = value.get("grid").is_some() && value.get("width").is_some();
    is_image || value.inner_values().any(holds_image_view)
}
