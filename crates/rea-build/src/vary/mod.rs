//! From one recording to many proven instances.

mod proof;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Instant;

use parking_lot::Mutex;
use rea_check::{Subject, Task};
use rea_computer::System;
use rea_core::{Error, IoContext, Limits, Lock, Progress, Purpose};
use rea_evidence::{Capture, Expected, Role, Step};
use rea_family::{Draw, Family, Folder, Instance, Model, Values, propose, untold};
use serde::Serialize;

use self::proof::Prover;
use crate::parallel::in_parallel;

/// How to vary the tasks of a capture.
#[derive(Debug, Clone, Default)]
pub struct Varying<'a> {
    /// The one task to vary. With none it is every template, or the only task.
    pub only: Option<&'a str>,
    /// A template to take the place of that task's.
    pub family: Option<Family>,
    /// How many instances of each.
    pub count: usize,
    /// What the values are drawn by. With none, it is that of the instances that are there, or else 0.
    pub seed: Option<u64>,
    /// For so many of the first instances a near miss is replayed too.
    pub near_misses: usize,
    /// The limits of views and waits.
    pub limits: Limits,
}

/// What came of it.
#[derive(Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Varied {
    pub templates: Vec<VariedTemplate>,
    /// A count of instances, of all those templates.
    pub proven: usize,
    pub dropped: Vec<DroppedInstance>,
    /// How many near misses were replayed, and failed.
    pub near_misses: usize,
    /// How many instances this run tried, where the others were there already, and how long that took.
    pub tried: usize,
    pub seconds: f64,
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct VariedTemplate {
    pub task: String,
    pub file: PathBuf,
    pub proven: usize,
    /// The template that rea made, if the task had none.
    pub proposed: Option<Family>,
}

#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct DroppedInstance {
    pub task: String,
    pub index: usize,
    pub values: Values,
    pub reason: String,
    pub screenshot: Option<PathBuf>,
}

fn chosen(capture: &Capture, only: Option<&str>) -> Result<Vec<String>, Error> {
    let names = Vec::from_iter(capture.manifest().tasks.iter().map(|task| task.name.clone()));
    let is_wanted = |name: &&String| match only {
        Some(only) => *name == only,
        None => names.len() == 1 || Folder::of(capture, name).file().exists(),
    };
    let wanted = Vec::from_iter(names.iter().filter(is_wanted).cloned());
    let problem =
        only.map_or("no task of the capture has `params`".into(), |it| format!("the capture has no task `{it}`"));
    let refusal = Error::input(problem).cli_hint(format!("name one with --task; it has {}", names.join(", ")));
    if wanted.is_empty() { Err(refusal) } else { Ok(wanted) }
}

/// All that the checked files of a task hold, as text.
fn checked_text(task: &Task, seed: &Subject) -> String {
    let seed = seed.through(task.lens());
    task.files().iter().filter_map(|file| serde_json::to_string(&seed.view(file, None)?.ok()?.value).ok()).collect()
}

