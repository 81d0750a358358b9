//! All that drafting knows of formats, as data. The names are those of the kinds and fields in a format's outline.

use rea_view::Format;

use crate::text::words::last_step;

/// Names of kinds or of fields. One stands for any path that ends with it, `NAME/` for any that has it on the way,
/// `KIND:NAME` for that field in that kind alone, and `*` for all. `NAME=VALUE` also gives a default.
#[derive(Clone, Copy)]
pub struct Names(&'static str);

impl Names {
    fn find(self, kind: &str, path: &str) -> Option<Option<&'static str>> {
        self.0.split_whitespace().find_map(|entry| {
            let (name, default) = entry.split_once('=').map_or((entry, None), |(name, it)| (name, Some(it)));
            let (own, name) = name.split_once(':').unwrap_or((last_step(kind), name));
            let is_on_the_way = |step: &str| path.split('/').rev().skip(1).any(|it| it == step);
            let fits = name == "*" || name == last_step(path) || name.strip_suffix('/').is_some_and(is_on_the_way);
            (fits && own == last_step(kind)).then_some(default)
        })
    }

    pub fn has_kind(self, kind: &str) -> bool {
        self.find("", kind).is_some()
    }

    pub fn has(self, kind: &str, field: &str) -> bool {
        self.find(kind, field).is_some()
    }

    pub fn default_of(self, kind: &str, field: &str) -> Option<&'static str> {
        self.find(kind, field).flatten()
    }

    pub fn each(self) -> impl Iterator<Item = &'static str> {
        self.0.split_whitespace()
    }
}

pub struct Profile {
    formats: &'static [Format],
    /// Whether all in the outline is a person's content, with nothing of an app's own beside it.
    pub is_faithful: bool,
    /// Whether nothing can be seen inside it.
    pub is_opaque: bool,
    /// Whether `rea diff` has words of its own for it.
    pub is_document: bool,
    /// Whether it is lines that an app may use for settings.
    pub is_lines: bool,
    /// The marks that may part its columns, which its view does not show.
    pub separators: &'static str,
    /// The kinds whose place is a part of what they are.
    pub placed: Names,
    /// The kinds whose order means nothing.
    pub unordered: Names,
    /// The kinds that are lists of like things, so that several new ones may come in any order.
    pub listed: Names,
    /// The kinds whose `gap` is only blank space.
    pub spaced: Names,
    /// As `KIND:FIELD`, what is worked out from the rest or stamped by any save. `KIND:*` is the whole record.
    pub derived: Names,
    /// The fields that hold a formula and what it gives.
    pub formula: Option<(&'static str, &'static str)>,
    /// The fields that only say how an effect was reached, which other fields show.
    pub means: Names,
    /// What saving or another way changes in records that nobody touched, and other fields show if it matters.
    pub unsteady: Names,
    /// The kinds whose order is which is in front.
    pub stacked: Names,
    /// The kinds that can be put in many ways, and whose effect other fields show.
    pub conditions: Names,
    /// What the view has only as the XML of the file.
    pub unmodelled: Names,
    /// The fields that mark a paragraph, or a part of it, as told of elsewhere too.
    pub copied: Names,
    /// How something looks. In a new record this is asked for where it is not the usual.
    pub looks: Names,
    /// What an app chooses for a new record by itself. It is asked for only where the prompt gives it.
    pub incidental: Names,
    /// What an app adjusts by itself to fit other changes.
    pub fitted: Names,
    /// The fields that say how a store is laid out. In a file of its own, an app sets those up as it needs them.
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
    separators: "",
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
    Profile { formats: &[Format::Csv], is_faithful: true, separators: "\t;,|", listed: Names("rows"), ..PLAIN },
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
    pub fn of(format: Format) -> &'static Self {
        PROFILES.iter().find(|profile| profile.formats.contains(&format)).unwrap_or(&PLAIN)
    }

    pub fn is_formula(&self, field: &str) -> bool {
        self.formula.is_some_and(|(own, _)| own == field)
    }

    /// Each kind and field that is derived.
    pub fn derived(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.derived.each().filter_map(|entry| entry.split_once(':'))
    }

    pub fn is_derived(&self, kind: &str, field: &str) -> bool {
        let fits = |own: &str| own == field || own.strip_suffix('*').is_some_and(|start| field.starts_with(start));
        self.derived().any(|(own, name)| own == kind && fits(name))
    }

    /// Whether a field says nothing of which record this is.
    pub fn is_styling(&self, kind: &str, field: &str) -> bool {
        let is_incidental = self.incidental.has(kind, field) && field != "name";
        self.looks.has(kind, field) || is_incidental || self.is_derived(kind, field) || field == "gap"
    }
}
