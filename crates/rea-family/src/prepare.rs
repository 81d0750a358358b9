//! Validating a template, and choosing the values to record it with.

use std::collections::BTreeMap;
use std::path::Path;

use chrono::Datelike;
use rea_core::{Error, ErrorKind};
use regex_lite::Regex;
use serde_json::Value;

use crate::blanks::has_alone;
use crate::draws::draw_values;
use crate::family::Family;
use crate::param::{Param, rows_of};
use crate::render::EXPRESSION;
use crate::table::Column;
use crate::values::{Values, date_of, leaves, plain, strings_in};

/// How many sets of values are drawn and scored, to choose the set to record.
const CANDIDATES: u64 = 300;
/// The same for a template with a table, which takes longer to fill in.
const CANDIDATES_WITH_TABLE: u64 = 20;
/// How many sets are drawn at most, if few of them make an instance.
const ATTEMPTS: u64 = 1000;
/// The random seed for drawing the candidate values to record.
const CANDIDATE_DRAW_SEED: u64 = u64::MAX;

/// Puts the rows of its file in place of a `csv` param, or of such a column.
fn read_files(written: &mut Value, folder: &Path) -> Result<(), Error> {
    if let Some(file) = written.get("csv").and_then(Value::as_str) {
        *written = rows_of(&folder.join(file))?;
    }
    for column in written.get_mut("columns").and_then(Value::as_object_mut).into_iter().flat_map(Values::values_mut) {
        read_files(column, folder)?;
    }
    Ok(())
}

/// A cell is printed with its column's decimals, and in a loop only the column's name tells which those are.
fn check_decimals(params: &[(String, Param)]) -> Result<(), Error> {
    let mut known = BTreeMap::new();
    for (_, param) in params {
        let Param::Table(table) = param else { continue };
        for (name, column) in &table.columns {
            if *known.entry(name).or_insert(column.decimals()) != column.decimals() {
                return Err(Error::input(format!("two tables have a column `{name}`, with different decimals"))
                    .hint("give one of them another name"));
            }
        }
    }
    Ok(())
}

impl Family {
    /// Reads each `csv` param's file from `folder`, validates the template, and chooses any missing `recorded` values.
    /// It prefers values that are not in `seed_text`, the text of the starting files.
    pub fn prepared(mut self, folder: &Path, seed_text: &str) -> Result<Self, Error> {
        for (name, written) in &mut self.params {
            read_files(written, folder).map_err(|error| error.prefixed(format!("in the param `{name}`: ")))?;
        }
        let params = self.read_params()?;
        self.check_params(&params)?;
        check_decimals(&params)?;
        for (path, recipe) in &self.make {
            let checked = rea_core::relative_path(path).and_then(|_| recipe.check(&self.params));
            checked.map_err(|error| error.prefixed(format!("in `make`, for {path}: ")))?;
        }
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
            if !is_used && !param.is_expression() && !self.fixed.contains(name) {
                return Err(Error::input(format!("the param `{name}` is used nowhere"))
                    .hint(format!("write {{{{ {name} }}}} where it goes")));
            }
        }
        if let Some(name) = self.recorded.keys().find(|name| !self.params.contains_key(*name)) {
            return Err(Error::input(format!("`recorded` has a value for `{name}`, which is no param")));
        }
        if self.fixed.is_empty() && params.iter().all(|(_, param)| param.size() == 1) {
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
        let columns = self.params.values().filter_map(|param| param["columns"].as_object()).flat_map(Values::values);
        for written in self.params.values().chain(columns) {
            for source in ["expr", "row_of"].into_iter().filter_map(|key| written[key].as_str()) {
                joined.push_str(&format!(" {source} "));
            }
        }
        for name in self.make.values().flat_map(|recipe| &recipe.params) {
            joined.push_str(&format!(" {name} "));
        }
        joined
    }

    /// Draws candidate sets of values, and returns the most distinctive. Values that `recorded` gives are kept.
    fn values_to_record(&self, params: &[(String, Param)], seed_text: &str) -> Result<Values, Error> {
        let template_text = strings_in(&self.templates()).join("\n");
        let fixed_text = format!("{}\n{seed_text}", EXPRESSION.replace_all(&template_text, " ")).to_lowercase();
        let are_all_given =
            params.iter().all(|(name, param)| param.is_expression() || self.recorded.contains_key(name));
        let attempts = if are_all_given { 1 } else { ATTEMPTS };
        let wanted = if self.has_table() { CANDIDATES_WITH_TABLE } else { CANDIDATES };
        let mut best = Values::new();
        let mut best_score = i64::MIN;
        let mut candidates = 0;
        let mut why_unfit = String::new();
        for attempt in 0..attempts {
            let mut values = draw_values(params, CANDIDATE_DRAW_SEED, attempt);
            values.extend(self.recorded.clone());
            let filled = match self.fill_clearly(params, &mut values) {
                Err(error) if error.is(ErrorKind::Unsound) => {
                    why_unfit = error.headline();
                    continue;
                }
                other => other?,
            };
            // The goals are not known here, so a row that only they might confuse with another is avoided too.
            let has_double = !are_all_given && !self.doubles(params, &values, &filled).is_empty();
            let score = distinctiveness(params, &values, &fixed_text) - 1000 * i64::from(has_double);
            if score > best_score {
                best = values;
                best_score = score;
            }
            candidates += 1;
            if candidates == wanted {
                break;
            }
        }
        if candidates == 0 {
            let which =
                if are_all_given { "the values in `recorded` make no" } else { "no draw of the params makes an" };
            return Err(Error::input(format!("{which} instance: {why_unfit}"))
                .hint("give the params more values, and let the prompt say what tells a row from the others"));
        }
        Ok(best)
    }
}

/// Scores how safely `values` can be given their blanks in a proposal. They should be long, unlike each other and
/// absent from `fixed_text` (which is in lower case), and should show whether the app pads numbers with zeros.
fn distinctiveness(params: &[(String, Param)], values: &Values, fixed_text: &str) -> i64 {
    // A table is in the seed by design, and scoring its cells would only favour the shortest.
    let is_table =
        |name: &String| params.iter().any(|(known, param)| known == name && matches!(param, Param::Table(_)));
    let single = values.iter().filter(|(name, _)| !is_table(name)).map(|(_, value)| value);
    let texts: Vec<String> = single.flat_map(leaves).map(|value| plain(value).to_lowercase()).collect();
    let mut score = 0;
    for text in &texts {
        let clashes = texts.iter().filter(|other| other.contains(text)).count() as i64 - 1;
        let echoes = i64::from(fixed_text.contains(text)) + i64::from(has_alone(fixed_text, text));
        score += text.len().min(4) as i64 - 20 * clashes - 10 * echoes;
    }
    let with_zeros = params.iter().filter(|(name, param)| values.get(name).is_some_and(|it| shows_zeros(param, it)));
    score + 3 * with_zeros.count() as i64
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
