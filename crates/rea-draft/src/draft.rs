//! Drafting a task: goals and guards from the demonstration, sharpened by whatever other takes there are.

use std::collections::BTreeSet;

use rea_check::{Check, Subject, Task, Test, observe};
use rea_view::Format;
use serde::Serialize;

use crate::files::{self, Fate, FileDiff};
use crate::goals::{Goal, Writer, sentence};
use crate::judge::{Judge, Judged, Varying, Verdict, varying};
use crate::reading::prompt::Prompt;
use crate::reading::words::{is_telling, listed, same_stem, slug, tokens};
use crate::selftest::{self, Trial};
use crate::tree::selectors::Names;
use crate::{Error, explain, guards};

/// A person can review this many. Beyond it, the checks on one record are joined into one.
const MOST_CHECKS: usize = 10;

/// A state, and what to call it in a message.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Take {
    pub name: String,
    pub state: Subject,
}

/// What a draft is made from.
#[derive(Debug)]
#[non_exhaustive]
pub struct Evidence {
    /// What the agent will be told.
    pub prompt: String,
    /// What was typed in the demonstration.
    pub typed: Vec<String>,
    /// The start.
    pub seed: Take,
    /// The end of the demonstration.
    pub done: Take,
    /// Other right takes.
    pub right: Vec<Take>,
    /// Near misses.
    pub wrong: Vec<Take>,
    /// Takes in which nothing was edited.
    pub idle: Vec<Take>,
}

impl Evidence {
    /// The least that a draft needs.
    pub fn new(prompt: &str, seed: Take, done: Take) -> Self {
        Self {
            prompt: prompt.to_owned(),
            typed: Vec::new(),
            seed,
            done,
            right: Vec::new(),
            wrong: Vec::new(),
            idle: Vec::new(),
        }
    }

    /// Every state, with whether it should pass.
    pub fn takes(&self) -> impl Iterator<Item = (&Take, bool)> {
        let passing = [&self.done].into_iter().chain(&self.right).map(|take| (take, true));
        [(&self.seed, false)]
            .into_iter()
            .chain(passing)
            .chain(self.wrong.iter().chain(&self.idle).map(|take| (take, false)))
    }

    /// The same as [`Self::takes`], for keeping.
    pub fn into_takes(self) -> Vec<(Take, bool)> {
        let passing = [self.done].into_iter().chain(self.right).map(|take| (take, true));
        [(self.seed, false)]
            .into_iter()
            .chain(passing)
            .chain(self.wrong.into_iter().chain(self.idle).map(|take| (take, false)))
            .collect()
    }

    fn rights(&self) -> Vec<&Subject> {
        [&self.done].into_iter().chain(&self.right).map(|take| &take.state).collect()
    }
}

/// Drafted checks, and what their author should know.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Draft {
    /// The task.
    pub task: Task,
    /// What may be unfair, and what is not checked.
    pub warnings: Vec<String>,
    /// How the checks judge each given state, and states made up from the demonstration.
    pub trials: Vec<Trial>,
}

