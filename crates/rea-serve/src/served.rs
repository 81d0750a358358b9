//! The state that all routes share.

use rea_bundle::Bundle;
use rea_core::{Error, ErrorKind};
use rea_host::{Ending, Episode, Grade, Hosted};
use rea_tools::desktop::Desktop;

use crate::command_cache::CommandCache;
use crate::journal::Journal;

/// A grade, and what became of its episode.
pub struct Judged {
    /// The verdicts.
    pub grade: Grade,
    /// The episode's id, which is the name of its folder if it was kept.
    pub episode_id: Option<String>,
    /// Why the episode was not wholly kept, though it should have been.
    pub not_kept: Option<Error>,
}

/// The running bundle, and the settings with which it is served.
pub(crate) struct Served {
    pub(crate) episode: Episode,
    pub(crate) desktop: Desktop,
    pub(crate) journal: Journal,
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

    /// Grades the episode so far as one of `task`, and keeps it if the server keeps episodes.
    pub(crate) fn judge(&self, task: &str) -> Result<Judged, Error> {
        let number = self.episode.number();
        match self.episode.judge(task, self.journal.is_keeping()) {
            Ok(grade) => Ok(
                match self.journal.keep(&self.episode, number, task, Ending::Graded { grade: &grade, truncated: false })
                {
                    Ok(id) => Judged { grade, episode_id: Some(id), not_kept: None },
                    Err(error) => Judged { grade, episode_id: self.journal.id(number), not_kept: Some(error) },
                },
            ),
            Err(error) => {
                let is_bad_request =
                    matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfOrder | ErrorKind::Reset);
                if !is_bad_request {
                    // The failure to grade is the error to report.
                    let _ = self.journal.keep(&self.episode, number, task, Ending::Ungraded(&error.with_hints()));
                }
                Err(error)
            }
        }
    }
}
