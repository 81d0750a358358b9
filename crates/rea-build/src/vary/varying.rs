//! Drawing the instances of a capture's templates, and proving those that have not been tried.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use parking_lot::Mutex;
use rea_check::{Subject, Task};
use rea_computer::System;
use rea_core::{Error, IoContext, Limits, Lock, Progress, Purpose};
use rea_evidence::{Capture, Role, Step};
use rea_family::{Draw, Family, Folder, Instance, Model};

use super::outcome::Varied;
use super::proof::Prover;
use super::template::{check_fit, in_template, proposal, refuse_flaws};
use crate::parallel::in_parallel;

/// How to vary the tasks of a capture.
#[derive(Debug, Clone, Default)]
pub struct Varying<'a> {
    /// The one task to vary. With none, every task that has a template is varied, or else the capture's only task.
    pub only: Option<&'a str>,
    /// A template to replace the one that the varied task has.
    pub family: Option<Family>,
    /// How many instances to draw of each template.
    pub count: usize,
    /// The random seed for drawing values. With none, it is the seed of the existing instances, or else 0.
    pub seed: Option<u64>,
    /// How many of the first instances also get a near miss replayed.
    pub near_misses: usize,
    /// Whether to go on with a task that is not ready.
    pub unreviewed: bool,
    /// The limits of views and waits.
    pub limits: Limits,
}

/// Returns the names of the tasks to vary.
fn chosen(capture: &Capture, only: Option<&str>) -> Result<Vec<String>, Error> {
    let names: Vec<_> = capture.manifest().tasks.iter().map(|task| task.name.clone()).collect();
    let is_wanted = |name: &str| match only {
        Some(only) => name == only,
        None => names.len() == 1 || Folder::of(capture, name).file().exists(),
    };
    let wanted: Vec<_> = names.iter().filter(|name| is_wanted(name)).cloned().collect();
    if wanted.is_empty() {
        let problem = match only {
            Some(name) => format!("the capture has no task `{name}`"),
            None => "no task of the capture has `params`".to_owned(),
        };
        return Err(Error::input(problem).cli_hint(format!("name one with --task; it has {}", names.join(", "))));
    }
    Ok(wanted)
}

/// Reads the drafted task `name` from the capture's `tasks/`.
fn load_draft(capture: &Capture, name: &str, limits: &Limits) -> Result<Task, Error> {
    let file = capture.tasks_dir().join(format!("{name}.yaml"));
    if !file.exists() {
        return Err(Error::input(format!("{name} has no checks to put values in"))
            .cli_hint(format!("run `rea draft {}` first", capture.dir().display()))
            .mcp_hint("draft its checks first"));
    }
    crate::tasks::load_task(capture, &file, limits)
}

