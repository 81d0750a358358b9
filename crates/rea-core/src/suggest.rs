//! Finding the name that someone meant.

/// The name in `known` that is most like `name`.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let likeness = |known: &str| {
        let known = known.to_lowercase();
        strsim::jaro_winkler(&name, &known) + strsim::normalized_damerau_levenshtein(&name, &known)
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Returns the hint "did you mean …?" if a name in `known` is close to `name`. Two names are close if at most a third of
/// their letters differ, or if one starts or ends with the other.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let written = name.to_lowercase();
    let is_part = |part: &str, whole: &str| part.len() > 2 && (whole.starts_with(part) || whole.ends_with(part));
    let is_close = |known: &&str| {
        let known = known.to_lowercase();
        strsim::damerau_levenshtein(&written, &known) * 3 <= written.len().max(known.len())
            || is_part(&written, &known)
            || is_part(&known, &written)
    };
    nearest(name, known.into_iter().filter(is_close)).map(|meant| format!("did you mean `{meant}`?"))
}
