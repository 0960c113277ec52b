//! The entries of `[params]` and `[attributes]`.

use crate::choice::Choice;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits;
use crate::literal::{Literal, Type};
use crate::node::{Entry, Node};
use crate::table::{Key, Kind, Reader, keys};
use crate::text::Text;

/// The names of [`Type::ALL`], and then that of a vector which an editor shows as a colour.
const TYPES: &[&str] = &[
    "float", "vec2", "vec3", "vec4", "int", "uint", "bool", "matrix", "color",
];

keys! {
    pub(crate) KEYS:
    /// The value until something sets it.
    pub DEFAULT = Key::new("default", Kind::Literal).required();
    /// The type, where the default does not show it.
    TYPE = Key::new("type", Kind::Choice(TYPES));
    /// The low end of a slider.
    MIN = Key::new("min", Kind::Number);
    /// The high end of a slider.
    MAX = Key::new("max", Kind::Number);
    /// What it is for.
    DOC = Key::new("doc", Kind::Text);
}

/// A table of variables, each of which is its default alone or a table.
pub(crate) const VARIABLES: Kind = Kind::Map(&Kind::Either(&[
    Kind::Literal,
    Kind::Table(|| KEYS.to_vec()),
]));

/// A param or a custom attribute.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// The name that WGSL and the host use.
    pub name: Text,
    /// The first value, which also fixes the type.
    pub default: Literal,
    /// Whether an editor should show it as a colour.
    pub is_color: bool,
    /// The low end of a slider. Values beyond it are allowed.
    pub min: Option<f64>,
    /// The high end of a slider. Values beyond it are allowed.
    pub max: Option<f64>,
    /// What it is for.
    pub doc: String,
}

impl Variable {
    pub(crate) fn read_all(reader: &mut Reader<'_, '_>, key: Key) -> Vec<Self> {
        let entries = reader.read_with(key, Node::table).unwrap_or_default();
        let limit = limits::VARIABLES;
        if let Some(extra) = entries.get(limit) {
            let message = format!("more {} than the limit of {limit}", key.name);
            reader.report.push(extra.key.span.error(message));
        }
        entries
            .iter()
            .take(limit)
            .filter_map(|entry| Self::read(entry, reader.report))
            .collect()
    }

    fn read(Entry { key: name, node }: &Entry, report: &mut Diagnostics) -> Option<Self> {
        if node.table().is_err() {
            return report.keep(Self::with_default(name, node, None));
        }
        let mut reader = Reader::open(node, KEYS, report);
        let named = reader.read_with(TYPE, |node| node.choice(TYPES));
        let ty = named.and_then(|index| Type::ALL.get(index).copied());
        let mut variable = reader.read_with(DEFAULT, |node| Self::with_default(name, node, ty))?;
        variable.is_color |= named.is_some() && ty.is_none();
        variable.min = reader.optional(MIN);
        variable.max = reader.optional(MAX);
        variable.doc = reader.optional(DOC).unwrap_or_default();
        if variable.is_color && !matches!(variable.default.ty(), Type::Vec3 | Type::Vec4) {
            report.push(
                node.span
                    .error("a colour's default is 3 or 4 numbers, or \"#rrggbb\""),
            );
        }
        if let (Some(min), Some(max)) = (variable.min, variable.max)
            && min > max
        {
            report.push(node.span.error("`min` is greater than `max`"));
        }
        Some(variable)
    }

    fn with_default(name: &Text, default: &Node, ty: Option<Type>) -> Result<Self, Diagnostic> {
        let ty = match ty {
            Some(ty) => ty,
            None => Type::of(default)?,
        };
        Ok(Self {
            name: name.clone(),
            default: Literal::read(default, ty)?,
            is_color: default.text().is_ok(),
            min: None,
            max: None,
            doc: String::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_of_types_are_those_of_the_enum_and_color() {
        assert_eq!(TYPES, [Type::NAMES, &["color"]].concat());
    }
}
