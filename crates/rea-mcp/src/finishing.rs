//! From the takes to a witnessed bundle.

use std::path::PathBuf;

use rea_build::{Drafted, Drafting, Review, Varied, Varying, load_tasks, lock_experiments};
use rea_bundle::{Bundle, Stage};
use rea_core::{Error, Purpose};
use rea_evidence::Capture;
use rea_export::Options;
use rea_family::Folder;
use rea_tools::{Call, ToolReply};
use serde_json::{Map, Value, json};

use crate::arguments;
use crate::workshop::{Work, reply};

fn describe(drafted: &Drafted) -> Value {
    let check = |check: &rea_check::Check| {
        format!("{} {}: {}", check.role(), check.id, check.description.as_deref().unwrap_or_default())
    };
    let misjudged: Vec<_> = drafted.trials.iter().filter(|trial| !trial.agrees()).collect();
    json!({
        "task": drafted.task.name, "status": drafted.status, "questions": drafted.questions,
        "checks": Vec::from_iter(drafted.task.checks.iter().map(check)),
        "states_tried": drafted.trials.len(), "misjudged": misjudged, "warnings": drafted.warnings,
        "needed_packages": drafted.needed_packages,
    })
}

/// A stage of a witness in words, and then what gave each near miss away.
fn rows(stage: &Stage) -> Vec<String> {
    let verdict = match &stage.problem {
        Some(problem) => format!(", which is WRONG: {problem}"),
        None if stage.outcome == stage.expected => ", as it should".into(),
        None => String::new(),
    };
    let caught = stage.states.iter().filter_map(|state| {
        let (name, check) = (state.name.split_once(' ')?.1, state.checks.iter().find(|check| !check.passed)?);
        Some(format!("- {name} fails {}, which found {}", check.id, check.found))
    });
    [format!("{}: {}{verdict}", stage.stage, stage.outcome)].into_iter().chain(caught).collect()
}

impl Work {
    pub(crate) fn task_file(&self, task: &str) -> Result<PathBuf, Error> {
        rea_capture::check_task_name(task).map_err(|why| why.only_hint("give another `task`"))?;
        Ok(self.capture_dir()?.join(format!("tasks/{task}.yaml")))
    }

    /// Stops the computer, unless that would lose work, and opens its capture.
    fn sealed(&mut self) -> Result<Capture, Error> {
        let dir = self.capture_dir()?;
        if self.take.is_some() {
            return Err(self.out_of_order("a take is open").only_hint("call end_take to keep it, or stop to drop it"));
        }
        if Capture::open(&dir)?.manifest().tasks.is_empty() {
            return Err(self.out_of_order("no task has been recorded"));
        }
        self.stop_computer()?;
        Capture::open(&dir)
    }

    pub(crate) fn draft(&mut self, it: arguments::Draft, call: &Call) -> Result<ToolReply, Error> {
        let (capture, mut drafting) = (self.sealed()?, Drafting::default());
        if it.prompt.is_some() && it.task.is_none() && capture.manifest().tasks.len() > 1 {
            return Err(Error::input("a `prompt` is for one task").hint("name it with `task`"));
        }
        (drafting.only, drafting.prompt, drafting.limits) = (it.task.as_deref(), it.prompt.as_deref(), self.limits);
        drafting.experiments = Some(&self.system).filter(|_| !it.no_experiments);
        let drafts = drafting.run(capture.dir(), call)?;
        self.unexported = true;
        self.undrafted.retain(|task| drafts.iter().all(|drafted| drafted.task.name != *task));
        let next = if drafts.iter().all(Drafted::agrees) && drafts.iter().any(|it| !it.questions.is_empty()) {
            "call answer, with a choice for each question as the prompt means it"
        } else if drafts.iter().all(Drafted::agrees) {
            "if the goals say what the prompt asks, call export. Mend a warning with a better `prompt` or a new take"
        } else {
            "a recorded take is misjudged: see it with diff, then record the task again with `replace`, or revise_checks"
        };
        Ok(reply(json!({"tasks": Vec::from_iter(drafts.iter().map(describe))}), next))
    }

    fn drafted_file(&self, task: &str) -> Result<PathBuf, Error> {
        let file = self.task_file(task)?;
        if !file.exists() || self.undrafted.contains(task) {
            let problem = format!("the task {task} has no checks that were drafted since its last take");
            return Err(self.out_of_order(&problem).only_hint("call draft"));
        }
        Ok(file)
    }

    pub(crate) fn answer(&mut self, it: arguments::Answer) -> Result<ToolReply, Error> {
        let mut review = Review::open(&self.drafted_file(&it.task)?, Vec::new(), &self.limits)?;
        review.answer(&Vec::from_iter(it.answers)).map_err(|error| error.or_hint("mend that, and call again"))?;
        self.unexported = true;
        let (questions, ids) = (review.questions(), Vec::from_iter(review.task().checks.iter().map(|check| &check.id)));
        let next = if questions.is_empty() { "call export" } else { "call answer for the rest" };
        Ok(reply(json!({"questions": questions, "checks": ids}), next))
    }

