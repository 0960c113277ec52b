//! The items of a context's list.

use crate::diagnostic::Diagnostic;
use crate::node::{Entry, Node, Value};
use crate::source::Span;
use crate::table::{Key, Reader};
use crate::text::Text;

/// One step of a context.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// `{ block = "name", field = value }`.
    Block(BlockUse),
    /// A string of WGSL statements.
    Code(Text),
}

/// A use of a block, with the fields that the file gives.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockUse {
    /// The block's name, as written.
    pub name: Text,
    /// The fields, as written.
    pub fields: Vec<Entry>,
}

impl BlockUse {
    /// A use of block `name` that stands for what the user wrote at `span`.
    pub fn implied(
        name: &str,
        fields: impl IntoIterator<Item = (&'static str, Node)>,
        span: &Span,
    ) -> Self {
        let entry = |(key, node): (&str, Node)| Entry {
            key: Text::implied(key, &node.span),
            node,
        };
        Self {
            name: Text::implied(name, span),
            fields: fields.into_iter().map(entry).collect(),
        }
    }

    /// The value of a field, in any letter case.
    pub fn field(&self, name: &str) -> Option<&Node> {
        self.fields
            .iter()
            .find(|entry| entry.key.is(name))
            .map(|entry| &entry.node)
    }
}

impl Item {
    /// Where the item was written.
    pub fn span(&self) -> &Span {
        match self {
            Self::Block(block) => &block.name.span,
            Self::Code(code) => &code.span,
        }
    }

    pub(crate) fn read_list(reader: &mut Reader<'_, '_>, key: Key) -> Vec<Self> {
        reader.each(key, |node, report| report.keep(Self::read(node)))
    }

    fn read(node: &Node) -> Result<Self, Diagnostic> {
        let entries = match &node.value {
            Value::Text(code) => return Ok(Self::Code(code.clone())),
            Value::Table(entries) => entries.iter().cloned(),
            _ => return Err(node.mismatch("`{ block = \"name\" }` or a string of WGSL")),
        };
        let (names, fields): (Vec<Entry>, _) = entries.partition(|entry| entry.key.is("block"));
        let [name] = &names[..] else {
            let error = node.span.error("this table must name one block");
            return Err(error.help("add `block = \"name\"`"));
        };
        let name = name.node.text()?.clone();
        Ok(Self::Block(BlockUse { name, fields }))
    }
}
