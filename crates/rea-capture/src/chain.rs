//! The `after` of a scenario's tasks, and its `chains`.

use std::path::Path;

use rea_check::GoalFile;
use rea_core::{Error, did_you_mean};
use rea_evidence::{After, Expected};
use rea_family::Family;
use serde::{Deserialize, Serialize};

/// Several tasks as one episode.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a chain with `name` and `of`")]
pub struct ScenarioChain {
    /// The chain's name, which no task may have.
    pub name: String,
    /// The names of its links. Each but the first is `after` the one before it.
    pub of: Vec<String>,
    /// What the agent is told, in place of the links' prompts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prompt: Option<String>,
    /// The ids of the goals that a later link undoes, and that give way to it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<String>,
}

/// A task, as far as it matters for being a link.
pub(crate) struct Link<'a> {
    pub(crate) name: &'a str,
    pub(crate) after: Option<After>,
    pub(crate) expected: Option<Expected>,
}

/// Returns the error for a task that is not among the `known` ones.
pub(crate) fn no_such_task<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
    let known = Vec::from_iter(known);
    let hint = did_you_mean(name, known.iter().copied()).unwrap_or(format!("the tasks are {}", known.join(", ")));
    Error::input(format!("there is no task `{name}`")).hint(hint)
}

/// Returns the indexes of `tasks` in the order to record them. Each is given as its name and what it starts `after`.
pub(crate) fn order_of(tasks: &[(&str, Option<&str>)], chains: &[ScenarioChain]) -> Result<Vec<usize>, Error> {
    let names = || tasks.iter().map(|(name, _)| *name);
    for (name, after) in tasks {
        let Some(earlier) = after.filter(|earlier| names().all(|known| known != *earlier)) else { continue };
        let error = match chains.iter().find(|chain| chain.name == earlier).and_then(|chain| chain.of.last()) {
            Some(last) => Error::input(format!("`{earlier}` is a chain")).hint(format!("write `after: {last}`")),
            None => no_such_task(earlier, names()),
        };
        return Err(error.prefixed(format!("in the `after` of the task `{name}`, ")));
    }
    let mut order = Vec::<usize>::new();
    let mut waiting = Vec::from_iter(0..tasks.len());
    while !waiting.is_empty() {
        let is_due = |at: &usize| tasks[*at].1.is_none_or(|earlier| order.iter().any(|done| tasks[*done].0 == earlier));
        let Some(place) = waiting.iter().position(is_due) else {
            let follows = |at: &usize| format!("`{}` after `{}`", tasks[*at].0, tasks[*at].1.unwrap_or_default());
            let circle = Vec::from_iter(waiting.iter().map(follows)).join(", ");
            return Err(Error::input(format!("`after` goes round in a cycle: {circle}"))
                .hint("take `after` off the task that comes first"));
        };
        order.push(waiting.remove(place));
    }
    Ok(order)
}

/// Refuses links that are not among the `tasks`, or cannot be one episode. Returns the reply that the chain expects.
pub(crate) fn check_links(of: &[String], tasks: &[Link<'_>]) -> Result<Option<Expected>, Error> {
    let mut links = Vec::<&Link<'_>>::new();
    for name in of {
        if links.iter().any(|link| link.name == name) {
            return Err(Error::input(format!("`of` names `{name}` twice")));
        }
        let link = tasks.iter().find(|task| task.name == name);
        links.push(link.ok_or_else(|| no_such_task(name, tasks.iter().map(|task| task.name)))?);
    }
    if links.len() < 2 {
        return Err(Error::input("`of` needs at least two tasks"));
    }
    for (before, link) in links.iter().zip(&links[1..]) {
        check_follows(link, before.name)?;
    }
    let replies = Vec::from_iter(links.iter().filter_map(|link| Some((link.name, link.expected.clone()?))));
    if let Some((name, _)) = replies.iter().find(|(_, expected)| *expected == Expected::Infeasible) {
        return Err(Error::input(format!("`{name}` cannot be done, and to decline it would end the whole episode"))
            .hint("leave it out of the chain"));
    }
    if let [(one, _), (other, _), ..] = replies[..] {
        return Err(Error::input(format!("`{one}` and `{other}` are both questions, and an episode has one answer"))
            .hint("keep one of them in the chain, or have the other write its answer into a file"));
    }
    Ok(replies.into_iter().next().map(|(_, expected)| expected))
}

fn check_follows(link: &Link<'_>, before: &str) -> Result<(), Error> {
    let name = link.name;
    let start = match &link.after {
        Some(After { task, alters: None, .. }) if task == before => return Ok(()),
        Some(After { task, alters: Some(alters), .. }) if task == before => {
            return Err(Error::input(format!("`{name}` {alters}, which cannot happen in the middle of an episode"))
                .hint("give that to the chain's first link or to the shared seed, or make it a step of a link"));
        }
        Some(after) => format!("starts after `{}`", after.task),
        None => "does not start after any task".to_owned(),
    };
    Err(Error::input(format!("`{name}` does not follow `{before}`: it {start}"))
        .hint(format!("list the links in their order, or record `{name}` with `after: {before}`")))
}

impl ScenarioChain {
    /// Refuses a chain that cannot be made of `tasks`. `family` is its last link's template, which has all its params.
    pub(crate) fn check(&self, tasks: &[Link<'_>], family: Option<&Family>) -> Result<(), Error> {
        if self.prompt.as_ref().is_some_and(|prompt| prompt.trim().is_empty()) {
            return Err(Error::input("`prompt` cannot be empty").hint("leave it out to have those of the links"));
        }
        check_links(&self.of, tasks)?;
        self.own_prompt(family).map(drop)
    }

    /// The chain's own prompt, if it has one, with the recorded values of `family` in its blanks.
    pub(crate) fn own_prompt(&self, family: Option<&Family>) -> Result<Option<String>, Error> {
        match (&self.prompt, family) {
            (Some(prompt), Some(family)) => family.fill_text(prompt).map(Some),
            (prompt, _) => Ok(prompt.clone()),
        }
    }

    /// Writes the chain's task file. One with a prompt of its own waits for a reviewer, unless that `is_signed`.
    pub fn save(&self, file: &Path, is_signed: bool) -> Result<(), Error> {
        let blank = GoalFile::new(&self.name, self.prompt.as_deref().unwrap_or_default());
        let signed = is_signed || self.prompt.is_none();
        GoalFile { of: self.of.clone(), undone: self.undone.clone(), signed, ..blank }.save_as_written_by_rea(file)
    }
}
