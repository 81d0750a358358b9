//! Results in words, for the commands that share them.

use console::style;
use rea_build::{Asked, DraftStatus, Drafted, Testimony};
use rea_bundle::{Outcome, Stage};
use rea_draft::Explanation;
use rea_export::Exported;

use crate::ui::{Ui, printable};

/// Without `--all`, this many changes that are not the task are shown for one file.
const MOST_OTHERS: usize = 8;

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(crate) fn pass_or_fail(passed: bool) -> String {
    if passed { style("pass").green() } else { style("FAIL").red().bold() }.to_string()
}

/// Formats a score rounded down to two decimals, so that only a full score reads as 1.
pub(crate) fn score(share: f64) -> String {
    ((share * 100.0 + 1e-9).floor() / 100.0).to_string()
}

pub(crate) fn changes(explanation: &Explanation, all: bool) -> Vec<String> {
    let mut lines = Vec::new();
    let mut section = None;
    for group in explanation
        .changes
        .chunk_by(|a, b| (&a.file, a.task, a.churn.is_some()) == (&b.file, b.task, b.churn.is_some()))
    {
        let heading = if group[0].task {
            "The task"
        } else if group[0].churn.is_some() {
            "Churn"
        } else {
            "Other changes"
        };
        if section.replace(heading) != Some(heading) {
            lines.push(style(heading).bold().to_string());
        }
        lines.push(format!("  {}", printable(&group[0].file)));
        let shown = if all {
            group.len()
        } else if group[0].task {
            MOST_OTHERS * 5
        } else {
            MOST_OTHERS
        };
        let reason = |reason: Option<&str>| reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
        for change in group.iter().take(shown) {
            lines.push(format!("    {}{}", printable(&change.what), reason(change.churn.as_deref())));
        }
        if group.len() > shown {
            lines.push(format!("    and {} more; --all lists them", group.len() - shown));
        }
    }
    if !all && !explanation.churn.is_empty() {
        let reasons: Vec<_> = explanation.churn.iter().map(|(reason, number)| format!("{reason} ({number})")).collect();
        lines.push(style(format!("Churn, folded away: {}", reasons.join(", "))).dim().to_string());
    }
    if lines.is_empty() { vec!["Nothing changed.".into()] } else { lines }
}

pub(crate) fn drafted(drafted: &Drafted) -> Vec<String> {
    let file = drafted.file.display();
    let kept = if drafted.kept > 0 { ", left as it was" } else { "" };
    let mut lines = Vec::new();
    if let Some(sheet) = &drafted.sheet {
        lines.push(format!("{file}: {}{kept}", count(sheet.goals.len(), "goal")));
        lines.extend(sheet.goal_lines());
    } else {
        lines.push(format!("{file}: {}{kept}", count(drafted.task.checks.len(), "check")));
    }
    let needed = |package| format!("The app needs {package}, which it does not depend on; the bundle will install it.");
    lines.extend(drafted.needed_packages.iter().map(needed));
    if drafted.status == DraftStatus::Ready {
        lines.push("It is signed and ready.".into());
    } else {
        let questions = count(drafted.questions.len(), "question");
        lines.push(format!(
            "It is open, with {questions}, until it is reviewed: rea review {file} (with no terminal, add --list)"
        ));
    }
    lines.into_iter().map(printable).collect()
}

pub(crate) fn question(asked: &Asked) -> String {
    printable(asked.lines().join("\n"))
}

/// Prints a draft's warnings, and as errors the states that the user gave and that it misjudges.
pub(crate) fn warn_of_draft(ui: &Ui, drafted: &Drafted) {
    ui.warn_all(&drafted.warnings);
    for trial in drafted.trials.iter().filter(|trial| !trial.made_up && !trial.agrees()) {
        let state = &trial.state;
        if trial.is_right {
            let (failed, found) = (trial.failed.join(", "), trial.found.join("; "));
            ui.say(printable(format!("error: the right state {state} fails {failed}: {found}")));
        } else {
            ui.say(printable(format!("error: {state} should fail, but the task cannot tell it from the right states")));
        }
    }
    if !drafted.agrees() {
        ui.say("hint: `rea diff --all` between that state and the demonstration shows how they differ; mend its label, or edit the task");
    }
}

