//! What values one param can take.

use std::path::Path;

use chrono::{Days, NaiveDate};
use rea_core::{Error, Limits};
use rea_evidence::State;
use rea_view::{Format, Lens};
use serde_json::{Value, json};

const FORMS: &str = "a param is a list of values, {min, max, decimals}, {from, to}, {csv}, {like} or {expr, decimals}";
const MOST_DECIMALS: u64 = 8;

#[derive(Debug, Clone)]
pub(crate) enum Param {
    Choice(Vec<Value>),
    /// Counted in its last decimal place.
    Number {
        min: i64,
        max: i64,
        decimals: u32,
    },
    Date {
        from: NaiveDate,
        days: u64,
    },
    /// Made-up text of the same shape.
    Like(String),
    /// It follows from the others.
    Expression {
        source: String,
        decimals: Option<u32>,
    },
}

pub(crate) fn date_of(text: &str) -> Option<NaiveDate> {
    // The parser would also take a part number such as 10-1-05.
    NaiveDate::parse_from_str(text, "%Y-%m-%d").ok().filter(|_| text.find('-') == Some(4))
}

/// A whole number is kept as one, so that it is spelt with no point.
pub(crate) fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}

impl Param {
    pub(crate) fn read(written: &Value) -> Result<Self, Error> {
        let mut keys = Vec::from_iter(written.as_object().into_iter().flatten().map(|(key, _)| key.as_str()));
        keys.sort_unstable();
        let decimals = written.get("decimals").map(|it| it.as_u64().filter(|it| *it <= MOST_DECIMALS));
        let decimals = decimals
            .map(|it| it.ok_or_else(|| Error::input(format!("`decimals` goes from 0 to {MOST_DECIMALS}"))))
            .transpose()?;
        let decimals = decimals.map(|it| it as u32);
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
                let (from, to) = (day("from")?, day("to")?);
                let days = u64::try_from((to - from).num_days()).map_err(|_| Error::input("`from` is after `to`"))?;
                Ok(Self::Date { from, days })
            }
            (_, ["like"]) => Ok(Self::Like(text("like")?)),
            (_, ["expr"] | ["decimals", "expr"]) => Ok(Self::Expression { source: text("expr")?, decimals }),
            _ => Err(Error::input(format!("{written} is no param")).hint(FORMS)),
        }
    }

    fn range(written: &Value, decimals: u32) -> Result<Self, Error> {
        let end = |key: &str| {
            let scaled = written[key].as_f64().ok_or_else(|| Error::input(format!("`{key}` must be a number")))?
                * 10_f64.powi(decimals as i32);
            match (scaled.abs() < 1e15, (scaled - scaled.round()).abs() < 1e-3) {
                (false, _) => Err(Error::input(format!("`{key}` has more than 15 digits"))),
                (_, false) => {
                    Err(Error::input(format!("`{key}` has more than {decimals} decimals")).hint("raise `decimals`"))
                }
                _ => Ok(scaled.round() as i64),
            }
        };
        let (min, max) = (end("min")?, end("max")?);
        if min > max { Err(Error::input("`min` is above `max`")) } else { Ok(Self::Number { min, max, decimals }) }
    }

    /// How many values there are to draw.
    pub(crate) fn size(&self) -> u64 {
        match self {
            Self::Choice(all) => all.len() as u64,
            Self::Number { min, max, .. } => max.abs_diff(*min) + 1,
            Self::Date { days, .. } => days + 1,
            Self::Like(_) => u64::MAX,
            Self::Expression { .. } => 1,
        }
    }

    /// With how many decimals it is spelt, if that is fixed.
    pub(crate) fn decimals(&self) -> Option<u32> {
        match self {
            Self::Number { decimals, .. } => Some(*decimals),
            Self::Expression { decimals, .. } => *decimals,
            _ => None,
        }
    }

    /// The value at a place below [`Self::size`]. An expression has none of its own.
    pub(crate) fn at(&self, place: u64) -> Option<Value> {
        Some(match self {
            Self::Choice(all) => all[place as usize].clone(),
            Self::Number { min, decimals, .. } => number((min + place as i64) as f64 / 10_f64.powi(*decimals as i32)),
            Self::Date { from, .. } => (*from + Days::new(place)).to_string().into(),
            Self::Like(model) => like(model, place).into(),
            Self::Expression { .. } => return None,
        })
    }
}

/// Other letters and digits in the places of a text's own. A path keeps its folder and its extension.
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
        dice = crate::draws::roll(&[dice]);
        let picked = char::from(from[(dice % from.len() as u64) as usize]);
        if letter.is_uppercase() { picked.to_ascii_uppercase() } else { picked }
    };
    format!("{}{}{}", &model[..start], String::from_iter(model[start..end].chars().map(&mut other)), &model[end..])
}

/// The rows of a CSV file, each as a map from the names in its first row.
pub(crate) fn rows_of(file: &Path) -> Result<Value, Error> {
    let (limits, shown) = (Limits::default(), file.display());
    let state = State::placed(file, "rows.csv", &limits)?;
    let view = Lens::newest(&[]).view(&state, "rows.csv", Some(Format::Csv), &limits);
    let view = view.map_err(|error| error.prefixed(format!("{shown} cannot be read: ")))?.value;
    let cells = |row: &rea_view::Value| Vec::from_iter(row.members().iter().map(|cell| cell.plain().trim().to_owned()));
    let all = view.get("rows").map(rea_view::Value::members).unwrap_or_default().iter().map(cells);
    let mut rows = all.zip(1..).filter(|(row, _)| row.iter().any(|cell| !cell.is_empty()));
    let (names, _) = rows.next().unwrap_or_default();
    if let Some(twice) = names.iter().enumerate().find(|(at, name)| !name.is_empty() && names[..*at].contains(name)) {
        return Err(Error::input(format!("{shown} has two columns named {:?}", twice.1)));
    }
    let named = |(row, line): (Vec<String>, usize)| match row.len() == names.len() {
        true => Ok(Value::from_iter(names.iter().cloned().zip(row))),
        false => Err(Error::input(format!(
            "row {line} of {shown} has {} cells, and its first row {}",
            row.len(),
            names.len()
        ))),
    };
    let rows = rows.map(named).collect::<Result<Vec<_>, _>>()?;
    if rows.is_empty() {
        Err(Error::input(format!("{shown} needs a row of names and rows of values")))
    } else {
        Ok(rows.into())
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
