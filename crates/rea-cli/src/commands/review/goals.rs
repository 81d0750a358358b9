//! Reviewing a task of format 3.

use std::collections::BTreeMap;

use console::{Term, style};
use rea_build::{Asked, DraftStatus, GivenStates, Review, Sheet};
use rea_core::{Error, IoContext};
use serde_json::json;

use super::Arguments;
use super::terminal::{edit, has_terminal, read_key_where, require_terminal};
use crate::context::Context;
use crate::flags::Sandbox;
use crate::report::count;
use crate::ui::{Ui, printable};

pub(super) fn run(context: &Context<'_>, arguments: Arguments, given: GivenStates) -> Result<bool, Error> {
    let Arguments {
        task, answer, sign, accept_all, accept, discard, require, allow, edit, afresh, list, reviewer, ..
    } = arguments;
    let ui = context.ui;
    let mut review = Review::open(&task, given, &context.limits)?;
    ui.warn_all(&review.goals().doubts);
    let reviewer = reviewer.reviewer();
    let must_be_ready = sign || accept_all || reviewer.is_some();
    let names_a_part = [&accept, &discard, &require, &allow, &edit].iter().any(|names| !names.is_empty());
    let has_work = must_be_ready || names_a_part || !answer.is_empty();
    if list || (afresh && !has_terminal(ui) && !has_work) {
        return list_all(ui, &review);
    }
    if !has_work {
        require_terminal(ui)?;
        go_through(ui, &mut review)?;
    }
    if !answer.is_empty() {
        review.answer(&by_question(answer)?)?;
    }
    if let Some(id) = edit.first() {
        review.position(id)?;
        edit_task(ui, &mut review, false)?;
    }
    for id in &require {
        review.require(id)?;
    }
    for name in &allow {
        review.allow(name)?;
    }
    if !accept.is_empty() || !discard.is_empty() {
        review.decide(&accept, &discard)?;
    }
    if let Some(reviewer) = reviewer
        && let Some(problem) = reviewer.review(&Sandbox::ON.system()?, &mut review, ui)?.problem
    {
        ui.warn(format!("No reply of the reviewer was taken, so the task is unchanged. The last: {problem}"));
        summarize(ui, &review)?;
        return Ok(false);
    }
    if accept_all && !review.questions().is_empty() {
        review.take_guesses()?;
    }
    if (sign || accept_all) && review.standing().problems.is_empty() {
        review.sign()?;
    }
    summarize(ui, &review)?;
    Ok(!must_be_ready || review.standing().status() == DraftStatus::Ready)
}

fn by_question(answers: Vec<(String, String)>) -> Result<BTreeMap<String, String>, Error> {
    let mut choices = BTreeMap::new();
    for (id, choice) in answers {
        if choices.insert(id.clone(), choice).is_some() {
            return Err(Error::input(format!("the question `{id}` is answered twice"))
                .cli_hint(format!("give all its options at once, as in --answer {id}=1,3")));
        }
    }
    Ok(choices)
}

/// Says which command takes an open task further.
fn say_next(ui: &Ui, review: &Review) {
    if review.standing().status() == DraftStatus::Ready || ui.is_json() {
        return;
    }
    let command = format!("rea review {}", review.file().display());
    let questions = review.questions();
    let answers = String::from_iter(questions.iter().map(|question| format!(" --answer {}=…", question.id)));
    ui.say(printable(if !questions.is_empty() {
        format!(
            "Next: {command}{answers} --sign\n  An answer is numbers such as 1,3, or all, none or guess. --accept-all \
             takes the guesses that are left, and signs."
        )
    } else if review.goals().unfair.is_some() {
        format!("Next: reword the prompt and draft again. If it is fair after all: {command} --answer fair=yes --sign")
    } else if !review.standing().problems.is_empty() {
        format!("Next: mend the file and run {command} --sign. To answer anew: {command} --afresh")
    } else {
        format!("Next: {command} --sign")
    }));
}

fn list_all(ui: &Ui, review: &Review) -> Result<bool, Error> {
    let sheet = review.sheet()?;
    let mut result = json!(sheet);
    result["checks"] = review.cards().into_iter().map(|card| json!(card)).collect();
    ui.result(&result, |_| sheet.lines().into_iter().map(printable).collect())?;
    say_next(ui, review);
    Ok(true)
}

