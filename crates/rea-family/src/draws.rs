//! Drawing the values of instances. A draw seed gives the same values on every machine and in every release.

use std::collections::HashSet;

use rea_core::{Error, ErrorKind};
use rea_evidence::sha256_hex;
use serde_json::json;

use crate::family::{Family, Filled};
use crate::param::Param;
use crate::random::roll;
use crate::table::Column;
use crate::values::Values;

/// Drawing gives up after `PATIENCE * (instances so far + 40)` duplicate or unfit draws in a row, since the values have run out.
const PATIENCE: usize = 25;

/// The values of one instance.
#[derive(Debug, Clone)]
pub struct Draw {
    /// The instance's number, counted from 0.
    pub index: usize,
    /// The value of each param, including those computed by an `expr`.
    pub values: Values,
    /// The wording of the prompt that was drawn for this instance, with the values in it.
    pub prompt: String,
    /// The whole template with the values in it.
    pub filled: Filled,
}

/// Draws a value for each param that is not an expression. The result depends only on the arguments.
pub(crate) fn draw_values(params: &[(String, Param)], draw_seed: u64, attempt: u64) -> Values {
    let mut values = Values::new();
    for (position, (name, param)) in params.iter().enumerate() {
        let place = roll(&[draw_seed, attempt, position as u64]) % param.size();
        if let Some(value) = param.at(place) {
            values.insert(name.clone(), value);
        }
    }
    values
}

/// The instances of a template in their order, until its values run out. Values with which the prompt would be
/// ambiguous, or that break a `require`, are passed over.
pub struct Drawing<'a> {
    family: &'a Family,
    params: Vec<(String, Param)>,
    draw_seed: u64,
    attempts: u64,
    seen_values: HashSet<String>,
    seen_instances: HashSet<String>,
}

impl Iterator for Drawing<'_> {
    type Item = Result<Draw, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let index = self.seen_instances.len();
        for _ in 0..=PATIENCE * (index + 40) {
            let attempt = self.attempts;
            self.attempts += 1;
            let mut values = draw_values(&self.params, self.draw_seed, attempt);
            values.extend(self.family.fixed_values());
            if !self.seen_values.insert(sha256_hex(json!(values).to_string().as_bytes())) {
                continue;
            }
            let filled = match self.family.fill_clearly(&self.params, &mut values) {
                Ok(filled) => filled,
                Err(error) if error.is(ErrorKind::Unsound) => continue,
                Err(error) => return Some(Err(error)),
            };
            if self.seen_instances.insert(sha256_hex(json!(filled).to_string().as_bytes())) {
                let wording = roll(&[self.draw_seed, attempt]) as usize % filled.prompts.len();
                return Some(Ok(Draw { index, values, prompt: filled.prompts[wording].clone(), filled }));
            }
        }
        None
    }
}

impl Family {
    /// Begins to draw instances. Any two differ in more than the choice of wording.
    pub fn drawing(&self, draw_seed: u64) -> Result<Drawing<'_>, Error> {
        let (seen_values, seen_instances) = Default::default();
        Ok(Drawing { family: self, params: self.read_params()?, draw_seed, attempts: 0, seen_values, seen_instances })
    }

    /// Draws `count` instances, or as many as exist. With the same `draw_seed`, a larger `count` gives the same first
    /// instances.
    pub fn draws(&self, count: usize, draw_seed: u64) -> Result<Vec<Draw>, Error> {
        self.drawing(draw_seed)?.take(count).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn family(params: Value, prompt: &str) -> Family {
        let family: Family = serde_json::from_value(json!({"params": params, "prompt": prompt})).unwrap();
        family.prepared("".as_ref(), "bread").unwrap()
    }

    #[test]
    fn draws_are_distinct_stable_and_stop_when_the_values_run_out() {
        let family = family(json!({"item": ["bread", "tea", "tea"], "n": {"min": 1, "max": 30}}), "{{ item }} {{ n }}");
        let prompts = |count, draw_seed| {
            Vec::from_iter(family.draws(count, draw_seed).unwrap().into_iter().map(|draw| draw.prompt))
        };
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
    fn a_tie_or_a_row_that_the_prompt_does_not_single_out_is_drawn_again() {
        let columns = json!({"name": {"fake": "name"}, "town": ["Ely", "Rye", "Hay"], "owed": {"min": 1, "max": 4}});
        let params = json!({
            "all": {"rows": {"min": 3, "max": 5}, "columns": columns},
            "top": {"expr": "all | highest(by='owed')"},
            "one": {"row_of": "all"},
        });
        let family = json!({"params": params, "prompt": "{{ one.town }}", "answer": "{{ one.name }}, {{ top.name }}",
            "files": {"a.json": "{{ all | json }}"}});
        let family = serde_json::from_value::<Family>(family).unwrap().prepared("".as_ref(), "").unwrap();
        let draws = family.draws(20, 0).unwrap();
        assert_eq!(draws.len(), 20);
        for Draw { values, .. } in draws {
            let rows = values["all"].as_array().unwrap();
            let count = |holds: &dyn Fn(&Value) -> bool| rows.iter().filter(|row| holds(row)).count();
            assert_eq!(count(&|row| row["owed"].as_i64() >= values["top"]["owed"].as_i64()), 1);
            assert_eq!(count(&|row| row["town"] == values["one"]["town"]), 1);
        }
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