impl Varying<'_> {
    /// Proves each instance that has not been tried. What is finished stays, however the work ends.
    pub fn run(&self, system: &System, dir: &Path, progress: &dyn Progress) -> Result<Varied, Error> {
        let (capture, began, mut varied) = (Capture::open(dir)?, Instant::now(), Varied::default());
        rea_core::check_contained(dir)?;
        for name in chosen(&capture, self.only)? {
            self.vary(system, &capture, &name, &mut varied, progress)?;
        }
        Ok(Varied { seconds: began.elapsed().as_secs_f64(), ..varied })
    }

    /// A task's template, and whether rea has just made it up.
    fn family(
        &self,
        folder: &Folder,
        task: &Task,
        steps: &[Step],
        start: &Subject,
        seed: u64,
    ) -> Result<(Family, bool), Error> {
        let bad = |error: Error| error.prefixed(format!("in the template of {}, ", task.name));
        let (family, is_proposed) = match &self.family {
            Some(given) => (given.clone().prepared(&folder.dir, "").map_err(bad)?, false),
            None => folder.family()?.map(|it| (it, false)).or_else(|| Some((propose(task, steps, &checked_text(task, start))?, true))).ok_or_else(|| {
                Error::input(format!("{} has no `params`, and its prompt, its typing and its goals share no value that could be made up", task.name)).hint(format!("give the task `params` in its scenario, or write {}", folder.file().display()))
            })?,
        };
        let recorded = family.as_recorded().map_err(bad)?;
        let said = &recorded.prompts[0];
        let hint = format!("mend {}, or record the task again", folder.file().display());
        if said.trim() != task.prompt.trim() {
            return Err(bad(Error::input(format!(
                "the prompt comes to {said:?}, but the task's is {:?}",
                task.prompt
            ))
            .hint(hint)));
        }
        if let Some(Expected::Answer(answer)) = task.expected()
            && answer.accept != recorded.answer.accept
        {
            let (own, accepted) = (&recorded.answer.accept, &answer.accept);
            return Err(bad(
                Error::input(format!("`answer` comes to {own:?}, but the task accepts {accepted:?}")).hint(hint)
            ));
        }
        family.steps_for(steps, &family.recorded).map_err(|error| bad(error.hint(hint)))?;
        if let Some((wording, param)) = untold(&family, task).map_err(bad)? {
            return Err(bad(Error::input(format!(
                "a goal depends on `{param}`, which neither the seed nor the wording {wording:?} gives, so no agent \
                 could know it"
            ))
            .hint(format!("put {{{{ {param} }}}} in that wording, in {}", folder.file().display()))));
        }
        if self.family.is_some() {
            // Saving it makes the instances of the template before it stale.
            self.draws(&family, seed, &task.name, "")?;
        }
        if is_proposed || self.family.is_some() {
            folder.save(&family)?;
        }
        Ok((folder.family()?.unwrap_or(family), is_proposed))
    }

    /// As many as were asked for. `place` says where the params are.
    fn draws(&self, family: &Family, seed: u64, name: &str, place: &str) -> Result<Vec<Draw>, Error> {
        let draws = family.draws(self.count, seed)?;
        if draws.len() < self.count {
            return Err(Error::input(format!("the params of {name} make only {} distinct instances", draws.len()))
                .hint(format!("ask for no more, or give them more values{place}")));
        }
        Ok(draws)
    }

    fn vary(
        &self,
        system: &System,
        whole: &Capture,
        name: &str,
        varied: &mut Varied,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let (capture, folder, file) =
            (&whole.for_task(name), Folder::of(whole, name), whole.tasks_dir().join(format!("{name}.yaml")));
        if !file.exists() {
            let hint = format!("run `rea draft {}` first", whole.dir().display());
            return Err(Error::input(format!("{name} has no checks to put values in")).hint(hint));
        }
        let (task, subject) =
            (Task::load(&file)?, |name: &str| Ok::<_, Error>(Subject::new(capture.state(name)?, self.limits)));
        let taken = capture.takes(name, Role::Right).next().map(|take| take.activity.steps.clone()).unwrap_or_default();
        std::fs::create_dir_all(&folder.dir).doing("create", &folder.dir)?;
        let _lock = Lock::try_take(&folder.dir, Purpose::Write)?.ok_or(rea_core::busy(&folder.dir))?;
        let mut rows = folder.rows()?;
        let seed = self.seed.or(rows.values().next().map(|row| row.seed)).unwrap_or(0);
        let (family, is_proposed) = self.family(&folder, &task, &taken, &subject("seed")?, seed)?;
        let idle = capture.takes(name, Role::Idle).map(|take| subject(&take.name)).collect::<Result<_, _>>()?;
        let model = Model { family: &family, task: &task, seed: subject("seed")?, idle };
        refuse_flaws(&model, &folder)?;
        for question in task.open_questions() {
            let id = &question.id;
            varied
                .warnings
                .push(format!("The question {id} of {name} has no answer, so every instance follows a guess."));
        }

        let draws = self.draws(&family, seed, name, &format!(" in {}", folder.file().display()))?;
        let of = Folder::digest(whole, &family, &task);
        if self.count > 0 {
            let before = rows.len();
            rows.retain(|_, row| row.is_current(&family, &of) && row.seed == seed);
            let stale = before - rows.len();
            varied.warnings.extend((stale > 0).then(|| {
                format!(
                    "{stale} earlier instances of {name} were of another seed, template or checks, and are replaced."
                )
            }));
            folder.set_rows(&rows)?;
        }
        let misses = |index| index < self.near_misses;
        let is_done = |row: &Instance| match &row.dropped {
            Some(dropped) => dropped.confirmed,
            None => row.near_miss.is_some() || !misses(row.index),
        };
        let waiting = Vec::from_iter(draws.iter().filter(|draw| !rows.get(&draw.index).is_some_and(is_done)));
        let system = &rea_capture::system_of(system, capture.manifest(), progress)?;
        let prover = Prover {
            system,
            whole,
            capture,
            folder: &folder,
            model,
            taken: &taken,
            end: subject(name)?,
            limits: self.limits,
        };
        progress.stage(&format!("proving {} instances of {name}", waiting.len()));
        let (rows, failure) = (Mutex::new(rows), Mutex::new(None));
        in_parallel(system, &waiting, progress, |draw| {
            if failure.lock().is_some() {
                return;
            }
            let kept = prover.prove(draw, misses(draw.index)).and_then(|row| {
                let (row, mut rows) = (Instance { seed, of: of.clone(), ..row }, rows.lock());
                folder.add_row(&row).map(|()| drop(rows.insert(row.index, row)))
            });
            if let Err(error) = kept {
                failure.lock().get_or_insert(error);
            }
        });
        failure.into_inner().map_or(Ok(()), Err)?;
        let mut rows = rows.into_inner();
        if !waiting.is_empty() {
            folder.set_rows(&rows)?;
        }
        rows.split_off(&self.count);
        varied.tried += waiting.len();
        varied.add(name, &folder, rows, is_proposed.then(|| family.clone()));
        Ok(())
    }
}

