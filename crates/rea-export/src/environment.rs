//! All that any target is made from: what is installed, what starts, from which seed, and the tasks that are set there.

use std::collections::BTreeSet;

use rea_capture::{check_task_name, ready_windows};
use rea_check::Task;
use rea_computer::System;
use rea_core::{Error, Limits, is_within};
use rea_evidence::{Capture, DCONF_FILE, Desk, State, Window};

use crate::instances::{self, Variant};
use crate::packages::Installs;
use crate::readers::Needs;
use crate::respell::Respeller;
use crate::seed::{self, Seed};
use crate::validate::{Validated, strange_paths, validate};
use crate::{Options, audit};

/// One way that the computer can start.
pub(crate) struct Start {
    /// The task whose own it is. With none, it is the one that the other tasks share.
    pub(crate) owner: Option<String>,
    pub(crate) desk: Desk,
    /// What shows that each app is ready. A title is a part of a title.
    pub(crate) ready: Vec<Window>,
    /// The owned paths of its home.
    pub(crate) state: State,
    pub(crate) seed: Seed,
}

/// A task that judges its own recording rightly.
pub(crate) struct Proven<'a> {
    pub(crate) validated: Validated<'a>,
    pub(crate) needs: Needs,
    /// The owner of its start.
    pub(crate) start: Option<String>,
    /// Its instances, each with how its seed differs, if it does.
    pub(crate) instances: Vec<(Variant, Option<Seed>)>,
}

pub(crate) struct Environment<'a> {
    pub(crate) capture: &'a Capture,
    pub(crate) installs: Installs,
    /// The paths that a reset restores.
    pub(crate) owned: Vec<String>,
    pub(crate) owns_dconf: bool,
    /// The shared one is first.
    pub(crate) starts: Vec<Start>,
    pub(crate) tasks: Vec<Proven<'a>>,
    pub(crate) limits: Limits,
    /// What its author should know, whatever the target.
    pub(crate) warnings: Vec<String>,
}

impl<'a> Environment<'a> {
    /// Each of `tasks` comes with the capture as it has that.
    pub(crate) fn of(
        system: &System,
        capture: &'a Capture,
        tasks: &'a [(Task, Capture)],
        options: &Options,
    ) -> Result<Self, Error> {
        let (manifest, limits) = (capture.manifest(), options.limits);
        if manifest.main_window.is_none() {
            return Err(Error::input("the capture has no seed").hint("it was interrupted; capture again"));
        }
        check_names(capture, tasks.iter().map(|(task, _)| task))?;
        let mut outdated = Vec::new();
        let prove = |(task, own): &'a (Task, Capture)| {
            let validated = validate(own, task, &limits)?;
            let start = manifest.own_starts.contains_key(&task.name).then(|| task.name.clone());
            let (variants, warning) = instances::proven(capture, task)?;
            let needs = Needs::of(&validated, own, &limits).with_those_of(&variants, task)?;
            outdated.extend(warning);
            Ok::<_, Error>(Proven {
                needs,
                validated,
                start,
                instances: variants.into_iter().map(|it| (it, None)).collect(),
            })
        };
        let mut proven = tasks.iter().map(prove).collect::<Result<Vec<_>, _>>()?;

