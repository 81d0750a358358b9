//! Goals on whole records: one added, one removed, or their order.

use rea_check::{Bound, Test};
use rea_view::{Format, Value};

use super::{Writer, counts, equals, how_many, pointer};
use crate::churn;
use crate::judge::Judged;
use crate::reading::prompt::{Given, Prompt, Tie};
use crate::reading::vocabulary::{ADDRESSES, RANKS, SORTS};
use crate::reading::words::{is_measure, key_words, listed, number, tokens};
use crate::tree::diff::Change;
use crate::tree::place::{Side, Step, general, join, record_depth};
use crate::tree::record::{self, Leaf, field_words, label, noun, spoken, title};
use crate::tree::references::References;
use crate::tree::selectors::condition_key;

/// A record that the prompt gives nothing of is asked for by this many of its values at most.
const MOST_INFERRED: usize = 6;

/// A value of a record that is asked for.
#[derive(Clone)]
pub(crate) struct Wanted {
    leaf: Leaf,
    /// What it stands for: itself, or the name of the record that it refers to.
    meant: Value,
    given: Option<Given>,
}

impl Wanted {
    /// Where the prompt gives it.
    pub(super) fn span(&self) -> Option<std::ops::Range<usize>> {
        self.given.as_ref().map(|given| given.span.clone())
    }

    /// Whether its being in the prompt is more than the chance of a small number.
    pub(crate) fn is_telling(&self) -> bool {
        number(&self.meant).is_none_or(|number| number.abs() > 1.0 || number.fract() != 0.0)
    }
}

/// The values of the record at `steps` that the prompt gives. Where several say the same thing, the others are the
/// app's own copies: those that lie deeper, or have a name such as `entered`.
pub(crate) fn given_leaves(prompt: &Prompt, references: &References, steps: &[Step], record: &Value) -> Vec<Wanted> {
    let ranked: Vec<_> = record::leaves(record)
        .into_iter()
        .filter_map(|leaf| {
            let full = join(steps, &leaf.steps);
            let names_a_field = leaf.names_a_field(steps.last().and_then(|step| step.slot(Side::New)));
            let meant = references.target(&full, &leaf.value).map_or(leaf.value.clone(), |target| target.label);
            let given = prompt.gives(&meant, None).filter(|_| !names_a_field)?;
            let own =
                churn::of_leaf_name(&leaf).is_some_and(|churn| !churn.word.is_some_and(|word| prompt.has_word(&word)));
            let named = prompt.names_key(leaf.field()).is_some();
            let is_day = matches!(given.tie, Tie::Within(..)) || churn::of_value(&leaf.value, false).is_some();
            let (in_part, depth) = (matches!(given.tie, Tie::Part(_)) && !is_day, leaf.steps.len());
            let wanted = Wanted { leaf, meant, given: Some(given) };
            (!own || is_day).then_some(((own, in_part, !named && !wanted.is_telling(), depth), wanted))
        })
        .collect();
    let span = |wanted: &Wanted| wanted.span().unwrap_or_default();
    // A name that is also part of an address is a value of its own.
    let is_whole = |it: &Wanted| it.given.as_ref().is_some_and(|given| given.tie == Tie::Whole);
    let overlaps = |a: &Wanted, b: &Wanted| {
        span(a) == span(b) || !is_whole(a) && span(a).start < span(b).end && span(b).start < span(a).end
    };
    let holder = |wanted: &Wanted| {
        wanted
            .leaf
            .steps
            .iter()
            .filter(|it| it.is_record())
            .filter_map(|it| Some(it.slot(Side::New)?.at))
            .collect::<Vec<_>>()
    };
    let outranked = |at: usize| {
        let (rank, wanted) = &ranked[at];
        ranked.iter().enumerate().filter(|(_, (_, other))| overlaps(wanted, other)).any(
            |(other_at, (other_rank, other))| {
                let mirrored = other_at < at
                    && other.leaf.value == wanted.leaf.value
                    && holder(other) == holder(wanted)
                    && wanted.leaf.value.plain().contains(['.', '/']);
                other_rank < rank || mirrored && other_rank == rank
            },
        )
    };
    (0..ranked.len()).filter(|at| !outranked(*at)).map(|at| ranked[at].1.clone()).collect()
}

