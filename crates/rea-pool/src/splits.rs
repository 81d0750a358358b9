//! Keeping a chain and its links on one side of the split, since to train on either is to train on the other.

use rea_bundle::Facts;
use rea_core::Error;

/// Returns the task whose name decides the side of `task`: the first of those that it was recorded after. A chain and
/// all its links have the same, so adding either moves no task to the other side.
pub(crate) fn first_before<'a>(facts: &'a Facts, task: &'a str) -> &'a str {
    let mut first = facts.chains.get(task).and_then(|links| links.first()).map_or(task, String::as_str);
    // The count bounds a circle in a file that was edited by hand.
    for _ in 0..facts.after.len() {
        first = facts.after.get(first).map_or(first, String::as_str);
    }
    first
}

/// Returns the tasks of a bundle that are held out: those that are `named`, and the links of the chains among them.
/// Refuses a chain that would bring one of them into training.
pub(crate) fn with_links<'a>(facts: &'a Facts, named: &[&'a str]) -> Result<Vec<&'a str>, Error> {
    let links = named.iter().filter_map(|name| facts.chains.get(*name)).flatten().map(String::as_str);
    let held_out = Vec::from_iter(named.iter().copied().chain(links));
    for (chain, links) in facts.chains.iter().filter(|(chain, _)| !named.contains(&chain.as_str())) {
        if let Some(link) = links.iter().find(|link| held_out.contains(&link.as_str())) {
            return Err(Error::input(format!("the chain {chain} would bring the held-out task {link} into training"))
                .hint(format!("hold the chain out too, with --test {chain}, or export the bundle without it")));
        }
    }
    Ok(held_out)
}
