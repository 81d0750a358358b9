//! `rea review`: reads a task's goals beside its prompt, answers its questions, and signs it.

mod arguments;
mod checks;
mod goals;
mod terminal;

use std::path::PathBuf;

use rea_build::{GivenStates, draft_afresh, open_take};
use rea_check::TaskFile;
use rea_core::Error;

pub(crate) use self::arguments::Arguments;
use crate::context::Context;

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let open = |path: &PathBuf| open_take(path, &context.limits);
    let given = GivenStates {
        seed: arguments.seed.as_ref().map(open).transpose()?,
        right: arguments.right.iter().map(open).collect::<Result<_, _>>()?,
        wrong: arguments.wrong.iter().map(open).collect::<Result<_, _>>()?,
    };
    match TaskFile::load(&arguments.task)? {
        TaskFile::Goals(_) => {
            if arguments.afresh {
                draft_afresh(&arguments.task, &context.limits)?;
            }
            goals::run(context, arguments, given)
        }
        TaskFile::Checks(_) if arguments.afresh => Err(Error::input("--afresh is for a task with goals")
            .cli_hint("to get goals in place of these checks, move the file away and run `rea draft`")),
        TaskFile::Checks(_) => checks::run(context, arguments, given),
    }
}
