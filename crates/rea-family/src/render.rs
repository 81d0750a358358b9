//! Putting values into text, with Tera.

use std::fmt::Write;
use std::sync::LazyLock;

use chrono::TimeDelta;
use rea_core::Error;
use regex_lite::{Captures, Regex};
use serde_json::Value;
use tera::{Context, Kwargs, State, Tera, TeraResult};

use crate::Values;
use crate::param::{Param, date_of, number};

/// Before a param's name, this names its value as it was written, even where arithmetic takes it as a number.
const AS_WRITTEN: &str = "as_written__";

/// A `{{ }}` with all that is in it.
pub(crate) static EXPRESSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)\{\{(-?)\s*(.*?)\s*(-?)\}\}").expect("it is well formed"));

/// An expression as [`EXPRESSION`] has it, or else a `raw` block, in which braces are text.
static EXPRESSION_OR_RAW: LazyLock<Regex> = LazyLock::new(|| {
    let raw = r"\{%-?\s*raw\s*-?%\}.*?\{%-?\s*endraw\s*-?%\}";
    Regex::new(&format!("{}|{raw}", EXPRESSION.as_str())).expect("it is well formed")
});

static TERA: LazyLock<Tera> = LazyLock::new(|| {
    let mut tera = Tera::default();
    tera.register_filter("date", date);
    tera.register_filter("plus_days", plus_days);
    tera.register_filter("number", spelt);
    tera.register_filter("without_noise", without_noise);
    tera.register_filter("json", |value: &tera::Value, _: Kwargs, _: &State| serde_json::json!(value).to_string());
    tera
});

fn day(text: &str) -> TeraResult<chrono::NaiveDate> {
    date_of(text).ok_or_else(|| tera::Error::message(format!("{text:?} is no date such as 2026-01-31")))
}

fn date(text: &str, given: Kwargs, _: &State) -> TeraResult<String> {
    let (mut out, format) = (String::new(), given.must_get::<&str>("format")?);
    let unknown = |_| tera::Error::message(format!("{format:?} is no format of a date, as \"%d/%m/%Y\" is"));
    write!(out, "{}", day(text)?.format(format)).map(|()| out).map_err(unknown)
}

fn plus_days(text: &str, given: Kwargs, _: &State) -> TeraResult<String> {
    let (from, days) = (day(text)?, TimeDelta::try_days(given.must_get::<i64>("n")?));
    let moved = days.and_then(|days| from.checked_add_signed(days));
    moved.map(|it| it.to_string()).ok_or_else(|| tera::Error::message("that date is too far away"))
}

/// Arithmetic in binary leaves 226.07999999999998 for 226.08. This keeps 14 digits, and at most 10 decimals.
fn without_noise(value: &tera::Value, _: Kwargs, _: &State) -> tera::Value {
    let Some(amount) = value.as_f64().filter(|amount| amount.fract() != 0.0) else { return value.clone() };
    let decimals = (13.0 - amount.abs().log10().floor()).clamp(0.0, 10.0) as usize;
    format!("{amount:.decimals$}").parse::<f64>().map_or(value.clone(), tera::Value::from)
}

/// `value`, with each text in it that spells a number as that number.
fn with_numbers(value: &Value) -> Value {
    match value {
        Value::String(text) => text.parse().ok().filter(|it: &f64| it.is_finite()).map_or(value.clone(), number),
        Value::Array(all) => all.iter().map(with_numbers).collect(),
        Value::Object(all) => Value::Object(all.iter().map(|(key, it)| (key.clone(), with_numbers(it))).collect()),
        _ => value.clone(),
    }
}

fn spelt(value: &tera::Value, given: Kwargs, _: &State) -> TeraResult<String> {
    let text = value.to_string();
    let amount: f64 = text.parse().map_err(|_| tera::Error::message(format!("{text:?} is no number")))?;
    let plain = match given.get::<usize>("decimals")? {
        // Apps round a half away from zero, and a product such as 1.005 lies just below its half.
        Some(decimals @ ..=15) => format!("{:.decimals$}", amount + amount * 1e-15),
        _ => amount.to_string(),
    };
    let (sign, digits) = plain.split_at(usize::from(plain.starts_with('-')));
    let (whole, fraction) = digits.split_once('.').map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    let groups = Vec::from_iter(whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy));
    let (thousands, point) = (given.get::<&str>("thousands")?, given.get::<&str>("point")?);
    let fraction = fraction.map(|digits| format!("{}{digits}", point.unwrap_or("."))).unwrap_or_default();
    Ok(format!("{sign}{}{fraction}", groups.join(thousands.unwrap_or_default())))
}

/// One set of values, ready to be put in. They are data: nothing in a value is read as a template.
pub(crate) struct Renderer<'a> {
    params: &'a [(String, Param)],
    context: Context,
    /// For arithmetic on a listed value such as 3.10, which is text so that it keeps its spelling.
    numeric: Context,
}

