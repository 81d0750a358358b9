//! Learning from harmless detours what an app writes by itself. Each costs a replay, so only those are made that can
//! tell something.

use rea_capture::Detours;
use rea_core::{Error, is_hidden};
use rea_evidence::{Role, WindowMatch};
use rea_view::Format;

use super::Lab;
use super::replays::Attempt;

impl Lab<'_> {
    pub(super) fn main_window(&self) -> WindowMatch {
        let class = self.capture.manifest().main_window.as_ref().map(|it| it.class.clone());
        WindowMatch { class: class.filter(|it| !it.is_empty()), title: None }
    }

    /// Whether a checked file is in a format of the app's own, in which it may keep how it was being looked at.
    pub(super) fn has_content_among_view_state(&self) -> bool {
        let is_apps_own =
            |format| matches!(format, Format::Xml | Format::Json | Format::Zip | Format::Ini | Format::Dconf);
        self.checks.iter().flat_map(|task| task.readings()).any(|(_, format)| format.is_some_and(is_apps_own))
    }

    pub(super) fn checks_settings(&self) -> bool {
        self.checks.iter().flat_map(|task| task.files()).any(is_hidden)
    }

    /// Keeps a take in which the app only saved or, if that broke off, one in which it only ran.
    pub(super) fn settle_idle(&mut self, mut idle: Attempt, detours: &Detours) -> Result<(), Error> {
        if idle.is_err() && !detours.idle_save.is_empty() {
            idle = self.replays.attempt(&[], &self.briefly(Role::Idle), 0)?;
        }
        idle.map_or(Ok(()), |made| self.admit(&made.take, Role::Idle, "idle").map(drop))
    }

    /// A wheel that turned a value in place of the page would show as a goal that fails, or as a change that the
    /// prompt speaks of.
    pub(super) fn settle_looking_around(&mut self, attempt: &Attempt) -> Result<(), Error> {
        let Ok(made) = attempt else { return Ok(()) };
        let changes = self.changes(&self.evidence.done.state, &made.take.state)?;
        let verdicts = self.checks.iter().map(|task| rea_check::grade(task, &self.subject(&made.take.state)));
        let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?.concat();
        if verdicts.iter().all(|it| it.passed || it.role == rea_check::CheckRole::Guard)
            && !changes.iter().any(|it| it.asked)
        {
            self.admit(&made.take, Role::Right, "looking-around")?;
        }
        Ok(())
    }

    /// A dialog that adds something even when it is left as it is was no detour.
    pub(super) fn settle_dialog(&mut self, attempt: &Attempt) -> Result<(), Error> {
        let Ok(made) = attempt else { return Ok(()) };
        let changes = self.changes(&self.evidence.seed.state, &made.take.state)?;
        if changes.iter().all(|it| is_hidden(&it.file) && !(it.task && it.what.starts_with("added"))) {
            self.admit(&made.take, Role::Idle, "untouched-dialog")?;
        }
        Ok(())
    }
}
