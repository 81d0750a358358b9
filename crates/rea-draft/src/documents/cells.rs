//! The cells of a sheet. What happened alike to a range is told once, and a sort is told as a sort.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use rea_view::Value;

use super::walk::{Edit, Walk};
use super::words::said;

/// Cells by row, and then by the length and the letters of their column.
type Rows<'a> = BTreeMap<usize, BTreeMap<(usize, &'a str), &'a Value>>;

fn rows_of(cells: &Value) -> Rows<'_> {
    let mut rows = Rows::new();
    for (address, cell) in cells.fields() {
        let column = address.trim_end_matches(|it: char| it.is_ascii_digit());
        rows.entry(address[column.len()..].parse().unwrap_or(0)).or_default().insert((column.len(), column), cell);
    }
    rows
}

fn field<'a>(cell: &'a Value, name: &str) -> &'a Value {
    cell.get(name).unwrap_or(&Value::Null)
}

/// What was typed into a cell. Its own row's number in a formula is a `#`, so that a formula filled down is one.
fn typed(cell: &Value, row: Option<usize>) -> String {
    let Some(formula) = field(cell, "formula").as_str() else {
        if row.is_some() {
            // This is what cells are compared by, so it is not cut short.
            return format!("{} {}", field(cell, "type").as_str().unwrap_or("empty"), field(cell, "value"));
        }
        let is_moment = matches!(field(cell, "type").as_str(), Some("date" | "time"));
        return if is_moment { field(cell, "value").plain() } else { said("value", field(cell, "value")) };
    };
    let letters: Vec<_> = formula.chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter);
    runs.fold("=".to_owned(), |start, run| {
        let is_own =
            start.ends_with(|it: char| it.is_ascii_uppercase()) && row.is_some_and(|row| run == row.to_string());
        start + if is_own { "#" } else { &run }
    })
}

/// Cells that touch in a column, or else in a row, as ranges.
fn ranges(cells: &BTreeSet<((usize, &str), usize)>) -> String {
    let cells = Vec::from_iter(cells.iter().map(|((_, column), row)| (*column, *row)));
    let strips =
        Vec::from_iter(cells.chunk_by(|a, b| a.0 == b.0 && a.1 + 1 == b.1).map(|it| (it[0], it[it.len() - 1])));
    let follows = |a: &str, b: &str| {
        a.len() == b.len() && a.bytes().zip(b.bytes()).rev().enumerate().all(|(at, (a, b))| a + u8::from(at == 0) == b)
    };
    let blocks = strips.chunk_by(|a, b| (a.0.1, a.1.1) == (b.0.1, b.1.1) && follows(a.0.0, b.0.0));
    let named = blocks.map(|it| match (it[0].0, it[it.len() - 1].1) {
        (first, last) if first == last => format!("{}{}", first.0, first.1),
        (first, last) => format!("{}{}:{}{}", first.0, first.1, last.0, last.1),
    });
    super::words::cut(&Vec::from_iter(named).join(" "), 120)
}

fn order(a: &Value, b: &Value) -> Ordering {
    let by_text = || a.plain().to_lowercase().cmp(&b.plain().to_lowercase());
    a.as_f64().zip(b.as_f64()).map_or_else(by_text, |(a, b)| a.total_cmp(&b))
}

/// The columns that rows are in the order of, the first deciding first.
fn sort_keys(all: &Rows<'_>, first: usize, last: usize) -> Vec<String> {
    let rows = Vec::from_iter(all.range(first..=last).map(|(_, row)| row));
    let mut tied = Vec::from_iter(rows.windows(2));
    let mut keys = Vec::new();
    while !tied.is_empty() && keys.len() < 3 {
        let step = |pair: &[&BTreeMap<_, &Value>], column| {
            let [a, b] = [0, 1].map(|at| pair[at].get(column).map_or(&Value::Null, |cell| field(cell, "value")));
            order(a, b)
        };
        let steady = rows[0].keys().find_map(|column| {
            let ways = BTreeSet::from_iter(tied.iter().map(|pair| step(pair, column)).filter(|way| way.is_ne()));
            (ways.len() == 1).then(|| (column, ways.contains(&Ordering::Less)))
        });
        let Some((column, rises)) = steady else { break };
        let heading = all
            .range(..first)
            .next()
            .and_then(|(_, row)| row.get(column))
            .map(|cell| format!(" ({})", typed(cell, None)));
        keys.push(format!(
            "column {}{} {}",
            column.1,
            heading.unwrap_or_default(),
            if rises { "ascending" } else { "descending" }
        ));
        tied.retain(|pair| step(pair, column).is_eq());
    }
    keys
}

