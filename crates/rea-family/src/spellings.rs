//! Finding the recorded values in text, however they are spelt there, and putting others in their place.

use rea_core::Error;
use rea_evidence::Step;
use serde_json::{Value, json};

use crate::family::Family;
use crate::render::{EXPRESSION, Renderer};
use crate::values::{Values, date_of, leaves, numeral, plain, strings_in};

/// Pairs of an old text or number and its replacement.
#[derive(Debug, Default)]
pub(crate) struct Spellings {
    /// Sorted with the longest old text first, so that a whole date is matched before the day number inside it.
    texts: Vec<(String, String)>,
    numbers: Vec<(f64, f64)>,
}

impl Family {
    /// Returns the steps of the instance that has `values`. `taken` are the recording's steps, which are the template's
    /// plus the waits that the recorder added.
    pub fn steps_for(&self, taken: &[Step], values: &Values) -> Result<Vec<Step>, Error> {
        let recorded = self.as_recorded()?.steps;
        let filled = self.fill(&mut values.clone())?.steps;
        let spellings = Spellings::between(self, values)?;
        let mut template_steps = recorded.iter().zip(filled).peekable();
        let mut steps = Vec::new();
        for step in taken {
            steps.push(match template_steps.next_if(|(old, _)| *old == step) {
                Some((_, new)) => new,
                None if step.is_input() => step.clone(),
                None => spellings.in_step(step),
            });
        }
        if let Some((old, _)) = template_steps.next() {
            let problem = format!("with the values in `recorded` it has the step `{old}`, which the recording has not");
            return Err(Error::input(problem));
        }
        Ok(steps)
    }
}

/// Whether `old`, between `before` and `after`, is a whole word or number, and not the middle of another.
fn stands_alone(before: &str, old: &str, after: &str) -> bool {
    let is_digit = |it: char| it.is_ascii_digit();
    let runs_in = old.starts_with(|it: char| it.is_ascii_alphanumeric())
        && (before.ends_with(|it: char| it.is_ascii_alphanumeric())
            || old.starts_with(is_digit) && before.strip_suffix('.').is_some_and(|it| it.ends_with(is_digit)));
    let runs_on = match old.chars().next_back() {
        Some('0'..='9') => after.strip_prefix('.').unwrap_or(after).starts_with(is_digit),
        Some(last) => last.is_ascii_alphabetic() && after.starts_with(|it: char| it.is_ascii_alphanumeric()),
        None => true,
    };
    !runs_in && !runs_on
}

/// Whether `text` has `value` as a whole word or number, which is where it would be replaced.
pub(crate) fn has_alone(text: &str, value: &str) -> bool {
    text.match_indices(value).any(|(at, _)| stands_alone(&text[..at], value, &text[at + value.len()..]))
}

/// The words and the lines of a template that have a blank in them, and each blank by itself.
fn pieces(template: &str) -> Vec<String> {
    const HOLE: char = '\u{fffc}';
    let blanks = Vec::from_iter(EXPRESSION.find_iter(template).map(|it| it.as_str()));
    let masked = EXPRESSION.replace_all(template, HOLE.to_string());
    let mut found = Vec::from_iter(blanks.iter().map(|it| (*it).to_owned()));
    for breaks in [&['\t', '\n', ' '][..], &['\t', '\n']] {
        let mut blanks = blanks.iter();
        let mut whole = |letter: char| {
            if letter == HOLE { blanks.next().map_or(String::new(), |it| (*it).into()) } else { letter.into() }
        };
        found.extend(
            masked.split(breaks).filter(|it| it.contains(HOLE)).map(|it| String::from_iter(it.chars().map(&mut whole))),
        );
    }
    found
}

impl Spellings {
    pub(crate) fn of(mut texts: Vec<(String, String)>) -> Self {
        texts.retain(|(old, _)| !old.is_empty());
        texts.sort_by_key(|(old, _)| std::cmp::Reverse(old.len()));
        Self { texts, numbers: Vec::new() }
    }

    /// Returns the replacements that turn the recorded values of `family` into `values`. If two old spellings are
    /// equal, the one that was typed wins; if that is wrong, the instance fails its proof.
    pub(crate) fn between(family: &Family, values: &Values) -> Result<Self, Error> {
        let (params, mut old, mut new) = (family.read_params()?, family.recorded.clone(), values.clone());
        let [from, to] = [Renderer::new(&params, &mut old)?, Renderer::new(&params, &mut new)?];
        let templates = family.templates();
        let parts = ["steps", "answer", "files", "setup", "prompts"];
        let sources = parts.iter().flat_map(|part| strings_in(&templates[part]));
        let computed = Vec::from_iter(params.iter().map(|(name, _)| format!("{{{{ {name} }}}}")));
        // A fragment that cannot be rendered by itself, such as part of a Tera loop, is skipped.
        let both = |piece: String| from.text(&piece).ok().zip(to.text(&piece).ok());
        let mut texts = Vec::from_iter(sources.flat_map(pieces).chain(computed).filter_map(both));
        for (name, value) in &old {
            let others = leaves(new.get(name).unwrap_or(value));
            texts.extend(leaves(value).into_iter().zip(others).map(|(old, new)| (plain(old), plain(new))));
        }
        let mut numbers = Vec::from_iter(texts.iter().filter_map(|(old, new)| numeral(old).zip(numeral(new))));
        let dates = Vec::from_iter(texts.iter().filter(|(old, new)| date_of(old).and(date_of(new)).is_some()).cloned());
        texts.extend(dates.iter().map(|(old, new)| (old.replace('-', ""), new.replace('-', ""))));
        // File names and keys often have `_`, `-` or `%20` in place of each space.
        let phrases = Vec::from_iter(texts.iter().filter(|(old, _)| old.trim().contains(' ')).cloned());
        for sign in ["_", "-", "%20"] {
            texts.extend(phrases.iter().map(|(old, new)| (old.replace(' ', sign), new.replace(' ', sign))));
        }
        // Money is often kept in cents, and a percentage as a fraction of 1.
        let scaled =
            |by: f64| move |&(old, new): &(f64, f64)| ((old * by * 1e8).round() / 1e8, (new * by * 1e8).round() / 1e8);
        numbers =
            [numbers.clone(), numbers.iter().map(scaled(100.0)).collect(), numbers.iter().map(scaled(0.01)).collect()]
                .concat();
        texts.extend(numbers.iter().map(|(old, new)| (old.to_string(), new.to_string())));
        numbers.extend(numbers.clone().iter().map(scaled(-1.0)));
        Ok(Self { numbers, ..Self::of(texts) })
    }

