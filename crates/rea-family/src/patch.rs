//! How an instance's task differs from its template's. A bundle's `rea_checks/instances.py` applies these too.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::ZlibDecoder;
use rea_check::Task;
use rea_core::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A list of edits to a task's JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch(Vec<Edit>);

/// An edit at a path of keys and indexes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Edit {
    Set(Vec<Value>, Value),
    /// Only a packed task has these, and only a verifier applies them.
    Remove([Vec<Value>; 1]),
}

/// Whether `path` leads to a topic of a packed task's basis, or into one.
fn is_in_topic(path: &[Value]) -> bool {
    path.len() > 2 && path[0] == "bound" && path[1] == "basis"
}

fn unpacked(topic: &str) -> Option<Value> {
    let bytes = BASE64_STANDARD.decode(topic).ok()?;
    serde_json::from_reader(std::io::BufReader::new(ZlibDecoder::new(&bytes[..]))).ok()
}

/// Returns the edits that turn `old` into `new`, which are both at `path`.
fn edits(path: &[Value], old: &Value, new: &Value) -> Vec<Edit> {
    let below = |key: Value| [path, &[key]].concat();
    let whole = || vec![Edit::Set(path.to_vec(), new.clone())];
    let mut found = Vec::new();
    match (old, new) {
        _ if old == new => {}
        // A topic such as the seed's outline is large, and an instance changes little of it.
        (Value::String(old), Value::String(new)) if is_in_topic(path) && path.len() == 3 => {
            let (Some(old @ Value::Object(_)), Some(inner @ Value::Object(_))) = (unpacked(old), unpacked(new)) else {
                return whole();
            };
            found = edits(path, &old, &inner);
            if json!(found).to_string().len() > new.len() {
                return whole();
            }
        }
        (Value::Object(old), Value::Object(new)) if is_in_topic(path) || old.keys().eq(new.keys()) => {
            for (key, value) in new {
                match old.get(key) {
                    Some(before) => found.extend(edits(&below(json!(key)), before, value)),
                    None => found.push(Edit::Set(below(json!(key)), value.clone())),
                }
            }
            found.extend(old.keys().filter(|key| !new.contains_key(*key)).map(|key| Edit::Remove([below(json!(key))])));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (at, (old, new)) in old.iter().zip(new).enumerate() {
                found.extend(edits(&below(json!(at)), old, new));
            }
        }
        _ => return whole(),
    }
    found
}

impl Patch {
    /// Returns the patch that turns `template` into `instance`. Only the fields that affect grading are compared.
    pub fn between(template: &Task, instance: &Task) -> Self {
        Self(edits(&[], &json!(template.for_grading()), &json!(instance.for_grading())))
    }

    /// Applies a patch between tasks that are not packed, and returns the instance's task. If that has goals, it tells
    /// which files they read and what reply they want, but cannot grade.
    pub fn apply(&self, template: &Task) -> Result<Task, Error> {
        let misfit = || Error::input("its checks are not those of its template");
        let mut task = json!(template.for_grading());
        for edit in &self.0 {
            let Edit::Set(path, value) = edit else { return Err(misfit()) };
            let place = path.iter().try_fold(&mut task, |outer, key| match key.as_str() {
                Some(key) => outer.get_mut(key),
                None => outer.get_mut(key.as_u64()? as usize),
            });
            *place.ok_or_else(misfit)? = value.clone();
        }
        serde_json::from_value::<Task>(task).map_err(Error::input)?.validated()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn packed(listing: &Value) -> Value {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
        packer.write_all(listing.to_string().as_bytes()).unwrap();
        json!({"bound": {"basis": {"listing": BASE64_STANDARD.encode(packer.finish().unwrap())}}})
    }

    #[test]
    fn a_patch_holds_only_what_differs_inside_a_packed_topic() {
        let old: Value = (0..500).map(|at| (format!("file-{at}"), json!(at))).collect();
        let mut new = old.clone();
        new.as_object_mut().unwrap().shift_remove("file-7");
        new["other"] = json!(null);
        let path = |name: &str| json!(["bound", "basis", "listing", name]);
        assert_eq!(json!(edits(&[], &packed(&old), &packed(&new))), json!([[path("other"), null], [path("file-7")]]));
    }
}
