//! An episode in Harbor's Agent Trajectory Interchange Format, with a screenshot before and after each step.

use std::fs;
use std::path::PathBuf;

use rea_core::{Error, IoContext, now, write_atomically};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

const FIRST_IMAGE: &str = "images/0.png";

/// What an agent did in one step, and what it then saw.
#[derive(Debug, Clone, Copy, Default)]
pub struct AgentStep<'a> {
    /// The actions, in the pool's words.
    pub actions: &'a [Value],
    /// The agent's reasoning.
    pub thought: Option<&'a str>,
    /// The error that the actions caused.
    pub error: Option<&'a str>,
    /// A PNG file for each zoom.
    pub zooms: &'a [Vec<u8>],
    /// The screenshot after the actions, as a PNG file.
    pub png: &'a [u8],
}

/// An episode's record in a folder. Screenshots are written as they come and `trajectory.json` is written last, so a
/// folder with that file is complete.
#[derive(Debug, Clone)]
pub struct Trajectory {
    dir: PathBuf,
    /// Whether the steps are replayed from a recording, rather than chosen by an agent.
    is_scripted: bool,
    instruction: String,
    began: String,
    /// The agent's steps as JSON text, which takes far less memory than parsed values would.
    steps: Vec<Box<RawValue>>,
    /// The error of the first screenshot that could not be written. [`Self::finish`] returns it.
    failure: Option<Error>,
}

impl Trajectory {
    /// Starts a trajectory with the agent's instruction, and the first screenshot as a PNG file.
    pub fn new(dir: PathBuf, is_scripted: bool, instruction: &str, png: &[u8]) -> Self {
        let instruction = instruction.to_owned();
        let mut trajectory = Self { dir, is_scripted, instruction, began: now(), steps: Vec::new(), failure: None };
        trajectory.image(FIRST_IMAGE, png);
        trajectory
    }

    /// Returns the trajectory so far in another folder, for `instruction`. This one can go on.
    pub fn copy_to(&self, dir: PathBuf, instruction: &str) -> Self {
        let copy_images = || -> std::io::Result<()> {
            fs::create_dir_all(dir.join("images"))?;
            for entry in fs::read_dir(self.dir.join("images"))? {
                let entry = entry?;
                fs::copy(entry.path(), dir.join("images").join(entry.file_name()))?;
            }
            Ok(())
        };
        let failure = self.failure.clone().or(copy_images().doing("write in", &dir).err());
        Self { dir, instruction: instruction.to_owned(), failure, ..self.clone() }
    }

    /// The number of the agent's steps.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// Writes an image, and returns the JSON that refers to it.
    fn image(&mut self, path: &str, png: &[u8]) -> Value {
        let file = self.dir.join(path);
        let written = fs::create_dir_all(self.dir.join("images")).and_then(|()| fs::write(&file, png));
        if let Err(error) = written.doing("write", &file) {
            self.failure.get_or_insert(error);
        }
        image_part(path)
    }

    /// Adds one step of the agent's.
    pub fn add(&mut self, step: AgentStep<'_>) {
        let AgentStep { actions, thought, error, zooms, png } = step;
        let place = self.steps.len() + 1;
        // The instruction is step 1.
        let number = place + 1;
        let mut calls = Vec::new();
        for (action, count) in actions.iter().zip(1..) {
            let arguments = if action.is_object() { action.clone() } else { json!({"action": action}) };
            calls.push(json!({
                "tool_call_id": format!("{number}.{count}"),
                "function_name": "computer",
                "arguments": arguments,
            }));
        }
        let mut content = Vec::new();
        if let Some(text) = error {
            content.push(json!({"type": "text", "text": text}));
        }
        for (zoom, count) in zooms.iter().zip(1..) {
            content.push(self.image(&format!("images/{place}-zoom-{count}.png"), zoom));
        }
        content.push(self.image(&format!("images/{place}.png"), png));
        let result = json!({"source_call_id": calls.last().map(|call| &call["tool_call_id"]), "content": content});
        let mut step = json!({
            "step_id": number,
            "timestamp": now(),
            "source": "agent",
            "message": "",
            "tool_calls": calls,
            "observation": {"results": [result]},
        });
        if self.is_scripted {
            step["llm_call_count"] = 0.into();
        }
        if let Some(thought) = thought {
            step["reasoning_content"] = thought.into();
        }
        self.steps.push(as_text(&step));
    }

    /// Writes `trajectory.json`. `about` says what the task was and how it ended, and may name the `policy`.
    pub fn finish(mut self, about: Value) -> Result<(), Error> {
        if let Some(error) = self.failure {
            return Err(error);
        }
        let message = [json!({"type": "text", "text": self.instruction}), image_part(FIRST_IMAGE)];
        let first = json!({"step_id": 1, "timestamp": self.began, "source": "user", "message": message});
        self.steps.insert(0, as_text(&first));
        let mut agent = if self.is_scripted {
            json!({"name": "rea-scripted-replay", "version": env!("CARGO_PKG_VERSION")})
        } else {
            json!({"name": "unknown", "version": "unknown"})
        };
        if about["policy"].is_string() {
            agent["model_name"] = about["policy"].clone();
        }
        let file = TrajectoryFile {
            schema_version: "ATIF-v1.8",
            session_id: self.dir.file_name().map(|name| name.to_string_lossy().into_owned()),
            agent,
            steps: self.steps,
            extra: about,
        };
        let text = serde_json::to_string_pretty(&file).expect("a value can be written") + "\n";
        write_atomically(&self.dir.join("trajectory.json"), text.as_bytes())
    }
}

fn image_part(path: &str) -> Value {
    json!({"type": "image", "source": {"media_type": "image/png", "path": path}})
}

fn as_text(step: &Value) -> Box<RawValue> {
    to_raw_value(step).expect("a value can be written")
}

/// The contents of `trajectory.json`.
#[derive(Serialize)]
struct TrajectoryFile {
    schema_version: &'static str,
    session_id: Option<String>,
    agent: Value,
    steps: Vec<Box<RawValue>>,
    extra: Value,
}