    pub(crate) fn revise_checks(&mut self, it: arguments::ReviseChecks) -> Result<ToolReply, Error> {
        let mut review = Review::open(&self.drafted_file(&it.task)?, Vec::new(), &self.limits)?;
        if it.put.is_empty() && it.discard.is_empty() {
            let task = review.task().for_grading();
            let next = "call again with `put` or `discard`, or call export";
            return Ok(reply(json!({"checks": task.checks, "lookups": task.lookups}), next));
        }
        let put: Vec<_> = it.put.iter().map(|check| check.id.clone()).collect();
        review.revise(it.put, &it.discard).map_err(|error| error.or_hint("mend that, and call again"))?;
        self.unexported = true;
        let finds = |id: &String| {
            let seen = review.card(id)?.seen.into_iter().take(2);
            let words = |it: rea_build::StateVerdict| {
                format!("{} on {}: {}", if it.passed { "holds" } else { "fails" }, it.state, it.found)
            };
            Ok((id.clone(), seen.map(words).collect()))
        };
        let finds =
            put.iter().filter(|id| !it.discard.contains(id)).map(finds).collect::<Result<Map<_, _>, Error>>()?;
        let wrongly = |(state, is_right)| format!("{state} wrongly {}", if is_right { "fails" } else { "passes" });
        let misjudged: Vec<_> = review.misjudged()?.into_iter().map(wrongly).collect();
        let next = if misjudged.is_empty() { "call export" } else { "revise again, unless those states are harmless" };
        let ids = Vec::from_iter(review.task().checks.iter().map(|check| &check.id));
        Ok(reply(json!({"checks": ids, "put": finds, "misjudged": misjudged}), next))
    }

    pub(crate) fn vary(&mut self, it: arguments::Vary, call: &Call) -> Result<ToolReply, Error> {
        let (capture, only) = (self.sealed()?, Some(it.task.as_str()));
        self.drafted_file(&it.task)?;
        if it.template.iter().flat_map(|family| family.params.values()).any(|param| param.get("csv").is_some()) {
            return Err(Error::input("a tool cannot name a file to read").hint("give the rows as a list of objects"));
        }
        let varying =
            Varying { only, family: it.template, count: it.count, seed: it.seed, near_misses: 1, limits: self.limits };
        let Varied { proven, dropped, warnings, .. } = varying.run(&self.system, capture.dir(), call)?;
        self.unexported |= it.count > 0;
        let template = Folder::of(&capture, &it.task).family()?;
        let screen = dropped.iter().find_map(|it| std::fs::read(it.screenshot.as_ref()?).ok());
        let next = match (it.count, dropped.len()) {
            (0, _) => {
                "put lifelike lists in place of any `like`, add `wordings`, and call again with `template` and `count`"
            }
            (_, 0) => "call export",
            _ => "mend the `template` if the reasons show how, and call again; or call export, which leaves those out",
        };
        let data = json!({"template": template, "proven": proven, "dropped": dropped, "warnings": warnings});
        Ok(ToolReply { image: screen.map(|png| (png, "image/png")), ..reply(data, next) })
    }

    pub(crate) fn export(&mut self, it: arguments::Export, call: &Call) -> Result<ToolReply, Error> {
        let _lock = lock_experiments(&self.system, &self.capture_dir()?, Purpose::Read, call)?;
        let (capture, dir) = (self.sealed()?, self.folders.bundle(self.name()?)?);
        let recorded = capture.manifest().tasks.iter().map(|task| task.name.clone());
        let names = if it.tasks.is_empty() { recorded.collect() } else { it.tasks };
        let files = names.iter().map(|task| self.drafted_file(task)).collect::<Result<Vec<_>, _>>()?;
        let mut options = Options::default();
        (options.extra_packages, options.limits) = (it.extra_packages, self.limits);
        options.safe_to_ship = it.safe_to_ship;
        options.force = it.replace || self.exported.contains(&dir);
        let other = |error: Error| {
            error.only_hint(if Bundle::open(&dir).is_ok() {
                "pass `replace` if the user no longer needs that bundle"
            } else {
                "have the user move that folder away"
            })
        };
        rea_export::check_destination(&dir, options.force).map_err(other)?;
        let exported = rea_export::export(&self.system, &capture, &load_tasks(&capture, &files)?, &options, &dir)?;
        self.exported.insert(dir);
        self.unexported = false;
        Ok(reply(
            json!({"bundle": exported.bundle, "tasks": exported.tasks, "open_questions": exported.questions, "warnings": exported.warnings}),
            "call witness",
        ))
    }

    pub(crate) fn witness(&mut self, it: arguments::Witness, call: &Call) -> Result<ToolReply, Error> {
        let (capture, dir) = (self.sealed()?, self.folders.bundle(self.name()?)?);
        let bundle = dir.exists().then(|| Bundle::open(&dir)).transpose()?;
        let Some(bundle) = bundle.filter(|it| it.facts().evidence == capture.id() && !self.unexported) else {
            let problem = "there is no bundle of the takes and checks as they are now";
            return Err(self.out_of_order(problem).only_hint("call draft if there is a new take, and then export"));
        };
        let testimony = rea_build::witness(&self.system, &bundle, it.task.as_deref(), self.limits, call)?;
        let rows =
            testimony.tasks.iter().map(|(name, task)| (name.clone(), task.stages.iter().flat_map(rows).collect()));
        let setting = testimony.tasks.values().next().map(|task| &task.setting);
        let on = setting.map(|it| [Some(&it.distribution), it.app.as_ref()].into_iter().flatten().collect::<Vec<_>>());
        let stages = testimony.tasks.values().flat_map(|task| &task.stages);
        let mut wrong = stages.flat_map(|stage| stage.states.iter().filter(|it| it.outcome != stage.expected));
        let screen = wrong.find_map(|state| std::fs::read(dir.join(state.screenshot.as_ref()?)).ok());
        let next = if testimony.passed {
            "the bundle is proven on the system in `witnessed_on`; tell the user that, where it is, and the warnings"
        } else {
            "if a step broke, record the task again with `replace`; if a check misjudged, revise_checks. Then export and witness"
        };
        let data = json!({"passed": testimony.passed, "tasks": Map::from_iter(rows), "witnessed_on": on, "bundle": dir, "report": testimony.report, "warnings": testimony.warnings});
        Ok(ToolReply { image: screen.map(|png| (png, "image/png")), ..reply(data, next) })
    }
}
