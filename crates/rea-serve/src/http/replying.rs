//! The tools with which an agent answers a question, or says that a task cannot be done.

use rea_evidence::{ANSWER_FORMS, Reply as Said};
use rea_host::Episode;
use rmcp::model::Tool;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::MOST_ANSWER_BYTES;
use crate::refusal::Refusal;
use crate::toolbox::{Call, ToolReply, schema};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Answer {
    /// The answer alone. One that names several candidates is wrong.
    answer: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Decline {}

#[derive(Serialize, JsonSchema)]
struct Noted {
    summary: &'static str,
}

pub(super) fn tools() -> Vec<Tool> {
    let answer = Tool::new(
        "task_answer",
        format!("Give the answer, if the task asks for one. A later call replaces it. {ANSWER_FORMS}"),
        schema::<Answer>(),
    );
    let decline = Tool::new("task_decline", "Say that the task cannot be done. Change nothing.", schema::<Decline>());
    [answer, decline].map(|tool| tool.with_raw_output_schema(schema::<Noted>())).into()
}

/// Takes what an agent has said.
pub(super) fn say(episode: &Episode, said: Said) -> Result<(), Refusal> {
    if matches!(&said, Said::Answer(text) if text.len() > MOST_ANSWER_BYTES) {
        return Err(Refusal::invalid(format!("the answer is longer than {MOST_ANSWER_BYTES} bytes"))
            .hint("give the answer alone"));
    }
    episode.say(said);
    Ok(())
}

/// `None` for another tool's call.
pub(super) fn call(episode: &Episode, call: &Call) -> Option<Result<ToolReply, Refusal>> {
    let said = match call.tool.as_str() {
        "task_answer" => call.arguments().map(|Answer { answer }| Said::Answer(answer)),
        "task_decline" => call.arguments().map(|Decline {}| Said::Declined),
        _ => return None,
    };
    Some(said.and_then(|said| say(episode, said)).map(|()| ToolReply::new(Noted { summary: "noted" }, None)))
}
