//! All output: results on standard output, everything else on standard error.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use console::style;
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use rea_core::{Error, IoContext, Progress};
use serde::Serialize;

pub(crate) struct Ui {
    json: bool,
    /// The warnings printed so far. Several stages may report the same warning, and it is printed only once.
    warned: Mutex<HashSet<String>>,
    /// The progress bar of the current stage, which is drawn only on a terminal.
    bar: Mutex<Option<ProgressBar>>,
}

/// Escapes control characters, so that text from a file or an app cannot move the cursor or recolour the terminal.
pub(crate) fn printable(text: impl Display) -> String {
    let safe = |letter: char| {
        if letter.is_control() && letter != '\n' { letter.escape_default().to_string() } else { letter.to_string() }
    };
    text.to_string().chars().map(safe).collect()
}

/// The lines of standard input. They are read on a thread of their own, so that Ctrl-C is heard during a wait for one.
pub(crate) fn typed_lines() -> mpsc::Receiver<String> {
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    lines
}

impl Ui {
    pub(crate) fn new(json: bool) -> Self {
        Self { json, warned: Mutex::default(), bar: Mutex::default() }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Prints `value` as JSON, or else the lines that `for_people` makes of it.
    pub(crate) fn result<T: Serialize>(
        &self,
        value: &T,
        for_people: impl FnOnce(&T) -> Vec<String>,
    ) -> Result<(), Error> {
        if self.json { self.print_json(value) } else { self.print(&for_people(value)) }
    }

    pub(crate) fn print_json(&self, value: &impl Serialize) -> Result<(), Error> {
        self.write_out(|out| {
            serde_json::to_writer_pretty(&mut *out, value)?;
            writeln!(out)
        })
    }

    pub(crate) fn print(&self, lines: &[String]) -> Result<(), Error> {
        self.write_out(|out| lines.iter().try_for_each(|line| writeln!(out, "{line}")))
    }

    /// Writes to standard output. A closed pipe, as in `rea diff | head`, is not an error.
    fn write_out(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        self.end_stage();
        let mut out = io::BufWriter::new(io::stdout().lock());
        match write(&mut out).and_then(|()| out.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.cannot("write the result"),
        }
    }

    /// Prints a line to standard error. The text is not escaped, so it may have colours.
    pub(crate) fn say(&self, text: impl Display) {
        self.end_stage();
        // A failure to write to standard error cannot be reported anywhere, so it is ignored.
        let _ = writeln!(io::stderr(), "{text}");
    }

    /// Removes the progress bar from the terminal. This must come before any other output.
    pub(crate) fn end_stage(&self) {
        if let Some(bar) = self.bar.lock().take() {
            bar.finish_and_clear();
        }
    }

    pub(crate) fn warn(&self, warning: impl Display) {
        if self.warned.lock().insert(warning.to_string()) {
            self.say(format!("{} {}", style("warning:").yellow().bold().for_stderr(), printable(warning)));
        }
    }

    pub(crate) fn warn_all(&self, warnings: &[impl Display]) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    /// Prints an error with its hint and the path of its screenshot. With `--json`, also prints it as the result.
    pub(crate) fn error(&self, error: &Error) {
        let message = error.to_string();
        let hint = error.next_step();
        self.say(format!("{} {}", style("error:").red().bold().for_stderr(), printable(&message)));
        let screenshot = keep_screenshot(error);
        if let Some(file) = &screenshot {
            self.say(format!("  screenshot: {}", file.display()));
        }
        if let Some(hint) = &hint {
            self.say(format!("{} {}", style("hint:").cyan().bold().for_stderr(), printable(hint)));
        }
        if self.json {
            let _ = self.print_json(
                &serde_json::json!({"error": {"message": message, "hint": hint, "screenshot": screenshot}}),
            );
        }
    }
}

/// Saves an error's screenshot, if it has one, to a temporary file that is kept, and returns the file's path.
fn keep_screenshot(error: &Error) -> Option<PathBuf> {
    let png = error.screenshot()?;
    let (mut file, path) =
        tempfile::Builder::new().prefix("rea-screen-").suffix(".png").tempfile().ok()?.keep().ok()?;
    file.write_all(png).ok()?;
    Some(path)
}

impl Progress for Ui {
    fn stage(&self, what: &str) {
        self.say(style(format!("… {}", printable(what))).dim().for_stderr());
        tracing::info!(stage = what);
        let bar = ProgressBar::new_spinner().with_style(bar_style("  {spinner} {elapsed}"));
        bar.enable_steady_tick(Duration::from_millis(120));
        *self.bar.lock() = Some(bar);
    }

    fn advance(&self, done: usize, of: usize) {
        if let Some(bar) = &*self.bar.lock() {
            // With no terminal the bar is hidden, so a line is printed for each step, or each twentieth of a long stage.
            let step = of.div_ceil(20).max(1);
            if bar.is_hidden() && done / step > bar.position() as usize / step {
                let _ = writeln!(io::stderr(), "  {done} of {of}");
            }
            bar.set_style(bar_style("  {spinner} {elapsed} {bar:30} {pos} of {len}"));
            bar.set_length(of as u64);
            bar.set_position(done as u64);
        }
    }
}

fn bar_style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are well formed")
}
