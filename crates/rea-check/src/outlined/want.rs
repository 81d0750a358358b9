//! Wants: what a check requires of one field. A want is a value, or a condition such as `{one_of: [a, b]}`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use rea_core::Error;
use rea_view::{Value, numeral};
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

/// The members of a list that is written as one value, such as `a;b;` or `['a', 'b']`, in a fixed order.
pub fn parts_of(text: &str) -> Vec<&str> {
    let parts = text.split([';', ',', '|']).map(|part| part.trim_matches([' ', '[', ']', '\'', '"']));
    let mut parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
    parts.sort_unstable();
    parts
}

/// Tests fields against wants, and compiles each regular expression once.
#[derive(Debug, Default)]
pub struct Wants(RefCell<HashMap<String, Result<Regex, Error>>>);

impl Wants {
    fn with_regex<T>(&self, written: &str, test: impl FnOnce(&Regex) -> T) -> Result<T, Error> {
        let compile = || compiled(written, &format!(r"(?s)\A(?:{written})\z"));
        let mut cache = self.0.borrow_mut();
        match cache.entry(written.to_owned()).or_insert_with(compile) {
            Ok(regex) => Ok(test(regex)),
            Err(error) => Err(error.clone()),
        }
    }

    /// Refuses a want that is neither a scalar nor a well-formed condition.
    pub(super) fn validate(&self, want: &Value) -> Result<(), Error> {
        if want.is_scalar() {
            return Ok(());
        }
        // Sorting puts `within` last, so the first key names the condition.
        let mut keys = Vec::from_iter(want.fields().iter().map(|(key, _)| &**key));
        keys.sort_unstable();
        let argument = keys.first().and_then(|key| want.get(key)).unwrap_or(&Value::Null);
        let is_bounded = want.get("within").and_then(Value::as_f64).is_some();
        match (&keys[..], argument) {
            (["one_of" | "none_of" | "all_of"], Value::List(wants)) => {
                wants.iter().try_for_each(|want| self.validate(want))
            }
            (["matches"], Value::Text(written)) => {
                self.with_regex(written, |_| ()).map_err(|error| error.prefixed("a bad regular expression: "))
            }
            (["parts" | "color"], Value::Text(_)) => Ok(()),
            (["near", "within"], Value::Int(_) | Value::Float(_)) | (["pixels", "within"], Value::Text(_))
                if is_bounded =>
            {
                Ok(())
            }
            _ => Err(Error::input(format!("{}, which is no value", brief(want))).hint(
                "a looser want is one_of, none_of, all_of, matches, parts, color, or near or pixels with within",
            )),
        }
    }

    /// Whether a field's value satisfies `want`. `found` is `None` for a missing field, which is what a null `want` asks for.
    pub fn admit(&self, want: &Value, found: Option<&Value>) -> bool {
        if want.is_scalar() {
            return found.unwrap_or(&Value::Null) == want;
        }
        let any = |wants: &Value| wants.members().iter().any(|want| self.admit(want, found));
        if let Some(wants) = want.get("one_of") {
            return any(wants);
        }
        if let Some(wants) = want.get("none_of") {
            return !any(wants);
        }
        if let Some(wants) = want.get("all_of") {
            return wants.members().iter().all(|want| self.admit(want, found));
        }
        let Some(found) = found else { return false };
        let text = |key| want.get(key).and_then(Value::as_str);
        if let Some(written) = text("matches") {
            return self.with_regex(written, |regex| regex.is_match(&found.plain())).unwrap_or(false);
        }
        if let Some(color) = text("color") {
            return rea_view::same_text(color, &found.plain());
        }
        if let Some(parts) = text("parts") {
            return parts_of(parts) == parts_of(&found.plain());
        }
        let distance = match text("pixels") {
            Some(pixels) => levels_apart(pixels, &found.plain()).map(f64::from),
            None => {
                let number = found.as_f64().or_else(|| numeral(found.as_str()?));
                number.zip(want.get("near").and_then(Value::as_f64)).map(|(one, other)| (one - other).abs())
            }
        };
        let within = want.get("within").and_then(Value::as_f64);
        distance.zip(within).is_some_and(|(distance, within)| distance <= within)
    }
}

/// The largest difference between two grids of pixels, in levels of 255, if they are of one size.
pub fn levels_apart(one: &str, other: &str) -> Option<u8> {
    let image = |pixels: &str| {
        let parts = ["grid", "extremes"].into_iter().zip(pixels.split('|').map(|cells| Value::from_iter([cells])));
        Value::map([("width", 0.into()), ("height", 0.into())].into_iter().chain(parts))
    };
    rea_view::image_distance(&image(one), &image(other))
}

/// Describes a want in a few words, for a message.
pub(super) fn spoken(want: &Value) -> String {
    let each = |wants: &Value, separator: &str| Vec::from_iter(wants.members().iter().map(spoken)).join(separator);
    let Some((condition, argument)) = want.fields().iter().find(|(key, _)| &**key != "within") else {
        return if *want == Value::Null { "nothing".into() } else { brief(want) };
    };
    match &**condition {
        "one_of" => each(argument, " or "),
        "none_of" => format!("anything but {}", each(argument, " or ")),
        "all_of" => each(argument, " and "),
        "matches" => format!("text like {}", brief(argument)),
        "pixels" => "the demonstration's picture".into(),
        _ => brief(argument),
    }
}
