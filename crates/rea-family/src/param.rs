//! What values one param can take.

use std::path::Path;

use chrono::{Days, NaiveDate};
use rea_core::{Error, Limits};
use rea_evidence::State;
use rea_view::{Format, Lens};
use serde_json::{Value, json};

use crate::made_up::MadeUp;
use crate::random::roll;
use crate::table::{Column, POSITION, Table};
use crate::values::{Values, date_of, number};

const FORMS: &str = "a param is a list of values, {min, max, decimals}, {from, to}, {csv}, {like}, {fake}, \
                     {rows, columns}, {row_of}, {expr, decimals} or {require}";
const MOST_DECIMALS: u64 = 8;

/// The values that one param can take.
#[derive(Debug, Clone)]
pub(crate) enum Param {
    /// One of a list of values.
    Choice(Vec<Value>),
    /// A number in a range. `min` and `max` are scaled to integers, so with two decimals 1.5 is stored as 150.
    Number { min: i64, max: i64, decimals: u32 },
    /// A date from `from` to `days` days later, inclusive.
    Date { from: NaiveDate, days: u64 },
    /// Made-up text with the same pattern of letters, digits and punctuation as this example.
    Like(String),
    /// A value that a Tera expression computes from the other params.
    Expression { source: String, decimals: Option<u32> },
    /// A made-up name, address or the like.
    MadeUp(MadeUp),
    /// A list of rows.
    Table(Table<Param>),
    /// One row of the param `table`.
    Row { table: String },
    /// A Tera expression that must hold of the other params. It has no value.
    Requirement(String),
}

/// Parses the definitions of params, or of a table's columns, in their written order. `what` names one in an error.
pub(crate) fn read_named(written: &Values, what: &str) -> Result<Vec<(String, Param)>, Error> {
    let mut params = Vec::<(String, Param)>::new();
    for (name, written) in written {
        let located = |error: Error| error.prefixed(format!("in the {what} `{name}`: "));
        let param = Param::read(written).map_err(located)?;
        if let Param::Row { table } = &param
            && !params.iter().any(|(known, above)| known == table && matches!(above, Param::Table(_)))
        {
            return Err(located(Error::input(format!("there is no table `{table}` above it"))));
        }
        params.push((name.clone(), param));
    }
    Ok(params)
}

fn read_columns(written: &Values) -> Result<Vec<(String, Param)>, Error> {
    let columns = read_named(written, "column")?;
    for (name, column) in &columns {
        if name == POSITION || matches!(column, Param::Table(_) | Param::Row { .. } | Param::Requirement(_)) {
            return Err(Error::input(format!("`{name}` cannot be a column")).hint(
                "a column is a list, a range, `fake`, `like` or `expr`, and each row has its `position` already",
            ));
        }
    }
    Ok(columns)
}

/// Reads the optional `decimals` of a param's definition.
fn read_decimals(written: &Value) -> Result<Option<u32>, Error> {
    let Some(decimals) = written.get("decimals") else { return Ok(None) };
    match decimals.as_u64() {
        Some(decimals) if decimals <= MOST_DECIMALS => Ok(Some(decimals as u32)),
        _ => Err(Error::input(format!("`decimals` goes from 0 to {MOST_DECIMALS}"))),
    }
}