/// Prints whether the task is ready, and what keeps it open.
fn summarize(ui: &Ui, review: &Review) -> Result<(), Error> {
    let standing = review.standing();
    let misjudged = Vec::from_iter(standing.trials.iter().filter(|it| !it.agrees()).map(|trial| &trial.state));
    let result = json!({
        "file": review.file(),
        "status": standing.status(),
        "open": standing.reasons(),
        "checks": review.task().checks.len(),
        "unreviewed": review.waiting(),
        "discarded": [],
        "misjudged": misjudged,
        "questions": review.questions(),
    });
    ui.result(&result, |_| {
        let status = if standing.status() == DraftStatus::Ready { "signed and ready." } else { "open:" };
        let goals = count(review.goals().goals.len(), "goal");
        let mut lines = vec![format!("{}: {goals}, {status}", review.file().display())];
        lines.extend(standing.reasons().iter().map(|reason| format!("  {reason}")));
        lines.into_iter().map(printable).collect()
    })?;
    if review.goals().has_python() {
        let name = &review.goals().name;
        ui.warn(format!("A goal is in Python. Read it with --list; it ships only with --allow-python {name}."));
    }
    say_next(ui, review);
    Ok(())
}

fn say_all(ui: &Ui, lines: Vec<String>) {
    ui.say(format!("\n{}", printable(lines.join("\n"))));
}

/// Asks each question, and then shows the goals and the audit, for the user to sign or edit.
fn go_through(ui: &Ui, review: &mut Review) -> Result<(), Error> {
    let questions = review.questions();
    if !questions.is_empty() {
        let sheet = review.sheet_without_audit()?;
        say_all(ui, [sheet.change_lines(), sheet.goal_lines()].concat());
    }
    for (at, question) in questions.iter().enumerate() {
        ui.say(format!("\n[{}/{}] {}", at + 1, questions.len(), printable(question.lines().join("\n"))));
        if !ask(ui, review, question)? {
            return Ok(());
        }
    }
    loop {
        let sheet = review.sheet()?;
        say_all(ui, [sheet.goal_lines(), sheet.audit_lines()].concat());
        let problems = review.standing().problems.clone();
        for problem in &problems {
            ui.warn(problem);
        }
        if problems.is_empty() {
            ui.say(Sheet::FAIRNESS);
        }
        let keys = if problems.is_empty() { "  [s]ign  [u]nfair  [e]dit  [q]uit" } else { "  [e]dit  [q]uit" };
        ui.say(style(keys).cyan().for_stderr());
        match read_key_where(|key| keys.contains(&format!("[{key}]")))? {
            's' => return review.sign(),
            'u' => return review.answer(&BTreeMap::from([("fair".into(), "no".into())])),
            'e' => edit_task(ui, review, true)?,
            _ => return Ok(()),
        }
    }
}

/// Reads the answer to one question and saves it. Returns false if the user quits the review.
fn ask(ui: &Ui, review: &mut Review, question: &Asked) -> Result<bool, Error> {
    loop {
        let choice = if question.options.len() == 1 {
            ui.say(style("  [y]es  [n]o  [Enter] as ticked  [s]kip  [q]uit").cyan().for_stderr());
            read_key_where(|key| "yn\nsq".contains(key))?.to_string()
        } else {
            let keys = "  Type the numbers that hold, or n for none, and Enter.  [Enter] as ticked  [s]kip  [q]uit";
            ui.say(style(keys).cyan().for_stderr());
            Term::stderr().read_line().cannot("read a line")?
        };
        let choice = match choice.trim() {
            "q" => return Ok(false),
            "s" => return Ok(true),
            "" => "guess",
            typed => typed,
        };
        match review.answer(&BTreeMap::from([(question.id.clone(), choice.to_owned())])) {
            Ok(()) => return Ok(true),
            Err(error) => ui.error(&error),
        }
    }
}

fn edit_task(ui: &Ui, review: &mut Review, interactive: bool) -> Result<(), Error> {
    let text = std::fs::read(review.file()).doing("read", review.file())?;
    edit(ui, &text, interactive, |edited| review.replace(edited)).map(drop)
}