/// Drafts the checks of the task `name`.
pub fn draft(name: &str, evidence: &Evidence) -> Result<Draft, Error> {
    let (seed, done) = (&evidence.seed.state, &evidence.done.state);
    let prompt = Prompt::new(&evidence.prompt, &evidence.typed, seed.state().files().chain(done.state().files()));
    let from_seed =
        |takes: &[Take]| takes.iter().map(|take| files::compare(seed, &take.state)).collect::<Result<Vec<_>, _>>();
    let (right, idle) = (from_seed(&evidence.right)?, from_seed(&evidence.idle)?);
    let mut varies: Varying = idle.iter().flat_map(|diffs| varying(diffs)).collect();
    for take in &evidence.right {
        varies.extend(varying(&files::compare(done, &take.state)?));
    }
    let judge = Judge { prompt: &prompt, varying: &varies };
    let judged = judge.judge(files::compare(seed, done)?);
    let mut drafter = Drafter {
        evidence,
        judge,
        task: Task::new(name, &evidence.prompt),
        names: Names::default(),
        warnings: Vec::new(),
    };

    let elsewhere: Vec<&FileDiff> = right.iter().chain(&idle).flatten().collect();
    let (mut goals, mut guards) = (Vec::new(), Vec::new());
    for file in &judged {
        drafter.file(file, &elsewhere, &mut goals, &mut guards);
    }
    guards.extend(guards::other_documents(seed, &evidence.rights(), &judged));
    for (take, diffs) in evidence.right.iter().zip(right) {
        goals = drafter.admit(goals, &take.state, diffs)?;
    }
    // A check that the demonstration itself fails, or a guard that any right take does, would fail right work.
    let (goals, lost) = drafter.split(goals, |goal| &goal.check, &[done])?;
    drafter.warnings.extend(lost.iter().map(|goal| {
        format!("No check could be written for this: {}", goal.check.description.clone().unwrap_or_default())
    }));
    let (guards, _) = drafter.split(guards, |check| check, &evidence.rights())?;
    if drafter
        .split(goals.iter().map(|goal| &goal.check).chain(&guards).collect(), |check| *check, &[seed])?
        .1
        .is_empty()
    {
        return Err(nothing_to_check(&judged));
    }
    drafter.warn(&judged, &goals);
    drafter.task.checks = within_budget(goals, guards);
    for take in evidence.wrong.iter().chain(&evidence.idle) {
        drafter.catch(take)?;
    }
    let task = drafter.finish();
    let trials = selftest::run(&task, evidence, &judged)?;
    Ok(Draft { task, warnings: drafter.warnings, trials })
}

struct Drafter<'a> {
    evidence: &'a Evidence,
    judge: Judge<'a>,
    task: Task,
    names: Names,
    warnings: Vec<String>,
}

