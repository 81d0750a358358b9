//! An instance's checks: its template's, with its values in them. They never depend on a replay's result.

use rea_check::{Check, CheckRole, Subject, Task, Test};
use rea_core::Error;
use rea_evidence::{Answer, Expected};
use serde_json::{Value, json};

use crate::render::EXPRESSION;
use crate::spellings::Spellings;
use crate::values::{number, strings_in};
use crate::{Family, Filled, Values};

/// The keys of a check whose values are never replaced, because they say how to compare and not what to expect.
const FIXED: [&str; 22] = [
    "type",
    "id",
    "kind",
    "role",
    "weight",
    "format",
    "reading",
    "count",
    "of",
    "nth",
    "equals",
    "at_least",
    "at_most",
    "within",
    "tolerance",
    "pixels",
    "grid",
    "size",
    "expect",
    "marks",
    "start",
    "values",
];
/// The keys of a check that hold a map whose keys are field names from the user's file, and so may contain values.
const FIELDS: [&str; 2] = ["where", "has"];

/// A template with its checks, and the states that those were made from.
pub struct Model<'a> {
    /// The template.
    pub family: &'a Family,
    /// The task with the checks that were written for the recorded values.
    pub task: &'a Task,
    /// The state that the recording started from.
    pub seed: Subject,
    /// The seed as the app leaves it when nothing is edited.
    pub idle: Vec<Subject>,
}

/// Returns `value`, which a check has under `key`, with the recorded values replaced by the new ones.
fn put(spellings: &Spellings, key: &str, value: &Value) -> Value {
    match value {
        _ if FIXED.contains(&key) => value.clone(),
        Value::String(text) if ["matches", "pattern"].contains(&key) => spellings.escaped().in_text(text).into(),
        Value::String(text) => spellings.in_text(text).into(),
        Value::Number(old) => old.as_f64().and_then(|it| spellings.for_number(it)).map_or(value.clone(), number),
        Value::Array(all) => all.iter().map(|it| put(spellings, key, it)).collect(),
        Value::Object(all) if FIELDS.contains(&key) => {
            all.iter().map(|(name, want)| (spellings.in_text(name), put(spellings, "", want))).collect()
        }
        Value::Object(all) => all.iter().map(|(key, inner)| (key.clone(), put(spellings, key, inner))).collect(),
        _ => value.clone(),
    }
}

fn with_values(family: &Family, task: &Task, values: &Values) -> Result<Task, Error> {
    let (spellings, mut written) = (Spellings::between(family, values)?, json!(task.for_grading()));
    for part in ["checks", "lookups"] {
        if let Some(value) = written.get_mut(part) {
            *value = put(&spellings, "", value);
        }
    }
    let mut task = Task::parse(&written.to_string())?;
    // An answer may follow from the values in any way, so it is rendered and not found by replacing text.
    let own = family.fill(&mut values.clone())?.answer;
    for check in task.checks.iter_mut().filter(|_| !own.is_empty()) {
        if let Test::Reply(Expected::Answer(answer)) = &mut check.test {
            *answer =
                if own.has_form() { own.clone() } else { Answer { accept: own.accept.clone(), ..answer.clone() } };
            check.description = Some(format!("The agent answers {:?}.", own.accept[0]));
        }
    }
    Ok(task)
}

/// Whether the goals of `task` would want something else with `values`.
pub(crate) fn moves_a_goal(family: &Family, task: &Task, values: &Values) -> bool {
    let goals = |task: &Task| {
        let own = task.checks.iter().filter(|it| it.role() == CheckRole::Goal);
        let wanted = |check: &Check| json!(Check::new("", &check.file, None, check.test.clone()));
        let mut all = json!([Vec::from_iter(own.map(wanted)), task.lookups]);
        forget_words(&mut all);
        all
    };
    with_values(family, task, values).is_ok_and(|other| goals(&other) != goals(&task.for_grading()))
}

/// Whether substituting `values` would alter a longer text that the checks use to find something in the seed.
pub(crate) fn respells_the_seed(family: &Family, task: &Task, values: &Values, seed_text: &str) -> bool {
    let written = json!(task.for_grading());
    let texts = strings_in(&written["checks"]);
    let is_seeds = |text: &str| seed_text.contains(&json!(text).to_string());
    Spellings::between(family, values)
        .is_ok_and(|it| texts.iter().any(|text| !it.has(text) && it.in_text(text) != *text && is_seeds(text)))
}

/// Removes the checks' descriptions from `value`, so that a comparison ignores their wording.
fn forget_words(value: &mut Value) {
    value.as_array_mut().into_iter().flatten().for_each(forget_words);
    if let Some(fields) = value.as_object_mut() {
        fields.retain(|key, inner| key != "description" || !inner.is_string());
        fields.iter_mut().filter(|(key, _)| !FIELDS.contains(&key.as_str())).for_each(|(_, inner)| forget_words(inner));
    }
}

