//! Each replay that earns its reward, as a trajectory with a screenshot before each action.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rea_computer::{Packages, System};
use rea_core::{Error, ErrorKind, Progress};
use rea_host::{AgentStep, Trajectory, reply_as_action};
use serde_json::{Value, json};

use crate::actions::as_actions;
use crate::folder::Dataset;
use crate::shipment::{Exercise, Shipment, Shipped};

impl Shipment<'_> {
    /// Replays every task and instance where it was witnessed. One that does not pass is left out, with a warning.
    pub fn to_trajectories(&self, dir: &Path, force: bool, progress: &dyn Progress) -> Result<Shipped, Error> {
        let dataset = Dataset::begin(dir, force)?;
        let exercises = self.exercises()?;
        let system = &rea_host::system_for(self.system, &self.bundle, progress)?;
        progress.stage(&format!("replaying {} tasks and instances", exercises.len()));
        let filmed =
            rea_build::in_parallel(system, &exercises, progress, |exercise| self.film(system, exercise, &dataset));
        let mut shipped =
            Shipped { tasks: Vec::new(), instances: BTreeMap::new(), ..self.shipped(dir.to_owned(), None) };
        let mut rows = Vec::new();
        let mut left_out = Vec::new();
        for (exercise, outcome) in exercises.iter().zip(filmed) {
            match outcome {
                Ok(new_rows) => rows.extend(new_rows),
                Err(error) if error.is(ErrorKind::Unsound) => {
                    shipped.warnings.push(format!("A trajectory is left out: {error}"));
                    left_out.push(error);
                    continue;
                }
                Err(error) => return Err(error),
            }
            if shipped.tasks.last() != Some(&exercise.task) {
                shipped.tasks.push(exercise.task.clone());
            }
            if exercise.index.is_some() {
                *shipped.instances.entry(exercise.task.clone()).or_default() += 1;
            }
        }
        if rows.is_empty() {
            return Err(left_out.remove(0));
        }
        let installed = Packages::read(system);
        let apps: BTreeSet<_> = self.capture.manifests().flat_map(|manifest| manifest.packages()).collect();
        let mut values = self.values()?;
        values["card"] = json!({
            "templates": shipped.tasks.len(),
            "instances": shipped.instances.values().sum::<usize>(),
            "rows": rows.len(),
            "trajectories": exercises.len() - left_out.len(),
            "left_out": left_out.len(),
            "screen": self.bundle.facts().world.screen_size().sides(),
            "packages": Vec::from_iter(apps.into_iter().filter_map(|name| installed.describe(name))),
            "system": rea_computer::distribution(system).name,
        });
        dataset.write("README.md", &self.templates.render("card.md", &values))?;
        dataset.write("metadata.jsonl", &String::from_iter(rows.iter().map(|row| format!("{row}\n"))))?;
        dataset.finish()?;
        Ok(shipped)
    }

    /// Replays one exercise and writes its trajectory. Returns its rows for `metadata.jsonl`, one for each step.
    fn film(&self, system: &System, exercise: &Exercise, dataset: &Dataset) -> Result<Vec<Value>, Error> {
        let route = self.replay(system, exercise, true)?;
        let folder = exercise.folder();
        let mut steps = Vec::new();
        for given in &route.given {
            let actions = as_actions(&given.input, given.corner).ok_or_else(|| {
                let problem = format!(
                    "{} has an input that Anthropic's actions have no word for ({})",
                    exercise.name(),
                    given.input
                );
                Error::new(ErrorKind::Unsound, problem).hint("record it with the left button, or with keys")
            })?;
            steps.push((&given.screen, actions));
        }
        steps.push((&route.last_screen, vec![reply_as_action(&exercise.reply)]));
        let mut trajectory = Trajectory::new(dataset.at(&folder), true, &exercise.for_actions, steps[0].0);
        for (at, (_, actions)) in steps.iter().enumerate() {
            let png = steps.get(at + 1).map_or(&route.last_screen, |next| next.0);
            trajectory.add(AgentStep { actions, png, ..AgentStep::default() });
        }
        trajectory.finish(json!({
            "source": "scripted replay",
            "task": exercise.task,
            "index": exercise.index,
            "reward": 1.0,
            "evidence": self.bundle.facts().evidence,
        }))?;
        let mut rows = Vec::new();
        for (at, (_, actions)) in steps.iter().enumerate() {
            rows.push(json!({
                "file_name": format!("{folder}/images/{at}.png"),
                "trajectory": folder,
                "template": exercise.task,
                "step": at,
                "instruction": exercise.for_actions,
                "actions": json!(actions).to_string(),
                "source": "scripted replay",
            }));
        }
        Ok(rows)
    }
}
