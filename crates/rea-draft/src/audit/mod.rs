//! Stage 5: makes up wrong states from the demonstration, to test the checks on. This stage uses only the changes, not
//! their claims or the prompt: it undoes each change alone, and damages each kind of content that was left alone.

mod trial;

use std::sync::Arc;

use foldhash::HashSet;
use rea_check::Subject;
use rea_diff::{Compared, What, telling};
use rea_view::Value;
use rea_view::outline::{PIXELS, Record};

pub use self::trial::Trial;

/// The budget of records to grade for one file. Each made-up state is graded whole, so a large file gets fewer states.
const RECORDS_GRADED: usize = 150_000;
const FEWEST: usize = 1;
const MOST: usize = 60;

/// What was done to make a state.
#[derive(Clone, PartialEq)]
pub(crate) enum Harm {
    /// The change with this index was undone.
    Undone(usize),
    /// The record that was added by the change with this index is there twice.
    Repeated(usize),
    /// A record of this kind, which the demonstration left alone, was damaged. `Some` holds the field that was altered
    /// and its original value. `None` means that the record was removed.
    Damaged(Arc<str>, Option<(Arc<str>, Value)>),
}

pub(crate) struct MadeUp {
    pub(crate) name: String,
    pub(crate) harm: Harm,
    /// Whether the damage is to an empty cell or row, where it cannot be seen.
    pub(crate) is_in_blank: bool,
    pub(crate) outline: Arc<Record>,
}

impl MadeUp {
    pub(crate) fn state(&self, file: &Compared, done: &Subject) -> Subject {
        done.with_outline(file.path(), file.source.format, &file.source.reading, self.outline.clone())
    }
}

/// Returns a copy of `outline` with `edit` applied to one record. `places` is the path of child indexes to that record.
fn edited(outline: &Arc<Record>, places: &[usize], edit: impl FnOnce(&mut Record)) -> Arc<Record> {
    let mut copy = outline.clone();
    edit(places.iter().fold(Arc::make_mut(&mut copy), |record, at| Arc::make_mut(&mut record.children[*at])));
    copy
}

fn places(file: &Compared, node: usize) -> Vec<usize> {
    let mut places =
        Vec::from_iter(file.lineage(node).filter(|it| *it > 0).filter_map(|it| Some(file.nodes[it].new.as_ref()?.0)));
    places.reverse();
    places
}

fn altered(field: &str, value: &Value) -> Value {
    match value {
        Value::Bool(flag) => Value::Bool(!flag),
        Value::Text(text) if field == PIXELS => text
            .chars()
            .map(|it| {
                if !it.is_ascii_hexdigit() {
                    it
                } else if it < '8' {
                    'f'
                } else {
                    '0'
                }
            })
            .collect::<String>()
            .into(),
        Value::Text(text) if &**text == "true" => "false".into(),
        Value::Text(text) if &**text == "false" => "true".into(),
        Value::Text(text) => format!("7{text}7").into(),
        number => number.as_f64().map(|it| it * 3.0 + 7.0).into(),
    }
}

fn undone(file: &Compared, at: usize) -> Arc<Record> {
    let (change, outline) = (&file.changes[at], file.outline());
    let node = &file.nodes[change.node];
    let (parent, place) = (places(file, node.parent), node.new.as_ref().map(|it| it.0));
    // A removed or moved record goes back before the first sibling that came after it and has kept its order.
    let is_later = |source: &Option<(usize, bool)>| {
        source.is_some_and(|(from, is_kept)| is_kept && node.old.as_ref().is_some_and(|it| from > it.0))
    };
    let back =
        file.nodes[node.parent].sources.iter().position(is_later).unwrap_or(file.nodes[node.parent].sources.len());
    match &change.what {
        What::Set(field) => {
            edited(outline, &places(file, change.node), |it| it.set(field, file.values(change).0.cloned()))
        }
        _ => edited(outline, &parent, |owner| {
            let is_back = change.what != What::Added;
            owner.children.splice(back..back, is_back.then(|| node.record().clone()));
            place.into_iter().for_each(|at| drop(owner.children.remove(at + usize::from(is_back && back <= at))));
        }),
    }
}

