//! Reading what `agent-env` prints.

use rea_bundle::{Run, RunOutcome};
use serde_json::Value;

/// The words with which agent-env's summary of a run starts, and the outcome that each means.
const OUTCOMES: [(&str, RunOutcome); 3] =
    [("passed", RunOutcome::Solved), ("scored below 1", RunOutcome::NotSolved), ("failed", RunOutcome::DidNotFinish)];

/// Completes `run` from the line `tasks/NAME.json v1: passed (grade: 1), 0.4s, instance ID` that `agent-env run`
/// prints. Returns `None` if the task did not run, or ended with neither a score nor a failure.
pub(super) fn read_summary(stdout: &str, run: Run) -> Option<Run> {
    let (_, rest) = stdout.split_once(&format!("Tasks:\n  tasks/{}.json v", run.task))?;
    let (_, rest) = rest.split_once(": ")?;
    // The summary is read from its end, because an error's text in it may have several lines and commas of its own.
    let end = ["s, instance ", "s, no instance recorded"].iter().filter_map(|mark| rest.rfind(mark)).max()?;
    let (summary, seconds) = rest[..end].rsplit_once(", ")?;
    let (_, outcome) = OUTCOMES.into_iter().find(|(words, _)| summary.starts_with(words))?;
    Some(Run {
        outcome,
        instance: rest[end..].lines().next()?.strip_prefix("s, instance ").map(str::to_owned),
        summary: summary.split_whitespace().collect::<Vec<_>>().join(" "),
        seconds: seconds.parse().ok(),
        ..run
    })
}

/// Adds to `run` the verdicts, the video and the usage that `agent-env task get-instance` prints, where it has them.
pub(super) fn read_instance(stdout: &str, run: &mut Run) {
    let context = stdout.rsplit_once("\nContext: ").map_or("", |(_, context)| context);
    let context = serde_json::Deserializer::from_str(context).into_iter::<Value>().flatten().next().unwrap_or_default();
    let results = metadata(&context, "verifications").filter_map(|verified| verified["results"].as_array()).flatten();
    run.checks = results.filter_map(|result| serde_json::from_value(result.clone()).ok()).collect();
    let mut recordings = metadata(&context, "computer_recordings");
    run.video = recordings.find_map(|recording| recording["artifact"]["id"].as_str()).map(str::to_owned);

    let turns = step_usage(&context, "turns").or_else(|| sum_over_responses(&context, turns_of));
    run.turns = turns.map(|sum| sum as u64);
    let tool_calls = sum_over_responses(&context, |response| figure(response, &["tool_call_count"]));
    run.tool_calls = tool_calls.map(|sum| sum as u64);
    run.cost_usd = step_usage(&context, "cost_usd")
        .or_else(|| sum_over_responses(&context, |response| figure(response, &["cost_usd", "total_cost_usd"])));
}

/// Returns the values of the object `metadata.KEY` in a run's context.
fn metadata<'a>(context: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    context["metadata"][key].as_object().into_iter().flat_map(|object| object.values())
}

/// Sums the figure `name` over `step_usage`, which only a newer agent-env has. A judge's entries are skipped.
fn step_usage(context: &Value, name: &str) -> Option<f64> {
    let entries = metadata(context, "step_usage").filter_map(Value::as_array).flatten();
    let of_agent = entries.filter(|entry| entry["role"].as_str().is_none_or(|role| role == "agent"));
    of_agent.filter_map(|entry| entry[name].as_f64()).reduce(|sum, more| sum + more)
}

/// Sums a figure over the agent's responses. Returns `None` if no response has it.
fn sum_over_responses(context: &Value, figure_of: impl Fn(&Value) -> Option<f64>) -> Option<f64> {
    context["prompt_responses"].as_array()?.iter().filter_map(figure_of).reduce(|sum, more| sum + more)
}

/// Returns the number under the first of `names` that a response has, either at its top level or in its `usage`.
fn figure(response: &Value, names: &[&str]) -> Option<f64> {
    names.iter().find_map(|name| response[name].as_f64().or(response["usage"][name].as_f64()))
}

/// Returns how many turns a response took: the count that it gives, or else the number of its per-turn prompts.
fn turns_of(response: &Value) -> Option<f64> {
    let prompts = response["source_agent_per_turn_prompt_parts"].as_array();
    figure(response, &["num_turns", "turns"]).or(prompts.map(|prompts| prompts.len() as f64))
}
