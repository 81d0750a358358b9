//! All output: results on standard output, everything else on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use console::style;
use serde::Serialize;

pub(crate) struct Ui {
    json: bool,
}

/// Keeps what a file or an app wrote from moving the cursor or recolouring the terminal.
pub(crate) fn printable(text: impl Display) -> String {
    let safe = |letter: char| {
        if letter.is_control() && letter != '\n' { letter.escape_default().to_string() } else { letter.to_string() }
    };
    text.to_string().chars().map(safe).collect()
}

impl Ui {
    pub(crate) fn new(json: bool) -> Self {
        Self { json }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Prints `value` as JSON, or else the lines that `for_people` makes of it.
    pub(crate) fn result<T: Serialize>(
        &self,
        value: &T,
        for_people: impl FnOnce(&T) -> Vec<String>,
    ) -> anyhow::Result<()> {
        if self.json { self.print_json(value) } else { self.print(&for_people(value)) }
    }

    pub(crate) fn print_json(&self, value: &impl Serialize) -> anyhow::Result<()> {
        write_out(|out| {
            serde_json::to_writer_pretty(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out))
        })
    }

    pub(crate) fn print(&self, lines: &[String]) -> anyhow::Result<()> {
        write_out(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))
    }

    /// Says something that is not the result. It may already be styled.
    pub(crate) fn say(&self, text: impl Display) {
        // With standard error closed there is nobody to tell.
        let _ = writeln!(io::stderr(), "{text}");
    }

    pub(crate) fn progress(&self, stage: &str) {
        self.say(style(format!("… {}", printable(stage))).dim().for_stderr());
    }

    pub(crate) fn warn(&self, warning: impl Display) {
        self.say(format!("{} {}", style("warning:").yellow().bold().for_stderr(), printable(warning)));
    }

    /// Libraries end a message with a line that starts with `hint: `, where there is a next step to name.
    pub(crate) fn error(&self, error: &anyhow::Error) {
        let text = format!("{error:#}");
        let (message, hint) =
            text.rsplit_once("\nhint: ").map_or((text.as_str(), None), |(message, hint)| (message, Some(hint)));
        self.say(format!("{} {}", style("error:").red().bold().for_stderr(), printable(message)));
        if let Some(hint) = hint {
            self.say(format!("{} {}", style("hint:").cyan().bold().for_stderr(), printable(hint)));
        }
        if self.json {
            let _ = self.print_json(&serde_json::json!({"error": {"message": message, "hint": hint}}));
        }
    }
}

/// A reader that has had enough, as `head` does, is no error.
fn write_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => anyhow::bail!("cannot write the result: {error}"),
        _ => Ok(()),
    }
}
