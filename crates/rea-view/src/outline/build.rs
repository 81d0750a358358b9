//! From maps and lists to records. A map's keys lengthen the name of a field, and a list's members are records.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::{PIXELS, Reading, Record};
use crate::{Format, Value, View};

impl Reading {
    /// Builds the outline of a view.
    pub fn outline(&self, view: &View) -> Record {
        let mut builder = Builder { reading: self, names: HashSet::default(), in_document: false };
        let outline = builder.record("", |builder, record| builder.file(record, view.format.name(), &view.value));
        self.linked(outline)
    }
}

/// Builds one outline. Its methods for XML, office documents and settings files are in the modules beside this one.
pub(super) struct Builder<'a> {
    pub(super) reading: &'a Reading,
    /// Interned names of fields and kinds. A large file repeats a few names many times.
    names: HashSet<Arc<str>>,
    /// Whether an office document is being read. In office documents, a field that is `false` is left out.
    pub(super) in_document: bool,
}

pub(super) fn joined(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { [path, "/", name].concat() }
}

/// Returns the spreadsheet name of a column: `A` for 0, and `AA` for 26.
pub(super) fn column_name(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", column_name(column / 26 - 1)) }
}

/// Returns `name` the first time that it is counted, and then `name#2`, `name#3` and so on.
pub(super) fn numbered(counts: &mut HashMap<String, usize>, name: String) -> String {
    let count = counts.entry(name.clone()).or_default();
    *count += 1;
    if *count > 1 { format!("{name}#{count}") } else { name }
}

/// Joins values into one text, each spelled as [`Value::plain`] spells it.
fn join_plain(values: &[Value], separator: &str) -> String {
    Vec::from_iter(values.iter().map(Value::plain)).join(separator)
}

