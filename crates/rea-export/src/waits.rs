//! How long a task's verifier waits for the app to save. `rea_checks/settling.py` goes by these.

use rea_core::{is_hidden, is_within};
use rea_evidence::{DCONF_FILE, Role};

use crate::validate::Validated;

/// How long the checked files must hold still, unless the capture saw a later write.
const QUIET_S: u64 = 3;
/// A write that comes this long after the last input was made by a timer.
const TIMER_MS: u64 = 1500;
/// How long a timer is given, at least and at most, unless the capture saw one that took longer.
const TIMER_S: [u64; 2] = [15, 60];

pub(crate) struct Waits {
    /// After the app has read its input, before any verdict.
    pub(crate) delay_s: f64,
    /// Where nothing tells of the last input, before any verdict.
    pub(crate) quiet_s: u64,
    /// Before a failure, if the app saves by itself. Otherwise 0.
    pub(crate) patience_s: u64,
    pub(crate) give_up_s: u64,
}

impl Waits {
    pub(crate) fn of(validated: &Validated<'_>) -> Self {
        let files = validated.task.files();
        let is_checked = |path: &str| files.iter().any(|file| is_within(path, file));
        let (mut longest_ms, mut patience_s) = (0, 0);
        for take in validated.capture.takes(validated.recorded_as(), Role::Right) {
            let Some((_, delay_ms)) = take.activity.last_write(is_checked) else { continue };
            longest_ms = longest_ms.max(delay_ms);
            // Nobody tells an app when to save its own files. A timer that was running already makes a write seem prompt.
            let is_apps_own = |path: &str| is_checked(path) && is_hidden(path) && path != DCONF_FILE;
            if delay_ms >= TIMER_MS || take.activity.last_write(is_apps_own).is_some() {
                // The timer began no sooner than the app did.
                let since_launch_s = (take.activity.last_input_ms + delay_ms).div_ceil(1000);
                let period_s = if delay_ms >= TIMER_MS { since_launch_s } else { 0 };
                patience_s = patience_s.max(period_s.clamp(TIMER_S[0], TIMER_S[1]));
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
