//! The tools that write a bundle and prove it: `export` and `witness`.

use std::path::Path;

use rea_build::{Testimony, load_tasks, lock_experiments};
use rea_bundle::{Bundle, Stage};
use rea_core::{Error, Purpose};
use rea_export::Options;
use rea_tools::{Call, ToolReply};
use serde_json::{Map, json};

use crate::arguments;
use crate::reply::{reply, reply_with_png};
use crate::work::Work;

/// Describes a witness's stage: a line for its outcome, and a line for each near miss with the first check that it fails.
fn describe_stage(stage: &Stage) -> Vec<String> {
    let remark = match &stage.problem {
        Some(problem) => format!(", which is WRONG: {problem}"),
        None if stage.outcome == stage.expected => ", as it should".into(),
        None => String::new(),
    };
    let mut lines = vec![format!("{}: {}{remark}", stage.stage, stage.outcome)];
    for state in &stage.states {
        let Some((_, name)) = state.name.split_once(' ') else { continue };
        if let Some(verdict) = state.checks.iter().find(|verdict| !verdict.passed) {
            lines.push(format!("- {name} fails {}, which found {}", verdict.id, verdict.found));
        }
    }
    lines
}

/// Reads the screenshot of the first state whose outcome was not the expected one.
fn screenshot_of_failure(testimony: &Testimony, bundle_dir: &Path) -> Option<Vec<u8>> {
    let stages = testimony.tasks.values().flat_map(|task| &task.stages);
    let mut wrong = stages.flat_map(|stage| stage.states.iter().filter(|state| state.outcome != stage.expected));
    wrong.find_map(|state| std::fs::read(bundle_dir.join(state.screenshot.as_ref()?)).ok())
}

/// Returns the distribution on which the witness ran, followed by the app's version if that is known.
fn witnessed_on(testimony: &Testimony) -> Vec<&String> {
    let mut names = Vec::new();
    if let Some(task) = testimony.tasks.values().next() {
        names.push(&task.setting.distribution);
        names.extend(&task.setting.app);
    }
    names
}

impl Work {
    pub(crate) fn export(&mut self, request: arguments::Export, call: &Call) -> Result<ToolReply, Error> {
        let _lock = lock_experiments(&self.system, &self.capture_dir()?, Purpose::Read, call)?;
        let capture = self.sealed_capture()?;
        let dir = self.folders.bundle(self.name()?)?;
        let recorded = capture.manifest().tasks.iter().map(|task| task.name.clone());
        let names = if request.tasks.is_empty() { recorded.collect() } else { request.tasks };
        let files = names.iter().map(|task| self.drafted_file(task)).collect::<Result<Vec<_>, _>>()?;
        let options = Options {
            extra_packages: request.extra_packages,
            safe_to_ship: request.safe_to_ship,
            force: request.replace || self.exported.contains(&dir),
            unreviewed: request.unreviewed,
            for_pool: request.for_pool,
            limits: self.limits,
            ..Options::default()
        };
        if let Err(error) = rea_export::check_destination(&dir, options.force) {
            let hint = if Bundle::open(&dir).is_ok() {
                "pass `replace` if the user no longer needs that bundle"
            } else {
                "have the user move that folder away"
            };
            return Err(error.only_hint(hint));
        }
        let exported =
            rea_export::export(&self.system, &capture, &load_tasks(&capture, &files, &self.limits)?, &options, &dir)?;
        self.exported.insert(dir);
        self.unexported = false;
        let data = json!({
            "bundle": exported.bundle,
            "tasks": exported.tasks,
            "open_questions": exported.questions,
            "warnings": exported.warnings,
        });
        Ok(reply(data, "call witness"))
    }

    pub(crate) fn witness(&mut self, request: arguments::Witness, call: &Call) -> Result<ToolReply, Error> {
        let capture = self.sealed_capture()?;
        let dir = self.folders.bundle(self.name()?)?;
        let bundle = if dir.exists() { Some(Bundle::open(&dir)?) } else { None };
        let is_current = |bundle: &Bundle| bundle.facts().evidence == capture.id() && !self.unexported;
        let Some(bundle) = bundle.filter(is_current) else {
            let problem = "there is no bundle of the takes and goals as they are now";
            return Err(self.out_of_order(problem).only_hint("call draft if there is a new take, and then export"));
        };
        let testimony = rea_build::witness(&self.system, &bundle, request.task.as_deref(), self.limits, call)?;

        let mut tasks = Map::new();
        for (name, task) in &testimony.tasks {
            tasks.insert(name.clone(), task.stages.iter().flat_map(describe_stage).collect());
        }
        let next = if testimony.passed {
            "the bundle is proven on the system in `witnessed_on`; tell the user that, where it is, and the warnings"
        } else {
            "if a step broke, record the task again with `replace`; if a goal misjudged, mend it with review. Then export and witness"
        };
        let data = json!({
            "passed": testimony.passed,
            "tasks": tasks,
            "witnessed_on": witnessed_on(&testimony),
            "bundle": dir,
            "report": testimony.report,
            "warnings": testimony.warnings,
        });
        Ok(reply_with_png(data, next, screenshot_of_failure(&testimony, &dir)))
    }
}
