//! Drafting from small made-up homes. The states that real apps wrote are in `tests/test_corpus.py`.

mod corpus;
mod kinds;
mod properties;
mod questions;
mod rules;
mod takes;

use rea_check::{Subject, Task, grade};
use rea_core::{Error, Limits};
use rea_draft::{Draft, Evidence, NamedState, draft};
use rea_evidence::State;

type Home = Vec<(String, String)>;

fn home(files: &[(&str, &str)]) -> Home {
    files.iter().map(|(path, text)| (path.to_string(), text.to_string())).collect()
}

/// `base` with each pair's first text replaced by its second, once, wherever that is.
#[track_caller]
fn edit(base: &Home, replacements: &[(&str, &str)]) -> Home {
    let mut files = base.clone();
    for (old, new) in replacements {
        let (_, text) = files.iter_mut().find(|(_, text)| text.contains(old)).unwrap_or_else(|| panic!("no {old:?}"));
        *text = text.replacen(old, new, 1);
    }
    files
}

fn take(name: &str, files: &Home) -> NamedState {
    NamedState { name: name.into(), state: Subject::new(State::of_files(files.clone()), Limits::default()) }
}

fn try_draft(prompt: &str, seed: &Home, done: &Home) -> Result<Draft, Error> {
    draft("task", &Evidence::new(prompt, take("seed", seed), take("done", done)))
}

/// The task as it is when read back from its file.
fn stored(task: &Task) -> Task {
    let text = rea_yaml::write(task);
    Task::parse(&text).unwrap_or_else(|why| panic!("{why}\n{text}"))
}

fn passes(task: &Task, files: &Home) -> bool {
    grade(task, &take("state", files).state).unwrap().iter().all(|verdict| verdict.passed)
}

/// Drafts from `seed` and `done` alone, and requires the draft to judge the other states rightly.
#[track_caller]
fn judged(prompt: &str, seed: &Home, done: &Home, right: &[Home], wrong: &[Home]) -> Draft {
    let drafted = try_draft(prompt, seed, done).unwrap();
    let (task, text) = (stored(&drafted.task), rea_yaml::write(&drafted.task));
    assert!(task.checks.iter().all(|check| check.is_unreviewed() && check.description.is_some()), "{text}");
    for (at, state) in [done].into_iter().chain(right).enumerate() {
        assert!(
            passes(&task, state),
            "right state {at} fails:\n{:#?}\n{text}",
            grade(&task, &take("state", state).state)
        );
    }
    for (at, state) in [seed].into_iter().chain(wrong).enumerate() {
        assert!(!passes(&task, state), "wrong state {at} passes:\n{text}");
    }
    assert!(drafted.trials.iter().all(|trial| trial.agrees()), "{:#?}\n{text}", drafted.trials);
    drafted
}
