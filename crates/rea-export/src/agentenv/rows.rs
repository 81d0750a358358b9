//! A template's instances in a bundle. They are lines in a few files, and share its verifier.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rea_bundle::layout::Files;
use rea_bundle::{Row, starts};
use rea_template::Templates;
use serde_json::{Map, Value, json};

use super::told;
use crate::environment::{Environment, Proven};

pub(super) fn files(environment: &Environment<'_>, task: &Proven<'_>, templates: &Templates, values: &Value) -> Files {
    let (name, env) = (&task.validated.task.name, &environment.capture.manifest().name);
    let mut files = Files::new();
    if task.instances.is_empty() {
        return files;
    }
    let (mut rows, mut table) = (String::new(), csv::Writer::from_writer(Vec::new()));
    let mut add = |cells: [&str; 2]| table.write_record(cells).expect("memory takes any row");
    add(["index", "prompt"]);
    for (variant, packed) in &task.instances {
        let rea_family::Instance { index, prompt, values, steps, reply, start, .. } = variant.row.clone();
        let answer_form = variant.answer_form.clone();
        add([&index.to_string(), &told(environment, &prompt, answer_form.as_deref())]);
        rows += &format!("{}\n", json!(Row { index, prompt, values, steps, reply, answer_form }));
        if let Some((seed, start)) = packed.as_ref().zip(start) {
            let encoded = Map::from_iter(
                seed.files.iter().map(|(path, bytes)| (path.clone(), BASE64_STANDARD.encode(bytes).into())),
            );
            // `rea_runtime/seed.py` finds a line by its first word.
            let line = format!("{index} {}\n", json!({"removed": start.removed, "files": encoded}));
            let own = Files::from([(format!("instances/{name}.seeds"), line.into_bytes())]);
            files.extend(starts::artifact(env, &format!("{name}/{index}"), &own));
        }
    }
    // `agent-env task run-batch` fills these in from the table.
    let (mut blanks, start) = (values.clone(), format!("{name}/<index>"));
    if !files.is_empty() {
        blanks["task"]["loads"] = json!([starts::artifact_of(name), starts::artifact_of(&start)]);
    }
    (blanks["task"]["start"], blanks["task"]["told"]) = (start.into(), "<prompt>".into());
    files.extend([
        (format!("instances/{name}.jsonl"), rows.into_bytes()),
        (format!("instances/{name}.csv"), table.into_inner().unwrap_or_default()),
        (format!("instances/{name}.task.json"), templates.render("task.json", &blanks).into_bytes()),
    ]);
    files
}
