//! `rea view`: prints a file's view as JSON.

use std::path::PathBuf;

use rea_check::Subject;
use rea_core::{Error, ErrorKind, Stored, os_to_name};
use rea_evidence::State;
use rea_view::{Format, Lens, Pointer};
use serde_json::Value;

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
    /// Print its outline: the records and fields that goals read, each record with its address
    #[arg(long, conflicts_with_all = ["pointer", "format", "task_format"])]
    outline: bool,
    /// Print only the records at this address, and all the fields that a goal could name of them
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["pointer", "format", "task_format"])]
    at: Option<String>,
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
    let lens = Lens { version: arguments.task_format.min(Lens::NEWEST), readers: Vec::new() };
    if arguments.outline || arguments.at.is_some() {
        let outline = outline_of(context, &state, &name, &arguments)?;
        // A damaged file has the outline of an opaque one. Its view, below, says what is wrong with it.
        let is_opaque = outline["reading"]["format"] == "other";
        if !is_opaque || lens.view(&state, &name, None, &context.limits).is_ok() {
            return print_outline(context, outline);
        }
    }
    let found = match lens.view(&state, &name, arguments.format, &context.limits) {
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

/// The outline of the file that `state` has as `name`, or of the records at the address in it.
fn outline_of(context: &Context<'_>, state: &State, name: &str, arguments: &Arguments) -> Result<Value, Error> {
    // An app's own files are read as settings where they can be, and the path says which those are.
    let is_own =
        arguments.file.iter().any(|part| part.as_encoded_bytes().starts_with(b".") && part != "." && part != "..");
    let folder = if is_own { ".own/" } else { "" };
    let files = state.files().map(|path| Ok((format!("{folder}{path}"), state.read(path)?)));
    let state = Subject::new(State::of_files(files.collect::<Result<Vec<_>, Error>>()?), context.limits);
    rea_draft::outline(&state, &format!("{folder}{name}"), arguments.at.as_deref())
}

/// Prints an outline as JSON, with each record and each of the file's own fields on a line of its own.
fn print_outline(context: &Context<'_>, mut shown: Value) -> Result<bool, Error> {
    if let Some(message) = shown["no_match"].as_str() {
        let hint = shown["hint"].as_str().filter(|hint| !hint.is_empty());
        context.ui.error(&Error::input(message).hint(hint.unwrap_or("--outline lists the addresses")));
        return Ok(false);
    }
    let mut outline = shown["outline"].take();
    let mut lines = vec!["{".to_owned()];
    for (key, value) in shown.as_object().into_iter().flatten().filter(|(key, _)| *key != "outline") {
        lines.push(format!("\"{key}\":{value},"));
    }
    lines.push(r#""outline":{"has":{"#.into());
    for (at, (name, value)) in outline["has"].as_object().into_iter().flatten().enumerate() {
        add_comma(&mut lines, at);
        lines.push(format!(" {}:{value}", Value::from(name.as_str())));
    }
    lines.push(r#"},"holds":["#.into());
    add_records(&mut lines, outline["holds"].take(), 1);
    lines.push("]}}".into());
    context.ui.print(&lines)?;
    Ok(true)
}

/// Ends the last line with a comma, unless what follows is the first of its list.
fn add_comma(lines: &mut [String], at: usize) {
    if at > 0
        && let Some(last) = lines.last_mut()
    {
        last.push(',');
    }
}

fn add_records(lines: &mut Vec<String>, records: Value, depth: usize) {
    let Value::Array(records) = records else { return };
    let indent = " ".repeat(depth);
    for (at, mut record) in records.into_iter().enumerate() {
        add_comma(lines, at);
        let inside = record.as_object_mut().and_then(|fields| fields.shift_remove("holds"));
        let text = record.to_string();
        let Some(inside) = inside else {
            lines.push(format!("{indent}{text}"));
            continue;
        };
        lines.push(format!("{indent}{},\"holds\":[", &text[..text.len() - 1]));
        add_records(lines, inside, depth + 1);
        if let Some(last) = lines.last_mut() {
            last.push_str("]}");
        }
    }
}
