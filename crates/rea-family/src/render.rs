//! Putting values into text, with Tera.

use std::fmt::Write;
use std::sync::LazyLock;

use chrono::TimeDelta;
use rea_core::Error;
use regex_lite::{Captures, Regex};
use serde_json::Value;
use tera::{Context, Kwargs, State, Tera, TeraResult};

use crate::escaping::{self, escape_xml};
use crate::param::Param;
use crate::row_filters::{self, UNFIT};
use crate::values::{Values, date_of, number, numeral, unfit};

/// A prefix for a param's name in Tera. The prefixed variable always holds the value as written, such as the text
/// "3.10", even when the plain name holds it as a number for arithmetic.
const AS_WRITTEN: &str = "as_written__";

/// Matches a Tera `{{ … }}`. Group 2 is the expression; groups 1 and 3 are the optional `-` marks that trim spaces.
pub(crate) static EXPRESSION: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)\{\{(-?)\s*(.*?)\s*(-?)\}\}").expect("it is well formed"));

/// Matches a Tera `{{ … }}` with the groups of [`EXPRESSION`], or a whole `raw` block, in which braces are plain text.
static EXPRESSION_OR_RAW: LazyLock<Regex> = LazyLock::new(|| {
    let raw = r"\{%-?\s*raw\s*-?%\}.*?\{%-?\s*endraw\s*-?%\}";
    Regex::new(&format!("{}|{raw}", EXPRESSION.as_str())).expect("it is well formed")
});

/// Matches a `for` or a `set`. Groups 1 and 2 are the names that it binds.
static BINDING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{%-?\s*(?:for|set|set_global)\s+(\w+)(?:\s*,\s*(\w+))?").expect("it is well formed")
});

/// Matches a `sort` of rows. Group 1 is its arguments.
static SORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\|\s*sort(\(\s*attribute[^)]*\))").expect("it is well formed"));

static TERA: LazyLock<Tera> = LazyLock::new(|| {
    let mut tera = Tera::default();
    tera.set_escape_fn(escaping::mark);
    row_filters::register(&mut tera);
    tera.register_filter("times", |value: &tera::Value, given: Kwargs, _: &State| -> TeraResult<String> {
        Ok(vec![value.to_string(); given.must_get::<u16>("n")?.into()].join(" "))
    });
    tera.register_filter("padded", |value: &tera::Value, given: Kwargs, state: &State| {
        if value.is_number() { format_number(value, given, state).map(tera::Value::from) } else { Ok(value.clone()) }
    });
    // What these filters give is ready for its file, and so is not escaped again.
    for name in ["escape_xml", "escape_html"] {
        let apostrophe = if name == "escape_html" { "&#39;" } else { "&apos;" };
        tera.register_filter(name, move |value: &tera::Value, _: Kwargs, _: &State| {
            tera::Value::safe_string(&escape_xml(&value.to_string()).replace("&apos;", apostrophe))
        });
    }
    tera.register_filter("escape_sql", |value: &tera::Value, _: Kwargs, _: &State| {
        tera::Value::safe_string(&value.to_string().replace('\'', "''"))
    });
    tera.register_filter("date", date);
    tera.register_filter("plus_days", plus_days);
    tera.register_filter("number", format_number);
    tera.register_filter("without_noise", without_noise);
    tera.register_filter("json", |value: &tera::Value, _: Kwargs, _: &State| {
        // Tera keeps the keys of a map in no fixed order.
        let mut data = serde_json::json!(value);
        data.sort_all_objects();
        tera::Value::safe_string(&data.to_string())
    });
    tera.register_filter("escape_pattern", |value: &tera::Value, _: Kwargs, _: &State| {
        regex_lite::escape(&value.to_string())
    });
    tera.register_filter("escape_replacement", |value: &tera::Value, _: Kwargs, _: &State| {
        value.to_string().replace('\\', r"\\")
    });
    // A JSON string is also a Python string literal.
    tera.register_filter("python_text", |value: &tera::Value, _: Kwargs, _: &State| {
        Value::from(value.to_string()).to_string()
    });
    tera
});

fn day(text: &str) -> TeraResult<chrono::NaiveDate> {
    date_of(text).ok_or_else(|| tera::Error::message(format!("{text:?} is no date such as 2026-01-31")))
}

/// The `date` filter: prints an ISO date in the strftime `format` that is given.
fn date(text: &str, given: Kwargs, _: &State) -> TeraResult<String> {
    let format = given.must_get::<&str>("format")?;
    let unknown = |_| tera::Error::message(format!("{format:?} is no format of a date, as \"%d/%m/%Y\" is"));
    let mut out = String::new();
    write!(out, "{}", day(text)?.format(format)).map_err(unknown)?;
    Ok(out)
}

