//! Whether drawn values suit their seed, as far as that can be told before any replay.

use rea_check::GoalJob;
use rea_core::{Error, ErrorKind};
use rea_evidence::State;
use serde::Deserialize;
use serde_json::json;

use crate::dependence::wants;
use crate::param::Param;
use crate::values::{date_of, numeral, strings_in};
use crate::{Draw, Filled, Template, Values};

/// How a goal stands in a seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AtStart {
    /// It holds.
    Held,
    /// It is yet to be reached.
    Open,
    /// It cannot be looked up there by itself, as when its address matches no record or several.
    Unbound,
    /// Only a replay can tell.
    Unknown,
}

/// Whether a word of `text` begins with `value`. An app would offer to complete such a value.
fn begins_a_word(text: &str, value: &str) -> bool {
    text.match_indices(value).any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric))
}

impl Template<'_> {
    /// Whether the goals could mean another row than the one that was picked, or ask for a tie to be broken.
    pub fn is_ambiguous(&self, values: &Values, filled: &Filled) -> Result<bool, Error> {
        let (family, Some(goals)) = (&self.family, &self.goals) else { return Ok(false) };
        if family.fill_goals(goals, values).is_err_and(|error| error.is(ErrorKind::Unsound)) {
            return Ok(true);
        }
        let own = wants(family, goals, values);
        let doubles = family.doubles(&family.read_params()?, values, filled);
        Ok(doubles.iter().any(|double| wants(family, goals, &double.values) != own))
    }

    /// Whether the instance types a text that the seed has already, where the recording types a new one. `seed_text` is
    /// that of the recording's checked files, in lower case.
    pub fn types_known_text(&self, draw: &Draw, seed_text: &str) -> Result<bool, Error> {
        let family = &self.family;
        let typed = json!(draw.filled.steps);
        let is_typed = |text: &str| strings_in(&typed).iter().any(|step| step.contains(text));
        let is_known = |text: &&str| {
            numeral(text).is_none() && date_of(text).is_none() && begins_a_word(seed_text, &text.to_lowercase())
        };
        let recorded_values = json!(family.recorded);
        // What a param put into the recording's seed is not in the instance's.
        let is_of_recording = |text: &str| strings_in(&recorded_values).iter().any(|other| other.contains(text));
        for (name, param) in family.read_params()? {
            if matches!(param, Param::Choice(_) | Param::Like(_) | Param::MadeUp(_))
                && !strings_in(&family.recorded[&name]).iter().any(is_known)
            {
                let mut known = strings_in(&draw.values[&name]).into_iter().filter(is_known);
                if known.any(|text| is_typed(text) && !is_of_recording(text)) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Says how each goal, with `values` in it, stands in `seed`.
    pub fn goals_at_start(&self, values: &Values, seed: &State) -> Result<Vec<AtStart>, Error> {
        let (Some(goals), Some(recorded)) = (&self.goals, self.task.takes()) else { return Ok(Vec::new()) };
        // The goals of a chain's later links name what is not there at its start.
        if goals.is_chain() {
            return Ok(Vec::new());
        }
        let goals = self.family.fill_goals(goals, values)?;
        let mut task = json!({"goals": goals.goals, "may_change": [], "defaults": goals.defaults});
        if let Some(file) = goals.file {
            task["file"] = file.into();
        }
        GoalJob::new("at_start", &recorded.with_states(seed, seed, &[])?, json!({"task": task})).ask()
    }
}
