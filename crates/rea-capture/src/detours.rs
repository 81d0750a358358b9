//! Detours: steps that edit nothing. Any change that they leave in a file was made by the app, not by the user.

use rea_evidence::{Action, Button, Direction, Step, Window, WindowMatch};

use crate::mistakes::is_save;

/// The middle of the screen, where a window has its content.
const MIDDLE: [i32; 2] = [640, 400];
/// A point on a window's title bar, relative to the top left corner of the window's content.
const TITLE_BAR: [i32; 2] = [90, -10];

/// Harmless variations of one recording, which show what the app changes in files by itself.
#[derive(Debug, Clone)]
pub struct Detours {
    /// Steps that save without editing. Empty if the recording never saves with Control+s.
    pub idle_save: Vec<Step>,
    /// The task, with the window scrolled and resized before the save.
    pub looking_around: Vec<Step>,
    /// Opening the first dialog that the recording fills in, and confirming it untouched.
    pub untouched_dialog: Option<Vec<Step>>,
}

impl Detours {
    /// Derives the detours from a recording's `steps`. `main` selects the app's main window.
    pub fn of(steps: &[Step], main: &WindowMatch) -> Self {
        let first_input = steps.iter().take_while(|step| !step.is_input()).count();
        let save = steps.iter().rposition(is_save);
        let scroll = Step::from(Action::Scroll { at: MIDDLE.into(), direction: Direction::Down, amount: 5 });
        let resize = Step { within: Some(main.clone()), ..Action::click(TITLE_BAR, Button::Left, 2).into() };
        let (before, after) = steps.split_at(save.unwrap_or(steps.len()));
        let looking_around = [before, &[scroll, resize], after].concat();
        Self {
            idle_save: save.map(|save| idle_save(steps, first_input, save)).unwrap_or_default(),
            looking_around,
            untouched_dialog: untouched_dialog(steps, first_input),
        }
    }

    /// Returns steps that save the document `path` with no edit. `above` are the main windows of the apps that start
    /// after its own.
    pub fn saving(recorded: &[Step], path: &str, above: &[Window]) -> Vec<Step> {
        let key = |keys: &str| Step::from(Action::Key(keys.into()));
        let title = path.rsplit('/').next().map(str::to_owned);
        let mut steps = Vec::from_iter(recorded.iter().take_while(|step| !step.is_input()).cloned());
        // Not every desktop has a key that switches windows, and a covered window cannot be clicked.
        for Window { class, title, .. } in above.iter().rev().cloned() {
            let window = WindowMatch { class: Some(class), title: Some(title) };
            steps.extend([Action::WaitFocus(window.clone()).into(), key("Alt+F4"), Action::WaitGone(window).into()]);
        }
        steps.extend([Action::WaitFocus(WindowMatch { class: None, title }).into(), key("Control+s")]);
        steps
    }

    /// Returns steps that take the default answer in `dialog`, such as to keep a document's format.
    pub fn confirming(dialog: &Window) -> [Step; 3] {
        let dialog = WindowMatch { class: None, title: Some(dialog.title.clone()) };
        [Action::WaitFocus(dialog.clone()), Action::Key("Enter".into()), Action::WaitGone(dialog)].map(Step::from)
    }
}

/// Returns the recording's opening waits, then its save (the step at `save`), then the steps that confirm the save.
fn idle_save(steps: &[Step], first_input: usize, save: usize) -> Vec<Step> {
    let mut idle = steps[..first_input].to_vec();
    idle.extend_from_slice(last_switch(&steps[..save]));
    idle.push(steps[save].clone());
    for pair in steps[save..].windows(2) {
        let follows_dialog = matches!(pair[0].action, Action::WaitWindow(_) | Action::WaitFocus(_));
        let step = &pair[1];
        let confirms = match &step.action {
            Action::Key(keys) => follows_dialog || keys == "Enter",
            Action::Click { .. } => follows_dialog,
            _ => !step.is_input(),
        };
        if !confirms {
            break;
        }
        // An app may write nothing when there is no edit to save, so do not wait for a file.
        if !matches!(step.action, Action::WaitFile(_)) {
            idle.push(step.clone());
        }
    }
    // With no edits, other words may be under the pointer.
    idle.iter().map(Step::without_hits).collect()
}