impl Drafter<'_> {
    fn file(&mut self, judged: &Judged, elsewhere: &[&FileDiff], goals: &mut Vec<Goal>, guards: &mut Vec<Check>) {
        let (path, format) = (&judged.file.path, judged.file.format());
        let mut writer = Writer::new(judged, self.judge.prompt, self.judge.varying, &mut self.names);
        goals.extend(writer.write(judged, &self.evidence.done.state));
        let changes: Vec<_> = elsewhere
            .iter()
            .filter(|other| other.path == *path && other.format() == format)
            .flat_map(|it| &it.changes)
            .collect();
        if judged.verdict.is_goal() || judged.goals().next().is_some() {
            let views: Vec<_> = self
                .evidence
                .rights()
                .iter()
                .filter_map(|take| Some(take.view(path, Some(format))?.ok()?.value))
                .collect();
            guards.extend(guards::edited_file(judged, &mut writer, &changes, &views));
        }
        self.warnings.append(&mut writer.warnings);
    }

    fn goals_of(&mut self, judged: &[Judged], state: &Subject) -> Vec<Goal> {
        let write = |file| Writer::new(file, self.judge.prompt, self.judge.varying, &mut self.names).write(file, state);
        judged.iter().flat_map(write).collect()
    }

    /// Those of `items` whose check holds on all of `states`, and the others.
    fn split<T>(
        &mut self,
        items: Vec<T>,
        check: impl Fn(&T) -> &Check,
        states: &[&Subject],
    ) -> Result<(Vec<T>, Vec<T>), Error> {
        self.task.lookups = self.names.declared.clone();
        let (mut holding, mut failing) = (Vec::new(), Vec::new());
        for item in items {
            let outcomes =
                states.iter().map(|state| observe(&self.task, check(&item), state)).collect::<Result<Vec<_>, _>>()?;
            if outcomes.iter().all(|outcome| outcome.passed) { holding.push(item) } else { failing.push(item) }
        }
        Ok((holding, failing))
    }

    /// Loosens the goals until a right take passes. What the prompt gives stays asked for: if the take has that in
    /// another form, either form will do, and if it does not have it, the take goes on failing.
    fn admit(&mut self, goals: Vec<Goal>, take: &Subject, diffs: Vec<FileDiff>) -> Result<Vec<Goal>, Error> {
        let (mut holding, failing) = self.split(goals, |goal| &goal.check, &[take])?;
        let inferred = |goal: &Goal| {
            goal.covers.is_empty() && goal.check.why.as_deref().is_some_and(|why| !why.contains("prompt"))
        };
        let mut failing: Vec<_> = failing.into_iter().filter(|goal| !inferred(goal) || holding.is_empty()).collect();
        if failing.is_empty() {
            return Ok(holding);
        }
        let own = self.goals_of(&self.judge.judge(diffs), take);
        let (_, other_form) = self.split(own, |goal| &goal.check, &[&self.evidence.done.state])?;
        let covered =
            |goals: &[Goal]| goals.iter().flat_map(|goal| &goal.covers).map(|span| span.start).collect::<BTreeSet<_>>();
        let gives_all = !covered(&failing).is_empty() && covered(&failing).is_subset(&covered(&other_form));
        if gives_all && other_form.iter().all(|goal| goal.not_given.is_empty()) {
            let [first, second] =
                [&failing, &other_form].map(|goals| goals.iter().map(|goal| inner(&goal.check)).collect());
            let mut either = joined(failing);
            either.check.test = Test::AnyOf(vec![first, second]);
            either.check.why = Some("Goal: right takes store what the prompt gives in two ways.".into());
            failing = vec![either];
        }
        holding.append(&mut failing);
        Ok(holding)
    }

    /// Adds a check for a near miss that passes so far, from the first way it differs from all right takes.
    fn catch(&mut self, wrong: &Take) -> Result<(), Error> {
        if !self.split(self.task.checks.clone(), |check| check, &[&wrong.state])?.1.is_empty() {
            return Ok(());
        }
        let done = &self.evidence.done.state;
        let mut judged: Vec<_> =
            files::compare(&wrong.state, done)?.into_iter().map(|file| self.judge.everything(file)).collect();
        judged.sort_by_key(|it| it.file.is_settings());
        let candidates = self.goals_of(&judged, done);
        let (candidates, _) = self.split(candidates, |goal| &goal.check, &self.evidence.rights())?;
        if let Some(mut goal) = self.split(candidates, |goal| &goal.check, &[&wrong.state])?.1.into_iter().next() {
            goal.check.why = Some(format!("This is what tells the near miss `{}` from the right takes.", wrong.name));
            self.task.checks.push(goal.check);
        }
        Ok(())
    }

    fn warn(&mut self, judged: &[Judged], goals: &[Goal]) {
        for goal in goals.iter().filter(|goal| !goal.not_given.is_empty()) {
            let values = listed(&goal.not_given[..goal.not_given.len().min(4)]);
            self.warnings.push(format!("A check asks for {values}, which the prompt never gives."));
        }
        // A value that is already in the edited files is there to say which record is meant.
        let edited = judged.iter().filter(|it| it.goals().next().is_some()).filter_map(|it| it.file.old.as_ref());
        let mut before = None;
        let values = self.judge.prompt.values();
        let is_covered = |span: &std::ops::Range<usize>| {
            goals.iter().flat_map(|goal| &goal.covers).any(|it| it.start < span.end && span.start < it.end)
        };
        let mut seen = BTreeSet::new();
        for (value, _) in values.iter().filter(|(value, _)| seen.insert(*value)) {
            let covered = values.iter().any(|(same, span)| same == value && is_covered(span));
            let mut was_there = || {
                before
                    .get_or_insert_with(|| edited.clone().map(ToString::to_string).collect::<String>().to_lowercase())
                    .contains(&value.to_lowercase())
            };
            // A quoted label of the app's is covered by the setting that is named after it.
            let names_a_setting = || {
                let words: Vec<_> = tokens(value).into_iter().filter(|token| is_telling(&token.word)).collect();
                words.len() > 1
                    && goals
                        .iter()
                        .any(|goal| words.iter().all(|it| goal.check.id.split('-').any(|own| same_stem(own, &it.word))))
            };
            if !covered && !names_a_setting() && (value.contains(char::is_numeric) || !was_there()) {
                self.warnings.push(format!("The prompt gives {value:?}, which no check covers."));
            }
        }
        for file in judged.iter().filter(|it| !it.file.is_settings()) {
            self.warnings.extend(
                opaque(file)
                    .filter(|_| file.file.fate == Fate::Changed)
                    .map(|why| format!("{why}, so what was done to it is not checked.")),
            );
            let records = file.file.changes.iter().zip(&file.verdicts).filter(|(change, verdict)| {
                **verdict == Verdict::Tolerated
                    && file.file.old.is_some()
                    && change.member().is_some_and(|slot| slot.is_repeated() && change.steps.len() <= change.base + 5)
            });
            for (change, _) in records.filter(|(change, _)| !matches!(change.format, Format::Zip | Format::Tar)).take(3)
            {
                self.warnings.push(format!(
                    "The prompt does not account for this, so it is neither required nor forbidden: {}",
                    sentence(&explain::describe(&file.file, change))
                ));
            }
        }
    }

    /// Gives each check an id of its own and its fingerprint, and keeps the lookups that are used.
    fn finish(&mut self) -> Task {
        let mut task = self.task.clone();
        for check in &mut task.checks {
            let base = Some(check.id.clone()).filter(|id| !id.is_empty()).unwrap_or("check".into());
            let mut ids = (1..).map(|number| if number == 1 { base.clone() } else { format!("{base}-{number}") });
            check.id = ids.find(|id| !task.drafted.contains(id)).expect("they never end");
            check.drafted = Some(check.fingerprint());
            task.drafted.push(check.id.clone());
        }
        task.lookups = self.names.declared.clone();
        task.drop_unused_lookups();
        task
    }
}

