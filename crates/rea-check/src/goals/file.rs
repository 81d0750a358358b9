//! The task file of format 3, as people edit it.

use std::path::{Path, PathBuf};

use rea_core::{Error, Stored};
use rea_evidence::{NamedReader, joined_prompts};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::chain::{read_link, refuse_own, without_links};
use crate::{Task, comments};

/// A task file of any format.
#[derive(Debug, Clone)]
#[allow(clippy::large_enum_variant, reason = "one is read at a time, and taken apart at once")]
pub enum TaskFile {
    /// Format 1 or 2, which has checks and needs nothing else to grade a state.
    Checks(Task),
    /// Format 3, which has goals and is graded against its takes.
    Goals(GoalFile),
}

/// A prompt, the goals that answer for it, and what else may change. `docs/goals.md` describes the file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a task with `prompt` and `goals`")]
pub struct GoalFile {
    /// The version of the file's format.
    pub format: u64,
    /// The task's name. It is the file's if none is written.
    pub name: String,
    /// What the agent is told.
    pub prompt: String,
    /// For a chain, the names of its links, whose task files are beside its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub of: Vec<String>,
    /// The ids of a chain's goals that a later link undoes, and that give way to it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<String>,
    /// The links of a chain that was read from its file. Its `goals` are all of theirs.
    #[serde(skip)]
    pub links: Vec<GoalFile>,
    /// The folder with the task's takes, relative to the file. A task in a capture needs none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<PathBuf>,
    /// The programs that read files which rea does not know.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub readers: Vec<NamedReader>,
    /// The file that goals are about, unless they name another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// What must change.
    pub goals: Vec<Value>,
    /// What else may change.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub may_change: Vec<Value>,
    /// The values of settings that are not set.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub defaults: Map<String, Value>,
    /// The words of the prompt that no goal needs to answer for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub context: Vec<String>,
    /// States that must pass or fail.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Value>,
    /// Why the prompt cannot be graded fairly. Such a task is never ready.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unfair: Option<String>,
    /// Whether a reviewer has signed the task.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub signed: bool,
    /// The guesses of a proposal that nobody has confirmed yet.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<GoalQuestion>,
    /// The path and the text that the task was read from, by which a mistake gets its line.
    #[serde(skip)]
    pub source: Option<(PathBuf, String)>,
    /// Warnings about parts of the file that may not have been read as their author meant.
    #[serde(skip)]
    pub doubts: Vec<String>,
}

/// A question to a reviewer, who says which of its options hold.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalQuestion {
    /// The question's name.
    pub id: String,
    /// What is asked.
    pub ask: String,
    /// The statements to choose among.
    pub options: Vec<GoalOption>,
}

/// One statement of a question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalOption {
    /// The statement.
    pub say: String,
    /// Whether the task, as it is written, takes it to hold.
    pub guess: bool,
    /// The edit to the task that the other answer makes.
    pub otherwise: Value,
}

impl TaskFile {
    /// Reads a task file. One with `goals` and no `format` is of format 3.
    pub fn load(file: &Path) -> Result<Self, Error> {
        let (written, _) = rea_yaml::read_stored::<Value>(file, Stored::Task)?;
        let has_goals = match written.get("format").and_then(Value::as_u64) {
            Some(format) => format >= 3,
            None => written.get("goals").or(written.get("of")).is_some(),
        };
        Ok(if has_goals { Self::Goals(GoalFile::load(file)?) } else { Self::Checks(Task::load(file)?) })
    }

    /// What the agent is told.
    pub fn prompt(&self) -> &str {
        match self {
            Self::Checks(task) => &task.prompt,
            Self::Goals(goals) => &goals.prompt,
        }
    }

    /// Writes the task with another prompt.
    pub fn save_with_prompt(self, prompt: &str, file: &Path) -> Result<(), Error> {
        match self {
            Self::Checks(mut task) => {
                prompt.clone_into(&mut task.prompt);
                task.save(file)
            }
            // What was signed was the goals for the old prompt.
            Self::Goals(goals) => GoalFile { prompt: prompt.to_owned(), signed: false, ..goals }.save(file),
        }
    }
}

impl GoalFile {
    /// A task with no goals yet.
    pub fn new(name: &str, prompt: &str) -> Self {
        Self { format: Stored::Task.format(), name: name.to_owned(), prompt: prompt.to_owned(), ..Self::default() }
    }

    /// Reads a task file of format 3.
    pub fn load(file: &Path) -> Result<Self, Error> {
        let bytes = std::fs::read(file).map_err(|cause| Error::input("cannot be read").because(cause).in_file(file))?;
        Self::parse(file, &bytes)
    }

    /// Parses what is to become the file `file`.
    pub fn parse(file: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let mut task = Self::parse_alone(file, bytes)?;
        task.check_chain().and_then(|()| task.read_links(file)).map_err(|error| error.in_file(file))?;
        Ok(task)
    }

    /// Gives a chain the goals of its links, and their prompts unless it has its own.
    fn read_links(&mut self, file: &Path) -> Result<(), Error> {
        for name in &self.of {
            let (path, bytes) = read_link(file, name)?;
            let link = Self::parse_alone(&path, &bytes)?;
            if link.is_chain() {
                return Err(Error::input(format!("its link {name} is a chain itself")).hint("list that one's links"));
            }
            self.goals.extend(link.goals.clone());
            self.links.push(link);
        }
        if self.is_chain() && self.prompt.trim().is_empty() {
            self.prompt = joined_prompts(self.links.iter().map(|link| link.prompt.as_str()));
        }
        Ok(())
    }

