//! The tasks that a pool serves, their splits, and which one a reset means.

use std::sync::Arc;

use rea_bundle::ReplyBy;
use rea_core::{Error, did_you_mean};
use rea_evidence::sha256_hex;
use serde::{Deserialize, Serialize};

use crate::loaded::Loaded;
use crate::splits::{first_before, with_links};

const TRAIN: &str = "train";
const TEST: &str = "test";
pub(crate) const SPLITS: [&str; 2] = [TRAIN, TEST];
/// A template is in the test split if the hex digest of its name sorts before this text, as a fifth of digests do.
/// Adding or removing other templates therefore never changes a template's split.
const HELD_OUT_BELOW: &str = "3333";

/// One instance that a client can attempt. A task with no instances is offered once, as recorded, with index 0.
#[derive(Clone, Serialize)]
pub(crate) struct Offer {
    /// The name by which a reset asks for the instance's template.
    pub(crate) task: String,
    pub(crate) index: usize,
    pub(crate) instruction: String,
    /// The width and the height of the screen.
    pub(crate) screen: [u16; 2],
    /// Whether the task was exported with guesses that no reviewer has signed.
    pub(crate) unreviewed: bool,
    /// The digest of the task's grader.
    pub(crate) grader: String,
    /// The export that the instance is of.
    #[serde(skip)]
    pub(crate) loaded: Arc<Loaded>,
    /// The instance's name inside its bundle: `TASK/INDEX`, or `TASK` for a task with no instances.
    #[serde(skip)]
    pub(crate) name: String,
}

struct OfferedTemplate {
    /// The template's name with its bundle's, as `BUNDLE/TASK`.
    full_name: String,
    /// The full name whose digest decides the template's split. A chain and its links have the same.
    side_name: String,
    split: &'static str,
    offers: Vec<Offer>,
}

/// The `data` of a reset message. Unknown fields are ignored, since OpenEnv's clients may send others.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub(crate) struct Wish {
    pub(crate) task: Option<String>,
    split: Option<String>,
    pub(crate) index: Option<usize>,
    pub(crate) seed: Option<u64>,
    /// The lowest and the highest pass rate of the task.
    pub(crate) pass_rate: Option<[f64; 2]>,
}

/// Every template that a pool serves, with its instances.
pub(crate) struct Catalog {
    pub(crate) bundles: Vec<Arc<Loaded>>,
    templates: Vec<OfferedTemplate>,
}

impl Wish {
    pub(crate) fn split_or_train(&self) -> &str {
        self.split.as_deref().unwrap_or(TRAIN)
    }
}

/// Returns the one of `offers` that `seed` stands for, or any.
pub(crate) fn draw<'a>(offers: &[&'a Offer], seed: Option<u64>) -> Option<&'a Offer> {
    let seed = seed.unwrap_or_else(|| fastrand::u64(..));
    seed.checked_rem(offers.len() as u64).map(|at| offers[at as usize])
}

impl OfferedTemplate {
    /// Returns the name by which a reset asks for this template.
    fn task(&self) -> &str {
        &self.offers[0].task
    }
}

/// Returns an offer for each instance of the task `name` in `loaded`, which is one of `bundles`.
fn offers_of(bundles: &[Arc<Loaded>], loaded: &Arc<Loaded>, name: &str) -> Result<Vec<Offer>, Error> {
    let bundle = &loaded.bundle;
    let is_ambiguous = bundles.iter().filter(|other| other.graders.contains_key(name)).count() > 1;
    let recorded = Offer {
        task: if is_ambiguous { format!("{}/{name}", bundle.facts().name) } else { name.to_owned() },
        index: 0,
        instruction: bundle.instruction(name, None, ReplyBy::Action)?,
        screen: bundle.facts().world.screen_size().sides(),
        unreviewed: bundle.facts().unreviewed.iter().any(|task| task == name),
        grader: loaded.graders[name].clone(),
        loaded: loaded.clone(),
        name: name.to_owned(),
    };
    let mut offers = Vec::new();
    for row in &bundle.instances(name)? {
        offers.push(Offer {
            index: row.index,
            instruction: bundle.instruction(name, Some(row), ReplyBy::Action)?,
            name: format!("{name}/{}", row.index),
            ..recorded.clone()
        });
    }
    if offers.is_empty() {
        offers.push(recorded);
    }
    Ok(offers)
}

