//! The declaration of a key.

use crate::choice::Choice;
use crate::diagnostic::Diagnostic;
use crate::literal::Type;
use crate::node::{Node, Value};
use crate::source::Source;
use crate::traits::Traits;

/// Declares each key as a constant, and a list of them all. A key's comment is its help.
macro_rules! keys {
    (
        $(#[$list_meta:meta])* $list_visibility:vis $list:ident:
        $($(#[doc = $doc:literal])+ $visibility:vis $name:ident = $key:expr;)+
    ) => {
        $(
            $(#[doc = $doc])+
            $visibility const $name: $crate::table::Key = $key.doc(&[$($doc),+]);
        )+
        $(#[$list_meta])*
        $list_visibility const $list: &[$crate::table::Key] = &[$($name),+];
    };
}
pub(crate) use keys;

/// A key that a table accepts.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Its name, in lower case.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// What holds where a file leaves it out.
    pub fallback: Fallback,
    /// The TOML that an editor starts from, where the default is missing or shows nothing.
    pub example: Option<&'static str>,
    /// For a key of an output, the traits of the primitives that read it. `None` if none does.
    pub(crate) needs: Option<Traits>,
    /// The lines of its comment.
    doc: &'static [&'static str],
}

/// The type and range of a key's value. A range includes both of its ends.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// `true` or `false`.
    Bool,
    /// Any number.
    Number,
    /// A number in this range.
    NumberIn(f64, f64),
    /// A whole number in this range.
    WholeIn(u32, u32),
    /// A list with a whole number in this range for each of these names.
    WholesIn(&'static [&'static str], u32, u32),
    /// A list of so many numbers.
    Vector(usize),
    /// A string.
    Text,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// One of these names, or its index up to this number. An index past the last name means the
    /// last.
    NumberedChoice(&'static [&'static str], u32),
    /// A number, a vector, a matrix, a colour or a flag.
    Literal,
    /// A literal, a range or a WGSL expression of this type, which the compiler checks.
    Field(Type),
    /// A gradient, which the compiler checks.
    Gradient,
    /// The blocks and statements of the named context.
    Items(&'static str),
    /// A table with these keys.
    Table(fn() -> Vec<Key>),
    /// A table whose keys the user names.
    Map(&'static Kind),
    /// A list of these, or one alone. Messages call them by this plural, and allow so many.
    Several(&'static Kind, &'static str, usize),
    /// Any of these.
    Either(&'static [Kind]),
}

/// What holds where a file leaves a key out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    /// The key has no effect.
    None,
    /// That is an error.
    Required,
    /// This TOML value.
    Toml(&'static str),
    /// This string.
    Text(&'static str),
    /// What these words describe: no value of the key, or one that depends on other keys.
    Words(&'static str),
}

impl Key {
    pub(crate) const fn new(name: &'static str, kind: Kind) -> Self {
        Self {
            name,
            kind,
            fallback: Fallback::None,
            example: None,
            needs: Some(Traits::empty()),
            doc: &[],
        }
    }

    /// A key that takes a name of `T`, and the first by default.
    pub(crate) const fn choice<T: Choice>(name: &'static str) -> Self {
        Self::new(name, Kind::Choice(T::NAMES)).default_text(T::NAMES[0])
    }

    /// As [`Key::choice`], for a key that also takes an index from 0 to `most`.
    pub(crate) const fn numbered_choice<T: Choice>(name: &'static str, most: u32) -> Self {
        Self::new(name, Kind::NumberedChoice(T::NAMES, most)).default_text(T::NAMES[0])
    }

    pub(crate) const fn default(mut self, toml: &'static str) -> Self {
        self.fallback = Fallback::Toml(toml);
        self
    }

    pub(crate) const fn default_text(mut self, text: &'static str) -> Self {
        self.fallback = Fallback::Text(text);
        self
    }

    /// See [`Fallback::Words`].
    pub(crate) const fn otherwise(mut self, words: &'static str) -> Self {
        self.fallback = Fallback::Words(words);
        self
    }

    pub(crate) const fn required(mut self) -> Self {
        self.fallback = Fallback::Required;
        self
    }

    pub(crate) const fn example(mut self, toml: &'static str) -> Self {
        self.example = Some(toml);
        self
    }

    /// Only the primitives with all of `traits` read it.
    pub(crate) const fn only_for(mut self, traits: Traits) -> Self {
        self.needs = Some(traits);
        self
    }

    /// No primitive reads it.
    pub(crate) const fn ignored(mut self) -> Self {
        self.needs = None;
        self
    }

    pub(crate) const fn doc(mut self, lines: &'static [&'static str]) -> Self {
        self.doc = lines;
        self
    }

    /// What it means, for an editor to show: the first paragraph of its comment, and its default.
    pub fn help(&self) -> String {
        let lines = self.doc.iter().take_while(|line| !line.is_empty());
        let summary: String = lines.copied().collect();
        match self.default_toml() {
            Some(default) => format!("{} Default: {default}.", summary.trim()),
            None => match self.fallback {
                Fallback::Words(words) => format!("{} Default: {words}.", summary.trim()),
                _ => summary.trim().into(),
            },
        }
    }

    /// The whole of its comment on one line. Past the first paragraph it may link to the manual.
    pub(crate) fn meaning(&self) -> String {
        self.doc.concat().trim().into()
    }

    /// Its default as a file would write it.
    pub fn default_toml(&self) -> Option<String> {
        match self.fallback {
            Fallback::Toml(toml) => Some(toml.into()),
            Fallback::Text(text) => Some(format!("\"{text}\"")),
            Fallback::None | Fallback::Required | Fallback::Words(_) => None,
        }
    }

    /// Its default as a value.
    pub fn default_node(&self) -> Option<Node> {
        Node::parse_value(&Source::new(self.name, self.default_toml()?)).ok()
    }
}

/// Names are unique within a table.
impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Kind {
    /// The keys of the table that this is, holds or allows.
    pub fn keys(self) -> Option<Vec<Key>> {
        match self {
            Self::Table(keys) => Some(keys()),
            Self::Several(one, ..) => one.keys(),
            Self::Either(kinds) => kinds.iter().find_map(|kind| kind.keys()),
            _ => None,
        }
    }

    /// Refuses a flag, number or choice of the wrong type or out of range. Other kinds of value
    /// are checked by whatever reads them.
    pub(crate) fn check(self, node: &Node) -> Result<(), Diagnostic> {
        match (self, &node.value) {
            (Self::Bool, _) => node.bool().map(drop),
            (Self::Number, _) => node.number().map(drop),
            (Self::NumberIn(least, most), _) => node.number_in(least, most).map(drop),
            (Self::WholeIn(least, most), _) => node.whole_in(least, most).map(drop),
            (Self::WholesIn(names, least, most), Value::List(items))
                if items.len() == names.len() =>
            {
                for item in items {
                    item.whole_in(least, most)?;
                }
                Ok(())
            }
            (Self::WholesIn(names, ..), _) => {
                Err(node.mismatch(&format!("`[{}]`", names.join(", "))))
            }
            (Self::NumberedChoice(_, most), Value::Number(_)) => node.whole_in(0, most).map(drop),
            (Self::Choice(names) | Self::NumberedChoice(names, _), _) => {
                node.choice(names).map(drop)
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::node;

    fn refusal(kind: Kind, text: &str) -> Option<String> {
        kind.check(&node(text)).err().map(|error| error.message)
    }

    #[test]
    fn a_range_includes_its_ends_and_nothing_past_them() {
        for (kind, inside, outside) in [
            (Kind::NumberIn(0.5, 2.0), ["0.5", "2"], ["0.49", "2.01"]),
            (Kind::WholeIn(2, 9), ["2", "9.0"], ["1", "2.5"]),
            (
                Kind::WholesIn(&["a", "b"], 1, 4),
                ["[1, 4]", "[4, 1]"],
                ["[1, 5]", "[1]"],
            ),
            (
                Kind::NumberedChoice(&["on", "off"], 1),
                ["1", "'OFF'"],
                ["2", "'dim'"],
            ),
        ] {
            assert_eq!(inside.map(|text| refusal(kind, text)), [None, None]);
            assert!(
                outside.iter().all(|text| refusal(kind, text).is_some()),
                "{kind:?}"
            );
        }
    }

    #[test]
    fn a_list_of_the_wrong_length_is_shown_its_names() {
        let found = refusal(Kind::WholesIn(&["columns", "rows"], 1, 4), "3");
        assert_eq!(
            found.as_deref(),
            Some("expected `[columns, rows]`, found `3`")
        );
    }

    #[test]
    fn help_is_the_first_paragraph_and_the_default() {
        keys! {
            KEYS:
            /// How far it
            /// reaches.
            ///
            /// See elsewhere.
            REACH = Key::new("reach", Kind::Number).default("2");
        }
        assert_eq!(KEYS[0].help(), "How far it reaches. Default: 2.");
        assert_eq!(REACH.meaning(), "How far it reaches. See elsewhere.");
    }
}
