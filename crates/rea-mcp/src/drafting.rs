//! The tools that propose a task's goals and make its instances: `draft` and `vary`.

use rea_build::{DraftStatus, Drafted, Drafting, Varied, Varying};
use rea_check::{Check, GoalFile, TaskFile};
use rea_core::{Error, IoContext};
use rea_family::{Family, Folder};
use rea_tools::{Call, ToolReply};
use serde_json::{Value, json};

use crate::arguments;
use crate::reply::{reply, reply_with_png};
use crate::work::Work;

/// Summarizes a task's draft for the reply of `draft`.
fn describe(drafted: &Drafted) -> Value {
    let line =
        |check: &Check| format!("{} {}: {}", check.role(), check.id, check.description.as_deref().unwrap_or_default());
    let misjudged: Vec<_> = drafted.trials.iter().filter(|trial| !trial.made_up && !trial.agrees()).collect();
    json!({
        "task": drafted.task.name,
        "status": drafted.status,
        "sheet": drafted.sheet.as_ref().map(|sheet| [sheet.goal_lines(), sheet.audit_lines()].concat()),
        "questions": drafted.questions,
        "checks": Vec::from_iter(drafted.task.checks.iter().map(line)),
        "states_tried": drafted.trials.len(),
        "misjudged": misjudged,
        "warnings": drafted.warnings,
        "needed_packages": drafted.needed_packages,
    })
}

impl Work {
    pub(crate) fn draft(&mut self, request: arguments::Draft, call: &Call) -> Result<ToolReply, Error> {
        let capture = self.sealed_capture()?;
        if request.prompt.is_some() && request.task.is_none() && capture.manifest().tasks.len() > 1 {
            return Err(Error::input("a `prompt` is for one task").hint("name it with `task`"));
        }
        let mut prompt = request.prompt;
        if request.afresh {
            let task = request.task.as_ref().ok_or_else(|| Error::input("`afresh` needs a `task`"))?;
            let file = self.task_file(task)?;
            if file.exists() {
                prompt = prompt.or(TaskFile::load(&file).ok().map(|old| old.prompt().to_owned()));
                std::fs::rename(&file, GoalFile::note_beside(&file, "old")).doing("set aside", &file)?;
            }
        }
        let drafting = Drafting {
            only: request.task.as_deref(),
            prompt: prompt.as_deref(),
            experiments: if request.no_experiments { None } else { Some(&self.system) },
            limits: self.limits,
        };
        let mut drafts = drafting.run(capture.dir(), call)?;
        for drafted in &mut drafts {
            drafted.audit()?;
        }
        self.unexported = true;
        self.undrafted.retain(|task| drafts.iter().all(|drafted| drafted.task.name != *task));
        let next = if !drafts.iter().all(Drafted::agrees) {
            "a take is misjudged: see it with diff, then record the task again with `replace`, or mend its goals with review"
        } else if drafts.iter().any(|drafted| drafted.status == DraftStatus::Open) {
            "for each open task, call review with `answers` as the prompt means them, `fair` and `sign`"
        } else {
            "call export"
        };
        Ok(reply(json!({"tasks": Vec::from_iter(drafts.iter().map(describe))}), next))
    }

    pub(crate) fn vary(&mut self, request: arguments::Vary, call: &Call) -> Result<ToolReply, Error> {
        let arguments::Vary { task, count, seed, template, unreviewed } = request;
        let capture = self.sealed_capture()?;
        self.drafted_file(&task)?;
        if template.as_ref().is_some_and(Family::names_a_file) {
            return Err(Error::input("a tool cannot name a file to read").hint("give the rows as a list of objects"));
        }
        let varying = Varying {
            only: Some(&task),
            family: template,
            count,
            seed,
            near_misses: 1,
            unreviewed,
            limits: self.limits,
        };
        let Varied { proven, redrawn, dropped, warnings, .. } = varying.run(&self.system, capture.dir(), call)?;
        self.unexported |= count > 0;

        let template = Folder::of(&capture, &task).family()?;
        let png = dropped.iter().find_map(|instance| std::fs::read(instance.screenshot.as_ref()?).ok());
        let next = if count == 0 {
            "put lifelike lists in place of any `like`, add `wordings`, and call again with `template` and `count`"
        } else if dropped.is_empty() {
            "call export"
        } else {
            "mend the `template` if the reasons show how, and call again; or call export, which leaves those out"
        };
        let data = json!({"template": template, "proven": proven, "redrawn": redrawn, "dropped": dropped, "warnings": warnings});
        Ok(reply_with_png(data, next, png))
    }
}
