//! A paragraph: its words, and the formatting of the words that stayed.

use rea_view::Value;
use similar::{Algorithm, DiffOp};

use super::walk::Walk;
use super::words::{cut, quoted};

/// A text no longer than this is shown whole, before and after.
const SHORT: usize = 60;

/// Each word and each mark between words, with the span that each of its letters is in.
fn words_of(paragraph: &Value) -> (Vec<String>, Vec<Vec<&Value>>) {
    let (mut words, mut spans) = (Vec::<String>::new(), Vec::<Vec<_>>::new());
    for span in paragraph.get("spans").map_or(&[][..], Value::members) {
        for letter in span.get("text").and_then(Value::as_str).unwrap_or_default().chars() {
            if !(letter.is_alphanumeric() && words.last().is_some_and(|word| word.ends_with(char::is_alphanumeric))) {
                words.push(String::new());
                spans.push(Vec::new());
            }
            words.last_mut().into_iter().for_each(|word| word.push(letter));
            spans.last_mut().into_iter().for_each(|own| own.push(span));
        }
    }
    (words, spans)
}

impl Walk {
    pub(super) fn paragraph(&mut self, old: &Value, new: &Value) {
        let ((before, old_spans), (after, new_spans)) = (words_of(old), words_of(new));
        let steps = similar::capture_diff_slices(Algorithm::Myers, &before, &after);
        let edited = steps.iter().filter(|step| !matches!(step, DiffOp::Equal { .. }));
        let mut edits =
            Vec::from_iter(edited.map(|it| (before[it.old_range()].concat(), after[it.new_range()].concat())));
        edits.dedup();
        if !edits.is_empty() && (edits.len() > 4 || before.concat().len().max(after.concat().len()) <= SHORT) {
            edits = vec![(before.concat(), after.concat())];
        }
        // A table tells of the text in its own cells.
        for (old, new) in edits.iter().filter(|_| new.get("in_table").is_none()) {
            self.note(match (old.is_empty(), new.is_empty()) {
                (true, _) => format!("added {}", quoted(new)),
                (_, true) => format!("removed {}", quoted(old)),
                _ => format!("{} → {}", quoted(old), quoted(new)),
            });
        }
        // Each run of letters, with its old span and its new one. New letters are set against those that they follow.
        let mut runs: Vec<(String, &Value, &Value)> = Vec::new();
        for (step, (offset, to)) in steps.iter().flat_map(|step| step.new_range().enumerate().map(move |it| (step, it)))
        {
            let range = step.old_range();
            let from = if range.is_empty() {
                range.start.saturating_sub(1)
            } else {
                (range.start + offset).min(range.end - 1)
            };
            for (at, letter) in after[to].chars().enumerate() {
                let Some(was) = old_spans.get(from).and_then(|spans| spans.get(at).or(spans.last())) else { continue };
                match runs.last_mut() {
                    Some((text, old, new)) if std::ptr::eq(*old, *was) && std::ptr::eq(*new, new_spans[to][at]) => {
                        text.push(letter)
                    }
                    _ => runs.push((letter.into(), was, new_spans[to][at])),
                }
            }
        }
        let is_whole = runs.len() == 1;
        for (text, old, new) in runs {
            let work = |walk: &mut Self| walk.fields(old, new, &["text"]);
            if is_whole { work(self) } else { self.at(format!("{:?}", cut(&text, 40)), work) }
        }
        // `style` is the id of the style that `style_name` names.
        self.fields(old, new, &["text", "spans", "style"]);
    }
}
