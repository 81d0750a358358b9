//! TOML. Dates and times become text in ISO 8601's long form.

use rea_core::Error;
use toml::value::{Datetime, Offset};

use crate::Value;
use crate::budget::Budget;
use crate::error::malformed;

pub(crate) fn view(budget: &Budget, text: &str) -> Result<Value, Error> {
    // Line ends inside a string of several lines would otherwise stay as they were saved.
    let text = text.replace("\r\n", "\n");
    if text.contains('\r') {
        return Err(malformed("toml")("a carriage return that ends no line"));
    }
    let table: toml::Table = text.parse().map_err(|error: toml::de::Error| {
        let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
        malformed("toml")(format!("{} at line {line}", error.message()))
    })?;
    let value = convert(toml::Value::Table(table));
    budget.check_depth(depth(&value))?;
    Ok(value)
}

fn depth(value: &Value) -> usize {
    if value.is_scalar() { 0 } else { 1 + value.inner_values().map(depth).max().unwrap_or(0) }
}

fn convert(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => Value::Int(number),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(flag) => Value::Bool(flag),
        toml::Value::Datetime(moment) => iso(moment).into(),
        toml::Value::Array(members) => members.into_iter().map(convert).collect(),
        toml::Value::Table(table) => Value::map(table.into_iter().map(|(key, value)| (key, convert(value)))),
    }
}

fn iso(moment: Datetime) -> String {
    let mut parts = Vec::new();
    if let Some(date) = moment.date {
        parts.push(date.to_string());
    }
    if let Some(time) = moment.time {
        let micros = time.nanosecond.unwrap_or(0) / 1000;
        let fraction = if micros == 0 { String::new() } else { format!(".{micros:06}") };
        parts.push(format!("{:02}:{:02}:{:02}{fraction}", time.hour, time.minute, time.second.unwrap_or(0)));
    }
    let offset = match moment.offset {
        None => String::new(),
        Some(Offset::Z) => Offset::Custom { minutes: 0 }.to_string(),
        Some(offset) => offset.to_string(),
    };
    parts.join("T") + &offset
}
