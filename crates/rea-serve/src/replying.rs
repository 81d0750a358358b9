//! The tools with which an agent answers a question, or says that a task cannot be done.

use rea_bundle::ANSWER_FORMS;
use rea_core::Error;
use rea_evidence::Reply as Said;
use rea_host::{Episode, MOST_ANSWER_BYTES};
use rea_tools::{Call, ToolReply, schema};
use rmcp::model::Tool;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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

pub(crate) fn tools() -> Vec<Tool> {
    let answer = Tool::new(
        "task_answer",
        format!("Give the answer, if the task asks for one. A later call replaces it. {ANSWER_FORMS}"),
        schema::<Answer>(),
    );
    let decline = Tool::new("task_decline", "Say that the task cannot be done. Change nothing.", schema::<Decline>());
    [answer, decline].map(|tool| tool.with_raw_output_schema(schema::<Noted>())).into()
}

/// Takes what an agent has said.
pub(crate) fn say(episode: &Episode, said: Said) -> Result<(), Error> {
    if matches!(&said, Said::Answer(text) if text.len() > MOST_ANSWER_BYTES) {
        return Err(
            Error::input(format!("the answer is longer than {MOST_ANSWER_BYTES} bytes")).hint("give the answer alone")
        );
    }
    episode.say(said);
    Ok(())
}

/// `None` for another tool's call.
pub(crate) fn call(episode: &Episode, call: &Call) -> Option<Result<ToolReply, Error>> {
    let said = match call.tool.as_str() {
        "task_answer" => call.arguments().map(|Answer { answer }| Said::Answer(answer)),
        "task_decline" => call.arguments().map(|Decline {}| Said::Declined),
        _ => return None,
    };
    Some(said.and_then(|said| say(episode, said)).map(|()| ToolReply::new(Noted { summary: "noted" }, None)))
}
