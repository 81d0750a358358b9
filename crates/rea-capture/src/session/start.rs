//! Beginning a recording, or going on with an earlier one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rea_computer::{Computer, Packages, Program, Spec, System, distribution};
use rea_core::{Error, Limits, Progress, check_name, relative_path};
use rea_evidence::{CaptureWriter, Desk, Launch, Manifest, Role, Software, State};

use super::software::{adopt_known, check_installed, named_by, system_of};
use super::{Recording, Session};

/// The app to record, and what its home starts with.
#[derive(Debug, Clone)]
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
    pub readers: Vec<rea_evidence::NamedReader>,
    /// The base, and vendors' packages.
    pub software: Software,
    /// Several apps, in place of `command`.
    pub apps: Vec<Launch>,
    /// Programs with no window, which start first.
    pub services: Vec<Vec<String>>,
    /// The commands that tasks with their own start will run.
    pub(crate) later: Vec<Vec<String>>,
}

/// The folders that a desktop gives a new user, by their keys in `user-dirs.dirs`.
const USUAL_FOLDERS: [(&str, &str); 8] = [
    ("DESKTOP", "Desktop"),
    ("DOCUMENTS", "Documents"),
    ("DOWNLOAD", "Downloads"),
    ("MUSIC", "Music"),
    ("PICTURES", "Pictures"),
    ("PUBLICSHARE", "Public"),
    ("TEMPLATES", "Templates"),
    ("VIDEOS", "Videos"),
];

fn usual_folders() -> [State; 2] {
    let listed = String::from_iter(USUAL_FOLDERS.map(|(key, name)| format!("XDG_{key}_DIR=\"$HOME/{name}\"\n")));
    [State::of_folders(USUAL_FOLDERS.map(|(_, name)| name)), State::of_files([(".config/user-dirs.dirs", listed)])]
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
            software: Software::default(),
            apps: Vec::new(),
            services: Vec::new(),
            later: Vec::new(),
        }
    }

    /// What is to run.
    pub fn desk(&self) -> Desk {
        let own = (!self.command.is_empty() || self.apps.is_empty()).then(|| Launch::at_boot(self.command.clone()));
        Desk {
            apps: self.apps.iter().cloned().chain(own).collect(),
            services: self.services.clone(),
            windows: Vec::new(),
        }
    }

    /// The programs of the apps that start at boot, in words.
    pub fn programs(&self) -> String {
        Vec::from_iter(self.desk().booted().filter_map(|command| command.first().cloned())).join(", ")
    }

    /// `system` on a root that has the plan's packages.
    pub fn provide(&self, system: &System, progress: &dyn Progress) -> Result<System, Error> {
        Ok(self.installed(system, progress)?.0)
    }

    /// The same, and the packages. Where a base is given none, each app that it lacks is taken for a package's name.
    fn installed(&self, system: &System, progress: &dyn Progress) -> Result<(System, Vec<String>), Error> {
        let with =
            |names: &[String]| rea_base::provide(system, &self.software, names.iter().map(String::as_str), progress);
        let (found, desk) = (with(&self.extra_packages)?, self.desk());
        if found.base.is_none() || !self.extra_packages.is_empty() {
            return Ok((found, self.extra_packages.clone()));
        }
        let programs = desk.commands().chain(&self.later).filter_map(|command| command.first());
        let lacking = programs.filter(|it| !it.contains('/') && found.find(it).is_none());
        let lacking = Vec::from_iter(BTreeSet::from_iter(lacking.cloned()));
        Ok((with(&lacking)?, lacking))
    }
}

