//! Trying the checks on other states, and changing the checks until each state is judged rightly or the author is
//! asked.

use std::collections::BTreeSet;

use rea_check::{Check, CheckRole, Subject, Task, Test, outlined};
use rea_core::{Error, file_name, is_hidden};
use rea_diff::labels::is_rank;
use rea_diff::text::values::{is_moment, is_path, is_wordy, switch};
use rea_diff::text::words::slug;
use rea_diff::{Compared, Happened, telling};
use rea_view::Value;

use crate::audit::{self, Harm, MadeUp, Trial};
use crate::checks::{self, Doubt, Goal, Written};
use crate::claims::names::{is_counter, is_of_view, is_view_field};
use crate::claims::{Reach, Ruling, Shown};
use crate::ledger::{Judged, Ledger, Others};
use crate::text::prompt::Prompt;

/// The most differences in one file that are tried as a check that tells a near miss from the right takes.
const MOST_TRIED: usize = 30;

/// The most files that the audit makes up states for. Each such state is graded on all files, which is slow.
pub(crate) const MOST_AUDITED: usize = 10;

/// The rules whose free changes differ on every run, and so cannot tell a near miss from a right take.
const PASSING: [&str; 6] = ["fresh-id", "clock", "encoded", "view-state", "bookkeeping", "window"];

pub(crate) struct Sharpener<'a> {
    /// The task without any checks yet, used only for its settings on how files are read.
    pub(crate) task: &'a Task,
    pub(crate) prompt: &'a Prompt,
    pub(crate) seed: &'a Subject,
    pub(crate) done: &'a Subject,
    pub(crate) others: Others<'a>,
    pub(crate) ledger: &'a Ledger,
}

/// Returns the audit's made-up states that must fail: those whose damage is not to something that the ledger frees.
pub(crate) fn wrong_states(judged: &Judged) -> impl Iterator<Item = MadeUp> {
    let file = &judged.file;
    let all = judged.has_sure_goals().then(|| audit::made_up(file, |at| judged.claims[at].verdict == Ruling::Asked));
    let others = judged
        .rights
        .iter()
        .chain(&judged.idles)
        .flat_map(|it| it.file.changes.iter().map(|change| (&it.file, change, true)));
    let own = file
        .changes
        .iter()
        .zip(&judged.claims)
        .filter(|(_, it)| matches!(it.verdict, Ruling::Free(_) | Ruling::Unsure(_)));
    let own = own
        .map(|(change, claim)| (file, change, !matches!(claim.verdict, Ruling::Free(Reach::Whole | Reach::Below(_)))));
    let free = BTreeSet::from_iter(own.chain(others).map(|(file, change, is_narrow)| {
        let start =
            change.field().map(|field| if is_narrow { field } else { field.rsplit_once('/').map_or("", |it| it.0) });
        (&**file.kind(change), start.unwrap_or_default().split('/').next().unwrap_or_default())
    }));
    all.into_iter().flatten().filter(move |made| match &made.harm {
        Harm::Damaged(kind, field) => {
            let name = field.as_ref().map_or("", |(name, _)| name);
            let is_seen =
                [name.split('/').next().unwrap_or_default(), ""].iter().any(|start| free.contains(&(&**kind, *start)));
            !file.is_own
                && !is_seen
                && !made.is_in_blank
                && !is_left_to_the_route(file, kind, name, field.as_ref().map(|it| &it.1))
        }
        _ => true,
    })
}

/// Whether a field may differ when the task is done another right way. The guard already allows such a field, or the
/// author has been asked about it.
fn is_left_to_the_route(file: &Compared, kind: &str, field: &str, value: Option<&Value>) -> bool {
    let profile = file.profile;
    let is_viewed = || {
        is_view_field(kind, field)
            || file.outline().children.iter().take(MOST_TRIED).any(|it| *it.kind == *kind && is_of_view(it))
    };
    let is_made = |value: &Value| {
        file.is_own_id(kind, field, value) || is_rank(field, value) || is_moment(value) || is_counter(field)
    };
    let is_adjusted = field.starts_with("columns/")
        || field == "gap"
        || field.starts_with("indent")
        || field == "list_label"
        || field.ends_with("wrapped");
    is_adjusted
        || profile.is_derived(kind, field)
        || profile.means.has(kind, field)
        || profile.unsteady.has(kind, field)
        || !profile.is_faithful && (is_viewed() || value.is_some_and(is_made))
}

