//! The nodes of a comparison as a tree that can be read from the top down.

use rea_view::outline::Record;

use crate::compared::{Compared, Node, What};

/// A comparison, with the child nodes of each node at hand.
pub(super) struct Tree<'a> {
    pub(super) file: &'a Compared,
    children: Vec<Vec<usize>>,
}

impl<'a> Tree<'a> {
    pub(super) fn of(file: &'a Compared) -> Self {
        let mut children = vec![Vec::new(); file.nodes.len()];
        for (at, node) in file.nodes.iter().enumerate().skip(1) {
            children[node.parent].push(at);
        }
        Self { file, children }
    }

    pub(super) fn root(&self) -> Branch<'_> {
        Branch { tree: self, at: 0 }
    }
}

/// One node of a [`Tree`]: a record that differs, or that holds a record that does.
#[derive(Clone, Copy)]
pub(super) struct Branch<'a> {
    tree: &'a Tree<'a>,
    at: usize,
}

impl<'a> Branch<'a> {
    pub(super) fn file(self) -> &'a Compared {
        self.tree.file
    }

    pub(super) fn node(self) -> &'a Node {
        &self.tree.file.nodes[self.at]
    }

    pub(super) fn before(self) -> Option<&'a Record> {
        self.node().before().map(|record| &**record)
    }

    pub(super) fn after(self) -> Option<&'a Record> {
        self.node().after().map(|record| &**record)
    }

    /// The record as it is now, or as it was if it was removed.
    pub(super) fn record(self) -> &'a Record {
        self.node().record()
    }

    pub(super) fn kind(self) -> &'a str {
        &self.record().kind
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        self.tree.children[self.at].iter().map(move |&at| Self { at, ..self })
    }

    pub(super) fn is_moved(self) -> bool {
        self.file().changes[self.node().changes.clone()].iter().any(|change| change.what == What::Moved)
    }

    /// The names of the fields that changed. For a record that was added or removed, the names of all its fields.
    pub(super) fn changed_fields(self) -> Vec<&'a str> {
        if self.before().is_none() || self.after().is_none() {
            return self.record().fields.iter().map(|(name, _)| &**name).collect();
        }
        let changes = &self.file().changes[self.node().changes.clone()];
        changes.iter().filter_map(|change| change.field()).map(|name| &**name).collect()
    }
}
