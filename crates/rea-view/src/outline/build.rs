//! From maps and lists to records. A map's keys lengthen the name of a field, and a list's members are records.

use std::sync::Arc;

use foldhash::HashSet;

use super::{PIXELS, Reading, Record};
use crate::{Format, Value, View};

pub(super) struct Builder<'a> {
    pub(super) reading: &'a Reading,
    /// A large file repeats a few names endlessly, so each is held once.
    names: HashSet<Arc<str>>,
    /// Whether this is in a workbook, a text or a slide deck, where a switch that is off is as good as none.
    pub(super) in_document: bool,
}

pub(super) fn joined(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { [path, "/", name].concat() }
}

/// A column's name, counted from 0.
pub(super) fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

impl<'a> Builder<'a> {
    pub(super) fn new(reading: &'a Reading) -> Self {
        Self { reading, names: HashSet::default(), in_document: false }
    }

    pub(super) fn outline(mut self, view: &View) -> Record {
        self.record("", |builder, record| builder.file(record, view.format.name(), &view.value))
    }

    fn name(&mut self, name: &str) -> Arc<str> {
        self.names.get(name).cloned().unwrap_or_else(|| {
            let name = Arc::<str>::from(name);
            self.names.insert(name.clone());
            name
        })
    }

    /// A record of what `fill` puts in it. Of two fields with one name, the later counts.
    pub(super) fn record(&mut self, kind: &str, fill: impl FnOnce(&mut Self, &mut Record)) -> Record {
        let mut record = Record { kind: self.name(kind), ..Record::default() };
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

    pub(super) fn field(&mut self, record: &mut Record, name: &str, value: &Value) {
        let is_off = self.in_document && *value == Value::Bool(false);
        if !is_off && !matches!(value, Value::Null) && value.as_str() != Some("") {
            record.fields.push((self.name(if name.is_empty() { "value" } else { name }), value.clone()));
        }
    }

    /// A whole file, or a whole entry of an archive.
    fn file(&mut self, record: &mut Record, format: &str, view: &Value) {
        let is = |formats: &[Format]| formats.iter().any(|it| it.name() == format);
        let part = |name: &str| view.get(name).unwrap_or(&Value::Null);
        if is(&[Format::Xlsx, Format::Ods, Format::Docx, Format::Odt, Format::Pptx, Format::Odp]) {
            self.in_document = true;
            self.fields(record, "", view, &["entries"]);
            self.in_document = false;
        } else if is(&[Format::Zip, Format::Tar]) {
            for entry in part("entries").members() {
                self.child(record, "entry", |builder, record| {
                    match entry.get("view").zip(entry.get("format").and_then(Value::as_str)) {
                        Some((view, format)) => builder.file(record, format, view),
                        None => builder.fields(record, "", entry, &["name"]),
                    }
                    builder.field(record, "path", entry.get("name").unwrap_or(&Value::Null));
                });
            }
        } else if is(&[Format::Image]) {
            self.image(record, view);
        } else if is(&[Format::Sqlite]) {
            for (name, table) in part("tables").fields() {
                let list = |key: &str| table.get(key).map_or(&[][..], Value::members);
                let columns = Vec::from_iter(list("columns").iter().map(Value::plain)).join(", ");
                self.field(record, &joined("columns", name), &columns.into());
                list("rows").iter().for_each(|row| self.member(record, name, row));
            }
        } else if is(&[Format::Ini, Format::Dconf]) {
            self.value(record, "", part("groups"));
        } else if is(&[Format::Text, Format::Named]) && view.fields().len() == 1 && view.get("lines").is_some() {
            self.lines(record, part("lines").members());
        } else {
            self.value(record, "", view);
        }
    }

    fn image(&mut self, record: &mut Record, view: &Value) {
        self.fields(record, "", view, &["grid", "extremes", "more_pages"]);
        let cells = |part: &str| Some(Vec::from_iter(view.get(part)?.members().iter().map(Value::plain)).join(" "));
        self.field(
            record,
            PIXELS,
            &Vec::from_iter(["grid", "extremes"].into_iter().filter_map(cells)).join("|").into(),
        );
        for page in view.get("more_pages").map_or(&[][..], Value::members) {
            self.child(record, "page", |builder, record| builder.image(record, page));
        }
    }

    pub(super) fn fields(&mut self, record: &mut Record, path: &str, map: &Value, skipped: &[&str]) {
        let mut fields = map.fields().iter().filter(|(key, _)| !skipped.contains(&&**key)).peekable();
        while let Some((key, value)) = fields.next() {
            // Text that holds XML or JSON is followed by its view, which says the same in parts.
            let held = fields.next_if(|(next, _)| next.strip_suffix(":view") == Some(key));
            self.value(record, &joined(path, key), held.map_or(value, |(_, view)| view));
        }
    }

    pub(super) fn value(&mut self, record: &mut Record, path: &str, value: &Value) {
        match value {
            Value::List(members) if !members.is_empty() && members.iter().all(|it| it.as_f64().is_some()) => {
                self.field(record, path, &Vec::from_iter(members.iter().map(Value::plain)).join(",").into());
            }
            Value::List(members) if self.in_document => self.parts(record, path, members),
            Value::List(members) => members.iter().for_each(|member| self.member(record, path, member)),
            Value::Map(fields) if fields.len() == 1 && value.get("root").is_some_and(|it| it.tag().is_some()) => {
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

    /// A list within a list is a row, whose fields are named as a sheet's columns are.
    pub(super) fn member(&mut self, owner: &mut Record, kind: &str, member: &Value) {
        self.child(owner, if kind.is_empty() { "item" } else { kind }, |builder, record| match member {
            Value::List(cells) => cells.iter().enumerate().for_each(|(at, it)| builder.value(record, &letters(at), it)),
            Value::Map(_) => builder.fields(record, "", member, &[]),
            _ => builder.field(record, "", member),
        });
    }

    /// Blank lines are no records. Each line has the number of them before it as its `gap`.
    fn lines(&mut self, record: &mut Record, lines: &[Value]) {
        let (mut gap, mut rest) = (0_usize, lines.to_vec());
        if self.reading.settings {
            rest = self.settings(record, lines);
        }
        for line in &rest {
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
