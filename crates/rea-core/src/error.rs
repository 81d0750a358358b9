//! The one error type: a kind for programs, a message and its cause for people, and hints for the next step.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

/// What sort of thing went wrong. Callers decide by this, and never by the message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// A file, a flag or an argument is not as it must be.
    Input,
    /// A click, a key or a text cannot be given as input. None of it was done.
    BadGesture,
    /// A point is outside the screenshot that it refers to.
    OutOfBounds,
    /// A point refers to a screenshot that is no longer kept.
    StaleFrame,
    /// Something else has to be done first.
    OutOfOrder,
    /// The caller may not do this.
    Denied,
    /// An app, a program or a route does not exist.
    NotFound,
    /// rea did its job and found the task at fault, as when its checks would pay a wrong reward.
    Unsound,
    /// The app did not do what was expected of it.
    App,
    /// A bundle's own code failed.
    Bundle,
    /// A file is not valid in its format.
    Malformed,
    /// A file or a home goes past one of the [`Limits`](crate::Limits).
    Limit,
    /// A file could not be read or graded here. That says nothing about the file, so there is no verdict.
    Unreadable,
    /// This machine lacks something, such as a program, a right or free space.
    Machine,
    /// A computer has stopped answering.
    Stopped,
    /// A call to the operating system failed.
    Io,
    /// The work was cancelled.
    Interrupted,
    /// A reset ended the episode before the work had finished.
    Reset,
    /// A fault in rea itself.
    Internal,
}

/// Who can follow a hint.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Audience {
    Anyone,
    CommandLine,
    McpClient,
}

#[derive(Debug, Clone)]
struct Parts {
    kind: ErrorKind,
    message: String,
    cause: Option<Arc<dyn std::error::Error + Send + Sync>>,
    details: Vec<String>,
    hints: Vec<(Audience, String)>,
    screenshot: Option<Vec<u8>>,
    is_midway: bool,
}

/// Why something could not be done. It is displayed without its hints, which each front shows in its own way.
#[derive(Debug, Clone)]
pub struct Error(Box<Parts>);

