//! Reading the cells of a table that makes them on demand. A spreadsheet claims billions, so they are never all listed.

use std::ops::Range;

use rea_evidence::Point;

use super::calls::{Bus, Object};
use super::node::{Node, read_places, read_states, read_words};
use super::spot::Spot;
use crate::tree::element::{Away, Layer, Wanted, plain};
use crate::tree::rect::Rect;

/// The most cells that are read of one table.
const MOST_CELLS: usize = 20_000;
/// A table with no more columns than this has all of them read.
const FEW_COLUMNS: i32 = 40;
/// A table with no more rows than this below the last that was seen has all of those read.
const FEW_ROWS: i32 = 100;
/// How many rows are read at a time in a search. One that finds so many blank rows below the view ends there.
const ROWS_AT_ONCE: i32 = 40;
/// How many blank columns are searched beyond the last that has words.
const SPARE_COLUMNS: i32 = 4;
/// The usual size of a cell, for guessing how far away one is.
const CELL_SIZE: Point = [80, 20];
/// The height at the bottom of a table that a scroll bar may cover.
const SCROLL_BAR: i32 = 18;

struct Table<'a> {
    bus: &'a Bus,
    node: &'a Node,
    spot: &'a Spot,
    rows: i32,
    columns: i32,
}

/// The rows and the columns that have been seen in view.
struct Seen {
    rows: Range<i32>,
    columns: Range<i32>,
}

/// Returns the column headers of a table and those of its cells that may be `wanted`, each with its spot.
pub(super) fn parts_of(bus: &Bus, node: &Node, spot: &Spot, wanted: &Wanted, layers: &[Layer]) -> Vec<(Node, Spot)> {
    let count = |name| bus.property(node.object.get("Table", name)).unwrap_or(0);
    let table = Table { bus, node, spot, rows: count("NRows"), columns: count("NColumns") };
    let mut parts = Vec::new();
    let mut body = spot.clone();
    for header in table.completed(table.headers()) {
        let Some(own) = spot.of_child(&header, layers) else { continue };
        // Rows scroll under the headers.
        if let Some((above, clip)) = own.area.zip(body.clip) {
            body.clip = clip.overlap(Rect { top: above.bottom(), ..clip });
        }
        parts.push((header, own));
    }
    let (cells, seen) = match wanted {
        Wanted::At(point) => (table.cell_at(*point), None),
        Wanted::InView => (table.cells_in_view(), None),
        Wanted::Saying(words) => {
            let seen = table.seen();
            (table.cells_saying(&plain(words), seen.as_ref()), seen)
        }
    };
    for cell in table.completed(cells) {
        let mut own = body.of_child(&cell, layers).filter(|own| own.area.is_some());
        if matches!(wanted, Wanted::Saying(_)) {
            own = table.with_way_to(&cell, own, seen.as_ref());
        }
        if let Some(own) = own {
            parts.push((cell, own));
        }
    }
    parts
}

