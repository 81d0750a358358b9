//! All that drafting knows of formats, as data. The names are those of the kinds and fields in a format's outline.

use rea_view::Format;

use crate::text::words::last_step;

/// A list of patterns for kinds or fields, separated by spaces.
///
/// `NAME` matches any path that ends with that step, and `NAME/` any path that has it as an earlier step. `KIND:NAME`
/// matches that field in that kind alone, and `*` matches all. `NAME=VALUE` also gives the field's default.
#[derive(Clone, Copy)]
pub struct Names(&'static str);

impl Names {
    /// Looks for a pattern that matches. The inner option is that pattern's default value.
    fn find(self, kind: &str, path: &str) -> Option<Option<&'static str>> {
        self.0.split_whitespace().find_map(|entry| {
            let (name, default) = entry.split_once('=').map_or((entry, None), |(name, default)| (name, Some(default)));
            let (listed_kind, name) = name.split_once(':').unwrap_or((last_step(kind), name));
            let is_on_the_way = |step: &str| path.split('/').rev().skip(1).any(|earlier| earlier == step);
            let fits = name == "*" || name == last_step(path) || name.strip_suffix('/').is_some_and(is_on_the_way);
            (fits && listed_kind == last_step(kind)).then_some(default)
        })
    }

    /// Whether a kind of record is listed.
    pub fn has_kind(self, kind: &str) -> bool {
        self.find("", kind).is_some()
    }

    /// Whether a field of a kind of record is listed.
    pub fn has(self, kind: &str, field: &str) -> bool {
        self.find(kind, field).is_some()
    }

    /// The default value that the list gives for a field, if any.
    pub fn default_of(self, kind: &str, field: &str) -> Option<&'static str> {
        self.find(kind, field).flatten()
    }

    /// Each pattern, as it is written.
    pub fn each(self) -> impl Iterator<Item = &'static str> {
        self.0.split_whitespace()
    }
}

/// What comparing and drafting know about a family of formats.
pub struct Profile {
    formats: &'static [Format],
    /// Whether all in the outline is a person's content, with nothing of an app's own beside it.
    pub is_faithful: bool,
    /// Whether rea can see nothing inside a file of this format.
    pub is_opaque: bool,
    /// Whether `rea diff` words its changes as those to a document, with [`crate::wording`].
    pub is_document: bool,
    /// Whether the format is lines of text, which an app may use for settings.
    pub is_lines: bool,
    /// Whether a delimiter, such as a comma, separates the values of a line.
    pub is_delimited: bool,
    /// The kinds of record whose position matters, as a slide's does.
    pub placed: Names,
    /// The kinds whose order means nothing.
    pub unordered: Names,
    /// The kinds that are lists of like things, so that several new ones may come in any order.
    pub listed: Names,
    /// The kinds whose `gap` is only blank space.
    pub spaced: Names,
    /// The fields that are computed from others or stamped by any save, as `KIND:FIELD`. `KIND:*` is the whole record.
    pub derived: Names,
    /// The fields that hold a formula and what it gives.
    pub formula: Option<(&'static str, &'static str)>,
    /// The fields that only say how an effect was reached, which other fields show.
    pub means: Names,
    /// The fields that may change in records that nobody touched. Other fields show any change that matters.
    pub unsteady: Names,
    /// The kinds whose order says which record is drawn in front.
    pub stacked: Names,
    /// The kinds that can be written in many equivalent ways, and whose effect other fields show.
    pub conditions: Names,
    /// The fields and kinds that the view has only as the XML of the file.
    pub unmodelled: Names,
    /// The fields that mark a paragraph, or a part of it, as content that another record has too.
    pub copied: Names,
    /// The formatting fields. A goal asks for one in a new record only if its value is unusual.
    pub looks: Names,
    /// The fields that an app fills in for a new record. A goal asks for one only if the prompt gives its value.
    pub incidental: Names,
    /// The fields that an app adjusts by itself to fit other changes.
    pub fitted: Names,
    /// The fields that say how a database is laid out. In its own files, an app creates tables as it needs them.
    pub schema: Names,
    /// The field that says how a number is shown.
    pub number_format: Option<&'static str>,
    /// The fields that are in centimetres.
    pub lengths: Names,
    /// What a sheet keeps for a whole column, with `{}` for its name. An app may adjust these as cells are filled.
    pub of_columns: Names,
}

const NONE: Names = Names("");
const PLAIN: Profile = Profile {
    formats: &[],
    is_faithful: false,
    is_opaque: false,
    is_document: false,
    is_lines: false,
    is_delimited: false,
    placed: NONE,
    unordered: NONE,
    listed: NONE,
    spaced: NONE,
    derived: NONE,
    formula: None,
    means: NONE,
    unsteady: NONE,
    stacked: NONE,
    conditions: NONE,
    unmodelled: NONE,
    copied: NONE,
    looks: NONE,
    incidental: NONE,
    fitted: NONE,
    schema: NONE,
    number_format: None,
    lengths: NONE,
    of_columns: NONE,
};

