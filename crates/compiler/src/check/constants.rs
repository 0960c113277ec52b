//! The buffer that holds an emitter's literal fields, curves and gradients.
//!
//! They are not written into the WGSL, so changing one builds no pipeline, and effects of the same
//! structure share theirs.

use std::collections::HashMap;

use emberwake_effect::{Literal, Type};
use emberwake_shaders::lib::bindings::FX_CONSTANTS_BINDING;

use crate::library::snippets::{function, member, private_struct};

/// The keys are padded to a multiple of this many vectors, so that adding one seldom changes the
/// WGSL.
const KEY_PAGE: usize = 64;

/// The variable that holds a thread's copy of the fields.
pub(crate) const FIELDS: &str = "fx_fields";

#[derive(Debug, Default)]
pub(crate) struct Constants {
    /// The values that each can give, by its name.
    numbers: HashMap<String, Vec<f64>>,
    /// The name and type of each.
    members: Vec<(String, String)>,
    /// Each member starts a new vector.
    words: Vec<u32>,
    keys: Vec<[f32; 4]>,
    ranges: usize,
}

impl Constants {
    /// Adds a value, named after `wanted`, and returns the expression that reads it.
    pub fn literal(&mut self, wanted: &str, value: &Literal) -> String {
        let mut add = |ty| self.add_member(wanted, ty, value.words(), value.numbers());
        match value.ty() {
            Type::Bool => format!("({} != 0u)", add("u32")),
            ty => add(ty.wgsl()),
        }
    }

    /// Adds a `Curve` or a `Gradient` of `count` keys.
    pub fn keyed(&mut self, wanted: &str, ty: &str, count: usize, vectors: &[[f32; 4]]) -> String {
        let first = self.keys.len();
        self.keys.extend(vectors);
        // A key begins with its place.
        let keys = vectors.as_flattened().chunks(4 * vectors.len() / count);
        let values = keys.flat_map(|key| &key[1..]).map(|&value| value.into());
        self.add_member(wanted, ty, &[first as u32, count as u32], values.collect())
    }

    /// The channels of a member, or those of its keys' values.
    pub fn numbers(&self, member: &str) -> Vec<f64> {
        self.numbers.get(member).cloned().unwrap_or_default()
    }

    /// A number that no other range of the emitter has.
    pub fn next_range(&mut self) -> usize {
        self.ranges += 1;
        self.ranges
    }

    fn add_member(&mut self, wanted: &str, ty: &str, words: &[u32], numbers: Vec<f64>) -> String {
        let mut name = wanted.to_owned();
        while self.numbers.contains_key(&name) {
            name = format!("{name}_{}", self.numbers.len());
        }
        self.numbers.insert(name.clone(), numbers);
        self.members.push((name.clone(), ty.into()));
        self.words.extend(words);
        self.words.resize(self.words.len().next_multiple_of(4), 0);
        format!("{FIELDS}.{name}")
    }

    fn key_vectors(&self) -> usize {
        self.keys.len().max(1).next_multiple_of(KEY_PAGE)
    }

    /// A thread copies the fields once, for all its particles, because a software device reads a
    /// buffer slowly.
    pub fn wgsl(&self) -> String {
        let mut uniforms = String::new();
        let mut copies = String::new();
        let mut loads = String::new();
        for (name, ty) in &self.members {
            uniforms += &format!("    @align(16) {name}: {ty},\n");
            copies += &member(name, ty);
            loads += &format!("    fx_fields.{name} = fx_constants.{name};\n");
        }
        uniforms += &format!(
            "    @align(16) keys: array<vec4f, {}>,\n",
            self.key_vectors()
        );
        let place = format!("@group(FX_GROUP) @binding({FX_CONSTANTS_BINDING})");
        [
            format!("struct FxConstants {{\n{uniforms}}}\n\n"),
            format!("{place} var<uniform> fx_constants: FxConstants;\n\n"),
            private_struct("FxFields", FIELDS, &copies),
            function("fx_load_fields()", &loads),
        ]
        .concat()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = [
            bytemuck::cast_slice(&self.words),
            bytemuck::cast_slice(&self.keys),
        ]
        .concat();
        bytes.resize(4 * self.words.len() + 16 * self.key_vectors(), 0);
        bytes
    }
}
