//! Steps that change nothing that matters. Whatever they leave in a file is the app's own doing.

use rea_evidence::{Action, Button, Direction, Step, WindowMatch};

use crate::mistakes::is_save;

/// The middle of the screen, where a window has its content.
const MIDDLE: [i32; 2] = [640, 400];
/// A place on a window's title bar, from the corner of its content.
const TITLE_BAR: [i32; 2] = [90, -10];

/// The harmless ways round one recording.
#[derive(Debug, Clone)]
pub struct Detours {
    /// Saving with no edit. It is empty if the recording has no save by key.
    pub idle_save: Vec<Step>,
    /// The task, with the window scrolled and resized before the save.
    pub looking_around: Vec<Step>,
    /// Opening the first dialog that the recording fills in, and confirming it untouched.
    pub untouched_dialog: Option<Vec<Step>>,
}

impl Detours {
    /// Those of `steps`, in an app that has the window `main`.
    pub fn of(steps: &[Step], main: &WindowMatch) -> Self {
        let opening = &steps[..steps.iter().take_while(|step| !step.is_input()).count()];
        let save = steps.iter().rposition(is_save);
        let confirms = |at: &usize| {
            let is_asked = matches!(steps[at - 1].action, Action::WaitWindow(_) | Action::WaitFocus(_));
            match &steps[*at].action {
                Action::Key(keys) => is_asked || keys == "Enter",
                Action::Click { .. } => is_asked,
                _ => !steps[*at].is_input(),
            }
        };
        let idle_save = save.map(|at| {
            // With no edit, an app may write nothing.
            let after = (at + 1..steps.len())
                .take_while(confirms)
                .map(|at| &steps[at])
                .filter(|it| !matches!(it.action, Action::WaitFile(_)));
            opening.iter().chain(last_switch(&steps[..at])).chain([&steps[at]]).chain(after).cloned().collect()
        });
        let scroll = |direction| Step::from(Action::Scroll { at: MIDDLE, direction, amount: 5 });
        let resize = Step {
            within: Some(main.clone()),
            ..Action::Click { at: TITLE_BAR, button: Button::Left, count: 2 }.into()
        };
        let (before, after) = steps.split_at(save.unwrap_or(steps.len()));
        let looking_around = [before, &[scroll(Direction::Down), resize], after].concat();
        Self {
            idle_save: idle_save.unwrap_or_default(),
            looking_around,
            untouched_dialog: untouched_dialog(steps, opening.len()),
        }
    }
}

/// The last input that only brought another app's window to the front, with its wait. A save goes to that app.
fn last_switch(steps: &[Step]) -> &[Step] {
    let comes_or_goes = |window: &WindowMatch| {
        steps.iter().any(|it| matches!(&it.action, Action::WaitWindow(own) | Action::WaitGone(own) if own == window))
    };
    let is_switch = |pair: &&[Step]| match (&pair[0].action, &pair[1].action) {
        (Action::Click { count: 1, .. }, Action::WaitFocus(window)) => !comes_or_goes(window),
        (Action::Key(keys), Action::WaitFocus(window)) => keys == "Alt+Tab" && !comes_or_goes(window),
        _ => false,
    };
    steps.windows(2).rfind(is_switch).unwrap_or_default()
}

fn untouched_dialog(steps: &[Step], first_input: usize) -> Option<Vec<Step>> {
    let opened = (first_input..steps.len()).find_map(|at| match &steps[at].action {
        Action::WaitWindow(window) | Action::WaitFocus(window) => Some((at, window)),
        _ => None,
    });
    let (open, window) = opened?;
    let gone = (open..steps.len()).find(|at| matches!(&steps[*at].action, Action::WaitGone(own) if own == window))?;
    let inputs = Vec::from_iter((open..gone).filter(|at| steps[*at].is_input()));
    let confirm = match &steps[*inputs.last()?].action {
        Action::Type(text) if text.len() > 1 && text.ends_with('\n') => Action::Key("Enter".into()).into(),
        // A dialog that is only confirmed asks whether something is to be done.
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
            Vec::from_iter(steps.iter().map(|it| it.to_string().split(':').next().unwrap().to_owned())).join(" ")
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
