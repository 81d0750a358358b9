//! Writing a Harbor dataset. Each task is only a few small files, since the seeds and the checks are in the image.

use std::path::Path;
use std::time::Duration;

use rea_core::{Error, Progress};
use rea_evidence::Step;
use serde_json::{Value, json};

use crate::actions::{as_calls, reply_as_call};
use crate::folder::Dataset;
use crate::replay::{Route, inputs};
use crate::shipment::{Exercise, Shipment, Shipped};

pub(crate) const TEST: &str = include_str!("../../../templates/ship/test.sh");
const SOLVE: &str = include_str!("../../../templates/ship/solve.sh");
const REPLAY: &str = include_str!("../../../templates/ship/replay.py");

/// The pause before an input that waits for no window or file. It covers GUI toolkits' timers of up to 250 ms.
const USUAL_PAUSE_MS: u128 = 400;
/// A wait for a window or a file is rounded up to a multiple of this, so that exports hardly vary with replay speed.
const PAUSE_UNIT_MS: u128 = 3000;

/// Returns a pause for the solution's script. The MCP tools cannot wait for a window or a file, so such a wait becomes
/// a fixed pause of 1.5 times what it `took` in the replay.
fn pause(is_awaited: bool, took: Duration) -> Value {
    let ms = if is_awaited { (took.as_millis() * 3 / 2).next_multiple_of(PAUSE_UNIT_MS) } else { USUAL_PAUSE_MS };
    json!({"pause_ms": ms})
}

/// Whether `input` comes right after a step that waits. If `input` is `None`, whether the last step waits.
fn is_awaited(steps: &[Step], input: Option<&Step>) -> bool {
    let at = input.map_or(Some(steps.len()), |input| steps.iter().position(|step| std::ptr::eq(step, input)));
    at.is_none_or(|at| at > 0 && !steps[at - 1].is_input())
}

/// Returns the inputs that do each step on `route`, as the replay of that route gave them.
fn inputs_given(route: &Route) -> Vec<Vec<Step>> {
    let by_step = route.given.chunk_by(|a, b| a.at == b.at);
    by_step.map(|given| given.iter().map(|given| given.input.clone()).collect()).collect()
}

/// Returns the inputs that do each step on `route`, with the pixels that `exercise` has stored for its targets.
fn inputs_stored(exercise: &Exercise, route: &Route) -> Option<Vec<Vec<Step>>> {
    let all = inputs(&exercise.steps);
    route.given.chunk_by(|a, b| a.at == b.at).map(|given| all.get(given[0].at)?.in_pixels()).collect()
}

/// Returns the inputs of an instance, if it can use the `route` of its `template`. Its targets' pixels were found in
/// another root, so they are trusted only if the template's targets were in the same places in both.
fn inputs_borrowed(instance: &Exercise, template: &Exercise, route: &Route) -> Option<Vec<Vec<Step>>> {
    let is_alike = inputs(&instance.steps).len() == inputs(&template.steps).len();
    if !is_alike || inputs_stored(template, route)? != inputs_given(route) {
        return None;
    }
    inputs_stored(instance, route)
}

/// Returns the reference solution as JSON lines of pauses and MCP calls, timed by `route`. `by_step` has the inputs of
/// each step on the route.
fn script(exercise: &Exercise, route: &Route, by_step: &[Vec<Step>]) -> String {
    let steps = &exercise.steps;
    let all = inputs(steps);
    let call = |(tool, arguments)| json!({"tool": tool, "arguments": arguments});
    let mut lines = Vec::new();
    for (given, own_inputs) in route.given.chunk_by(|a, b| a.at == b.at).zip(by_step) {
        let first = &given[0];
        for (at, input) in own_inputs.iter().enumerate() {
            lines.push(pause(at == 0 && is_awaited(steps, Some(all[first.at])), first.after));
            lines.extend(as_calls(input, first.corner).into_iter().map(call));
        }
    }
    lines.push(pause(is_awaited(steps, None), route.rest));
    lines.extend(reply_as_call(&exercise.reply).map(call));
    lines.iter().map(|line| format!("{line}\n")).collect()
}

impl Shipment<'_> {
    /// Replays each task in the image's root, and writes a Harbor task for it and for each of its instances.
    pub fn to_harbor(&self, dir: &Path, force: bool, progress: &dyn Progress) -> Result<Shipped, Error> {
        let dataset = Dataset::begin(dir, force)?;
        let [root, _] = self.roots(progress)?;
        let routes = self.prove_in(&root, progress)?;
        let mut values = self.values()?;
        dataset.write("README.md", &self.templates.render("harbor.md", &values))?;
        let exercises = self.exercises()?;
        for (family, route) in exercises.chunk_by(|a, b| a.task == b.task).zip(&routes) {
            if let Some(port) = route.open_port {
                let problem = format!(
                    "in {}, port {port} is open to the network, so the agent's shell could use it",
                    family[0].task
                );
                return Err(Error::input(problem).hint("have that service listen on 127.0.0.1 alone, and record again"));
            }
            let scripts = rea_build::in_parallel(&root, family, progress, |exercise| {
                self.system.check_cancelled()?;
                if exercise.index.is_none() {
                    return Ok(script(exercise, route, &inputs_given(route)));
                }
                if let Some(by_step) = inputs_borrowed(exercise, &family[0], route) {
                    return Ok(script(exercise, route, &by_step));
                }
                let own = self.replay(&root, exercise, false)?;
                Ok::<_, Error>(script(exercise, &own, &inputs_given(&own)))
            });
            for (exercise, script) in family.iter().zip(scripts) {
                self.write_harbor_task(&dataset, exercise, &script?, &mut values)?;
            }
        }
        let [image, _] = self.images()?;
        dataset.finish()?;
        Ok(self.shipped(dir.to_owned(), Some(image)))
    }

    /// Writes the folder of one Harbor task. This sets `values["task"]`, which the templates read.
    fn write_harbor_task(
        &self,
        dataset: &Dataset,
        exercise: &Exercise,
        script: &str,
        values: &mut Value,
    ) -> Result<(), Error> {
        values["task"] = json!({
            "name": exercise.name(),
            "folder": exercise.folder(),
            "template": exercise.task,
            "unreviewed": self.bundle.facts().unreviewed.contains(&exercise.task),
            "prompt": exercise.for_tools.trim(),
        });
        let render = |name| self.templates.render(name, values);
        let files = [
            ("task.toml", &render("task.toml")[..]),
            ("instruction.md", &render("instruction.md")),
            ("environment/docker-compose.yaml", &render("sidecar.yaml")),
            ("tests/docker-compose.yaml", &render("verifier.yaml")),
            ("tests/test.sh", TEST),
            ("solution/solve.sh", SOLVE),
            ("solution/replay.py", REPLAY),
            ("solution/calls.jsonl", script),
        ];
        for (path, text) in files {
            dataset.write(&format!("{}/{path}", exercise.folder()), text)?;
        }
        Ok(())
    }
}