impl Param {
    /// Parses a param's definition as it is written under `params`.
    pub(crate) fn read(written: &Value) -> Result<Self, Error> {
        let mut keys = Vec::from_iter(written.as_object().into_iter().flatten().map(|(key, _)| key.as_str()));
        keys.sort_unstable();
        let decimals = read_decimals(written)?;
        let text = |key: &str| {
            written[key].as_str().map(str::to_owned).ok_or_else(|| Error::input(format!("`{key}` must be text")))
        };
        match (written, &keys[..]) {
            (Value::Array(all), _) if all.is_empty() => Err(Error::input("its list is empty")),
            (Value::Array(all), _) if all.contains(&Value::Null) => {
                Err(Error::input("its list has a null").hint("put that value in quotes"))
            }
            (Value::Array(all), _) => Ok(Self::Choice(all.clone())),
            (_, ["max", "min"] | ["decimals", "max", "min"]) => Self::range(written, decimals.unwrap_or(0)),
            (_, ["from", "to"]) => {
                let day = |key| {
                    date_of(&text(key)?)
                        .ok_or_else(|| Error::input(format!("`{key}` must be a date such as 2026-01-31")))
                };
                let from = day("from")?;
                let to = day("to")?;
                let days = u64::try_from((to - from).num_days()).map_err(|_| Error::input("`from` is after `to`"))?;
                Ok(Self::Date { from, days })
            }
            (_, ["like"]) => Ok(Self::Like(text("like")?)),
            (_, ["fake"]) => Ok(Self::MadeUp(MadeUp::called(&text("fake")?)?)),
            (_, ["row_of"]) => Ok(Self::Row { table: text("row_of")? }),
            (_, ["require"]) => Ok(Self::Requirement(text("require")?)),
            (_, keys) if keys.contains(&"columns") => Ok(Self::Table(Table::read(written, read_columns)?)),
            (_, ["expr"] | ["decimals", "expr"]) => Ok(Self::Expression { source: text("expr")?, decimals }),
            _ => Err(Error::input(format!("{written} is no param")).hint(FORMS)),
        }
    }

    fn range(written: &Value, decimals: u32) -> Result<Self, Error> {
        let end = |key: &str| {
            let value = written[key].as_f64().ok_or_else(|| Error::input(format!("`{key}` must be a number")))?;
            let scaled = value * 10_f64.powi(decimals as i32);
            if scaled.abs() >= 1e15 {
                return Err(Error::input(format!("`{key}` has more than 15 digits")));
            }
            if (scaled - scaled.round()).abs() >= 1e-3 {
                return Err(Error::input(format!("`{key}` has more than {decimals} decimals")).hint("raise `decimals`"));
            }
            Ok(scaled.round() as i64)
        };
        let min = end("min")?;
        let max = end("max")?;
        if min > max { Err(Error::input("`min` is above `max`")) } else { Ok(Self::Number { min, max, decimals }) }
    }

    /// The number of decimals that the param's value is printed with, if that is fixed.
    pub(crate) fn decimals(&self) -> Option<u32> {
        match self {
            Self::Number { decimals, .. } => Some(*decimals),
            Self::Expression { decimals, .. } => *decimals,
            _ => None,
        }
    }
}

/// Replaces the letters and digits of `model` with random ones that depend only on `dice`. Consonants and vowels
/// alternate, so that words can be pronounced. A path keeps its folder and its extension.
fn like(model: &str, mut dice: u64) -> String {
    let start = model.rfind('/').map_or(0, |at| at + 1);
    let is_extension =
        |at: &usize| (2..=6).contains(&(model.len() - at)) && model[at + 1..].starts_with(char::is_alphabetic);
    let end = model.rfind('.').filter(|at| *at > start).filter(is_extension).unwrap_or(model.len());
    let mut place = 0;
    let mut other = |letter: char| {
        place = if letter.is_alphabetic() { place + 1 } else { 0 };
        let from: &[u8] = match letter {
            _ if letter.is_ascii_digit() => b"123456789",
            _ if !letter.is_alphabetic() => return letter,
            _ if place % 2 == 1 => b"bdfgklmnprstvz",
            _ => b"aeiou",
        };
        dice = roll(&[dice]);
        let picked = char::from(from[(dice % from.len() as u64) as usize]);
        if letter.is_uppercase() { picked.to_ascii_uppercase() } else { picked }
    };
    format!("{}{}{}", &model[..start], String::from_iter(model[start..end].chars().map(&mut other)), &model[end..])
}

