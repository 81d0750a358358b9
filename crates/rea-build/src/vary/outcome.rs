//! The report of a `rea vary`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rea_family::{Dropped, Family, Instance, Template, Values};
use serde::Serialize;

/// The instances that a capture's templates have, after varying them.
#[derive(Debug, Default, Serialize)]
pub struct Varied {
    /// The tasks that were varied.
    pub templates: Vec<VariedTemplate>,
    /// How many instances are proven, over all the templates.
    pub proven: usize,
    /// The instances that failed their proof.
    pub dropped: Vec<DroppedInstance>,
    /// How many near misses were replayed, and failed as they should.
    pub near_misses: usize,
    /// How many of the templates' other routes were replayed, and passed.
    pub other_routes: usize,
    /// How many draws this run passed over, since they did not suit their seed or their goals.
    pub redrawn: usize,
    /// How many instances this run replayed. The rest had been replayed by an earlier run.
    pub tried: usize,
    /// How many instances this run graded again from their kept end states, since the goals had been edited.
    pub regraded: usize,
    /// How long this run took.
    pub seconds: f64,
    /// What the author should know.
    pub warnings: Vec<String>,
}

/// One task that was varied.
#[derive(Debug, Serialize)]
pub struct VariedTemplate {
    /// The task's name.
    pub task: String,
    /// The file that holds the task's template.
    pub file: PathBuf,
    /// How many of the task's instances are proven.
    pub proven: usize,
    /// The template that rea made, if the task had none.
    pub proposed: Option<Family>,
}

/// An instance that failed its proof, and so is not exported.
#[derive(Debug, Serialize)]
pub struct DroppedInstance {
    /// The name of the instance's task.
    pub task: String,
    /// The instance's number.
    pub index: usize,
    /// The value of each of the template's params.
    pub values: Values,
    /// Why the proof failed.
    pub reason: String,
    /// The screen when the proof failed.
    pub screenshot: Option<PathBuf>,
}

impl Varied {
    /// Adds one task's instances to the report. `is_proposed` says whether rea made its template.
    pub(super) fn add(&mut self, template: &Template<'_>, rows: BTreeMap<usize, Instance>, is_proposed: bool) {
        let Template { family, folder, .. } = template;
        let task = &template.task.name;
        let proven = rows.values().filter(|row| row.dropped.is_none()).count();
        self.proven += proven;
        for row in rows.values().filter(|row| row.dropped.is_none()) {
            let routes = row.takes.keys().filter(|label| family.other_routes.contains_key(*label)).count();
            self.other_routes += routes;
            self.near_misses += row.takes.len() - routes + usize::from(row.near_miss.is_some());
        }
        if let Some(row) = rows.values().find(|row| row.dropped.is_some() && !row.takes.is_empty()) {
            self.warnings.push(format!(
                "Instance {} of {task} was dropped while its other routes and near misses were tried. If the goals are \
                 at fault, they misjudge other instances too.",
                row.index
            ));
        }
        let proposed = if is_proposed { Some(family.clone()) } else { None };
        self.templates.push(VariedTemplate { task: task.to_owned(), file: folder.file(), proven, proposed });
        for Instance { index, values, dropped, .. } in rows.into_values() {
            if let Some(Dropped { reason, screenshot, .. }) = dropped {
                let screenshot = screenshot.map(|path| folder.dir.join(path));
                self.dropped.push(DroppedInstance { task: task.to_owned(), index, values, reason, screenshot });
            }
        }
    }
}
