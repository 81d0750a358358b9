//! Writing blanks where a recording has its values. That is done once, into a file that a reviewer reads.

use rea_check::GoalFile;
use rea_evidence::{Answer, Step};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::family::Family;
use crate::render::{EXPRESSION, Renderer};
use crate::table::POSITION;
use crate::values::{numeral, strings_in};

/// The keys of a goal that hold addresses.
const ADDRESSES: [&str; 9] = ["set", "remove", "move", "order", "holds", "place", "follows", "answers_for", "as_done"];
/// The keys of a goal that hold words or values.
const WORDS: [&str; 9] = ["says", "to", "with", "is", "name", "file", "into", "from", "as"];

/// Recorded texts, each with the blank that gives it.
#[derive(Debug)]
pub(crate) struct Blanks {
    /// The longest text comes first, so that a whole date is matched before the day number inside it.
    texts: Vec<(String, String)>,
    /// Whether the records of the seed hold values too.
    varies_seed: bool,
}

impl Blanks {
    pub(crate) fn of(mut texts: Vec<(String, String)>) -> Self {
        // Text that Tera would take for the start of a tag has to stay text.
        texts.extend(["{{", "{%", "{#"].map(|tag| (tag.to_owned(), format!("{{{{ \"{tag}\" }}}}"))));
        texts.retain(|(text, _)| !text.is_empty());
        texts.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        Self { texts, varies_seed: false }
    }

    /// Each param by itself, and each blank that the template has, with what it gave in the recording.
    pub(crate) fn recorded_in(family: &Family) -> Self {
        let mut blanks = Vec::new();
        for (name, value) in &family.recorded {
            match value {
                Value::Object(row) => blanks.extend(row.keys().map(|field| format!("{name}.{field}"))),
                Value::Array(_) => {}
                _ => blanks.push(name.clone()),
            }
        }
        for template in strings_in(&family.templates()) {
            blanks.extend(EXPRESSION.captures_iter(template).map(|found| found[2].to_owned()));
        }
        // A row's position is a small number, which a text is more likely to have by chance.
        blanks.retain(|blank| !(family.has_table() && blank.contains(&format!(".{POSITION}"))));
        let params = family.read_params().unwrap_or_default();
        let renderer = Renderer::new(&params, &mut family.recorded.clone());
        let mut texts = Vec::new();
        for expression in blanks {
            let blank = format!("{{{{ {expression} }}}}");
            // A blank that cannot be filled by itself, such as one inside a loop, is skipped.
            let Some(text) = renderer.as_ref().ok().and_then(|renderer| renderer.text(&blank).ok()) else { continue };
            // File names and keys often have another sign in place of each space.
            for sign in ["_", "-", "%20"].into_iter().filter(|_| text.trim().contains(' ')) {
                let signed = format!("{{{{ {expression} | replace(from=\" \", to=\"{sign}\") }}}}");
                texts.push((text.replace(' ', sign), signed));
            }
            texts.push((text, blank));
        }
        Self { varies_seed: family.varies_seed(), ..Self::of(texts) }
    }

    /// Returns `text` with a blank for each recorded value that stands alone in it.
    pub(crate) fn in_text(&self, text: &str) -> String {
        let mut written = String::new();
        let mut at = 0;
        while let Some(letter) = text[at..].chars().next() {
            let (before, rest) = text.split_at(at);
            let is_here =
                |value: &str| rest.strip_prefix(value).is_some_and(|after| stands_alone(before, value, after));
            if let Some((value, blank)) = self.texts.iter().find(|(value, _)| is_here(value)) {
                written.push_str(blank);
                at += value.len();
            } else {
                written.push(letter);
                at += letter.len_utf8();
            }
        }
        written
    }

    /// Returns a step with blanks in its typed text, targets, window titles and file names.
    pub(crate) fn in_step(&self, step: &Step) -> Step {
        let written = with_step_texts(&json!(step), &|text| self.in_text(text));
        serde_json::from_value(written).unwrap_or_else(|_| step.clone())
    }

