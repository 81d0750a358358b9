//! `rea review`: answers a draft's questions, and accepts, discards or edits its checks.

use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use console::{Key, Term, style};
use rea_build::{Card, Review, open_take};
use rea_core::{Error, IoContext};
use serde_json::json;

use crate::context::Context;
use crate::parse::env_var;
use crate::report::{self, count, pass_or_fail};
use crate::ui::{Ui, printable};

/// Answer a draft's questions, and go through its checks: accept, discard or edit each
#[derive(clap::Args)]
#[command(after_help = "With no flag, this is a one-key loop in the terminal, which can be left and resumed.\n\n\
                        Example:\n  rea review captures/gnucash/tasks/record-grocery-purchase.yaml")]
pub(crate) struct Arguments {
    /// The task file
    task: PathBuf,
    /// Answer a question of the draft; the answer holds for later drafts
    #[arg(long, value_name = "QUESTION=CHOICE", value_parser = parse_answer)]
    answer: Vec<(String, String)>,
    /// Accept this check
    #[arg(long, value_name = "ID")]
    accept: Vec<String>,
    /// Discard this check; drafting again will not bring it back
    #[arg(long, value_name = "ID")]
    discard: Vec<String>,
    /// Edit this check in $EDITOR
    #[arg(long, value_name = "ID")]
    edit: Vec<String>,
    /// Accept every check that is not discarded
    #[arg(long)]
    accept_all: bool,
    /// Print every check with what it finds, and change nothing
    #[arg(long, conflicts_with_all = ["answer", "accept", "discard", "edit", "accept_all"])]
    list: bool,
    /// The seed, for a task that is not in a capture
    #[arg(long, value_name = "STATE")]
    seed: Option<PathBuf>,
    /// A state that should pass
    #[arg(long, value_name = "STATE", visible_alias = "done")]
    right: Vec<PathBuf>,
    /// A state that should fail
    #[arg(long, value_name = "STATE")]
    wrong: Vec<PathBuf>,
}

fn parse_answer(text: &str) -> Result<(String, String), Error> {
    let (id, choice) = text
        .split_once('=')
        .ok_or_else(|| Error::input("give the question's id and a choice, as in no-other-switch=yes"))?;
    Ok((id.trim().to_owned(), choice.to_owned()))
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let Arguments { task, answer, mut accept, discard, edit, accept_all, list, seed, right, wrong } = arguments;
    let ui = context.ui;
    let mut states = Vec::new();
    for (paths, is_right) in [(seed.as_slice(), false), (&right, true), (&wrong, false)] {
        for path in paths {
            states.push((open_take(path, &context.limits)?, is_right));
        }
    }
    let mut review = Review::open(&task, states, &context.limits)?;
    ui.warn_all(&review.task().doubts);
    if list {
        list_checks(ui, &review)?;
        return Ok(true);
    }
    if !answer.is_empty() {
        review.answer(&answer)?;
    }
    if accept_all {
        accept.extend(review.task().checks.iter().map(|check| check.id.clone()));
    }
    if answer.is_empty() && accept.is_empty() && discard.is_empty() && edit.is_empty() {
        if ui.is_json() || !std::io::stdin().is_terminal() || !Term::stderr().is_term() {
            return Err(Error::input("there is no terminal to review in")
                .cli_hint("use --list, then --answer QUESTION=CHOICE, --accept ID, --discard ID or --accept-all"));
        }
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
    Ok(true)
}

/// Prints the open questions, and every check with what it finds in each known state.
fn list_checks(ui: &Ui, review: &Review) -> Result<(), Error> {
    let cards = review.task().checks.iter().map(|check| review.card(&check.id)).collect::<Result<Vec<_>, _>>()?;
    let questions = review.questions();
    let lines = questions.iter().map(report::question).chain(cards.iter().map(|card| describe(card, "")));
    ui.result(&json!({"checks": cards, "questions": questions}), |_| lines.collect())
}

/// Prints how many checks and questions of the task in `file` are left to review.
fn summarize(ui: &Ui, review: &Review, file: &Path) -> Result<(), Error> {
    let misjudged = warn_of_misjudged(ui, review)?;
    let checks = review.task().checks.len();
    let waiting = review.waiting();
    let questions = review.questions();
    let open =
        if questions.is_empty() { String::new() } else { format!(", {} open", count(questions.len(), "question")) };
    let result = json!({
        "file": file,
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
fn warn_of_misjudged(ui: &Ui, review: &Review) -> Result<Vec<String>, Error> {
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
    let given = Vec::from_iter(verdicts.iter().filter(|verdict| !verdict.state.starts_with("made up, ")));
    let width = given.iter().map(|verdict| verdict.state.chars().count()).max().unwrap_or(0);
    for verdict in given {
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

fn read_key() -> Result<char, Error> {
    Ok(match Term::stderr().read_key_raw().cannot("read a key")? {
        Key::Char(letter) => letter,
        Key::Enter => '\n',
        Key::Escape | Key::CtrlC => 'q',
        _ => ' ',
    })
}

/// Reads keys until one is pressed that `is_wanted`, and returns that key.
fn read_key_where(is_wanted: impl Fn(char) -> bool) -> Result<char, Error> {
    loop {
        let key = read_key()?;
        if is_wanted(key) {
            return Ok(key);
        }
    }
}

/// Asks each open question in the terminal. Returns false if the user quits the review.
fn ask(ui: &Ui, review: &mut Review) -> Result<bool, Error> {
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
fn go_through(ui: &Ui, review: &mut Review) -> Result<(), Error> {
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

/// Opens a check in the user's editor, and returns its id after the edit. If the edited check is invalid, an
/// `interactive` user may edit it again; otherwise the text is kept in a temporary file.
fn edit_check(ui: &Ui, review: &mut Review, id: &str, interactive: bool) -> Result<String, Error> {
    let mut file =
        tempfile::Builder::new().prefix("rea-check-").suffix(".yaml").tempfile().cannot("make a temporary file")?;
    file.write_all(review.text(id)?.as_bytes()).cannot("write a temporary file")?;
    let editor = env_var("VISUAL").or_else(|| env_var("EDITOR")).unwrap_or("vi".into());
    loop {
        // The editor may come with its own arguments, as `code --wait` does.
        let status = Command::new("sh")
            .args(["-c", &format!("{editor} \"$1\""), "sh"])
            .arg(file.path())
            .status()
            .cannot("run the editor")?;
        if !status.success() {
            ui.warn(format!("The editor `{editor}` failed, so the check is unchanged. $EDITOR names another."));
            return Ok(id.to_owned());
        }
        let edited = std::fs::read(file.path()).doing("read", file.path())?;
        let text = rea_core::text::lines_of(&edited).unwrap_or_default().join("\n");
        let error = match review.replace(id, &text) {
            Ok(id) => return Ok(id),
            Err(error) => error,
        };
        if interactive {
            ui.error(&error);
            ui.say("  [e]dit again, or any other key to leave the check as it was");
            if read_key()? == 'e' {
                continue;
            }
        }
        ui.say(format!("Your edit is kept in {}", file.keep().cannot("keep the edit")?.1.display()));
        return if interactive { Ok(id.to_owned()) } else { Err(error) };
    }
}
