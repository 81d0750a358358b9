//! Sheets, slides, pages, paragraphs and whatever else a document has in an order.

use std::collections::HashSet;

use rea_view::Value;

use super::walk::Walk;
use super::words::{self, named, singular, summary};
use crate::changes::pairing::{Members, hash_of, pair, unmoved};
use crate::text::words::tokens;

/// What tells one member from another, without the formatting that nearly all of them share.
fn identity(key: &str, member: &Value) -> Value {
    let field = |name: &str| member.get(name).cloned().unwrap_or_default();
    let each = |list: &str, of: &dyn Fn(&Value) -> Value| field(list).members().iter().map(of).collect::<Value>();
    let text = |owner: &Value| owner.get("text").or(owner.get("kind")).cloned().unwrap_or_default();
    let value =
        |(address, cell): &(_, Value)| (std::sync::Arc::clone(address), cell.get("value").cloned().unwrap_or_default());
    match key {
        "sheets" => {
            Value::map(field("cells").fields().iter().take(200).map(value).chain([("name".into(), field("name"))]))
        }
        "slides" => Value::map([("title", field("title")), ("texts", each("shapes", &text))]),
        "tables" if member.get("rows").is_some() => Value::map([("rows", field("rows"))]),
        "pages" if field("text") == "".into() => field("appearance"),
        _ if member.get("text").is_some() => Value::map([("text", field("text"))]),
        _ => member.clone(),
    }
}

/// Pairs identities by the single values and the words in them.
struct Identities;

impl Members<Value> for Identities {
    fn fingerprint(&self, member: &Value) -> u64 {
        hash_of(member.canonical())
    }

    fn sort(&self, _: &Value) -> u64 {
        0
    }

    fn features(&self, member: &Value) -> foldhash::HashSet<u64> {
        let inside = member.members().iter().chain(member.fields().iter().map(|(_, field)| field));
        match member {
            Value::List(_) | Value::Map(_) => inside.flat_map(|it| self.features(it)).collect(),
            _ => tokens(&member.plain()).iter().map(|token| hash_of(&token.word)).collect(),
        }
    }

    fn name(&self, member: &Value) -> Option<u64> {
        Some(hash_of(member.get("name").or(member.get("title"))?.as_str()?))
    }

    fn is_known_by_place(&self, _: &Value) -> bool {
        false
    }
}

/// Which of the old members are which of the new, by their content, in the new order.
pub(super) fn pairs(key: &str, old: &[Value], new: &[Value]) -> Vec<(usize, usize)> {
    let [before, after] = [old, new].map(|list| Vec::from_iter(list.iter().map(|member| identity(key, member))));
    pair(&before, &after, &Identities).into_iter().enumerate().filter_map(|(to, from)| Some((from?, to))).collect()
}

/// Adds the members that only take another's place, with little else in common: they were rewritten.
fn with_rewritten(mut pairs: Vec<(usize, usize)>, old: &[Value], new: &[Value]) -> Vec<(usize, usize)> {
    let (mut from_taken, to_taken): (HashSet<_>, HashSet<_>) = pairs.iter().copied().unzip();
    let mut source: std::collections::HashMap<_, _> = pairs.iter().map(|(from, to)| (*to, *from)).collect();
    for to in (0..new.len()).filter(|to| !to_taken.contains(to)) {
        let from = if to == 0 { Some(0) } else { source.get(&(to - 1)).map(|from| from + 1) };
        let is_alike = |from: &usize| ["kind", "in_table"].iter().all(|it| old[*from].get(it) == new[to].get(it));
        if let Some(from) = from.filter(|from| *from < old.len() && is_alike(from) && from_taken.insert(*from)) {
            source.insert(to, from);
            pairs.push((from, to));
        }
    }
    pairs.sort_by_key(|(_, to)| *to);
    pairs
}

/// The old places of the fewest members whose moving explains the new order.
fn moved(pairs: &[(usize, usize)]) -> HashSet<usize> {
    let kept = unmoved(&Vec::from_iter(pairs.iter().map(|(from, _)| Some(*from))));
    pairs.iter().zip(kept).filter(|(_, is_kept)| !is_kept).map(|((from, _), _)| *from).collect()
}

