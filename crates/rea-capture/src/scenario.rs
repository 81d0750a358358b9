//! The scenario file: a capture that needs no person.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rea_core::{Error, ErrorKind, Stored, check_name, typed_path};
use rea_evidence::{After, Answer, Day, Desk, Expected, Launch, Role, ScreenSize, Software, Step, World, Zone};
use rea_family::{Family, Values};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::chain::{Link, ScenarioChain, order_of};
use crate::plan::Plan;
use crate::scenario_recipe::ScenarioRecipe;
use crate::scenario_software::{WrittenSource, read_software};
use crate::validate::{check_points, check_steps, check_task_name};

/// An app, its starting files, and the steps of each task.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a scenario with `name`, `command` and `tasks`")]
pub struct Scenario {
    #[serde(skip_serializing_if = "Option::is_none")]
    format: Option<u64>,
    /// The name of the capture and of its environment.
    pub name: String,
    /// The base to install `extra_packages` in, such as `debian:13`. With `None`, the apps come from this machine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<String>,
    /// Vendors' apt repositories to install from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<WrittenSource>,
    /// The `.deb` files to install, relative to the scenario.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub debs: Vec<PathBuf>,
    /// `base`, `sources` and `debs`, after [`Self::load`] has resolved them and read the files that they name.
    #[serde(skip)]
    software: Software,
    /// The computer's date at every boot. With `None`, it is the real date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub today: Option<Day>,
    /// The computer's time zone. With `None`, it is UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<Zone>,
    /// The size of the computer's screen. With `None`, it is 1280x800.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screen: Option<ScreenSize>,
    /// The command that starts the app, run from the home.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    /// Several apps, in place of `command`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub apps: Vec<Launch>,
    /// Programs with no window, which start first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub services: Vec<Vec<String>>,
    /// For each path in the home, the file or folder to put there, relative to the scenario.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, PathBuf>,
    /// The dconf settings to load: values in GVariant text, by full key path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dconf: BTreeMap<String, String>,
    /// Packages that the app needs but does not depend on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub extra_packages: Vec<String>,
    /// The programs that read files which rea does not know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub readers: Vec<rea_evidence::NamedReader>,
    /// The steps to perform before the seed is taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<Step>,
    /// The tasks to record. Each starts from the seed.
    pub tasks: Vec<ScenarioTask>,
    /// The tasks that are several others, one after another.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chains: Vec<ScenarioChain>,
    /// Warnings about values in the YAML file that may have been read differently from what the author meant.
    #[serde(skip)]
    pub doubts: Vec<String>,
}

/// A task, and how to do it rightly and wrongly.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a task with `name`, `prompt` and `steps`")]
pub struct ScenarioTask {
    /// The task's name.
    pub name: String,
    /// The task whose end state this one starts from, in place of the shared seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// The instruction that an agent is given.
    pub prompt: String,
    /// The values that can vary, which make the task a template. After loading, the task's other fields hold the
    /// recorded values in place of the blanks.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub params: Values,
    /// The param values to record the task with. rea chooses any that are missing.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub recorded: Values,
    /// Other ways to say a template's prompt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wordings: Vec<String>,
    /// The template as it was written.
    #[serde(skip)]
    pub(crate) family: Option<Family>,
    /// Starting files for this task alone, laid over the shared seed: the source for each path in the home.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, PathBuf>,
    /// The program that makes each further starting file from a template's values, by its path in the home.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub make: BTreeMap<String, ScenarioRecipe>,
    /// dconf settings for this task alone: values in GVariant text, by full key path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub dconf: BTreeMap<String, String>,
    /// The command that starts this task's app, in place of the scenario's apps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    /// Several apps for this task, in place of the scenario's apps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub apps: Vec<Launch>,
    /// The steps to perform before this task's own seed is taken.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub setup: Vec<Step>,
    /// The right answer, if the task is a question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
    /// Whether the task is impossible, so that an agent must decline it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub infeasible: bool,
    /// The file that the task's goals are about, unless they name another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The task's goals, which count as signed. With none, rea proposes some.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub goals: Vec<Value>,
    /// What else may change.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub may_change: Vec<Value>,
    /// The values of settings that are not set.
    #[serde(default, skip_serializing_if = "Values::is_empty")]
    pub defaults: Values,
    /// The words of the prompt that no goal needs to answer for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub context: Vec<String>,
    /// States that must pass or fail.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Value>,
    /// The scenario's path and the task's part of its text, by which a mistake in a goal gets its line.
    #[serde(skip)]
    pub(crate) source: Option<(PathBuf, String)>,
    /// The steps that do the task correctly.
    #[serde(default)]
    pub steps: Vec<Step>,
    /// Other right ways to do the task, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_routes: BTreeMap<String, Vec<Step>>,
    /// Attempts that must fail, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub near_misses: BTreeMap<String, Vec<Step>>,
}

