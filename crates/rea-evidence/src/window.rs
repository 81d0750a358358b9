//! A window, and the way that a step names one.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A top-level window.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// The second `WM_CLASS` string.
    pub class: String,
    /// The first `WM_CLASS` string.
    pub instance: String,
    /// The window's `_NET_WM_WINDOW_TYPE` in lower case, such as `normal` or `dialog`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The text in the window's title bar.
    pub title: String,
}

/// Selects a window by its class, by part of its title, or both.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowMatch {
    /// Matches either of a window's two `WM_CLASS` strings, ignoring case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// Part of the title. An empty string matches only a window with no title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
}

impl WindowMatch {
    /// Whether `window` has the wanted class and title.
    pub fn matches(&self, window: &Window) -> bool {
        let class = |class: &str| [&window.class, &window.instance].iter().any(|name| name.eq_ignore_ascii_case(class));
        let title = |title: &str| if title.is_empty() { window.title.is_empty() } else { window.title.contains(title) };
        self.class.as_deref().is_none_or(class) && self.title.as_deref().is_none_or(title)
    }
}

impl fmt::Display for WindowMatch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "window")?;
        if let Some(class) = &self.class {
            write!(out, " of class {class:?}")?;
        }
        if let Some(title) = &self.title {
            write!(out, " titled {title:?}")?;
        }
        Ok(())
    }
}
