//! Which seed a task or an instance starts from.

use rea_bundle::Bundle;

/// Splits an instance such as `add-item/17` into its task's name and its index. For a plain task, the index is empty.
pub(crate) fn split_instance(task: &str) -> (&str, &str) {
    task.split_once('/').unwrap_or((task, ""))
}

/// Returns the name of the seed that a task or an instance starts from, which is empty for the shared seed. Tasks with
/// the same seed can use the same computer.
pub fn start_of(bundle: &Bundle, task: &str) -> String {
    let facts = bundle.facts();
    let (name, _) = split_instance(task);
    if !facts.own_starts.contains_key(name) {
        String::new()
    } else if facts.varied_seeds.iter().any(|template| template == name) {
        task.to_owned()
    } else {
        name.to_owned()
    }
}
