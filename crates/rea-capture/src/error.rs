//! The errors for an app that is missing, or that did not do what was expected of it.

use rea_computer::Computer;
use rea_core::{Error, ErrorKind};

pub(crate) fn no_app(program: &str) -> Error {
    Error::new(ErrorKind::NotFound, format!("the app `{program}` is not installed"))
        .hint("install its package with `sudo apt-get install`; a computer sees only the programs under /usr and /opt")
}

/// An error of the kind [`ErrorKind::App`], with the open windows, the app's last output and a screenshot.
pub(crate) fn in_app(computer: &Computer, problem: String, hint: &str) -> Error {
    let windows = computer.screen().windows().unwrap_or_default();
    let mut error = Error::new(ErrorKind::App, problem).hint(hint).midway();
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

/// Says where an app's or a gesture's failure came, as in "step 3 of add-milk". Other errors stay as they are.
pub(crate) fn during(error: Error, what: &str) -> Error {
    if matches!(error.kind(), ErrorKind::App | ErrorKind::BadGesture) {
        error.prefixed(format!("{what}: "))
    } else {
        error
    }
}

/// Adds to an app's failure what the author would have been warned of, since that may be the cause.
pub(crate) fn after_notes(mut error: Error, notes: &[String]) -> Error {
    if error.is(ErrorKind::App) {
        for note in notes {
            error = error.detail(format!("earlier: {note}"));
        }
    }
    error
}
