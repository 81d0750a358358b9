//! The tool that joins tasks into a chain.

use rea_build::{prompt_of_links, write_chain};
use rea_core::{Error, Progress};
use rea_evidence::TaskRecord;
use rea_tools::{Call, ToolReply};
use serde_json::json;

use crate::arguments;
use crate::work::Work;

impl Work {
    pub(crate) fn chain(&mut self, request: arguments::Chain, call: &Call) -> Result<ToolReply, Error> {
        let arguments::Chain { name, of, prompt } = request;
        let file = self.task_file(&name)?;
        if self.take.is_some() {
            return Err(self.out_of_order("a take is open"));
        }
        self.resume(call)?;
        let session = self.session()?;
        let prompt = prompt.filter(|prompt| !prompt.trim().is_empty());
        let task = TaskRecord { name, prompt: prompt.unwrap_or_else(|| prompt_of_links(session.manifest(), &of)) };
        call.stage(&format!("playing the links of {}", task.name));
        session.record_chain(&task, &of)?;
        write_chain(session.manifest(), &task, &file)?;
        self.undrafted.insert(task.name.clone());
        let data = json!({"checkpoint": task.name, "prompt": task.prompt});
        self.with_screen(data, "call draft, and review each link; the chain has their goals")
    }
}
