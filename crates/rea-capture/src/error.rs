//! The errors for an app that is missing, or that did not do what was expected of it.

use rea_computer::Computer;
use rea_core::{Error, ErrorKind};

pub(crate) fn no_app(program: &str) -> Error {
    Error::new(ErrorKind::NotFound, format!("the app `{program}` is not installed"))
        .hint("install its package with `sudo apt-get install`; a computer sees only the programs under /usr and /opt")
}

/// Returns an [`ErrorKind::App`] error with `hint`, the open windows, the app's last output and a screenshot.
pub(crate) fn in_app(computer: &Computer, problem: String, hint: &str) -> Error {
    describe_failure(computer, problem).hint(hint)
}

/// Returns the error for a wait that ran out. On the command line, the hint also says how to wait longer.
pub(crate) fn timed_out(computer: &Computer, problem: String, hint: &str) -> Error {
    let with_flag = format!("{hint}. For a slow app, pass --limit wait-seconds=N");
    describe_failure(computer, problem).cli_hint(with_flag).mcp_hint(hint)
}

fn describe_failure(computer: &Computer, problem: String) -> Error {
    let windows = computer.screen().windows().unwrap_or_default();
    let mut error = Error::new(ErrorKind::App, problem).midway();
    if windows.is_empty() {
        error = error.detail("open windows: none");
    } else {
        let titles = windows.iter().map(|shown| format!("{:?} ({})", shown.window.title, shown.window.class));
        error = error.detail(format!("open windows: {}", Vec::from_iter(titles).join(", ")));
        error = error.with_screenshot(computer.screen().picture().ok().map(|picture| picture.png()));
    }
    let output = computer.last_output();
    if !output.is_empty() {
        error = error.detail(format!("the app's last output:\n    {}", output.replace('\n', "\n    ")));
    }
    error
}

/// Prefixes an app's or a gesture's error with where it happened, such as "step 3". Other errors are unchanged.
pub(crate) fn during(error: Error, what: &str) -> Error {
    if matches!(error.kind(), ErrorKind::App | ErrorKind::BadGesture) {
        error.prefixed(format!("{what}: "))
    } else {
        error
    }
}

/// Adds the recording's notes to an app's error as details, since one of them may explain the failure.
pub(crate) fn after_notes(mut error: Error, notes: &[String]) -> Error {
    if error.is(ErrorKind::App) {
        for note in notes {
            error = error.detail(format!("earlier: {note}"));
        }
    }
    error
}
