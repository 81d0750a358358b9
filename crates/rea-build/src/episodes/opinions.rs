//! Asking a reviewer for a second opinion on each group of episodes.

use std::sync::atomic::{AtomicUsize, Ordering};

use rea_computer::System;
use rea_core::{Error, ErrorKind, Limits, Progress, now};
use rea_episodes::{Group, Groups, Judgement, Opinion, Request};
use serde::Deserialize;

use crate::parallel::in_parallel;
use crate::review::{Reviewer, data_in};

/// The variable in which the reviewer's command gets the path of the last screenshot.
const SCREENSHOT: &str = "REA_SCREENSHOT";
/// How often one group is asked about, if the replies cannot be read.
const ROUNDS: usize = 2;
/// After this many failures in a row the command is taken to be broken, and no more groups are asked about.
const MOST_FAILURES: usize = 3;
const LONGEST_WHY: usize = 1000;

#[derive(Deserialize)]
struct Replied {
    verdict: String,
    #[serde(default)]
    why: String,
}

fn read_reply(reply: &str) -> Option<(Judgement, String)> {
    let data = data_in(reply);
    let Replied { verdict, mut why } = serde_json::from_str(&data).or_else(|_| rea_yaml::parse(&data)).ok()?;
    why.truncate(why.floor_char_boundary(LONGEST_WHY));
    Some((serde_json::from_value(verdict.trim().to_lowercase().into()).ok()?, why))
}

fn opinion_on(group: &Group, reviewer: &Reviewer, system: &System, request: &Request) -> Result<Opinion, Error> {
    let mut text = request.text();
    let screenshot = request.screenshot.clone().unwrap_or_default();
    for _ in 0..ROUNDS {
        let reply = reviewer.run(system, &text, &[(SCREENSHOT, screenshot.as_os_str())])?;
        if let Some((verdict, why)) = read_reply(&reply) {
            let episode_id = group.sample(Judgement::Unsure)?.record.episode_id;
            return Ok(Opinion { verdict, why, episode_id, at: now() });
        }
        text += "\nYour last reply could not be read. Reply with only that block of JSON.\n";
    }
    Err(Error::new(ErrorKind::Unsound, "the reviewer's replies had no `verdict` of pass, fail or unsure"))
}

/// Asks about the groups that have neither an opinion nor a label, the likeliest mistakes first, and `most` at most.
/// Each opinion is kept as it comes, and the groups are then ranked again. Returns what went wrong, by group.
pub fn gather_opinions(
    system: &System,
    reviewer: &Reviewer,
    groups: &mut Groups,
    most: Option<usize>,
    limits: Limits,
    progress: &dyn Progress,
) -> Result<Vec<String>, Error> {
    let mut chosen = Vec::from_iter(groups.groups.iter_mut().filter(|it| it.opinion.is_none() && it.label.is_none()));
    // Every task's first group comes before any task's second.
    chosen.sort_by_key(|group| group.rank);
    chosen.truncate(most.unwrap_or(usize::MAX));
    if !chosen.is_empty() {
        progress.stage(&format!("asking the reviewer about {} of the groups", chosen.len()));
    }
    let failures = AtomicUsize::new(0);
    let outcomes = in_parallel(system, &chosen, progress, |group| {
        if failures.load(Ordering::Relaxed) >= MOST_FAILURES || system.check_cancelled().is_err() {
            return Ok(None);
        }
        let request = Request::about(&group.sample(Judgement::Unsure)?, limits)?;
        let opinion = opinion_on(group, reviewer, system, &request).inspect_err(|_| {
            failures.fetch_add(1, Ordering::Relaxed);
        })?;
        failures.store(0, Ordering::Relaxed);
        let kept = group.keep_opinion(&opinion);
        Ok::<_, Error>(Some((opinion, kept)))
    });
    system.check_cancelled()?;

    let mut problems = Vec::new();
    for (group, outcome) in chosen.into_iter().zip(outcomes) {
        match outcome {
            Ok(None) => {}
            Ok(Some((opinion, kept))) => {
                group.opinion = Some(opinion);
                if let Err(error) = kept {
                    problems.push(format!("The opinion on {} is not kept: {}", group.id, error.headline()));
                }
            }
            Err(error) => problems.push(format!("{} has no opinion: {}", group.id, error.headline())),
        }
    }
    groups.rank();
    Ok(problems)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reply_is_json_or_yaml_and_its_last_block_counts() {
        let verdict = |reply| read_reply(reply).map(|(verdict, _)| verdict);
        assert_eq!(verdict("verdict: PASS"), Some(Judgement::Pass));
        let quoting = "It typed\n```\nverdict: pass\n```\nso:\n```json\n{\"why\": \"a\", \"verdict\": \"fail\"}\n```";
        assert_eq!(verdict(quoting), Some(Judgement::Fail));
        assert_eq!(verdict("I would pass it."), None);
        assert_eq!(verdict("verdict: pass or fail"), None);
    }
}
