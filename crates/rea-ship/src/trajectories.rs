//! Each replay that earns its reward, as a trajectory with a screenshot before each action.

use std::collections::BTreeMap;
use std::path::Path;

use rea_computer::{Packages, SCREEN, System};
use rea_core::{Error, ErrorKind, Progress};
use rea_host::Trajectory;
use serde_json::{Value, json};

use crate::actions::{as_actions, reply_as_action};
use crate::folder::Dataset;
use crate::replay::inputs;
use crate::shipment::Exercise;
use crate::{Shipment, Shipped};

impl Shipment<'_> {
    /// Replays every task and instance where it was witnessed. One that does not pass is left out, with a warning.
    pub fn to_trajectories(&self, dir: &Path, force: bool, progress: &dyn Progress) -> Result<Shipped, Error> {
        let (dataset, exercises) = (Dataset::begin(dir, force)?, self.exercises()?);
        let system = &rea_host::system_for(self.system, &self.bundle, progress)?;
        progress.stage(&format!("replaying {} tasks and instances", exercises.len()));
        let filmed = rea_build::in_parallel(system, &exercises, progress, |it| self.film(system, it, &dataset));
        let (mut shipped, mut rows, mut left_out) = (self.shipped(dir.to_owned(), None), Vec::new(), Vec::new());
        (shipped.tasks, shipped.instances) = (Vec::new(), BTreeMap::new());
        for (exercise, outcome) in exercises.iter().zip(filmed) {
            match outcome {
                Ok(own) => rows.extend(own),
                Err(error) if error.is(ErrorKind::Unsound) => {
                    shipped.warnings.push(format!("A trajectory is left out: {error}"));
                    left_out.push(error);
                    continue;
                }
                Err(other) => return Err(other),
            }
            shipped.tasks.extend((shipped.tasks.last() != Some(&exercise.task)).then(|| exercise.task.clone()));
            exercise.index.iter().for_each(|_| *shipped.instances.entry(exercise.task.clone()).or_default() += 1);
        }
        if rows.is_empty() {
            return Err(left_out.remove(0));
        }
        let (installed, mut values) = (Packages::read(system), self.values()?);
        let apps = Vec::from_iter(
            self.capture.manifests().flat_map(|it| it.packages()).collect::<std::collections::BTreeSet<_>>(),
        );
        values["card"] = json!({
            "templates": shipped.tasks.len(), "instances": shipped.instances.values().sum::<usize>(), "rows": rows.len(),
            "trajectories": exercises.len() - left_out.len(), "left_out": left_out.len(), "screen": SCREEN,
            "packages": Vec::from_iter(apps.into_iter().filter_map(|name| installed.describe(name))),
            "system": rea_computer::distribution(system).name,
        });
        dataset.write("README.md", &self.templates.render("card.md", &values))?;
        dataset.write("metadata.jsonl", &String::from_iter(rows.iter().map(|row| format!("{row}\n"))))?;
        dataset.finish().map(|()| shipped)
    }

    /// Writes one trajectory, and returns its rows of the index.
    fn film(&self, system: &System, exercise: &Exercise, dataset: &Dataset) -> Result<Vec<Value>, Error> {
        let (route, all, folder) = (self.replay(system, exercise, true)?, inputs(&exercise.steps), exercise.folder());
        let mut steps = Vec::new();
        for given in &route.given {
            let actions = as_actions(all[given.at], given.corner).ok_or_else(|| {
                let problem = format!(
                    "{} has an input that Anthropic's actions have no word for ({})",
                    exercise.name(),
                    all[given.at]
                );
                Error::new(ErrorKind::Unsound, problem).hint("record it with the left button, or with keys")
            })?;
            steps.push((&given.screen, actions));
        }
        steps.push((&route.last_screen, vec![reply_as_action(&exercise.reply)]));
        let mut trajectory = Trajectory::new(dataset.at(&folder), true, &exercise.for_actions, steps[0].0);
        for (at, (_, actions)) in steps.iter().enumerate() {
            trajectory.add(actions, None, &[], steps.get(at + 1).map_or(&route.last_screen, |next| next.0));
        }
        let evidence = &self.bundle.facts().evidence;
        trajectory.finish(json!({"source": "scripted replay", "task": exercise.task, "index": exercise.index, "reward": 1.0, "evidence": evidence}))?;
        let row = |(at, (_, actions)): (usize, &(_, Vec<Value>))| {
            json!({
                "file_name": format!("{folder}/images/{at}.png"), "trajectory": folder, "template": exercise.task, "step": at,
                "instruction": exercise.for_actions, "actions": json!(actions).to_string(), "source": "scripted replay",
            })
        };
        Ok(steps.iter().enumerate().map(row).collect())
    }
}
