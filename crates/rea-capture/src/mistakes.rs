//! Ways to get a recorded task nearly right: a typing error, a step left out, no save.

use rea_evidence::{Action, Place, Step};

/// The most typing errors to try on one recording. Each costs a replay.
const MOST_ALTERED: usize = 4;
/// The most steps to try leaving out of one recording. Each costs a replay.
const MOST_DROPPED: usize = 3;

/// Steps that may be a near miss. Only a replay can tell whether they are.
#[derive(Debug, Clone)]
pub struct Mistake {
    /// A short name for the take that replays this mistake, such as `mistyped-1`.
    pub label: String,
    /// What was done to the recording, in words.
    pub what: String,
    /// The recording's steps, with the mistake made in them.
    pub steps: Vec<Step>,
    /// For a typing error, the text that was meant and the one that is typed.
    pub mistyped: Option<(String, String)>,
}

pub(crate) fn is_save(step: &Step) -> bool {
    matches!(&step.action, Action::Key(keys) if keys.eq_ignore_ascii_case("Control+s"))
}

/// The mistakes worth trying on `steps`, which do what `prompt` asks.
pub fn mistakes(steps: &[Step], prompt: &str) -> Vec<Mistake> {
    // After a mistake, other things may rightly be under the pointer.
    let steps = &Vec::from_iter(steps.iter().map(Step::without_hits))[..];
    let inputs: Vec<_> = (0..steps.len()).filter(|at| steps[*at].is_input()).collect();
    let Some(&save) = inputs.iter().rfind(|at| is_save(&steps[**at])).or(inputs.last()) else { return Vec::new() };
    let mut found = typing_errors(steps, prompt);
    // Drop only the last inputs before the save. Early ones mostly navigate, and without them the rest cannot be done.
    for &at in inputs.iter().rev().filter(|at| **at < save).take(MOST_DROPPED) {
        let next = (at + 1..steps.len()).find(|next| !steps[*next].is_wait()).unwrap_or(steps.len());
        found.push(Mistake {
            label: format!("without-step-{}", at + 1),
            what: format!("without step {} ({})", at + 1, steps[at]),
            steps: [&steps[..at], &steps[next..]].concat(),
            mistyped: None,
        });
    }
    if save != inputs[0] {
        let what = format!("without the save (step {})", save + 1);
        found.push(Mistake { label: "unsaved".into(), what, steps: steps[..save].to_vec(), mistyped: None });
    }
    found
}

/// Returns a typing error for each typed field, up to a limit. Fields whose text is in the prompt come first.
fn typing_errors(steps: &[Step], prompt: &str) -> Vec<Mistake> {
    let mut found = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        let Action::Type(text) = &step.action else { continue };
        let mut start = 0;
        for piece in text.split_inclusive(['\t', '\n']) {
            let field = piece.trim_end_matches(['\t', '\n']);
            if let Some(wrong) = mistyped(field) {
                let mut steps = steps.to_vec();
                steps[at] = Action::Type([&text[..start], &wrong, &text[start + field.len()..]].concat()).into();
                for later in &mut steps[at + 1..] {
                    follow_rename(later, field, &wrong);
                }
                let what = format!("with {wrong:?} typed for {field:?}");
                found.push(Mistake { label: String::new(), what, steps, mistyped: Some((field.to_owned(), wrong)) });
            }
            start += piece.len();
        }
    }
    found.sort_by_key(|mistake| mistake.mistyped.as_ref().is_none_or(|(meant, _)| !prompt.contains(meant)));
    found.truncate(MOST_ALTERED);
    for (at, mistake) in found.iter_mut().enumerate() {
        mistake.label = format!("mistyped-{}", at + 1);
    }
    found
}

/// Makes a later step expect the mistyped name, which may come back as a file name, in a window title or as a target.
fn follow_rename(step: &mut Step, meant: &str, typed: &str) {
    for place in step.places_mut() {
        if let Place::Named(target) = place
            && target.text.as_deref() == Some(meant)
        {
            target.text = Some(typed.to_owned());
        }
    }
    let name = match &mut step.action {
        Action::WaitFile(path) => Some(path),
        Action::WaitWindow(window) | Action::WaitGone(window) | Action::WaitFocus(window) => window.title.as_mut(),
        _ => None,
    };
    let meant = rea_core::file_name(meant);
    if let Some(name) = name
        && meant.len() > 2
    {
        *name = name.replace(meant, rea_core::file_name(typed));
    }
}

/// Returns `text` with a typing error near its end: two digits swapped, else one digit changed, else two letters
/// swapped. A file's extension and a year's century stay, since an app would refuse to save those if they were wrong.
fn mistyped(text: &str) -> Option<String> {
    let mut letters: Vec<char> = text.chars().collect();
    let extension = text.rsplit_once('.').map(|(_, end)| end).filter(|end| end.starts_with(char::is_alphabetic));
    let end = letters.len() - extension.filter(|end| end.len() <= 8).map_or(0, |end| end.chars().count());
    let pair = |fits: fn(&char) -> bool| {
        let differ = |at: &usize| fits(&letters[at - 1]) && fits(&letters[*at]) && letters[at - 1] != letters[*at];
        (1..end).rfind(differ)
    };
    if let Some(last_digit) = letters[..end].iter().rposition(char::is_ascii_digit) {
        if pair(char::is_ascii_digit) == Some(last_digit) {
            letters.swap(last_digit - 1, last_digit);
        } else {
            letters[last_digit] = if letters[last_digit] == '7' { '4' } else { '7' };
        }
    } else {
        let at = pair(|letter| letter.is_alphabetic())?;
        letters.swap(at - 1, at);
    }
    Some(letters.into_iter().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typing_error_is_one_that_an_app_would_take() {
        for (meant, typed) in [
            ("63.48", Some("63.84")),
            ("11/03/2026", Some("11/03/2062")),
            ("Crescent Moon", Some("Crescent Mono")),
            ("report.txt", Some("repotr.txt")),
            ("=SUM(B2:B6)", Some("=SUM(B2:B7)")),
            ("100", Some("107")),
            ("été", Some("éét")),
            ("", None),
            ("- ", None),
        ] {
            assert_eq!(mistyped(meant).as_deref(), typed);
        }
    }

    #[test]
    fn a_dropped_step_takes_its_waits_along_and_a_wrong_name_is_waited_for() {
        let steps: Vec<Step> = rea_yaml::parse(
            "[{key: F2}, {wait_window: {title: Name}}, {type: \"plan\\n\"}, {key: Control+s}, {wait_file: plan.txt}]",
        )
        .unwrap();
        let shown = |mistake: &Mistake| mistake.steps.iter().map(Step::to_string).collect::<Vec<_>>().join("; ");
        let found = mistakes(&steps, "Call it plan.");
        let labels: Vec<_> = found.iter().map(|mistake| mistake.label.as_str()).collect();
        assert_eq!(labels, ["mistyped-1", "without-step-3", "without-step-1", "unsaved"]);
        assert!(shown(&found[0]).ends_with(r#"type: "plna\n"; key: "Control+s"; wait_file: "plna.txt""#));
        assert!(shown(&found[2]).starts_with("type:"));
        assert_eq!(found[3].steps, steps[..3]);
    }
}
