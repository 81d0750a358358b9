//! What any export target is made from: the packages, the apps that start, their seeds, and the tasks.

use std::collections::BTreeSet;

use rea_capture::{check_task_name, ready_windows};
use rea_check::Task;
use rea_computer::System;
use rea_core::{Error, Limits, is_hidden, is_within};
use rea_episodes::Known;
use rea_evidence::{Capture, DCONF_FILE, Desk, Role, State, Window};
use rea_family::Folder;

use crate::audit::audit;
use crate::instances::{self, Variant};
use crate::options::Options;
use crate::owned::owned_paths;
use crate::packages::Installs;
use crate::readers::Needs;
use crate::respell::Respeller;
use crate::seed::{Packer, Respelled, Seed};
use crate::validate::{Validated, strange_paths, validate};

/// One way that the computer can start: a seed, and the apps that run on it.
pub(crate) struct Start {
    /// The task that alone uses this start, or `None` for the start that the other tasks share.
    pub(crate) owner: Option<String>,
    pub(crate) desk: Desk,
    /// The windows that show that each app is ready. A title here needs to match only part of the real title.
    pub(crate) ready: Vec<Window>,
    /// The seed's home, with only the paths that a reset restores.
    pub(crate) state: State,
    pub(crate) seed: Seed,
}

/// A task whose checks judge its own recording rightly, with what its export needs.
pub(crate) struct Proven<'a> {
    pub(crate) validated: Validated<'a>,
    /// The task with all that its verifier needs to know of its takes.
    pub(crate) packed: Task,
    pub(crate) needs: Needs,
    /// The task's name if it has a start of its own, or `None` if it uses the shared start.
    pub(crate) start: Option<String>,
    pub(crate) instances: Vec<Variant>,
    /// What its right takes and examples changed, which its episodes will be compared with.
    pub(crate) known: Option<Known>,
}

impl Proven<'_> {
    /// Whether the task's instances have seeds of their own.
    pub(crate) fn has_varied_seed(&self) -> bool {
        self.instances.first().is_some_and(|variant| variant.seed.is_some())
    }
}

/// A capture and its tasks, validated and packed for export.
pub(crate) struct Environment<'a> {
    pub(crate) capture: &'a Capture,
    pub(crate) installs: Installs,
    /// The paths that a reset restores.
    pub(crate) owned: Vec<String>,
    pub(crate) owns_dconf: bool,
    /// The shared start, followed by the tasks' own starts.
    pub(crate) starts: Vec<Start>,
    pub(crate) tasks: Vec<Proven<'a>>,
    pub(crate) limits: Limits,
    /// The warnings for the author that apply to every export target.
    pub(crate) warnings: Vec<String>,
}