    /// An address keeps its numbers, as in `slide 2`. Only a name in it gets a blank: one that is a value as a whole,
    /// or, if the seed varies, one that holds a value.
    fn in_address(&self, address: &str) -> String {
        let plain = Self::of(Vec::new());
        let mut written = String::new();
        let mut is_name = false;
        for piece in address.split_inclusive(['"', '=', ']']) {
            let text = piece.trim_end_matches(['"', '=', ']']);
            let is_value = self.texts.iter().any(|(value, _)| value == text);
            let blanks = if is_name && (is_value || self.varies_seed) { self } else { &plain };
            written.push_str(&blanks.in_text(text));
            written.push_str(&piece[text.len()..]);
            is_name = piece.ends_with('=') || (piece.ends_with('"') && (!is_name || text.is_empty()));
        }
        written
    }

    fn in_value(&self, value: &Value) -> Value {
        let Some(amount) = value.as_f64() else { return with_strings(value, &|text| self.in_text(text), Some(self)) };
        for (text, blank) in &self.texts {
            if numeral(text) == Some(amount) {
                return blank.as_str().into();
            }
            if numeral(text) == Some(-amount) {
                return blank.replacen("{{ ", "{{ -", 1).into();
            }
        }
        value.clone()
    }

    /// An answer's edit to a goal is a list of the keys that lead to a place, and then the value for that place.
    fn in_put(&self, put: &Value) -> Value {
        let mut put = put.clone();
        if let Some([key, .., value]) = put.as_array_mut().map(Vec::as_mut_slice) {
            let key = key.as_str().unwrap_or_default();
            *value = self.in_goal(&json!({key: value}))[key].take();
        }
        put
    }

    /// Returns a goal, or an entry of `may_change`, with blanks.
    fn in_goal(&self, goal: &Value) -> Value {
        let Some(keys) = goal.as_object() else { return with_strings(goal, &|text| self.in_address(text), None) };
        let plain = Self::of(Vec::new());
        let mut written = serde_json::Map::new();
        for (key, value) in keys {
            let with_blanks = if WORDS.contains(&key.as_str()) {
                self.in_value(value)
            } else if ADDRESSES.contains(&key.as_str()) {
                with_strings(value, &|text| self.in_address(text), None)
            } else {
                plain.in_value(value)
            };
            written.insert(key.clone(), with_blanks);
        }
        written.into()
    }
}

/// Rewrites each string in `value`. With `numbers`, its numbers get blanks too.
fn with_strings(value: &Value, rewrite: &dyn Fn(&str) -> String, numbers: Option<&Blanks>) -> Value {
    match (value, numbers) {
        (Value::String(text), _) => rewrite(text).into(),
        (Value::Number(_), Some(blanks)) => blanks.in_value(value),
        (Value::Array(all), _) => all.iter().map(|inner| with_strings(inner, rewrite, numbers)).collect(),
        (Value::Object(all), _) => {
            all.iter().map(|(key, inner)| (key.clone(), with_strings(inner, rewrite, numbers))).collect()
        }
        _ => value.clone(),
    }
}

/// Rewrites the typed text, targets, window titles and file names of a step.
fn with_step_texts(step: &Value, rewrite: &dyn Fn(&str) -> String) -> Value {
    match step {
        Value::Array(all) => all.iter().map(|inner| with_step_texts(inner, rewrite)).collect(),
        Value::Object(all) => {
            let rewritten = |key: &str, inner: &Value| match (key, inner.as_str()) {
                ("type" | "text" | "title" | "wait_file", Some(text)) => rewrite(text).into(),
                _ => with_step_texts(inner, rewrite),
            };
            all.iter().map(|(key, inner)| (key.clone(), rewritten(key, inner))).collect()
        }
        _ => step.clone(),
    }
}

impl Family {
    /// Returns goals that were written for the recorded values, with blanks in place of those values.
    pub fn with_blanks(&self, goals: &GoalFile) -> GoalFile {
        let blanks = Blanks::recorded_in(self);
        let in_each = |written: &[Value]| Vec::from_iter(written.iter().map(|goal| blanks.in_goal(goal)));
        let plain = Blanks::of(Vec::new());
        let mut written = GoalFile {
            file: goals.file.as_ref().map(|file| blanks.in_text(file)),
            goals: in_each(&goals.goals),
            may_change: in_each(&goals.may_change),
            context: goals.context.iter().map(|quote| blanks.in_text(quote)).collect(),
            examples: goals.examples.iter().map(|example| plain.in_value(example)).collect(),
            ..goals.clone()
        };
        for answer in written.goals.iter_mut().filter_map(|goal| goal.get_mut("answer")) {
            if let Ok(recorded) = <Answer as Deserialize>::deserialize(&*answer)
                && !self.answer.is_empty()
            {
                *answer = json!(in_form_of(self.answer.clone(), &recorded));
            }
        }
        for option in written.questions.iter_mut().flat_map(|question| &mut question.options) {
            for (key, edit) in option.otherwise.as_object_mut().into_iter().flatten() {
                match (key.as_str(), edit.as_array()) {
                    ("goal" | "adds", _) => *edit = blanks.in_goal(edit),
                    ("put", Some(puts)) => *edit = puts.iter().map(|put| blanks.in_put(put)).collect(),
                    ("allow" | "forbid", Some(entries)) => *edit = in_each(entries).into(),
                    _ => {}
                }
            }
        }
        written
    }

