//! Learning what an app writes by itself, from replays with harmless detours such as scrolling or an idle save. Each
//! detour costs a replay, so only those that can tell something are made.

use rea_capture::Detours;
use rea_check::{CheckRole, grade};
use rea_core::{Error, is_hidden};
use rea_draft::Difference;
use rea_evidence::{Action, Role, WindowMatch};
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

    /// The detours of the recording. That of a question seldom saves, though an agent may, and an office suite's first
    /// save of a document changes much in it. So a save is tried all the same, with Enter to keep the file's format.
    pub(super) fn detours(&self) -> Detours {
        let mut detours = Detours::of(&self.shown.steps, &self.main_window());
        let is_document =
            |path: &String| path.starts_with("~/") && OFFICE_ENDINGS.iter().any(|end| path.ends_with(end));
        let has_document = self.capture.manifest().opened.iter().any(is_document);
        if detours.idle_save.is_empty() && self.evidence.expected.is_some() && has_document {
            detours.idle_save = ["Control+s", "Enter"].map(|keys| Action::Key(keys.into()).into()).into();
        }
        detours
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
