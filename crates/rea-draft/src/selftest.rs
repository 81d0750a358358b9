//! Trying a draft on the given states, and on wrong and equivalent ones made up from the demonstration.

use rea_check::{Subject, Task, grade};
use rea_view::{Format, Value, View};
use serde::Serialize;

use crate::files::Fate;
use crate::judge::{Judged, Verdict};
use crate::reading::words::{has_generated_id, is_wordy, number};
use crate::tree::diff::Change;
use crate::tree::place::{Side, Step, edited, join};
use crate::tree::record::{label, leaves, title};
use crate::{Error, Evidence, Take, churn, explain};

/// States are made up from this many goals of each file, which is enough to show a check that is too loose.
const GOALS_TRIED: usize = 4;

/// How the checks judged one state.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Trial {
    /// The state's name, or what was done to the demonstration to make it.
    pub state: String,
    /// Whether it was made up rather than given.
    pub made_up: bool,
    /// Whether it should pass.
    pub is_right: bool,
    /// The checks that it fails.
    pub failed: Vec<String>,
}

impl Trial {
    /// Grades a given state.
    pub fn of(task: &Task, name: &str, state: &Subject, is_right: bool) -> Result<Self, Error> {
        let failed =
            grade(task, state)?.into_iter().filter(|outcome| !outcome.passed).map(|outcome| outcome.id).collect();
        Ok(Self { state: name.to_owned(), made_up: false, is_right, failed })
    }

    /// Whether the checks judge it as they should.
    pub fn agrees(&self) -> bool {
        self.failed.is_empty() == self.is_right
    }
}

pub(crate) fn run(task: &Task, evidence: &Evidence, judged: &[Judged]) -> Result<Vec<Trial>, Error> {
    let mut trials = evidence
        .takes()
        .map(|(take, right)| Trial::of(task, &take.name, &take.state, right))
        .collect::<Result<Vec<_>, _>>()?;
    for (take, is_right) in from_goals(&evidence.done.state, judged) {
        trials.push(Trial { made_up: true, ..Trial::of(task, &take.name, &take.state, is_right)? });
    }
    Ok(trials)
}

/// States made up from a demonstration, each with whether it should pass.
pub fn made_up(seed: &Subject, done: &Subject, prompt: &str) -> Result<Vec<(Take, bool)>, Error> {
    Ok(from_goals(done, &crate::judge::judge_pair(seed, done, prompt)?))
}

fn from_goals(done: &Subject, judged: &[Judged]) -> Vec<(Take, bool)> {
    let mut states: Vec<(Take, bool)> = Vec::new();
    for file in judged.iter().filter(|it| it.file.fate == Fate::Changed) {
        let Some(View { format, value: view }) = &file.file.new else { continue };
        let mut made = Vec::new();
        for (change, verdict) in
            file.goals().filter(|(change, _)| !change.moved && change.format != Format::Image).take(GOALS_TRIED)
        {
            made.extend(
                wrong_states(view, change, verdict, &explain::describe(&file.file, change))
                    .into_iter()
                    .map(|it| (it, false)),
            );
        }
        made.extend(
            with_fresh_values(view, file).map(|view| (("new records with other ids and times".to_owned(), view), true)),
        );
        for ((name, value), is_right) in made {
            if states.iter().all(|(known, _)| known.name != name) {
                states.push((
                    Take { name, state: done.with_view(&file.file.path, View { format: *format, value }) },
                    is_right,
                ));
            }
        }
    }
    states
}

fn altered(value: &Value) -> Value {
    match (value, number(value)) {
        (Value::Bool(flag), _) => Value::Bool(!flag),
        (Value::Text(_), Some(number)) => (number * 3.0 + 200_000.0).to_string().into(),
        (_, Some(number)) => (number * 3.0 + 200_000.0).into(),
        _ => "something else".into(),
    }
}

fn wrong_states(view: &Value, change: &Change, verdict: &Verdict, said: &str) -> Vec<(String, Value)> {
    let mut made = Vec::new();
    let steps = &change.steps;
    match (change.member(), &change.plain()[1]) {
        (Some(_), Some(record)) => {
            made.push((format!("done twice: {said}"), edited(view, steps, &|it| vec![it.clone(), it.clone()])));
            let name = label(record)
                .filter(|_| *verdict == Verdict::Asked && !matches!(change.format, Format::Docx | Format::Odt));
            made.extend(name.map(|name| {
                (
                    format!("under another name: {said}"),
                    edited(view, &join(steps, &name.steps), &|it| vec![altered(it)]),
                )
            }));
        }
        (None, Some(value)) if value.is_scalar() && change.plain()[0].as_ref() != Some(value) => {
            made.push((format!("with another value: {said}"), edited(view, steps, &|it| vec![altered(it)])));
        }
        _ => {}
    }
    // A neighbour is a record of the same kind that is in the seed as it is here.
    let depth = steps
        .iter()
        .rposition(|step| step.is_record() || matches!(change.format, Format::Text) && step.slot(Side::New).is_some());
    let neighbour = depth.filter(|depth| *depth >= change.base).and_then(|depth| {
        let Step::Member { new: Some(slot), .. } = &steps[depth] else { return None };
        let is_other = |at: &usize| {
            let member = &slot.list.members()[*at];
            *at != slot.at
                && member.tag() == slot.value().tag()
                && member != slot.value()
                && (is_wordy(member) || label(member).is_some())
        };
        Some(join(&steps[..depth], &[Step::member(&slot.list, (0..slot.list.members().len()).find(is_other)?)]))
    });
    made.extend(
        neighbour.map(|steps| (format!("without {}", title(&steps, Side::New)), edited(view, &steps, &|_| Vec::new()))),
    );
    made
}

/// The view with other generated ids and times of making in the records that the goals add, if they have any.
fn with_fresh_values(view: &Value, file: &Judged) -> Option<Value> {
    let added =
        file.goals().map(|(change, _)| change).filter(|change| change.old.is_none() && change.member().is_some());
    let own = added
        .flat_map(|change| leaves(change.value()).into_iter().map(|leaf| (join(&change.steps, &leaf.steps), leaf)));
    let fresh: Vec<_> = own
        .filter(|(_, leaf)| churn::of_leaf_name(leaf).is_some() && churn::of_value(&leaf.value, false).is_some())
        .collect();
    let referred_to = |id: &Value| {
        file.goals().flat_map(|(change, _)| leaves(change.value())).filter(|leaf| leaf.value == *id).count() > 1
    };
    let shifted = |value: &Value| match value.as_str() {
        Some(text) if has_generated_id(text) => text.chars().rev().collect::<String>().into(),
        Some(text) => {
            let last = text.rfind(|letter: char| letter.is_ascii_digit()).unwrap_or(0);
            format!("{}{}{}", &text[..last], if text[last..].starts_with('7') { 1 } else { 7 }, &text[last + 1..])
                .into()
        }
        None => value.as_f64().map(|number| number + 1.0).into(),
    };
    let fresh = fresh.iter().filter(|(_, leaf)| {
        !referred_to(&leaf.value) && (has_generated_id(&leaf.value.plain()) || leaf.value.plain().len() > 9)
    });
    fresh.fold(None, |so_far: Option<Value>, (steps, _)| {
        Some(edited(so_far.as_ref().unwrap_or(view), steps, &|it| vec![shifted(it)]))
    })
}
