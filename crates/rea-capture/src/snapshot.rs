//! Reading a home while its app runs, without catching a file half written.

use std::path::Path;
use std::time::{Duration, Instant};

use rea_computer::Computer;
use rea_core::{Error, Limits, file_name, is_hidden, name_to_os};
use rea_evidence::{DATABASE_MAGIC, Side, State, side_file};
use rea_view::{Format, View, view_without_documents};

use crate::lifecycle::wait_until;

/// How long the files must hold still, counted also from the last input, which may have asked for a save.
const STILL: Duration = Duration::from_millis(800);
/// How long to wait for files to hold still, and then for the app to close them.
const LIMIT: Duration = Duration::from_secs(8);

/// A copy of a home that was made while its app was paused.
pub(crate) struct Snapshot {
    pub(crate) state: State,
    /// The files that the app would not close, and that may therefore be half written.
    pub(crate) unclosed: Vec<String>,
}

/// Waits for the files to stop changing, pauses the app at a moment when no file is half written, and gives the home
/// to `keep`, which must copy it. If no such moment comes in time, the home is copied anyway.
pub(crate) fn snapshot(
    computer: &Computer,
    limits: &Limits,
    last_input: Instant,
    keep: impl Fn(State) -> Result<State, Error>,
) -> Result<Snapshot, Error> {
    let home = computer.home();
    let side = |path: &str| side_file(path, |other| home.join(name_to_os(other)).exists());
    // Once the app has exited, only a service such as dconf can still be writing, and that is quick.
    let still = if computer.status()?.running { STILL } else { STILL / 4 };
    wait_until(computer, LIMIT, || {
        let writes =
            computer.writes().into_iter().filter(|(path, _)| !matches!(side(path), Some(Side::Log | Side::Cache)));
        let last = writes.map(|(_, when)| when).fold(last_input, Instant::max);
        Ok(last.elapsed() >= still)
    })?;
    let attempt = |last_chance: bool| {
        computer.frozen(|open| {
            let written = computer.writes();
            let recent = |path: &String| {
                written.contains_key(path) || age(&home, path).is_some_and(|age| age <= last_input.elapsed())
            };
            let at_risk = |path: &String| {
                let is_work = !path.starts_with(".cache/") && side(path).is_none() && !is_lock_or_log(&home, path);
                is_work && recent(path) && !is_whole(&home, path, limits)
            };
            let unclosed: Vec<_> = open.into_iter().filter(at_risk).collect();
            if !unclosed.is_empty() && !last_chance {
                return Ok(None);
            }
            let state = keep(State::of_folder(&home, limits)?)?;
            Ok(Some(Snapshot { state, unclosed }))
        })?
    };
    match computer.system().wait_for(LIMIT, || attempt(false))? {
        Some(taken) => Ok(taken),
        None => Ok(attempt(true)?.expect("the last chance is always taken")),
    }
}

/// Whether `path` is a hidden lock or log, which an app keeps open for as long as it runs. This accepts more names than
/// [`side_file`] does.
fn is_lock_or_log(home: &Path, path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    // Words such as "clock" and "block" also end in "lock", so that ending counts only for an empty file.
    let is_empty = home.join(name_to_os(path)).metadata().is_ok_and(|metadata| metadata.len() == 0);
    is_hidden(path) && words.any(|word| word == "lock" || word == "log" || is_empty && word.ends_with("lock"))
}

/// The time since a file was written. It is read from the file itself, because inotify events can lag.
fn age(home: &Path, path: &str) -> Option<Duration> {
    Some(home.join(name_to_os(path)).metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}

/// Whether a file is safe to copy while the app has it open. A SQLite database always is, together with its journal.
/// Any other file must have stopped changing, and must parse in a format that would show if it were cut short.
fn is_whole(home: &Path, path: &str, limits: &Limits) -> bool {
    let Ok(file) = State::placed(&home.join(name_to_os(path)), path, limits) else { return false };
    let Ok(bytes) = file.read(path) else { return false };
    if bytes.starts_with(DATABASE_MAGIC) {
        return true;
    }
    let marks_its_end = |view: View| matches!(view.format, Format::Xml | Format::Json | Format::Zip | Format::Image);
    age(home, path).is_some_and(|age| age >= STILL)
        && view_without_documents(path, bytes, limits).is_ok_and(marks_its_end)
}