    /// Returns these replacements with both sides escaped, for use inside a regular expression.
    pub(crate) fn escaped(&self) -> Self {
        let sparingly = |text: &str| {
            String::from_iter(
                text.chars().flat_map(|it| [r"\.+*?()|[]{}^$".contains(it).then_some('\\'), Some(it)]).flatten(),
            )
        };
        let both =
            |(old, new): &(String, String)| [sparingly(old), regex_lite::escape(old)].map(|old| (old, sparingly(new)));
        Self::of(self.texts.iter().flat_map(both).collect())
    }

    /// Replaces every old spelling in `text` in a single pass, so that a new value is never mistaken for an old one.
    pub(crate) fn in_text(&self, text: &str) -> String {
        let (mut out, mut at) = (String::new(), 0);
        while let Some(letter) = text[at..].chars().next() {
            let (before, rest) = text.split_at(at);
            let is_here = |(old, _): &&(String, String)| {
                rest.strip_prefix(old).is_some_and(|after| stands_alone(before, old, after))
            };
            match self.texts.iter().find(is_here) {
                Some((old, new)) => (out, at) = (out + new, at + old.len()),
                None => (out, at) = (out + letter.encode_utf8(&mut [0; 4]), at + letter.len_utf8()),
            }
        }
        out
    }

    /// Whether `text` is, as a whole, a spelling of an old value.
    pub(crate) fn has(&self, text: &str) -> bool {
        self.texts.iter().any(|(old, _)| old == text)
    }

    pub(crate) fn for_number(&self, number: f64) -> Option<f64> {
        self.numbers.iter().find(|(old, _)| (old - number).abs() < 1e-9).map(|(_, new)| *new)
    }

    /// Replaces the old spellings in a step's typed text, window titles and file names.
    pub(crate) fn in_step(&self, step: &Step) -> Step {
        fn put(spellings: &Spellings, value: &mut Value) {
            value.as_array_mut().into_iter().flatten().for_each(|inner| put(spellings, inner));
            for (key, inner) in value.as_object_mut().into_iter().flatten() {
                match (key.as_str(), inner.as_str()) {
                    ("type" | "title" | "wait_file", Some(text)) => *inner = spellings.in_text(text).into(),
                    _ => put(spellings, inner),
                }
            }
        }
        let mut written = json!(step);
        put(self, &mut written);
        serde_json::from_value(written).unwrap_or_else(|_| step.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_found_in_each_spelling_and_never_inside_another() {
        let family = json!({
            "params": {"sum": {"min": 1, "max": 99, "decimals": 2}, "day": {"from": "2026-01-01", "to": "2026-12-31"}, "who": ["Ann", "Bo"]},
            "recorded": {"sum": 12.5, "day": "2026-03-07", "who": "Ann"},
            "prompt": "", "steps": [{"type": "{{ day | date(format='%m/%d/%Y') }}\t{{ who }}\tNo{{ sum }}\n"}],
        });
        let values = json!({"sum": 7, "day": "2026-11-30", "who": "Ann (b)"});
        let spellings =
            Spellings::between(&serde_json::from_value(family).unwrap(), values.as_object().unwrap()).unwrap();
        for (old, new) in [
            ("12.50, 12.5, -1250/100, No12.50", "7.00, 7, -700/100, No7.00"),
            ("03/07/2026 2026-03-07T10:00 20260307", "11/30/2026 2026-11-30T10:00 20261130"),
            ("Ann, Anna, 112.5, 12.55, 1.12.5", "Ann (b), Anna, 112.5, 12.55, 1.12.5"),
        ] {
            assert_eq!(spellings.in_text(old), new);
        }
        assert_eq!(spellings.escaped().in_text(r"Ann 12\.50.*"), r"Ann \(b\) 7\.00.*");
        assert_eq!([-12.5, 1250.0, 12.0].map(|it| spellings.for_number(it)), [Some(-7.0), Some(700.0), None]);
    }

    #[test]
    fn a_phrase_is_found_with_a_sign_for_its_spaces() {
        let family = json!({"params": {"page": ["a", "b"]}, "recorded": {"page": "Café Menu"}, "prompt": "{{ page }}"});
        let values = json!({"page": "Trip to Rome"});
        let spellings =
            Spellings::between(&serde_json::from_value(family).unwrap(), values.as_object().unwrap()).unwrap();
        assert_eq!(spellings.in_text("Notes/Café_Menu.txt #Café-Menu"), "Notes/Trip_to_Rome.txt #Trip-to-Rome");
    }
}
