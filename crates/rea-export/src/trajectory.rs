//! An episode in Harbor's Agent Trajectory Interchange Format, with a screenshot before and after each step.

use std::path::PathBuf;

use rea_evidence::{Error, IoContext, write_atomically};
use serde_json::{Value, json};

use crate::results::now;

/// A folder whose screenshots are written as they come. Its `trajectory.json` comes last, so one that has it is whole.
#[derive(Debug)]
pub struct Trajectory {
    dir: PathBuf,
    /// Whether its steps come from a recording, and from no agent.
    is_scripted: bool,
    steps: Vec<Value>,
    /// The first write that failed.
    failure: Option<Error>,
}

impl Trajectory {
    /// Begins with what the agent is told, and the screen as a PNG file.
    pub fn new(dir: PathBuf, is_scripted: bool, instruction: &str, png: &[u8]) -> Self {
        let mut this = Self { dir, is_scripted, steps: Vec::new(), failure: None };
        let message = [json!({"type": "text", "text": instruction}), this.image(png)];
        this.steps.push(json!({"step_id": 1, "timestamp": now(), "source": "user", "message": message}));
        this
    }

    fn image(&mut self, png: &[u8]) -> Value {
        let path = format!("images/{}.png", self.steps.len());
        let (folder, file) = (self.dir.join("images"), self.dir.join(&path));
        let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&file, png)).doing("write", &file);
        self.failure = self.failure.take().or(written.err());
        json!({"type": "image", "source": {"media_type": "image/png", "path": path}})
    }

    /// One step of the agent's: its actions, what was wrong with them, and the screen after them.
    pub fn add(&mut self, actions: &[Value], error: Option<&str>, png: &[u8]) {
        let number = self.steps.len() + 1;
        let call = |(action, at): (&Value, usize)| {
            let arguments = if action.is_object() { action.clone() } else { json!({"action": action}) };
            json!({"tool_call_id": format!("{number}.{at}"), "function_name": "computer", "arguments": arguments})
        };
        let calls = Vec::from_iter(actions.iter().zip(1..).map(call));
        let content = Vec::from_iter(
            error.map(|text| json!({"type": "text", "text": text})).into_iter().chain([self.image(png)]),
        );
        let result = json!({"source_call_id": calls.last().map(|call| &call["tool_call_id"]), "content": content});
        self.steps.push(json!({
            "step_id": number, "timestamp": now(), "source": "agent", "message": "", "tool_calls": calls, "observation": {"results": [result]},
        }));
        if self.is_scripted {
            self.steps[number - 1]["llm_call_count"] = 0.into();
        }
    }

    /// `about` says what the task was and how it ended.
    pub fn finish(self, about: Value) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)?;
        let (name, version) =
            if self.is_scripted { ("rea-scripted-replay", env!("CARGO_PKG_VERSION")) } else { ("unknown", "unknown") };
        let (id, agent) =
            (self.dir.file_name().map(|it| it.to_string_lossy()), json!({"name": name, "version": version}));
        let whole = json!({"schema_version": "ATIF-v1.8", "session_id": id, "agent": agent, "steps": self.steps, "extra": about});
        write_atomically(&self.dir.join("trajectory.json"), format!("{whole:#}\n").as_bytes())
    }
}
