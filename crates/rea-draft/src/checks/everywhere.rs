//! What a guard allows in every record of a kind, at any depth.

use std::collections::{BTreeMap, BTreeSet};

use rea_check::outlined::Shape;
use rea_diff::{Change, What};
use rea_view::outline::Record;

#[derive(Default)]
struct Leave {
    free: BTreeSet<String>,
    moves: bool,
    ignored: bool,
}

/// What a guard allows in all records of a kind, keyed by the kind and, for a sheet's cells, by the column.
#[derive(Default)]
pub(super) struct Everywhere(BTreeMap<(String, Option<String>), Leave>);

impl Everywhere {
    fn of(&mut self, kind: &str, column: Option<&str>) -> &mut Leave {
        self.0.entry((kind.to_owned(), column.map(str::to_owned))).or_default()
    }

    pub(super) fn free(&mut self, kind: &str, field: &str) {
        self.of(kind, None).free.insert(field.to_owned());
    }

    pub(super) fn ignore(&mut self, kind: &str) {
        self.of(kind, None).ignored = true;
    }

    pub(super) fn let_move(&mut self, kind: &str) {
        self.of(kind, None).moves = true;
    }

    /// Allows changes like `change` in every record of `record`'s kind or, for a cell, in every cell of its column.
    pub(super) fn change(&mut self, record: &Record, change: &Change) {
        let column = record.get("column").filter(|_| &*record.kind == "cells").and_then(|it| it.as_str());
        let leave = self.of(&record.kind, column);
        match &change.what {
            What::Set(field) => drop(leave.free.insert(field.to_string())),
            What::Moved => leave.moves = true,
            What::Added | What::Removed => leave.ignored = true,
        }
    }

    /// Adds the collected allowances to `allow`. `only` lists the kinds that the guard compares; empty means all.
    pub(super) fn add_to(self, allow: &mut Shape, only: &[String]) {
        let compared = self.0.into_iter().filter(|((kind, _), _)| only.is_empty() || only.contains(kind));
        for ((kind, column), Leave { free, moves, ignored }) in compared {
            let r#where = Vec::from_iter(column.map(|it| ("column".into(), it.into())));
            let shape = Shape { r#where, anywhere: true, ..Shape::of_kind(&kind) };
            match kind.is_empty() {
                true => allow.free.extend(free),
                false if ignored => allow.holds.push(Shape { ignored, ..shape }),
                false => allow.holds.push(Shape { moves, free: Vec::from_iter(free), ..shape }),
            }
        }
    }
}