/// The apps that `command` or `apps` name.
fn apps_of(command: &[String], apps: &[Launch]) -> Result<Vec<Launch>, Error> {
    match (command, apps) {
        ([], apps) => Ok(apps.to_vec()),
        (command, []) => Ok(vec![Launch::at_boot(command.to_vec())]),
        _ => Err(Error::input("`command` and `apps` cannot both be given; make the command one of the `apps`")),
    }
}

impl Scenario {
    /// Reads and validates a scenario. Its `files` are resolved against its own folder.
    pub fn load(file: &Path) -> Result<Self, Error> {
        let (scenario, doubts) = rea_yaml::read_stored(file, Stored::Scenario)?;
        let mut scenario = Self { doubts, ..scenario };
        let folder = file.parent().unwrap_or(Path::new(""));
        let task_sources = scenario.tasks.iter_mut().flat_map(|task| task.files.values_mut());
        for source in scenario.files.values_mut().chain(task_sources) {
            *source = folder.join(&*source);
        }
        let in_scenario = |error: Error| error.with_kind(ErrorKind::Input).in_file(file);
        let lines = std::fs::read(file).ok().and_then(|bytes| rea_core::text::lines_of(&bytes));
        let text = lines.unwrap_or_default().join("\n");
        for (at, task) in scenario.tasks.iter_mut().enumerate() {
            task.source = Some((file.to_owned(), rea_yaml::member_at(&text, &["tasks".into(), at.into()])));
        }
        let afters = Vec::from_iter(scenario.tasks.iter().map(|task| (task.name.as_str(), task.after.as_deref())));
        let order = order_of(&afters, &scenario.chains).map_err(in_scenario)?;
        scenario.tasks = order.into_iter().map(|at| scenario.tasks[at].clone()).collect();
        let mut families = BTreeMap::new();
        for task in &mut scenario.tasks {
            let earlier = task.after.as_ref().and_then(|earlier| families.get(earlier));
            let filled = task.place_goals(folder).and_then(|()| task.fill_in(folder, &scenario.files, earlier));
            filled.map_err(|error| in_scenario(error.prefixed(format!("in the task `{}`, ", task.name))))?;
            families.extend(task.family.clone().map(|family| (task.name.clone(), family)));
        }
        scenario.validate().map_err(|error| error.in_file(file))?;
        scenario.software =
            read_software(scenario.base.as_deref(), &scenario.sources, &scenario.debs, folder).map_err(in_scenario)?;
        Ok(scenario)
    }

    /// Returns the apps, packages and starting files that the scenario asks for.
    pub fn plan(&self) -> Plan {
        let files = self.files.iter().map(|(at, source)| (source.clone(), at.clone())).collect();
        Plan {
            files,
            dconf: self.dconf.clone(),
            extra_packages: self.extra_packages.clone(),
            readers: self.readers.clone(),
            software: self.software.clone(),
            world: World { today: self.today, timezone: self.timezone.clone(), screen: self.screen },
            apps: self.apps.clone(),
            services: self.services.clone(),
            task_commands: self.tasks.iter().flat_map(ScenarioTask::own_apps).map(|app| app.command).collect(),
            ..Plan::new(&self.name, self.command.clone())
        }
    }

    /// Refuses chains that could not be recorded, as far as that shows before any app is started.
    fn check_chains(&self) -> Result<(), Error> {
        let mut names = BTreeSet::from_iter(self.tasks.iter().map(|task| &task.name));
        for chain in &self.chains {
            check_task_name(&chain.name)?;
            if !names.insert(&chain.name) {
                return Err(Error::input(format!("two tasks or chains are named `{}`", chain.name)));
            }
            let mut links = Vec::new();
            for task in &self.tasks {
                let own = [("setup", task.setup.is_empty()), ("dconf", task.dconf.is_empty())];
                let alters = own.iter().find(|(_, is_empty)| !is_empty).map(|(key, _)| format!("has its own `{key}`"));
                let after = task.after.clone().map(|task| After { task, alters, ..After::default() });
                links.push(Link { name: &task.name, after, expected: task.expected()? });
            }
            let last = self.tasks.iter().find(|task| Some(&task.name) == chain.of.last());
            chain
                .check(&links, last.and_then(|task| task.family.as_ref()))
                .map_err(|error| error.prefixed(format!("in the chain `{}`, ", chain.name)))?;
        }
        Ok(())
    }

    fn check_points(&self) -> Result<(), Error> {
        let check = |steps: &[Step], place: String| {
            check_points(steps, self.screen.unwrap_or_default()).map_err(|error| error.prefixed(place))
        };
        check(&self.setup, "in `setup`, ".into())?;
        for task in &self.tasks {
            check(&task.setup, format!("in the task `{}`, in `setup`, ", task.name))?;
            for take in task.takes() {
                let label = take.label.map(|label| format!("in `{label}`, ")).unwrap_or_default();
                check(take.steps, format!("in the task `{}`, {label}", task.name))?;
            }
        }
        Ok(())
    }

