//! Wants: what a check requires of one field. A want is a value, or a condition such as `{one_of: [a, b]}`.

use std::sync::LazyLock;

use rea_core::Error;
use rea_view::Value;
use regex_lite::Regex;

use crate::brief;

/// Compiles the regular expression of a `text_matches` check. It matches anywhere, with `^` and `$` at the ends of lines.
pub(crate) fn lines_pattern(written: &str) -> Result<Regex, Error> {
    compiled(written, &format!("(?m){written}")).map_err(|error| error.prefixed("a bad regular expression: "))
}

/// Compiles `whole`, which is the regular expression `written` with flags and anchors added. Refuses syntax that a
/// bundle's Python would read differently, or not at all.
fn compiled(written: &str, whole: &str) -> Result<Regex, Error> {
    static UNSHARED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\[\[:|\\[z<>]|\\[bxuU]\{|\(\?<|.\(\?[a-zA-Z-]+\)|\(\?[a-z-]*[URu]|\{,").expect("it is well formed")
    });
    let bare = written.replace(r"\\", "_").replace(r"\(", "_").replace(r"\[", "_").replace(r"\{", "_");
    match UNSHARED.find(&bare) {
        Some(found) => Err(Error::input(format!("Python does not read `{}` as Rust does", found.as_str()))),
        None => Regex::new(written).and_then(|_| Regex::new(whole)).map_err(Error::input),
    }
}

/// Refuses a want that is neither a scalar nor a well-formed condition.
pub(super) fn validate_want(want: &Value) -> Result<(), Error> {
    if want.is_scalar() {
        return Ok(());
    }
    // Sorting puts `within` last, so the first key names the condition.
    let mut keys = Vec::from_iter(want.fields().iter().map(|(key, _)| &**key));
    keys.sort_unstable();
    let argument = keys.first().and_then(|key| want.get(key)).unwrap_or(&Value::Null);
    let is_bounded = want.get("within").and_then(Value::as_f64).is_some();
    match (&keys[..], argument) {
        (["one_of" | "none_of" | "all_of"], Value::List(wants)) => wants.iter().try_for_each(validate_want),
        (["matches"], Value::Text(written)) => match compiled(written, &format!(r"(?s)\A(?:{written})\z")) {
            Ok(_) => Ok(()),
            Err(error) => Err(error.prefixed("a bad regular expression: ")),
        },
        (["parts" | "color"], Value::Text(_)) => Ok(()),
        (["near", "within"], Value::Int(_) | Value::Float(_)) | (["pixels", "within"], Value::Text(_))
            if is_bounded =>
        {
            Ok(())
        }
        _ => Err(Error::input(format!("{}, which is no value", brief(want)))
            .hint("a looser want is one_of, none_of, all_of, matches, parts, color, or near or pixels with within")),
    }
}
