//! The right answer to a question. A bundle's `rea_checks/answer.py` compares replies with it.

use rea_core::Error;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

/// What kind of value an answer is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum AnswerType {
    Text,
    Number,
    Day,
    Time,
    YesNo,
    Choice,
    List,
    Set,
}

/// The right answer to a question. A file gives it as one text, as a list of texts, or as a map of these fields.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct Answer {
    /// The accepted answers. A reply needs to match only one.
    #[serde(deserialize_with = "one_or_more")]
    pub accept: Vec<String>,
    /// The kind of value. With `None`, the grader infers it from `accept`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#type: Option<AnswerType>,
    /// The unit of a numeric answer, such as `inches`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit: Option<String>,
    /// What the agent is told to choose from.
    #[serde(default, deserialize_with = "one_or_more", skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<String>,
    /// Whether case, punctuation and spelling count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exactly: bool,
}

fn one_or_more<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    let text = |value: Value| match value {
        Value::String(text) => Ok(text),
        Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
        _ => Err(D::Error::custom("an answer is a text in quotes, or a list of such texts")),
    };
    match Value::deserialize(input)? {
        Value::Array(all) => all.into_iter().map(text).collect(),
        one => Ok(vec![text(one)?]),
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let written = Value::deserialize(input)?;
        Self::deserialize(if written.is_object() { written } else { json!({"accept": written}) })
            .map_err(D::Error::custom)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.has_form() { Self::serialize(self, out) } else { self.accept.serialize(out) }
    }
}

impl From<Vec<String>> for Answer {
    fn from(accept: Vec<String>) -> Self {
        Self { accept, ..Self::default() }
    }
}

impl Answer {
    /// Whether nothing is accepted, as in a template that is no question.
    pub fn is_empty(&self) -> bool {
        self.accept.is_empty()
    }

    /// Whether any field other than `accept` is set: a type, a unit, choices or exact spelling.
    pub fn has_form(&self) -> bool {
        *self != Self::from(self.accept.clone())
    }

    /// Refuses an answer that no reply could give, or whose fields contradict each other.
    pub fn validate(&self) -> Result<(), Error> {
        if self.is_empty() || self.accept.iter().any(|text| !text.contains(char::is_alphanumeric)) {
            return Err(Error::input("each accepted answer needs a letter or a digit"));
        }
        let allows = |wanted| self.r#type.is_none_or(|declared| declared == wanted);
        if self.unit.is_some() && !allows(AnswerType::Number) {
            return Err(Error::input("only an answer of the type `number` has a `unit`"));
        }
        if self.choices.is_empty() {
            if self.r#type == Some(AnswerType::Choice) {
                return Err(Error::input("an answer of the type `choice` needs `choices`"));
            }
            return Ok(());
        }
        if !allows(AnswerType::Choice) {
            return Err(Error::input("only an answer of the type `choice` has `choices`"));
        }
        let is_offered = |text: &String| self.choices.iter().any(|choice| choice.to_lowercase() == text.to_lowercase());
        if self.accept.iter().any(is_offered) {
            Ok(())
        } else {
            Err(Error::input("no accepted answer is among the `choices`"))
        }
    }

    /// Returns the sentences that tell an agent what form this answer takes, if the general instructions are not
    /// enough.
    pub fn form(&self) -> Option<String> {
        let kind = match (self.r#type, &self.unit) {
            _ if !self.choices.is_empty() => Some(format!("one of these: {}", self.choices.join("; "))),
            (_, Some(unit)) => Some(format!("a number, in {unit}")),
            (Some(AnswerType::Number), _) => Some("a number".into()),
            (Some(AnswerType::Day), _) => Some("a date".into()),
            (Some(AnswerType::Time), _) => Some("a time of day".into()),
            (Some(AnswerType::YesNo), _) => Some("yes or no".into()),
            (Some(AnswerType::List), _) => Some("a list, whose order counts".into()),
            (Some(AnswerType::Set), _) => Some("a list, in any order".into()),
            (Some(AnswerType::Text | AnswerType::Choice) | None, _) => None,
        };
        let mut sentences = Vec::new();
        if let Some(kind) = kind {
            sentences.push(format!("Here the answer is {kind}."));
        }
        if self.exactly {
            sentences.push("Spell it exactly, with its capitals and punctuation.".into());
        }
        if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(written: Value) -> Answer {
        serde_json::from_value(written).unwrap()
    }

    #[test]
    fn an_answer_with_no_form_is_stored_as_its_list() {
        assert_eq!(json!(read(json!(8080))), json!(["8080"]));
        let typed = json!({"accept": ["14"], "type": "number", "unit": "inches"});
        assert_eq!(json!(read(typed.clone())), typed);
        assert_eq!(read(typed).form().unwrap(), "Here the answer is a number, in inches.");
    }

    #[test]
    fn fields_that_contradict_each_other_are_refused() {
        for (written, cause) in [
            (json!("?"), "a letter or a digit"),
            (json!({"accept": "a", "type": "choice"}), "needs `choices`"),
            (json!({"accept": "a", "choices": ["b", "c"]}), "among the `choices`"),
            (json!({"accept": "a", "type": "day", "unit": "cm"}), "has a `unit`"),
        ] {
            assert!(read(written).validate().unwrap_err().with_hints().contains(cause), "{cause}");
        }
    }
}