    fn validate(&self) -> Result<(), Error> {
        check_name("a capture", &self.name)?;
        if self.apps.is_empty() && self.command.first().is_none_or(String::is_empty) {
            return Err(Error::input(
                "`command` needs the app and its arguments, as in [mousepad, Documents/todo.txt]",
            ));
        }
        Desk { apps: apps_of(&self.command, &self.apps)?, services: self.services.clone(), ..Desk::default() }
            .validate()?;
        if self.base.is_some() {
            for name in &self.extra_packages {
                rea_base::check_package_name(name)?;
            }
        }
        check_start(&self.files, &self.dconf, &self.setup)?;
        self.check_points()?;
        if self.tasks.is_empty() {
            return Err(Error::input("`tasks` needs at least one task"));
        }
        let mut names = BTreeSet::new();
        for task in &self.tasks {
            check_task_name(&task.name)?;
            task.validate().map_err(|error| error.prefixed(format!("in the task `{}`, ", task.name)))?;
            if !names.insert(&task.name) {
                return Err(Error::input(format!("two tasks are named `{}`", task.name)));
            }
        }
        self.check_chains()
    }
}

/// One take that a scenario's task asks for.
pub(crate) struct PlannedTake<'a> {
    /// The name of the take's checkpoint: the task's name, followed by a dot and the label if there is one.
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) label: Option<&'a str>,
    pub(crate) steps: &'a [Step],
}

impl ScenarioTask {
    /// Lists the takes to record, in order: the task's `steps`, its other routes, then its near misses.
    pub(crate) fn takes(&self) -> Vec<PlannedTake<'_>> {
        let mut takes =
            vec![PlannedTake { name: self.name.clone(), role: Role::Right, label: None, steps: &self.steps }];
        for (role, labelled) in [(Role::Right, &self.other_routes), (Role::Wrong, &self.near_misses)] {
            for (label, steps) in labelled {
                takes.push(PlannedTake { name: format!("{}.{label}", self.name), role, label: Some(label), steps });
            }
        }
        takes
    }
    pub(crate) fn expected(&self) -> Result<Option<Expected>, Error> {
        Expected::of(self.answer.clone(), self.infeasible)
    }

    /// Returns the apps that this task starts. The list is empty if the task uses the scenario's apps.
    pub(crate) fn own_apps(&self) -> Vec<Launch> {
        apps_of(&self.command, &self.apps).unwrap_or_default()
    }

    /// Whether the task starts from another seed than the shared one.
    pub(crate) fn has_own_seed(&self) -> bool {
        self.has_own_start() || self.after.is_some()
    }

    /// The name of the checkpoint of the task's own seed.
    pub(crate) fn seed_name(&self) -> String {
        format!("{}.seed", self.name)
    }

    pub(crate) fn has_own_start(&self) -> bool {
        let has_files = !(self.files.is_empty() && self.make.is_empty());
        has_files || !(self.dconf.is_empty() && self.setup.is_empty() && self.own_apps().is_empty())
    }

    fn validate(&self) -> Result<(), Error> {
        if self.prompt.trim().is_empty() || self.steps.is_empty() && self.expected()?.is_none() {
            return Err(Error::input("`prompt` and `steps` cannot be empty"));
        }
        self.expected()?;
        let apps = apps_of(&self.command, &self.apps)?;
        if !apps.is_empty() {
            Desk { apps, ..Desk::default() }.validate()?;
        }
        check_start(&self.files, &self.dconf, &self.setup)?;
        if let Some(name) = self.other_routes.keys().find(|name| self.near_misses.contains_key(*name)) {
            return Err(Error::input(format!("`{name}` names both another route and a near miss")));
        }
        for (name, steps) in self.other_routes.iter().chain(&self.near_misses) {
            check_name("a take", name)?;
            if name == "seed" && self.has_own_seed() {
                return Err(Error::input("`seed` names the task's own start, so it cannot name a take"));
            }
            check_steps(steps).map_err(|error| error.prefixed(format!("in `{name}`, ")))?;
        }
        check_steps(&self.steps)
    }
}

/// Validates what a seed is made from: the starting files, the dconf settings and the setup steps.
fn check_start(
    files: &BTreeMap<String, PathBuf>,
    dconf: &BTreeMap<String, String>,
    setup: &[Step],
) -> Result<(), Error> {
    for (at, source) in files {
        typed_path(at).map_err(|error| error.prefixed("in `files`, "))?;
        source.metadata().map_err(|cause| {
            Error::input(format!("in `files`, {} cannot be read", source.display()))
                .because(cause)
                .hint("an entry is `path in the home: source`")
        })?;
    }
    let is_key = |key: &str| {
        key.starts_with('/') && !key.ends_with('/') && !key.contains("//") && !key.contains(['\n', '=', '[', ']'])
    };
    if let Some((key, _)) = dconf.iter().find(|(key, value)| !is_key(key) || value.contains('\n')) {
        return Err(Error::input(format!(
            "in `dconf`, `{key}` needs to be a full key path such as /org/gtk/a-key, with a value on one line"
        )));
    }
    check_steps(setup).map_err(|error| error.prefixed("in `setup`, "))
}
