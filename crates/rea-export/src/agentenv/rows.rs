//! A template's instances in a bundle. Each is a line in a few files, and all share the template's verifier.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_bundle::layout::Files;
use rea_bundle::{Row, starts};
use rea_template::Templates;
use serde_json::{Map, Value, json};

use super::values::instruction;
use crate::environment::{Environment, Proven};
use crate::seed::Seed;

/// Returns the files of a task's instances, by path in the bundle. A task with no instances has none.
pub(super) fn files(environment: &Environment<'_>, task: &Proven<'_>, templates: &Templates, values: &Value) -> Files {
    let name = &task.validated.task.name;
    let env = &environment.capture.manifest().name;
    let mut files = Files::new();
    if task.instances.is_empty() {
        return files;
    }
    let mut rows = String::new();
    let mut table = csv::Writer::from_writer(Vec::new());
    let mut add_to_table = |cells: [&str; 2]| table.write_record(cells).expect("writing to memory cannot fail");
    add_to_table(["index", "prompt"]);
    for variant in &task.instances {
        let rea_family::Instance { index, prompt, values, steps, reply, start, .. } = variant.row.clone();
        let answer_form = variant.answer_form.clone();
        add_to_table([&index.to_string(), &instruction(environment, &prompt, answer_form.as_deref())]);
        rows += &format!("{}\n", json!(Row { index, prompt, values, steps, reply, answer_form }));
        if let (Some(seed), Some(start)) = (&variant.seed, start) {
            // `rea_runtime/seed.py` finds an instance's line by the index at its start.
            let line = format!("{index} {}\n", json!({"removed": start.removed, "files": in_base64(seed)}));
            let seed_file = Files::from([(format!("instances/{name}.seeds"), line.into_bytes())]);
            files.extend(starts::artifact(env, &format!("{name}/{index}"), &seed_file));
        }
    }
    // `agent-env task run-batch` replaces `<index>` and `<prompt>` with the cells of each row of the CSV table.
    let start = format!("{name}/<index>");
    let mut blanks = values.clone();
    if !files.is_empty() {
        blanks["task"]["loads"] = json!([starts::artifact_of(name), starts::artifact_of(&start)]);
    }
    blanks["task"]["start"] = start.into();
    blanks["task"]["told"] = "<prompt>".into();
    files.extend([
        (format!("instances/{name}.jsonl"), rows.into_bytes()),
        (format!("instances/{name}.csv"), table.into_inner().unwrap_or_default()),
        (format!("instances/{name}.task.json"), templates.render("task.json", &blanks).into_bytes()),
    ]);
    files
}

fn in_base64(seed: &Seed) -> Map<String, Value> {
    seed.files.iter().map(|(path, bytes)| (path.clone(), BASE64_STANDARD.encode(bytes).into())).collect()
}
