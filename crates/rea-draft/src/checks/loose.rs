//! Builds inexact expected values, such as `matches`, `one_of` and `near`, in the form that a task file stores.

use rea_view::Value;

pub(super) fn loose(kind: &str, value: impl Into<Value>) -> Value {
    Value::map([(kind, value.into())])
}

pub(super) fn listing(kind: &str, wants: impl IntoIterator<Item = Value>) -> Value {
    loose(kind, Value::from_iter(wants))
}

pub(super) fn near(number: f64, within: f64) -> Value {
    Value::map([("near", number.into()), ("within", within.into())])
}

/// Returns an expected value that matches `number` to about ten significant digits, on which programs agree.
pub(super) fn about(number: f64) -> Value {
    let rounded = format!("{number:.11e}").parse().unwrap_or(number);
    near(rounded, format!("1e{}", number.abs().max(1e-3).log10().floor() as i32 - 10).parse().unwrap_or(0.0))
}
