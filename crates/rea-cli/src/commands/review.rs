use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::Command;

use console::{Key, Term, style};
use rea_build::{Card, Review, open_take};
use rea_core::{Error, IoContext};
use serde_json::json;

use super::Context;
use crate::report::{self, count, verdict};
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
    let named = seed
        .iter()
        .map(|it| (it, false))
        .chain(right.iter().map(|it| (it, true)))
        .chain(wrong.iter().map(|it| (it, false)));
    let states = named
        .map(|(state, is_right)| Ok((open_take(state, &context.limits)?, is_right)))
        .collect::<Result<_, Error>>()?;
    let (ui, mut review) = (context.ui, Review::open(&task, states, &context.limits)?);
    review.task().doubts.iter().for_each(|doubt| ui.warn(doubt));
    if list {
        let cards = review.task().checks.iter().map(|check| review.card(&check.id)).collect::<Result<Vec<_>, _>>()?;
        let questions = review.questions();
        let lines = questions.iter().map(report::question).chain(cards.iter().map(|card| describe(card, "")));
        return ui.result(&json!({"checks": cards, "questions": questions}), |_| lines.collect()).map(|()| true);
    }
    if !answer.is_empty() {
        review.answer(&answer)?;
    }
    accept.extend(review.task().checks.iter().map(|check| check.id.clone()).filter(|_| accept_all));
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
        edit.iter().try_for_each(|id| edit_check(ui, &mut review, id, false).map(drop))?;
        review.decide(&accept, &discard)?;
    }
    let misjudged = warn_of_misjudged(ui, &review)?;
    let (checks, waiting) = (review.task().checks.len(), review.waiting());
    let questions = review.questions();
    let open =
        if questions.is_empty() { String::new() } else { format!(", {} open", count(questions.len(), "question")) };
    let result = json!({"file": task, "checks": checks, "unreviewed": waiting, "discarded": review.task().discarded, "misjudged": misjudged, "questions": questions});
    ui.result(&result, |_| {
        vec![format!("{}: {}, {} left to review{open}", task.display(), count(checks, "check"), waiting.len())]
    })?;
    Ok(true)
}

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

fn describe(Card { check, seen, .. }: &Card, counter: &str) -> String {
    let mut lines = vec![format!("\n{counter}{}", style(printable(&check.id)).bold())];
    lines.extend([&check.description, &check.why].into_iter().flatten().map(|words| format!("  {}", printable(words))));
    let given = || seen.iter().filter(|it| !it.state.starts_with("made up, "));
    let width = given().map(|it| it.state.chars().count()).max().unwrap_or(0);
    lines
        .extend(given().map(|it| {
            format!("    {}  {:width$}  {}", verdict(it.passed), printable(&it.state), printable(&it.found))
        }));
    let caught: Vec<_> =
        seen.iter().filter(|it| it.alone && !it.is_right).map(|it| format!("\n    {}", printable(&it.state))).collect();
    lines.push(match (seen.is_empty(), caught.is_empty()) {
        (true, _) => "  Pass --seed and --right to see what it finds.".into(),
        (_, true) => "  It alone catches none of the wrong states that are known.".into(),
        _ => format!("  It alone catches:{}", caught.concat()),
    });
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

/// Puts each open question. Returns whether the review goes on.
fn ask(ui: &Ui, review: &mut Review) -> Result<bool, Error> {
    let questions = review.questions();
    for (at, question) in questions.iter().enumerate() {
        ui.say(format!("\n[{}/{}] {}", at + 1, questions.len(), report::question(question)));
        let keys = String::from_iter(question.choices.iter().map(|choice| {
            format!("  [{}]{}", &choice[..choice.ceil_char_boundary(1)], &choice[choice.ceil_char_boundary(1)..])
        }));
        ui.say(style(format!("{keys}  [s]kip  [q]uit")).cyan().for_stderr());
        let is_known =
            |key: &char| "sq".contains(*key) || question.choices.iter().any(|choice| choice.starts_with(*key));
        match std::iter::repeat_with(read_key)
            .find(|key| key.as_ref().map_or(true, is_known))
            .expect("keys do not run out")?
        {
            'q' => return Ok(false),
            's' => {}
            key => review.answer(&[(question.id.clone(), key.to_string())])?,
        }
    }
    Ok(true)
}

fn go_through(ui: &Ui, review: &mut Review) -> Result<(), Error> {
    let waiting = review.waiting();
    for (at, id) in waiting.iter().enumerate() {
        let mut id = id.clone();
        loop {
            ui.say(describe(&review.card(&id)?, &format!("[{}/{}] ", at + 1, waiting.len())));
            ui.say(
                style("  [a]ccept  [d]iscard  [e]dit  [s]kip  [v]iew  [A]ccept the rest  [q]uit").cyan().for_stderr(),
            );
            let key =
                std::iter::repeat_with(read_key).find(|key| key.as_ref().map_or(true, |key| "adesvAq".contains(*key)));
            let own = std::slice::from_ref(&id);
            let outcome = match key.expect("keys do not run out")? {
                'a' => review.decide(own, &[]),
                'd' => review.decide(&[], own),
                's' => Ok(()),
                'A' => return review.decide(&[own, &waiting[at + 1..]].concat(), &[]),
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
                Err(refusal) => ui.error(&refusal),
            }
        }
    }
    Ok(())
}

/// Returns the check's id after the edit. An edit that is refused goes back to the editor, or is kept in a file.
fn edit_check(ui: &Ui, review: &mut Review, id: &str, interactive: bool) -> Result<String, Error> {
    let mut file =
        tempfile::Builder::new().prefix("rea-check-").suffix(".yaml").tempfile().cannot("make a temporary file")?;
    file.write_all(review.text(id)?.as_bytes()).cannot("write a temporary file")?;
    let editor = ["VISUAL", "EDITOR"]
        .iter()
        .find_map(|name| std::env::var(name).ok().filter(|it| !it.is_empty()))
        .unwrap_or("vi".into());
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
        let text = rea_core::text::lines_of(&std::fs::read(file.path()).doing("read", file.path())?)
            .unwrap_or_default()
            .join("\n");
        let refusal = match review.replace(id, &text) {
            Ok(id) => return Ok(id),
            Err(refusal) => refusal,
        };
        if interactive {
            ui.error(&refusal);
            ui.say("  [e]dit again, or any other key to leave the check as it was");
            if read_key()? == 'e' {
                continue;
            }
        }
        ui.say(format!("Your edit is kept in {}", file.keep().cannot("keep the edit")?.1.display()));
        return if interactive { Ok(id.to_owned()) } else { Err(refusal) };
    }
}
