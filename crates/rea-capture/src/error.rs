use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use rea_computer::{Computer, encode_png};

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
pub struct Trouble {
    /// What happened.
    pub problem: String,
    hint: &'static str,
    windows: Vec<String>,
    output: String,
    screenshot: Option<PathBuf>,
}

impl Error {
    /// Notes the open windows, the app's last output and a screenshot, which goes to a temporary file that is kept.
    pub fn in_app(computer: &Computer, problem: String, hint: &'static str) -> Self {
        let windows = computer.screen().windows().unwrap_or_default();
        let screenshot = || {
            let png = encode_png(&computer.screen().image().ok().filter(|_| !windows.is_empty())?);
            let (mut file, path) =
                tempfile::Builder::new().prefix("rea-screen-").suffix(".png").tempfile().ok()?.keep().ok()?;
            file.write_all(&png).ok().map(|()| path)
        };
        let screenshot = screenshot();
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

    /// Whether the work was cancelled rather than failed.
    pub fn is_interruption(&self) -> bool {
        matches!(self, Self::Computer(rea_computer::Error::Interrupted))
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.problem)?;
        if !self.windows.is_empty() {
            writeln!(out, "  open windows: {}", self.windows.join(", "))?;
        }
        if let Some(file) = &self.screenshot {
            writeln!(out, "  screenshot: {}", file.display())?;
        }
        if !self.output.is_empty() {
            writeln!(out, "  the app's last output:\n    {}", self.output.replace('\n', "\n    "))?;
        }
        write!(out, "hint: {}", self.hint)
    }
}
