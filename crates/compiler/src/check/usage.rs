//! What a function reads and writes: any global by its name, and attributes by their handles.

use std::collections::BTreeSet;

use super::code::{Code, Place};
use crate::library::attribute_set::AttributeSet;
use crate::library::attributes::Attributes;
use crate::library::index::LIBRARY;
use crate::library::names::SOURCE;
use crate::library::variables::LibraryVariable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Read,
    Write,
    Call,
}

/// The function that a [`Touch`] calls where code takes any kind of derivative.
pub(crate) const DERIVATIVE: &str = "dpdx";

/// One use of a global variable or a function.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Touch {
    pub name: String,
    /// The member, where the variable is a struct and only that is used.
    pub member: Option<String>,
    pub access: Access,
    /// The innermost bytes of the user's code that lead to it. `None` while only the engine's code
    /// does.
    pub range: Option<(usize, usize)>,
    /// Whether those bytes make the use themselves, not a function that they call.
    pub is_direct: bool,
}

impl Touch {
    pub fn place(&self, code: &Code) -> Option<Place> {
        self.range.and_then(|(start, end)| code.locate(start..end))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    pub touches: BTreeSet<Touch>,
    /// The variables whose value from before the call can be read.
    pub needs: BTreeSet<String>,
    /// The variables that every path writes whole.
    pub defines: BTreeSet<String>,
    /// Its expressions and calls, with those of every call inlined.
    pub operations: usize,
}

impl Usage {
    pub fn variable_touches(&self) -> impl Iterator<Item = &Touch> {
        self.touches
            .iter()
            .filter(|touch| touch.access != Access::Call)
    }

    pub fn writes(&self, variable: &str) -> bool {
        self.names(Access::Write).contains(variable)
    }

    /// The variables of the library that it reads or writes.
    pub fn variables(&self, access: Access) -> impl Iterator<Item = &'static LibraryVariable> {
        self.names(access)
            .into_iter()
            .filter_map(|name| LIBRARY.variable(name))
    }

    fn names(&self, access: Access) -> BTreeSet<&str> {
        let touches = self.touches.iter().filter(|touch| touch.access == access);
        touches.map(|touch| &*touch.name).collect()
    }

    pub fn of_attributes(&self, attributes: &Attributes) -> AttributeUsage {
        let mut reads = attributes.named(self.names(Access::Read));
        let mut needs = attributes.named(&self.needs);
        for variable in self.variables(Access::Read) {
            reads |= &variable.needs;
            if self.needs.contains(&variable.name) {
                needs |= &variable.needs;
            }
        }
        let source_members = self
            .touches
            .iter()
            .filter(|touch| touch.name == SOURCE && touch.access == Access::Read)
            .filter_map(|touch| touch.member.as_ref());
        AttributeUsage {
            reads,
            writes: attributes.named(self.names(Access::Write)),
            needs,
            defines: attributes.named(&self.defines),
            source_reads: attributes.named(source_members),
        }
    }
}

/// The part of a [`Usage`] that concerns attributes.
#[derive(Default)]
pub(crate) struct AttributeUsage {
    pub reads: AttributeSet,
    pub writes: AttributeSet,
    /// Those whose value from before the call can be read.
    pub needs: AttributeSet,
    /// Those that every path writes whole.
    pub defines: AttributeSet,
    /// Those that it reads of `source`.
    pub source_reads: AttributeSet,
}
