//! Learning what an app writes by itself, from replays with harmless detours such as scrolling or an idle save. Each
//! detour costs a replay, so only those that can tell something are made.

use std::path::Path;

use rea_capture::{Conditions, Detours, ready_windows};
use rea_check::{CheckRole, grade};
use rea_core::{Error, is_hidden};
use rea_draft::Difference;
use rea_evidence::{Role, State, Step, WindowMatch};
use rea_view::Format;

use super::lab::Lab;
use super::replays::Attempt;

/// How the names of OpenDocument and Office Open XML files end.
const OFFICE_ENDINGS: [&str; 6] = [".ods", ".odt", ".odp", ".xlsx", ".docx", ".pptx"];

impl Lab<'_> {
    pub(super) fn main_window(&self) -> WindowMatch {
        let class = self.capture.manifest().main_window.as_ref().map(|window| window.class.clone());
        WindowMatch { class: class.filter(|class| !class.is_empty()), title: None }
    }

    /// Whether a checked file is in a format in which an app may also keep view state, such as a scroll position.
    pub(super) fn has_content_among_view_state(&self) -> bool {
        let is_apps_own =
            |format| matches!(format, Format::Xml | Format::Json | Format::Zip | Format::Ini | Format::Dconf);
        self.checks.iter().flat_map(|task| task.readings()).any(|(_, format)| format.is_some_and(is_apps_own))
    }

    pub(super) fn checks_settings(&self) -> bool {
        self.checks.iter().flat_map(|task| task.files()).any(is_hidden)
    }

    /// Keeps an idle take in which the app only saved or, if that replay failed, one in which the app only ran.
    pub(super) fn settle_idle(&mut self, mut idle: Attempt, detours: &Detours) -> Result<(), Error> {
        if idle.is_err() && !detours.idle_save.is_empty() {
            idle = self.replays.attempt(&[], &self.briefly(Role::Idle), 0)?;
        }
        if let Ok(made) = idle {
            self.admit(&made.take, Role::Idle, "idle")?;
        }
        Ok(())
    }

    /// Keeps an idle save of each open office document that no idle take has saved. An agent may save one that the
    /// recording only reads, and an office suite's first save changes much in it.
    pub(super) fn save_other_documents(&mut self) -> Result<(), Error> {
        let desk = self.capture.manifest().desk();
        let windows = ready_windows(&desk, &self.capture.manifest().computer);
        let seed = self.evidence.seed.state.state().clone();
        let is_document = |path: &&str| OFFICE_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending));
        for (number, path) in seed.files().filter(is_document).enumerate() {
            let opens = |command: &Vec<String>| command.iter().any(|word| Path::new(word).ends_with(path));
            let Some(app) = desk.booted().position(opens) else { continue };
            let is_saved_in = |state: &State| state.digest(path).ok() != seed.digest(path).ok();
            if self.evidence.idle.iter().any(|idle| is_saved_in(idle.state.state())) {
                continue;
            }
            let steps = Detours::saving(&self.shown.steps, path, windows.get(app + 1..).unwrap_or_default());
            let attempt = |steps: &[Step]| self.replays.attempt(steps, &Conditions::new(Role::Idle, self.limits), 0);
            let mut made = attempt(&steps)?;
            if let Ok(first) = &made
                && !is_saved_in(&first.take.state)
                && let Some(last) = first.take.activity.windows.iter().rfind(|seen| seen.window.kind == "dialog")
            {
                made = attempt(&[&steps[..], &Detours::confirming(&last.window)].concat())?;
            }
            match made {
                Ok(made) => _ = self.admit(&made.take, Role::Idle, &format!("idle-{}", number + 2))?,
                Err(error) => self.note(format!(
                    "{path} could not be saved with no edit ({error}), so an agent that saves it may break the guard. \
                     Record such a take as idle."
                )),
            }
        }
        Ok(())
    }

    /// Keeps a replay with scrolling and resizing as a right take. It is dropped if a goal fails or a value of the
    /// prompt changed, since then the mouse wheel altered a value instead of scrolling.
    pub(super) fn settle_looking_around(&mut self, attempt: &Attempt) -> Result<(), Error> {
        let Ok(made) = attempt else { return Ok(()) };
        let changes = self.changes(&self.evidence.done.state, &made.take.state)?;
        let verdicts = match &self.checks {
            Some(task) => grade(task, &self.subject(&made.take.state))?,
            None => Vec::new(),
        };
        let goals_pass = verdicts.iter().all(|verdict| verdict.passed || verdict.role == CheckRole::Guard);
        if goals_pass && !changes.iter().any(|change| change.asked) {
            self.admit(&made.take, Role::Right, "looking-around")?;
        }
        Ok(())
    }

    /// Keeps a replay that opened a dialog and changed nothing in it as an idle take, unless the dialog added content.
    pub(super) fn settle_dialog(&mut self, attempt: &Attempt) -> Result<(), Error> {
        let Ok(made) = attempt else { return Ok(()) };
        let changes = self.changes(&self.evidence.seed.state, &made.take.state)?;
        let adds_content = |change: &Difference| change.task && change.adds;
        if changes.iter().all(|change| is_hidden(&change.file) && !adds_content(change)) {
            self.admit(&made.take, Role::Idle, "untouched-dialog")?;
        }
        Ok(())
    }
}