/// The `plus_days` filter: moves an ISO date by `n` days.
fn plus_days(text: &str, given: Kwargs, _: &State) -> TeraResult<String> {
    let from = day(text)?;
    let days = TimeDelta::try_days(given.must_get::<i64>("n")?);
    let moved = days.and_then(|days| from.checked_add_signed(days));
    moved.map(|day| day.to_string()).ok_or_else(|| tera::Error::message("that date is too far away"))
}

/// Rounds away floating-point error, such as 226.07999999999998 for 226.08. Keeps 14 digits, and at most 10 decimals.
fn without_noise(value: &tera::Value, _: Kwargs, _: &State) -> tera::Value {
    let Some(amount) = value.as_f64().filter(|amount| amount.fract() != 0.0) else { return value.clone() };
    let decimals = (13.0 - amount.abs().log10().floor()).clamp(0.0, 10.0) as usize;
    format!("{amount:.decimals$}").parse::<f64>().map_or(value.clone(), tera::Value::from)
}

/// Returns `value` with every numeric string, at any depth, converted to a number.
fn with_numbers(value: &Value) -> Value {
    match value {
        Value::String(text) => numeral(text).map_or(value.clone(), number),
        Value::Array(all) => all.iter().map(row_with_numbers).collect(),
        Value::Object(all) => {
            Value::Object(all.iter().map(|(key, inner)| (key.clone(), with_numbers(inner))).collect())
        }
        _ => value.clone(),
    }
}

/// A loop prints a row's cells from these values, so a code such as the postcode 01234 stays text.
fn row_with_numbers(row: &Value) -> Value {
    let Some(cells) = row.as_object() else { return with_numbers(row) };
    let is_code = |text: &str| text.starts_with('+') || (text.starts_with('0') && !text.starts_with("0."));
    let converted = |cell: &Value| if cell.as_str().is_some_and(is_code) { cell.clone() } else { with_numbers(cell) };
    cells.iter().map(|(name, cell)| (name.clone(), converted(cell))).collect()
}

/// The `number` filter: prints a number with the given `decimals`, `thousands` separator and decimal `point`.
fn format_number(value: &tera::Value, given: Kwargs, _: &State) -> TeraResult<String> {
    let text = value.to_string();
    let amount: f64 = text.parse().map_err(|_| tera::Error::message(format!("{text:?} is no number")))?;
    let plain = match given.get::<usize>("decimals")? {
        // Apps round halves away from zero. In binary, 1.005 lies just below its half, so nudge it outwards first.
        Some(decimals @ ..=15) => format!("{:.decimals$}", amount + amount * 1e-15),
        _ => amount.to_string(),
    };
    let (sign, digits) = plain.split_at(usize::from(plain.starts_with('-')));
    let (whole, fraction) = digits.split_once('.').map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    let groups = Vec::from_iter(whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy));
    let thousands = given.get::<&str>("thousands")?;
    let point = given.get::<&str>("point")?;
    let fraction = fraction.map(|digits| format!("{}{digits}", point.unwrap_or("."))).unwrap_or_default();
    Ok(format!("{sign}{}{fraction}", groups.join(thousands.unwrap_or_default())))
}

/// Fills templates with one set of values. The values are only data: braces inside a value are never rendered.
#[derive(Clone)]
pub(crate) struct Renderer<'a> {
    params: &'a [(String, Param)],
    context: Context,
    /// The values with numeric strings converted to numbers. It is the fallback for arithmetic on a listed value such
    /// as "3.10", which is stored as text to keep its spelling.
    numeric: Context,
}

impl<'a> Renderer<'a> {
    /// Returns a renderer for `values`. It also works out the params that follow from others, and adds them to `values`.
    pub(crate) fn new(params: &'a [(String, Param)], values: &mut Values) -> Result<Self, Error> {
        let mut renderer = Self::of(params, values);
        renderer.derive(params, values)?;
        Ok(renderer)
    }

    /// Returns a renderer for `values` as they are.
    pub(crate) fn of(params: &'a [(String, Param)], values: &Values) -> Self {
        let mut renderer = Self { params, context: Context::new(), numeric: Context::new() };
        for (name, value) in values {
            renderer.insert(name, value);
        }
        renderer
    }

    pub(crate) fn insert(&mut self, name: &str, value: &Value) {
        let written = tera::Value::from_serializable(value);
        self.context.insert_value(name.to_owned(), written.clone());
        self.numeric.insert(name.to_owned(), &with_numbers(value));
        for context in [&mut self.context, &mut self.numeric] {
            context.insert_value(format!("{AS_WRITTEN}{name}"), written.clone());
        }
    }

    fn columns(&self) -> impl Iterator<Item = &(String, Param)> {
        self.params.iter().flat_map(|(_, param)| if let Param::Table(table) = param { &table.columns[..] } else { &[] })
    }

