//! The Rust types that a key's value can become.

use crate::choice::Choice;
use crate::diagnostic::Diagnostic;
use crate::node::Node;
use crate::text::Text;

/// A type that a value can be read as, once its key has checked its range.
pub(crate) trait FromNode: Sized {
    fn from_node(node: &Node) -> Result<Self, Diagnostic>;
}

macro_rules! from_node {
    ($($rust:ty: |$node:ident| $value:expr;)*) => {$(
        impl FromNode for $rust {
            fn from_node($node: &Node) -> Result<Self, Diagnostic> {
                Ok($value)
            }
        }
    )*};
}

from_node! {
    bool: |node| node.bool()?;
    u8: |node| node.number()? as u8;
    u32: |node| node.number()? as u32;
    f32: |node| node.number()? as f32;
    f64: |node| node.number()?;
    [u32; 2]: |node| node.vector()?.map(|number| number as u32);
    [f32; 2]: |node| node.vector()?;
    [f32; 3]: |node| node.vector()?;
    Text: |node| node.text()?.clone();
    String: |node| node.text()?.to_string();
    Node: |node| node.clone();
}

impl<T: Choice> FromNode for T {
    fn from_node(node: &Node) -> Result<Self, Diagnostic> {
        let index = match node.number() {
            Ok(number) => (number as usize).min(T::ALL.len() - 1),
            Err(_) => node.choice(T::NAMES)?,
        };
        Ok(T::ALL[index])
    }
}