pub(crate) fn warn_of_export(ui: &Ui, exported: &Exported) {
    ui.warn_all(&exported.warnings);
    if !exported.questions.is_empty() {
        ui.warn(format!(
            "These questions are open, so the checks follow guesses; `rea review` asks them: {}",
            exported.questions.join(", ")
        ));
    }
    if !exported.unreviewed.is_empty() {
        ui.warn(format!(
            "Nobody has reviewed these checks; `rea review` goes through them: {}",
            exported.unreviewed.join(", ")
        ));
    }
}

pub(crate) fn exported(exported: &Exported) -> String {
    let named = |task: &String| {
        exported.instances.get(task).map_or(task.clone(), |count| format!("{task} with {count} instances"))
    };
    format!(
        "Exported {} to {}",
        Vec::from_iter(exported.tasks.iter().map(named)).join(", "),
        printable(exported.bundle.display())
    )
}

/// Formats one stage of a witness as a row of its table.
fn stage_row(stage: &Stage) -> String {
    let mark = match (stage.outcome, stage.ok) {
        (Outcome::NotTested | Outcome::NotReached, _) => style("-    ").dim(),
        (_, true) => style("ok   ").green(),
        (_, false) => style("WRONG").red().bold(),
    };
    let detail = match &stage.states[..] {
        _ if stage.outcome == Outcome::Broke => String::new(),
        [] => String::new(),
        [state] => {
            let passing = state.checks.iter().filter(|verdict| verdict.passed).count();
            format!("{passing} of {} hold", count(state.checks.len(), "check"))
        }
        states => {
            let failing = states.iter().filter(|state| state.outcome == Outcome::Fails).count();
            format!("{failing} of {} near misses fail", states.len())
        }
    };
    let row = format!("  {mark}  {:11}  {:8}  {:11}  {detail}", stage.stage, stage.expected, stage.outcome);
    row.trim_end().to_owned()
}

pub(crate) fn witnessed(testimony: &Testimony) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, task) in &testimony.tasks {
        let app = task.setting.app.as_ref().map(|app| format!("{app} and ")).unwrap_or_default();
        lines.push(printable(format!(
            "Witness of {name}, on {} with {app}{}:",
            task.setting.distribution, task.setting.window_manager
        )));
        lines.push(style("         stage        expected  outcome").dim().to_string());
        lines.extend(task.stages.iter().map(stage_row));
    }
    lines.push(format!("The report is {}", printable(testimony.report.display())));
    lines
}

pub(crate) fn warn_of_witness(ui: &Ui, testimony: &Testimony) {
    ui.warn_all(&testimony.warnings);
    if let Some(reason) = &testimony.no_video {
        ui.warn(format!("There is no video: {reason}."));
    }
    for (name, task) in &testimony.tasks {
        for stage in &task.stages {
            if let Some(problem) = &stage.problem {
                ui.say(format!(
                    "{} {name}, stage {}: {}",
                    style("error:").red().bold().for_stderr(),
                    stage.stage,
                    printable(problem)
                ));
            } else if stage.outcome == Outcome::NotTested && task.passed {
                ui.warn(format!(
                    "{name} has no near miss that differs from the seed, so its checks may be too loose. Record one."
                ));
            }
        }
        if !task.passed
            && let Some(recorded) = &task.setting.recorded_with
        {
            ui.warn(format!("{name} was recorded with another version of the app, {recorded}."));
        }
    }
    if !testimony.passed {
        ui.say("hint: the report shows the screen and every check at each stage");
    }
}
