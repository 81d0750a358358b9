//! The tools that make a task ready: `review`, `answer` and `revise_checks`.

use rea_build::{DraftStatus, MANUAL, Review, Revision};
use rea_check::{Check, GoalFile, TaskFile};
use rea_core::Error;
use rea_tools::ToolReply;
use serde_json::{Map, Value, json};

use crate::arguments;
use crate::checks::findings;
use crate::reply::reply;
use crate::work::Work;

fn next_step(review: &Review) -> &'static str {
    if review.standing().status() == DraftStatus::Ready {
        "call export"
    } else if !review.questions().is_empty() {
        "call review with `answers`, `fair` and `sign`. If no answer makes it right, get the `manual` and give `goals`"
    } else if review.goals().unfair.is_some() {
        "record the task again with `replace` and a prompt that is fair, and call draft with `afresh`"
    } else if !review.standing().problems.is_empty() {
        "mend what keeps it `open` with review; draft with `afresh` asks the questions again"
    } else {
        "if the sheet says what the prompt means, and the prompt is fair, call review with `sign`"
    }
}

fn check_ids(review: &Review) -> Vec<String> {
    review.task().checks.into_iter().map(|check| check.id).collect()
}

fn mendable(error: Error) -> Error {
    error.or_hint("nothing was changed; mend that, and call again")
}

/// Returns the task without some of its examples, each by its number from 1.
fn without_examples(goals: &GoalFile, numbers: &[usize]) -> Result<GoalFile, Error> {
    if let Some(number) = numbers.iter().find(|number| !(1..=goals.examples.len()).contains(number)) {
        return Err(Error::input(format!("the task has no example {number}")));
    }
    let kept = (1..).zip(&goals.examples).filter(|(number, _)| !numbers.contains(number));
    Ok(GoalFile { examples: kept.map(|(_, example)| example.clone()).collect(), source: None, ..goals.clone() })
}

/// Returns the task with `checks` as goals, each in place of any that has its id. A new one quotes the first sentence.
fn with_checks(review: &Review, checks: &[Check]) -> GoalFile {
    let mut task = GoalFile { signed: false, source: None, ..review.goals().clone() };
    let ids = check_ids(review);
    let first_sentence = review.task().bound.and_then(|bound| Some(bound.sentences.first()?.text.clone()));
    for check in checks {
        let goal = |says: Value| json!({"id": check.id, "says": says, "check": check});
        match ids.iter().zip(&mut task.goals).take(review.goals().goals.len()).find(|(id, _)| **id == check.id) {
            Some((_, old)) => *old = goal(old["says"].clone()),
            None => task.goals.push(goal(json!(first_sentence))),
        }
    }
    task
}

impl Work {
    /// Opens a drafted task, unless it has checks of an older format.
    fn open_review(&self, task: &str) -> Result<Option<Review>, Error> {
        let file = self.drafted_file(task)?;
        if let TaskFile::Checks(_) = TaskFile::load(&file)? {
            return Ok(None);
        }
        let review = Review::open(&file, Default::default(), &self.limits);
        review.map(Some).map_err(|error| error.mcp_hint("call draft with `afresh` to get a new proposal"))
    }

    pub(crate) fn review(&mut self, request: arguments::ReviewTask) -> Result<ToolReply, Error> {
        let arguments::ReviewTask { answers, fair, why, goals, file, may_change, defaults, context, examples, .. } =
            request;
        let revision = Revision { fair, why, answers, goals, file, may_change, defaults, context, examples };
        let is_revised = revision != Revision::default() || !request.discard_examples.is_empty();
        let Some(mut review) = self.open_review(&request.task)? else {
            if is_revised {
                return Err(Error::input(format!("{} has checks of an older format, and no goals", request.task))
                    .hint("call answer or revise_checks; or draft with `afresh`, which proposes goals"));
            }
            return self.review_older(&request.task, request.sign);
        };
        if is_revised {
            let mut revised = review.clone();
            if !request.discard_examples.is_empty() {
                revised = review.with(without_examples(review.goals(), &request.discard_examples)?)?;
            }
            review.become_saved(revised.revised(&revision).map_err(mendable)?)?;
        }
        if request.sign && review.standing().problems.is_empty() {
            review.sign()?;
        }
        self.unexported |= is_revised || request.sign;

        let sheet = review.sheet()?;
        let written = GoalFile { questions: Vec::new(), ..review.goals().clone() };
        let data = json!({
            "status": sheet.status,
            "open": sheet.open,
            "sheet": sheet.lines(),
            "written": written,
            "manual": request.manual.then_some(MANUAL),
        });
        Ok(reply(data, next_step(&review)))
    }

    pub(crate) fn answer(&mut self, request: arguments::Answer) -> Result<ToolReply, Error> {
        let Some(mut review) = self.open_review(&request.task)? else { return self.answer_older(request) };
        review.answer(&request.answers).map_err(mendable)?;
        self.unexported = true;
        Ok(reply(json!({"questions": review.questions(), "checks": check_ids(&review)}), next_step(&review)))
    }

    pub(crate) fn revise_checks(&mut self, request: arguments::ReviseChecks) -> Result<ToolReply, Error> {
        let Some(mut review) = self.open_review(&request.task)? else { return self.revise_older(request) };
        if request.put.is_empty() && request.discard.is_empty() {
            return Ok(reply(json!({"checks": review.goals().goals}), next_step(&review)));
        }
        let mut revised = review.with(with_checks(&review, &request.put)).map_err(mendable)?;
        if !request.discard.is_empty() {
            revised = revised.with(revised.without(&request.discard).map_err(mendable)?).map_err(mendable)?;
        }
        review.become_saved(revised)?;
        self.unexported = true;

        let mut put = Map::new();
        for card in review.cards().iter().filter(|card| request.put.iter().any(|check| check.id == card.check.id)) {
            put.insert(card.check.id.clone(), findings(card).into());
        }
        let mut misjudged = Vec::new();
        for trial in review.standing().trials.iter().filter(|trial| !trial.agrees()) {
            misjudged.push(format!("{} wrongly {}", trial.state, if trial.is_right { "fails" } else { "passes" }));
        }
        Ok(reply(json!({"checks": check_ids(&review), "put": put, "misjudged": misjudged}), next_step(&review)))
    }
}
