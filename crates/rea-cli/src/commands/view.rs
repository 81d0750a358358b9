//! `rea view`: prints a file's view as JSON.

use std::path::PathBuf;

use rea_core::{Error, ErrorKind, Stored, os_to_name};
use rea_evidence::State;
use rea_view::{Format, Lens, Pointer};

use crate::context::Context;

/// Print a file's view, or one value of it, as JSON
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rea view sunny-day.ora --pointer '/entries/[name=stack.xml]/view'")]
pub(crate) struct Arguments {
    /// The file
    file: PathBuf,
    /// Print only the value here
    #[arg(long, value_name = "P", value_parser = Pointer::parse)]
    pointer: Option<Pointer>,
    /// Print its outline: the records and fields that `outline_has` and `outline_unchanged` read
    #[arg(long, conflicts_with = "pointer")]
    outline: bool,
    /// Read it as this format, whatever it looks like
    #[arg(long, value_parser = rea_yaml::parse::<Format>)]
    format: Option<Format>,
    /// Show it as a task of this format sees it
    #[arg(long, value_name = "N", default_value_t = Stored::Task.format())]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Stored::Task.format()))]
    task_format: u64,
}

pub(super) fn run(context: &Context<'_>, arguments: Arguments) -> Result<bool, Error> {
    let file = &arguments.file;
    let shown = file.display();
    let Some(name) = file.file_name().map(os_to_name).filter(|_| file.is_file()) else {
        return Err(Error::input(format!("{shown} is not a file"))
            .cli_hint("for a file in a capture, first run `rea show CAPTURE --unpack DIR`"));
    };
    let mut state = State::placed(file, &name, &context.limits)?;
    // A database's latest changes may be in journal files beside it, so those are read with it.
    let journals = rea_evidence::JOURNALS.map(|suffix| format!("{name}{suffix}"));
    if journals.iter().any(|journal| file.with_file_name(journal).exists()) {
        let present = journals
            .iter()
            .chain([&name])
            .filter_map(|name| Some((name.clone(), std::fs::read(file.with_file_name(name)).ok()?)));
        state = State::of_files(present);
    }
    let lens = Lens { version: arguments.task_format, readers: Vec::new() };
    let found = match lens.view(&state, &name, arguments.format, &context.limits) {
        Ok(view) if arguments.outline => Ok(rea_diff::outline(&file.to_string_lossy(), &view)),
        Ok(view) => {
            let pointer = arguments.pointer.unwrap_or_default();
            pointer.resolve(&view.value).cloned().map_err(|error| error.in_file(file))
        }
        Err(error) if error.is(ErrorKind::Malformed) => {
            Err(error.prefixed(format!("{shown} has no view: ")).cli_hint("--format text shows a text file's lines"))
        }
        Err(error) => return Err(error.prefixed(format!("{shown} has no view: "))),
    };
    // A malformed file or a pointer to nothing is a finding, with exit code 1, and not a failure of rea.
    match found {
        Ok(value) => {
            context.ui.print_json(&value)?;
            Ok(true)
        }
        Err(error) => {
            context.ui.error(&error);
            Ok(false)
        }
    }
}
