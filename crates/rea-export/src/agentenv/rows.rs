//! A template's instances in a bundle. They are lines in a few files, and share its verifier and its seed.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, Value, json};

use super::HOW_TO_REPLY;
use crate::Row;
use crate::environment::{Environment, Proven};
use crate::render::Templates;
use crate::update::Files;

pub(super) fn files(environment: &Environment<'_>, task: &Proven<'_>, templates: &Templates, values: &Value) -> Files {
    let (name, env) = (&task.validated.task.name, &environment.capture.manifest().name);
    let how = if environment.takes_replies() { HOW_TO_REPLY } else { "" };
    let (mut rows, mut seeds, mut table) = (String::new(), String::new(), csv::Writer::from_writer(Vec::new()));
    let mut add = |cells: [&str; 2]| table.write_record(cells).expect("memory takes any row");
    add(["index", "prompt"]);
    for (variant, packed) in &task.instances {
        let rea_family::Instance { index, prompt, values, steps, reply, start, .. } = variant.row.clone();
        add([&index.to_string(), &format!("{prompt}{how}")]);
        rows += &format!("{}\n", json!(Row { index, prompt, values, steps, reply }));
        if let Some((seed, start)) = packed.as_ref().zip(start) {
            let files = Map::from_iter(
                seed.files.iter().map(|(path, bytes)| (path.clone(), BASE64_STANDARD.encode(bytes).into())),
            );
            // `rea_runtime/seed.py` finds a line by its first word.
            seeds += &format!("{index} {}\n", json!({"removed": start.removed, "files": files}));
        }
    }
    // `agent-env task run-batch` fills these in from the table.
    let mut blanks = values.clone();
    (blanks["task"]["start"], blanks["task"]["told"]) = (format!("{name}/<index>").into(), "<prompt>".into());
    let all = [
        (format!("instances/{name}.jsonl"), rows.into_bytes()),
        (format!("instances/{name}.csv"), table.into_inner().unwrap_or_default()),
        (format!("instances/{name}.task.json"), templates.render("task.json", &blanks).into_bytes()),
        (format!("envs/{env}/instances/{name}.seeds"), seeds.into_bytes()),
    ];
    all.into_iter().filter(|(_, bytes)| !task.instances.is_empty() && !bytes.is_empty()).collect()
}
