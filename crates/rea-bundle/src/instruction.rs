//! What an agent is told, beyond its prompt, about answering and declining.

/// How to write an answer. Agents get this same text for every task, so that an impossible task does not stand out.
pub const ANSWER_FORMS: &str = "An answer is the value alone, with no other words: a number in digits, a date as \
    YYYY-MM-DD, a time as HH:MM on the 24-hour clock, yes or no, a name or other text as it is written, or a list with \
    commas between its items.";

/// How an agent gives its answer, or says that the task cannot be done.
#[derive(Debug, Clone, Copy)]
pub enum ReplyBy {
    /// The agent replies in its last message, as in agentenv.
    Message,
    /// The agent calls a tool of the MCP server.
    Tool,
    /// The agent replies in the last action that it sends to the pool.
    Action,
}

impl ReplyBy {
    /// The first words that follow the prompt in an instruction.
    pub const OPENING: &str = "\n\nIf you are asked for an answer, ";

    /// Returns `prompt` followed by how to answer and how to decline. `form` describes this task's answer.
    pub fn instruction(self, prompt: &str, form: Option<&str>) -> String {
        let (answer, decline) = match self {
            Self::Message => (
                "end your last message with a line that has \"ANSWER:\" and then the answer",
                "end your last message with the line \"INFEASIBLE\"",
            ),
            Self::Tool => ("give it with the tool `task_answer`", "call `task_decline`"),
            Self::Action => ("give it as the `answer` of the action `done`", "end with the action `decline`"),
        };
        let opening = Self::OPENING;
        let form = form.map(|form| format!(" {form}")).unwrap_or_default();
        format!(
            "{prompt}{opening}{answer}. {ANSWER_FORMS}{form} If the task cannot be done, change nothing, and {decline}."
        )
    }
}