impl<'a> Environment<'a> {
    /// Validates the tasks and packs their seeds. Each of `tasks` is paired with the capture that has its own seed.
    pub(crate) fn of(
        system: &System,
        capture: &'a Capture,
        tasks: &'a [(Task, Capture)],
        options: &Options,
    ) -> Result<Self, Error> {
        let manifest = capture.manifest();
        let limits = options.limits;
        if manifest.main_window.is_none() {
            return Err(Error::input("the capture has no seed").hint("it was interrupted; capture again"));
        }
        let bare_tasks: Vec<&Task> = tasks.iter().map(|(task, _)| task).collect();
        check_names(capture, &bare_tasks)?;

        let mut proven = Vec::new();
        let mut stale_warnings = Vec::new();
        for (task, recording) in tasks {
            let validated = validate(recording, task, &limits)?;
            let start = manifest.own_starts.contains_key(&task.name).then(|| task.name.clone());
            let (instances, warning) = instances::proven(capture, task)?;
            stale_warnings.extend(warning);
            let mut needs = Needs::of(&validated, &limits);
            needs.add_instances(&instances, task)?;
            proven.push(Proven { validated, packed: task.clone(), needs, start, instances, known: None });
        }

        let mut owners = vec![None];
        owners.extend(proven.iter().map(|task| task.start.clone()).filter(Option::is_some));
        let seed_of = |owner: &Option<String>| capture.state(&manifest.seed_of(owner.as_deref().unwrap_or_default()));
        let seeds = owners.iter().map(seed_of).collect::<Result<Vec<_>, _>>()?;
        let roots = owned_roots(capture, &seeds, &proven)?;
        for task in &mut proven {
            task.packed = task.validated.task.packed(&roots)?;
            instances::pack(capture, task.validated.task, &task.packed, &mut task.instances, &roots, limits)?;
            task.validated.check_packed(&task.packed, &limits)?;
        }
        let is_owned = |path: &str| roots.iter().any(|root| is_within(path, root));
        let owns_dconf = is_owned(DCONF_FILE);
        let left_out: Vec<_> = seeds[0].files().filter(|path| !is_owned(path)).collect();
        let mut warnings = capture_warnings(capture, &left_out);

        for task in &mut proven {
            match known_changes(&task.validated, &is_owned, limits) {
                Ok(known) => task.known = Some(known),
                // Grading does not need them, so the bundle is written all the same.
                Err(error) => warnings.push(format!(
                    "Episodes of {} cannot be compared with its demonstration: {}",
                    task.packed.name,
                    error.headline()
                )),
            }
        }

        let respeller = Respeller::new(&manifest.computer);
        let packer = Packer { given: &capture.state("before")?, respeller: &respeller, limits: &limits };
        let mut starts = Vec::<Start>::new();
        for (owner, mut state) in owners.into_iter().zip(seeds) {
            state.retain(|path, _| is_owned(path));
            let seed = match &owner {
                Some(task) => packer.pack_for_task(&state, owns_dconf, task, &starts[0].seed)?,
                None => packer.pack(&state, owns_dconf)?,
            };
            let users: Vec<_> = proven.iter().filter(|task| task.start == owner).map(|task| &task.validated).collect();
            warnings.extend(audit(&state, &manifest.computer, &users, options)?);
            warnings.extend(host_name_warnings(&seed, &users));
            let desk = owner.as_ref().map_or_else(|| manifest.desk(), |task| manifest.own_starts[task].clone());
            starts.push(Start { ready: ready_windows(&desk, &manifest.computer), owner, desk, state, seed });
        }
        for variant in proven.iter_mut().flat_map(|task| &mut task.instances) {
            let Some(files) = &mut variant.own_files else { continue };
            files.retain(|path, _| is_owned(path));
            audit(files, &manifest.computer, &[], options)?;
            variant.seed = Some(packer.pack(files, files.entries().contains_key(DCONF_FILE))?);
        }
        warnings.extend(stale_warnings);
        warnings.extend(strange_paths(capture, &bare_tasks)?);
        let mut seen = BTreeSet::new();
        warnings.retain(|warning| seen.insert(warning.clone()));

        let nameable = roots.iter().filter(|root| is_nameable(root));
        let owned = nameable.map(|root| respeller.respell_name(root).0).collect();
        let for_checks = proven.iter().flat_map(|task| &task.needs.packages).map(String::as_str);
        let installs = Installs::of(system, capture, options, for_checks, owns_dconf)?;
        Ok(Self { capture, installs, owned, owns_dconf, starts, tasks: proven, limits, warnings })
    }

    /// Whether any task expects a reply from the agent. If so, every task offers one, so that none gives itself away.
    pub(crate) fn takes_replies(&self) -> bool {
        self.tasks.iter().any(|proven| proven.validated.task.expected().is_some())
    }

    pub(crate) fn reads_images(&self) -> bool {
        self.tasks.iter().any(|proven| proven.packed.reads_images())
    }

    /// The names of the tasks that are not ready.
    pub(crate) fn unreviewed(&self) -> Vec<String> {
        let tasks = self.tasks.iter().map(|proven| proven.validated.task);
        tasks.filter(|task| !task.open.is_empty()).map(|task| task.name.clone()).collect()
    }