    /// Whether any of `texts` holds one of the recorded values.
    pub(crate) fn is_recorded_in(&self, texts: &[&str]) -> bool {
        let (blanks, plain) = (Blanks::recorded_in(self), Blanks::of(Vec::new()));
        texts.iter().any(|text| blanks.in_text(text) != plain.in_text(text))
    }
}

/// Returns `answer` with the type and the unit of `other`, unless it has its own.
pub(crate) fn in_form_of(answer: Answer, other: &Answer) -> Answer {
    if answer.has_form() { answer } else { Answer { accept: answer.accept, ..other.clone() } }
}

/// Whether `value`, between `before` and `after`, is a whole word or number, and not the middle of another.
fn stands_alone(before: &str, value: &str, after: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric();
    let follows_point = before.strip_suffix('.').is_some_and(|whole| whole.ends_with(is_digit));
    let runs_in =
        value.starts_with(is_in_word) && (before.ends_with(is_in_word) || value.starts_with(is_digit) && follows_point);
    let runs_on = match value.chars().next_back() {
        Some('0'..='9') => after.strip_prefix('.').unwrap_or(after).starts_with(is_digit),
        Some(last) => last.is_ascii_alphabetic() && after.starts_with(is_in_word),
        None => true,
    };
    !runs_in && !runs_on
}

/// Whether `text` has `value` as a whole word or number.
pub(crate) fn has_alone(text: &str, value: &str) -> bool {
    text.match_indices(value).any(|(at, _)| stands_alone(&text[..at], value, &text[at + value.len()..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn family() -> Family {
        let family = json!({
            "params": {
                "sum": {"min": 1, "max": 99, "decimals": 2},
                "day": {"from": "2026-01-01", "to": "2026-12-31"},
                "who": ["Ann Lee", "Bo"],
                "n": [2, 3],
            },
            "recorded": {"sum": 12.5, "day": "2026-03-07", "who": "Ann Lee", "n": 2},
            "prompt": "{{ day | date(format='%B %-d') }}",
        });
        serde_json::from_value(family).unwrap()
    }

    #[test]
    fn a_value_gets_a_blank_in_each_spelling_and_never_inside_another() {
        let blanks = Blanks::recorded_in(&family());
        assert_eq!(blanks.in_text("March 7, 12.50"), "{{ day | date(format='%B %-d') }}, {{ sum }}");
        assert_eq!(blanks.in_text("Ann_Lee.txt"), r#"{{ who | replace(from=" ", to="_") }}.txt"#);
        assert_eq!(blanks.in_text("Ann Leeds 112.50 12.505 B2"), "Ann Leeds 112.50 12.505 B2");
    }

    #[test]
    fn proposed_goals_get_blanks_and_come_back_whole() {
        let goal = |who: &str, day: &str, sum: Value, minus: Value| {
            json!({
                "says": format!("pay {who}"), "add": "row", "count": 2, "place": {"after": "slide 2 line \"shelf 2\""},
                "with": {"who": who, "date": {"day": day}, "split": [{"value": sum}, {"value": minus}]},
            })
        };
        let mut goals = GoalFile::new("pay", "");
        goals.goals = vec![goal("Ann Lee", "2026-03-07", json!(12.5), json!(-12.5))];
        goals.may_change = vec![json!("payee[name=Ann Lee]"), json!("note \"{{ x }}\"")];
        let written = family().with_blanks(&goals);
        assert_eq!(written.goals, [goal("{{ who }}", "{{ day }}", json!("{{ sum }}"), json!("{{ -sum }}"))]);
        assert_eq!(written.may_change[0], "payee[name={{ who }}]");
        assert_eq!(family().fill_goals(&written, &family().recorded).unwrap(), goals);
    }
}