/// Something to damage: the path of child indexes to a record, the record, and a field (`None` for the whole record).
type Spot = (Vec<usize>, Arc<Record>, Option<Arc<str>>);

/// Returns one spot to damage for each kind of record, and each field of a kind, that the demonstration left alone.
fn untouched(file: &Compared) -> Vec<Spot> {
    let nodes: foldhash::HashMap<_, _> = file.nodes.iter().map(|node| (Arc::as_ptr(node.record()), node)).collect();
    let (mut seen, mut found, mut waiting) = (HashSet::default(), Vec::new(), vec![(Vec::new(), file.outline())]);
    while let Some((places, record)) = waiting.pop().filter(|_| found.len() < MOST * 20) {
        let node = nodes.get(&Arc::as_ptr(record));
        if node.is_some_and(|it| it.old.is_none()) {
            continue;
        }
        let is_same =
            |name: &Arc<str>| node.is_none_or(|it| it.before().is_some_and(|old| old.get(name) == record.get(name)));
        let fields = record.fields.iter().map(|(name, _)| name).filter(|name| is_same(name)).map(Some);
        for field in fields.chain(node.is_none().then_some(None)).filter(|field| seen.insert((&record.kind, *field))) {
            found.push((places.clone(), record.clone(), field.cloned()));
        }
        // In a long list, visit only the first and last children, as a sample of the rest.
        let ends = record.children.iter().enumerate().filter(|(at, _)| *at < MOST || at + MOST > record.children.len());
        waiting.extend(ends.rev().map(|(at, child)| ([&places[..], &[at]].concat(), child)));
    }
    found
}

/// Returns at most `most` items, evenly spaced through `all`.
fn spread<T>(all: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let step = all.len().div_ceil(most).max(1);
    all.into_iter().step_by(step)
}

/// Invents wrong versions of one changed file, which the checks must fail. `is_meant` picks, by index, the changes that
/// the task requires, each of which is undone alone.
pub(crate) fn made_up(file: &Compared, is_meant: impl Fn(usize) -> bool) -> impl Iterator<Item = MadeUp> {
    let mut size = 0;
    file.outline().walk(&mut |_| size += 1);
    let most = (RECORDS_GRADED / size / 2).clamp(FEWEST, MOST);
    let changes = Vec::from_iter((0..file.changes.len()).filter(|at| is_meant(*at)));
    let added = changes.iter().copied().find(|at| file.changes[*at].what == What::Added && most > FEWEST);
    let told = |at: usize| telling::change(file, &file.changes[at]);
    let undoings = spread(changes, most).map(move |at| MadeUp {
        name: format!("all but this: {}", told(at)),
        harm: Harm::Undone(at),
        is_in_blank: false,
        outline: undone(file, at),
    });
    let repeated = added.map(move |at| {
        let node = &file.nodes[file.changes[at].node];
        let outline =
            edited(file.outline(), &places(file, node.parent), |owner| owner.children.push(node.record().clone()));
        MadeUp { name: format!("done twice: {}", told(at)), harm: Harm::Repeated(at), is_in_blank: false, outline }
    });
    let damages = spread(untouched(file), most).map(move |(places, record, field)| {
        let label =
            file.label(&record).map(|(_, name)| format!(" {}", telling::spoken(Some(name)))).unwrap_or_default();
        let title = if places.is_empty() {
            file.path().to_owned()
        } else {
            format!("the {}{label}", telling::noun(&record.kind))
        };
        let (name, outline) = match (&field, places.split_last()) {
            (None, Some((at, parent))) => {
                (format!("without {title}"), edited(file.outline(), parent, |it| drop(it.children.remove(*at))))
            }
            _ => {
                let name = field.as_deref().unwrap_or_default();
                let outline = edited(file.outline(), &places, |it| {
                    it.set(name, record.get(name).map(|value| altered(name, value)))
                });
                (format!("another {} in {title}", telling::field_words(name)), outline)
            }
        };
        MadeUp {
            name,
            is_in_blank: record.get("blank").is_some(),
            harm: Harm::Damaged(record.kind.clone(), field.and_then(|it| Some((it.clone(), record.get(&it)?.clone())))),
            outline,
        }
    });
    undoings.chain(repeated).chain(damages)
}
