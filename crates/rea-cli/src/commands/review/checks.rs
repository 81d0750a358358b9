//! Reviewing a task of format 1 or 2: answering its questions, and accepting, discarding or editing each check.

use std::path::Path;

use console::style;
use rea_build::{Card, CheckReview, DraftStatus, GivenStates};
use rea_core::Error;
use serde_json::json;

use super::Arguments;
use super::terminal::{edit, read_key_where, require_terminal};
use crate::context::Context;
use crate::report::{self, count, pass_or_fail};
use crate::ui::{Ui, printable};

pub(super) fn run(context: &Context<'_>, arguments: Arguments, given: GivenStates) -> Result<bool, Error> {
    let Arguments { task, mut answer, mut accept, discard, edit, accept_all, sign, list, reviewer, .. } = arguments;
    let ui = context.ui;
    if reviewer.reviewer.is_some() {
        return Err(Error::input(format!(
            "{} has checks of an older format, and a reviewer reads goals",
            task.display()
        ))
        .cli_hint("`rea draft` proposes goals in place of checks that nobody has edited"));
    }
    let mut review = CheckReview::open(&task, given, &context.limits)?;
    ui.warn_all(&review.task().doubts);
    if list {
        list_checks(ui, &review)?;
        return Ok(true);
    }
    if accept_all {
        let guesses = review.questions().into_iter().map(|question| (question.id, question.guess));
        answer.splice(..0, guesses);
    }
    if !answer.is_empty() {
        review.answer(&answer)?;
    }
    if accept_all || sign {
        accept.extend(review.task().checks.iter().map(|check| check.id.clone()));
    }
    if answer.is_empty() && accept.is_empty() && discard.is_empty() && edit.is_empty() {
        require_terminal(ui)?;
        ui.say(format!("Prompt: {}", printable(&review.task().prompt)));
        if ask(ui, &mut review)? {
            go_through(ui, &mut review)?;
        }
    } else {
        for id in &edit {
            edit_check(ui, &mut review, id, false)?;
        }
        review.decide(&accept, &discard)?;
    }
    summarize(ui, &review, &task)?;
    Ok(!sign || status(&review) == DraftStatus::Ready)
}

/// A task of an older format counts as signed once all its checks have been reviewed.
fn status(review: &CheckReview) -> DraftStatus {
    let is_ready = review.waiting().is_empty() && review.questions().is_empty();
    if is_ready { DraftStatus::Ready } else { DraftStatus::Open }
}

/// Prints the open questions, and every check with what it finds in each known state.
fn list_checks(ui: &Ui, review: &CheckReview) -> Result<(), Error> {
    let cards = review.task().checks.iter().map(|check| review.card(&check.id)).collect::<Result<Vec<_>, _>>()?;
    let questions = review.questions();
    let lines = questions.iter().map(report::question).chain(cards.iter().map(|card| describe(card, "")));
    ui.result(&json!({"status": status(review), "checks": cards, "questions": questions}), |_| lines.collect())
}

/// Prints how many checks and questions of the task in `file` are left to review.
fn summarize(ui: &Ui, review: &CheckReview, file: &Path) -> Result<(), Error> {
    let misjudged = warn_of_misjudged(ui, review)?;
    let checks = review.task().checks.len();
    let waiting = review.waiting();
    let questions = review.questions();
    let open =
        if questions.is_empty() { String::new() } else { format!(", {} open", count(questions.len(), "question")) };
    let result = json!({
        "file": file,
        "status": status(review),
        "checks": checks,
        "unreviewed": waiting,
        "discarded": review.task().discarded,
        "misjudged": misjudged,
        "questions": questions,
    });
    ui.result(&result, |_| {
        vec![format!("{}: {}, {} left to review{open}", file.display(), count(checks, "check"), waiting.len())]
    })
}

/// Warns of each known state that the checks judge wrongly, and returns the names of those states.
fn warn_of_misjudged(ui: &Ui, review: &CheckReview) -> Result<Vec<String>, Error> {
    let misjudged = review.misjudged()?;
    for (state, is_right) in &misjudged {
        ui.warn(format!(
            "As the checks are now, this state wrongly {}: {state}",
            if *is_right { "fails" } else { "passes" }
        ));
    }
    Ok(misjudged.into_iter().map(|(state, _)| state).collect())
}

