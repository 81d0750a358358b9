//! Making files of a seed with the programs that a template names. They run in a computer, as its apps do.

use std::collections::BTreeMap;
use std::path::Path;

use rea_computer::{Computer, Output, Program, Spec, System};
use rea_core::{Error, ErrorKind, Limits, file_name, is_within, relative_path};
use rea_evidence::{Capture, State};
use rea_family::{Making, Recipe};

use crate::replay::computer_for;
use crate::{ScenarioTask, Session};

/// The folder of the home in which a program runs. Nothing of it but what is asked for reaches the seed.
const WORKSHOP: &str = "rea-make";
/// A program may take this many times as long as a step may wait.
const PATIENCE: u32 = 3;
/// How many of the last lines that a failed program printed are quoted.
const QUOTED_LINES: usize = 8;

impl ScenarioTask {
    /// Reads the files that the task's recipes name, relative to `folder`.
    pub(crate) fn recipes(&self, folder: &Path) -> Result<BTreeMap<String, Recipe>, Error> {
        let mut recipes = BTreeMap::new();
        for (path, recipe) in &self.make {
            let located = |error: Error| error.prefixed(format!("in `make`, for {path}: "));
            recipes.insert(relative_path(path).map_err(located)?, recipe.read(folder).map_err(located)?);
        }
        Ok(recipes)
    }

    /// Makes the task's files with the recorded values, if it has any to make. `given` are its other files.
    pub(crate) fn made_files(
        &self,
        session: &mut Session,
        given: &[State],
        limits: &Limits,
    ) -> Result<Option<State>, Error> {
        let Some(family) = self.family.as_ref().filter(|family| !family.make.is_empty()) else { return Ok(None) };
        // No task has the empty name, so this selects the shared seed.
        session.turn_to("")?;
        let shared = session.seed().cloned().unwrap_or_else(|| State::of_folders([]));
        let home = given.iter().fold(shared, |home, files| home.under(files));
        let made = make_in(session.computer(), &home, &family.as_recorded()?.make, limits);
        made.map(Some).map_err(|error| error.prefixed(format!("in the task `{}`, ", self.name)))
    }
}

/// Runs each program in a fresh computer that has `home`, and returns the files that they made, at their paths.
pub fn make_files(
    system: &System,
    capture: &Capture,
    home: &State,
    makings: &BTreeMap<String, Making>,
    limits: &Limits,
) -> Result<State, Error> {
    if makings.is_empty() {
        return Ok(State::of_folders([]));
    }
    // The host name is the capture's, since a program may write it into its file and an export rewrites only that name.
    let spec = Spec { host: Some(capture.manifest().computer.host.clone()), ..Spec::default() };
    let computer = computer_for(system, capture, home, spec)?;
    make_in(&computer, home, makings, limits)
}

fn make_in(
    computer: &Computer,
    home: &State,
    makings: &BTreeMap<String, Making>,
    limits: &Limits,
) -> Result<State, Error> {
    let mut made = Vec::new();
    for (path, making) in makings {
        let files = make_one(computer, home, path, making, limits);
        made.extend(files.map_err(|error| error.prefixed(format!("{path} cannot be made: ")))?);
    }
    Ok(State::of_files(made))
}

/// Returns the path and the bytes of the file `path`, or of each file in it if the program made a folder.
fn make_one(
    computer: &Computer,
    home: &State,
    path: &str,
    making: &Making,
    limits: &Limits,
) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let name = &making.run[0];
    if computer.system().find(name).is_none() {
        return Err(Error::input(format!("the program `{name}` is not installed"))
            .hint("install it, or with a `base` list its package under `extra_packages`; run a script as in [python3, orders.py]"));
    }
    let sources = State::of_files(making.files.iter().map(|(name, text)| (format!("{WORKSHOP}/{name}"), text)));
    computer.restore(&home.under(&State::of_folders([WORKSHOP])).under(&sources))?;
    let cwd = Some(Path::new(&computer.identity().home).join(WORKSHOP));
    let program = Program { cwd, stdin: making.input.clone(), ..Program::new(&making.run) };
    let deadline = limits.wait() * PATIENCE;
    let output = computer.run(program, deadline)?;
    if output.timed_out {
        let error = Error::new(ErrorKind::App, format!("`{name}` did not end within {} s", deadline.as_secs()));
        return Err(with_output(error, &output).cli_hint("for a slow program, pass --limit wait-seconds=N"));
    }
    if output.code != 0 {
        return Err(with_output(Error::input(format!("`{name}` exited with {}", output.code)), &output));
    }
    // Listing the whole home follows no link that the program may have left.
    let left = State::of_folder(&computer.home(), limits)?;
    let result = format!("{WORKSHOP}/{}", file_name(path));
    let mut made = Vec::new();
    for file in left.files().filter(|file| is_within(file, &result)) {
        made.push((format!("{path}{}", &file[result.len()..]), left.read(file)?));
    }
    if made.is_empty() {
        let there =
            Vec::from_iter(left.below(WORKSHOP).map(|(file, _)| &file[WORKSHOP.len() + 1..]).take(QUOTED_LINES));
        let error = Error::input(format!("`{name}` left no {} in its folder, which has {there:?}", file_name(path)));
        return Err(with_output(error, &output).hint("have it write a file of that name in the folder that it runs in"));
    }
    Ok(made)
}

fn with_output(error: Error, output: &Output) -> Error {
    let lines = Vec::from_iter(output.stdout.lines().chain(output.stderr.lines()));
    match &lines[lines.len().saturating_sub(QUOTED_LINES)..] {
        [] => error,
        last => error.detail(format!("its last output:\n    {}", last.join("\n    "))),
    }
}
