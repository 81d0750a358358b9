//! An episode in Harbor's Agent Trajectory Interchange Format, with a screenshot before and after each step.

use std::path::PathBuf;

use rea_core::{Error, IoContext, now, write_atomically};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

/// An episode's record in a folder. Screenshots are written as they come and `trajectory.json` is written last, so a
/// folder with that file is complete.
#[derive(Debug)]
pub struct Trajectory {
    dir: PathBuf,
    /// Whether the steps are replayed from a recording, rather than chosen by an agent.
    is_scripted: bool,
    /// The steps as JSON text, which takes far less memory than parsed values would.
    steps: Vec<Box<RawValue>>,
    /// The error of the first screenshot that could not be written. [`Self::finish`] returns it.
    failure: Option<Error>,
}

impl Trajectory {
    /// Starts a trajectory with the agent's instruction, and the first screenshot as a PNG file.
    pub fn new(dir: PathBuf, is_scripted: bool, instruction: &str, png: &[u8]) -> Self {
        let mut trajectory = Self { dir, is_scripted, steps: Vec::new(), failure: None };
        let message = [json!({"type": "text", "text": instruction}), trajectory.image("", png)];
        trajectory.push(&json!({"step_id": 1, "timestamp": now(), "source": "user", "message": message}));
        trajectory
    }

    fn push(&mut self, step: &Value) {
        self.steps.push(to_raw_value(step).expect("a value can be written"));
    }

    /// Writes an image of the next step, and returns the JSON that refers to it. `suffix` goes into the file's name,
    /// and is empty for the step's screenshot.
    fn image(&mut self, suffix: &str, png: &[u8]) -> Value {
        let path = format!("images/{}{suffix}.png", self.steps.len());
        let file = self.dir.join(&path);
        let written = std::fs::create_dir_all(self.dir.join("images")).and_then(|()| std::fs::write(&file, png));
        if let Err(error) = written.doing("write", &file) {
            self.failure.get_or_insert(error);
        }
        json!({"type": "image", "source": {"media_type": "image/png", "path": path}})
    }

    /// Adds one step of the agent's: its actions, the error that they caused, its zooms, and the screenshot after them.
    pub fn add(&mut self, actions: &[Value], error: Option<&str>, zooms: &[Vec<u8>], png: &[u8]) {
        let number = self.steps.len() + 1;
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
            content.push(self.image(&format!("-zoom-{count}"), zoom));
        }
        content.push(self.image("", png));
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
        self.push(&step);
    }

    /// Writes `trajectory.json`. `about` says what the task was and how it ended.
    pub fn finish(self, about: Value) -> Result<(), Error> {
        if let Some(error) = self.failure {
            return Err(error);
        }
        let agent = if self.is_scripted {
            json!({"name": "rea-scripted-replay", "version": env!("CARGO_PKG_VERSION")})
        } else {
            json!({"name": "unknown", "version": "unknown"})
        };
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

/// The contents of `trajectory.json`.
#[derive(Serialize)]
struct TrajectoryFile {
    schema_version: &'static str,
    session_id: Option<String>,
    agent: Value,
    steps: Vec<Box<RawValue>>,
    extra: Value,
}
