//! The values that the report's template needs.

use std::collections::BTreeSet;

use rea_bundle::{Facts, GradedState, Results, Row, Sources, Stage, Witnessed};
use serde_json::{Value, json};

/// The most instances of a task that the report lists.
const MOST_INSTANCES: usize = 25;

/// Returns a row for each of the bundle's tasks, those that are wrong first, and how many there are of each standing.
pub(crate) fn summary(facts: &Facts, results: &Results) -> Value {
    let standing_of = |name: &String| match results.witness.get(name) {
        Some(witnessed) if !witnessed.passed => "failed",
        None => "unwitnessed",
        Some(witnessed) if facts.unreviewed.contains(name) || !witnessed.about.open.is_empty() => "unreviewed",
        Some(_) => "proven",
    };
    let (mut summary, mut rows) = (json!({}), Vec::new());
    for standing in ["failed", "unwitnessed", "unreviewed", "proven"] {
        let names = Vec::from_iter(facts.tasks.iter().filter(|name| standing_of(name) == standing));
        summary[standing] = names.len().into();
        for name in names {
            let mut stages = results.witness.get(name).into_iter().flat_map(|witnessed| &witnessed.stages);
            let problem = stages.find_map(|stage| Some(format!("{}: {}", stage.stage, stage.problem.as_ref()?)));
            let instances = facts.instances.get(name).unwrap_or(&0);
            rows.push(json!({"name": name, "standing": standing, "problem": problem, "instances": instances}));
        }
    }
    summary["rows"] = rows.into();
    summary
}

/// Returns how many instances a task has, and the number and the prompt of the first few.
fn instances(name: &str, sources: &Sources) -> Value {
    let lines = sources.0.get(&format!("instances/{name}.jsonl")).map_or(&[][..], Vec::as_slice);
    let rows = Vec::from_iter(serde_json::Deserializer::from_slice(lines).into_iter::<Row>().map_while(Result::ok));
    let first = rows.iter().take(MOST_INSTANCES).map(|row| json!({"index": row.index, "prompt": row.prompt}));
    json!({"count": rows.len(), "first": Vec::from_iter(first)})
}

/// Returns a task's witness as JSON, with a table added: a column for each graded state, and a row for each check.
pub(crate) fn describe(name: &str, witnessed: &Witnessed, sources: &Sources) -> Value {
    let mut task = json!(witnessed);
    task["questions"] = witnessed.about.questions.iter().map(|(id, text)| json!({"id": id, "text": text})).collect();
    task["open"] = json!(witnessed.about.open);
    task["has_goals"] = witnessed.about.goals.is_some().into();
    let goals = witnessed.about.goals.clone().unwrap_or_default();
    task["file"] = json!(goals.file);
    task["unchecked"] = json!(goals.unchecked);
    task["name"] = name.into();
    task["instances"] = instances(name, sources);
    let documents = witnessed.documents.iter();
    task["documents"] = documents.map(|(path, lines)| json!({"path": path, "text": lines.join("\n")})).collect();
    task["rows"] = rows(witnessed).into();
    let mut columns = Vec::new();
    for (at, stage) in witnessed.stages.iter().enumerate() {
        task["stages"][at]["failing"] = json!(failing_checks(stage));
        columns.extend(stage.states.iter().map(|state| column(stage, state)));
    }
    task["states"] = columns.into();
    task
}

/// Returns a row for each check, with its verdict in each graded state.
fn rows(witnessed: &Witnessed) -> Vec<Value> {
    let states: Vec<_> = witnessed.stages.iter().flat_map(|stage| &stage.states).collect();
    // A state that could not be graded has no verdicts, so the checks are listed from the state that has the most.
    let Some(fullest) = states.iter().max_by_key(|state| state.checks.len()) else { return Vec::new() };
    let mut rows = Vec::new();
    for verdict in &fullest.checks {
        let cells: Vec<_> = states.iter().map(|state| state.checks.iter().find(|cell| cell.id == verdict.id)).collect();
        rows.push(json!({
            "id": verdict.id,
            "description": verdict.description,
            "definition": witnessed.about.definitions.get(&verdict.id),
            "cells": cells,
        }));
    }
    rows
}

fn column(stage: &Stage, state: &GradedState) -> Value {
    // The score is rounded down to two decimals, so that a state just short of 1 is not shown as 1.
    let score = (rea_check::score(&state.checks) * 100.0 + 1e-9).floor() / 100.0;
    json!({
        "state": state,
        "expected": stage.expected,
        "did": state.did,
        "changes": state.changes,
        "score": score.to_string(),
    })
}

/// The ids of the checks that fail in any state of a stage.
fn failing_checks(stage: &Stage) -> BTreeSet<&String> {
    let verdicts = stage.states.iter().flat_map(|state| &state.checks);
    verdicts.filter(|verdict| !verdict.passed).map(|verdict| &verdict.id).collect()
}
