//! Which params a template's goals depend on, as far as that can be told with no replay.

use rea_check::GoalFile;
use rea_core::Error;
use serde_json::{Value, json};

use crate::values::strings_in;
use crate::{Family, Filled, Template, Values};

/// What some goals want with `values` in them, whatever they quote.
pub(crate) fn wants(family: &Family, goals: &GoalFile, values: &Values) -> Option<Value> {
    let mut filled = family.fill_goals(goals, values).ok()?;
    for goal in filled.goals.iter_mut().filter_map(Value::as_object_mut) {
        goal.shift_remove("says");
    }
    Some(json!([filled.file, Vec::from_iter(filled.links.iter().map(|link| &link.file)), filled.goals]))
}

/// Returns the params that `holds` accepts. For each, `holds` gets several instances in which only that param changed.
fn params_where(family: &Family, holds: impl Fn(&[(Values, Filled)]) -> bool) -> Result<Vec<String>, Error> {
    let draws = family.draws(12, 0)?;
    let mut found = Vec::new();
    for (name, recorded) in &family.recorded {
        let mut others = Vec::new();
        for value in draws.iter().filter_map(|draw| draw.values.get(name)).filter(|value| *value != recorded) {
            let mut values = family.recorded.clone();
            values[name] = value.clone();
            if let Ok(filled) = family.fill(&mut values) {
                others.push((values, filled));
            }
        }
        if holds(&others) {
            found.push(name.clone());
        }
    }
    Ok(found)
}

/// Whether the prompt or a file of the template has `quote`, whatever its case and its line breaks.
fn has_quote(filled: &Filled, quote: &str) -> bool {
    let folded = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase();
    let quote = folded(quote.trim_matches([' ', '.', ',', ';', ':']));
    let sources = filled.make.values().flat_map(|making| making.files.values());
    filled.prompts[..1].iter().chain(filled.files.values()).chain(sources).any(|text| folded(text).contains(&quote))
}

impl Template<'_> {
    /// Whether the goals want something else with `values`. Of older checks, only an answer can.
    fn moves_a_goal(&self, values: &Values, filled: &Filled) -> bool {
        let family = &self.family;
        match &self.goals {
            Some(goals) => wants(family, goals, values) != wants(family, goals, &family.recorded),
            None => family.as_recorded().is_ok_and(|recorded| recorded.answer != filled.answer),
        }
    }

    /// What the goals quote with `values` in them.
    fn quotes(&self, values: &Values) -> Vec<String> {
        let filled = self.goals.as_ref().and_then(|goals| self.family.fill_goals(goals, values).ok());
        let goals = filled.iter().flat_map(|filled| &filled.goals);
        goals.flat_map(|goal| strings_in(&goal["says"])).map(str::to_owned).collect()
    }

    /// The params that the prompt asks for, and that no goal names. A param is asked for if the steps use it, or if a
    /// goal quotes it and it picks nothing out of the seed.
    pub fn unchecked(&self) -> Result<Vec<String>, Error> {
        let recorded = self.family.as_recorded()?;
        let quotes = self.quotes(&self.family.recorded);
        let is_asked = |(values, other): &&(Values, Filled)| {
            let is_quoted = other.has_seed_of(&recorded) && self.quotes(values) != quotes;
            other.prompts != recorded.prompts && (other.steps != recorded.steps || is_quoted)
        };
        params_where(&self.family, |others| {
            let asked = Vec::from_iter(others.iter().filter(is_asked));
            !asked.is_empty() && !asked.iter().any(|(values, other)| self.moves_a_goal(values, other))
        })
    }

    /// Finds a goal's quotation that only the recording's prompt has.
    pub fn stale_quote(&self) -> Result<Option<String>, Error> {
        let recorded = self.family.as_recorded()?;
        let quotes = self.quotes(&self.family.recorded);
        for draw in self.family.draws(12, 0)? {
            for (old, new) in quotes.iter().zip(self.quotes(&draw.values)) {
                if has_quote(&recorded, old) && !has_quote(&draw.filled, &new) {
                    return Ok(Some(old.clone()));
                }
            }
        }
        Ok(None)
    }

    /// Finds a wording of the prompt that omits a param which the goals depend on and the seed does not show. Returns the
    /// wording and the param's name. A replay knows the value, and so would prove an instance that no agent can do.
    pub fn untold(&self) -> Result<Option<(&str, String)>, Error> {
        let family = &self.family;
        let recorded = family.as_recorded()?;
        for (at, wording) in [&family.prompt].into_iter().chain(&family.wordings).enumerate() {
            let is_untold = |(values, other): &(Values, Filled)| {
                let looks_alike = other.prompts[at] == recorded.prompts[at] && other.has_seed_of(&recorded);
                // A typed value may also reach a goal through the result of a formula.
                let is_typed_in = other.steps != recorded.steps && self.has_results();
                let is_done_otherwise = other.steps != recorded.steps || other.answer != recorded.answer;
                looks_alike && is_done_otherwise && (is_typed_in || self.moves_a_goal(values, other))
            };
            if let Some(name) = params_where(family, |others| others.iter().any(is_untold))?.pop() {
                return Ok(Some((wording, name)));
            }
        }
        Ok(None)
    }
}