impl Session {
    /// Starts a computer with the starting files, claims the folder `out`, and starts the app for its setup.
    pub fn begin(system: &System, plan: &Plan, out: &Path, limits: Limits) -> Result<Self, Error> {
        check_name("a capture", &plan.name)?;
        CaptureWriter::check_free(out)?;
        let mut given = Vec::from_iter(plan.home.as_deref().map(|home| State::of_folder(home, &limits)).transpose()?);
        for (source, at) in &plan.files {
            given.push(State::placed(source, &relative_path(at)?, &limits)?);
        }
        given.extend(plan.contents.iter().cloned());
        let ((system, extra_packages), mut desk) = (&plan.installed(system, &())?, plan.desk());
        given.splice(..0, system.base.is_some().then(usual_folders).into_iter().flatten());
        check_installed(system, &desk, &Vec::from_iter(&given))?;
        let packages = Packages::read(system);
        let named = named_by(system, &packages, desk.commands().chain(&plan.later));
        let package = named.iter().find(|(word, _)| Some(word) == desk.focused().first()).map(|it| it.1.clone());
        let others = adopt_known(&named, &packages, &mut desk);
        let mut spec = Spec::default();
        spec.packages.extend(named.iter().map(|it| &it.1).chain(extra_packages).cloned());
        let computer = Arc::new(Computer::start(system, &spec)?);
        given.iter().try_for_each(|state| computer.add(state))?;
        load_dconf(&computer, &plan.dconf)?;

        let mut manifest =
            Manifest::new(plan.name.clone(), Vec::new(), distribution(system), computer.identity().clone());
        manifest.set_desk(desk);
        manifest.package = package.as_ref().and_then(|name| packages.describe(name));
        (manifest.extra_packages, manifest.readers) = (extra_packages.clone(), plan.readers.clone());
        manifest.software =
            Software { base: system.base.as_ref().map(|held| held.base.clone()), ..plan.software.clone() };
        let start = State::of_folder(&computer.home(), &limits)?;
        let writer = CaptureWriter::create(out, manifest)?;
        let mut session = Self::new(computer, writer, packages, limits, start);
        session.note_packages(others);
        match session.start_setup(&[]) {
            Ok(()) => Ok(session),
            Err(error) => session.writer.discard().map_or_else(Err, |()| Err(error)),
        }
    }

    /// Starts a computer like the one that made the capture in `dir`, to add takes from the same seed.
    pub fn resume(system: &System, dir: &Path, limits: Limits) -> Result<Self, Error> {
        Self::resume_with(system, dir, limits, &())
    }

    /// The same, telling `progress` of any base that has to be built.
    pub fn resume_with(system: &System, dir: &Path, limits: Limits, progress: &dyn Progress) -> Result<Self, Error> {
        let (writer, capture) = CaptureWriter::reopen(dir)?;
        let system = &system_of(system, capture.manifest(), progress)?;
        let (manifest, packages) = (capture.manifest(), Packages::read(system));
        let no_seed = |_| Error::input("the capture has no seed").hint("it was interrupted; capture again");
        let seed = capture.state("seed").map_err(no_seed)?;
        check_installed(system, &manifest.desk(), &[&seed])?;
        let mut spec = Spec::default();
        spec.packages = manifest.packages().map(str::to_owned).collect();
        spec.host = Some(manifest.computer.host.clone()).filter(|host| check_name("a host", host).is_ok());
        let installed = manifest
            .package
            .as_ref()
            .and_then(|it| packages.describe(&it.name).filter(|now| now.version != it.version));
        let mut session = Self::new(Arc::new(Computer::start(system, &spec)?), writer, packages, limits, seed);
        for seed in manifest.checkpoints.iter().filter(|it| it.role == Role::Seed) {
            session.seeds.insert(seed.name.clone(), capture.state(&seed.name)?);
        }
        if let Some(now) = installed {
            session.note(format!("Some takes were added with another version of the app, {}.", now.version));
        }
        if !system.sandbox && manifest.computer.sandboxed {
            session.note("Some takes were added with no sandbox, so the app could see the whole machine.".into());
        }
        Ok(session)
    }

    fn new(computer: Arc<Computer>, writer: CaptureWriter, packages: Packages, limits: Limits, start: State) -> Self {
        let (desk, (owner, seeds, task, origins, run)) = (writer.manifest.desk(), Default::default());
        Self {
            computer,
            recording: Recording::default(),
            writer,
            packages,
            limits,
            start,
            desk,
            owner,
            seeds,
            task,
            origins,
            run,
            fresh: false,
        }
    }
}

pub(crate) fn load_dconf(computer: &Computer, keys: &BTreeMap<String, String>) -> Result<(), Error> {
    if keys.is_empty() {
        return Ok(());
    }
    let mut load = Program::new(["dconf", "load", "/"]);
    load.stdin = rea_view::dconf_keyfile(keys);
    let output = computer.run(load, Duration::from_secs(30))?;
    if output.code != 0 {
        let hint = "a value is GVariant text, in which a string has its own quotes: \"'like this'\"";
        return Err(Error::input(format!("dconf refused the scenario's keys: {}", output.stderr.trim())).hint(hint));
    }
    Ok(())
}