/// A check as it stands inside another.
fn inner(check: &Check) -> Check {
    let mut check = check.clone();
    (check.id, check.why, check.description) = Default::default();
    check
}

/// One goal that holds when all of these do: an `any_of` with a single option.
fn joined(mut goals: Vec<Goal>) -> Goal {
    let mut check = Check::new(
        &goals[0].check.id,
        "",
        None,
        Test::AnyOf(vec![goals.iter().map(|goal| inner(&goal.check)).collect()]),
    );
    let sentences: Vec<_> = goals.iter().filter_map(|goal| goal.check.description.clone()).collect();
    let more =
        Some(sentences.len().saturating_sub(4)).filter(|more| *more > 0).map(|more| format!("So do {more} more hold."));
    (check.description, check.why) =
        (Some(sentences.into_iter().take(4).chain(more).collect::<Vec<_>>().join(" ")), goals[0].check.why.clone());
    let covers = goals.iter().flat_map(|goal| goal.covers.clone()).collect();
    let not_given = goals.iter_mut().flat_map(|goal| std::mem::take(&mut goal.not_given)).collect();
    Goal { check, subject: goals.swap_remove(0).subject, covers, not_given }
}

fn within_budget(mut goals: Vec<Goal>, guards: Vec<Check>) -> Vec<Check> {
    let as_goal = |check| Goal { check, subject: String::new(), covers: Vec::new(), not_given: Vec::new() };
    let mut guards: Vec<_> = guards.into_iter().map(as_goal).collect();
    let join_from = |goals: &mut Vec<Goal>, most: usize| {
        if goals.len() > most {
            let rest = goals.split_off(most - 1);
            goals.push(joined(rest));
        }
    };
    join_from(&mut guards, 4);
    if goals.len() + guards.len() > MOST_CHECKS {
        let join = |same: &[Goal]| {
            let mut goal = if same.len() == 1 { same[0].clone() } else { joined(same.to_vec()) };
            goal.check.id = if same.len() == 1 { goal.check.id } else { slug(goal.subject.trim_start_matches("the ")) };
            goal
        };
        goals = goals.chunk_by(|a, b| a.subject == b.subject).map(join).collect();
    }
    join_from(&mut goals, MOST_CHECKS - guards.len());
    goals.into_iter().chain(guards).map(|goal| goal.check).collect()
}

fn opaque(judged: &Judged) -> Option<String> {
    let FileDiff { path, problem, side, new, .. } = &judged.file;
    match problem {
        Some(why) => Some(format!("{path} has no view: {why}")),
        None => (side.is_none() && new.as_ref()?.format == Format::Other)
            .then(|| format!("{path} is in a format that is opaque to rea")),
    }
}

fn nothing_to_check(judged: &[Judged]) -> Error {
    let reasons: Vec<_> = explain::churn_reasons(judged).into_keys().map(str::to_owned).collect();
    let document_first =
        judged.iter().filter(|it| !it.file.is_settings()).chain(judged.iter().filter(|_| reasons.is_empty()));
    match document_first.filter_map(opaque).next() {
        Some(why) => Error::Opaque(why),
        None if reasons.is_empty() => Error::NoChange,
        None => Error::OnlyChurn(listed(&reasons)),
    }
}