impl Model<'_> {
    /// The task of the instance that has `values`, and starts from `seed`.
    pub fn instance(&self, values: &Values, seed: &Subject) -> Result<Task, Error> {
        let mut task = with_values(self.family, self.task, values)?;
        for (old, new) in self.task.checks.iter().zip(&mut task.checks) {
            self.seal(old, new, seed);
        }
        Ok(task)
    }

    /// Recomputes the digest in an instance's guard, which covers all that the task must leave alone. If the template's
    /// digest came from its seed, the instance's comes from its own seed. Otherwise it stays, and the proof tests it.
    fn seal(&self, template: &Check, check: &mut Check, seed: &Subject) {
        let (Test::OutlineUnchanged(old), Test::OutlineUnchanged(new)) = (&template.test, &mut check.test) else {
            return;
        };
        let outline = |state: &Subject, file: &str| {
            state.through(self.task.lens()).outline(file, template.format, &old.reading).and_then(Result::ok)
        };
        let explains = |state: &&Subject| {
            let mut again = old.clone();
            let Some(start) = outline(state, &template.file) else { return false };
            again.settle(&start);
            again.expect == old.expect
        };
        let digest = |state: &Subject, file: &str| state.state().digest(file).ok();
        let is_same_start = digest(seed, &check.file) == digest(&self.seed, &template.file);
        let source =
            if explains(&&self.seed) { Some(seed) } else { self.idle.iter().filter(|_| is_same_start).find(explains) };
        if let Some(start) = source.and_then(|state| outline(state, &check.file)) {
            new.settle(&start);
        }
        if old.start.is_some() {
            new.start_from(outline(seed, &check.file).as_deref());
        }
    }

    /// The params of the prompt that no goal depends on, and that are not in the seed either.
    pub fn unchecked(&self) -> Result<Vec<String>, Error> {
        let (family, recorded) = (self.family, self.family.as_recorded()?);
        params_where(self.family, |others| {
            let is_asked = |it: &Filled| it.prompts != recorded.prompts && it.steps != recorded.steps;
            let asked = Vec::from_iter(others.iter().filter(|(_, it)| is_asked(it)));
            !asked.is_empty() && !asked.iter().any(|(values, _)| moves_a_goal(family, self.task, values))
        })
    }

    /// Returns the params whose recorded value is also among the prompt's fixed words. A check on those words would be
    /// changed by mistake, and if the check only forbids something, the proof would not notice.
    pub fn ambiguous(&self) -> Result<Vec<String>, Error> {
        let fixed = EXPRESSION.replace_all(&self.family.prompt, "\n");
        let changes =
            |values: &Values| Spellings::between(self.family, values).is_ok_and(|it| it.in_text(&fixed) != fixed);
        params_where(self.family, |others| others.iter().any(|(values, _)| changes(values)))
    }
}

/// Returns the params that `holds` accepts. For each, `holds` gets several instances in which only that param changed.
fn params_where(family: &Family, holds: impl Fn(&[(Values, Filled)]) -> bool) -> Result<Vec<String>, Error> {
    let draws = family.draws(12, 0)?;
    let is_one = |(name, old): &(&String, &Value)| {
        let with = |value: &Value| {
            let mut values = family.recorded.clone();
            values[*name] = value.clone();
            family.fill(&mut values).ok().map(|filled| (values, filled))
        };
        holds(&Vec::from_iter(draws.iter().map(|draw| &draw.values[*name]).filter(|it| it != old).filter_map(with)))
    };
    Ok(family.recorded.iter().filter(is_one).map(|(name, _)| name.clone()).collect())
}

/// Finds a wording of the prompt that omits a param which the goals depend on and the seed does not show. Returns the
/// wording and the param's name. A replay knows the value, and so would prove an instance that no agent can do.
pub fn untold<'a>(family: &'a Family, task: &Task) -> Result<Option<(&'a str, String)>, Error> {
    let recorded = family.as_recorded()?;
    let matters = |(values, it): &(Values, Filled)| {
        (it.steps != recorded.steps || it.answer != recorded.answer) && moves_a_goal(family, task, values)
    };
    for (at, wording) in [&family.prompt].into_iter().chain(&family.wordings).enumerate() {
        let looks_alike = |(_, it): &(Values, Filled)| {
            it.prompts[at] == recorded.prompts[at] && it.files == recorded.files && it.setup == recorded.setup
        };
        let mut names = params_where(family, |others| others.iter().any(|it| looks_alike(it) && matters(it)))?;
        if let Some(name) = names.pop() {
            return Ok(Some((wording, name)));
        }
    }
    Ok(None)
}