impl Walk {
    pub(super) fn list(&mut self, key: &str, old: &Value, new: &Value) {
        let (old, new) = (old.members(), new.members());
        let is_margin = key.ends_with("header") || key.ends_with("footer");
        let pairs = with_rewritten(pairs(key, old, new), old, new);
        let ((kept, came_from), moved): ((HashSet<_>, HashSet<_>), _) = (pairs.iter().copied().unzip(), moved(&pairs));
        // A table tells of the text in its own cells.
        let is_told = |member: &Value| member.get("in_table").is_some() && !words::stands_out(member);
        for (at, member) in old.iter().enumerate().filter(|(at, member)| !kept.contains(at) && !is_told(member)) {
            self.note(format!("removed {}", named(key, member, at, old.len())));
        }
        for (at, member) in new.iter().enumerate().filter(|(at, member)| !came_from.contains(at) && !is_told(member)) {
            let is_copy = |(_, other): &(usize, &Value)| {
                ["sheets", "slides", "pages"].contains(&key) && is_copy(self.aside(), member, other)
            };
            let original = new.iter().enumerate().filter(|(other, _)| came_from.contains(other)).find(is_copy);
            let about = original.map_or_else(
                || summary(key, member),
                |(at, it)| format!("a copy of {}", named(key, it, at, new.len())),
            );
            let name = named(key, member, at, new.len());
            self.note(if about.is_empty() { format!("added {name}") } else { format!("added {name}: {about}") });
            if original.is_none() && ["sheets", "slides"].contains(&key) {
                let told = ["name", "title", "page", "layout", "hidden", "notes", "background", "master_shapes"];
                self.at(name, |walk| walk.with_cells_last(&Value::Null, member, &told));
            }
        }
        for &(from, to) in &pairs {
            if moved.contains(&from) && new[to].get("in_table").is_none() {
                self.note(format!(
                    "moved {} to place {} of {}",
                    named(key, &old[from], from, old.len()),
                    to + 1,
                    new.len()
                ));
            }
            if old[from] == new[to] {
                continue;
            }
            let is_plain =
                new.len() == 1 && !is_margin && (key == "sections" || key == "paragraphs" && self.keys.len() > 1);
            let work = |walk: &mut Self| walk.member(key, &old[from], &new[to]);
            let shown = if key == "sheets" { &old[from] } else { &new[to] };
            if is_plain { work(self) } else { self.at(named(key, shown, to, new.len()), work) }
        }
    }

    fn member(&mut self, key: &str, old: &Value, new: &Value) {
        if new.get("spans").is_some() {
            return self.paragraph(old, new);
        }
        let has_paragraphs = [old, new].iter().any(|it| it.get("paragraphs").is_some());
        let is_explained = ["text", "rotation", "width", "height"].iter().any(|it| old.get(it) != new.get(it));
        // These only repeat what other fields hold.
        let repeated = match singular(key).as_str() {
            "slide" => "title",
            "table" => "after",
            "page" if is_explained => "appearance",
            _ if has_paragraphs => "text",
            _ => "",
        };
        self.with_cells_last(old, new, &[repeated]);
    }

    /// Cells may be only the output of a pivot table, which then says more than they do.
    fn with_cells_last(&mut self, old: &Value, new: &Value, skipped: &[&str]) {
        self.fields(old, new, &[skipped, &["cells"]].concat());
        let cells = |owner: &Value| Value::map(owner.get("cells").map(|cells| ("cells", cells.clone())));
        self.fields(&cells(old), &cells(new), &[]);
    }

    /// The text in a table.
    pub(super) fn grid(&mut self, old: &Value, new: &Value) {
        let (old, new) = (old.members(), new.members());
        let pairs = with_rewritten(pairs("rows", old, new), old, new);
        for (at, row) in old.iter().enumerate().filter(|(at, _)| pairs.iter().all(|it| it.0 != *at)) {
            self.note(format!("removed row {}: {}", at + 1, words::row(row)));
        }
        for (at, row) in new.iter().enumerate().filter(|(at, _)| pairs.iter().all(|it| it.1 != *at)) {
            self.note(format!("added row {}: {}", at + 1, words::row(row)));
        }
        let moved = moved(&pairs);
        for (from, to) in pairs {
            if moved.contains(&from) {
                self.note(format!("moved row {} to place {}", from + 1, to + 1));
            }
            if old[from] != new[to] {
                self.note(format!("row {}: {} → {}", to + 1, words::row(&old[from]), words::row(&new[to])));
            }
        }
    }
}

fn is_copy(mut walk: Walk, one: &Value, other: &Value) -> bool {
    let unnamed = |it: &Value| Value::map(it.fields().iter().filter(|(key, _)| &**key != "name").cloned());
    walk.fields(&unnamed(one), &unnamed(other), &[]);
    walk.edits.is_empty()
}