impl<'a> Renderer<'a> {
    /// Works out the expressions, in their order, and adds them to `values`.
    pub(crate) fn new(params: &'a [(String, Param)], values: &mut Values) -> Result<Self, Error> {
        let mut this = Self { params, context: Context::new(), numeric: Context::new() };
        values.iter().for_each(|(name, value)| this.insert(name, value));
        for (name, param) in params {
            let Param::Expression { source, decimals } = param else { continue };
            let rounded = decimals.map(|it| format!(" | number(decimals={it})")).unwrap_or_default();
            let text = this
                .text(&format!("{{{{ ({source}){rounded} }}}}"))
                .map_err(|error| error.prefixed(format!("in `{name}`, ")))?;
            let numeric = text.parse().ok().filter(|it: &f64| decimals.is_some() || it.to_string() == text);
            let value = numeric.filter(|it| it.is_finite()).map_or(text.into(), number);
            this.insert(name, &value);
            values.insert(name.clone(), value);
        }
        Ok(this)
    }

    fn insert(&mut self, name: &str, value: &Value) {
        self.context.insert(name.to_owned(), value);
        self.numeric.insert(name.to_owned(), &with_numbers(value));
        for context in [&mut self.context, &mut self.numeric] {
            context.insert(format!("{AS_WRITTEN}{name}"), value);
        }
    }

    /// What is printed in place of `expression`. By itself, a value keeps its spelling and an amount has all its decimals.
    fn printed(&self, expression: &str) -> String {
        let param = |name: &str| self.params.iter().find(|(own, _)| own == name).map(|(_, param)| param);
        let is_field = expression.chars().all(|it| it.is_alphanumeric() || "_.".contains(it));
        match (param(expression).and_then(Param::decimals), param(expression.split('.').next().unwrap_or_default())) {
            (Some(decimals), _) => format!("{expression} | number(decimals={decimals})"),
            (_, Some(_)) if is_field => format!("{AS_WRITTEN}{expression}"),
            _ => format!("({expression}) | without_noise"),
        }
    }

    pub(crate) fn text(&self, template: &str) -> Result<String, Error> {
        if !template.contains('{') {
            return Ok(template.to_owned());
        }
        let source = EXPRESSION_OR_RAW.replace_all(template, |found: &Captures<'_>| match found.get(2) {
            // The braces that end it may be inside a string.
            Some(inside) if !inside.as_str().starts_with(['"', '\'']) => {
                format!("{{{{{} {} {}}}}}", &found[1], self.printed(inside.as_str()), &found[3])
            }
            _ => found[0].to_owned(),
        });
        let render = |context| TERA.render_str(&source, context, false);
        render(&self.context).or_else(|why| render(&self.numeric).map_err(|_| why)).map_err(|why| {
            let said = why.to_string();
            let cause = said.lines().next().unwrap_or_default().trim_start_matches("error: ").replace(AS_WRITTEN, "");
            let shown = String::from_iter(template.chars().take(120));
            Error::input(format!("{shown:?} cannot be filled in: {cause}"))
                .hint("to keep braces as text, write {{ \"{{\" }}")
        })
    }

    /// Every string in `templates`, filled in.
    pub(crate) fn all(&self, templates: &Value) -> Result<Value, Error> {
        Ok(match templates {
            Value::String(template) => self.text(template)?.into(),
            Value::Array(all) => all.iter().map(|it| self.all(it)).collect::<Result<_, _>>()?,
            Value::Object(all) => Value::Object(
                all.iter().map(|(key, it)| Ok((key.clone(), self.all(it)?))).collect::<Result<_, Error>>()?,
            ),
            other => other.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn dates_and_amounts_have_many_spellings_and_a_value_stays_text() {
        let params = [
            ("amount", json!({"min": 1, "max": 9999, "decimals": 2})),
            ("code", json!(["3.10", "+44"])),
            ("half", json!({"expr": "amount / 4", "decimals": 2})),
        ];
        let params = params.map(|(name, written)| (name.to_owned(), Param::read(&written).unwrap()));
        let mut values = json!({"amount": 1204.5, "code": "3.10", "day": "2026-03-07", "item": "{{ day }} & <b>"})
            .as_object()
            .unwrap()
            .clone();
        let renderer = Renderer::new(&params, &mut values).unwrap();
        for (template, text) in [
            ("{{ amount }} {{amount * 2 > 5}}\n", "1204.50 true\n"),
            (r#"{{ amount | number(decimals=2, thousands=".", point=",") }}"#, "1.204,50"),
            ("{{ half }}", "301.13"),
            ("{{ 12 * 18.84 }} {{ 100.1 - 100 }}", "226.08 0.1"),
            ("{{ code }} {{ code * 3 }}", "3.10 9.3"),
            ("{% raw %}{{ amount }}{% endraw %}", "{{ amount }}"),
            (r#"{{ day | date(format="%B %-d, %Y") }}"#, "March 7, 2026"),
            (r#"{{ day | plus_days(n=25) | date(format="%m/%d/%y") }}"#, "04/01/26"),
            ("{{ item }}", "{{ day }} & <b>"),
            (r#"{{ "{{" }} a }"#, "{{ a }"),
        ] {
            assert_eq!(renderer.text(template).unwrap(), text);
        }
        assert!(renderer.text("{{ iten }}").unwrap_err().with_hints().contains("iten"));
        assert!(
            renderer.text(r#"{{ day | date(format="%Q") }}"#).unwrap_err().with_hints().contains("no format of a date")
        );
    }
}
