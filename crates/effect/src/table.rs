//! Tables with known keys. One list of [`Key`]s serves the reader, its suggestions and the JSON
//! Schema.

use crate::{Diagnostic, Diagnostics, Entry, Node, Span, unknown_name};

/// A key that a table accepts.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Its name, in lower case.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// One line of help.
    pub doc: &'static str,
}

/// Shorthand for a [`Key`].
pub const fn key(name: &'static str, kind: Kind, doc: &'static str) -> Key {
    Key { name, kind, doc }
}

/// The shape of a key's value.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// `true` or `false`.
    Bool,
    /// A number.
    Number,
    /// A list of so many numbers.
    Vector(usize),
    /// A string.
    Text,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// A number, a vector, a matrix, a colour or a flag.
    Literal,
    /// What a block's field takes: a literal, a range, a curve, a gradient or a WGSL expression.
    Field,
    /// The blocks and statements of the named context.
    Items(&'static str),
    /// A table with the keys of all these lists.
    Table(&'static [&'static [Key]]),
    /// A table whose keys the user names.
    Map(&'static Kind),
    /// A list of these, or one alone.
    Several(&'static Kind),
    /// Any of these.
    Either(&'static [Kind]),
}

/// An enum that a file spells by name.
pub trait Choice: Copy + 'static {
    /// The names, in the order of [`Choice::ALL`].
    const NAMES: &'static [&'static str];
    /// The variants.
    const ALL: &'static [Self];

    /// Reads a name, in any letter case.
    fn read(node: &Node) -> Result<Self, Diagnostic> {
        node.choice(Self::NAMES).map(|index| Self::ALL[index])
    }

    /// Reads a name or its number. Numbers past the last variant mean the last.
    fn read_numbered(node: &Node) -> Result<Self, Diagnostic> {
        if node.number().is_err() {
            return Self::read(node);
        }
        Ok(Self::ALL[(node.whole_in(0, u32::MAX)? as usize).min(Self::ALL.len() - 1)])
    }
}

/// Declares a [`Choice`] whose first variant is the default.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident {
        $(#[$first_meta:meta])* $first:ident = $first_text:literal,
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[$first_meta])* #[default] $first,
            $($(#[$variant_meta])* $variant,)*
        }

        impl $crate::table::Choice for $name {
            const NAMES: &'static [&'static str] = &[$first_text, $($text),*];
            const ALL: &'static [Self] = &[Self::$first, $(Self::$variant),*];
        }

        impl $name {
            /// The name that a file uses.
            pub fn name(self) -> &'static str {
                <Self as $crate::table::Choice>::NAMES[self as usize]
            }
        }
    };
}

/// Reads one table. A bad value is reported and then counts as absent, so that one run finds every
/// mistake.
pub struct Reader<'a> {
    /// The table's place.
    pub span: Span,
    /// Where mistakes go.
    pub report: &'a mut Diagnostics,
    entries: Vec<&'a Entry>,
}

impl<'a> Reader<'a> {
    /// Starts on a table, and reports the keys that none of `keys` lists.
    pub fn open(node: &'a Node, keys: &[&[Key]], report: &'a mut Diagnostics) -> Self {
        let entries = report.keep(node.table()).unwrap_or_default();
        let known = keys.iter().copied().flatten().map(|key| key.name);
        let mut reader = Self {
            span: node.span.clone(),
            report,
            entries: Vec::new(),
        };
        for entry in entries {
            if reader.entry(&entry.key).is_some() {
                reader.report.push(
                    entry
                        .key
                        .span
                        .error(format!("`{}` is given twice", entry.key)),
                );
            } else if known.clone().any(|name| entry.key.is(name)) {
                reader.entries.push(entry);
            } else if !reader.report.is_full() || !reader.report.has_errors() {
                reader
                    .report
                    .push(unknown_name("key", &entry.key, known.clone()));
            }
        }
        reader
    }

    /// The entry of a key, in any letter case.
    pub fn entry(&self, name: &str) -> Option<&'a Entry> {
        self.entries
            .iter()
            .copied()
            .find(|entry| entry.key.is(name))
    }

    /// The value of a key, as written.
    pub fn node(&self, name: &str) -> Option<&'a Node> {
        self.entry(name).map(|entry| &entry.node)
    }

    /// The value of a key, through `read`.
    pub fn get<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let node = self.node(name)?;
        self.report.keep(read(node))
    }

    /// As [`Reader::get`], for a key that must be there.
    pub fn require<T>(
        &mut self,
        name: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        if self.entry(name).is_none() {
            self.report
                .push(self.span.error(format!("`{name}` is missing")));
        }
        self.get(name, read)
    }

    /// The values of a list of at most `limit` `plural`, each through `read`.
    pub fn each<T>(
        &mut self,
        name: &str,
        (plural, limit): (&str, usize),
        mut read: impl FnMut(&'a Node, &mut Diagnostics) -> Option<T>,
    ) -> Vec<T> {
        let nodes = self
            .get(name, |node| node.several(plural, limit))
            .unwrap_or_default();
        nodes
            .iter()
            .filter_map(|node| read(node, self.report))
            .collect()
    }
}
