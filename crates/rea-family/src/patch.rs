//! How an instance's checks differ from its template's. A bundle's `rea_checks/instances.py` applies these too.

use rea_check::Task;
use rea_core::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A list of replacements in a task's JSON. Each is a path of keys and indexes, and the new value at that path.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Patch(Vec<(Vec<Value>, Value)>);

impl Patch {
    /// Returns the patch that turns `template` into `instance`. Only the fields that affect grading are compared.
    pub fn between(template: &Task, instance: &Task) -> Self {
        let mut patch = Self::default();
        patch.note(&[], &json!(template.for_grading()), &json!(instance.for_grading()));
        patch
    }

    fn note(&mut self, path: &[Value], old: &Value, new: &Value) {
        let below = |key: Value| [path, &[key]].concat();
        match (old, new) {
            _ if old == new => {}
            (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
                for (key, value) in old {
                    self.note(&below(json!(key)), value, &new[key]);
                }
            }
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                for (at, (old, new)) in old.iter().zip(new).enumerate() {
                    self.note(&below(json!(at)), old, new);
                }
            }
            _ => self.0.push((path.to_vec(), new.clone())),
        }
    }

    /// Applies the patch to the template's task, and returns the instance's task.
    pub fn apply(&self, template: &Task) -> Result<Task, Error> {
        let mut task = json!(template.for_grading());
        for (path, value) in &self.0 {
            let place = path.iter().try_fold(&mut task, |outer, key| match key.as_str() {
                Some(key) => outer.get_mut(key),
                None => outer.get_mut(key.as_u64()? as usize),
            });
            *place.ok_or_else(|| Error::input("its checks are not those of its template"))? = value.clone();
        }
        Task::parse(&task.to_string())
    }
}
