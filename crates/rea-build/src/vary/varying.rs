//! Drawing the instances of a capture's templates, and proving those that have not been tried.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use parking_lot::Mutex;
use rea_check::{GoalFile, Subject, Task};
use rea_computer::System;
use rea_core::{Error, IoContext, Limits, Lock, Progress, Purpose};
use rea_evidence::{Capture, Role, Step};
use rea_family::{Draw, Family, Folder, Instance, Template};

use super::chains::{refuse_lone_link, share_out};
use super::choosing::Chooser;
use super::judge::Judge;
use super::outcome::Varied;
use super::proof::Prover;
use super::template::{check_fit, in_template, proposal, refuse_flaws};
use crate::parallel::in_parallel;

/// How many instances get their seeds before those are replayed. A run that is stopped loses at most these seeds.
const BATCH: usize = 60;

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
    /// How many of the first instances also get the other routes and near misses replayed.
    pub near_misses: usize,
    /// Whether to go on with a task that is not ready.
    pub unreviewed: bool,
    /// The limits of views and waits.
    pub limits: Limits,
}

/// Returns the names of the tasks to vary.
fn chosen(capture: &Capture, only: Option<&str>) -> Result<Vec<String>, Error> {
    let names: Vec<_> = capture.manifest().tasks.iter().map(|task| task.name.clone()).collect();
    let is_fixed = |name: &str| matches!(Folder::of(capture, name).family(), Ok(Some(family)) if !family.can_vary());
    if let Some(name) = only.filter(|name| is_fixed(name)) {
        return Err(Error::input(format!("{name} has nothing to vary: its params are those of the tasks before it"))
            .hint("vary a chain that begins with those, or give it params of its own"));
    }
    let is_wanted = |name: &str| match only {
        Some(only) => name == only,
        None => names.len() == 1 || (Folder::of(capture, name).is_template() && !is_fixed(name)),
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

fn too_few(name: &str, count: usize, place: &str) -> Error {
    Error::input(format!("the params of {name} make only {count} distinct instances"))
        .hint(format!("ask for no more, or give them more values{place}"))
}

/// Reads the drafted task `name` from the capture's `tasks/`.
fn load_draft(capture: &Capture, name: &str, limits: &Limits) -> Result<Task, Error> {
    let file = capture.tasks_dir().join(format!("{name}.yaml"));
    if !file.exists() {
        return Err(Error::input(format!("{name} has no goals to put values in"))
            .cli_hint(format!("run `rea draft {}` first", capture.dir().display()))
            .mcp_hint("draft its goals first"));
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

    /// Reads the task `name`, and refuses it if it is not ready.
    fn load(&self, capture: &Capture, name: &str) -> Result<Task, Error> {
        let task = load_draft(capture, name, &self.limits)?;
        if !self.unreviewed {
            Task::check_ready(std::slice::from_ref(&task))?;
        }
        Ok(task)
    }

    /// Validates and saves the template that was given, or else one that rea makes up. Goals that were written before
    /// the task had any get their blanks.
    fn save_template(
        &self,
        whole: &Capture,
        task: &Task,
        steps: &[Step],
        random_seed: u64,
        varied: &mut Varied,
    ) -> Result<(), Error> {
        let folder = Folder::of(whole, &task.name);
        let is_first = !folder.is_template();
        if is_first {
            refuse_lone_link(whole, &task.name)?;
        }
        let file = task.file.as_ref().filter(|_| task.bound.is_some());
        let goals = file.map(|file| GoalFile::load(file)).transpose()?;
        let family = if let Some(given) = &self.family {
            given.clone().prepared(&folder.dir, "").map_err(|error| in_template(task, error))?
        } else {
            let seed = Subject::new(whole.for_task(&task.name).state("seed")?, self.limits);
            proposal(&folder, task, goals.as_ref(), steps, &seed)?
        };
        check_fit(&family, &folder, task, steps).map_err(|error| in_template(task, error))?;
        // Saving a template makes the earlier instances stale, so first make sure that it yields enough new ones.
        if self.family.is_some() {
            drop(self.draws(&family, random_seed, &task.name, "")?);
        }
        if whole.manifest().chains.contains_key(&task.name) {
            varied.warnings.extend(share_out(whole, &task.name, &family, &self.limits)?);
            return Ok(());
        }
        let goals = goals.map(|goals| if is_first { family.with_blanks(&goals) } else { goals });
        refuse_flaws(&Template::with_goals(whole, family.clone(), task, goals.clone())?)?;
        folder.save(&family)?;
        if let (true, Some(file), Some(goals)) = (is_first, file, goals) {
            goals.save(file)?;
            varied.warnings.push(format!("The goals in {} now have blanks for the params. Read them.", file.display()));
        }
        Ok(())
    }

    /// Begins to draw values, or fails if there are too few for `count` instances. `place` ends the error's hint, to say
    /// which file has the params.
    fn draws<'f>(
        &self,
        family: &'f Family,
        random_seed: u64,
        name: &str,
        place: &str,
    ) -> Result<impl Iterator<Item = Result<Draw, Error>> + use<'f>, Error> {
        let mut drawing = family.drawing(random_seed)?;
        let first = drawing.by_ref().take(self.count).collect::<Result<Vec<_>, _>>()?;
        if first.len() < self.count {
            return Err(too_few(name, first.len(), place));
        }
        Ok(first.into_iter().map(Ok).chain(drawing))
    }

    /// Whether an earlier run has left nothing to do for the instance `row`.
    fn is_done(&self, template: &Template<'_>, row: &Instance) -> bool {
        // An instance from before end states were kept stays as it was proven.
        let lacks_near_miss = row.index < self.near_misses && row.end.is_some() && !row.is_miss_tried;
        template.is_current(row) && row.dropped.as_ref().map_or(!lacks_near_miss, |dropped| dropped.confirmed)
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
        let mut task = self.load(whole, name)?;
        let capture = &whole.for_task(name);
        let steps = capture.takes(name, Role::Right).next().map(|take| take.activity.steps.clone()).unwrap_or_default();
        let folder = &Folder::of(whole, name);
        std::fs::create_dir_all(&folder.dir).doing("create", &folder.dir)?;
        let _lock = Lock::try_take(&folder.dir, Purpose::Write)?.ok_or_else(|| rea_core::busy(&folder.dir))?;
        let mut rows = folder.rows()?;
        let random_seed = self.seed.or(rows.values().next().map(|row| row.seed)).unwrap_or(0);

        let is_proposed = self.family.is_none() && !folder.is_template();
        if is_proposed || self.family.is_some() {
            self.save_template(whole, &task, &steps, random_seed, varied)?;
            task = self.load(whole, name)?;
        }
        let family = folder.family()?.ok_or_else(|| Error::input("is gone").in_file(&folder.file()))?;
        check_fit(&family, folder, &task, &steps).map_err(|error| in_template(&task, error))?;
        let template = Template::new(whole, family, &task)?;
        let family = &template.family;
        if !task.open.is_empty() {
            varied.warnings.push(format!("{name} is unreviewed, so every instance follows its guesses."));
        }
        let place = format!(" in {}", folder.file().display());
        let draws = self.draws(family, random_seed, name, &place)?;
        let stored = rows.len();
        if self.count > 0 {
            rows.retain(|_, row| template.has_replayed(row) && row.seed == random_seed);
        }
        let is_waiting = |index: &usize| rows.get(index).is_none_or(|row| !self.is_done(&template, row));
        let waiting: Vec<_> = (0..self.count).filter(is_waiting).collect();
        // An older task may have instances that it could no longer make. They are kept until more are asked for.
        let is_only_read = template.goals.is_none() && waiting.is_empty();
        let unchecked = if is_only_read { Vec::new() } else { refuse_flaws(&template)? };
        if rows.len() < stored {
            let stale = stored - rows.len();
            varied.warnings.push(format!(
                "{stale} earlier instances of {name} were of another seed, template or checks, and are replaced."
            ));
        }

        if !waiting.is_empty() {
            folder.set_rows(&rows)?;
            let system = &rea_capture::system_of(system, capture.manifest(), progress)?;
            let limits = self.limits;
            let judge = Judge { template: &template, steps: &steps, end: capture.state(name)?, unchecked, limits };
            let prover = Prover { system, whole, capture, judge, limits };
            let mut chooser = Chooser::new(&prover, draws, rows.values())?;
            for batch in waiting.chunks(BATCH) {
                let mut fresh =
                    chooser.next(batch.iter().filter(|index| !rows.contains_key(index)).count(), progress)?.into_iter();
                let mut unproven = Vec::new();
                for &index in batch {
                    let row = rows.get(&index).cloned().or_else(|| fresh.next());
                    unproven.extend(row.map(|row| Instance { index, ..row }));
                }
                progress.stage(&format!("proving {} instances of {name}", unproven.len()));
                let regraded = unproven.iter().filter(|row| row.has_sure_end()).count();
                varied.regraded += regraded;
                varied.tried += unproven.len() - regraded;
                rows.extend(prove_all(system, folder, &unproven, progress, |row| {
                    let row = prover.prove(row, row.index < self.near_misses)?;
                    let (of, goals) = (template.replay_digest.clone(), template.goals_digest.clone());
                    Ok(Instance { seed: random_seed, of, goals, ..row })
                })?);
            }
            varied.redrawn += chooser.redrawn;
            folder.set_rows(&rows)?;
            if rows.range(..self.count).count() < self.count {
                return Err(too_few(name, rows.len(), &place));
            }
        }
        rows.retain(|index, _| *index < self.count);
        varied.add(&template, rows, is_proposed);
        Ok(())
    }
}

/// Runs `prove` on the `unproven` rows in parallel, and appends each row to `folder` as it finishes. Returns the rows by index.
/// After the first error, no more proofs are started.
fn prove_all(
    system: &System,
    folder: &Folder,
    unproven: &[Instance],
    progress: &dyn Progress,
    prove: impl Fn(&Instance) -> Result<Instance, Error> + Sync,
) -> Result<BTreeMap<usize, Instance>, Error> {
    let rows = Mutex::new(BTreeMap::new());
    let prove_and_save = |row: &Instance| -> Result<(), Error> {
        let row = prove(row)?;
        // The lock on the rows also keeps two threads from appending to the file at once.
        let mut rows = rows.lock();
        folder.add_row(&row)?;
        rows.insert(row.index, row);
        Ok(())
    };
    let failure = Mutex::new(None);
    in_parallel(system, unproven, progress, |row| {
        if failure.lock().is_some() {
            return;
        }
        if let Err(error) = prove_and_save(row) {
            failure.lock().get_or_insert(error);
        }
    });
    match failure.into_inner() {
        Some(error) => Err(error),
        None => Ok(rows.into_inner()),
    }
}
