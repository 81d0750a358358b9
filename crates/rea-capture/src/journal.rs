//! The steps of a take as they are recorded, with the waits that make them repeatable.

use std::time::Instant;

use rea_computer::{Computer, Shown};
use rea_core::{Error, file_name};
use rea_evidence::{Action, Identity, Step, WindowMatch};

use crate::stills::{Camera, Stills};

/// Returns the longest part of a title that has no digits, slashes, home path or host name, and so would be the same on
/// another computer and another day. Returns `None` if that part has fewer than three characters.
fn steady_part(title: &str, identity: &Identity) -> Option<String> {
    let title = title.replace(&identity.home, "\n").replace(&identity.host, "\n");
    let parts = title.split(|letter: char| matches!(letter, '\n' | '/' | '0'..='9'));
    let parts = parts.map(|part| part.trim_start_matches([')', ']']).trim_end_matches(['(', '[']).trim());
    parts.rev().max_by_key(|part| part.chars().count()).filter(|part| part.chars().count() > 2).map(str::to_owned)
}

/// Returns the part of the main window's title that shows that the app is ready. The name of a document in `command` is
/// preferred, since it survives a new version of the app. Otherwise it is the title's longest unchanging part.
pub(crate) fn ready_title(title: &str, command: &[String], identity: &Identity) -> String {
    let names = command.iter().skip(1).filter(|word| !word.starts_with('-')).map(|word| file_name(word));
    let mut names = names.flat_map(|name| [name, name.rsplit_once('.').map_or(name, |(stem, _)| stem)]);
    let document = names.find(|name| name.len() > 2 && title.contains(name)).map(str::to_owned);
    document.or_else(|| steady_part(title, identity)).unwrap_or_default()
}

/// Returns how a step can refer to this window, or `None` if no part of its title stays the same between runs.
pub(crate) fn name_of(shown: &Shown, identity: &Identity) -> Option<WindowMatch> {
    match shown.window.title.as_str() {
        "" => Some(WindowMatch { class: Some(shown.window.class.clone()), title: Some(String::new()) }),
        title => Some(WindowMatch { class: None, title: Some(steady_part(title, identity)?) }),
    }
}

/// The steps recorded so far, and the state of the windows that the next waits are worked out from.
#[derive(Debug)]
pub(crate) struct Journal {
    pub(crate) steps: Vec<Step>,
    pub(crate) last_input: Instant,
    /// The windows as they were at the last input.
    windows: Vec<Shown>,
    /// The window that had the focus at the last input.
    focused: Option<Shown>,
    /// Takes a screenshot before each input. A replay has none.
    pub(crate) camera: Option<Camera>,
}

impl Journal {
    pub(crate) fn new(computer: &Computer) -> Result<Self, Error> {
        Ok(Self {
            steps: Vec::new(),
            last_input: Instant::now(),
            windows: computer.screen().windows()?,
            focused: None,
            camera: None,
        })
    }

    /// Accepts the current windows without adding waits for them, for changes that a replay may not see.
    pub(crate) fn skip_changes(&mut self, computer: &Computer) -> Result<(), Error> {
        self.windows = computer.screen().windows()?;
        self.focused = None;
        Ok(())
    }

    /// Adds the waits that an input needs before it: for the windows, and for the focus if that has moved.
    pub(crate) fn before_input(&mut self, computer: &Computer, typing: bool) -> Result<(), Error> {
        self.note_changes(computer, typing)?;
        self.note_focus(computer)?;
        if !typing && let Some(camera) = &mut self.camera {
            camera.shoot(computer, self.steps.len())?;
        }
        Ok(())
    }

    /// Returns the screenshots between the steps, with one of the screen as it is now.
    pub(crate) fn stills(&mut self, computer: &Computer) -> Result<Stills, Error> {
        let Some(camera) = &mut self.camera else { return Ok(Stills::default()) };
        camera.shoot(computer, self.steps.len())?;
        Ok(camera.stills())
    }

    fn note_focus(&mut self, computer: &Computer) -> Result<(), Error> {
        let Some(now) = computer.screen().focused()? else { return Ok(()) };
        let before = self.focused.replace(now.clone());
        let Some(name) = name_of(&now, computer.identity()) else { return Ok(()) };
        // The wait is useful only if the window that had the focus before would not satisfy it.
        let has_moved = before.is_none_or(|old| old.id != now.id && !name.matches(&old.window));
        let is_awaited = self
            .last_waits()
            .iter()
            .any(|wait| matches!(wait, Action::WaitFocus(wanted) if wanted.matches(&now.window)));
        if has_moved && !is_awaited {
            self.steps.push(Action::WaitFocus(name).into());
        }
        Ok(())
    }

    /// Returns the waits at the end of the steps so far, latest first.
    fn last_waits(&self) -> Vec<Action> {
        self.steps.iter().rev().take_while(|step| step.is_wait()).map(|step| step.action.clone()).collect()
    }

    /// Adds a wait for each way that the windows have changed since the last input. A new title alone is passed over
    /// in the middle of typing, where it would split a word at the moment that the document is marked as modified.
    pub(crate) fn note_changes(&mut self, computer: &Computer, typing: bool) -> Result<(), Error> {
        let now = computer.screen().windows()?;
        let same_windows =
            now.len() == self.windows.len() && now.iter().all(|new| self.windows.iter().any(|old| old.id == new.id));
        if typing && same_windows {
            return Ok(());
        }
        // A wait is useful only if its window match is true before the change and false after it, or the reverse.
        let only_in = |these: &[Shown], those: &[Shown]| {
            let named = these.iter().filter_map(|shown| Some((name_of(shown, computer.identity())?, shown.clone())));
            named.filter(|(name, _)| !those.iter().any(|other| name.matches(&other.window))).collect::<Vec<_>>()
        };
        let closed = only_in(&self.windows, &now);
        let mut opened = only_in(&now, &self.windows);
        // A replay stops at a dialog that no step names, so one whose title is part of another window's is named too.
        for dialog in now.iter().filter(|shown| shown.window.kind == "dialog") {
            let is_known = self.windows.iter().chain(opened.iter().map(|(_, new)| new)).any(|it| it.id == dialog.id);
            if !is_known && let Some(name) = name_of(dialog, computer.identity()) {
                opened.push((name, dialog.clone()));
            }
        }
        let waits = self.last_waits();
        for (name, shown) in closed {
            let is_retitled = opened.iter().any(|(_, new)| new.id == shown.id);
            let is_awaited =
                waits.iter().any(|wait| matches!(wait, Action::WaitGone(wanted) if wanted.matches(&shown.window)));
            if !is_retitled && !is_awaited {
                self.steps.push(Action::WaitGone(name).into());
            }
        }
        for (name, shown) in opened {
            let is_awaited = waits.iter().any(|wait| match wait {
                Action::WaitWindow(wanted) | Action::WaitFocus(wanted) => wanted.matches(&shown.window),
                _ => false,
            });
            if !is_awaited {
                self.steps.push(Action::WaitWindow(name).into());
            }
        }
        self.windows = now;
        Ok(())
    }
}
