//! Giving a chain a template. A chain's template is joined from those of its links, so it is written as theirs.

use rea_check::GoalFile;
use rea_core::{Error, Limits};
use rea_evidence::{Capture, Role};
use rea_family::{Family, Folder};

use crate::tasks::load_task;

/// Refuses to make up a template for a link alone, whose params the other links of its chain would not share.
pub(super) fn refuse_lone_link(capture: &Capture, task: &str) -> Result<(), Error> {
    let mut chains = capture.manifest().chains.iter().filter(|(_, chain)| chain.of.iter().any(|link| link == task));
    let Some((chain, _)) = chains.find(|(chain, _)| !Folder::of(capture, chain).is_template()) else { return Ok(()) };
    Err(Error::input(format!("{task} has no `params`, and is a link of {chain}"))
        .hint(format!("vary {chain} first, which gives each of its links a template")))
}

/// Saves `family` as the template of the chain `name`. Returns a warning for each task file that got blanks.
pub(super) fn share_out(capture: &Capture, name: &str, family: &Family, limits: &Limits) -> Result<Vec<String>, Error> {
    let links = &capture.manifest().chains[name].of;
    if let Some(old) = Folder::of(capture, name).family()? {
        return give_params(capture, links, &old, family).map(|()| Vec::new());
    }
    if family.varies_seed() || !family.wordings.is_empty() {
        return Err(only_params());
    }
    let mut edits = Vec::new();
    let mut earlier = Vec::new();
    for link in links {
        let file = capture.tasks_dir().join(format!("{link}.yaml"));
        let steps = capture.takes(link, Role::Right).next().map_or(&[][..], |take| &take.activity.steps);
        let own = family.for_link(&load_task(capture, &file, limits)?, steps, &earlier);
        earlier = own.params.keys().cloned().collect();
        if !earlier.is_empty() {
            let own = own.prepared("".as_ref(), "").map_err(|error| error.prefixed(format!("in the link {link}, ")))?;
            edits.push((Folder::of(capture, link), own.with_blanks(&GoalFile::load(&file)?), own, file));
        }
    }
    if let Some(param) = family.params.keys().find(|param| !earlier.contains(param)) {
        return Err(Error::input(format!("no link's prompt or steps has the recorded value of `{param}`"))
            .hint("leave it out, and give it later in the template of the link that needs it"));
    }
    let mut warnings = Vec::new();
    for (folder, goals, own, file) in edits {
        folder.save(&own)?;
        goals.save(&file)?;
        warnings.push(format!("The goals in {} now have blanks for the params. Read them.", file.display()));
    }
    let file = capture.tasks_dir().join(format!("{name}.yaml"));
    let goals = GoalFile::load(&file)?;
    if goals.has_own_prompt() {
        GoalFile { prompt: family.prompt.clone(), ..goals }.save(&file)?;
    }
    Ok(warnings)
}

/// Gives the links' templates the params of `new`, which may differ from `old` in nothing else.
fn give_params(capture: &Capture, links: &[String], old: &Family, new: &Family) -> Result<(), Error> {
    let has_same_names =
        old.params.len() == new.params.len() && old.params.keys().all(|it| new.params.contains_key(it));
    if !has_same_names || (Family { params: old.params.clone(), ..new.clone() }) != *old {
        return Err(only_params());
    }
    for folder in links.iter().map(|link| Folder::of(capture, link)) {
        let Some(mut own) = folder.family()? else { continue };
        for (name, written) in &mut own.params {
            *written = new.params[name].clone();
        }
        folder.save(&own)?;
    }
    Ok(())
}

fn only_params() -> Error {
    Error::input("a chain's template is that of its links, so only the values of its `params` can be given for it")
        .hint("put wordings, steps and files in each link's own template")
}