impl Varied {
    fn add(&mut self, task: &str, folder: &Folder, rows: BTreeMap<usize, Instance>, proposed: Option<Family>) {
        let proven = rows.values().filter(|row| row.dropped.is_none()).count();
        self.proven += proven;
        self.near_misses += rows.values().filter(|row| row.near_miss.is_some()).count();
        self.templates.push(VariedTemplate { task: task.to_owned(), file: folder.file(), proven, proposed });
        self.dropped.extend(rows.into_values().filter_map(|Instance { index, values, dropped, .. }| {
            let rea_family::Dropped { reason, screenshot, .. } = dropped?;
            Some(DroppedInstance {
                task: task.to_owned(),
                index,
                values,
                reason,
                screenshot: screenshot.map(|it| folder.dir.join(it)),
            })
        }));
    }
}

/// Refuses a template whose instances would pass their proof and yet pay a wrong reward.
fn refuse_flaws(model: &Model<'_>, folder: &Folder) -> Result<(), Error> {
    let (name, file) = (&model.task.name, folder.file());
    if let Some(param) = model.unchecked()?.first() {
        return Err(Error::input(format!(
            "no goal of {name} depends on `{param}`, which its prompt gives and its steps use, so an agent could get \
             that wrong and pass"
        ))
        .hint(format!("add a check on that value, or take the param out of {}", file.display())));
    }
    if let Some(param) = model.ambiguous()?.first() {
        return Err(Error::input(format!(
            "the prompt of {name} has the recorded value of `{param}` among its fixed words too, so a check on those \
             words would change with it"
        ))
        .hint("record the task again with another value, given in `recorded`"));
    }
    Ok(())
}
