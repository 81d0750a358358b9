//! What a guard allows for one change: the change itself, and the side effects of other ways of making it.

use rea_check::outlined::{Shape, Wants};
use rea_diff::labels::is_rank;
use rea_diff::text::values::{is_moment, number};
use rea_diff::text::words::last_step;
use rea_diff::{Change, What};

use super::everywhere::Everywhere;
use super::locating::{Locator, Sketch};
use crate::claims::names::{Sort, excuse, is_counter};
use crate::claims::{Reach, Ruling};
use crate::ledger::Judged;

/// The most changes that a guard allows record by record. With more, a field is free in every record of its kind.
pub(super) const MOST_SINGLE: usize = 400;

impl Locator<'_> {
    /// Makes the guard pass whether or not `change` was made. `reach` says how much else is allowed with it.
    pub(super) fn allow(
        &self,
        change: &Change,
        reach: Reach,
        sketch: &mut Sketch<'_, '_>,
        everywhere: &mut Everywhere,
    ) {
        let (node, profile) = (&self.file.nodes[change.node], self.file.profile);
        let kind = &*node.record().kind;
        match (&change.what, reach) {
            (_, Reach::Whole) if change.node > 0 => everywhere.ignore(kind),
            (What::Set(field), Reach::Below(end)) => everywhere.free(kind, &format!("{}*", &field[..end])),
            (What::Set(field), Reach::Kind | Reach::Whole) => everywhere.free(kind, field),
            (What::Set(field), Reach::Own) => sketch.at(change.node).free.push(field.to_string()),
            (What::Moved, _) if reach != Reach::Own || profile.stacked.has_kind(kind) => {
                sketch.at(node.parent).holds.push(Shape { moves: true, ..Shape::of_kind(kind) });
            }
            (What::Moved, _) => sketch.at(change.node).moves = true,
            _ => sketch.at(change.node).ignored = true,
        }
        if change.field().is_none() && profile.spaced.has_kind(kind) {
            everywhere.free(kind, "gap");
        }
    }

    /// Allows the side effects that another way of making `change` may have.
    pub(super) fn allow_means(&self, change: &Change, sketch: &mut Sketch<'_, '_>, everywhere: &mut Everywhere) {
        let (file, node) = (self.file, &self.file.nodes[change.node]);
        if !file.profile.is_faithful && change.node > 0 {
            self.allow_making_anew(change, sketch, everywhere);
        }
        let field = change.field().map_or("", |it| it);
        if last_step(field) == "text" && file.source.format == Some(rea_view::Format::Xml) {
            sketch.at(change.node).free.push("wrapped".into());
        }
        if field == "link" && file.profile.is_faithful {
            sketch.at(change.node).free.extend(["color", "underline"].map(str::to_owned));
        }
        if field == "transition/effect" && file.profile.is_faithful {
            sketch.at(change.node).free.extend(["transition/variant", "transition/seconds"].map(str::to_owned));
        }
        if field.starts_with("list") && file.profile.is_faithful {
            sketch.at(change.node).free.extend(["indent_left", "indent_first", "list_label"].map(str::to_owned));
        }
        // A cell's content may be a constant in its row, or a formula in the cell.
        let is_content = change.field().is_none_or(|it| !file.profile.is_styling(&node.record().kind, it));
        if let Some((((column, row), (formula, _)), true)) =
            self.cell_of(change).zip(file.profile.formula).map(|it| (it, is_content && change.what != What::Removed))
        {
            let is_computed = node.record().get(formula).is_some();
            let cell = Shape {
                r#where: vec![("column".into(), column.as_str().into())],
                free: vec![formula.into()],
                ..Shape::of_kind("cells")
            };
            if is_computed {
                sketch.at(row).free.push(column)
            } else if row == change.node {
                sketch.at(row).holds.push(cell)
            }
        }
        let row = file.lineage(change.node).find(|it| file.nodes[*it].record().row.is_some());
        let cells = node
            .record()
            .children
            .iter()
            .filter(|_| change.what == What::Added)
            .filter_map(|it| Some(it.get("column")?.plain()));
        for (row, column) in row.into_iter().flat_map(|row| {
            self.cell_of(change).map(|it| it.0).into_iter().chain(cells.clone()).map(move |it| (row, it))
        }) {
            sketch
                .at(file.nodes[row].parent)
                .free
                .extend(file.profile.of_columns.each().map(|it| it.replace("{}", &column)));
        }
    }

    /// Allows a changed record to be recreated (copied, and the original deleted), which gives it new ids and
    /// timestamps. Its position among its siblings may differ too, unless the prompt asks for one.
    pub(super) fn allow_making_anew(&self, change: &Change, sketch: &mut Sketch<'_, '_>, everywhere: &mut Everywhere) {
        let (file, node) = (self.file, &self.file.nodes[change.node]);
        let (record, is_linked) = (node.record(), |name: &str| file.is_linked(&node.record().kind, name));
        let is_stamp = |name: &str, value| {
            is_moment(value) && excuse("", name, false).is_some_and(|it| it.sort == Sort::Bookkeeping)
        };
        let made =
            record.fields.iter().filter(|(name, it)| file.is_own_id(&record.kind, name, it) || is_stamp(name, it));
        if node.old.is_some() && node.new.is_some() {
            sketch.at(change.node).free.extend(made.map(|(name, _)| name.to_string()));
        }
        let counters = file
            .outline()
            .fields
            .iter()
            .filter(|(name, it)| is_counter(name) && name.to_lowercase().ends_with("id") && number(it).is_some());
        counters.take(MOST_SINGLE).for_each(|(name, _)| everywhere.free("", name));
        let is_placed_anew = change
            .field()
            .is_none_or(|field| is_linked(field) && self.judged.claims[node.changes.start].verdict != Ruling::Along);
        if is_placed_anew && change.what != What::Moved && !self.prompt.speaks_of_places(&[]) {
            record
                .fields
                .iter()
                .filter(|(name, it)| is_rank(name, it))
                .for_each(|(name, _)| everywhere.free(&record.kind, name));
        }
    }

    /// Allows the changes seen in `other`, a right or idle take of this file, since they vary from run to run.
    pub(super) fn allow_others(&self, other: &Judged, is_idle: bool, everywhere: &mut Everywhere) -> Shape {
        let wants = Wants::default();
        let locator = Locator::new(other, self.prompt, &wants);
        let mut sketch = Sketch::new(&locator);
        let kept = self.judged.those(|it| it == Ruling::Kept).map(|at| &self.file.changes[at]);
        let kept = foldhash::HashSet::from_iter(kept.map(|it| (self.file.kind(it), it.field())));
        for (change, claim) in other.file.changes.iter().zip(&other.claims) {
            match claim.verdict {
                _ if is_idle && kept.contains(&(other.file.kind(change), change.field())) => {}
                Ruling::Free(reach) if reach != Reach::Own => locator.allow(change, reach, &mut sketch, everywhere),
                _ if other.file.changes.len() <= MOST_SINGLE => {
                    locator.allow(change, Reach::Own, &mut sketch, everywhere)
                }
                _ if change.field().is_some() => locator.allow(change, Reach::Kind, &mut sketch, everywhere),
                _ => {}
            }
        }
        sketch.finish()
    }
}
