//! Choosing which draws become instances. One that does not suit its seed is passed over before it costs a replay.

use std::collections::{HashSet, VecDeque};

use rea_check::Subject;
use rea_core::{Error, ErrorKind, Progress};
use rea_family::{AtStart, Draw, Instance};
use serde_json::json;

use super::proof::Prover;
use super::template::checked_text;
use crate::parallel::in_parallel;

/// After this many unsuitable draws in a row, the first of them is replayed all the same.
const PATIENCE: usize = 40;

enum Fit {
    Suits(Instance),
    /// It types what the seed has already, or a goal stands otherwise at its start than at the recording's.
    Unsuitable(Instance),
    Ambiguous,
}

/// Hands out the suitable draws in their order, which is the same however many are asked for at a time.
pub(super) struct Chooser<'a> {
    prover: &'a Prover<'a>,
    draws: Box<dyn Iterator<Item = Result<Draw, Error>> + 'a>,
    /// The values of the instances that there are already.
    taken: HashSet<String>,
    /// The text of the recording's checked files, in lower case.
    seed_text: String,
    at_recorded_start: Vec<AtStart>,
    /// The unsuitable draws, which serve when the others run out.
    passed_over: VecDeque<Instance>,
    unsuitable_in_a_row: usize,
    ambiguous_in_a_row: usize,
    /// How many draws were passed over.
    pub(super) redrawn: usize,
}

impl<'a> Chooser<'a> {
    pub(super) fn new<'r>(
        prover: &'a Prover<'a>,
        draws: impl Iterator<Item = Result<Draw, Error>> + 'a,
        kept: impl Iterator<Item = &'r Instance>,
    ) -> Result<Self, Error> {
        let template = prover.judge.template;
        Ok(Self {
            prover,
            draws: Box::new(draws.fuse()),
            taken: kept.map(|row| json!(row.values).to_string()).collect(),
            seed_text: checked_text(template.task, &Subject::new(template.seed.clone(), prover.limits)).to_lowercase(),
            at_recorded_start: template.goals_at_start(&template.family.recorded, &template.seed)?,
            passed_over: VecDeque::new(),
            unsuitable_in_a_row: 0,
            ambiguous_in_a_row: 0,
            redrawn: 0,
        })
    }

    /// Returns the next `count` instances, or as many as are left. They have no index yet.
    pub(super) fn next(&mut self, count: usize, progress: &dyn Progress) -> Result<Vec<Instance>, Error> {
        let mut chosen = Vec::new();
        while chosen.len() < count && self.ambiguous_in_a_row < PATIENCE * PATIENCE {
            let is_new = |draw: &Draw| !self.taken.contains(&json!(draw.values).to_string());
            let fresh = self.draws.by_ref().filter(|draw| draw.as_ref().is_ok_and(is_new) || draw.is_err());
            let draws = fresh.take(count - chosen.len()).collect::<Result<Vec<_>, _>>()?;
            if draws.is_empty() {
                break;
            }
            let (prover, seed_text, recorded) = (self.prover, &self.seed_text, &self.at_recorded_start);
            let progress = if prover.judge.template.family.varies_seed() { progress } else { &() };
            progress.stage(&format!("making {} seeds of {}", draws.len(), prover.judge.template.task.name));
            let fits = in_parallel(prover.system, &draws, &(), |draw| prover.fit_of(draw, seed_text, recorded));
            for fit in fits {
                chosen.extend(self.admit(fit?));
            }
        }
        while chosen.len() < count
            && let Some(row) = self.passed_over.pop_front()
        {
            self.redrawn -= 1;
            chosen.push(row);
        }
        Ok(chosen)
    }

    fn admit(&mut self, fit: Fit) -> Option<Instance> {
        match fit {
            Fit::Suits(row) => {
                (self.unsuitable_in_a_row, self.ambiguous_in_a_row) = (0, 0);
                Some(row)
            }
            Fit::Unsuitable(row) => {
                self.passed_over.push_back(row);
                self.unsuitable_in_a_row += 1;
                if self.unsuitable_in_a_row > PATIENCE {
                    return self.passed_over.pop_front();
                }
                self.redrawn += 1;
                None
            }
            Fit::Ambiguous => {
                self.ambiguous_in_a_row += 1;
                self.redrawn += 1;
                None
            }
        }
    }
}

impl Prover<'_> {
    /// Says whether a draw suits its seed. To tell, it makes the seed, which the instance then keeps.
    fn fit_of(&self, draw: &Draw, seed_text: &str, at_recorded_start: &[AtStart]) -> Result<Fit, Error> {
        self.system.check_cancelled()?;
        let template = self.judge.template;
        if template.is_ambiguous(&draw.values, &draw.filled)? {
            return Ok(Fit::Ambiguous);
        }
        let mut row = Instance { values: draw.values.clone(), prompt: draw.prompt.clone(), ..Instance::default() };
        if template.types_known_text(draw, seed_text)? {
            return Ok(Fit::Unsuitable(row));
        }
        row.start = match self.make_seed(&draw.filled) {
            Ok(start) => start,
            // The machine may have been busy, so the proof tries again, and drops the instance if it must.
            Err(error) if matches!(error.kind(), ErrorKind::App | ErrorKind::BadGesture) => return Ok(Fit::Suits(row)),
            Err(error) => return Err(error.prefixed(format!("in an instance of {}, ", template.task.name))),
        };
        let at_start = template.goals_at_start(&draw.values, &template.start_of(&row)?)?;
        let is_alike = |(own, recorded): (&AtStart, &AtStart)| {
            own == recorded || matches!(recorded, AtStart::Unbound | AtStart::Unknown)
        };
        let suits = at_start.iter().zip(at_recorded_start).all(is_alike);
        Ok(if suits { Fit::Suits(row) } else { Fit::Unsuitable(row) })
    }
}
