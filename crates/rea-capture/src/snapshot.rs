//! Reading a home while its app runs, without catching a file half written.

use std::path::Path;
use std::time::{Duration, Instant};

use rea_computer::Computer;
use rea_core::{Error, Limits, file_name, is_hidden, name_to_os};
use rea_evidence::{DATABASE_MAGIC, Side, State, side_file};
use rea_view::{Format, View, view_without_documents};

/// How long the files must hold still, counted also from the last input, which may have asked for a save.
const STILL: Duration = Duration::from_millis(800);
/// How long to wait for files to hold still, and then for the app to close them.
const LIMIT: Duration = Duration::from_secs(8);

/// Waits for the files to hold still, stops the app at a moment when it has none half written, and gives the home to
/// `keep`. Also returns the files that the app would not close.
pub(crate) fn snapshot<T>(
    computer: &Computer,
    limits: &Limits,
    last_input: Instant,
    keep: impl Fn(State) -> Result<T, Error>,
) -> Result<(T, Vec<String>), Error> {
    let home = computer.home();
    let side = |path: &str| side_file(path, |other| home.join(name_to_os(other)).exists());
    let running = computer.status()?.running;
    computer.system().wait_for(LIMIT, || {
        let writes =
            computer.writes().into_iter().filter(|(path, _)| !matches!(side(path), Some(Side::Log | Side::Cache)));
        let last = writes.map(|(_, when)| when).fold(last_input, Instant::max);
        // With the app gone, only a service such as dconf's can still be writing, and it is quick.
        Ok::<_, Error>((last.elapsed() >= if running { STILL } else { STILL / 4 }).then_some(()))
    })?;
    let attempt = |last_chance: bool| {
        let taken = computer.frozen(|open| {
            let written = computer.writes();
            let recent = |path: &String| {
                written.contains_key(path) || age(&home, path).is_some_and(|age| age <= last_input.elapsed())
            };
            let at_risk = |path: &String| {
                let is_work = !path.starts_with(".cache/") && side(path).is_none() && !is_lock_or_log(&home, path);
                is_work && recent(path) && !is_whole(&home, path, limits)
            };
            let open: Vec<_> = open.into_iter().filter(at_risk).collect();
            (last_chance || open.is_empty())
                .then(|| State::of_folder(&home, limits).and_then(&keep).map(|kept| (kept, open)))
        });
        taken?.transpose()
    };
    match computer.system().wait_for(LIMIT, || attempt(false))? {
        Some(taken) => Ok(taken),
        None => Ok(attempt(true)?.expect("the last chance is always taken")),
    }
}

/// Apps hold these open for as long as they run, under more names than a side file is sure to have.
fn is_lock_or_log(home: &Path, path: &str) -> bool {
    let name = file_name(path).to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    // A clock and a block end the same way, and have something in them.
    let is_empty = home.join(name_to_os(path)).metadata().is_ok_and(|it| it.len() == 0);
    is_hidden(path) && words.any(|word| word == "lock" || word == "log" || is_empty && word.ends_with("lock"))
}

/// The time since a file was written. Unlike inotify, this is never behind.
fn age(home: &Path, path: &str) -> Option<Duration> {
    Some(home.join(name_to_os(path)).metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}

/// Whether a file can be copied though the app has it open, as some do for as long as they show it. A database is
/// whole at every moment, together with its journal. Another file is if it holds still, and can be read in a format
/// that marks its own end.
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