    /// Whether the task is a chain of others.
    pub fn is_chain(&self) -> bool {
        !self.of.is_empty()
    }

    /// The goals as they are shown. Those of a chain each name their link's `file`, unless they have their own.
    pub fn goals_with_files(&self) -> Vec<Value> {
        let mut goals = self.goals.clone();
        let files = self.links.iter().flat_map(|link| link.goals.iter().map(|_| &link.file));
        for (goal, file) in goals.iter_mut().zip(files) {
            if let (Some(fields), Some(file)) = (goal.as_object_mut(), file) {
                fields.entry("file").or_insert(file.as_str().into());
            }
        }
        goals
    }

    /// Whether the task is a chain with another prompt than those of its links.
    pub fn has_own_prompt(&self) -> bool {
        self.is_chain() && self.as_written().get("prompt").is_some()
    }

    /// Refuses a chain with anything that only its links can have, and `undone` in any other task.
    pub(super) fn check_chain(&self) -> Result<(), Error> {
        if !self.is_chain() {
            return if self.undone.is_empty() { Ok(()) } else { Err(Error::input("only a chain has `undone`")) };
        }
        refuse_own([
            ("goals", !self.goals.iter().eq(self.links.iter().flat_map(|link| &link.goals))),
            ("file", self.file.is_some()),
            ("context", !self.context.is_empty()),
            ("defaults", !self.defaults.is_empty()),
            ("states", self.states.is_some()),
        ])
    }

    /// The fields of the task's file. A chain's has nothing that it takes from its links.
    fn as_written(&self) -> Value {
        let fields = serde_json::json!(self);
        if self.is_chain() { without_links(fields, self.links.iter().map(|link| link.prompt.as_str())) } else { fields }
    }

    fn parse_alone(file: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let (mut task, doubts) = rea_yaml::read_stored_bytes::<Self>(file, bytes, Stored::Task)?;
        if task.prompt.trim().is_empty() && !task.is_chain() {
            return Err(Error::input("it needs a `prompt`").in_file(file));
        }
        if task.name.is_empty() {
            task.name = Self::name_for(file);
        }
        let text = rea_core::text::lines_of(bytes).unwrap_or_default().join("\n");
        Ok(Self { format: Stored::Task.format(), source: Some((file.to_owned(), text)), doubts, ..task })
    }

    /// Makes a task's name from its file's: `add-milk` for `Add Milk.yaml`.
    pub fn name_for(file: &Path) -> String {
        let stem = file.file_stem().map(|stem| stem.to_string_lossy().to_lowercase()).unwrap_or_default();
        let words: Vec<_> =
            stem.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() { "task".to_owned() } else { words.join("-") }
    }

    /// The text of the task as `file`: JSON if the name ends in `.json`, else YAML with the comments that the file has.
    pub fn text_for(&self, file: &Path) -> String {
        if file.extension().is_some_and(|extension| extension == "json") {
            return format!("{:#}\n", self.as_written());
        }
        let old = std::fs::read(file).ok().and_then(|bytes| rea_core::text::lines_of(&bytes)).unwrap_or_default();
        // Signing adds a line, and leaves the author's layout as it is.
        let kept = old.iter().filter(|line| !line.starts_with("signed:"));
        let signed = String::from_iter(kept.map(|line| format!("{line}\n"))) + "signed: true\n";
        let is_only_signing = Self::parse(file, signed.as_bytes()).is_ok_and(|it| it.is_same_as(self));
        if is_only_signing { signed } else { comments::carry_over(&old, &rea_yaml::write(&self.as_written())) }
    }

    /// Writes the task.
    pub fn save(&self, file: &Path) -> Result<(), Error> {
        rea_core::write_atomically(file, self.text_for(file).as_bytes())
    }

    /// Writes a task that rea made, and notes what it wrote, so that [`Self::is_as_rea_wrote_it`] can tell an edit.
    pub fn save_as_written_by_rea(&self, file: &Path) -> Result<(), Error> {
        let text = self.text_for(file);
        rea_core::write_atomically(file, text.as_bytes())?;
        rea_core::write_atomically(&beside(file, "written"), rea_evidence::sha256_hex(text.as_bytes()).as_bytes())
    }

    /// Whether nobody has edited, answered or signed a task file since rea wrote it.
    pub fn is_as_rea_wrote_it(file: &Path) -> bool {
        let (Ok(bytes), Ok(noted)) = (std::fs::read(file), std::fs::read(beside(file, "written"))) else {
            return false;
        };
        rea_evidence::sha256_hex(&bytes).as_bytes() == noted
    }

    /// Whether two tasks say the same, wherever each was read from.
    pub fn is_same_as(&self, other: &Self) -> bool {
        serde_json::json!(self) == serde_json::json!(other)
    }

    /// Whether a goal is written in Python.
    pub fn has_python(&self) -> bool {
        self.goals.iter().any(|goal| goal.get("python").is_some())
    }

    /// The hidden file in which rea keeps `what` about the task in `file`.
    pub fn note_beside(file: &Path, what: &str) -> PathBuf {
        beside(file, what)
    }
}

fn beside(file: &Path, what: &str) -> PathBuf {
    file.with_file_name(format!(".{}.{what}", file.file_name().unwrap_or_default().to_string_lossy()))
}
