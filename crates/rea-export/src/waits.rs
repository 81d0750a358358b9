//! How long a task's verifier waits for the app to save. `rea_checks/settling.py` does the waiting.

use rea_core::{is_hidden, is_within};
use rea_evidence::{DCONF_FILE, Role};

use crate::validate::Validated;

/// How many seconds the checked files must stay unchanged, unless the capture saw a later write.
const QUIET_S: u64 = 3;
/// A write that comes this long after the last input is taken to be an autosave on a timer.
const TIMER_MS: u64 = 1500;
/// The fewest seconds to wait for an autosave.
const LEAST_PATIENCE_S: u64 = 15;
/// The most seconds to wait for an autosave, unless the capture saw one that took longer.
const MOST_PATIENCE_S: u64 = 60;

/// A verifier's waits, in seconds.
pub(crate) struct Waits {
    /// The wait before any verdict, counted from when the app read its last input.
    pub(crate) delay_s: f64,
    /// How long the checked files must stay unchanged before any verdict, if the time of the last input is unknown.
    pub(crate) quiet_s: u64,
    /// The wait for an autosave before a failing verdict. It is 0 if the app does not save by itself.
    pub(crate) patience_s: u64,
    /// The longest wait of all, after which the files are graded as they are.
    pub(crate) give_up_s: u64,
}

impl Waits {
    /// Derives the waits from how late the app wrote the checked files in the task's right takes.
    pub(crate) fn of(validated: &Validated<'_>) -> Self {
        let files = validated.task.files();
        let is_checked = |path: &str| files.iter().any(|file| is_within(path, file));
        let mut longest_ms = 0;
        let mut patience_s = 0;
        for take in validated.capture.takes(validated.recorded_as(), Role::Right) {
            let Some((_, delay_ms)) = take.activity.last_write(is_checked) else { continue };
            longest_ms = longest_ms.max(delay_ms);
            // An app saves its hidden files when it likes. Even a prompt write may have come from a timer that was due.
            let is_apps_own = |path: &str| is_checked(path) && is_hidden(path) && path != DCONF_FILE;
            if delay_ms >= TIMER_MS || take.activity.last_write(is_apps_own).is_some() {
                // The timer started no earlier than the app, so the time since launch bounds its period.
                let since_launch_s = (take.activity.last_input_ms + delay_ms).div_ceil(1000);
                let period_s = if delay_ms >= TIMER_MS { since_launch_s } else { 0 };
                patience_s = patience_s.max(period_s.clamp(LEAST_PATIENCE_S, MOST_PATIENCE_S));
            }
        }
        let delay_ms = longest_ms * 3 / 2;
        let quiet_s = delay_ms.div_ceil(1000).max(QUIET_S);
        if patience_s > 0 {
            patience_s = patience_s.max(quiet_s);
        }
        let delay_s = delay_ms.div_ceil(100) as f64 / 10.0;
        Self { delay_s, quiet_s, patience_s, give_up_s: (quiet_s * 5).max(patience_s * 2) }
    }
}
