//! The tools that make and change a task's checks and instances: `draft`, `answer`, `revise_checks` and `vary`.

use rea_build::{CheckReview, Drafted, Drafting, Varied, Varying};
use rea_check::Check;
use rea_core::Error;
use rea_family::Folder;
use rea_tools::{Call, ToolReply};
use serde_json::{Map, Value, json};

use crate::arguments;
use crate::reply::{reply, reply_with_png};
use crate::work::Work;

/// Summarizes a task's draft for the reply of `draft`.
fn describe(drafted: &Drafted) -> Value {
    let line =
        |check: &Check| format!("{} {}: {}", check.role(), check.id, check.description.as_deref().unwrap_or_default());
    let misjudged: Vec<_> = drafted.trials.iter().filter(|trial| !trial.agrees()).collect();
    json!({
        "task": drafted.task.name,
        "status": drafted.status,
        "questions": drafted.questions,
        "checks": Vec::from_iter(drafted.task.checks.iter().map(line)),
        "states_tried": drafted.trials.len(),
        "misjudged": misjudged,
        "warnings": drafted.warnings,
        "needed_packages": drafted.needed_packages,
    })
}

fn check_ids(review: &CheckReview) -> Vec<&String> {
    review.task().checks.iter().map(|check| &check.id).collect()
}

/// Describes what the check `id` finds in the first two known states.
fn findings(review: &CheckReview, id: &str) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    for verdict in review.card(id)?.seen.into_iter().take(2) {
        let outcome = if verdict.passed { "holds" } else { "fails" };
        lines.push(format!("{outcome} on {}: {}", verdict.state, verdict.found));
    }
    Ok(lines)
}

impl Work {
    pub(crate) fn draft(&mut self, request: arguments::Draft, call: &Call) -> Result<ToolReply, Error> {
        let capture = self.sealed_capture()?;
        if request.prompt.is_some() && request.task.is_none() && capture.manifest().tasks.len() > 1 {
            return Err(Error::input("a `prompt` is for one task").hint("name it with `task`"));
        }
        let drafting = Drafting {
            only: request.task.as_deref(),
            prompt: request.prompt.as_deref(),
            experiments: if request.no_experiments { None } else { Some(&self.system) },
            limits: self.limits,
        };
        let drafts = drafting.run(capture.dir(), call)?;
        self.unexported = true;
        self.undrafted.retain(|task| drafts.iter().all(|drafted| drafted.task.name != *task));
        let next = if !drafts.iter().all(Drafted::agrees) {
            "a recorded take is misjudged: see it with diff, then record the task again with `replace`, or revise_checks"
        } else if drafts.iter().any(|drafted| !drafted.questions.is_empty()) {
            "call answer, with a choice for each question as the prompt means it"
        } else {
            "if the goals say what the prompt asks, call export. Mend a warning with a better `prompt` or a new take"
        };
        Ok(reply(json!({"tasks": Vec::from_iter(drafts.iter().map(describe))}), next))
    }

    pub(crate) fn answer(&mut self, request: arguments::Answer) -> Result<ToolReply, Error> {
        let mut review = CheckReview::open(&self.drafted_file(&request.task)?, Default::default(), &self.limits)?;
        review.answer(&Vec::from_iter(request.answers)).map_err(|error| error.or_hint("mend that, and call again"))?;
        self.unexported = true;
        let questions = review.questions();
        let next = if questions.is_empty() { "call export" } else { "call answer for the rest" };
        Ok(reply(json!({"questions": questions, "checks": check_ids(&review)}), next))
    }

    pub(crate) fn revise_checks(&mut self, request: arguments::ReviseChecks) -> Result<ToolReply, Error> {
        let mut review = CheckReview::open(&self.drafted_file(&request.task)?, Default::default(), &self.limits)?;
        if request.put.is_empty() && request.discard.is_empty() {
            let task = review.task().for_grading();
            let next = "call again with `put` or `discard`, or call export";
            return Ok(reply(json!({"checks": task.checks, "lookups": task.lookups}), next));
        }
        let put_ids: Vec<_> = request.put.iter().map(|check| check.id.clone()).collect();
        review.revise(request.put, &request.discard).map_err(|error| error.or_hint("mend that, and call again"))?;
        self.unexported = true;

        let mut put = Map::new();
        for id in put_ids.iter().filter(|id| !request.discard.contains(id)) {
            put.insert(id.clone(), findings(&review, id)?.into());
        }
        let mut misjudged = Vec::new();
        for (state, is_right) in review.misjudged()? {
            misjudged.push(format!("{state} wrongly {}", if is_right { "fails" } else { "passes" }));
        }
        let next = if misjudged.is_empty() { "call export" } else { "revise again, unless those states are harmless" };
        Ok(reply(json!({"checks": check_ids(&review), "put": put, "misjudged": misjudged}), next))
    }

    pub(crate) fn vary(&mut self, request: arguments::Vary, call: &Call) -> Result<ToolReply, Error> {
        let arguments::Vary { task, count, seed, template } = request;
        let capture = self.sealed_capture()?;
        self.drafted_file(&task)?;
        if template.iter().flat_map(|family| family.params.values()).any(|param| param.get("csv").is_some()) {
            return Err(Error::input("a tool cannot name a file to read").hint("give the rows as a list of objects"));
        }
        let varying = Varying {
            only: Some(&task),
            family: template,
            count,
            seed,
            near_misses: 1,
            unreviewed: false,
            limits: self.limits,
        };
        let Varied { proven, dropped, warnings, .. } = varying.run(&self.system, capture.dir(), call)?;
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
        let data = json!({"template": template, "proven": proven, "dropped": dropped, "warnings": warnings});
        Ok(reply_with_png(data, next, png))
    }
}