impl Walk {
    /// Says so if the rows that differ only have another order. Returns the old row that each of them was.
    fn reordering(&mut self, old: &Rows<'_>, new: &Rows<'_>) -> Option<HashMap<usize, usize>> {
        let content = |rows: &Rows<'_>, at: usize| {
            let cells =
                rows.get(&at).into_iter().flatten().filter(|(_, cell)| field(cell, "type").as_str() != Some("empty"));
            Vec::from_iter(cells.map(|(column, cell)| (column.1.to_owned(), typed(cell, Some(at)))))
        };
        let changed = Vec::from_iter(new.keys().copied().filter(|at| content(old, *at) != content(new, *at)));
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        changed.iter().rev().for_each(|at| places.entry(content(old, *at)).or_default().push(*at));
        let sources = changed.iter().map(|at| Some((*at, places.get_mut(&content(new, *at))?.pop()?)));
        let (sources, first, last) = (sources.collect::<Option<_>>()?, *changed.first()?, *changed.last()?);
        let keys = if changed.len() > 2 { sort_keys(new, first, last) } else { Vec::new() };
        self.note(match keys.is_empty() {
            true => format!("{} whole rows between {first} and {last} are in another order", changed.len()),
            false => format!("rows {first} to {last} are sorted, each kept whole, by {}", keys.join(", then ")),
        });
        Some(sources)
    }

    pub(super) fn cells(&mut self, old: &Value, new: &Value) {
        let (old, new) = (rows_of(old), rows_of(new));
        let sources = self.reordering(&old, &new).unwrap_or_default();
        let plain = usual_cell(if old.is_empty() { &new } else { &old });
        let (mut alike, mut told) = (HashMap::new(), Vec::<(Edit, BTreeSet<_>)>::new());
        let none = BTreeMap::new();
        for row in BTreeSet::from_iter(old.keys().chain(new.keys())) {
            let from = *sources.get(row).unwrap_or(row);
            let (before, after) = (old.get(&from).unwrap_or(&none), new.get(row).unwrap_or(&none));
            for column in BTreeSet::from_iter(before.keys().chain(after.keys())) {
                let [old, new] = [before, after].map(|cells| cells.get(column).copied().unwrap_or(&plain));
                for (key, edit) in
                    if old == new { Vec::new() } else { cell_edits(self.aside(), (old, from), (new, *row)) }
                {
                    let at = *alike.entry(key).or_insert(told.len());
                    told.extend((at == told.len()).then(|| (edit, BTreeSet::new())));
                    told[at].1.insert((*column, *row));
                }
            }
        }
        for (mut edit, cells) in told {
            edit.place = [&self.place[..], &[ranges(&cells)], &edit.place].concat();
            if cells.len() > 1 && edit.what.contains("→ =") {
                edit.what += ", and likewise for each row";
            }
            self.edits.push(Edit { part: "cells".into(), ..edit });
        }
    }
}

/// An empty cell with no formatting but the sheet's commonest font, against which a cell that comes or goes is set.
fn usual_cell(rows: &Rows<'_>) -> Value {
    let font =
        |cell: &Value| Value::map(["color", "font", "size"].map(|it| (it, field(field(cell, "style"), it).clone())));
    let mut counts: BTreeMap<String, (usize, Value)> = BTreeMap::new();
    for font in rows.values().flat_map(BTreeMap::values).take(1000).map(|cell| font(cell)) {
        counts.entry(font.to_string()).or_insert((0, font)).0 += 1;
    }
    let commonest = counts.into_values().max_by_key(|(count, _)| *count).map(|(_, font)| font);
    Value::map([("format", "General".into()), ("style", commonest.unwrap_or_default())])
}

/// Each edit to a cell, after what it has in common with the same edit in other rows.
fn cell_edits(mut walk: Walk, (old, from): (&Value, usize), (new, to): (&Value, usize)) -> Vec<(String, Edit)> {
    let (before, after) = (typed(old, Some(from)), typed(new, Some(to)));
    let is_retyped = before != after
        && (from != to || *field(new, "formula") == Value::Null || field(old, "formula") != field(new, "formula"));
    if is_retyped {
        walk.note(format!("{} → {}", typed(old, None), typed(new, None)));
    } else if field(old, "value") != field(new, "value") {
        walk.note("computed anew".into());
        walk.edits[0].churn = Some("results of formulas");
    }
    walk.fields(old, new, &["type", "value", "formula", "spans"]);
    if [old, new].iter().any(|it| it.get("spans").is_some()) && old.get("spans") != new.get("spans") {
        let spans = |cell: &Value| {
            let whole = [("text".into(), field(cell, "value").plain().into())]
                .into_iter()
                .chain(field(cell, "style").fields().iter().cloned());
            Value::map([
                ("spans", cell.get("spans").cloned().unwrap_or([Value::map(whole)].into_iter().collect())),
                ("in_table", Value::Bool(true)),
            ])
        };
        walk.paragraph(&spans(old), &spans(new));
    }
    let key =
        |at: usize, edit: &Edit| if at == 0 && is_retyped { format!("{before} → {after}") } else { edit.in_words() };
    walk.edits.into_iter().enumerate().map(|(at, edit)| (key(at, &edit), edit)).collect()
}