impl Table<'_> {
    fn part(&self, object: Object, row: i32, column: i32) -> Node {
        Node::new(object, [&self.node.order[..], &[row, column]].concat())
    }

    /// Reads the rest of nodes whose words have been read.
    fn completed(&self, mut nodes: Vec<Node>) -> Vec<Node> {
        read_states(self.bus, &mut nodes);
        read_places(self.bus, &mut nodes, self.spot.toolkit);
        nodes
    }

    fn with_words(&self, mut nodes: Vec<Node>) -> Vec<Node> {
        read_words(self.bus, &mut nodes);
        nodes
    }

    fn headers(&self) -> Vec<Node> {
        let columns = 0..self.columns.min(FEW_COLUMNS);
        let calls = columns.clone().map(|column| self.node.object.call("Table", "GetColumnHeader").append1(column));
        let headers = self.bus.objects(calls).into_iter().zip(columns);
        self.with_words(headers.filter_map(|(object, column)| Some(self.part(object?, -1, column))).collect())
    }

    fn objects_at(&self, points: &[Point]) -> Vec<Object> {
        let call = |point: &Point| {
            let [x, y] = self.spot.reported(*point);
            self.node.object.call("Component", "GetAccessibleAtPoint").append3(x, y, self.spot.toolkit.coordinates())
        };
        let found = self.bus.objects(points.iter().map(call)).into_iter().flatten();
        found.filter(|object| *object != self.node.object).collect()
    }

    fn cell_at(&self, point: Point) -> Vec<Node> {
        self.with_words(self.objects_at(&[point]).into_iter().map(|object| self.part(object, 0, 0)).collect())
    }

    /// Reads the words of a block of cells.
    fn cells(&self, rows: Range<i32>, columns: Range<i32>) -> Vec<Node> {
        let columns = columns.start.max(0)..columns.end.min(self.columns);
        let rows = rows.start.max(0)..rows.end.min(self.rows);
        let all = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
        let all = Vec::from_iter(all.take(MOST_CELLS));
        let call = |&(row, column): &(i32, i32)| self.node.object.call("Table", "GetAccessibleAt").append2(row, column);
        let found = self.bus.objects(all.iter().map(call)).into_iter().zip(&all);
        self.with_words(found.filter_map(|(object, &(row, column))| Some(self.part(object?, row, column))).collect())
    }

    /// Finds which rows and columns are in view, by asking what is at some points. Headers and scroll bars are at the
    /// edges, so several points are near each.
    fn seen(&self) -> Option<Seen> {
        let area = self.spot.area?;
        let along = |start: i32, length: i32| [2, 16, 32, 48, length / 2, length - 24, length - 3].map(|at| start + at);
        let points = along(area.left, area.width).map(|x| along(area.top, area.height).map(|y| [x, y]));
        let cells = self.objects_at(points.as_flattened());
        let indices = self.bus.values::<i32>(cells.iter().map(|cell| cell.call("Accessible", "GetIndexInParent")));
        let range = |method| {
            let calls = indices.iter().flatten().map(|index| self.node.object.call("Table", method).append1(*index));
            let found = Vec::from_iter(self.bus.values::<i32>(calls).into_iter().flatten().filter(|at| *at >= 0));
            Some(*found.iter().min()?..found.iter().max()?.saturating_add(1))
        };
        Some(Seen { rows: range("GetRowAtIndex")?, columns: range("GetColumnAtIndex")? })
    }

    fn cells_in_view(&self) -> Vec<Node> {
        let Seen { rows, columns } = self.seen().unwrap_or(Seen { rows: 0..1, columns: 0..1 });
        // No point finds the last rows of a table that is shorter than its view.
        let end = if self.rows - rows.end <= FEW_ROWS { self.rows } else { rows.end + 1 };
        let columns = if self.columns <= FEW_COLUMNS { 0..self.columns } else { columns.start - 1..columns.end + 1 };
        let mut cells = self.cells(rows.start - 1..end, columns);
        cells.retain(|cell| !cell.is_blank());
        cells
    }

    /// Returns the cells that say `words`, or whose children may. The search goes from the first row to the end of
    /// what is filled in.
    fn cells_saying(&self, words: &str, seen: Option<&Seen>) -> Vec<Node> {
        let (last_row, last_column) = seen.map_or((0, 0), |seen| (seen.rows.end, seen.columns.end));
        let mut width = last_column.max(FEW_COLUMNS);
        let mut found = Vec::new();
        let mut read = 0;
        let mut row = 0;
        while row < self.rows && read < MOST_CELLS && !self.bus.is_late() {
            let cells = self.cells(row..row + ROWS_AT_ONCE, 0..width);
            read += cells.len().max(1);
            row += ROWS_AT_ONCE;
            let last_filled = cells.iter().filter(|cell| !cell.is_blank()).map(|cell| position(cell)[0]).max();
            found.extend(cells.into_iter().filter(|cell| cell.children > 0 || cell.says(words)));
            match last_filled {
                Some(column) if self.columns > FEW_COLUMNS => width = column + 1 + SPARE_COLUMNS,
                None if row >= last_row => break,
                _ => {}
            }
            if row < last_row {
                width = width.max(last_column);
            }
        }
        found
    }

    /// Adds to a cell's spot how to scroll to it. Toolkits give no rectangle for a cell that is out of view, so that is
    /// guessed from its row and its column.
    fn with_way_to(&self, cell: &Node, own: Option<Spot>, seen: Option<&Seen>) -> Option<Spot> {
        let [column, row] = position(cell);
        let mut spot = own.unwrap_or_else(|| {
            let mut hidden = self.spot.clone();
            hidden.role = "table cell";
            hidden.area = None;
            hidden
        });
        let Some((view, seen)) = self.spot.area.zip(seen) else {
            return (spot.area.is_some() || spot.away.is_some()).then_some(spot);
        };
        let is_at_bottom = spot.area.is_some_and(|area| area.middle()[1] > view.bottom() - SCROLL_BAR);
        if spot.area.is_some() && !(is_at_bottom && row + 1 < self.rows) {
            return Some(spot);
        }
        let from_middle = |at: i32, range: &Range<i32>| at - range.start.midpoint(range.end - 1);
        let is_inner = |at: i32, range: &Range<i32>| at > range.start && at < range.end - 1;
        let is_aside = seen.rows.contains(&row) && !is_inner(column, &seen.columns) && !is_at_bottom;
        let by = if is_aside && (is_inner(row, &seen.rows) || !seen.columns.contains(&column)) {
            [from_middle(column, &seen.columns).saturating_mul(CELL_SIZE[0]), 0]
        } else if is_inner(row, &seen.rows) && !is_at_bottom {
            // The row or the column is hidden.
            return None;
        } else {
            [0, from_middle(row, &seen.rows).saturating_mul(CELL_SIZE[1])]
        };
        spot.away = Some(Away { view, by });
        Some(spot)
    }
}

/// Returns a cell's column and row.
fn position(cell: &Node) -> Point {
    match cell.order[..] {
        [.., row, column] => [column, row],
        _ => [0, 0],
    }
}
