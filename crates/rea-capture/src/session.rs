//! One recording, from the starting files to the sealed capture. Scenarios, people and agents all drive this.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rea_computer::{Computer, Packages, Program, Spec, System, distribution};
use rea_evidence::{
    Activity, Capture, CaptureWriter, Limits, Manifest, Role, State, Step, TaskRecord, Window, check_name,
    relative_path,
};

use crate::lifecycle::{main_window, quit};
use crate::run::Run;
use crate::snapshot::snapshot;
use crate::{Error, Player, Take, check_task_name, ready_window, seed};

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
    /// GVariant text, by full key path.
    pub dconf: BTreeMap<String, String>,
    /// Packages that the app needs but does not depend on.
    pub extra_packages: Vec<String>,
}

impl Plan {
    /// An app in an empty home.
    pub fn new(name: &str, command: Vec<String>) -> Self {
        Self {
            name: name.to_owned(),
            command,
            home: None,
            files: Vec::new(),
            dconf: BTreeMap::new(),
            extra_packages: Vec::new(),
        }
    }
}

/// The player of the run that is being recorded, if one is. A person's input arrives on another thread.
pub(crate) type Recording = Arc<Mutex<Option<Player>>>;

/// A capture that is being recorded.
pub struct Session {
    pub(crate) computer: Arc<Computer>,
    pub(crate) recording: Recording,
    writer: CaptureWriter,
    packages: Packages,
    limits: Limits,
    /// What the next run starts from: the starting files, and later the seed.
    start: State,
    /// The app's last launch, if that went well.
    run: Option<Run>,
    /// Whether the app is running from the seed and has had no input.
    fresh: bool,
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
        manifest.extra_packages = plan.extra_packages.clone();
        let start = State::of_folder(&computer.home(), &limits)?;
        let writer = CaptureWriter::create(out, manifest)?;
        let mut session = Self {
            computer,
            recording: Recording::default(),
            writer,
            packages,
            limits,
            start,
            run: None,
            fresh: false,
        };
        match session.start_setup() {
            Ok(()) => Ok(session),
            Err(error) => session.writer.discard().map_or_else(|other| Err(other.into()), |()| Err(error)),
        }
    }

    fn start_setup(&mut self) -> Result<(), Error> {
        let before = self.writer.store(&self.start)?;
        self.writer.checkpoint(("before", Role::Before, None), &before, None, Activity::default())?;
        self.start = before;
        self.launch(&seed::clean(self.start.clone(), &self.start, &self.manifest().command), None)?;
        self.record()
    }

    /// The computer, for looking at its screen.
    pub fn computer(&self) -> &Arc<Computer> {
        &self.computer
    }

    /// What has been recorded so far.
    pub fn manifest(&self) -> &Manifest {
        &self.writer.manifest
    }

    /// The seed, once it has been taken.
    pub fn seed(&self) -> Option<&State> {
        self.manifest().main_window.as_ref().map(|_| &self.start)
    }

    fn note(&mut self, note: String) {
        if !self.manifest().notes.contains(&note) {
            self.writer.manifest.notes.push(note);
        }
    }

    fn launch(&mut self, state: &State, expected: Option<&Window>) -> Result<(), Error> {
        *self.recording.lock().expect("no holder panics") = None;
        (self.run, self.fresh) = (None, false);
        let program = Program::new(&self.manifest().command);
        let run = Run::start(&self.computer, state, (&program, true), expected, self.limits)?;
        if !run.is_traced {
            self.note("This machine forbids tracing, so the files that the app opened were not recorded.".into());
        }
        self.run = Some(run);
        Ok(())
    }

    fn run(&self) -> Result<&Run, Error> {
        self.run.as_ref().ok_or_else(not_recording)
    }

    fn record(&mut self) -> Result<(), Error> {
        *self.recording.lock().expect("no holder panics") = Some(Player::new(self.computer.clone(), self.limits)?);
        self.fresh = false;
        Ok(())
    }

    /// Performs and records steps, in the setup or in a take.
    pub fn play(&mut self, steps: &[Step]) -> Result<(), Error> {
        self.recording.lock().expect("no holder panics").as_mut().ok_or_else(not_recording)?.play(steps)
    }

    fn stop_recording(&mut self) -> Result<Player, Error> {
        self.recording.lock().expect("no holder panics").take().ok_or_else(not_recording)
    }

    /// Quits the app gently, takes the seed, and proves it by starting the app from it. If the app asks something as
    /// it quits, `ask` is given the question's title and says whether someone will answer in its window.
    pub fn take_seed(&mut self, ask: &mut dyn FnMut(&str) -> bool) -> Result<(), Error> {
        if self.seed().is_some() {
            return Err(Error::Refused("the seed has already been taken".into()));
        }
        let (steps, last_input) = self.stop_recording()?.stop()?;
        let had_main = main_window(&self.computer.screen().windows()?).is_some_and(|main| main.window.kind == "normal");
        // A person's answer to the app's last question must reach it, though it is no step of the setup.
        self.record()?;
        if let Some(note) = quit(&self.computer, ask)? {
            self.note(note);
        }
        let clean = |home| self.writer.store(&seed::clean(home, &self.start, &self.manifest().command));
        let (seed, _) = snapshot(&self.computer, &self.limits, Instant::now(), clean)?;
        let activity = self.run()?.activity(steps, last_input);
        self.note_opened()?;
        self.launch(&seed, None).map_err(|error| error.during("starting from the seed"))?;
        let windows = self.run()?.windows.clone();
        let main = main_window(&windows).filter(|main| main.window.kind == "normal" || !had_main).ok_or_else(|| {
            let hint =
                "change the setup so that the app starts with no question, such as one about a lock or a recovery";
            Error::in_app(&self.computer, "the seed does not start: a dialog holds back the main window".into(), hint)
        })?;
        for title in self.run()?.greetings() {
            self.note(format!(
                "The dialog {title:?} greets every start from the seed. Turn it off in the setup, or every agent has to close it."
            ));
        }
        // One launcher may serve a whole suite, whose parts are packages that depend on it.
        let launcher = self.manifest().package.as_ref().map(|package| package.name.clone()).unwrap_or_default();
        let part = self
            .packages
            .with_window(&main.window.class)
            .filter(|part| self.packages.closure([part.as_str()]).contains(&launcher));
        self.writer.manifest.package =
            part.and_then(|part| self.packages.describe(&part)).or(self.writer.manifest.package.take());
        self.writer.manifest.main_window = Some(main.window.clone());
        let screenshot = self.computer.screen().picture()?.png();
        self.writer.checkpoint(("seed", Role::Seed, None), &seed, Some(&screenshot), activity)?;
        (self.start, self.fresh) = (seed, true);
        Ok(())
    }

    /// Starts the app from the seed, and records what is done to it.
    pub fn begin_take(&mut self) -> Result<(), Error> {
        let expected = ready_window(self.manifest())
            .ok_or_else(|| Error::Refused("a take starts from the seed, which has not been taken".into()))?;
        if !self.fresh {
            self.launch(&self.start.clone(), Some(&expected))?;
        }
        self.record()
    }

    /// Ends the take once its files hold still.
    pub fn end_take(&mut self, role: Role) -> Result<Take, Error> {
        if self.seed().is_none() {
            return Err(not_recording());
        }
        let player = self.stop_recording()?;
        let take = self.run()?.end(player, &self.start, role, &self.writer)?;
        self.note_opened().map(|()| take)
    }

    /// Seals a take into the capture, and returns the name of its checkpoint. `label` tells it from the task's others.
    pub fn keep(&mut self, take: &Take, role: Role, task: &TaskRecord, label: Option<&str>) -> Result<String, Error> {
        check_task_name(&task.name)
            .and(label.map_or(Ok(()), |label| check_name("a take", label)))
            .map_err(Error::Refused)?;
        let base = match (role, label) {
            (Role::Right, _) if !self.manifest().checkpoints.iter().any(|it| it.is_take(&task.name, role)) => {
                task.name.clone()
            }
            (_, Some(label)) => format!("{}.{label}", task.name),
            (Role::Right, None) => format!("{}.again", task.name),
            (Role::Idle, None) => "idle".to_owned(),
            _ => format!("{}.near-miss", task.name),
        };
        let names = (1..).map(|number| if number == 1 { base.clone() } else { format!("{base}-{number}") });
        let mut free =
            names.filter(|name| self.manifest().checkpoints.iter().all(|checkpoint| checkpoint.name != *name));
        let name = free.next().expect("the numbers do not run out");
        if self.manifest().tasks.iter().all(|known| known.name != task.name) {
            self.writer.manifest.tasks.push(task.clone());
        }
        for path in &take.unclosed {
            self.note(format!("The app kept {path} open for writing, so in `{name}` it may be half written."));
        }
        for title in take.left_open.iter().filter(|_| role == Role::Right) {
            self.note(format!("The dialog {title:?} was still open when `{name}` ended. Was the task finished?"));
        }
        let of = Some(task.name.as_str()).filter(|_| role != Role::Idle);
        self.writer.checkpoint((&name, role, of), &take.state, Some(&take.screenshot), take.activity.clone())?;
        Ok(name)
    }

    /// Puts what the app has opened into the manifest.
    fn note_opened(&mut self) -> Result<(), Error> {
        let (opened, programs) = self.computer.take_traced()?;
        self.writer.manifest.opened.extend(opened);
        // A command such as `sh -c` is not the app, but runs it.
        if self.manifest().package.as_ref().is_none_or(|package| self.packages.is_basic(&package.name)) {
            let owners = self.packages.owners(programs.iter().map(String::as_str));
            let app = programs
                .iter()
                .filter_map(|program| owners.get(program.as_str()))
                .find(|name| !self.packages.is_basic(name));
            self.writer.manifest.package = app.and_then(|name| self.packages.describe(name));
        }
        Ok(())
    }

    /// Stops the computer, and marks the capture complete.
    pub fn finish(self) -> Result<Capture, Error> {
        Ok(self.writer.finish()?)
    }

    /// Stops the computer, and removes the capture.
    pub fn discard(self) -> Result<(), Error> {
        Ok(self.writer.discard()?)
    }
}

/// Whether a command's program is installed, or is among the files that the home is given.
pub(crate) fn can_run<'a>(system: &System, command: &[String], given: impl IntoIterator<Item = &'a State>) -> bool {
    let program = command.first().map_or("", String::as_str);
    system.find(program).is_some()
        || relative_path(program).is_ok_and(|path| given.into_iter().any(|state| state.entries().contains_key(&path)))
}

fn not_recording() -> Error {
    Error::Refused("no take is being recorded".into())
}

fn load_dconf(computer: &Computer, keys: &BTreeMap<String, String>) -> Result<(), Error> {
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