        let owners =
            Vec::from_iter([None].into_iter().chain(proven.iter().filter_map(|it| it.start.clone().map(Some))));
        let seed_of = |owner: &Option<String>| capture.state(&manifest.seed_of(owner.as_deref().unwrap_or_default()));
        let seeds = owners.iter().map(seed_of).collect::<Result<Vec<_>, _>>()?;
        let variants = || proven.iter().flat_map(|task| &task.instances).map(|(variant, _)| variant);
        let all_seeds = Vec::from_iter(seeds.iter().chain(variants().filter_map(|it| it.own_files.as_ref())).cloned());
        let checked = variants().flat_map(|it| &it.checked).map(String::as_str);
        let checked = BTreeSet::from_iter(tasks.iter().flat_map(|(task, _)| task.files()).chain(checked));
        let roots = seed::owned_paths(capture, &all_seeds, checked.into_iter())?;
        let (is_owned, respeller) =
            (|path: &str| roots.iter().any(|root| is_within(path, root)), Respeller::new(&manifest.computer));
        let (owns_dconf, mut starts) = (is_owned(DCONF_FILE), Vec::<Start>::new());
        let mut warnings = capture_warnings(capture, &Vec::from_iter(seeds[0].files().filter(|path| !is_owned(path))));
        for (owner, mut state) in owners.into_iter().zip(seeds) {
            state.retain(|path, _| is_owned(path));
            let own = Vec::from_iter(proven.iter().filter(|it| it.start == owner).map(|it| &it.validated));
            let shared = owner.as_deref().zip(starts.first().map(|first| &first.seed));
            let seed = seed::pack(&state, &capture.state("before")?, &respeller, (owns_dconf, shared), &limits)?;
            warnings.extend(audit::audit(&state, &manifest.computer, &own, options)?);
            let is_checked = |path: &str| own.iter().any(|it| it.task.files().contains(path));
            let on_host = seed.respelled.iter().filter(|(path, host)| *host && is_checked(path));
            warnings.extend(on_host.map(|(path, _)| format!("The checked file {path} holds the computer's host name, which differs at every boot. No check may depend on it.")));
            let desk = owner.as_ref().map_or_else(|| manifest.desk(), |task| manifest.own_starts[task].clone());
            starts.push(Start { ready: ready_windows(&desk, &manifest.computer), owner, desk, state, seed });
        }
        let given = capture.state("before")?;
        for (variant, packed) in proven.iter_mut().flat_map(|task| &mut task.instances) {
            let Some(own) = &mut variant.own_files else { continue };
            own.retain(|path, _| is_owned(path));
            audit::audit(own, &manifest.computer, &[], options)?;
            *packed =
                Some(seed::pack(own, &given, &respeller, (own.entries().contains_key(DCONF_FILE), None), &limits)?);
        }
        warnings.extend(outdated);
        warnings.extend(strange_paths(capture, tasks.iter().map(|(task, _)| task))?);
        let mut said = BTreeSet::new();
        warnings.retain(|warning| said.insert(warning.clone()));

        // No data call can name the others, but they are seeded all the same.
        let is_odd = |letter: char| letter == '\\' || letter.is_control() || letter >= '\u{10ff00}';
        let owned = roots
            .iter()
            .filter(|root| !root.contains(is_odd))
            .map(|root| seed::respell_name(&respeller, root).0)
            .collect();
        let for_checks = proven.iter().flat_map(|task| &task.needs.packages).map(String::as_str);
        let installs = Installs::of(system, capture, options, for_checks, owns_dconf)?;
        Ok(Self { capture, installs, owned, owns_dconf, starts, tasks: proven, limits, warnings })
    }

    /// Whether any task asks the agent to say something. Every task then offers that, so that none gives itself away.
    pub(crate) fn takes_replies(&self) -> bool {
        self.tasks.iter().any(|it| it.validated.task.expected().is_some())
    }

    pub(crate) fn reads_images(&self) -> bool {
        self.tasks.iter().any(|it| it.validated.task.reads_images())
    }

    /// Whether every start is the same one app.
    pub(crate) fn is_one_app(&self) -> bool {
        let first = &self.starts[0];
        self.starts
            .iter()
            .all(|it| it.desk.is_plain() && (&it.desk.apps, &it.ready) == (&first.desk.apps, &first.ready))
    }
}

fn check_names<'a>(capture: &Capture, tasks: impl Iterator<Item = &'a Task>) -> Result<(), Error> {
    let mut names = Vec::new();
    for Task { name, prompt, .. } in tasks {
        check_task_name(name)?;
        if names.contains(name) || prompt.trim().is_empty() {
            return Err(Error::input(format!("the task {name} needs a prompt, and a name that no other task has")));
        }
        names.push(name.clone());
    }
    if names.is_empty() {
        return Err(Error::input("there is no task to export")
            .cli_hint(format!("run `rea draft {}`, or pass --task FILE", capture.dir().display())));
    }
    Ok(())
}

fn capture_warnings(capture: &Capture, left_out: &[&str]) -> Vec<String> {
    let manifest = capture.manifest();
    let warnings = [
        (!manifest.complete).then(|| "The recording was interrupted, so only its finished takes are here.".into()),
        (!manifest.computer.sandboxed)
            .then(|| "The capture was made with no sandbox, so the app could see the whole machine.".into()),
        left_out.first().map(|first| {
            format!(
                "The app never opened {first}{}, which the seed therefore leaves out.",
                match left_out.len() {
                    1 => String::new(),
                    count => format!(" or {} other hidden files", count - 1),
                }
            )
        }),
    ];

    warnings.into_iter().flatten().chain(capture.manifests().flat_map(|it| it.notes.clone())).collect()
}
