//! Goals in a word processor's document.

use rea_check::Test;
use rea_view::{Value, escape};

use super::{Writer, counts, equals, how_many, pointer};
use crate::judge::asks_for_look;
use crate::reading::vocabulary::POSITIONS;
use crate::reading::words::listed;
use crate::tree::diff::Change;
use crate::tree::place::{Side, Slot, Step};
use crate::tree::record::spoken;

fn text_of(value: &Value) -> String {
    value.get("text").map(Value::plain).unwrap_or_default()
}

fn opening(text: &str) -> String {
    text.split(' ').take(3).collect::<Vec<_>>().join(" ")
}

/// The same spans with the space after the one at `at` taken into it, as selecting by words does.
fn with_trailing_space(spans: &[Value], at: usize) -> Option<Vec<Value>> {
    let rest = text_of(spans.get(at + 1)?).strip_prefix(' ').filter(|rest| !rest.is_empty())?.to_owned();
    let retext = |span: &Value, text: String| {
        Value::map([("text".into(), text.into())].into_iter().chain(span.fields()[1..].iter().cloned()))
    };
    let mut spans = spans.to_vec();
    (spans[at], spans[at + 1]) = (retext(&spans[at], text_of(&spans[at]) + " "), retext(&spans[at + 1], rest));
    Some(spans)
}

impl Writer<'_> {
    pub(super) fn paragraphs(&mut self, changes: &[&Change]) {
        let base = changes[0].base;
        let list = self.finder.pointer(&changes[0].steps[..=base], Side::New);
        let place = |change: &Change| {
            (
                change.steps[base + 1].slot(Side::New).map(|slot| slot.at),
                change.member().map(|_| change.side()),
                change.moved,
            )
        };
        for same in changes.chunk_by(|a, b| place(a) == place(b)) {
            let (change, step) = (same[0], &same[0].steps[base + 1]);
            let slot = step.slot(Side::New).expect("the step is a paragraph");
            let text = text_of(slot.value());
            let selector = format!("[text={}]", escape(&text));
            let is_removed = change.member().is_some() && change.new.is_none();
            let count = self.finder.count(&selector, &slot.list) - usize::from(is_removed);
            let at = format!("{list}/{}", if count == 1 { selector.clone() } else { slot.at.to_string() });
            let fields: Vec<_> =
                same.iter().filter_map(|change| change.steps.get(base + 2).and_then(Step::name)).collect();
            self.subject = format!("the paragraph {:?}", opening(&text));
            let old = step.slot(Side::Old).filter(|_| change.member().is_none()).map(Slot::value);
            if change.member().is_some() || fields.contains(&"text") {
                let given = self.finder.prompt.gives(&text.as_str().into(), old.and_then(|old| old.get("text")));
                if !is_removed || given.is_some() {
                    self.note(given.as_ref(), &text.as_str().into());
                }
                let says =
                    format!("there is {} that reads {}", how_many(count, "paragraph"), spoken(&text.as_str().into()));
                self.add(
                    &format!("{} {}", if is_removed { "no" } else { "text" }, opening(&text)),
                    &says,
                    counts(&list, &selector, count),
                );
            }
            if is_removed {
                continue;
            }
            if change.moved || old.is_none() && self.finder.prompt.has_any(&POSITIONS) {
                self.paragraph_placed(&list, slot);
            }
            for (name, value) in slot.value().fields().iter().filter(|(name, _)| !matches!(&**name, "text" | "spans")) {
                if fields.contains(&&**name) || old.is_none() && asks_for_look(self.finder.prompt, name, value) {
                    self.covers.extend(self.finder.prompt.gives(value, None).map(|given| given.span));
                    self.add(
                        &format!("{name} {}", opening(&text)),
                        &format!("{} has {name} {value}", self.subject),
                        equals(&format!("{at}/{name}"), value.clone()),
                    );
                }
            }
            for name in fields.iter().filter(|name| slot.value().get(name).is_none()) {
                self.add(
                    &format!("no {name} {}", opening(&text)),
                    &format!("{} has no {name}", self.subject),
                    Test::ValueAbsent(pointer(&format!("{at}/{name}"))),
                );
            }
            self.spans(&at, slot.value(), fields.contains(&"spans"), old.is_some() && fields.contains(&"text"));
        }
    }

    /// Asks for the order of the texts, which blank paragraphs do not disturb.
    fn paragraph_placed(&mut self, list: &str, slot: &Slot) {
        let kept = crate::guards::snapshot(
            pointer(list),
            &slot.list,
            &["*/text".into()],
            &["[text=]".into()],
            &self.finder.names.values,
        );
        self.add("paragraph order", "the paragraphs come in the order of the demonstration", Test::Unchanged(kept));
    }

    /// `retyped` paragraphs keep their bold and italics, which their guard cannot see.
    fn spans(&mut self, at: &str, paragraph: &Value, restyled: bool, retyped: bool) {
        let prompt = self.finder.prompt;
        let asked = |name: &str, value: &Value| *value != Value::Bool(false) && asks_for_look(prompt, name, value);
        let all = paragraph.get("spans").map_or(&[][..], Value::members);
        let marked = |span: &Value| {
            span.fields()[1..].iter().filter(|(name, value)| asked(name, value)).cloned().collect::<Vec<_>>()
        };
        if !restyled && !retyped && all.iter().all(|span| marked(span).is_empty()) {
            return;
        }
        // Other properties come and go with the route.
        let project = |span: &Value| {
            Value::map(
                span.fields()
                    .iter()
                    .filter(|(name, value)| &**name == "text" || matches!(value, Value::Bool(_)) || asked(name, value))
                    .cloned(),
            )
        };
        let spans: Vec<_> = all.iter().map(project).collect();
        let described = all.iter().filter(|span| !marked(span).is_empty()).map(|span| {
            let looks = marked(span).into_iter().map(|(name, value)| {
                if value == Value::Bool(true) { name.to_string() } else { format!("in {name} {}", value.plain()) }
            });
            format!("{:?} is {}", text_of(span), listed(&looks.collect::<Vec<_>>()))
        });
        let described: Vec<_> = described.collect();
        let values = all.iter().flat_map(|span| {
            marked(span)
                .into_iter()
                .map(|(_, value)| value)
                .chain(span.get("text").filter(|_| !marked(span).is_empty()).cloned())
        });
        self.covers.extend(values.filter_map(|value| Some(prompt.gives(&value, None)?.span)));
        let spaced = (0..spans.len())
            .filter(|at| !marked(&all[*at]).is_empty())
            .filter_map(|at| with_trailing_space(&spans, at));
        let test = |spans: Vec<Value>| Test::ValueEquals {
            pointer: pointer(&format!("{at}/spans")),
            value: spans.into_iter().collect(),
            tolerance: None,
            partial: true,
        };
        let mut tests: Vec<_> = [spans.clone()].into_iter().chain(spaced).map(test).collect();
        let says = match &described[..] {
            [] => format!("{} has the bold, italics and underlining of the demonstration", self.subject),
            _ => format!("in {}, just {}", self.subject, listed(&described)),
        };
        let test = if tests.len() == 1 {
            tests.remove(0)
        } else {
            Test::AnyOf(tests.into_iter().map(|test| vec![self.check("", "", test)]).collect())
        };
        self.add(&format!("look {}", opening(&text_of(paragraph))), &says, test);
    }
}