static PROFILES: [Profile; 12] = [
    Profile {
        formats: &[Format::Xlsx, Format::Ods, Format::Docx, Format::Odt, Format::Pptx, Format::Odp],
        is_faithful: true,
        is_document: true,
        placed: Names("rows paragraphs slides header footer first_header first_footer even_header even_footer tables"),
        unordered: Names(
            "cells conditional_formats validations charts pivots merges other tabs fields images filter/ tracked comments",
        ),
        listed: Names("rows"),
        spaced: Names("paragraphs header footer"),
        derived: Names("cells:result cells:blank rows:blank rows:format rows:style/*"),
        formula: Some(("formula", "result")),
        means: Names("style_name styles/"),
        unsteady: Names("style_name layout tracking"),
        stacked: Names("shapes"),
        conditions: Names("filter/"),
        unmodelled: Names("other parts/"),
        copied: Names("in_table footnotes_at endnotes_at"),
        looks: Names(
            "bold italic underline strike highlight position color=#000000 fill background=#ffffff align valign wrap format \
             cells:borders/ legend=right",
        ),
        incidental: Names(
            "font size style_name other tabs at x y width height widths heights/ line_spacing space_before space_after \
             keep_with_next keep_together master_shapes page/ line/ seconds grid series:color tables:cells/ shapes:cells/ shapes:name \
             images:name charts:name shapes:valign shapes:wrap shapes:fit columns/ parts/ styles/ layout \
             indent_left indent_right indent_first list_label placeholder sheets:name pivots:name allow_empty shapes:line",
        ),
        fitted: Names(
            "x y width height widths heights/ sections:margins/ seconds at indent_left indent_first list_label color underline",
        ),
        number_format: Some("format"),
        lengths: Names("x y width height widths left right top bottom tabs:at indent_left indent_right indent_first"),
        of_columns: Names("columns/{}/width columns/{}/style/*"),
        ..PLAIN
    },
    Profile {
        formats: &[Format::Pdf],
        is_faithful: true,
        is_document: true,
        placed: Names("pages"),
        incidental: Names("appearance properties/"),
        fitted: Names("appearance properties/"),
        lengths: Names("width height"),
        ..PLAIN
    },
    Profile { formats: &[Format::Media], is_document: true, derived: Names(":tags/encoder"), ..PLAIN },
    Profile { formats: &[Format::Csv], is_faithful: true, is_delimited: true, listed: Names("rows"), ..PLAIN },
    Profile { formats: &[Format::Image], is_faithful: true, placed: Names("page"), ..PLAIN },
    Profile { formats: &[Format::Text], is_lines: true, spaced: Names("line"), ..PLAIN },
    Profile { formats: &[Format::Zip, Format::Tar], unordered: Names("entry"), spaced: Names("line"), ..PLAIN },
    Profile {
        formats: &[Format::Sqlite],
        unordered: Names("*"),
        derived: Names("sqlite_sequence:* sqlite_stat1:*"),
        schema: Names("columns/"),
        ..PLAIN
    },
    Profile { formats: &[Format::Dxf], unordered: Names("layers blocks"), ..PLAIN },
    Profile {
        formats: &[Format::Ical],
        unordered: Names("*"),
        derived: Names(
            "vtimezone:* vcalendar:prodid vcard:prodid vcard:rev vevent:dtstamp vevent:last-modified vevent:sequence \
             vtodo:dtstamp vtodo:last-modified vtodo:sequence vjournal:dtstamp vjournal:last-modified",
        ),
        ..PLAIN
    },
    Profile {
        formats: &[Format::Po],
        derived: Names(":header/PO-Revision-Date :header/X-Generator messages:previous"),
        ..PLAIN
    },
    Profile { formats: &[Format::Other], is_opaque: true, ..PLAIN },
];

impl Profile {
    /// The profile of a format. A format with none of its own gets one that lists nothing.
    pub fn of(format: Format) -> &'static Self {
        PROFILES.iter().find(|profile| profile.formats.contains(&format)).unwrap_or(&PLAIN)
    }

    /// Whether a field holds a formula.
    pub fn is_formula(&self, field: &str) -> bool {
        self.formula.is_some_and(|(formula, _)| formula == field)
    }

    /// Each kind and field that is derived.
    pub fn derived(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.derived.each().filter_map(|entry| entry.split_once(':'))
    }

    /// Whether a field is computed from others, or stamped by any save.
    pub fn is_derived(&self, kind: &str, field: &str) -> bool {
        let fits = |name: &str| name == field || name.strip_suffix('*').is_some_and(|start| field.starts_with(start));
        self.derived().any(|(listed_kind, name)| listed_kind == kind && fits(name))
    }

    /// Whether a field is formatting, incidental or derived, and so does not help to identify its record.
    pub fn is_styling(&self, kind: &str, field: &str) -> bool {
        let is_incidental = self.incidental.has(kind, field) && field != "name";
        self.looks.has(kind, field) || is_incidental || self.is_derived(kind, field) || field == "gap"
    }
}
