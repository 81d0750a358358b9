//! How tightly an `order` holds a record's place. It says nothing of a neighbour that is not there, and little of one
//! that is far away, so a task with other values in it can pass and yet have stopped checking the place.

use rea_view::outline::Record;

use super::find::title;
use super::{Finder, Shape, Wants};
use crate::{Check, Subject, Task, Test};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Distance {
    Adjacent,
    Apart,
    Missing,
}

/// Each two that follow each other in an `order` of `shape`, or of a shape in it.
fn pairs<'a>(shape: &'a Shape, record: Option<&Record>, wants: &Wants, found: &mut Vec<(&'a [Shape], Distance)>) {
    let mut finder = record.map(|it| Finder::new(it, wants));
    let mut place = |shape: &Shape| finder.as_mut()?.named(shape).first().copied();
    for pair in shape.order.iter().flat_map(|chain| chain.windows(2)) {
        let distance = match place(&pair[0]).zip(place(&pair[1])) {
            Some((first, second)) if first + 1 == second => Distance::Adjacent,
            Some(_) => Distance::Apart,
            None => Distance::Missing,
        };
        found.push((pair, distance));
    }
    for inner in &shape.holds {
        pairs(inner, record.zip(place(inner)).map(|(record, at)| &*record.children[at]), wants, found);
    }
}

fn distances<'a>(task: &'a Task, state: &Subject) -> Vec<(&'a [Shape], Distance)> {
    let (state, wants, mut found) = (state.through(task.lens()), Wants::default(), Vec::new());
    for check in task.checks.iter().flat_map(Check::with_options) {
        if let Test::OutlineHas(wanted) = &check.test {
            let outline = state.outline(&check.file, check.format, &wanted.reading).and_then(Result::ok);
            pairs(&wanted.find, outline.as_deref(), &wants, &mut found);
        }
    }
    found
}

/// Two records, in words, whose order says less in `instance` than it does in `template`. Each is a task with a state
/// that passes it, and the tasks differ only in values.
pub fn looser_place(template: (&Task, &Subject), instance: (&Task, &Subject)) -> Option<String> {
    let mut both = distances(template.0, template.1).into_iter().zip(distances(instance.0, instance.1));
    let (_, (pair, _)) = both.find(|((_, old), (_, new))| new > old)?;
    Some(format!("{} and {}", title(&pair[0]), title(&pair[1])))
}