impl Varying<'_> {
    /// Proves each instance that has not been tried. Each is saved as it finishes, so an interrupted run can resume.
    pub fn run(&self, system: &System, dir: &Path, progress: &dyn Progress) -> Result<Varied, Error> {
        let capture = Capture::open(dir)?;
        let began = Instant::now();
        rea_core::check_contained(dir)?;
        let mut varied = Varied::default();
        for name in chosen(&capture, self.only)? {
            self.vary(system, &capture, &name, &mut varied, progress)?;
        }
        Ok(Varied { seconds: began.elapsed().as_secs_f64(), ..varied })
    }

    /// Returns a task's template, and whether rea has just made it up. A new template is validated and then saved.
    fn family(
        &self,
        folder: &Folder,
        task: &Task,
        steps: &[Step],
        seed: &Subject,
        random_seed: u64,
    ) -> Result<(Family, bool), Error> {
        let (family, is_proposed) = if let Some(given) = &self.family {
            (given.clone().prepared(&folder.dir, "").map_err(|error| in_template(task, error))?, false)
        } else if let Some(saved) = folder.family()? {
            (saved, false)
        } else {
            (proposal(folder, task, steps, seed)?, true)
        };
        check_fit(&family, folder, task, steps).map_err(|error| in_template(task, error))?;
        if self.family.is_some() {
            // Saving a template makes the earlier instances stale, so first make sure that it yields enough new ones.
            self.draws(&family, random_seed, &task.name, "")?;
        }
        if is_proposed || self.family.is_some() {
            folder.save(&family)?;
        }
        Ok((folder.family()?.unwrap_or(family), is_proposed))
    }

    /// Draws the values of `count` instances, or fails if there are too few. `place` ends the error's hint, to say
    /// which file has the params.
    fn draws(&self, family: &Family, random_seed: u64, name: &str, place: &str) -> Result<Vec<Draw>, Error> {
        let draws = family.draws(self.count, random_seed)?;
        if draws.len() < self.count {
            return Err(Error::input(format!("the params of {name} make only {} distinct instances", draws.len()))
                .hint(format!("ask for no more, or give them more values{place}")));
        }
        Ok(draws)
    }

    /// Whether an earlier run has left nothing to do for the instance `row`.
    fn is_done(&self, row: &Instance) -> bool {
        match &row.dropped {
            Some(dropped) => dropped.confirmed,
            None => row.near_miss.is_some() || row.index >= self.near_misses,
        }
    }

    /// Proves the instances of the task `name`, and adds them to `varied`. `whole` is the capture with all its tasks.
    fn vary(
        &self,
        system: &System,
        whole: &Capture,
        name: &str,
        varied: &mut Varied,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let task = load_draft(whole, name, &self.limits)?;
        if !self.unreviewed {
            Task::check_ready(std::slice::from_ref(&task))?;
        }
        let capture = &whole.for_task(name);
        let subject = |checkpoint: &str| capture.state(checkpoint).map(|state| Subject::new(state, self.limits));
        let steps = capture.takes(name, Role::Right).next().map(|take| take.activity.steps.clone()).unwrap_or_default();
        let folder = &Folder::of(whole, name);
        std::fs::create_dir_all(&folder.dir).doing("create", &folder.dir)?;
        let _lock = Lock::try_take(&folder.dir, Purpose::Write)?.ok_or_else(|| rea_core::busy(&folder.dir))?;
        let mut rows = folder.rows()?;
        let random_seed = self.seed.or(rows.values().next().map(|row| row.seed)).unwrap_or(0);

        let (family, is_proposed) = self.family(folder, &task, &steps, &subject("seed")?, random_seed)?;
        let idle = capture.takes(name, Role::Idle).map(|take| subject(&take.name)).collect::<Result<_, _>>()?;
        let model = Model { family: &family, task: &task, seed: subject("seed")?, idle };
        refuse_flaws(&model, folder)?;
        for question in task.open_questions() {
            let warning =
                format!("The question {} of {name} has no answer, so every instance follows a guess.", question.id);
            varied.warnings.push(warning);
        }

        let draws = self.draws(&family, random_seed, name, &format!(" in {}", folder.file().display()))?;
        let digest = Folder::digest(whole, &family, &task);
        if self.count > 0 {
            let before = rows.len();
            rows.retain(|_, row| row.is_current(&family, &digest) && row.seed == random_seed);
            let stale = before - rows.len();
            if stale > 0 {
                varied.warnings.push(format!(
                    "{stale} earlier instances of {name} were of another seed, template or checks, and are replaced."
                ));
            }
            folder.set_rows(&rows)?;
        }
        let is_waiting = |draw: &Draw| rows.get(&draw.index).is_none_or(|row| !self.is_done(row));
        let waiting: Vec<_> = draws.into_iter().filter(is_waiting).collect();

        let system = &rea_capture::system_of(system, capture.manifest(), progress)?;
        let end = subject(name)?;
        let prover = Prover { system, whole, capture, folder, model, steps: &steps, end, limits: self.limits };
        progress.stage(&format!("proving {} instances of {name}", waiting.len()));
        rows.extend(prove_all(system, folder, &waiting, progress, |draw| {
            let row = prover.prove(draw, draw.index < self.near_misses)?;
            Ok(Instance { seed: random_seed, of: digest.clone(), ..row })
        })?);
        if !waiting.is_empty() {
            folder.set_rows(&rows)?;
        }
        rows.retain(|index, _| *index < self.count);
        varied.tried += waiting.len();
        varied.add(name, folder, rows, if is_proposed { Some(family.clone()) } else { None });
        Ok(())
    }
}

/// Runs `prove` on the `draws` in parallel, and appends each row to `folder` as it finishes. Returns the rows by index.
/// After the first error, no more proofs are started.
fn prove_all(
    system: &System,
    folder: &Folder,
    draws: &[Draw],
    progress: &dyn Progress,
    prove: impl Fn(&Draw) -> Result<Instance, Error> + Sync,
) -> Result<BTreeMap<usize, Instance>, Error> {
    let rows = Mutex::new(BTreeMap::new());
    let prove_and_save = |draw: &Draw| -> Result<(), Error> {
        let row = prove(draw)?;
        // The lock on the rows also keeps two threads from appending to the file at once.
        let mut rows = rows.lock();
        folder.add_row(&row)?;
        rows.insert(row.index, row);
        Ok(())
    };
    let failure = Mutex::new(None);
    in_parallel(system, draws, progress, |draw| {
        if failure.lock().is_some() {
            return;
        }
        if let Err(error) = prove_and_save(draw) {
            failure.lock().get_or_insert(error);
        }
    });
    match failure.into_inner() {
        Some(error) => Err(error),
        None => Ok(rows.into_inner()),
    }
}
