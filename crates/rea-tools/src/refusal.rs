//! The JSON form in which agentenv's protocol sends an error.

use rea_core::{Error, ErrorKind};
use serde::Serialize;

/// What a client is sent for a call that was not carried out.
#[derive(Debug, Serialize)]
pub struct Refusal {
    code: &'static str,
    message: String,
    retryable: bool,
    /// Whether any input reached the screen: `no` or `unknown`.
    applied: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
}

impl Refusal {
    /// Converts an error to the form that a client is sent.
    pub fn of(error: &Error) -> Self {
        let is_temporary = matches!(error.kind(), ErrorKind::StaleFrame | ErrorKind::Interrupted);
        Self {
            code: code_of(error.kind()),
            message: error.to_string(),
            retryable: is_temporary && !error.is_midway(),
            applied: if error.is_midway() { "unknown" } else { "no" },
            hint: error.next_step(),
        }
    }
}

/// Returns the protocol's code for a kind of error. rea adds `out_of_order`, `app_failed`, `task_unsound` and
/// `cancelled` to the codes that agentenv defines.
fn code_of(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::Input | ErrorKind::BadGesture | ErrorKind::Malformed | ErrorKind::Limit => "invalid_argument",
        ErrorKind::OutOfBounds => "out_of_bounds",
        ErrorKind::StaleFrame => "stale_frame",
        ErrorKind::Denied => "permission_denied",
        ErrorKind::NotFound => "target_unavailable",
        ErrorKind::Bundle | ErrorKind::Unreadable | ErrorKind::Machine | ErrorKind::Stopped => "device_unavailable",
        ErrorKind::Io | ErrorKind::Internal => "internal",
        ErrorKind::OutOfOrder => "out_of_order",
        ErrorKind::App => "app_failed",
        ErrorKind::Unsound => "task_unsound",
        ErrorKind::Interrupted | ErrorKind::Reset => "cancelled",
    }
}