/// Formats one check for review, with its verdict on each given state and the wrong states that only it catches.
fn describe(card: &Card, counter: &str) -> String {
    let Card { check, seen: verdicts, .. } = card;
    let mut lines = vec![format!("\n{counter}{}", style(printable(&check.id)).bold())];
    lines.extend([&check.description, &check.why].into_iter().flatten().map(|words| format!("  {}", printable(words))));
    let width = verdicts.iter().map(|verdict| verdict.state.chars().count()).max().unwrap_or(0);
    for verdict in verdicts {
        let state = printable(&verdict.state);
        lines.push(format!("    {}  {state:width$}  {}", pass_or_fail(verdict.passed), printable(&verdict.found)));
    }
    let caught = Vec::from_iter(verdicts.iter().filter(|verdict| verdict.alone && !verdict.is_right));
    if verdicts.is_empty() {
        lines.push("  Pass --seed and --right to see what it finds.".into());
    } else if caught.is_empty() {
        lines.push("  It alone catches none of the wrong states that are known.".into());
    } else {
        lines.push("  It alone catches:".into());
        lines.extend(caught.iter().map(|verdict| format!("    {}", printable(&verdict.state))));
    }
    lines.join("\n")
}

/// Asks each open question in the terminal. Returns false if the user quits the review.
fn ask(ui: &Ui, review: &mut CheckReview) -> Result<bool, Error> {
    let questions = review.questions();
    for (at, question) in questions.iter().enumerate() {
        ui.say(format!("\n[{}/{}] {}", at + 1, questions.len(), report::question(question)));
        let keys = String::from_iter(question.choices.iter().map(|choice| {
            let (first, rest) = choice.split_at(choice.ceil_char_boundary(1));
            format!("  [{first}]{rest}")
        }));
        ui.say(style(format!("{keys}  [s]kip  [q]uit")).cyan().for_stderr());
        let is_known = |key: char| "sq".contains(key) || question.choices.iter().any(|choice| choice.starts_with(key));
        match read_key_where(is_known)? {
            'q' => return Ok(false),
            's' => {}
            key => review.answer(&[(question.id.clone(), key.to_string())])?,
        }
    }
    Ok(true)
}

/// Shows each unreviewed check in the terminal, and acts on the key that the user presses for it.
fn go_through(ui: &Ui, review: &mut CheckReview) -> Result<(), Error> {
    let waiting = review.waiting();
    for (at, id) in waiting.iter().enumerate() {
        let mut id = id.clone();
        loop {
            ui.say(describe(&review.card(&id)?, &format!("[{}/{}] ", at + 1, waiting.len())));
            ui.say(
                style("  [a]ccept  [d]iscard  [e]dit  [s]kip  [v]iew  [A]ccept the rest  [q]uit").cyan().for_stderr(),
            );
            let current = std::slice::from_ref(&id);
            let outcome = match read_key_where(|key| "adesvAq".contains(key))? {
                'a' => review.decide(current, &[]),
                'd' => review.decide(&[], current),
                's' => Ok(()),
                'A' => return review.decide(&[current, &waiting[at + 1..]].concat(), &[]),
                'q' => return Ok(()),
                'v' => {
                    ui.say(printable(review.text(&id)?));
                    continue;
                }
                _ => {
                    id = edit_check(ui, review, &id, true)?;
                    warn_of_misjudged(ui, review)?;
                    continue;
                }
            };
            match outcome {
                Ok(()) => break,
                Err(error) => ui.error(&error),
            }
        }
    }
    Ok(())
}

/// Opens a check in the user's editor, and returns its id after the edit.
fn edit_check(ui: &Ui, review: &mut CheckReview, id: &str, interactive: bool) -> Result<String, Error> {
    let replaced = edit(ui, review.text(id)?.as_bytes(), interactive, |edited| {
        review.replace(id, &rea_core::text::lines_of(edited).unwrap_or_default().join("\n"))
    })?;
    Ok(replaced.unwrap_or_else(|| id.to_owned()))
}
