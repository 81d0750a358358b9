//! Telling that a wait is in vain, because the app is idle and a dialog waits for an answer.

use std::time::{Duration, Instant};

use rea_computer::{Computer, Element, Shown};
use rea_core::{Error, Limits};

use crate::error::in_app;

/// How long a dialog's tree is given to answer.
const LOOK_LIMIT: Duration = Duration::from_secs(3);
/// The buttons that a dialog has when it only shows work in progress.
const WAYS_TO_STOP: [&str; 3] = ["cancel", "stop", "abort"];
/// The most lines of a dialog that an error quotes.
const MOST_LINES: usize = 6;

/// A stretch of time in which nothing is drawn and hardly anything runs. A caret's blinking wakes even an idle app.
pub(crate) struct Lull {
    began: Instant,
    probes: u32,
    busy_probes: u32,
}

impl Lull {
    pub(crate) fn new() -> Self {
        Self { began: Instant::now(), probes: 0, busy_probes: 0 }
    }

    /// Probes the computer once more, and returns whether the lull has lasted for `span`.
    pub(crate) fn has_lasted(&mut self, computer: &Computer, span: Duration) -> Result<bool, Error> {
        let is_over = self.began.elapsed() >= span && self.busy_probes * 4 >= self.probes;
        if is_over || computer.screen().last_change() > self.began {
            *self = Self::new();
        }
        self.probes += 1;
        self.busy_probes += u32::from(computer.status()?.busy);
        Ok(self.began.elapsed() >= span && self.busy_probes * 4 < self.probes)
    }
}

/// What a dialog's accessibility tree shows it to be.
enum Nature {
    /// It is modal and has buttons to choose from. These are its words.
    Question(Vec<String>),
    /// It shows progress, or the app can go on beside it.
    Harmless,
    /// It has no tree.
    Unknown,
}

/// Watches one wait for a dialog that blocks it.
pub(crate) struct DialogWatch<'a> {
    computer: &'a Computer,
    limits: Limits,
    /// Whether the steps take no account of a dialog.
    is_unexpected: &'a dyn Fn(&Shown) -> bool,
    lull: Lull,
    /// What the dialog has been found to be in this lull.
    nature: Option<Nature>,
}

impl<'a> DialogWatch<'a> {
    pub(crate) fn new(computer: &'a Computer, limits: Limits, is_unexpected: &'a dyn Fn(&Shown) -> bool) -> Self {
        Self { computer, limits, is_unexpected, lull: Lull::new(), nature: None }
    }

    /// Fails if an unexpected dialog has had the focus for a while, and waits for an answer. `what` says what has not
    /// happened. Call this each time that the wait's condition is false.
    pub(crate) fn check(&mut self, what: &str) -> Result<(), Error> {
        let focused = self.computer.screen().focused()?;
        let is_dialog = |shown: &Shown| shown.window.kind == "dialog" || self.computer.screen().is_modal(shown);
        let Some(dialog) = focused.filter(|shown| is_dialog(shown) && (self.is_unexpected)(shown)) else {
            self.lull = Lull::new();
            self.nature = None;
            return Ok(());
        };
        // With no tree, only time tells a question from a note that the app is at work.
        let share = if matches!(self.nature, Some(Nature::Unknown)) { 4 } else { 10 };
        let patience = self.limits.wait().max(Limits::default().wait()) / share;
        if !self.lull.has_lasted(self.computer, patience)? {
            if self.lull.probes == 1 {
                self.nature = None;
            }
            return Ok(());
        }
        match &self.nature {
            None => self.nature = Some(self.nature_of(&dialog)?),
            Some(Nature::Harmless) => {}
            Some(Nature::Unknown) => return Err(self.blocked(&dialog, what, &[])),
            Some(Nature::Question(lines)) => return Err(self.blocked(&dialog, what, lines)),
        }
        Ok(())
    }

    fn nature_of(&self, dialog: &Shown) -> Result<Nature, Error> {
        let mut sight = self.computer.look_around(LOOK_LIMIT)?;
        if !sight.has_tree_in(dialog.id) {
            // An app that does not answer is at work.
            return Ok(if sight.is_complete() { Nature::Unknown } else { Nature::Harmless });
        }
        sight.keep_to(dialog.id, false);
        let with_role = |role: &'static str| sight.elements().iter().filter(move |element| element.role == role);
        let shows_progress = with_role("progress bar").chain(with_role("animation")).next().is_some();
        let is_choice = |button: &Element| !WAYS_TO_STOP.contains(&button.name.to_lowercase().as_str());
        if shows_progress || !with_role("push button").any(is_choice) || !self.computer.screen().is_modal(dialog) {
            return Ok(Nature::Harmless);
        }
        let labels = with_role("label").map(|label| label.name.clone()).filter(|words| !words.is_empty());
        let mut lines = Vec::from_iter(labels.take(MOST_LINES).map(|words| format!("it says: {words}")));
        let buttons = with_role("push button").filter(|button| !button.name.is_empty());
        lines.push(format!("its buttons: {}", Vec::from_iter(buttons.map(|button| button.name.as_str())).join(", ")));
        Ok(Nature::Question(lines))
    }

    fn blocked(&self, dialog: &Shown, what: &str, lines: &[String]) -> Error {
        let name = match dialog.window.title.as_str() {
            "" => "a dialog with no title".to_owned(),
            title => format!("the dialog {title:?}"),
        };
        let hint = "add steps that answer the dialog; if it goes by itself, wait for that with `wait_gone`";
        let mut error = in_app(self.computer, format!("{what}, because {name} waits for an answer"), hint);
        for line in lines {
            error = error.detail(line.clone());
        }
        error
    }
}