    /// The decimals of the column that an expression such as `row.price` reads.
    fn decimals_of_cell(&self, expression: &str) -> Option<u32> {
        let (row, name) = expression.rsplit_once('.')?;
        let is_row = row.chars().all(|letter| letter.is_alphanumeric() || "_.[]".contains(letter));
        let is_listed = self.params.iter().any(|(known, param)| known == row && matches!(param, Param::Choice(_)));
        self.columns().find(|(known, _)| known == name && is_row && !is_listed)?.1.decimals()
    }

    /// Rewrites the inside of a `{{ }}` so that it prints well. A bare param keeps its spelling or all its decimals,
    /// and any other expression has its floating-point error rounded away. The `bound` names are the template's own
    /// variables, which hide a param of the same name.
    fn printed(&self, expression: &str, bound: &[&str]) -> String {
        if let Some(decimals) = self.decimals_of_cell(expression) {
            return format!("{expression} | padded(decimals={decimals})");
        }
        let param = |name: &str| {
            self.params.iter().find(|(known, _)| known == name && !bound.contains(&name)).map(|(_, param)| param)
        };
        let is_field = expression.chars().all(|letter| letter.is_alphanumeric() || "_.".contains(letter));
        match (param(expression).and_then(Param::decimals), param(expression.split('.').next().unwrap_or_default())) {
            (Some(decimals), _) => format!("{expression} | number(decimals={decimals})"),
            (_, Some(_)) if is_field => format!("{AS_WRITTEN}{expression}"),
            _ => format!("({expression}) | without_noise"),
        }
    }

    /// Fills the blanks in one template string.
    pub(crate) fn text(&self, template: &str) -> Result<String, Error> {
        self.text_through(template, None)
    }

    /// Returns what a Tera expression comes to, with its type.
    pub(crate) fn data(&self, expression: &str) -> Result<Value, Error> {
        serde_json::from_str(&self.text(&format!("{{{{ ({expression}) | json }}}}"))?).map_err(Error::input)
    }

    /// Fills the blanks in the file `name`, so that each value stays text in the file's format.
    pub(crate) fn file(&self, name: &str, template: &str) -> Result<String, Error> {
        let filled = self.render(template, None, true).and_then(|marked| escaping::escaped(name, &marked));
        filled.map_err(|error| error.prefixed(format!("in {name}, ")))
    }

    /// Fills the blanks in one template string, and passes what each gives through a `filter`.
    pub(crate) fn text_through(&self, template: &str, filter: Option<&str>) -> Result<String, Error> {
        self.render(template, filter, false)
    }

    fn render(&self, template: &str, filter: Option<&str>, is_file: bool) -> Result<String, Error> {
        let filter = filter.map(|name| format!(" | {name}")).unwrap_or_default();
        if !template.contains('{') {
            return Ok(template.to_owned());
        }
        let names = BINDING.captures_iter(template).flat_map(|found| [found.get(1), found.get(2)]).flatten();
        let bound = Vec::from_iter(names.map(|name| name.as_str()));
        let source = EXPRESSION_OR_RAW.replace_all(template, |found: &Captures<'_>| match found.get(2) {
            // An expression that starts with a quote is left alone, since the matched `}}` may be inside the string.
            Some(inside) if !inside.as_str().starts_with(['"', '\'']) => {
                format!("{{{{{} {}{filter} {}}}}}", &found[1], self.printed(inside.as_str(), &bound), &found[3])
            }
            _ => found[0].to_owned(),
        });
        // A file may list rows that tie. Anywhere else, their order could decide what is right.
        let may_tie = is_file || self.columns().next().is_none();
        let source =
            if may_tie { source } else { SORT.replace_all(&source, "| untied$1 | sort$1").into_owned().into() };
        let render = |context| TERA.render_str(&source, context, is_file).map_err(|error| error.to_string());
        let with_numbers =
            |first: String| render(&self.numeric).map_err(|second| if second.contains(UNFIT) { second } else { first });
        render(&self.context).or_else(with_numbers).map_err(|said| {
            let cause = said.lines().next().unwrap_or_default().trim_start_matches("error: ").replace(AS_WRITTEN, "");
            if let Some((_, why)) = cause.split_once(UNFIT) {
                return unfit(why.to_owned());
            }
            let shown = String::from_iter(template.chars().take(120));
            Error::input(format!("{shown:?} cannot be filled in: {cause}"))
                .hint("to keep braces as text, write {{ \"{{\" }}")
        })
    }

    /// Returns `templates` with the blanks filled in every string, at any depth.
    pub(crate) fn all(&self, templates: &Value) -> Result<Value, Error> {
        Ok(match templates {
            Value::String(template) => self.text(template)?.into(),
            Value::Array(all) => all.iter().map(|inner| self.all(inner)).collect::<Result<_, _>>()?,
            Value::Object(all) => Value::Object(
                all.iter().map(|(key, inner)| Ok((key.clone(), self.all(inner)?))).collect::<Result<_, Error>>()?,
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
            ("{% for code in ['a', 'b'] %}{{ code }}{% endfor %}", "ab"),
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
