//! Reviewing a task of format 1 or 2, which has checks in place of goals.

use rea_build::{Card, CheckReview};
use rea_core::Error;
use rea_tools::ToolReply;
use serde_json::{Map, json};

use crate::arguments;
use crate::reply::reply;
use crate::work::Work;

fn check_ids(review: &CheckReview) -> Vec<&String> {
    review.task().checks.iter().map(|check| &check.id).collect()
}

/// Describes what a check finds in the first two known states.
pub(crate) fn findings(card: &Card) -> Vec<String> {
    let mut lines = Vec::new();
    for verdict in card.seen.iter().take(2) {
        let outcome = if verdict.passed { "holds" } else { "fails" };
        lines.push(format!("{outcome} on {}: {}", verdict.state, verdict.found));
    }
    lines
}

impl Work {
    pub(crate) fn answer_older(&mut self, request: arguments::Answer) -> Result<ToolReply, Error> {
        let mut review = CheckReview::open(&self.drafted_file(&request.task)?, Default::default(), &self.limits)?;
        review.answer(&Vec::from_iter(request.answers)).map_err(|error| error.or_hint("mend that, and call again"))?;
        self.unexported = true;
        let questions = review.questions();
        let next = if questions.is_empty() { "call review with `sign`" } else { "call answer for the rest" };
        Ok(reply(json!({"questions": questions, "checks": check_ids(&review)}), next))
    }

    pub(crate) fn revise_older(&mut self, request: arguments::ReviseChecks) -> Result<ToolReply, Error> {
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
            put.insert(id.clone(), findings(&review.card(id)?).into());
        }
        let mut misjudged = Vec::new();
        for (state, is_right) in review.misjudged()? {
            misjudged.push(format!("{state} wrongly {}", if is_right { "fails" } else { "passes" }));
        }
        let next = if misjudged.is_empty() {
            "call review with `sign`"
        } else {
            "revise again, unless those states are harmless"
        };
        Ok(reply(json!({"checks": check_ids(&review), "put": put, "misjudged": misjudged}), next))
    }

    /// Shows the checks and the questions. With `sign`, it accepts every check.
    pub(crate) fn review_older(&mut self, task: &str, sign: bool) -> Result<ToolReply, Error> {
        let mut review = CheckReview::open(&self.drafted_file(task)?, Default::default(), &self.limits)?;
        if sign {
            review.decide(&review.waiting(), &[])?;
            self.unexported = true;
        }
        let (questions, waiting) = (review.questions(), review.waiting());
        let is_ready = questions.is_empty() && waiting.is_empty();
        let next = if is_ready { "call export" } else { "call answer or revise_checks, and then review with `sign`" };
        Ok(reply(json!({"checks": review.task().for_grading().checks, "questions": questions}), next))
    }
}
