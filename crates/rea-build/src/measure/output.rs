//! Reading what `agent-env` prints.

use rea_bundle::{Run, RunOutcome};
use serde_json::Value;

/// Reads `tasks/NAME.json v1: passed (grade: 1), 0.4s, instance ID` from the output of `agent-env run`. False if the
/// task did not run, or ended with neither a score nor a failure.
pub(super) fn read_summary(said: &str, run: &mut Run) -> bool {
    let mut read = || {
        let (_, rest) = said.split_once(&format!("Tasks:\n  tasks/{}.json v", run.task))?;
        let (_, rest) = rest.split_once(": ")?;
        // An error's text may have several lines, and commas of its own.
        let end = ["s, instance ", "s, no instance recorded"].iter().filter_map(|mark| rest.rfind(mark)).max()?;
        let (summary, seconds) = rest[..end].rsplit_once(", ")?;
        let words = [
            ("passed", RunOutcome::Solved),
            ("scored below 1", RunOutcome::NotSolved),
            ("failed", RunOutcome::DidNotFinish),
        ];
        run.outcome = words.into_iter().find(|(word, _)| summary.starts_with(word))?.1;
        run.instance = rest[end..].lines().next()?.strip_prefix("s, instance ").map(str::to_owned);
        (run.summary, run.seconds) = (summary.split_whitespace().collect::<Vec<_>>().join(" "), seconds.parse().ok());
        Some(())
    };
    read().is_some()
}

/// Reads the output of `agent-env task get-instance`, and leaves alone whatever that lacks.
pub(super) fn read_instance(said: &str, run: &mut Run) {
    let context = said.rsplit_once("\nContext: ").map_or("", |(_, context)| context);
    let context = serde_json::Deserializer::from_str(context).into_iter::<Value>().flatten().next().unwrap_or_default();
    let each = |of: &'static str| context["metadata"][of].as_object().into_iter().flat_map(|all| all.values());
    let results = each("verifications").filter_map(|verified| verified["results"].as_array()).flatten();
    run.checks = results.filter_map(|result| serde_json::from_value(result.clone()).ok()).collect();
    run.video =
        each("computer_recordings").find_map(|recording| Some(recording["artifact"]["id"].as_str()?.to_owned()));
    let total = |figure: &dyn Fn(&Value) -> Option<f64>| {
        context["prompt_responses"].as_array()?.iter().filter_map(figure).reduce(|sum, more| sum + more)
    };
    let named = |response: &Value, names: &[&str]| {
        names.iter().find_map(|name| response[name].as_f64().or(response["usage"][name].as_f64()))
    };
    let prompted = |response: &Value| Some(response["source_agent_per_turn_prompt_parts"].as_array()?.len() as f64);
    // Later releases keep a list of what each step used. Only the agent's own entries count, and not a judge's.
    let used = |name: &str| {
        let entries = each("step_usage").filter_map(Value::as_array).flatten();
        let own = entries.filter(|it| it["role"].as_str().is_none_or(|role| role == "agent"));
        own.filter_map(|it| it[name].as_f64()).reduce(|sum, more| sum + more)
    };
    let turns = used("turns").or_else(|| total(&|it| named(it, &["num_turns", "turns"]).or_else(|| prompted(it))));
    run.turns = turns.map(|sum| sum as u64);
    run.tool_calls = total(&|it| named(it, &["tool_call_count"])).map(|sum| sum as u64);
    run.cost_usd = used("cost_usd").or_else(|| total(&|it| named(it, &["cost_usd", "total_cost_usd"])));
}
