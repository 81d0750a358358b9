//! The tasks that a pool serves, their splits, and which one a reset means.

use rea_bundle::{Bundle, ReplyBy};
use rea_core::{Error, did_you_mean};
use rea_evidence::sha256_hex;
use serde::{Deserialize, Serialize};

pub(crate) const SPLITS: [&str; 2] = ["train", "test"];
/// A template is held out if the digest of its name comes before this, as a fifth do. So no other template moves it.
const HELD_OUT_BELOW: &str = "3333";

/// One thing to attempt. A task with no instances is a template whose only one is its recording.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Offer {
    /// Its template, as a reset names that.
    pub(crate) task: String,
    pub(crate) index: usize,
    pub(crate) instruction: String,
    #[serde(skip)]
    pub(crate) bundle: usize,
    /// As its bundle names it.
    #[serde(skip)]
    pub(crate) name: String,
}

struct OfferedTemplate {
    /// `BUNDLE/TASK`.
    full_name: String,
    split: &'static str,
    entries: Vec<Offer>,
}

/// The `data` of a reset. OpenEnv's clients may send more.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Wish {
    task: Option<String>,
    split: Option<String>,
    index: Option<usize>,
    seed: Option<u64>,
}

pub(crate) struct Catalog(Vec<OfferedTemplate>);

impl Catalog {
    pub(crate) fn of(bundles: &[Bundle], test: &[String]) -> Result<Self, Error> {
        let mut all = Vec::<OfferedTemplate>::new();
        for (at, bundle) in bundles.iter().enumerate() {
            for name in &bundle.facts().tasks {
                let full_name = format!("{}/{name}", bundle.facts().name);
                if all.iter().any(|it| it.full_name == full_name) {
                    return Err(Error::input(format!("two bundles have the task {full_name}"))
                        .hint("give each bundle once, under a name of its own"));
                }
                let is_shared = bundles.iter().filter(|it| it.facts().tasks.contains(name)).count() > 1;
                let task = if is_shared { &full_name } else { name };
                let entry =
                    |index, name, instruction| Offer { task: task.clone(), index, instruction, bundle: at, name };
                let rows = bundle.instances(name)?;
                let told = |row| bundle.instruction(name, row, ReplyBy::Action);
                let mut entries = Vec::new();
                for row in &rows {
                    entries.push(entry(row.index, format!("{name}/{}", row.index), told(Some(row))?));
                }
                if entries.is_empty() {
                    entries.push(entry(0, name.clone(), told(None)?));
                }
                all.push(OfferedTemplate { full_name, split: SPLITS[0], entries });
            }
        }
        let mut this = Self(all);
        let mut held = test.iter().map(|name| this.find(name)).collect::<Result<Vec<_>, _>>()?;
        if test.is_empty() {
            let is_held = |at: &usize| *sha256_hex(this.0[*at].full_name.as_bytes()) < *HELD_OUT_BELOW;
            held.extend((0..this.0.len()).filter(is_held));
            // A pool with nothing to train on would serve no reset.
            if held.len() == this.0.len() {
                held.clear();
            }
        }
        held.into_iter().for_each(|at| this.0[at].split = SPLITS[1]);
        Ok(this)
    }

    fn find(&self, name: &str) -> Result<usize, Error> {
        let found = self.0.iter().position(|it| it.full_name == name || it.entries[0].task == name);
        found.ok_or_else(|| {
            let names = || self.0.iter().map(|it| it.entries[0].task.as_str());
            let hint = did_you_mean(name, names())
                .unwrap_or_else(|| format!("it has {}", Vec::from_iter(names().take(20)).join(", ")));
            Error::input(format!("the pool has no task `{name}`")).hint(hint)
        })
    }

    fn templates(&self, split: Option<&str>) -> impl Iterator<Item = &OfferedTemplate> {
        self.0.iter().filter(move |it| split.is_none_or(|split| it.split == split))
    }

    /// Of templates, and of instances.
    pub(crate) fn counts(&self, split: Option<&str>) -> [usize; 2] {
        [self.templates(split).count(), self.templates(split).map(|it| it.entries.len()).sum()]
    }

    /// The templates of the split `test`, as a reset names them.
    pub(crate) fn held_out(&self) -> Vec<&str> {
        self.templates(Some(SPLITS[1])).map(|it| it.entries[0].task.as_str()).collect()
    }

    /// An instance of each template.
    pub(crate) fn firsts(&self) -> Vec<&Offer> {
        self.0.iter().map(|it| &it.entries[0]).collect()
    }

    pub(crate) fn split(&self, split: &str) -> Result<Vec<&Offer>, Error> {
        if !SPLITS.contains(&split) {
            return Err(Error::input(format!("there is no split `{split}`"))
                .hint(format!("there are {}", SPLITS.join(" and "))));
        }
        Ok(self.templates(Some(split)).flat_map(|it| &it.entries).collect())
    }

    /// With neither a task nor a split, the choice is from `train`. With neither an index nor a seed, it is random.
    pub(crate) fn pick(&self, Wish { task, split, index, seed }: &Wish) -> Result<&Offer, Error> {
        let (name, among) = match (task, split) {
            (Some(_), Some(_)) => return Err(Error::input("a reset names a `task` or a `split`, and not both")),
            (Some(task), None) => (task.as_str(), Vec::from_iter(&self.0[self.find(task)?].entries)),
            (None, Some(split)) => (split.as_str(), self.split(split)?),
            (None, None) => (SPLITS[0], self.split(SPLITS[0])?),
        };
        let found = match index {
            Some(index) if task.is_some() => among.iter().find(|it| it.index == *index),
            Some(index) => among.get(*index),
            None => {
                seed.unwrap_or_else(|| fastrand::u64(..)).checked_rem(among.len() as u64).map(|at| &among[at as usize])
            }
        };
        found.copied().ok_or_else(|| {
            let which = index.map(|index| format!(" {index}")).unwrap_or_default();
            Error::input(format!("{name} has no instance{which}"))
                .hint(format!("it has {}; one that was dropped is not served", among.len()))
        })
    }
}
