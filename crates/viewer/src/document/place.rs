//! The address of a value in an effect file, which stays good while the text around it changes.

use emberwake_effect::{Entry, Node};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

/// The keys and indices that lead from the top of a file to a value. The default is the top itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place(pub(super) Vec<Step>);

impl Place {
    /// The entry of this table that has the key `name`, in any letter case.
    #[must_use]
    pub fn key(&self, name: &str) -> Self {
        Self([&self.0[..], &[Step::Key(name.into())]].concat())
    }

    /// An item of this list. As everywhere in an effect, a lone value is a list of one.
    #[must_use]
    pub fn index(&self, index: usize) -> Self {
        Self([&self.0[..], &[Step::Index(index)]].concat())
    }

    /// The values on the way from `root`, which is the first, for as far as they exist.
    pub(super) fn trail<'a>(&self, root: &'a Node) -> Vec<&'a Node> {
        let mut trail = vec![root];
        let mut node = root;
        for step in &self.0 {
            let below = match step {
                Step::Key(name) => value(node, name),
                Step::Index(index) => items(node).get(*index),
            };
            let Some(below) = below else { break };
            trail.push(below);
            node = below;
        }
        trail
    }

    /// Its value, if the file has one.
    pub(crate) fn find<'a>(&self, root: &'a Node) -> Option<&'a Node> {
        self.trail(root).get(self.0.len()).copied()
    }
}

/// A table's entry. Names that the user chose may differ in letter case alone, so an exact match
/// wins.
pub(super) fn entry<'a>(table: &'a Node, name: &str) -> Option<&'a Entry> {
    let entries = table
        .table()
        .ok()?
        .iter()
        .filter(|entry| entry.key.is(name));
    entries.min_by_key(|entry| entry.key.value != name)
}

/// A list's items, or a lone value.
pub(crate) fn items(node: &Node) -> &[Node] {
    node.list().unwrap_or(std::slice::from_ref(node))
}

/// The value of a table's entry.
pub(crate) fn value<'a>(table: &'a Node, name: &str) -> Option<&'a Node> {
    entry(table, name).map(|entry| &entry.node)
}
