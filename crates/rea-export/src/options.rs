//! The choices that an export is given.

use rea_core::Limits;

/// How to export.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Packages to install besides the app's own package.
    pub extra_packages: Vec<String>,
    /// Whether to install exactly the captured version of the app.
    pub pin: bool,
    /// Files of the seed that may ship though they look like a secret or a copy of the answer, by path in the home.
    pub safe_to_ship: Vec<String>,
    /// Whether to replace an earlier bundle.
    pub force: bool,
    /// The limits on reading files as views, both in the bundle and during the export.
    pub limits: Limits,
}
