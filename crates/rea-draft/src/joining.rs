//! Joining checks, so that a draft stays short enough to review.

use rea_check::{Check, Test};

use crate::goals::Goal;
use crate::reading::words::slug;

/// Beyond this many, the checks on one record are joined into one.
const MOST_CHECKS: usize = 10;

/// A check as it stands inside another.
pub(crate) fn inner(check: &Check) -> Check {
    let mut check = check.clone();
    (check.id, check.why, check.description) = Default::default();
    check
}

/// One goal that holds when all of these do: an `any_of` with a single option.
pub(crate) fn joined(mut goals: Vec<Goal>) -> Goal {
    let mut check = Check::new(
        &goals[0].check.id,
        "",
        None,
        Test::AnyOf(vec![goals.iter().map(|goal| inner(&goal.check)).collect()]),
    );
    let sentences: Vec<_> = goals.iter().filter_map(|goal| goal.check.description.clone()).collect();
    let more = Some(sentences.len().saturating_sub(4))
        .filter(|more| *more > 0)
        .map(|more| format!("{more} more like these hold too."));
    (check.description, check.why) =
        (Some(sentences.into_iter().take(4).chain(more).collect::<Vec<_>>().join(" ")), goals[0].check.why.clone());
    let covers = goals.iter().flat_map(|goal| goal.covers.clone()).collect();
    let not_given = goals.iter_mut().flat_map(|goal| std::mem::take(&mut goal.not_given)).collect();
    Goal { check, subject: goals.swap_remove(0).subject, covers, not_given, is_inferred: false }
}

pub(crate) fn within_budget(mut goals: Vec<Goal>, guards: Vec<Check>) -> Vec<Check> {
    let as_goal =
        |check| Goal { check, subject: String::new(), covers: Vec::new(), not_given: Vec::new(), is_inferred: false };
    let mut guards: Vec<_> = guards.into_iter().map(as_goal).collect();
    let join_from = |goals: &mut Vec<Goal>, most: usize| {
        if goals.len() > most {
            let rest = goals.split_off(most - 1);
            goals.push(joined(rest));
        }
    };
    join_from(&mut guards, 4);
    if goals.len() + guards.len() > MOST_CHECKS {
        let join = |same: &[Goal]| {
            let mut goal = if same.len() == 1 { same[0].clone() } else { joined(same.to_vec()) };
            goal.check.id = if same.len() == 1 { goal.check.id } else { slug(goal.subject.trim_start_matches("the ")) };
            goal
        };
        goals = goals.chunk_by(|a, b| a.subject == b.subject).map(join).collect();
    }
    join_from(&mut goals, MOST_CHECKS - guards.len());
    goals.into_iter().chain(guards).map(|goal| goal.check).collect()
}
