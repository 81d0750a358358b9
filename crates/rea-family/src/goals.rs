//! Filling the blanks in a template's goals. Wherever a value lands, it stays a value.

use std::sync::LazyLock;

use rea_check::GoalFile;
use rea_core::Error;
use regex_lite::Regex;
use serde_json::{Map, Value, json};

use crate::family::Family;
use crate::render::{EXPRESSION, Renderer};
use crate::values::{Values, number, numeral};

/// The words that a goal reads as something other than their text.
const KEYWORDS: [&str; 5] = ["done", "seed", "any", "some", "none"];
/// Matches a number that loses nothing but trailing zeros as a float. A code such as 007, +44 or 1e3 is text.
static PLAIN_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^-?(0|[1-9]\d{0,14})(\.\d+)?$").expect("it is well formed"));

/// What a string stands for, at some place in a goal.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// An address, a path or a quotation.
    Text,
    /// Text or a number.
    Value,
    /// Text, a number or a keyword.
    Want,
    Pattern,
    /// What takes the place of a pattern's match.
    Replacement,
    Python,
}

impl Place {
    /// The place under one of a goal's own keys.
    fn of(key: &str) -> Self {
        match key {
            "to" | "with" | "is" | "name" => Self::Want,
            "count" | "weight" | "check" => Self::Value,
            "python" => Self::Python,
            _ => Self::Text,
        }
    }

    /// The place under a key of a map that is at this place.
    fn below(self, key: &str) -> Self {
        match key {
            _ if self == Self::Text => self,
            "matches" | "replace" | "pattern" => Self::Pattern,
            "by" => Self::Replacement,
            "exactly" | "contains" | "day" | "path" | "gains" | "loses" | "same_as" => Self::Text,
            _ => self,
        }
    }
}

/// Returns a list of values as a goal must have it, so that none of them is read as a keyword.
fn as_wanted(value: Value, place: Place) -> Value {
    match value {
        Value::String(text) if place == Place::Want && KEYWORDS.contains(&text.as_str()) => json!({"exactly": text}),
        Value::Array(all) => all.into_iter().map(|inner| as_wanted(inner, place)).collect(),
        Value::Object(all) => all.into_iter().map(|(key, inner)| (key, as_wanted(inner, place))).collect(),
        other => other,
    }
}

fn fill_string(renderer: &Renderer<'_>, template: &str, place: Place) -> Result<Value, Error> {
    let text = match place {
        Place::Pattern => renderer.text_through(template, Some("escape_pattern"))?,
        Place::Replacement => renderer.text_through(template, Some("escape_replacement"))?,
        Place::Python => renderer.text_through(template, Some("python_text"))?,
        _ => renderer.text(template)?,
    };
    if place == Place::Want && text != template && KEYWORDS.contains(&text.as_str()) {
        return Ok(json!({"exactly": text}));
    }
    let is_one_blank = EXPRESSION.find(template).is_some_and(|blank| blank.len() == template.len());
    if matches!(place, Place::Value | Place::Want)
        && is_one_blank
        && text.starts_with('[')
        && let Some(blank) = EXPRESSION.captures(template)
        && let Value::Array(all) = renderer.data(&blank[2])?
    {
        return Ok(as_wanted(all.into(), place));
    }
    let is_number = matches!(place, Place::Value | Place::Want) && is_one_blank && PLAIN_NUMBER.is_match(&text);
    Ok(match numeral(&text) {
        Some(amount) if is_number => number(amount),
        _ => text.into(),
    })
}

fn fill(renderer: &Renderer<'_>, written: &Value, place: Place) -> Result<Value, Error> {
    match written {
        Value::String(template) => fill_string(renderer, template, place),
        Value::Array(all) => all.iter().map(|inner| fill(renderer, inner, place)).collect(),
        Value::Object(all) => fill_map(renderer, all, &|key| place.below(key)),
        other => Ok(other.clone()),
    }
}

fn fill_map(renderer: &Renderer<'_>, all: &Map<String, Value>, place: &dyn Fn(&str) -> Place) -> Result<Value, Error> {
    let mut filled = Map::new();
    for (key, inner) in all {
        filled.insert(renderer.text(key)?, fill(renderer, inner, place(key))?);
    }
    Ok(filled.into())
}

fn fill_each(renderer: &Renderer<'_>, entries: &[Value], place: &dyn Fn(&str) -> Place) -> Result<Vec<Value>, Error> {
    let fill_entry = |entry: &Value| match entry {
        Value::Object(keys) => fill_map(renderer, keys, place),
        address => fill(renderer, address, Place::Text),
    };
    entries.iter().map(fill_entry).collect()
}

impl Family {
    /// Returns `goals` with `values` in their blanks. A value that is one blank and spells a number becomes that number.
    pub fn fill_goals(&self, goals: &GoalFile, values: &Values) -> Result<GoalFile, Error> {
        let params = self.read_params()?;
        let renderer = Renderer::new(&params, &mut values.clone())?;
        let in_example = |key: &str| if key == "set" { Place::Value } else { Place::Text };
        Ok(GoalFile {
            prompt: if goals.has_own_prompt() { renderer.text(&goals.prompt)? } else { goals.prompt.clone() },
            links: goals.links.iter().map(|link| self.fill_goals(link, values)).collect::<Result<_, _>>()?,
            file: goals.file.as_ref().map(|file| renderer.text(file)).transpose()?,
            goals: fill_each(&renderer, &goals.goals, &Place::of)?,
            may_change: fill_each(&renderer, &goals.may_change, &Place::of)?,
            examples: fill_each(&renderer, &goals.examples, &in_example)?,
            context: goals.context.iter().map(|quote| renderer.text(quote)).collect::<Result<_, _>>()?,
            ..goals.clone()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(goal: Value, value: &str) -> Value {
        let family: Family = serde_json::from_value(json!({"params": {"x": [value]}, "prompt": ""})).unwrap();
        let goals = GoalFile { goals: vec![goal], ..GoalFile::default() };
        family.fill_goals(&goals, json!({"x": value}).as_object().unwrap()).unwrap().goals.remove(0)
    }

    #[test]
    fn a_value_is_never_read_as_a_keyword_a_pattern_or_python() {
        assert_eq!(
            filled(json!({"to": {"a": "{{ x }}", "b": "any"}}), "any")["to"],
            json!({"a": {"exactly": "any"}, "b": "any"})
        );
        assert_eq!(filled(json!({"to": {"matches": "{{ x }}.*"}}), "1.5 (b)")["to"]["matches"], r"1\.5 \(b\).*");
        assert_eq!(filled(json!({"to": {"by": r"\1{{ x }}"}}), r"a\b")["to"]["by"], r"\1a\\b");
        assert_eq!(filled(json!({"python": "x = {{ x }}"}), "\"; y")["python"], r#"x = "\"; y""#);
    }

    #[test]
    fn only_a_plain_number_becomes_one() {
        let goal = json!({"says": "{{ x }}", "to": {"a": "{{ x }}", "b": {"contains": "{{ x }}"}}});
        assert_eq!(
            filled(goal.clone(), "12.50"),
            json!({"says": "12.50", "to": {"a": 12.5, "b": {"contains": "12.50"}}})
        );
        for code in ["007", "+44", "1e3", "4000123412341234"] {
            assert_eq!(filled(goal.clone(), code)["to"]["a"], code);
        }
    }
}
