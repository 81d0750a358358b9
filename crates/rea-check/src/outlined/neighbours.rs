//! Detecting an instance of a template whose `order` checks have become weaker than the template's.
//!
//! An `order` fixes a record's position only while the records listed next to it exist and are adjacent to it. With other
//! values filled in, a task can still pass and yet no longer test the position.

use rea_view::outline::Record;

use super::find::title;
use super::{Finder, Shape, Wants};
use crate::{Check, Subject, Task, Test};

/// How two records that an `order` lists one after the other lie in an outline, from the tightest to the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Distance {
    Adjacent,
    Apart,
    Missing,
}

/// Appends to `found` each pair of consecutive shapes in an `order` of `shape` or of its `holds`, with their distance.
fn pairs<'a>(shape: &'a Shape, record: Option<&Record>, wants: &Wants, found: &mut Vec<(&'a [Shape], Distance)>) {
    let mut finder = record.map(|record| Finder::new(record, wants));
    let mut place = |shape: &Shape| finder.as_mut()?.selected(shape).first().copied();
    for pair in shape.order.iter().flat_map(|chain| chain.windows(2)) {
        let distance = match place(&pair[0]).zip(place(&pair[1])) {
            Some((first, second)) if first + 1 == second => Distance::Adjacent,
            Some(_) => Distance::Apart,
            None => Distance::Missing,
        };
        found.push((pair, distance));
    }
    for inner in &shape.holds {
        let child = record.zip(place(inner)).map(|(record, at)| &*record.children[at]);
        pairs(inner, child, wants, found);
    }
}

fn distances<'a>(task: &'a Task, state: &Subject) -> Vec<(&'a [Shape], Distance)> {
    let state = state.through(task.lens());
    let wants = Wants::default();
    let mut found = Vec::new();
    for check in task.checks.iter().flat_map(Check::with_options) {
        if let Test::OutlineHas(wanted) = &check.test {
            let outline = state.outline(&check.file, check.format, &wanted.reading).and_then(Result::ok);
            pairs(&wanted.find, outline.as_deref(), &wants, &mut found);
        }
    }
    found
}

/// Describes the first two records of an `order` that are further apart in `instance` than in `template`. Each argument
/// is a task with a state that passes it, and the two tasks differ only in values.
pub fn looser_place(template: (&Task, &Subject), instance: (&Task, &Subject)) -> Option<String> {
    let in_template = distances(template.0, template.1);
    let in_instance = distances(instance.0, instance.1);
    let (_, (pair, _)) = in_template.into_iter().zip(in_instance).find(|((_, old), (_, new))| new > old)?;
    Some(format!("{} and {}", title(&pair[0]), title(&pair[1])))
}
