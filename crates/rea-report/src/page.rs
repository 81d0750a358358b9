//! What the report's template is told of one task's witness.

use rea_bundle::{GradedState, Witnessed};
use serde_json::{Value, json};

/// A task's witness, with its states side by side and a row for each check.
pub(crate) fn describe(name: &str, witnessed: &Witnessed) -> Value {
    let states = || witnessed.stages.iter().flat_map(|stage| stage.states.iter().map(move |state| (stage, state)));
    let all = states().map(|(_, state)| &state.checks).max_by_key(|checks| checks.len());
    let rows = all.into_iter().flatten().map(|check| {
        let cells = states().map(|(_, state)| state.checks.iter().find(|it| it.id == check.id));
        let definition = witnessed.about.definitions.get(&check.id);
json!({"id": check.id, "description": check.description, "definition": definition, "cells": Vec::from_iter(cells)})
    });
    let failing = witnessed.stages.iter().map(|stage| {
        let checks = stage.states.iter().flat_map(|state| &state.checks).filter(|check| !check.passed);
        std::collections::BTreeSet::from_iter(checks.map(|check| &check.id))
    });
    let score = |state: &GradedState| format!("{}", (rea_check::score(&state.checks) * 100.0 + 1e-9).floor() / 100.0);
    let mut task = json!(witnessed);
    task["questions"] = witnessed.about.questions.iter().map(|(id, text)| json!({"id": id, "text": text})).collect();
    (task["name"], task["rows"]) = (name.into(), rows.collect());
    task["states"] = states().map(|(stage, state)| json!({"state": state, "expected": stage.expected, "did": state.did, "changes": state.changes, "score": score(state)})).collect();
    failing.enumerate().for_each(|(at, ids)| task["stages"][at]["failing"] = json!(ids));
    task
}
