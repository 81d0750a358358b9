//! Choosing values: the same ones for the same seed, on any machine and in any release.

use std::collections::HashSet;

use chrono::Datelike;
use rea_core::Error;
use rea_evidence::sha256_hex;
use serde_json::{Value, json};

use crate::family::strings_in;
use crate::param::{Param, date_of};
use crate::render::EXPRESSION;
use crate::spellings::has_alone;
use crate::{Family, Filled, Values};

/// Among how many sets of values the one to record is chosen.
const CANDIDATES: u64 = 300;
/// After so many repeats in a row for each instance so far, the values have run out.
const PATIENCE: usize = 25;

/// The values of one instance.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Draw {
    pub index: usize,
    pub values: Values,
    /// One of its wordings.
    pub prompt: String,
    pub filled: Filled,
}

/// A random number that depends on `keys` alone. A generator from a crate may change its numbers between versions.
pub(crate) fn roll(keys: &[u64]) -> u64 {
    let digest = sha256_hex(&Vec::from_iter(keys.iter().flat_map(|key| key.to_le_bytes())));
    u64::from_str_radix(&digest[..16], 16).expect("a digest is hexadecimal")
}

fn drawn(params: &[(String, Param)], seed: u64, attempt: u64) -> Values {
    let one = |((name, param), at): (&(String, Param), u64)| {
        Some((name.clone(), param.at(roll(&[seed, attempt, at]) % param.size())?))
    };
    params.iter().zip(0..).filter_map(one).collect()
}

/// The single values in `value`, which is one or a row of them.
pub(crate) fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(row) => row.values().flat_map(leaves).collect(),
        Value::Array(list) => list.iter().flat_map(leaves).collect(),
        _ => vec![value],
    }
}

pub(crate) fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl Family {
    /// The instances 0 to `count` - 1, or as many as there are. No two are alike but for their wording, and asking
    /// for more leaves the first as they were.
    pub fn draws(&self, count: usize, seed: u64) -> Result<Vec<Draw>, Error> {
        let (params, mut draws, mut repeats) = (self.read_params()?, Vec::new(), 0);
        let (mut tried, mut made) = (HashSet::new(), HashSet::new());
        for attempt in 0.. {
            if draws.len() == count || repeats > PATIENCE * (draws.len() + 40) {
                break;
            }
            repeats += 1;
            let mut values = drawn(&params, seed, attempt);
            if !tried.insert(json!(values).to_string()) {
                continue;
            }
            let filled = self.fill(&mut values)?;
            if made.insert(sha256_hex(json!(filled).to_string().as_bytes())) {
                let wording = roll(&[seed, attempt]) as usize % filled.prompts.len();
                draws.push(Draw { index: draws.len(), values, prompt: filled.prompts[wording].clone(), filled });
                repeats = 0;
            }
        }
        Ok(draws)
    }

    /// The values to record. They will be looked for in the checks, so they should be unlike each other and unlike all
    /// else there, and should show how the app spells a zero at either end.
    pub(crate) fn telling_values(&self, seed_text: &str) -> Result<Values, Error> {
        let (params, templates, mut texts) = (self.read_params()?, self.templates(), Vec::new());
        strings_in(&templates, &mut texts);
        let around = format!("{}\n{seed_text}", EXPRESSION.replace_all(&texts.join("\n"), " ")).to_lowercase();
        let mut best = None::<(i64, Values)>;
        let is_given = params.iter().all(|(name, param)| param.at(0).is_none() || self.recorded.contains_key(name));
        for attempt in 0..if is_given { 1 } else { CANDIDATES } {
            let mut values = drawn(&params, u64::MAX, attempt);
            values.extend(self.recorded.clone());
            self.fill(&mut values)?;
            let spelt = Vec::from_iter(values.values().flat_map(leaves).map(|it| plain(it).to_lowercase()));
            let clashes = |text: &String| spelt.iter().filter(|other| other.contains(text)).count() as i64 - 1;
            let echoes = |text: &String| i64::from(around.contains(text)) + i64::from(has_alone(&around, text));
            let worth = |text: &String| text.len().min(4) as i64 - 20 * clashes(text) - 10 * echoes(text);
            let zeros = params.iter().filter(|(name, param)| shows_zeros(param, &values[name])).count() as i64;
            let score = spelt.iter().map(worth).sum::<i64>() + 3 * zeros;
            best = best.filter(|(most, _)| *most >= score).or(Some((score, values)));
        }
        Ok(best.map(|(_, values)| values).unwrap_or_default())
    }
}

/// Whether its spelling would differ with and without padding, as that of 12.50 and of 2026-03-07 does.
fn shows_zeros(param: &Param, value: &Value) -> bool {
    let text = plain(value);
    match (date_of(&text), param.decimals()) {
        (Some(date), _) => date.month() < 10 && date.day() < 10 && date.month() != date.day(),
        (_, Some(decimals @ 2..)) => text.split_once('.').is_some_and(|(_, rest)| rest.len() as u32 == decimals - 1),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn family(params: Value, prompt: &str) -> Family {
        let family: Family = serde_json::from_value(json!({"params": params, "prompt": prompt})).unwrap();
        family.prepared("".as_ref(), "bread").unwrap()
    }

    #[test]
    fn draws_are_distinct_stable_and_stop_when_the_values_run_out() {
        let family = family(json!({"item": ["bread", "tea", "tea"], "n": {"min": 1, "max": 30}}), "{{ item }} {{ n }}");
        let prompts = |count, seed| Vec::from_iter(family.draws(count, seed).unwrap().into_iter().map(|it| it.prompt));
        assert_eq!(HashSet::<String>::from_iter(prompts(100, 0)).len(), 60);
        assert_eq!(prompts(100, 0)[..5], prompts(5, 0));
        assert_ne!(prompts(5, 0), prompts(5, 1));
        assert_eq!(prompts(3, 0), ["tea 27", "bread 28", "bread 11"]);
    }

    #[test]
    fn a_number_that_the_seed_has_only_inside_others_is_recorded_before_one_that_it_has_whole() {
        let family: Family = serde_json::from_value(json!({"params": {"n": [5, 10]}, "prompt": "{{ n }}"})).unwrap();
        assert_eq!(family.prepared("".as_ref(), "10 ropes of 25 m").unwrap().recorded["n"], 5);
    }

    #[test]
    fn a_part_number_is_no_date() {
        let recorded = family(json!({"part": ["10-1-05", "10-1-06"]}), "{{ part }}").recorded;
        assert!(recorded["part"].as_str().unwrap().starts_with("10-1-0"));
    }

    #[test]
    fn the_recorded_values_are_telling() {
        let params = json!({"item": ["bread", "tea"], "sum": {"min": 5, "max": 200, "decimals": 2}});
        let recorded = family(params, "{{ item }} {{ sum }}").as_recorded().unwrap().prompts.remove(0);
        assert!(recorded.starts_with("tea ") && recorded.ends_with('0') && !recorded.ends_with("00"), "{recorded}");
    }
}
