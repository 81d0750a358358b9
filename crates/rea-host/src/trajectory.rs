//! An episode in Harbor's Agent Trajectory Interchange Format, with a screenshot before and after each step.

use std::path::PathBuf;

use rea_core::{Error, IoContext, now, write_atomically};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

/// A folder whose screenshots are written as they come. Its `trajectory.json` comes last, so one that has it is whole.
#[derive(Debug)]
pub struct Trajectory {
    dir: PathBuf,
    /// Whether its steps come from a recording, and from no agent.
    is_scripted: bool,
    /// Each as JSON text, which takes a small part of the memory that its value would.
    steps: Vec<Box<RawValue>>,
    /// The first write that failed.
    failure: Option<Error>,
}

impl Trajectory {
    /// Begins with what the agent is told, and the screen as a PNG file.
    pub fn new(dir: PathBuf, is_scripted: bool, instruction: &str, png: &[u8]) -> Self {
        let mut this = Self { dir, is_scripted, steps: Vec::new(), failure: None };
        let message = [json!({"type": "text", "text": instruction}), this.image("", png)];
        this.push(&json!({"step_id": 1, "timestamp": now(), "source": "user", "message": message}));
        this
    }

    fn push(&mut self, step: &Value) {
        self.steps.push(to_raw_value(step).expect("a value can be written"));
    }

    /// Writes an image of the next step. `label` tells it from that step's screenshot.
    fn image(&mut self, label: &str, png: &[u8]) -> Value {
        let path = format!("images/{}{label}.png", self.steps.len());
        let (folder, file) = (self.dir.join("images"), self.dir.join(&path));
        let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&file, png)).doing("write", &file);
        self.failure = self.failure.take().or(written.err());
        json!({"type": "image", "source": {"media_type": "image/png", "path": path}})
    }

    /// One step of the agent's: its actions, what was wrong with them, its zooms, and the screen after them.
    pub fn add(&mut self, actions: &[Value], error: Option<&str>, zooms: &[Vec<u8>], png: &[u8]) {
        let number = self.steps.len() + 1;
        let call = |(action, at): (&Value, usize)| {
            let arguments = if action.is_object() { action.clone() } else { json!({"action": action}) };
            json!({"tool_call_id": format!("{number}.{at}"), "function_name": "computer", "arguments": arguments})
        };
        let calls = Vec::from_iter(actions.iter().zip(1..).map(call));
        let mut content = Vec::from_iter(error.map(|text| json!({"type": "text", "text": text})));
        for (zoom, count) in zooms.iter().zip(1..) {
            content.push(self.image(&format!("-zoom-{count}"), zoom));
        }
        content.push(self.image("", png));
        let result = json!({"source_call_id": calls.last().map(|call| &call["tool_call_id"]), "content": content});
        let mut step = json!({
            "step_id": number, "timestamp": now(), "source": "agent", "message": "", "tool_calls": calls, "observation": {"results": [result]},
        });
        if self.is_scripted {
            step["llm_call_count"] = 0.into();
        }
        self.push(&step);
    }

    /// `about` says what the task was and how it ended.
    pub fn finish(self, about: Value) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)?;
        let (name, version) =
            if self.is_scripted { ("rea-scripted-replay", env!("CARGO_PKG_VERSION")) } else { ("unknown", "unknown") };
        let whole = Whole {
            schema_version: "ATIF-v1.8",
            session_id: self.dir.file_name().map(|it| it.to_string_lossy().into_owned()),
            agent: json!({"name": name, "version": version}),
            steps: self.steps,
            extra: about,
        };
        let text = serde_json::to_string_pretty(&whole).expect("a value can be written") + "\n";
        write_atomically(&self.dir.join("trajectory.json"), text.as_bytes())
    }
}

#[derive(Serialize)]
struct Whole {
    schema_version: &'static str,
    session_id: Option<String>,
    agent: Value,
    steps: Vec<Box<RawValue>>,
    extra: Value,
}
