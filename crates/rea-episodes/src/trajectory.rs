//! Reading `trajectory.json`, which `rea-host` writes in ATIF.

use std::path::{Path, PathBuf};

use rea_core::{Error, ErrorKind, IoContext, relative_path};
use serde::Deserialize;
use serde_json::Value;

use crate::record::{Ended, Grade, Record};

pub(crate) const TRAJECTORY: &str = "trajectory.json";

/// What an agent saw and did.
#[derive(Debug, Clone)]
pub struct Trajectory {
    /// What the agent was told.
    pub instruction: String,
    /// Its steps, in order.
    pub steps: Vec<Step>,
    /// The screenshot after the last step.
    pub last_screen: Option<PathBuf>,
}

/// One step of an agent's.
#[derive(Debug, Clone)]
pub struct Step {
    /// The screenshot that it last saw.
    pub screen: Option<PathBuf>,
    /// What it thought, if its client said.
    pub thought: String,
    /// What it did, as the pool's actions.
    pub actions: Vec<Value>,
    /// Why one of the actions was refused.
    pub error: String,
}

#[derive(Deserialize)]
struct Written {
    steps: Vec<Value>,
    #[serde(default)]
    extra: Value,
}

fn parse(dir: &Path) -> Result<Written, Error> {
    let file = dir.join(TRAJECTORY);
    if !file.exists() {
        return Err(Error::new(ErrorKind::Malformed, format!("it has no {TRAJECTORY}")));
    }
    serde_json::from_slice(&std::fs::read(&file).doing("read", &file)?)
        .map_err(|cause| Error::new(ErrorKind::Malformed, format!("its {TRAJECTORY} is damaged")).because(cause))
}

fn members(list: &Value) -> impl DoubleEndedIterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text_in(content: &Value) -> String {
    let text = content.as_str().or_else(|| members(content).find_map(|part| part["text"].as_str()));
    text.unwrap_or_default().to_owned()
}

/// The last image in a message, if it is a file of the episode's own. Zooms come before the screenshot.
fn screen_in(dir: &Path, content: &Value) -> Option<PathBuf> {
    let path = members(content).rev().find_map(|part| part["source"]["path"].as_str())?;
    let file = dir.join(relative_path(path).ok()?).canonicalize().ok()?;
    if file.starts_with(dir) && file.is_file() { Some(file) } else { None }
}

impl Trajectory {
    /// Reads the trajectory of the episode in `dir`.
    pub fn read(dir: &Path) -> Result<Self, Error> {
        let written = parse(dir)?;
        let dir = &dir.canonicalize().doing("read", dir)?;
        let mut trajectory = Self { instruction: String::new(), steps: Vec::new(), last_screen: None };
        for step in &written.steps {
            if step["source"] != "agent" {
                trajectory.instruction = text_in(&step["message"]);
                trajectory.last_screen = screen_in(dir, &step["message"]);
                continue;
            }
            let seen = &step["observation"]["results"][0]["content"];
            trajectory.steps.push(Step {
                screen: std::mem::replace(&mut trajectory.last_screen, screen_in(dir, seen)),
                thought: step["reasoning_content"].as_str().unwrap_or_default().to_owned(),
                actions: members(&step["tool_calls"]).map(|call| call["arguments"].clone()).collect(),
                error: text_in(seen),
            });
        }
        Ok(trajectory)
    }
}

/// Makes a record from a trajectory that has none beside it, as those from before states were kept.
pub(crate) fn record_of(dir: &Path) -> Result<Record, Error> {
    let Written { steps, extra } = parse(dir)?;
    let Some(task) = extra["task"].as_str() else {
        return Err(Error::new(
            ErrorKind::Malformed,
            format!("its {TRAJECTORY} is not one of rea's: it names no task"),
        ));
    };
    let (bundle, task) = task.split_once('/').map_or((None, task), |(bundle, task)| (Some(bundle.to_owned()), task));
    let grade = extra["reward"].as_f64().map(|reward| {
        let passed = extra["passed"].as_bool().unwrap_or(reward >= 1.0);
        Grade { grader: None, reward, passed, checks: Vec::new() }
    });
    let ended = if grade.is_some() { Ended::Graded } else { Ended::deserialize(&extra["ended"]).unwrap_or_default() };
    let text = |value: &Value| value.as_str().map(str::to_owned);
    Ok(Record {
        episode_id: dir.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        bundle,
        task: task.to_owned(),
        index: extra["index"].as_u64().map(|index| index as usize),
        policy: text(&extra["source"]),
        began: steps.first().and_then(|step| text(&step["timestamp"])).unwrap_or_default(),
        ended,
        steps: steps.len().saturating_sub(1),
        truncated: extra["truncated"] == true,
        flag: text(&extra["flag"]),
        error: text(&extra["error"]),
        grade,
        ..Record::default()
    })
}