    /// Whether every start runs the same single app.
    pub(crate) fn is_one_app(&self) -> bool {
        let shared = &self.starts[0];
        let is_alike = |start: &Start| start.desk.apps == shared.desk.apps && start.ready == shared.ready;
        self.starts.iter().all(|start| start.desk.is_plain() && is_alike(start))
    }
}

/// Describes a task's demonstration, its other right takes, and its examples that pass.
fn known_changes(validated: &Validated<'_>, is_owned: &dyn Fn(&str) -> bool, limits: Limits) -> Result<Known, Error> {
    let Validated { task, capture, take, end, .. } = validated;
    let mut right = vec![end.clone()];
    for other in capture.takes(validated.recorded_as(), Role::Right) {
        if other.name != take.name && !other.is_experiment() {
            right.push(capture.state(&other.name)?);
        }
    }
    let values = Folder::of(capture, &task.name).family()?.map(|family| family.recorded).unwrap_or_default();
    let is_shipped = |path: &str| is_owned(path) || !is_hidden(path);
    Known::of(task, &capture.state("seed")?, &right, &values, &is_shipped, limits)
}

/// Returns the paths that a reset restores, taking the seeds and checks of the tasks' instances into account too.
fn owned_roots(capture: &Capture, seeds: &[State], tasks: &[Proven<'_>]) -> Result<Vec<String>, Error> {
    let mut seeds = seeds.to_vec();
    let mut checked = BTreeSet::new();
    for proven in tasks {
        checked.extend(proven.validated.task.files());
        for variant in &proven.instances {
            seeds.extend(variant.own_files.clone());
            checked.extend(variant.checked.iter().map(String::as_str));
        }
    }
    owned_paths(capture, &seeds, &checked)
}

/// Whether agentenv's data calls can name `path`. One with a backslash, a control character or bytes that are not UTF-8
/// cannot be named, though it is still part of the seed.
fn is_nameable(path: &str) -> bool {
    !path.contains(|letter: char| letter == '\\' || letter.is_control() || letter >= '\u{10ff00}')
}

/// Returns a warning for each file of the seed that holds the host name and is checked by one of `tasks`.
fn host_name_warnings(seed: &Seed, tasks: &[&Validated<'_>]) -> Vec<String> {
    let mut warnings = Vec::new();
    for Respelled { path, has_host } in &seed.respelled {
        if *has_host && tasks.iter().any(|validated| validated.task.files().contains(path.as_str())) {
            warnings.push(format!(
                "The checked file {path} holds the computer's host name, which differs at every boot. No check may \
                 depend on it."
            ));
        }
    }
    warnings
}

fn check_names(capture: &Capture, tasks: &[&Task]) -> Result<(), Error> {
    if tasks.is_empty() {
        return Err(Error::input("there is no task to export")
            .cli_hint(format!("run `rea draft {}`, or pass --task FILE", capture.dir().display())));
    }
    let mut names = BTreeSet::new();
    for Task { name, prompt, .. } in tasks {
        check_task_name(name)?;
        if !names.insert(name) || prompt.trim().is_empty() {
            return Err(Error::input(format!("the task {name} needs a prompt, and a name that no other task has")));
        }
    }
    Ok(())
}

/// Returns the warnings about how the capture was made. `left_out` lists the seed's files that are not exported.
fn capture_warnings(capture: &Capture, left_out: &[&str]) -> Vec<String> {
    let manifest = capture.manifest();
    let mut warnings = Vec::new();
    if !manifest.complete {
        warnings.push("The recording failed or was interrupted, so only its finished takes are here.".into());
    }
    if !manifest.computer.sandboxed {
        warnings.push("The capture was made with no sandbox, so the app could see the whole machine.".into());
    }
    if let [first, rest @ ..] = left_out {
        let others = if rest.is_empty() { String::new() } else { format!(" or {} other hidden files", rest.len()) };
        warnings.push(format!("The app never opened {first}{others}, which the seed therefore leaves out."));
    }
    warnings.extend(capture.manifests().flat_map(|manifest| manifest.notes.clone()));
    warnings
}
