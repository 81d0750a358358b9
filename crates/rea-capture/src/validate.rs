//! Checks of names and steps that need no running app.

use rea_computer::{Chord, Key, check_role};
use rea_core::{Error, check_name};
use rea_evidence::{Action, Place, ScreenSize, Step};

/// Names that checkpoints and a bundle's own task already have.
const RESERVED: [&str; 4] = ["before", "seed", "idle", "smoke"];

/// Refuses a name that a task cannot have.
pub fn check_task_name(name: &str) -> Result<(), Error> {
    if RESERVED.contains(&name) {
        return Err(Error::input(format!("`{name}` cannot name a task, because rea uses that name itself")));
    }
    check_name("a task", name)
}

/// Finds a bad key, character or role before any app is started.
pub(crate) fn check_steps(steps: &[Step]) -> Result<(), Error> {
    for (at, step) in steps.iter().enumerate() {
        check_step(step).map_err(|error| error.prefixed(format!("step {}: ", at + 1)))?;
    }
    Ok(())
}

fn check_step(step: &Step) -> Result<(), Error> {
    if let Some(held) = &step.hold {
        Chord::parse(held)?;
    }
    let roles = step.targets().filter_map(|target| target.role.as_ref()).chain(step.hits.as_ref().map(|hit| &hit.role));
    for role in roles {
        check_role(role)?;
    }
    match &step.action {
        Action::Key(chord) => {
            Chord::parse(chord)?;
        }
        Action::Type(text) => {
            for letter in text.chars() {
                Key::of_char(letter)?;
            }
        }
        Action::IfWindow { then, .. } => check_steps(then)?,
        _ => {}
    }
    Ok(())
}

/// Finds a point that is off the screen before any step is performed.
pub(crate) fn check_points(steps: &[Step], screen: ScreenSize) -> Result<(), Error> {
    for (index, step) in steps.iter().enumerate() {
        let checked = match &step.action {
            Action::IfWindow { then, .. } => check_points(then, screen),
            // A point that is relative to a window cannot be checked until the window's position is known.
            _ if step.within.is_some() => Ok(()),
            _ => step.places().iter().try_for_each(|place| match place {
                Place::Point(point) => screen.check_point(*point),
                Place::Named(_) => Ok(()),
            }),
        };
        checked.map_err(|error| error.prefixed(format!("step {}: ", index + 1)))?;
    }
    Ok(())
}