/// Returns the last input that only switched to another app's window, with its wait. A later save goes to that app.
fn last_switch(steps: &[Step]) -> &[Step] {
    let comes_or_goes = |window: &WindowMatch| {
        steps.iter().any(|step| match &step.action {
            Action::WaitWindow(awaited) | Action::WaitGone(awaited) => awaited == window,
            _ => false,
        })
    };
    let is_switch = |pair: &&[Step]| match (&pair[0].action, &pair[1].action) {
        (Action::Click { count: 1, .. }, Action::WaitFocus(window)) => !comes_or_goes(window),
        (Action::Key(keys), Action::WaitFocus(window)) => keys == "Alt+Tab" && !comes_or_goes(window),
        _ => false,
    };
    steps.windows(2).rfind(is_switch).unwrap_or_default()
}

/// Returns steps that open the recording's first dialog and confirm it unchanged, if the recording fills that dialog
/// in.
fn untouched_dialog(steps: &[Step], first_input: usize) -> Option<Vec<Step>> {
    let opened = (first_input..steps.len()).find_map(|at| match &steps[at].action {
        Action::WaitWindow(window) | Action::WaitFocus(window) => Some((at, window)),
        _ => None,
    });
    let (open, window) = opened?;
    let gone =
        (open..steps.len()).find(|at| matches!(&steps[*at].action, Action::WaitGone(closed) if closed == window))?;
    let inputs = Vec::from_iter((open..gone).filter(|at| steps[*at].is_input()));
    let confirm = match &steps[*inputs.last()?].action {
        Action::Type(text) if text.len() > 1 && text.ends_with('\n') => Action::Key("Enter".into()).into(),
        // A dialog with a single input is a question such as "Delete?", and confirming it would be an edit.
        Action::Key(_) | Action::Click { .. } if inputs.len() > 1 => steps[*inputs.last()?].clone(),
        _ => return None,
    };
    Some([&steps[..=open], &[confirm, steps[gone].clone()]].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detours(steps: &str) -> [String; 3] {
        let steps: Vec<Step> = rea_yaml::parse(steps).unwrap();
        let Detours { idle_save, looking_around, untouched_dialog } = Detours::of(&steps, &WindowMatch::default());
        let kinds = |steps: Vec<Step>| {
            Vec::from_iter(steps.iter().map(|step| step.to_string().split(':').next().unwrap().to_owned())).join(" ")
        };
        [idle_save, looking_around, untouched_dialog.unwrap_or_default()].map(kinds)
    }

    #[test]
    fn an_idle_save_goes_to_the_app_that_the_recording_saved_in() {
        let [save, ..] = detours("[{click: [9, 9]}, {wait_focus: {title: bills}}, {type: '12'}, {key: Control+s}]");
        assert_eq!(save, "click wait_focus key");
    }

    #[test]
    fn a_detour_has_none_of_the_edits() {
        let found = detours(
            "[{key: F2}, {wait_window: {title: Name}}, {type: \"plan\\n\"}, {wait_gone: {title: Name}}, {key: Control+s}, \
             {key: Enter}, {wait_file: plan.txt}, {type: more}]",
        );
        let around = "key wait_window type wait_gone scroll double_click key key wait_file type";
        assert_eq!(found, ["key key", around, "key wait_window key wait_gone"]);
        let [save, _, dialog] =
            detours("[{key: Delete}, {wait_window: {title: Sure}}, {key: Enter}, {wait_gone: {title: Sure}}]");
        assert_eq!([save, dialog], ["", ""]);
    }
}
