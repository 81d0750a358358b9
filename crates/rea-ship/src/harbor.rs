//! A dataset of Harbor's. Its tasks are a few small files each, since the seeds and the checks are in the image.

use std::path::Path;
use std::time::Duration;

use rea_core::{Error, Progress};
use rea_evidence::Step;
use serde_json::{Value, json};

use crate::actions::{as_calls, reply_as_call};
use crate::folder::Dataset;
use crate::replay::{Route, inputs};
use crate::shipment::Exercise;
use crate::{Shipment, Shipped};

pub(crate) const TEST: &str = include_str!("../../../templates/ship/test.sh");
const SOLVE: &str = include_str!("../../../templates/ship/solve.sh");
const REPLAY: &str = include_str!("../../../templates/ship/replay.py");

/// The pause of a step that waits for nothing. Toolkits act on timers of up to a quarter of a second.
const USUAL_PAUSE_MS: u128 = 400;
/// A pause for a window or a file is a multiple of this, so that the replay's own pace hardly shows in an export.
const PAUSE_UNIT_MS: u128 = 3000;

/// The agent's tools cannot see what a wait is for, so this gives it half as long again as it took in the replay.
fn pause(is_awaited: bool, took: Duration) -> Value {
    let ms = if is_awaited { (took.as_millis() * 3 / 2).next_multiple_of(PAUSE_UNIT_MS) } else { USUAL_PAUSE_MS };
    json!({"pause_ms": ms})
}

/// Whether the steps wait for something just before `input`, or with none at their end.
fn is_awaited(steps: &[Step], input: Option<&Step>) -> bool {
    let at = input.map_or(Some(steps.len()), |input| steps.iter().position(|step| std::ptr::eq(step, input)));
    at.is_none_or(|at| at > 0 && !steps[at - 1].is_input())
}

/// What the oracle does. An instance differs from its template only in values, so it takes the same route.
fn script(exercise: &Exercise, route: &Route) -> Option<String> {
    let (steps, mut lines) = (&exercise.steps, Vec::new());
    let (all, call) = (inputs(steps), |(tool, arguments)| json!({"tool": tool, "arguments": arguments}));
    for given in &route.given {
        let step = *all.get(given.at)?;
        lines.push(pause(is_awaited(steps, Some(step)), given.after));
        lines.extend(as_calls(step, given.corner).into_iter().map(call));
    }
    lines.push(pause(is_awaited(steps, None), route.rest));
    lines.extend(reply_as_call(&exercise.reply).map(call));
    Some(lines.iter().map(|line| format!("{line}\n")).collect())
}

impl Shipment<'_> {
    /// Replays each task in the image's root, and writes a Harbor task for it and for each of its instances.
    pub fn to_harbor(&self, dir: &Path, force: bool, progress: &dyn Progress) -> Result<Shipped, Error> {
        let (dataset, [root, _]) = (Dataset::begin(dir, force)?, self.roots(progress)?);
        let (routes, mut values) = (self.prove_in(&root, progress)?, self.values()?);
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
            for exercise in family {
                self.system.check_cancelled()?;
                let is_alike = inputs(&exercise.steps).len() == inputs(&family[0].steps).len();
                let own = (!is_alike).then(|| self.replay(&root, exercise, false)).transpose()?;
                let script = script(exercise, own.as_ref().unwrap_or(route)).expect("the route is of as many inputs");
                values["task"] = json!({
                    "name": exercise.name(), "folder": exercise.folder(), "template": exercise.task, "prompt": exercise.for_tools.trim(),
                });
                let render = |name| self.templates.render(name, &values);
                let files = [
                    ("task.toml", &render("task.toml")[..]),
                    ("instruction.md", &render("instruction.md")),
                    ("environment/docker-compose.yaml", &render("sidecar.yaml")),
                    ("tests/docker-compose.yaml", &render("verifier.yaml")),
                    ("tests/test.sh", TEST),
                    ("solution/solve.sh", SOLVE),
                    ("solution/replay.py", REPLAY),
                    ("solution/calls.jsonl", &script),
                ];
                files
                    .iter()
                    .try_for_each(|(path, text)| dataset.write(&format!("{}/{path}", exercise.folder()), text))?;
            }
        }
        let [image, _] = self.images()?;
        dataset.finish().map(|()| self.shipped(dir.to_owned(), Some(image)))
    }
}