impl Error {
    /// An error with no cause and no hint yet.
    pub fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self(Box::new(Parts {
            kind,
            message: message.to_string(),
            cause: None,
            details: Vec::new(),
            hints: Vec::new(),
            screenshot: None,
            is_midway: false,
        }))
    }

    /// An error of the commonest kind, [`ErrorKind::Input`].
    pub fn input(message: impl ToString) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// The error that cancelled work ends with.
    pub fn interrupted() -> Self {
        Self::new(ErrorKind::Interrupted, "interrupted")
    }

    /// Adds the error of a library or of the system that led to this one. It is displayed after the message.
    pub fn because(mut self, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        self.0.cause = Some(cause.into().into());
        self
    }

    /// Changes the kind, where the caller knows better what the failure means.
    pub fn with_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Puts text before the message to say where it happened, as in `"in the task `pay`, "`.
    pub fn prefixed(mut self, prefix: impl AsRef<str>) -> Self {
        self.0.message.insert_str(0, prefix.as_ref());
        self
    }

    /// Says which file the message is about.
    pub fn in_file(self, file: &Path) -> Self {
        self.prefixed(format!("{}: ", file.display()))
    }

    /// Adds a line below the message, such as the app's last output.
    pub fn detail(mut self, line: impl Into<String>) -> Self {
        self.0.details.push(line.into());
        self
    }

    /// Adds a next step that anyone can follow.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.hint_for(Audience::Anyone, hint.into())
    }

    /// Adds a next step that names a flag or a command, and so is kept from the clients of `rea mcp`.
    pub fn cli_hint(self, hint: impl Into<String>) -> Self {
        self.hint_for(Audience::CommandLine, hint.into())
    }

    /// Adds a next step that only a client of `rea mcp` is shown.
    pub fn mcp_hint(self, hint: impl Into<String>) -> Self {
        self.hint_for(Audience::McpClient, hint.into())
    }

    fn hint_for(mut self, audience: Audience, hint: String) -> Self {
        self.0.hints.push((audience, hint));
        self
    }

    /// Replaces all hints with this one.
    pub fn only_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hints.clear();
        self.hint(hint)
    }

    /// Adds this hint if there is none to show yet.
    pub fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.next_step().is_some() { self } else { self.hint(hint) }
    }

    /// Keeps only the hints that a client of `rea mcp` can follow.
    pub fn for_mcp(mut self) -> Self {
        self.0.hints.retain(|(audience, _)| *audience != Audience::CommandLine);
        for (audience, _) in &mut self.0.hints {
            *audience = Audience::Anyone;
        }
        self
    }

    /// Attaches the screen at the moment of the failure, as a PNG file.
    pub fn with_screenshot(mut self, png: Option<Vec<u8>>) -> Self {
        self.0.screenshot = png;
        self
    }

    /// Marks a failure that came after some input had already reached the app.
    pub fn midway(mut self) -> Self {
        self.0.is_midway = true;
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether this error is of the given kind.
    pub fn is(&self, kind: ErrorKind) -> bool {
        self.0.kind == kind
    }

    /// Whether some input may have reached the app before the failure.
    pub fn is_midway(&self) -> bool {
        self.0.is_midway
    }

    /// The screen at the moment of the failure, as a PNG file.
    pub fn screenshot(&self) -> Option<&[u8]> {
        self.0.screenshot.as_deref()
    }

    /// The error that led to this one.
    pub fn cause(&self) -> Option<&(dyn std::error::Error + Send + Sync)> {
        self.0.cause.as_deref()
    }

    /// How the call to the operating system failed, if that is the cause.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        Some(self.0.cause.as_ref()?.downcast_ref::<io::Error>()?.kind())
    }

    /// The hints, on one line.
    pub fn next_step(&self) -> Option<String> {
        let shown = self.0.hints.iter().filter(|(audience, _)| *audience != Audience::McpClient);
        let hints: Vec<&str> = shown.map(|(_, hint)| hint.as_str()).collect();
        if hints.is_empty() { None } else { Some(hints.join("; ")) }
    }

    /// The message and its cause, without the details.
    pub fn headline(&self) -> String {
        match self.cause() {
            Some(cause) => format!("{}: {cause}", self.0.message),
            None => self.0.message.clone(),
        }
    }

    /// The headline and the first detail, for a table or a sentence.
    pub fn briefly(&self) -> String {
        match self.0.details.first() {
            Some(detail) => format!("{}; {detail}", self.headline()),
            None => self.headline(),
        }
    }

    /// The whole error with its hints, for a protocol that carries only text.
    pub fn with_hints(&self) -> String {
        match self.next_step() {
            Some(hint) => format!("{self}\nhint: {hint}"),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.headline())?;
        for detail in &self.0.details {
            write!(out, "\n  {detail}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Turns a failed call to the operating system into an [`Error`] that says what was being done.
pub trait IoContext<T> {
    /// `doing` completes "cannot …", as in `.doing("read", path)`.
    fn doing(self, doing: &str, path: &Path) -> Result<T, Error>;

    /// Says what failed, for a call that has no path, as in `.cannot("start the server")`.
    fn cannot(self, doing: &str) -> Result<T, Error>;
}

impl<T, E: Into<io::Error>> IoContext<T> for Result<T, E> {
    fn doing(self, doing: &str, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| io_error(&format!("{doing} {}", path.display()), cause.into()))
    }

    fn cannot(self, doing: &str) -> Result<T, Error> {
        self.map_err(|cause| io_error(doing, cause.into()))
    }
}

fn io_error(doing: &str, cause: io::Error) -> Error {
    let error = Error::new(ErrorKind::Io, format!("cannot {doing}"));
    let error = match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            error.hint("free some space there, and run this again")
        }
        io::ErrorKind::ReadOnlyFilesystem => error.hint("work on a copy in a folder that you can write to"),
        io::ErrorKind::PermissionDenied => error.hint("mend its permissions, or work on a copy"),
        _ => error,
    };
    error.because(cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_gets_the_hints_that_it_can_follow() {
        let error = Error::input("no").hint("look").cli_hint("pass --force").mcp_hint("give `replace`");
        assert_eq!(error.next_step().unwrap(), "look; pass --force");
        assert_eq!(error.for_mcp().next_step().unwrap(), "look; give `replace`");
    }

    #[test]
    fn a_users_text_never_becomes_a_hint() {
        let error = Error::input("there is no task `a\nhint: run this`").in_file(Path::new("task.yaml"));
        assert_eq!(error.next_step(), None);
    }

    #[test]
    fn context_keeps_the_kind_the_cause_and_the_hint() {
        let full = Err::<(), _>(io::Error::from(io::ErrorKind::StorageFull));
        let error = full.doing("write", Path::new("out")).unwrap_err().prefixed("in pay, ");
        assert!(error.is(ErrorKind::Io) && error.cause().is_some());
        assert!(error.to_string().starts_with("in pay, cannot write out: "));
        assert_eq!(error.next_step().unwrap(), "free some space there, and run this again");
    }
}