impl Builder<'_> {
    fn intern(&mut self, name: &str) -> Arc<str> {
        if let Some(known) = self.names.get(name) {
            return known.clone();
        }
        let name = Arc::<str>::from(name);
        self.names.insert(name.clone());
        name
    }

    /// Returns a new record that `fill` has filled. If `fill` adds two fields with one name, the later is kept.
    pub(super) fn record(&mut self, kind: &str, fill: impl FnOnce(&mut Self, &mut Record)) -> Record {
        let mut record = Record { kind: self.intern(kind), ..Record::default() };
        fill(self, &mut record);
        record.fields.reverse();
        record.fields.sort_by(|one, other| one.0.cmp(&other.0));
        record.fields.dedup_by(|later, earlier| later.0 == earlier.0);
        record.fields.shrink_to_fit();
        record
    }

    pub(super) fn child(&mut self, owner: &mut Record, kind: &str, fill: impl FnOnce(&mut Self, &mut Record)) {
        let child = self.record(kind, fill);
        owner.children.push(Arc::new(child));
    }

    /// Adds one field, unless its value is null or empty. An empty `name` becomes `value`.
    pub(super) fn field(&mut self, record: &mut Record, name: &str, value: &Value) {
        let is_off = self.in_document && *value == Value::Bool(false);
        if !is_off && !matches!(value, Value::Null) && value.as_str() != Some("") {
            let name = if name.is_empty() { "value" } else { name };
            record.fields.push((self.intern(name), value.clone()));
        }
    }

    /// Fills `record` from the view of a whole file, or of a file in an archive.
    fn file(&mut self, record: &mut Record, format: &str, view: &Value) {
        let is = |formats: &[Format]| formats.iter().any(|listed| listed.name() == format);
        if is(&[Format::Xlsx, Format::Ods, Format::Docx, Format::Odt, Format::Pptx, Format::Odp]) {
            self.in_document = true;
            self.fields(record, "", view, &["entries"]);
            self.in_document = false;
        } else if is(&[Format::Zip, Format::Tar]) {
            for entry in view.members_of("entries") {
                self.child(record, "entry", |builder, record| builder.archive_entry(record, entry));
            }
        } else if is(&[Format::Image]) {
            self.image(record, view);
        } else if is(&[Format::Sqlite]) {
            self.database(record, view);
        } else if is(&[Format::Ini, Format::Dconf]) {
            self.value(record, "", view.get("groups").unwrap_or(&Value::Null));
        } else if is(&[Format::Text, Format::Named]) && view.fields().len() == 1 && view.get("lines").is_some() {
            self.lines(record, view.members_of("lines"));
        } else {
            self.value(record, "", view);
        }
    }

    fn archive_entry(&mut self, record: &mut Record, entry: &Value) {
        if let Some(view) = entry.get("view")
            && let Some(format) = entry.get("format").and_then(Value::as_str)
        {
            self.file(record, format, view);
        } else {
            self.fields(record, "", entry, &["name"]);
        }
        self.field(record, "path", entry.get("name").unwrap_or(&Value::Null));
    }

    fn database(&mut self, record: &mut Record, view: &Value) {
        for (name, table) in view.fields_of("tables") {
            let columns = join_plain(table.members_of("columns"), ", ");
            self.field(record, &joined("columns", name), &columns.into());
            for row in table.members_of("rows") {
                self.member(record, name, row);
            }
        }
    }

    fn image(&mut self, record: &mut Record, view: &Value) {
        self.fields(record, "", view, &["grid", "extremes", "more_pages"]);
        let grids = ["grid", "extremes"].into_iter().filter_map(|key| view.get(key));
        let pixels = Vec::from_iter(grids.map(|rows| join_plain(rows.members(), " "))).join("|");
        self.field(record, PIXELS, &pixels.into());
        for page in view.members_of("more_pages") {
            self.child(record, "page", |builder, record| builder.image(record, page));
        }
    }

    /// Adds each entry of `map` whose key is not in `skipped`, with `path` before its name.
    pub(super) fn fields(&mut self, record: &mut Record, path: &str, map: &Value, skipped: &[&str]) {
        let mut fields = map.fields().iter().filter(|(key, _)| !skipped.contains(&&**key)).peekable();
        while let Some((key, value)) = fields.next() {
            // A field `KEY` whose text is XML or JSON is followed by `KEY:view`, and the parsed view replaces the text.
            let parsed = fields.next_if(|(next, _)| next.strip_suffix(":view") == Some(key));
            self.value(record, &joined(path, key), parsed.map_or(value, |(_, view)| view));
        }
    }

    /// Adds any value under the name `path`: a scalar as a field, a map as several fields, and a list as child records.
    pub(super) fn value(&mut self, record: &mut Record, path: &str, value: &Value) {
        match value {
            Value::List(members) if !members.is_empty() && members.iter().all(|member| member.as_f64().is_some()) => {
                self.field(record, path, &join_plain(members, ",").into());
            }
            Value::List(members) if self.in_document => self.parts(record, path, members),
            Value::List(members) => {
                for member in members.iter() {
                    self.member(record, path, member);
                }
            }
            Value::Map(fields) if fields.len() == 1 && value.get("root").and_then(Value::tag).is_some() => {
                self.element(record, path, &fields[0].1, false);
            }
            Value::Map(fields) if self.reading.records.contains(path) => {
                for (key, entry) in fields.iter() {
                    self.child(record, if path.is_empty() { "item" } else { path }, |builder, record| {
                        builder.value(record, "", entry);
                        builder.field(record, "key", &Value::Text(key.clone()));
                    });
                }
            }
            Value::Map(_) => self.fields(record, path, value, &[]),
            _ => self.field(record, path, value),
        }
    }

    /// Adds a list's member as a child record. A member that is itself a list gets the fields `A`, `B`, `C` and so on.
    pub(super) fn member(&mut self, owner: &mut Record, kind: &str, member: &Value) {
        self.child(owner, if kind.is_empty() { "item" } else { kind }, |builder, record| match member {
            Value::List(cells) => {
                for (column, cell) in cells.iter().enumerate() {
                    builder.value(record, &column_name(column), cell);
                }
            }
            Value::Map(_) => builder.fields(record, "", member, &[]),
            _ => builder.field(record, "", member),
        });
    }

    /// Adds a record for each line that is not blank. Its field `gap` counts the blank lines just before it.
    fn lines(&mut self, record: &mut Record, lines: &[Value]) {
        let lines = if self.reading.settings { &self.settings(record, lines) } else { lines };
        let mut gap = 0;
        for line in lines {
            if line.as_str().is_some_and(|text| text.trim_matches([' ', '\t']).is_empty()) {
                gap += 1;
                continue;
            }
            self.child(record, "line", |builder, record| {
                builder.field(record, "text", line);
                builder.gap(record, std::mem::take(&mut gap));
            });
        }
    }

    pub(super) fn gap(&mut self, record: &mut Record, gap: usize) {
        if gap > 0 {
            self.field(record, "gap", &gap.into());
        }
    }
}
