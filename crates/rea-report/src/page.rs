//! The values that the report's template needs for one task's witness.

use std::collections::BTreeSet;

use rea_bundle::{GradedState, Stage, Witnessed};
use serde_json::{Value, json};

/// Returns a task's witness as JSON, with a table added: a column for each graded state, and a row for each check.
pub(crate) fn describe(name: &str, witnessed: &Witnessed) -> Value {
    let mut task = json!(witnessed);
    task["questions"] = witnessed.about.questions.iter().map(|(id, text)| json!({"id": id, "text": text})).collect();
    task["open"] = json!(witnessed.about.open);
    task["has_goals"] = witnessed.about.goals.is_some().into();
    let goals = witnessed.about.goals.clone().unwrap_or_default();
    task["file"] = json!(goals.file);
    task["unchecked"] = json!(goals.unchecked);
    task["name"] = name.into();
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
