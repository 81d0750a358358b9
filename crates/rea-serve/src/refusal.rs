//! A call that was not carried out, in the shape that agentenv gives one.

use std::fmt::Display;

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    InvalidArgument,
    OutOfBounds,
    PermissionDenied,
    TargetUnavailable,
    StaleFrame,
    DeviceUnavailable,
    Internal,
    // The rest are the build tools' own.
    OutOfOrder,
    AppFailed,
    TaskUnsound,
    Cancelled,
}

#[derive(Debug, Serialize)]
pub(crate) struct Refusal {
    pub(crate) code: Code,
    message: String,
    retryable: bool,
    /// Whether any input reached the screen: `no` or `unknown`.
    applied: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    /// A PNG file of the screen.
    #[serde(skip)]
    pub(crate) screenshot: Option<Vec<u8>>,
}

impl Refusal {
    /// A last line of `said` that starts with `hint: ` becomes the hint.
    pub(crate) fn new(code: Code, said: impl Display) -> Self {
        let rea_evidence::Advice { problem: message, hint } = rea_evidence::Advice::of(said);
        let retryable = matches!(code, Code::StaleFrame | Code::Cancelled);
        Self { code, message, retryable, applied: "no", hint, screenshot: None }
    }

    pub(crate) fn invalid(said: impl Display) -> Self {
        Self::new(Code::InvalidArgument, said)
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// The same, with `hint` if it has none.
    pub(crate) fn or_hint(self, hint: impl Into<String>) -> Self {
        if self.hint.is_some() { self } else { self.hint(hint) }
    }

    /// The same, without a hint that only someone at the command line could follow.
    pub(crate) fn for_agent(self) -> Self {
        let hint = self.hint.map(|hint| {
            hint.replace("--extra-package", "entry in `extra_packages`").replace("--safe-to-ship", "`safe_to_ship`")
        });
        let is_for_agent =
            |hint: &String| hint.contains("have the user") || !hint.contains(" --") && !hint.contains("`rea ");
        Self { hint: hint.filter(is_for_agent), ..self }
    }

    /// For trouble that came once input had begun.
    pub(crate) fn midway(self) -> Self {
        Self { applied: "unknown", retryable: false, ..self }
    }

    pub(crate) fn text(&self) -> String {
        self.hint.as_ref().map_or(self.message.clone(), |hint| format!("{}\nhint: {hint}", self.message))
    }
}

impl From<rea_computer::Error> for Refusal {
    fn from(error: rea_computer::Error) -> Self {
        use rea_computer::Error::{BadInput, CannotRun, Files, Interrupted, NoRoot};
        let code = match error {
            BadInput(_) | NoRoot { .. } => Code::InvalidArgument,
            CannotRun { .. } => Code::TargetUnavailable,
            Interrupted => Code::Cancelled,
            Files(_) => Code::Internal,
            _ => Code::DeviceUnavailable,
        };
        Self::new(code, error)
    }
}

impl From<rea_evidence::Error> for Refusal {
    fn from(error: rea_evidence::Error) -> Self {
        let is_disk = matches!(error, rea_evidence::Error::Io { .. });
        Self::new(if is_disk { Code::Internal } else { Code::InvalidArgument }, error)
    }
}

impl From<rea_capture::Error> for Refusal {
    fn from(error: rea_capture::Error) -> Self {
        match error {
            rea_capture::Error::Computer(cause) => cause.into(),
            rea_capture::Error::Evidence(cause) => cause.into(),
            rea_capture::Error::NoApp(_) => Self::new(Code::TargetUnavailable, error),
            rea_capture::Error::App(ref trouble) => {
                Self { screenshot: trouble.screenshot.clone(), ..Self::new(Code::AppFailed, &error).midway() }
            }
            other => Self::invalid(other),
        }
    }
}

impl From<rea_export::Error> for Refusal {
    fn from(error: rea_export::Error) -> Self {
        match error {
            rea_export::Error::Computer(cause) => cause.into(),
            rea_export::Error::Evidence(cause) => cause.into(),
            rea_export::Error::Misjudges(_) => Self::new(Code::TaskUnsound, error),
            other => Self::invalid(other),
        }
    }
}

impl From<rea_host::Error> for Refusal {
    fn from(error: rea_host::Error) -> Self {
        match error {
            rea_host::Error::Computer(cause) => cause.into(),
            rea_host::Error::Export(cause) => cause.into(),
            rea_host::Error::OtherStart { .. } => Self::new(Code::OutOfOrder, error),
            rea_host::Error::Reset => Self::new(Code::Cancelled, error).midway(),
            other => Self::new(Code::DeviceUnavailable, other),
        }
    }
}

impl From<rea_build::Error> for Refusal {
    fn from(error: rea_build::Error) -> Self {
        match error {
            rea_build::Error::Computer(cause) => cause.into(),
            rea_build::Error::Evidence(cause) => cause.into(),
            rea_build::Error::Capture(cause) => cause.into(),
            rea_build::Error::Export(cause) => cause.into(),
            rea_build::Error::Host(cause) => cause.into(),
            other if other.is_verdict() => Self::new(Code::TaskUnsound, other),
            other => Self::invalid(other),
        }
    }
}