impl Sharpener<'_> {
    fn holds(&self, check: &Check, state: &Subject) -> Result<bool, Error> {
        outlined::holds(self.task, check, state)
    }

    /// The ids of the checks that a state fails.
    fn failed(&self, written: &Written, state: &Subject) -> Result<Vec<String>, Error> {
        let each = written.checks().map(|check| Ok((!self.holds(check, state)?).then(|| check.id.clone())));
        each.filter_map(Result::transpose).collect()
    }

    /// Splits `all` into the items whose check holds on `state`, and those whose check does not.
    fn split<T>(&self, all: Vec<T>, check: fn(&T) -> &Check, state: &Subject) -> Result<(Vec<T>, Vec<T>), Error> {
        let (mut holding, mut failing) = (Vec::new(), Vec::new());
        for item in all {
            if self.holds(check(&item), state)? { holding.push(item) } else { failing.push(item) }
        }
        Ok((holding, failing))
    }

    /// Makes `check` a guard if it already holds on the seed, where it should earn nothing, and a goal otherwise.
    fn with_role(&self, mut check: Check) -> Result<Check, Error> {
        check.role = Some(if self.holds(&check, self.seed)? { CheckRole::Guard } else { CheckRole::Goal });
        Ok(check)
    }

    fn add(&self, written: &mut Written, check: Check, why: String) -> Result<(), Error> {
        let mut check = self.with_role(check)?;
        check.why = Some(why);
        if check.role() == CheckRole::Goal {
            written.goals.push(Goal { check, spans: Vec::new() })
        } else {
            written.guards.push(check)
        }
        Ok(())
    }

    /// Turns the goals that the seed already meets into guards, and drops questions whose check the demonstration
    /// fails.
    pub(crate) fn sort_out(&self, written: &mut Written) -> Result<(), Error> {
        let (met, goals) = self.split(std::mem::take(&mut written.goals), |it| &it.check, self.seed)?;
        written.goals = goals;
        met.into_iter().try_for_each(|goal| self.with_role(goal.check).map(|check| written.guards.push(check)))?;
        written.doubts = self.split(std::mem::take(&mut written.doubts), |it| &it.check, self.done)?.0;
        for doubt in written.doubts.iter_mut().filter(|it| it.check.role() == CheckRole::Goal) {
            doubt.check = self.with_role(doubt.check.clone())?;
        }
        Ok(())
    }

    /// Loosens the checks so that a right take passes. If the take stores the prompt's values in another form, either
    /// form is accepted. If it lacks those values, it still fails.
    pub(crate) fn admit(&self, written: &mut Written, take: &Subject) -> Result<(), Error> {
        written.doubts = self.split(std::mem::take(&mut written.doubts), |it| &it.check, take)?.0;
        let (holding, mut failing) = self.split(std::mem::take(&mut written.goals), |it| &it.check, take)?;
        written.goals = holding;
        if !failing.is_empty() {
            let ledger = Ledger::between(self.seed, take, Others { rights: &[self.done], ..self.others }, self.prompt)?;
            let theirs = checks::write(&ledger, self.prompt, (self.seed, take), &[])?;
            let other_form = self.split(theirs.goals, |it| &it.check, self.done)?.1;
            let covered =
                |goals: &[Goal]| BTreeSet::from_iter(goals.iter().flat_map(|it| &it.spans).map(|span| span.start));
            if !covered(&failing).is_empty() && covered(&failing).is_subset(&covered(&other_form)) {
                let bare = |goal: &Goal| Check::new("", &goal.check.file, goal.check.format, goal.check.test.clone());
                let options = [&failing, &other_form].map(|goals| goals.iter().map(bare).collect());
                let spans = failing.iter().flat_map(|it| it.spans.clone()).collect();
                let mut check = failing.swap_remove(0).check;
                (check.file, check.format, check.test) = (String::new(), None, Test::AnyOf(options.into()));
                check.why = Some("Right takes store what the prompt gives in two ways.".into());
                failing = vec![Goal { check, spans }];
            }
        }
        written.goals.append(&mut failing);
        Ok(())
    }

    /// Returns the first check that `state` fails and all right takes pass. With `any`, the check may be on a change
    /// that looks like churn.
    fn difference(&self, written: &Written, state: &Subject, any: bool) -> Result<Option<Check>, Error> {
        let mut ledger = Ledger::between(state, self.done, Others { idles: &[], ..self.others }, self.prompt)?;
        let checked = &BTreeSet::from_iter(written.checks().map(|check| check.file.as_str()));
        ledger.contents.sort_by_key(|it| (it.file.is_own, !checked.contains(it.file.path())));
        // Skip an app's own files that no check reads: they are full of values that differ with how the task was done.
        let is_meant = |judged: &&Judged| any || !judged.file.is_own || checked.contains(judged.file.path());
        let is_free = |verdict: Ruling| matches!(verdict, Ruling::Free(_) | Ruling::Optional);
        let in_files = |is_churn: bool| {
            let files = ledger.contents.iter().filter(is_meant);
            files.filter(move |it| !is_churn || !it.file.is_own || checked.contains(it.file.path())).flat_map(
                move |it| {
                    let is_telling = |at: &usize| !is_churn || !PASSING.contains(&it.claims[*at].rule.name);
                    let changes = it.those(move |verdict| is_free(verdict) == is_churn).filter(is_telling);
                    checks::each_alone(it, self.prompt, changes.take(MOST_TRIED))
                },
            )
        };
        let files = ledger.files.iter().filter(|(change, claim)| {
            claim.verdict.is_wanted() && (any || !is_hidden(&change.path) && change.unseen.is_none())
        });
        let files = files.map(|(change, _)| {
            let mut check = checks::as_in(self.done, &change.path, change.happened == Happened::Changed);
            check.id = slug(&format!("file {}", file_name(&change.path)));
            check.description = Some(format!(
                "{} is {}.",
                change.path,
                if check.test == Test::FileAbsent { "not there".into() } else { telling::file(change) }
            ));
            check
        });
        // A setting that a step of the demonstration is seen to cause is not churn, whatever its name suggests.
        let caused = ledger.contents.iter().filter(is_meant).filter(|it| it.file.is_own).flat_map(|it| {
            let is_chosen = |at: &usize| {
                ["memory", "apps-own"].contains(&it.claims[*at].rule.name)
                    && it
                        .file
                        .values(&it.file.changes[*at])
                        .1
                        .is_some_and(|it| !is_path(it) && (is_wordy(it) || switch(it).is_some()))
            };
            checks::each_alone(it, self.prompt, (0..it.claims.len()).filter(is_chosen).take(MOST_TRIED))
        });
        for check in in_files(false).chain(files).chain(caused).chain(any.then(|| in_files(true)).into_iter().flatten())
        {
            let rights = [self.done].into_iter().chain(self.others.rights.iter().copied());
            let is_shared =
                rights.map(|take| self.holds(&check, take)).collect::<Result<Vec<_>, _>>()?.into_iter().all(|it| it);
            if is_shared && !self.holds(&check, state)? {
                return Ok(Some(check));
            }
        }
        Ok(None)
    }

    /// Adds a check that fails the near miss `wrong`, if none does yet. If a question's check would fail it, that check
    /// is added and the question is dropped.
    pub(crate) fn catch(&self, written: &mut Written, name: &str, wrong: &Subject) -> Result<(), Error> {
        let why = format!("This is what tells the near miss `{name}` from the right takes.");
        let sure = written.goals.iter().map(|it| &it.check).chain(&written.guards);
        if sure.map(|check| self.holds(check, wrong)).collect::<Result<Vec<_>, _>>()?.contains(&false) {
            return Ok(());
        }
        let (holding, mut failing) = self.split(std::mem::take(&mut written.doubts), |it| &it.check, wrong)?;
        written.doubts = holding;
        failing.sort_by_key(|it| it.guess);
        let check = match failing.pop() {
            Some(doubt) => Some(doubt.check),
            None => self.difference(written, wrong, true)?,
        };
        written.doubts.append(&mut failing);
        check.map_or(Ok(()), |check| self.add(written, check, why))
    }

    /// Asks the author about a replay with a deliberate mistake, if it ended differently and still passes.
    pub(crate) fn ask_about(&self, written: &mut Written, name: &str, take: &Subject) -> Result<(), Error> {
        let asked = written.doubts.iter().map(|it| self.holds(&it.check, take)).collect::<Result<Vec<_>, _>>()?;
        if asked.contains(&false) || !self.failed(written, take)?.is_empty() {
            return Ok(());
        }
        if let Some(check) = self.difference(written, take, false)? {
            let says = check.description.clone().unwrap_or_default();
            let text =
                format!("Replayed {name}, the task passes every check but lacks this. Is that wrong work? {says}");
            written.doubts.push(Doubt {
                text,
                guess: !is_hidden(&check.file),
                check: self.with_role(check)?,
                origins: Vec::new(),
            });
        }
        Ok(())
    }

    /// Grades the audit's made-up states. Each state that passes gets a check of its own, if one can tell it from the
    /// right takes.
    pub(crate) fn audit(&self, written: &mut Written) -> Result<Vec<Trial>, Error> {
        let mut trials = Vec::new();
        for judged in self.ledger.contents.iter().filter(|it| it.has_sure_goals()).take(MOST_AUDITED) {
            for made in wrong_states(judged) {
                let state = made.state(&judged.file, self.done);
                let mut failed = self.failed(written, &state)?;
                if failed.is_empty() {
                    let apart = Compared::new(
                        judged.file.source.clone(),
                        Some(made.outline.clone()),
                        judged.file.outline().clone(),
                    );
                    let apart = Judged::alone(apart, self.prompt, Shown::default());
                    let closing = self
                        .split(
                            checks::each_alone(&apart, self.prompt, 0..apart.claims.len().min(MOST_TRIED)),
                            |it| it,
                            &state,
                        )?
                        .1;
                    let rights = [self.done].into_iter().chain(self.others.rights.iter().copied());
                    let shared = rights
                        .into_iter()
                        .try_fold(closing, |all, take| self.split(all, |it| it, take).map(|it| it.0))?;
                    // Skip the state if a right take has the same difference, or no check can tell it from the
                    // demonstration.
                    let Some(check) = shared.into_iter().next() else { continue };
                    failed.push(check.id.clone());
                    self.add(written, check, format!("Without it, this made-up state would pass: {}.", made.name))?;
                }
                trials.push(Trial { state: made.name, made_up: true, is_right: false, failed });
            }
        }
        Ok(trials)
    }
}
