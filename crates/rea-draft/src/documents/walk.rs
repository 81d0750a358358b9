//! A walk down two views of a document, which gathers their differences.

use rea_view::Value;

/// One change to a document.
pub(crate) struct Edit {
    /// Where it is, from the outside in.
    pub(super) place: Vec<String>,
    pub(super) what: String,
    /// Why it is the app's own doing, if it is.
    pub(crate) churn: Option<&'static str>,
    /// The field of the view that it is in, below `sheets` where there are those.
    pub(crate) part: String,
}

impl Edit {
    pub(crate) fn in_words(&self) -> String {
        if self.place.is_empty() { self.what.clone() } else { format!("{}: {}", self.place.join(", "), self.what) }
    }
}

/// Compares the fields of two parts, but for those that are named.
pub(super) type Descent = fn(&mut Walk, &Value, &Value, &[&str]);

pub(super) struct Walk {
    pub(super) place: Vec<String>,
    pub(super) keys: Vec<String>,
    pub(super) edits: Vec<Edit>,
    /// Cells, lists and paragraphs have fields, which hold cells, lists and paragraphs in turn.
    descent: Descent,
}

impl Walk {
    pub(super) fn new(descent: Descent) -> Self {
        Self { place: Vec::new(), keys: Vec::new(), edits: Vec::new(), descent }
    }

    /// Another that has found nothing yet.
    pub(super) fn aside(&self) -> Self {
        Self::new(self.descent)
    }

    pub(super) fn fields(&mut self, old: &Value, new: &Value, skipped: &[&str]) {
        (self.descent)(self, old, new, skipped);
    }

    pub(super) fn note(&mut self, what: String) {
        let part = self.keys.iter().find(|key| *key != "sheets").cloned().unwrap_or_default();
        self.edits.push(Edit { place: self.place.clone(), what, churn: None, part });
    }

    pub(super) fn at(&mut self, place: String, work: impl FnOnce(&mut Self)) {
        self.place.push(place);
        work(self);
        self.place.pop();
    }
}
