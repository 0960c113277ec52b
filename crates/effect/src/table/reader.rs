//! Reads a table by the declarations of its keys.

use super::from_node::FromNode;
use super::key::{Fallback, Key, Kind};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits;
use crate::node::{Entry, Node, Value};
use crate::source::Span;
use crate::text::unknown_name;

/// Reads one table. A bad value is reported and then counts as absent, so that one run finds every
/// mistake.
pub(crate) struct Reader<'a, 'r> {
    /// The table's place.
    pub span: Span,
    /// Where mistakes go.
    pub report: &'r mut Diagnostics,
    entries: Vec<&'a Entry>,
}

impl<'a, 'r> Reader<'a, 'r> {
    /// Starts on a table, and reports its keys that are not among `keys`.
    pub fn open(node: &'a Node, keys: &[Key], report: &'r mut Diagnostics) -> Self {
        let written = report.keep(node.table()).unwrap_or_default();
        let mut entries: Vec<&Entry> = Vec::new();
        for entry in written {
            let name = &entry.key;
            if entries.iter().any(|earlier| earlier.key.is(name)) {
                report.push(name.span.error(format!("`{name}` is given twice")));
            } else if keys.iter().any(|key| name.is(key.name)) {
                entries.push(entry);
            } else if !report.is_full() || !report.has_errors() {
                // The search for a suggestion is slow, so it is skipped where nobody would see it.
                report.push(unknown_name("key", name, keys.iter().map(|key| key.name)));
            }
        }
        Self {
            span: node.span.clone(),
            report,
            entries,
        }
    }

    /// Starts on the table under `key`. One that is absent reads as empty.
    pub fn table(&mut self, key: Key) -> Reader<'a, '_> {
        match self.node(key) {
            Some(node) => Reader::open(node, &key.kind.keys().unwrap_or_default(), self.report),
            None => Reader {
                span: self.span.clone(),
                report: self.report,
                entries: Vec::new(),
            },
        }
    }

    /// The entry of a key, in any letter case.
    pub fn entry(&self, key: Key) -> Option<&'a Entry> {
        self.entries
            .iter()
            .copied()
            .find(|entry| entry.key.is(key.name))
    }

    /// Whether the file gives a key, rightly or wrongly.
    pub fn has(&self, key: Key) -> bool {
        self.entry(key).is_some()
    }

    /// The value of a key, as written.
    pub fn node(&self, key: Key) -> Option<&'a Node> {
        self.entry(key).map(|entry| &entry.node)
    }

    /// The value of a key, or else its default.
    ///
    /// # Panics
    /// If the key is declared with no default that is a `T`, which is a fault in the declaration.
    pub fn get<T: FromNode>(&mut self, key: Key) -> T {
        self.optional(key)
            .or_else(|| T::from_node(&self.default(key)?).ok())
            .unwrap_or_else(|| panic!("`{}` is declared without a fitting default", key.name))
    }

    /// The value that the file gives a key.
    pub fn optional<T: FromNode>(&mut self, key: Key) -> Option<T> {
        self.read_with(key, T::from_node)
    }

    /// The value that the file gives a key, through `read`. Reports a required key that is missing.
    pub fn read_with<T>(
        &mut self,
        key: Key,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let Some(node) = self.node(key) else {
            if key.fallback == Fallback::Required {
                self.report
                    .push(self.span.error(format!("`{}` is missing", key.name)));
            }
            return None;
        };
        self.report.keep(key.kind.check(node))?;
        self.report.keep(read(node))
    }

    /// A key's default. Messages about it point at the table.
    pub fn default(&self, key: Key) -> Option<Node> {
        let mut node = key.default_node()?;
        node.span = self.span.clone();
        if let Value::Text(text) = &mut node.value {
            text.span = self.span.clone();
        }
        Some(node)
    }

    /// The values of a list, each through `read`.
    pub fn each<T>(
        &mut self,
        key: Key,
        mut read: impl FnMut(&'a Node, &mut Diagnostics) -> Option<T>,
    ) -> Vec<T> {
        let (plural, limit) = match key.kind {
            Kind::Several(_, plural, limit) => (plural, limit),
            _ => ("blocks and statements", limits::LIST_ITEMS),
        };
        let nodes = self.read_with(key, |node| node.several(plural, limit));
        nodes
            .unwrap_or_default()
            .iter()
            .filter_map(|node| read(node, self.report))
            .collect()
    }

    /// The values of a list.
    pub fn list<T: FromNode>(&mut self, key: Key) -> Vec<T> {
        self.each(key, |node, report| report.keep(T::from_node(node)))
    }

    /// Checks a key's range, and from then on treats the key as absent.
    pub fn discard(&mut self, key: Key) {
        if let Some(node) = self.node(key) {
            self.report.keep(key.kind.check(node));
            self.entries.retain(|entry| !entry.key.is(key.name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::key::keys;
    use crate::testing::{messages, node};

    keys! {
        KEYS:
        /// A count.
        COUNT = Key::new("count", Kind::WholeIn(1, 9)).default("4");
        /// A name.
        NAME = Key::new("name", Kind::Text).required();
        /// Some tags.
        TAGS = Key::new("tags", Kind::Several(&Kind::Text, "tags", 2));
        /// Another such table.
        INNER = Key::new("inner", Kind::Table(|| vec![COUNT]));
    }

    /// Reads `text` with `read`, and checks the messages.
    #[track_caller]
    fn read<T>(text: &str, expected: &[&str], read: impl FnOnce(&mut Reader<'_, '_>) -> T) -> T {
        let mut report = Diagnostics::default();
        let value = read(&mut Reader::open(&node(text), KEYS, &mut report));
        assert_eq!(messages(&report), expected);
        value
    }

    #[test]
    fn an_absent_or_bad_value_gives_the_default() {
        let count = |reader: &mut Reader<'_, '_>| reader.get::<u32>(COUNT);
        assert_eq!(read("{ COUNT = 7 }", &[], count), 7);
        assert_eq!(read("{}", &[], count), 4);
        let refusal = "expected a whole number from 1 to the limit of 9, found `10`";
        assert_eq!(read("{ count = 10 }", &[refusal], count), 4);
    }

    #[test]
    fn unknown_doubled_and_missing_keys_are_all_reported() {
        let expected = [
            "unknown key `nme`",
            "`Count` is given twice",
            "`name` is missing",
        ];
        let name = read("{ nme = 'a', count = 1, Count = 2 }", &expected, |reader| {
            reader.optional::<String>(NAME)
        });
        assert_eq!(name, None);
    }

    #[test]
    fn a_list_may_be_one_value_and_has_a_limit() {
        let tags = |reader: &mut Reader<'_, '_>| reader.list::<String>(TAGS);
        assert_eq!(read("{ tags = 'a' }", &[], tags), ["a"]);
        assert_eq!(
            read(
                "{ tags = [1, 'b'] }",
                &["expected a string, found `1`"],
                tags
            ),
            ["b"]
        );
        read(
            "{ tags = ['a', 'b', 'c'] }",
            &["more tags than the limit of 2"],
            tags,
        );
    }

    #[test]
    fn an_absent_table_gives_its_defaults() {
        let count = |reader: &mut Reader<'_, '_>| reader.table(INNER).get::<u32>(COUNT);
        assert_eq!(read("{ count = 1 }", &[], count), 4);
        assert_eq!(read("{ inner.count = 2 }", &[], count), 2);
    }
}
