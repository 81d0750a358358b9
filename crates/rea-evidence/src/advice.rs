//! What went wrong, and the next step.

use std::fmt;

/// The released errors give their next step only in their text, as a last line that starts with this.
const MARK: &str = "\nhint: ";

/// An error's two parts, which the fronts show apart.
#[derive(Debug, Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Advice {
    pub problem: String,
    pub hint: Option<String>,
}

impl Advice {
    /// The parts of any of rea's errors.
    pub fn of(error: impl fmt::Display) -> Self {
        let text = error.to_string();
        match text.rsplit_once(MARK) {
            Some((problem, hint)) => Self { problem: problem.into(), hint: Some(hint.into()) },
            None => Self { problem: text, hint: None },
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.problem)?;
        self.hint.iter().try_for_each(|hint| write!(out, "{MARK}{hint}"))
    }
}