impl Writer<'_> {
    /// Returns the selector that the new record matches.
    pub(super) fn added(&mut self, change: &Change, judged: &Judged) -> String {
        let (record, prompt) = (change.value(), self.finder.prompt);
        let mut wanted = given_leaves(prompt, self.finder.references, &change.steps, record);
        let name = label(record).map(|label| label.value);
        let is_same = |other: &Change| {
            other.new.is_none()
                && other.member().is_some()
                && name.is_some()
                && label(other.value()).map(|it| it.value) == name
        };
        let moved_here = judged.goals().any(|(other, _)| is_same(other));
        let sort = |leaf: &Leaf| {
            SORTS.any(&key_words(leaf.field()))
                && tokens(&leaf.value.plain()).iter().any(|it| it.word.len() > 2 && prompt.has_word(&it.word))
        };
        let named = |leaf: &Leaf| {
            churn::of_leaf(leaf).is_none()
                && !is_measure(&leaf.value)
                && !crate::reading::words::is_wordy(&leaf.value)
                && !leaf.value.plain().is_empty()
                && prompt.names_key(leaf.field()).is_some_and(|(_, all)| all)
        };
        let address = |leaf: &Leaf| {
            record.tag().is_some() && matches!(&key_words(leaf.field())[..], [word] if ADDRESSES.has(word))
        };
        let infer = moved_here || wanted.is_empty() && !record::own_leaves(record).iter().any(sort);
        let steady = |leaf: &Leaf| {
            let varies =
                self.varying.contains(&(self.finder.file.to_owned(), general(&join(&change.steps, &leaf.steps))));
            !varies
                && churn::of_leaf(leaf).is_none()
                && !is_measure(&leaf.value)
                && condition_key(record, leaf).is_some()
        };
        let others = record::own_leaves(record)
            .into_iter()
            .filter(|leaf| sort(leaf) || named(leaf) || address(leaf) || infer && steady(leaf));
        let others: Vec<_> = others
            .filter(|leaf| {
                !wanted.iter().any(|it| general(&it.leaf.steps) == general(&leaf.steps) && it.leaf.value == leaf.value)
            })
            .collect();
        for leaf in others.into_iter().take(MOST_INFERRED) {
            if infer
                && !moved_here
                && crate::reading::words::is_wordy(&leaf.value)
                && record::label_rank(&leaf).is_some()
            {
                self.note(None, &leaf.value);
            }
            wanted.push(Wanted { meant: leaf.value.clone(), leaf, given: None });
        }
        self.subject = title(&change.steps, Side::New);
        let selector = self.ask_for(&change.steps, wanted, change.format);
        let has_kin = change.member().is_some_and(|slot| slot.kin().nth(1).is_some());
        if has_kin
            && name.is_some()
            && change.format != Format::Sqlite
            && prompt.has_any(&RANKS)
            && !record::own_leaves(record).iter().any(address)
        {
            self.reordered(change);
        }
        selector
    }

    /// Asks for a record with these values, all on the one record.
    fn ask_for(&mut self, steps: &[Step], wanted: Vec<Wanted>, format: Format) -> String {
        let slot = steps[steps.len() - 1].slot(Side::New).expect("a member was added");
        // Two values in one part of the record, as an amount and its account are, must stay together.
        let part = |it: &Wanted| {
            let depth =
                it.leaf.steps.iter().position(|step| {
                    step.slot(Side::New).is_some_and(|it| it.is_repeated() && !it.value().is_scalar())
                })? + 1;
            Some((
                depth,
                it.leaf.steps[..depth].iter().filter_map(|step| Some(step.slot(Side::New)?.at)).collect::<Vec<_>>(),
                general(&it.leaf.steps[..depth]),
            ))
        };
        let shares_part =
            |it: &Wanted| part(it).is_some() && wanted.iter().filter(|other| part(other) == part(it)).count() > 1;
        let (grouped, own): (Vec<_>, Vec<_>) = wanted.iter().cloned().partition(shares_part);
        let is_exact = |it: &Wanted| {
            let in_property =
                it.leaf.steps.iter().any(|step| step.slot(Side::New).is_some_and(|slot| slot.property().is_some()));
            let loose = match it.given.as_ref().map(|given| &given.tie) {
                Some(Tie::Within(_, first, last)) => first < last,
                Some(Tie::Part(_)) => {
                    churn::of_value(&it.leaf.value, true).is_some() || it.leaf.value.plain().contains("</")
                }
                // A binary float's last digits depend on how it was arrived at, and a last zero on who typed it.
                Some(Tie::Number) => Some(it.leaf.value.plain())
                    .is_some_and(|text| text.len() > 12 || text.contains('.') && text.ends_with('0')),
                _ => false,
            };
            !loose
                && condition_key(slot.value(), &it.leaf).is_some()
                && (!in_property || matches!(it.leaf.steps.last(), Some(Step::Text)))
        };
        let (exact, loose): (Vec<_>, Vec<_>) = own.into_iter().partition(is_exact);

        let mut selector = slot.kind();
        for it in &exact {
            selector.extend(
                self.finder.condition(steps, slot.value(), &it.leaf).filter(|condition| !selector.contains(condition)),
            );
            self.covers.extend(
                it.given.iter().filter(|it| !self.finder.prompt.was_only_typed(it)).map(|given| given.span.clone()),
            );
            self.not_given
                .extend(it.given.iter().filter(|it| self.finder.prompt.was_only_typed(it)).map(|_| spoken(&it.meant)));
        }
        let count = self.finder.count(&selector, &slot.list);
        let test = match (&steps[..steps.len() - 1], format) {
            ([Step::Part("tables"), Step::Key(table), Step::Part("rows")], Format::Sqlite) => {
                let cell = |it: &Wanted| {
                    let target = self.finder.references.target(&join(steps, &it.leaf.steps), &it.leaf.value);
                    (
                        it.leaf.field().to_owned(),
                        target.map_or(it.leaf.value.clone(), |target| {
                            Value::map([("lookup", self.finder.lookup(&target).into())])
                        }),
                    )
                };
                Test::RowCount {
                    table: table.to_string(),
                    columns: Value::map(exact.iter().map(cell).collect::<Vec<_>>()),
                    bound: Bound::Equals(count),
                }
            }
            (list, _) => counts(&self.finder.pointer(list, Side::New), &selector, count),
        };
        let said = |it: &Wanted| match it.given.as_ref().map(|given| &given.tie) {
            Some(Tie::Within(day, ..)) => day.to_string(),
            _ => spoken(&it.meant),
        };
        let values: Vec<_> = exact.iter().map(|it| format!("{} {}", field_words(&it.leaf.steps), said(it))).collect();
        let with = if values.is_empty() { String::new() } else { format!(" with {}", listed(&values)) };
        let name = exact
            .iter()
            .map(|it| &it.meant)
            .find(|it| crate::reading::words::is_wordy(it))
            .map_or_else(|| values.join(" "), Value::plain);
        let says = format!("{} has {}{with}", self.owner(steps, Side::New), how_many(count, &noun(steps)));
        self.add(&format!("{} {name} added", noun(steps)), &says, test);

        for it in &loose {
            self.value(&join(steps, &it.leaf.steps), &it.leaf.value, None, format);
        }
        for group in grouped.chunk_by(|a, b| part(a) == part(b)) {
            let depth = part(&group[0]).map_or(0, |(depth, ..)| depth);
            let inner = group.iter().map(|it| Wanted {
                leaf: Leaf { steps: it.leaf.steps[depth..].to_vec(), ..it.leaf.clone() },
                ..it.clone()
            });
            self.ask_for(&join(steps, &group[0].leaf.steps[..depth]), inner.collect(), format);
        }
        // The guard on the others must not pass over those that are like this one only in what is exact.
        match (count, self.finder.selector(steps, Side::New, true)) {
            (2.., (own, true)) => own,
            _ => selector,
        }
    }

    /// What holds the member at `steps`: a named record, or the file.
    fn owner(&self, steps: &[Step], side: Side) -> String {
        let archived = steps.iter().rposition(|step| matches!(step, Step::Part("view"))).unwrap_or(0);
        let named = |depth: &usize| {
            *depth > archived && steps[depth - 1].slot(side).is_some_and(|slot| label(slot.value()).is_some())
        };
        record_depth(steps).filter(named).map_or(self.finder.file.to_owned(), |depth| title(&steps[..depth], side))
    }

    /// Returns the selector that the old record matched.
    pub(super) fn removed(&mut self, change: &Change) -> String {
        let (list, step) = change.steps.split_at(change.steps.len() - 1);
        let (selector, _) = self.finder.selector(&change.steps, Side::Old, true);
        let gone = title(&change.steps, Side::Old);
        let slot = step[0].slot(Side::Old).expect("a member was removed");
        let count = self.finder.count(&selector, &slot.list) - 1;
        let given = given_leaves(self.finder.prompt, self.finder.references, &change.steps, slot.value());
        self.covers.extend(given.iter().filter_map(Wanted::span));
        let says = format!("{} no longer has {gone}", self.owner(&change.steps, Side::New));
        let test = counts(&self.finder.pointer(list, Side::New), &selector, count);
        self.subject = gone.clone();
        self.add(&format!("{} removed", gone.trim_start_matches("the ")), &says, test);
        selector
    }

    /// Asks for the order of all the moved member's kind, by their names.
    pub(super) fn reordered(&mut self, change: &Change) {
        let (list, step) = change.steps.split_at(change.steps.len() - 1);
        let slot = step[0].slot(Side::New).expect("a member moved");
        let at = self.finder.pointer(list, Side::New);
        let names: Option<Vec<_>> = slot.kin().map(label).collect();
        let before =
            step[0].slot(Side::Old).into_iter().flat_map(|old| old.kin()).map(|kin| label(kin).map(|name| name.value));
        let tell_order = |names: &Vec<Leaf>| {
            names.len() <= 200
                && !slot.value().is_scalar()
                && (!change.moved || !names.iter().map(|name| Some(name.value.clone())).eq(before))
        };
        let (says, test) = match names.filter(tell_order) {
            Some(names) => {
                let kind = step[0].general();
                let mut only: Vec<_> = names.iter().map(|name| format!("{kind}/{}", general(&name.steps))).collect();
                only.dedup();
                let order: Vec<_> = names.iter().take(8).map(|name| spoken(&name.value)).collect();
                let says = format!(
                    "the {}s come in the order {}{}",
                    noun(&change.steps),
                    order.join(", "),
                    if names.len() > 8 { ", …" } else { "" }
                );
                (
                    says,
                    Test::Unchanged(crate::guards::snapshot(
                        pointer(&at),
                        &slot.list,
                        &only,
                        &[],
                        &self.finder.names.values,
                    )),
                )
            }
            None if !change.moved => return,
            None if slot.value().is_scalar() => (
                format!("the {}s come in the order of the demonstration", noun(&change.steps)),
                equals(&at, slot.list.clone()),
            ),
            None => {
                let says = format!("{} is in place {}", title(&change.steps, Side::New), slot.at + 1);
                (
                    says,
                    Test::Unchanged(crate::guards::snapshot(
                        pointer(&format!("{at}/{}", slot.at)),
                        slot.value(),
                        &[],
                        &[],
                        &self.finder.names.values,
                    )),
                )
            }
        };
        self.add(&format!("{} order", noun(&change.steps)), &says, test);
    }
}
