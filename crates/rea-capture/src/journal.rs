//! The steps of a take as they are recorded, with the waits that make them repeatable.

use std::time::Instant;

use rea_computer::{Computer, Shown};
use rea_core::{Error, file_name};
use rea_evidence::{Action, Identity, Step, WindowMatch};

/// The longest part of a title that would be the same on another computer and another day. `None` if too little is.
fn steady_part(title: &str, identity: &Identity) -> Option<String> {
    let title = title.replace(&identity.home, "\n").replace(&identity.host, "\n");
    let parts = title.split(|letter: char| matches!(letter, '\n' | '/' | '0'..='9'));
    let parts = parts.map(|part| part.trim_start_matches([')', ']']).trim_end_matches(['(', '[']).trim());
    parts.rev().max_by_key(|part| part.chars().count()).filter(|part| part.chars().count() > 2).map(str::to_owned)
}

/// The part of the main window's title that shows that the app is ready: the name of the document that it was asked
/// to open, which holds under another version of the app, or else the title's steady part.
pub(crate) fn ready_title(title: &str, command: &[String], identity: &Identity) -> String {
    let names = command.iter().skip(1).filter(|word| !word.starts_with('-')).map(|word| file_name(word));
    let mut names = names.flat_map(|name| [name, name.rsplit_once('.').map_or(name, |(stem, _)| stem)]);
    let document = names.find(|name| name.len() > 2 && title.contains(name)).map(str::to_owned);
    document.or_else(|| steady_part(title, identity)).unwrap_or_default()
}

/// What a step calls a window, if it has a title that holds from one run to the next.
pub(crate) fn name_of(shown: &Shown, identity: &Identity) -> Option<WindowMatch> {
    match shown.window.title.as_str() {
        "" => Some(WindowMatch { class: Some(shown.window.class.clone()), title: Some(String::new()) }),
        title => Some(WindowMatch { class: None, title: Some(steady_part(title, identity)?) }),
    }
}

#[derive(Debug)]
pub(crate) struct Journal {
    pub(crate) steps: Vec<Step>,
    pub(crate) last_input: Instant,
    /// The windows as they were at the last input.
    windows: Vec<Shown>,
    /// The window that had the focus then.
    focused: Option<Shown>,
}

impl Journal {
    pub(crate) fn new(computer: &Computer) -> Result<Self, Error> {
        Ok(Self { steps: Vec::new(), last_input: Instant::now(), windows: computer.screen().windows()?, focused: None })
    }

    /// Forgets how the windows have changed, where a replay may see them change otherwise.
    pub(crate) fn skip_changes(&mut self, computer: &Computer) -> Result<(), Error> {
        (self.windows, self.focused) = (computer.screen().windows()?, None);
        Ok(())
    }

    /// Adds the waits that an input needs before it: for the windows, and for the focus if that has moved.
    pub(crate) fn before_input(&mut self, computer: &Computer, typing: bool) -> Result<(), Error> {
        self.note_changes(computer, typing)?;
        let Some(now) = computer.screen().focused()? else { return Ok(()) };
        let before = self.focused.replace(now.clone());
        let tells =
            |name: &WindowMatch| before.as_ref().is_none_or(|old| old.id != now.id && !name.matches(&old.window));
        let mut written = self.steps.iter().rev().take_while(|step| step.is_wait());
        let is_written = written.any(|step| matches!(&step.action, Action::WaitFocus(it) if it.matches(&now.window)));
        let wait = name_of(&now, computer.identity()).filter(|name| tells(name) && !is_written);
        self.steps.extend(wait.map(|name| Action::WaitFocus(name).into()));
        Ok(())
    }

    /// Adds a wait for each way that the windows have changed since the last input. A new title alone is passed over
    /// in the middle of typing, where it would split a word at the moment that the document is marked as modified.
    pub(crate) fn note_changes(&mut self, computer: &Computer, typing: bool) -> Result<(), Error> {
        let now = computer.screen().windows()?;
        let same_windows =
            now.len() == self.windows.len() && now.iter().all(|it| self.windows.iter().any(|old| old.id == it.id));
        if typing && same_windows {
            return Ok(());
        }
        // A wait is worth something only if it holds on one side of the change and not on the other.
        let only_in = |these: &[Shown], those: &[Shown]| {
            let named = these.iter().filter_map(|shown| Some((name_of(shown, computer.identity())?, shown.clone())));
            named.filter(|(name, _)| !those.iter().any(|other| name.matches(&other.window))).collect::<Vec<_>>()
        };
        let (gone, come) = (only_in(&self.windows, &now), only_in(&now, &self.windows));
        let written: Vec<_> =
            self.steps.iter().rev().take_while(|step| step.is_wait()).map(|it| it.action.clone()).collect();
        for (name, shown) in gone {
            let retitled = come.iter().any(|(_, new)| new.id == shown.id);
            if !retitled
                && !written.iter().any(|wait| matches!(wait, Action::WaitGone(it) if it.matches(&shown.window)))
            {
                self.steps.push(Action::WaitGone(name).into());
            }
        }
        for (name, shown) in come {
            if !written
                .iter()
                .any(|wait| matches!(wait, Action::WaitWindow(it) | Action::WaitFocus(it) if it.matches(&shown.window)))
            {
                self.steps.push(Action::WaitWindow(name).into());
            }
        }
        self.windows = now;
        Ok(())
    }
}
