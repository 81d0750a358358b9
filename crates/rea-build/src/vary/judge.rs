//! Judging the kept states of an instance: its start earns nothing, its replay passes, and the recording's end fails.

use rea_check::{CheckRole, Subject, Task, Verdict, all_pass, grade, score};
use rea_core::{Error, Limits};
use rea_evidence::{Reply, State, Step};
use rea_family::{Filled, Instance, Template};

use super::template::{in_task_file, unchecked};

/// Why an instance is not proven.
pub(super) enum Flaw {
    /// Its values do not suit the task, so it is dropped.
    OfInstance(String),
    /// The goals would pay a wrong reward with other values than the recorded ones, so the run stops.
    OfTemplate(Error),
}

/// Judges the instances of one template. It starts no app.
pub(super) struct Judge<'a> {
    pub(super) template: &'a Template<'a>,
    /// The steps of the recorded demonstration, and the state at their end.
    pub(super) steps: &'a [Step],
    pub(super) end: State,
    /// The params that no goal names, and that must therefore be in a formula whose results a goal wants.
    pub(super) unchecked: Vec<String>,
    pub(super) limits: Limits,
}

fn is_goal(verdict: &Verdict) -> bool {
    verdict.role == CheckRole::Goal
}

impl Judge<'_> {
    fn grade(&self, task: &Task, state: State, reply: Reply) -> Result<Vec<Verdict>, Error> {
        grade(task, &Subject::new(state, self.limits).with_reply(reply))
    }

    /// Returns an instance's right reply. It is taken from the template rather than the goals, so that it tests them.
    pub(super) fn reply_of(&self, filled: &Filled) -> Reply {
        filled.answer.accept.first().map_or(self.template.task.right_reply(), |answer| Reply::Answer(answer.clone()))
    }

    /// Says why the replay of `row` does not prove its `task`, if it does not.
    pub(super) fn flaw_in_replay(&self, task: &Task, row: &Instance, filled: &Filled) -> Result<Option<Flaw>, Error> {
        if self.template.is_ambiguous(&row.values, filled)? {
            return Ok(Some(Flaw::OfInstance("its prompt could mean another row than its goals do".into())));
        }
        if let Some(id) = self.goal_held_at_start(task, row)? {
            return Ok(Some(Flaw::OfInstance(format!("its goal {id} holds at the start already"))));
        }
        let verdicts = self.grade(task, self.template.end_of(row)?, row.reply.clone())?;
        let borrowed = self.template.borrowed(task, &row.values)?;
        // A replay that went astray shows nothing about `done`, so any other failure is told first.
        for (at, Verdict { id, passed, found, .. }) in verdicts.iter().enumerate() {
            let is_explained = |goal: Option<usize>| goal.unwrap_or(verdicts.len() - 1) == at;
            if !passed && !borrowed.faults.iter().any(|fault| is_explained(fault.goal)) {
                return Ok(Some(Flaw::OfInstance(format!("its replay fails {id}: {found}"))));
            }
        }
        if let Some(fault) = borrowed.faults.first() {
            let error = Error::input(format!("in instance {}, {}", row.index, fault.problem)).hint(&fault.hint);
            return Ok(Some(Flaw::OfTemplate(in_task_file(self.template.task, error))));
        }
        for param in &self.unchecked {
            if row.values.get(param) != self.template.family.recorded.get(param)
                && !borrowed.in_formulas.contains(param)
            {
                return Ok(Some(Flaw::OfTemplate(unchecked(self.template, param))));
            }
        }
        if self.accepts_recording(task, row, filled)? {
            return Ok(Some(Flaw::OfInstance("the recording's end state, which has other values, passes it".into())));
        }
        Ok(None)
    }

    /// Finds a goal that the template's seed has yet to reach, and that holds at the start of the instance.
    fn goal_held_at_start(&self, task: &Task, row: &Instance) -> Result<Option<String>, Error> {
        let at_start = self.grade(task, self.template.start_of(row)?, Reply::None)?;
        let recorded = self.grade(self.template.task, self.template.seed.clone(), Reply::None)?;
        for (own, recorded) in at_start.iter().zip(&recorded) {
            // Binding makes a guard of a goal that holds in the seed, or after a save with no edit.
            let is_held = !is_goal(own) || (own.passed && (!recorded.passed || score(&at_start) > 0.0));
            if is_goal(recorded) && is_held {
                return Ok(Some(format!("{} ({})", own.id, own.description)));
            }
        }
        Ok(None)
    }

    /// Whether the `task` of an instance that differs from the recording accepts the recording's end state.
    fn accepts_recording(&self, task: &Task, row: &Instance, filled: &Filled) -> Result<bool, Error> {
        if filled.is_done_as(&self.template.family.as_recorded()?) {
            return Ok(false);
        }
        let reply = self.template.task.right_reply();
        // An instance with its own seed has a guard that fails on any other instance's state. So if its steps or its
        // reply differ from the recording's, a goal has to fail. With other rows one may hold by chance, as when the
        // row to remove was never there.
        let has_same_steps = row.steps.iter().map(Step::bare).eq(self.steps.iter().map(Step::bare));
        let has_other_steps = !has_same_steps && !self.template.family.has_table();
        let needs_goal = row.start.is_some() && (has_other_steps || row.reply != reply);
        let verdicts = self.grade(task, self.end.clone(), reply)?;
        Ok(!verdicts.iter().any(|verdict| !verdict.passed && (is_goal(verdict) || !needs_goal)))
    }

    /// Says so if `task` accepts a near miss that `row` has kept, or fails another route.
    pub(super) fn flaw_in_other_takes(&self, task: &Task, row: &Instance) -> Result<Option<Flaw>, Error> {
        for (label, end) in &row.takes {
            let state = self.template.folder.end(&self.template.start_of(row)?, end)?;
            let failed = self.grade(task, state, row.reply.clone())?.into_iter().find(|verdict| !verdict.passed);
            let reason = match (self.template.family.other_routes.contains_key(label), failed) {
                (true, Some(Verdict { id, found, .. })) => format!("the route `{label}` fails {id}: {found}"),
                (false, None) => format!("the near miss `{label}` passes it"),
                _ => continue,
            };
            return Ok(Some(Flaw::OfInstance(reason)));
        }
        let (Some(what), Some(end)) = (&row.near_miss, &row.miss_end) else { return Ok(None) };
        let state = self.template.folder.end(&self.template.start_of(row)?, end)?;
        if all_pass(&self.grade(task, state, row.reply.clone())?) {
            return Ok(Some(Flaw::OfInstance(format!("a replay {what} passes it"))));
        }
        Ok(None)
    }
}
