//! The tools with which an agent answers a question, or says that a task cannot be done.

use rea_bundle::ANSWER_FORMS;
use rea_core::Error;
use rea_evidence::Reply;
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

/// Stores the agent's answer or refusal for grading, unless the answer is too long.
pub(crate) fn say(episode: &Episode, reply: Reply) -> Result<(), Error> {
    if matches!(&reply, Reply::Answer(text) if text.len() > MOST_ANSWER_BYTES) {
        let problem = format!("the answer is longer than {MOST_ANSWER_BYTES} bytes");
        return Err(Error::input(problem).hint("give the answer alone"));
    }
    episode.say(reply);
    Ok(())
}

/// Runs `task_answer` or `task_decline`. Returns `None` if the call is for another tool.
pub(crate) fn call(episode: &Episode, call: &Call) -> Result<Option<ToolReply>, Error> {
    let reply = match call.tool.as_str() {
        "task_answer" => Reply::Answer(call.arguments::<Answer>()?.answer),
        "task_decline" => {
            call.arguments::<Decline>()?;
            Reply::Declined
        }
        _ => return Ok(None),
    };
    say(episode, reply)?;
    Ok(Some(ToolReply::new(Noted { summary: "noted" }, None)))
}