/// The rows of a CSV file, each as a map from the names in its first row.
pub(crate) fn rows_of(file: &Path) -> Result<Value, Error> {
    let limits = Limits::default();
    let shown = file.display();
    let state = State::placed(file, "rows.csv", &limits)?;
    let view = Lens::newest(&[]).view(&state, "rows.csv", Some(Format::Csv), &limits);
    let view = view.map_err(|error| error.prefixed(format!("{shown} cannot be read: ")))?.value;
    let cells = |row: &rea_view::Value| Vec::from_iter(row.members().iter().map(|cell| cell.plain().trim().to_owned()));
    let all = view.get("rows").map(rea_view::Value::members).unwrap_or_default().iter().map(cells);
    let mut rows = all.zip(1_usize..).filter(|(row, _)| row.iter().any(|cell| !cell.is_empty()));
    let (names, _) = rows.next().unwrap_or_default();
    for (at, name) in names.iter().enumerate() {
        if !name.is_empty() && names[..at].contains(name) {
            return Err(Error::input(format!("{shown} has two columns named {name:?}")));
        }
    }
    let mut maps = Vec::new();
    for (row, line) in rows {
        if row.len() != names.len() {
            let problem = format!("row {line} of {shown} has {} cells, and its first row {}", row.len(), names.len());
            return Err(Error::input(problem));
        }
        maps.push(Value::from_iter(names.iter().cloned().zip(row)));
    }
    if maps.is_empty() {
        return Err(Error::input(format!("{shown} needs a row of names and rows of values")));
    }
    Ok(maps.into())
}

impl Column for Param {
    fn size(&self) -> u64 {
        match self {
            Self::Choice(all) => all.len() as u64,
            Self::Number { min, max, .. } => max.abs_diff(*min) + 1,
            Self::Date { days, .. } => days + 1,
            Self::Like(_) | Self::MadeUp(_) | Self::Table(_) => u64::MAX,
            Self::Row { .. } => u32::MAX.into(),
            Self::Expression { .. } | Self::Requirement(_) => 1,
        }
    }

    fn at(&self, place: u64) -> Option<Value> {
        Some(match self {
            Self::Choice(all) => all[place as usize].clone(),
            Self::Number { min, decimals, .. } => number((min + place as i64) as f64 / 10_f64.powi(*decimals as i32)),
            Self::Date { from, .. } => (*from + Days::new(place)).to_string().into(),
            Self::Like(model) => like(model, place).into(),
            Self::MadeUp(kind) => kind.text(place).into(),
            Self::Table(table) => table.draw(place),
            // The position is counted round the table, once that is known.
            Self::Row { .. } => json!({POSITION: place + 1}),
            Self::Expression { .. } | Self::Requirement(_) => return None,
        })
    }

    fn is_expression(&self) -> bool {
        matches!(self, Self::Expression { .. } | Self::Requirement(_))
    }

    fn is_made_up(&self) -> bool {
        matches!(self, Self::Like(_) | Self::MadeUp(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_has_both_its_ends() {
        let ends = |written: Value| {
            let param = Param::read(&written).unwrap();
            json!([param.at(0), param.at(param.size() - 1)])
        };
        assert_eq!(ends(json!({"min": -1.5, "max": 200, "decimals": 2})), json!([-1.5, 200]));
        assert_eq!(ends(json!({"from": "2028-02-01", "to": "2028-03-01"})), json!(["2028-02-01", "2028-03-01"]));
    }

    #[test]
    fn a_bad_param_is_refused_with_its_cause() {
        for (written, cause) in [
            (json!([]), "empty"),
            (json!({"min": 2, "max": 1}), "above"),
            (json!({"min": 0.5, "max": 1}), "raise `decimals`"),
            (json!({"from": "1/2/2026", "to": "2026-03-01"}), "a date such as"),
            (json!({"minimum": 1, "max": 2}), "is no param"),
            (json!("milk"), "is no param"),
        ] {
            assert!(Param::read(&written).unwrap_err().with_hints().contains(cause), "{written}");
        }
    }

    #[test]
    fn made_up_text_keeps_the_shape() {
        let made = like("Documents/Plan 20.txt", 7);
        assert!(regex_lite::Regex::new(r"^Documents/[A-Z][a-z]{3} \d\d\.txt$").unwrap().is_match(&made), "{made}");
        assert_ne!(made, like("Documents/Plan 20.txt", 8));
    }
}
