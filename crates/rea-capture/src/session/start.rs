//! Beginning a recording, or going on with an earlier one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rea_computer::{Computer, Packages, Program, Spec, System, distribution};
use rea_evidence::{CaptureWriter, Limits, Manifest, State, check_name, relative_path};

use super::{Recording, Session};
use crate::Error;

/// The app to record, and what its home starts with.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Plan {
    /// The name of the capture.
    pub name: String,
    /// What starts the app, from the home.
    pub command: Vec<String>,
    /// A folder to start the home from.
    pub home: Option<PathBuf>,
    /// Each file or folder to add, and its path in the home.
    pub files: Vec<(PathBuf, String)>,
    /// More files to add, as they are to lie in the home.
    pub contents: Vec<State>,
    /// GVariant text, by full key path.
    pub dconf: BTreeMap<String, String>,
    /// Packages that the app needs but does not depend on.
    pub extra_packages: Vec<String>,
    /// The programs that read files which rea does not know.
    #[doc(hidden)]
    pub readers: Vec<rea_evidence::NamedReader>,
}

impl Plan {
    /// An app in an empty home.
    pub fn new(name: &str, command: Vec<String>) -> Self {
        Self {
            name: name.to_owned(),
            command,
            home: None,
            files: Vec::new(),
            contents: Vec::new(),
            dconf: BTreeMap::new(),
            extra_packages: Vec::new(),
            readers: Vec::new(),
        }
    }
}

impl Session {
    /// Starts a computer with the starting files, claims the folder `out`, and starts the app for its setup.
    pub fn begin(system: &System, plan: &Plan, out: &Path, limits: Limits) -> Result<Self, Error> {
        check_name("a capture", &plan.name).map_err(Error::Refused)?;
        CaptureWriter::check_free(out)?;
        let mut given = Vec::from_iter(plan.home.as_deref().map(|home| State::of_folder(home, &limits)).transpose()?);
        for (source, at) in &plan.files {
            given.push(State::placed(source, &relative_path(at).map_err(Error::Refused)?, &limits)?);
        }
        given.extend(plan.contents.iter().cloned());
        let program = plan.command.first().cloned().unwrap_or_default();
        let installed = system.find(&program).map(|path| path.to_string_lossy().into_owned());
        if !can_run(system, &plan.command, &given) {
            return Err(Error::NoApp(program));
        }
        let packages = Packages::read(system);
        // A wrapper such as `sh -c` names the app among its arguments.
        let words = plan.command.iter().flat_map(|word| word.split_whitespace());
        let programs: Vec<_> =
            words.filter_map(|word| Some(system.find(word)?.to_string_lossy().into_owned())).collect();
        let owners = packages.owners(programs.iter().chain(&installed).map(String::as_str));
        let package = installed.as_deref().and_then(|program| owners.get(program)).cloned();
        let mut spec = Spec::default();
        spec.packages.extend(owners.values().chain(&plan.extra_packages).cloned());
        let computer = Arc::new(Computer::start(system, &spec)?);
        given.iter().try_for_each(|state| computer.add(state))?;
        load_dconf(&computer, &plan.dconf)?;

        let mut manifest =
            Manifest::new(plan.name.clone(), plan.command.clone(), distribution(system), computer.identity().clone());
        manifest.package = package.and_then(|name| packages.describe(&name));
        (manifest.extra_packages, manifest.readers) = (plan.extra_packages.clone(), plan.readers.clone());
        let start = State::of_folder(&computer.home(), &limits)?;
        let writer = CaptureWriter::create(out, manifest)?;
        let mut session = Self::new(computer, writer, packages, limits, start);
        match session.start_setup(&[]) {
            Ok(()) => Ok(session),
            Err(error) => session.writer.discard().map_or_else(|other| Err(other.into()), |()| Err(error)),
        }
    }

    /// Starts a computer like the one that made the capture in `dir`, to add takes from the same seed.
    pub fn resume(system: &System, dir: &Path, limits: Limits) -> Result<Self, Error> {
        let (writer, capture) = CaptureWriter::reopen(dir)?;
        let (manifest, packages) = (capture.manifest(), Packages::read(system));
        let no_seed = |_| Error::Refused("the capture has no seed\nhint: it was interrupted; capture again".into());
        let seed = capture.state("seed").map_err(no_seed)?;
        if !can_run(system, &manifest.command, [&seed]) {
            return Err(Error::NoApp(manifest.command.first().cloned().unwrap_or_default()));
        }
        let mut spec = Spec::default();
        spec.packages = manifest.packages().map(str::to_owned).collect();
        spec.host = Some(manifest.computer.host.clone()).filter(|host| check_name("a host", host).is_ok());
        let installed = manifest
            .package
            .as_ref()
            .and_then(|it| packages.describe(&it.name).filter(|now| now.version != it.version));
        let mut session = Self::new(Arc::new(Computer::start(system, &spec)?), writer, packages, limits, seed);
        if let Some(now) = installed {
            session.note(format!("Some takes were added with another version of the app, {}.", now.version));
        }
        if !system.sandbox && manifest.computer.sandboxed {
            session.note("Some takes were added with no sandbox, so the app could see the whole machine.".into());
        }
        Ok(session)
    }

    fn new(computer: Arc<Computer>, writer: CaptureWriter, packages: Packages, limits: Limits, start: State) -> Self {
        Self { computer, recording: Recording::default(), writer, packages, limits, start, run: None, fresh: false }
    }
}

/// Whether a command's program is installed, or is among the files that the home is given.
pub(crate) fn can_run<'a>(system: &System, command: &[String], given: impl IntoIterator<Item = &'a State>) -> bool {
    let program = command.first().map_or("", String::as_str);
    system.find(program).is_some()
        || relative_path(program).is_ok_and(|path| given.into_iter().any(|state| state.entries().contains_key(&path)))
}

pub(super) fn load_dconf(computer: &Computer, keys: &BTreeMap<String, String>) -> Result<(), Error> {
    if keys.is_empty() {
        return Ok(());
    }
    let mut load = Program::new(["dconf", "load", "/"]);
    load.stdin = rea_view::dconf_keyfile(keys);
    let output = computer.run(load, Duration::from_secs(30))?;
    if output.code != 0 {
        let hint = "a value is GVariant text, in which a string has its own quotes: \"'like this'\"";
        return Err(Error::Refused(format!(
            "dconf refused the scenario's keys: {}\nhint: {hint}",
            output.stderr.trim()
        )));
    }
    Ok(())
}
