//! Drafting a task: goals and guards from the demonstration, sharpened by whatever other takes there are.

use std::collections::BTreeSet;

use rea_check::{Check, Subject, Task, Test, observe};
use serde::Serialize;

use crate::files::{self, FileDiff};
use crate::goals::{Goal, Writer};
use crate::joining::{inner, joined, within_budget};
use crate::judge::{Judge, Judged, Varying, varying};
use crate::reading::prompt::Prompt;
use crate::selftest::{self, Trial};
use crate::tree::selectors::Names;
use crate::{Error, fairness, guards};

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
    let from_seed = |takes: &[Take]| {
        takes.iter().map(|take| files::compare(seed, &take.state, &prompt)).collect::<Result<Vec<_>, _>>()
    };
    let (right, idle) = (from_seed(&evidence.right)?, from_seed(&evidence.idle)?);
    let mut varies: Varying = idle.iter().flat_map(|diffs| varying(diffs)).collect();
    for take in &evidence.right {
        varies.extend(varying(&files::compare(done, &take.state, &prompt)?));
    }
    let judge = Judge { prompt: &prompt, varying: &varies };
    let judged = judge.judge(files::compare(seed, done, &prompt)?);
    let mut drafter = Drafter {
        evidence,
        judge,
        task: Task::new(name, &evidence.prompt),
        names: Names::default(),
        warnings: Vec::new(),
        means: Vec::new(),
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
        let seen = fairness::undrafted(&judged, seed, done, true);
        return Err(if seen.is_empty() {
            fairness::nothing_to_check(&judged)
        } else {
            Error::Undraftable(seen.join("; "))
        });
    }
    drafter.warnings.extend(fairness::warnings(&prompt, &judged, &goals, &drafter.means));
    let unchecked = fairness::undrafted(&judged, seed, done, false);
    drafter
        .warnings
        .extend(unchecked.iter().map(|edit| format!("No check is drafted for this kind of change: {edit}.")));
    drafter.task.checks = within_budget(goals, guards);
    for take in evidence.wrong.iter().chain(&evidence.idle) {
        drafter.catch(take)?;
    }
    let task = drafter.finish();
    drafter.warnings.extend(fairness::not_unicode(&task, done));
    let trials = selftest::run(&task, evidence, &judged)?;
    Ok(Draft { task, warnings: drafter.warnings, trials })
}

struct Drafter<'a> {
    evidence: &'a Evidence,
    judge: Judge<'a>,
    task: Task,
    names: Names,
    warnings: Vec<String>,
    means: Vec<std::ops::Range<usize>>,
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
        self.means.append(&mut writer.means);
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
        let inferred = |goal: &Goal| goal.is_inferred;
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
        let mut judged: Vec<_> = files::compare(&wrong.state, done, self.judge.prompt)?
            .into_iter()
            .map(|file| self.judge.everything(file))
            .collect();
        judged.sort_by_key(|it| it.file.is_settings());
        let candidates = self.goals_of(&judged, done);
        let (candidates, _) = self.split(candidates, |goal| &goal.check, &self.evidence.rights())?;
        if let Some(mut goal) = self.split(candidates, |goal| &goal.check, &[&wrong.state])?.1.into_iter().next() {
            goal.check.why = Some(format!("This is what tells the near miss `{}` from the right takes.", wrong.name));
            self.task.checks.push(goal.check);
        }
        Ok(())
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
