use std::fmt;

use rea_computer::Computer;

/// Why a recording or a replay stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error(
        "the app `{0}` is not installed\nhint: install its package with `sudo apt-get install`; a computer sees \
         only the programs under /usr and /opt"
    )]
    NoApp(String),
    /// The app did not do what was expected of it.
    #[error("{0}")]
    App(Box<Trouble>),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Scenario(#[from] rea_view::yaml::Error),
    #[error(transparent)]
    Computer(#[from] rea_computer::Error),
    #[error(transparent)]
    Evidence(#[from] rea_evidence::Error),
}

/// What went wrong in the app, with what helps to see why.
#[derive(Debug)]
#[non_exhaustive]
pub struct Trouble {
    /// What happened.
    pub problem: String,
    /// The screen at that moment as a PNG file, if it had a window.
    pub screenshot: Option<Vec<u8>>,
    hint: &'static str,
    windows: Vec<String>,
    output: String,
}

impl From<rea_base::Error> for Error {
    fn from(error: rea_base::Error) -> Self {
        Self::Computer(error.into())
    }
}

impl From<rea_family::Error> for Error {
    fn from(error: rea_family::Error) -> Self {
        Self::Refused(error.to_string())
    }
}

impl Error {
    /// Notes the open windows, the app's last output and a screenshot.
    pub(crate) fn in_app(computer: &Computer, problem: String, hint: &'static str) -> Self {
        let windows = computer.screen().windows().unwrap_or_default();
        let screenshot = computer.screen().picture().ok().filter(|_| !windows.is_empty()).map(|picture| picture.png());
        let windows =
            windows.iter().map(|shown| format!("{:?} ({})", shown.window.title, shown.window.class)).collect();
        Self::App(Box::new(Trouble { problem, hint, windows, output: computer.last_output(), screenshot }))
    }

    /// Says where the app's trouble came, as in "step 3 of add-milk".
    pub fn during(mut self, what: &str) -> Self {
        match &mut self {
            Self::App(trouble) => trouble.problem = format!("{what}: {}", trouble.problem),
            Self::Computer(rea_computer::Error::BadInput(problem)) => *problem = format!("{what}: {problem}"),
            _ => {}
        }
        self
    }

    /// Adds what the author would have been warned of, since it may be the cause.
    pub(crate) fn after(mut self, notes: &[String]) -> Self {
        if let Self::App(trouble) = &mut self {
            trouble.problem.extend(notes.iter().map(|note| format!("\n  earlier: {note}")));
        }
        self
    }

    /// Whether the work was cancelled rather than failed.
    pub fn is_interruption(&self) -> bool {
        matches!(self, Self::Computer(rea_computer::Error::Interrupted))
    }

    /// The screen when the app's trouble came, as a PNG file.
    pub fn screenshot(&self) -> Option<&[u8]> {
        if let Self::App(trouble) = self { trouble.screenshot.as_deref() } else { None }
    }
}

impl Trouble {
    /// The problem and the open windows, on one line.
    pub fn briefly(&self) -> String {
        let windows = if self.windows.is_empty() { "none".to_owned() } else { self.windows.join(", ") };
        format!("{}; open windows: {windows}", self.problem)
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.problem)?;
        if !self.windows.is_empty() {
            writeln!(out, "  open windows: {}", self.windows.join(", "))?;
        }
        if !self.output.is_empty() {
            writeln!(out, "  the app's last output:\n    {}", self.output.replace('\n', "\n    "))?;
        }
        write!(out, "hint: {}", self.hint)
    }
}