impl Catalog {
    /// Lists the tasks of `bundles`. The templates named in `test` form the test split; with none, a fifth do.
    pub(crate) fn of(bundles: Vec<Arc<Loaded>>, test: &[String]) -> Result<Self, Error> {
        let mut templates = Vec::<OfferedTemplate>::new();
        for loaded in &bundles {
            let bundle = &loaded.bundle;
            for name in &bundle.facts().tasks {
                let full_name = format!("{}/{name}", bundle.facts().name);
                if templates.iter().any(|template| template.full_name == full_name) {
                    return Err(Error::input(format!("two bundles have the task {full_name}"))
                        .hint("give each bundle once, under a name of its own"));
                }
                let side_name = format!("{}/{}", bundle.facts().name, first_before(bundle.facts(), name));
                templates.push(OfferedTemplate {
                    full_name,
                    side_name,
                    split: TRAIN,
                    offers: offers_of(&bundles, loaded, name)?,
                });
            }
        }
        let mut catalog = Self { bundles, templates };
        if test.is_empty() {
            catalog.hold_out_by_digest();
        }
        let named = test.iter().map(|name| catalog.find(name)).collect::<Result<Vec<_>, _>>()?;
        catalog.hold_out(&named)?;
        Ok(catalog)
    }

    /// Moves the templates at the `named` positions to the test split, with the links of the chains among them.
    fn hold_out(&mut self, named: &[usize]) -> Result<(), Error> {
        let named = Vec::from_iter(named.iter().map(|at| self.templates[*at].full_name.clone()));
        for loaded in &self.bundles {
            let facts = loaded.bundle.facts();
            let prefix = format!("{}/", facts.name);
            let own = Vec::from_iter(named.iter().filter_map(|name| name.strip_prefix(&prefix)));
            let held_out = with_links(facts, &own)?;
            for template in &mut self.templates {
                if template.full_name.strip_prefix(&prefix).is_some_and(|task| held_out.contains(&task)) {
                    template.split = TEST;
                }
            }
        }
        Ok(())
    }

    /// Moves about a fifth of the templates to the test split, unless that would leave none to train on.
    fn hold_out_by_digest(&mut self) {
        let is_held_out = |template: &OfferedTemplate| *sha256_hex(template.side_name.as_bytes()) < *HELD_OUT_BELOW;
        if self.templates.iter().all(is_held_out) {
            return;
        }
        for template in &mut self.templates {
            if is_held_out(template) {
                template.split = TEST;
            }
        }
    }

    /// Returns the position of the template called `name`, with or without its bundle's name.
    fn find(&self, name: &str) -> Result<usize, Error> {
        let found = self.templates.iter().position(|template| template.full_name == name || template.task() == name);
        found.ok_or_else(|| {
            let names = || self.templates.iter().map(OfferedTemplate::task);
            let hint = did_you_mean(name, names())
                .unwrap_or_else(|| format!("it has {}", Vec::from_iter(names().take(20)).join(", ")));
            Error::input(format!("the pool has no task `{name}`")).hint(hint)
        })
    }

    fn templates_in(&self, split: Option<&str>) -> impl Iterator<Item = &OfferedTemplate> {
        self.templates.iter().filter(move |template| split.is_none_or(|split| template.split == split))
    }

    /// Returns the number of templates and the number of instances in `split`, or with `None` in all splits.
    pub(crate) fn counts(&self, split: Option<&str>) -> [usize; 2] {
        let instances = self.templates_in(split).map(|template| template.offers.len()).sum();
        [self.templates_in(split).count(), instances]
    }

    /// Returns the names of the templates in the test split.
    pub(crate) fn held_out(&self) -> Vec<String> {
        self.templates_in(Some(TEST)).map(|template| template.task().to_owned()).collect()
    }

    /// Returns the first instance of each template.
    pub(crate) fn first_instances(&self) -> Vec<&Offer> {
        self.templates.iter().map(|template| &template.offers[0]).collect()
    }

    /// Returns every instance in the split called `split`.
    pub(crate) fn split(&self, split: &str) -> Result<Vec<&Offer>, Error> {
        if !SPLITS.contains(&split) {
            return Err(Error::input(format!("there is no split `{split}`"))
                .hint(format!("there are {}", SPLITS.join(" and "))));
        }
        Ok(self.templates_in(Some(split)).flat_map(|template| &template.offers).collect())
    }

    /// Chooses the instance that a reset asks for. With neither a task nor a split, it is from `train`. With neither
    /// an index nor a seed, it is random.
    pub(crate) fn pick(&self, wish: &Wish) -> Result<&Offer, Error> {
        let Wish { task, split, index, seed, .. } = wish;
        let (name, among) = match (task, split) {
            (Some(_), Some(_)) => return Err(Error::input("a reset names a `task` or a `split`, and not both")),
            (Some(task), None) => (task.as_str(), Vec::from_iter(&self.templates[self.find(task)?].offers)),
            (None, Some(split)) => (split.as_str(), self.split(split)?),
            (None, None) => (TRAIN, self.split(TRAIN)?),
        };
        let found = match index {
            Some(index) if task.is_some() => among.iter().copied().find(|offer| offer.index == *index),
            Some(index) => among.get(*index).copied(),
            None => draw(&among, *seed),
        };
        found.ok_or_else(|| {
            let which = index.map(|index| format!(" {index}")).unwrap_or_default();
            Error::input(format!("{name} has no instance{which}"))
                .hint(format!("it has {}; one that was dropped is not served", among.len()))
        })
    }
}
