//! The state that all routes share.

use rea_bundle::Bundle;
use rea_host::{Episode, Hosted};
use rea_tools::desktop::Desktop;

use crate::command_cache::CommandCache;

/// The running bundle, and the settings with which it is served.
pub(crate) struct Served {
    pub(crate) episode: Episode,
    pub(crate) desktop: Desktop,
    /// The control token, which opens every route. `None` if no token is needed.
    pub(crate) token: Option<String>,
    /// The token that opens `/mcp` and no other route.
    pub(crate) agent_token: Option<String>,
    /// Whether a tool's result that has an image is sent without `structuredContent`.
    pub(crate) images_alone: bool,
    /// The results of recent commands. `None` if clients may not run commands.
    pub(crate) commands: Option<CommandCache>,
}

impl Served {
    pub(crate) fn hosted(&self) -> &Hosted {
        self.episode.hosted()
    }

    pub(crate) fn bundle(&self) -> &Bundle {
        self.hosted().bundle()
    }
}
