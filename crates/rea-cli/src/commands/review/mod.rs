//! `rea review`: reads a task's goals beside its prompt, answers its questions, and signs it.

mod arguments;
mod checks;
mod goals;
mod terminal;

use rea_build::{GivenStates, draft_afresh, open_take, open_take_beside};
use rea_check::TaskFile;
use rea_core::Error;
use rea_episodes::Episode;

pub(crate) use self::arguments::Arguments;
use crate::context::Context;

/// Opens the states that the flags name. Goals that have takes of their own open an episode themselves.
fn given_states(context: &Context<'_>, arguments: &Arguments, has_goals: bool) -> Result<GivenStates, Error> {
    let seed = arguments.seed.as_ref().map(|seed| open_take(seed, &context.limits)).transpose()?;
    let mut given = GivenStates { seed, ..GivenStates::default() };
    for (paths, is_right) in [(&arguments.right, true), (&arguments.wrong, false)] {
        for path in paths {
            if has_goals && given.seed.is_none() && Episode::is_at(path) {
                given.episodes.push((path.clone(), is_right));
                continue;
            }
            let take = open_take_beside(path, given.seed.as_ref().map(|seed| seed.state.state()), &context.limits)?;
            let takes = if is_right { &mut given.right } else { &mut given.wrong };
            takes.push(take);
        }
    }
    Ok(given)
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let task = TaskFile::load(&arguments.task)?;
    let given = given_states(context, &arguments, matches!(task, TaskFile::Goals(_)))?;
    match task {
        TaskFile::Goals(_) => {
            if arguments.afresh {
                draft_afresh(&arguments.task, &context.limits)?;
            }
            goals::run(context, arguments, given)
        }
        TaskFile::Checks(_) if arguments.afresh => Err(Error::input("--afresh is for a task with goals")
            .cli_hint("to get goals in place of these checks, move the file away and run `rea draft`")),
        TaskFile::Checks(_) if !arguments.require.is_empty() || !arguments.allow.is_empty() => {
            Err(Error::input("--require and --allow are for a task with goals").cli_hint("edit a check with --edit ID"))
        }
        TaskFile::Checks(_) => checks::run(context, arguments, given),
    }
}
