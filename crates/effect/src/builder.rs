//! Effects built in Rust.
//!
//! The builder writes an effect file and reads it back. So it can say all that a file can, is
//! checked by the same code, and its result can be saved as it is.

use std::path::PathBuf;
use std::sync::Arc;

use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use crate::diagnostic::Diagnostics;
use crate::effect::{ATTRIBUTES, COMPONENT, EMITTER, Effect, PARAMS};
use crate::emitter::behaviour::{INIT, OUTPUT, SPAWN, UPDATE};
use crate::emitter::settings::{CAPACITY, NAME};
use crate::files::{Files, NoFiles};
use crate::output::DRAW;

/// Anything that a key can hold: a number, a flag, a string, a [`Table`], a [`Block`], or an array
/// of those.
#[derive(Clone, Debug)]
pub struct FieldValue(Value);

macro_rules! field_value_from {
    ($($rust:ty, $convert:expr;)*) => {$(
        impl From<$rust> for FieldValue {
            fn from(value: $rust) -> Self {
                let convert: fn($rust) -> _ = $convert;
                Self(convert(value).into())
            }
        }
    )*};
}

field_value_from! {
    bool, |flag| flag;
    i32, i64::from;
    u32, i64::from;
    f64, |number| number;
    // Through its shortest decimal, so that 0.1 is saved as 0.1.
    f32, |number| number.to_string().parse::<f64>().unwrap_or(f64::NAN);
    &str, |text| text.to_owned();
    String, |text| text;
    Table, |table| table.0;
    Block, |block| block.0.0;
}

impl<T: Into<FieldValue>> From<Vec<T>> for FieldValue {
    fn from(items: Vec<T>) -> Self {
        let list: Array = items.into_iter().map(|item| item.into().0).collect();
        Self(list.into())
    }
}

impl<T: Into<FieldValue>, const N: usize> From<[T; N]> for FieldValue {
    fn from(items: [T; N]) -> Self {
        Vec::from(items).into()
    }
}

/// A table of the effect file, such as an output, a `loop` or a component.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Table(InlineTable);

impl Table {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// An output that draws with the primitive `draw`.
    pub fn output(draw: &str) -> Self {
        Self::new().set(DRAW.name, draw)
    }

    /// Sets a key.
    pub fn set(mut self, key: &str, value: impl Into<FieldValue>) -> Self {
        self.0.insert(key, value.into().0);
        self
    }

    /// Appends a value to the list under `key`, such as a block or a statement to `blocks`.
    pub fn push(mut self, key: &str, value: impl Into<FieldValue>) -> Self {
        let mut list = match self.0.remove(key) {
            Some(Value::Array(list)) => list,
            lone => lone.into_iter().collect(),
        };
        list.push(value.into().0);
        self.0.insert(key, list.into());
        self
    }

    fn set_within(mut self, table: &str, key: &str, value: impl Into<FieldValue>) -> Self {
        let inner = match self.0.remove(table) {
            Some(Value::InlineTable(inner)) => inner,
            _ => InlineTable::new(),
        };
        self.set(table, Self(inner).set(key, value))
    }
}

/// A use of a block.
#[derive(Clone, Debug)]
#[must_use]
pub struct Block(Table);

impl Block {
    /// The block `name`, with its default fields.
    pub fn new(name: &str) -> Self {
        Self(Table::new().set("block", name))
    }

    /// Sets a field to a literal, a range, a curve, a gradient, or a string that holds a WGSL
    /// expression.
    pub fn set(self, field: &str, value: impl Into<FieldValue>) -> Self {
        Self(self.0.set(field, value))
    }
}

/// An `[[emitter]]` table. Its lists take a [`Block`] or a string of WGSL statements.
#[derive(Clone, Debug)]
#[must_use]
pub struct EmitterBuilder(Table);

impl EmitterBuilder {
    /// An emitter that holds `capacity` particles for each instance.
    pub fn new(name: &str, capacity: u32) -> Self {
        Self(
            Table::new()
                .set(NAME.name, name)
                .set(CAPACITY.name, capacity),
        )
    }

    /// Sets any key, such as `space`, `loop` or `components`.
    pub fn set(self, key: &str, value: impl Into<FieldValue>) -> Self {
        Self(self.0.set(key, value))
    }

    /// Appends to the spawn context.
    pub fn spawn(self, item: impl Into<FieldValue>) -> Self {
        Self(self.0.push(SPAWN.name, item))
    }

    /// Appends to the initialize context.
    pub fn init(self, item: impl Into<FieldValue>) -> Self {
        Self(self.0.push(INIT.name, item))
    }

    /// Appends to the update context.
    pub fn update(self, item: impl Into<FieldValue>) -> Self {
        Self(self.0.push(UPDATE.name, item))
    }

    /// Appends an output; see [`Table::output`].
    pub fn output(self, output: Table) -> Self {
        Self(self.0.push(OUTPUT.name, output))
    }
}

/// An effect under construction; see [`Effect::builder`].
#[derive(Clone)]
#[must_use]
pub struct EffectBuilder {
    path: PathBuf,
    files: Arc<dyn Files>,
    root: Table,
}

impl Effect {
    /// Starts an effect in Rust. Messages call it `name`.
    pub fn builder(name: impl Into<PathBuf>) -> EffectBuilder {
        EffectBuilder {
            path: name.into(),
            files: Arc::new(NoFiles),
            root: Table::new(),
        }
    }
}

impl EffectBuilder {
    /// Lets the effect use images, meshes, WGSL files and child effects from `files`.
    pub fn files(self, files: Arc<dyn Files>) -> Self {
        Self { files, ..self }
    }

    /// Sets any top-level key, such as `use` or `preview`.
    pub fn set(self, key: &str, value: impl Into<FieldValue>) -> Self {
        Self {
            root: self.root.set(key, value),
            ..self
        }
    }

    /// Declares a param by its default, or by a [`Table`] with `default`, `min`, `max`, `type` and
    /// `doc`.
    pub fn param(self, name: &str, default: impl Into<FieldValue>) -> Self {
        Self {
            root: self.root.set_within(PARAMS.name, name, default),
            ..self
        }
    }

    /// Declares a custom attribute.
    pub fn attribute(self, name: &str, default: impl Into<FieldValue>) -> Self {
        Self {
            root: self.root.set_within(ATTRIBUTES.name, name, default),
            ..self
        }
    }

    /// Declares a component that emitters share by name.
    pub fn component(self, name: &str, component: Table) -> Self {
        Self {
            root: self.root.set_within(COMPONENT.name, name, component),
            ..self
        }
    }

    /// Appends an emitter.
    pub fn emitter(self, emitter: EmitterBuilder) -> Self {
        Self {
            root: self.root.push(EMITTER.name, emitter.0),
            ..self
        }
    }

    /// Makes the effect. The text of its file is in [`Effect::source`].
    pub fn build(self) -> Result<Effect, Diagnostics> {
        let mut document: DocumentMut = self.root.0.into_table().into();
        // With each emitter as a table of its own, a message shows one short line.
        if let Some(emitters) = document.remove(EMITTER.name) {
            let tables = emitters.into_array_of_tables();
            document.insert(
                EMITTER.name,
                tables.map_or_else(|other| other, Item::ArrayOfTables),
            );
        }
        Effect::from_bytes_with(self.path, document.to_string(), self.files)
    }
}
