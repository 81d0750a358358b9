//! Kept episodes as a dataset for fine-tuning, with a row for each step.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use rea_computer::Picture;
use rea_core::{Error, IoContext, folder_of};
use rea_episodes::{Effort, Episode, Selection, Skipped, Trajectory};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::folder::Dataset;
use crate::openai::Translator;

/// What a row says of an episode whose client named no policy. `datasets` takes a column's type from its first rows,
/// so no value may be null.
const UNKNOWN: &str = "unknown";

/// Whose words a dataset has its actions in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Words {
    /// Those of Anthropic's computer tool, which are the pool's own.
    #[default]
    Anthropic,
    /// Those of OpenAI's `computer` tool.
    OpenAi,
}

/// Which episodes go into a dataset, and in what form.
#[derive(Debug, Clone, Copy)]
pub struct FineTuning {
    /// The least that an episode's latest reward must be.
    pub min_reward: f64,
    /// Whose words the actions are in.
    pub words: Words,
    /// Whether an earlier dataset may be replaced.
    pub force: bool,
}

/// A dataset that was written.
#[derive(Debug, Clone, Default, Serialize)]
pub struct WrittenDataset {
    /// Its folder.
    pub dataset: PathBuf,
    /// How many episodes it has.
    pub episodes: usize,
    /// How many steps.
    pub rows: usize,
    /// How many of the episodes each policy played.
    pub policies: BTreeMap<String, usize>,
    /// The tasks that they are of.
    pub tasks: BTreeSet<String>,
    /// How many episodes earned too little, or have no reward.
    pub below_min_reward: usize,
    /// The episodes that earned enough and could not be written, and those that could not be read.
    pub skipped: Vec<Skipped>,
}

impl FineTuning {
    /// Writes the dataset into `out`, whole or not at all.
    pub fn write(&self, selection: &Selection, out: &Path, effort: &Effort<'_>) -> Result<WrittenDataset, Error> {
        if !(0.0..=1.0).contains(&self.min_reward) {
            return Err(Error::input(format!("{} is no reward", self.min_reward)).hint("give a number from 0 to 1"));
        }
        let dataset = Dataset::begin(out, self.force)?;
        dataset.write("metadata.jsonl", "")?;
        let listing = dataset.at("metadata.jsonl");
        let mut lines = BufWriter::new(File::create(&listing).doing("write", &listing)?);
        let mut written = WrittenDataset { dataset: out.to_owned(), ..WrittenDataset::default() };
        let mut screens = BTreeSet::new();
        written.skipped = selection.in_batches("exporting", effort.progress, |episodes, batch| {
            for episode in &episodes {
                effort.check_cancelled()?;
                let Some(grade) = episode.grade.as_ref().filter(|grade| grade.reward >= self.min_reward - 1e-9) else {
                    written.below_min_reward += 1;
                    continue;
                };
                // Ids may repeat among machines, and `datasets` reads a word such as `test` in a path as a split.
                let rows = match self.rows_of(episode, grade.reward, &format!("{:06}", written.episodes)) {
                    Ok(rows) => rows,
                    Err(error) => {
                        batch.skipped.push(Skipped::of(&episode.dir, &error));
                        continue;
                    }
                };
                for (screen, row) in &rows {
                    let copy = dataset.at(row["file_name"].as_str().unwrap_or_default());
                    fs::create_dir_all(folder_of(&copy))
                        .and_then(|()| fs::copy(screen, &copy))
                        .doing("write", &copy)?;
                    writeln!(lines, "{row}").doing("write", &listing)?;
                }
                let (first_screen, _) = &rows[0];
                screens.extend(Picture::size_of_file(first_screen));
                written.count(episode, rows.len());
            }
            Ok(())
        })?;
        lines.flush().doing("write", &listing)?;
        if written.episodes == 0 {
            return Err(self.nothing_to_write(&written));
        }
        let values = json!({
            "written": written,
            "min_reward": self.min_reward,
            "words": if self.words == Words::OpenAi { "OpenAI" } else { "Anthropic" },
            "policies": Vec::from_iter(&written.policies),
            "screens": screens,
            "version": env!("CARGO_PKG_VERSION"),
        });
        dataset.write("README.md", &rea_template::templates!("ship": "episodes.md").render("episodes.md", &values))?;
        dataset.finish()?;
        Ok(written)
    }

    fn nothing_to_write(&self, written: &WrittenDataset) -> Error {
        let error = Error::input(format!("no episode with a reward of at least {} can be exported", self.min_reward));
        match written.skipped.first() {
            Some(Skipped { episode, why }) => error.detail(format!("{episode}: {why}")),
            None => error,
        }
        .cli_hint("`rea episodes stats` shows the rewards, and --min-reward lets in lower ones")
        .mcp_hint("episodes_stats shows the rewards, and `min_reward` lets in lower ones")
    }

    /// Returns a row for each step of an episode, with the screenshot that it is to have.
    fn rows_of(&self, episode: &Episode, reward: f64, folder: &str) -> Result<Vec<(PathBuf, Value)>, Error> {
        let Trajectory { instruction, steps, .. } = Trajectory::read(&episode.dir)?;
        let record = &episode.record;
        let mut translator = Translator::default();
        let mut rows = Vec::new();
        for (at, step) in steps.into_iter().enumerate() {
            // A step in which the pool refused an action would teach a model to repeat that.
            if step.actions.is_empty() || !step.error.is_empty() {
                continue;
            }
            let screen = step.screen.ok_or_else(|| Error::input(format!("it lacks the screenshot of step {at}")))?;
            let mut actions = Vec::new();
            for action in &step.actions {
                actions.extend(self.in_words(action, &mut translator)?);
            }
            let row = json!({
                "file_name": format!("{folder}/images/{at}.png"),
                "trajectory": folder,
                "episode_id": record.episode_id,
                "template": record.task,
                "step": at,
                "instruction": instruction,
                "thought": step.thought,
                "actions": json!(actions).to_string(),
                "policy": record.policy.as_deref().unwrap_or(UNKNOWN),
                "reward": reward,
                "source": "episode",
            });
            rows.push((screen, row));
        }
        if rows.is_empty() { Err(Error::input("it has no step with an action")) } else { Ok(rows) }
    }

    fn in_words(&self, action: &Value, translator: &mut Translator) -> Result<Vec<Value>, Error> {
        let name = action["action"].as_str().unwrap_or_default();
        // `rea serve` keeps a tool's own name for an input that is none of the pool's actions.
        let is_anthropics = !name.starts_with("computer_") && !["back_click", "forward_click"].contains(&name);
        let (translated, whose) = match self.words {
            Words::OpenAi => (translator.translate(action), "OpenAI"),
            Words::Anthropic if is_anthropics => return Ok(vec![action.clone()]),
            Words::Anthropic => (None, "Anthropic"),
        };
        translated.ok_or_else(|| Error::input(format!("{whose}'s actions have no words for its `{name}`")))
    }
}

impl WrittenDataset {
    fn count(&mut self, episode: &Episode, rows: usize) {
        self.episodes += 1;
        self.rows += rows;
        *self.policies.entry(episode.record.policy.as_deref().unwrap_or(UNKNOWN).to_owned()).or_default() += 1;
        self.tasks.insert(episode.record.task.clone());
    }
}
