//! What an agent is told, beyond its prompt, about answering and declining.

/// What every front tells an agent of answers. It is the same for all tasks, so that none that is impossible stands out.
pub const ANSWER_FORMS: &str = "An answer is the value alone, with no other words: a number in digits, a date as \
    YYYY-MM-DD, a time as HH:MM on the 24-hour clock, yes or no, a name or other text as it is written, or a list with \
    commas between its items.";

/// How an agent gives its last word.
#[derive(Debug, Clone, Copy)]
pub enum ReplyBy {
    /// In its last message, as in agentenv.
    Message,
    /// By a tool of the MCP server.
    Tool,
    /// By the pool's last action.
    Action,
}

impl ReplyBy {
    /// How an instruction goes on after its prompt.
    pub const OPENING: &str = "\n\nIf you are asked for an answer, ";

    /// A prompt, with how to answer and how to decline. `form` is the form of its own answer.
    pub fn instruction(self, prompt: &str, form: Option<&str>) -> String {
        let (answer, decline) = match self {
            Self::Message => (
                "end your last message with a line that has \"ANSWER:\" and then the answer",
                "end your last message with the line \"INFEASIBLE\"",
            ),
            Self::Tool => ("give it with the tool `task_answer`", "call `task_decline`"),
            Self::Action => ("give it as the `answer` of the action `done`", "end with the action `decline`"),
        };
        let (opening, form) = (Self::OPENING, form.map(|form| format!(" {form}")).unwrap_or_default());
        format!(
            "{prompt}{opening}{answer}. {ANSWER_FORMS}{form} If the task cannot be done, change nothing, and {decline}."
        )
    }
}
