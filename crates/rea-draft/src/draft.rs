//! Drafting a task: the five stages in their order, and what other takes add to them.

use std::collections::BTreeMap;

use rea_check::{Check, CheckRole, Question, Subject, Task, YES};
use rea_core::Error;
use serde::Serialize;

use crate::audit::Trial;
use crate::checks::{self, Doubt, Written};
use crate::claims::rules::Rule;
use crate::evidence::{Evidence, NamedState};
use crate::fairness;
use crate::ledger::{Fate, Ledger, Line, Others, Settled};
use crate::sharpening::{MOST_AUDITED, Sharpener, wrong_states};
use crate::text::prompt::Prompt;

const NO: &str = "no";

/// Drafted checks, and what their author should know.
#[derive(Debug, Serialize)]
pub struct Draft {
    /// The task.
    pub task: Task,
    /// What may be unfair, and what is not checked.
    pub warnings: Vec<String>,
    /// How the checks judge each given state, and states made up from the demonstration.
    pub trials: Vec<Trial>,
    /// What became of each change.
    pub ledger: Vec<Line>,
}

/// Whether a draft can be trusted as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum DraftStatus {
    /// Every change is accounted for, and every state that was tried is judged rightly.
    Ready,
    /// The draft still rests on guesses: a question is unanswered, or a state was judged wrongly.
    Open,
}

/// Returns whether `task` is ready or open, given its unanswered questions and the results of `trials`.
pub fn status(task: &Task, trials: &[Trial]) -> DraftStatus {
    let is_sure = task.open_questions().next().is_none()
        && trials.iter().all(|trial| trial.agrees() || trial.made_up && !task.answers.is_empty());
    if is_sure { DraftStatus::Ready } else { DraftStatus::Open }
}

fn prompt_of(text: &str, seed: &Subject, done: &Subject) -> Prompt {
    Prompt::new(text, seed.state().files().chain(done.state().files()))
}

/// Drafts the checks of the task `name`.
pub fn draft(name: &str, evidence: &Evidence) -> Result<Draft, Error> {
    let seen = |take: &NamedState| take.state.through(evidence.lens.clone());
    let (seed, done) = (&seen(&evidence.seed), &seen(&evidence.done));
    let [rights, idles] = [&evidence.right, &evidence.idle].map(|takes| Vec::from_iter(takes.iter().map(seen)));
    let [rights, idles] = [&rights, &idles].map(Vec::from_iter);
    let (prompt, others) = (&prompt_of(&evidence.prompt, seed, done), Others { rights: &rights, idles: &idles });
    let mut ledger = Ledger::between(seed, done, others, prompt)?;
    evidence.expected.iter().for_each(|_| ledger.doubt_own_files());
    let mut written = checks::write(&ledger, prompt, (seed, done), &[&rights[..], &idles].concat())?;
    written.goals.extend(evidence.expected.as_ref().map(|expected| checks::reply_goal(expected, prompt)));

    let mut task = Task::new(name, &evidence.prompt).in_format(evidence.lens.version);
    task.readers = evidence.lens.readers.clone();
    task.answers = evidence.answers.clone();
    let sharpener = Sharpener { task: &task, prompt, seed, done, others, ledger: &ledger };
    sharpener.sort_out(&mut written)?;
    if !written.checks().any(|check| check.role() == CheckRole::Goal) {
        return Err(fairness::nothing_to_check(&ledger));
    }
    rights.iter().try_for_each(|take| sharpener.admit(&mut written, take))?;
    for take in evidence.wrong.iter().chain(&evidence.idle) {
        sharpener.catch(&mut written, &take.name, &seen(take))?;
    }
    evidence.doubtful.iter().try_for_each(|take| sharpener.ask_about(&mut written, &take.name, &seen(take)))?;
    name_apart(&mut written);
    let made_up = sharpener.audit(&mut written)?;
    name_apart(&mut written);

    let (mut warnings, mut uncovered) = fairness::doubts(&ledger, prompt, &written, seed)?;
    uncovered.extend(fairness::blind_spots(&ledger, prompt, seed, done));
    let (mut task, settled) = assembled(task, written, uncovered);
    task.checks.sort_by_key(|check| check.role() == CheckRole::Guard);
    warnings.extend(fairness::not_unicode(&task, done));
    let given = evidence.takes().map(|(take, is_right)| Trial::of(&task, &take.name, &take.state, is_right));
    let trials = given.chain(made_up.into_iter().map(Ok)).collect::<Result<_, _>>()?;
    Ok(Draft { task, warnings, trials, ledger: ledger.lines(&settled) })
}

fn name_apart(written: &mut Written) {
    let goals = written.goals.iter_mut().map(|it| &mut it.check);
    let all = goals.chain(&mut written.guards).chain(written.doubts.iter_mut().map(|it| &mut it.check));
    checks::tell_apart(all.map(|check| (&mut check.id, check.description.clone().unwrap_or_default())));
}

/// Returns `task` with its checks and questions filled in, and the fates of the changes that the questions decide.
fn assembled(mut task: Task, written: Written, more: Vec<Question>) -> (Task, Settled) {
    let marked = |mut check: Check| {
        check.drafted = Some(check.fingerprint());
        check
    };
    task.checks = written.goals.into_iter().map(|it| it.check).chain(written.guards).map(marked).collect();
    task.drafted = task.checks.iter().map(|check| check.id.clone()).collect();
    let mut settled = Settled::default();
    for Doubt { text, guess, check, origins } in written.doubts {
        let (id, guess) = (check.id.clone(), if guess { YES } else { NO }.to_owned());
        let question = Question { id, text, choices: vec![YES.into(), NO.into()], guess, checks: vec![marked(check)] };
        let answer = task.answers.get(&question.id).cloned();
        task.follow(&question, answer.as_ref().unwrap_or(&question.guess));
        let fate = answer.map_or((Fate::Open, None), |it| {
            (if it == YES { Fate::Required } else { Fate::Free }, Some(Rule::called("answer")))
        });
        settled.extend(origins.into_iter().map(|origin| (origin, fate)));
        task.questions.push(question);
    }
    task.questions.extend(BTreeMap::from_iter(more.into_iter().map(|it| (it.id.clone(), it))).into_values());
    (task, settled)
}

/// Wrong states, made up from a demonstration.
pub fn made_up(seed: &Subject, done: &Subject, prompt: &str) -> Result<Vec<NamedState>, Error> {
    let lens = rea_view::Lens::newest(&done.lens().readers);
    let (seed, done) = (&seed.through(lens.clone()), &done.through(lens));
    let ledger = Ledger::between(seed, done, Others::default(), &prompt_of(prompt, seed, done))?;
    let each = ledger.contents.iter().filter(|it| it.has_sure_goals()).take(MOST_AUDITED).flat_map(|judged| {
        wrong_states(judged).map(|made| NamedState { state: made.state(&judged.file, done), name: made.name })
    });
    Ok(each.collect())
}
