//! Validating a template, and choosing the values to record it with.

use std::path::Path;

use chrono::Datelike;
use rea_core::Error;
use regex_lite::Regex;
use serde_json::Value;

use crate::blanks::has_alone;
use crate::draws::draw_values;
use crate::family::Family;
use crate::param::{Param, rows_of};
use crate::render::EXPRESSION;
use crate::values::{Values, date_of, leaves, plain, strings_in};

/// How many sets of values are drawn and scored, to choose the set to record.
const CANDIDATES: u64 = 300;
/// The random seed for drawing the candidate values to record.
const CANDIDATE_DRAW_SEED: u64 = u64::MAX;

impl Family {
    /// Reads each `csv` param's file from `folder`, validates the template, and chooses any missing `recorded` values.
    /// It prefers values that are not in `seed_text`, the text of the starting files.
    pub fn prepared(mut self, folder: &Path, seed_text: &str) -> Result<Self, Error> {
        for (name, written) in &mut self.params {
            if let Some(file) = written.get("csv").and_then(Value::as_str) {
                *written =
                    rows_of(&folder.join(file)).map_err(|error| error.prefixed(format!("in the param `{name}`: ")))?;
            }
        }
        let params = self.read_params()?;
        self.check_params(&params)?;
        self.recorded = self.values_to_record(&params, seed_text)?;
        Ok(self)
    }

    /// Fails if a param has a bad name or is unused, if `recorded` names an unknown param, or if nothing can vary.
    fn check_params(&self, params: &[(String, Param)]) -> Result<(), Error> {
        let used = self.text_with_blanks();
        for (name, param) in params {
            let is_name = Regex::new("^[A-Za-z_][A-Za-z0-9_]*$").is_ok_and(|pattern| pattern.is_match(name));
            if !is_name {
                return Err(
                    Error::input(format!("`{name}` cannot name a param")).hint("use ASCII letters, digits and _")
                );
            }
            // An `expr` param may be unused: it can stand for a value that the app computes, which only the goals
            // have.
            let is_used = Regex::new(&format!(r"\b{name}\b")).is_ok_and(|pattern| pattern.is_match(&used));
            if !is_used && !param.is_expression() {
                return Err(Error::input(format!("the param `{name}` is used nowhere"))
                    .hint(format!("write {{{{ {name} }}}} where it goes")));
            }
        }
        if let Some(name) = self.recorded.keys().find(|name| !self.params.contains_key(*name)) {
            return Err(Error::input(format!("`recorded` has a value for `{name}`, which is no param")));
        }
        if params.iter().all(|(_, param)| param.size() == 1) {
            return Err(Error::input("`params` leaves nothing to vary").hint("give one of them several values"));
        }
        Ok(())
    }

    /// Joins all the text in which a param can be used: each template string from its first brace, and each `expr`.
    fn text_with_blanks(&self) -> String {
        let mut joined = String::new();
        for text in strings_in(&self.templates()) {
            if let Some(brace) = text.find('{') {
                joined.push_str(&text[brace..]);
            }
        }
        for written in self.params.values() {
            if let Some(source) = written.get("expr").and_then(Value::as_str) {
                joined.push_str(&format!(" {source} "));
            }
        }
        joined
    }

    /// Draws candidate sets of values, and returns the most distinctive. Values that `recorded` gives are kept.
    fn values_to_record(&self, params: &[(String, Param)], seed_text: &str) -> Result<Values, Error> {
        let template_text = strings_in(&self.templates()).join("\n");
        let fixed_text = format!("{}\n{seed_text}", EXPRESSION.replace_all(&template_text, " ")).to_lowercase();
        let are_all_given =
            params.iter().all(|(name, param)| param.is_expression() || self.recorded.contains_key(name));
        let attempts = if are_all_given { 1 } else { CANDIDATES };
        let mut best = Values::new();
        let mut best_score = i64::MIN;
        for attempt in 0..attempts {
            let mut values = draw_values(params, CANDIDATE_DRAW_SEED, attempt);
            values.extend(self.recorded.clone());
            self.fill(&mut values)?;
            let score = distinctiveness(params, &values, &fixed_text);
            if score > best_score {
                best = values;
                best_score = score;
            }
        }
        Ok(best)
    }
}

/// Scores how safely `values` can be given their blanks in a proposal. They should be long, unlike each other and
/// absent from `fixed_text` (which is in lower case), and should show whether the app pads numbers with zeros.
fn distinctiveness(params: &[(String, Param)], values: &Values, fixed_text: &str) -> i64 {
    let texts: Vec<String> = values.values().flat_map(leaves).map(|value| plain(value).to_lowercase()).collect();
    let mut score = 0;
    for text in &texts {
        let clashes = texts.iter().filter(|other| other.contains(text)).count() as i64 - 1;
        let echoes = i64::from(fixed_text.contains(text)) + i64::from(has_alone(fixed_text, text));
        score += text.len().min(4) as i64 - 20 * clashes - 10 * echoes;
    }
    let with_zeros = params.iter().filter(|(name, param)| shows_zeros(param, &values[name])).count() as i64;
    score + 3 * with_zeros
}

/// Whether `value` is spelt differently with and without zero padding, as 12.50 and 2026-03-07 are.
fn shows_zeros(param: &Param, value: &Value) -> bool {
    let text = plain(value);
    match (date_of(&text), param.decimals()) {
        (Some(date), _) => date.month() < 10 && date.day() < 10 && date.month() != date.day(),
        (_, Some(decimals @ 2..)) => text.split_once('.').is_some_and(|(_, rest)| rest.len() as u32 == decimals - 1),
        _ => false,
    }
}
