//! Choosing the instance for a reset, which may ask for a range of pass rates.

use std::collections::VecDeque;

use parking_lot::Mutex;
use rea_core::Error;

use crate::catalog::{Catalog, Offer, Wish, draw};
use crate::rates::{Rates, distance};

/// How many groups' choices are remembered. It is far more than are played at once.
const MOST_GROUPS: usize = 4096;

/// The instance that the first reset of a group got. Rates change between a group's resets, and its task must not.
struct Choice {
    group: String,
    wish: Wish,
    task: String,
    index: usize,
}

/// What a pool remembers in order to choose.
#[derive(Default)]
pub(crate) struct Sampler {
    rates: Mutex<Rates>,
    /// The newest first.
    choices: Mutex<VecDeque<Choice>>,
}

impl Sampler {
    pub(crate) fn note(&self, catalog: &Catalog, offer: &Offer, passed: bool) {
        let [templates, _] = catalog.counts(None);
        self.rates.lock().note(&offer.task, &offer.grader, passed, templates);
    }

    pub(crate) fn rate(&self, offer: &Offer) -> Option<f64> {
        self.rates.lock().of(&offer.task, &offer.grader)
    }

    pub(crate) fn pick<'a>(&self, catalog: &'a Catalog, wish: &Wish, group: Option<&str>) -> Result<&'a Offer, Error> {
        let Some(range) = wish.pass_rate else { return catalog.pick(wish) };
        check(wish, range)?;
        let offers = catalog.split(wish.split_or_train())?;
        let mut choices = self.choices.lock();
        if let Some(choice) = choices.iter().find(|choice| Some(&*choice.group) == group && choice.wish == *wish)
            && let Some(offer) = offers.iter().find(|offer| offer.task == choice.task && offer.index == choice.index)
        {
            return Ok(offer);
        }
        let Some(offer) = draw(&self.nearest(&offers, range), wish.seed) else { return catalog.pick(wish) };
        if let Some(group) = group {
            let task = offer.task.clone();
            choices.push_front(Choice { group: group.to_owned(), wish: wish.clone(), task, index: offer.index });
            choices.truncate(MOST_GROUPS);
        }
        Ok(offer)
    }

    /// Returns the offers whose task is within `range`, or else those nearest to it. An error would stop a training run.
    fn nearest<'a>(&self, offers: &[&'a Offer], range: [f64; 2]) -> Vec<&'a Offer> {
        let mut nearest = Vec::new();
        let mut least = f64::INFINITY;
        for instances in offers.chunk_by(|a, b| a.task == b.task) {
            let away = distance(self.rate(instances[0]), range);
            // Rounding must not choose between a task that is too easy and one that is as much too hard.
            let is_as_near = (away - least).abs() < 1e-9;
            if is_as_near {
                nearest.extend(instances);
            } else if away < least {
                least = away;
                nearest = instances.to_vec();
            }
        }
        nearest
    }
}

fn check(wish: &Wish, range: [f64; 2]) -> Result<(), Error> {
    let [low, high] = range;
    if low < 0.0 || low > high || high > 1.0 {
        return Err(Error::input(format!("`pass_rate` cannot be {range:?}"))
            .hint("give the lowest and the highest rate, from 0 to 1, such as [0.2, 0.8]"));
    }
    if wish.task.is_some() || wish.index.is_some() {
        return Err(Error::input("`pass_rate` chooses among the tasks of a split").hint("leave out `task` and `index`"));
    }
    Ok(())
}
