//! Lays values out in an array of `vec4u` with no gaps, and writes the WGSL that moves them in and
//! out.

use emberwake_effect::{Literal, Type};

/// One value of a [`Packing`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// The index of its first 32-bit word. It may run on into the next vector.
    pub word: usize,
}

/// Where values lie in a run of 16-byte vectors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Packing {
    values: Vec<Packed>,
    words: usize,
}

impl Packing {
    pub(crate) fn new(values: impl IntoIterator<Item = (String, Type)>) -> Self {
        let mut packing = Self::default();
        packing.extend(values);
        packing
    }

    /// Adds values after those already there. The widest that fits the open vector goes next, so
    /// that few straddle.
    pub(crate) fn extend(&mut self, values: impl IntoIterator<Item = (String, Type)>) {
        let mut left: Vec<(String, Type)> = values.into_iter().collect();
        left.sort_by_key(|(_, ty)| std::cmp::Reverse(ty.words()));
        while !left.is_empty() {
            let room = 4 - self.words % 4;
            let next = left
                .iter()
                .position(|(_, ty)| ty.words().min(4) <= room)
                .unwrap_or(0);
            let (name, ty) = left.remove(next);
            self.values.push(Packed {
                name,
                ty,
                word: self.words,
            });
            self.words += ty.words();
        }
    }

    /// The values, in the order of their words.
    pub fn values(&self) -> &[Packed] {
        &self.values
    }

    /// The value called `name`.
    pub fn find(&self, name: &str) -> Option<&Packed> {
        self.values.iter().find(|value| value.name == name)
    }

    /// The vectors that they take.
    pub fn vectors(&self) -> usize {
        self.words.div_ceil(4)
    }

    /// Statements that set each value, as `prefix` and its name, from the vectors that `load`
    /// fetches.
    pub(crate) fn unpack(&self, prefix: &str, load: impl Fn(usize) -> String) -> String {
        let fetches = (0..self.vectors())
            .map(|vector| format!("    let fx_{vector}: vec4u = {};\n", load(vector)));
        fetches
            .chain(
                self.values
                    .iter()
                    .map(|value| format!("    {prefix}{} = {};\n", value.name, value.unpacked())),
            )
            .collect()
    }

    /// The expression for one vector, from values that are called `prefix` and their names.
    pub(crate) fn pack(&self, prefix: &str, vector: usize) -> String {
        let mut parts = Vec::new();
        for value in &self.values {
            let name = format!("{prefix}{}", value.name);
            let inside: Vec<usize> = (0..value.ty.words())
                .filter(|index| (value.word + index) / 4 == vector)
                .collect();
            parts.extend(match value.ty {
                _ if inside.is_empty() => Vec::new(),
                Type::Uint => vec![name],
                Type::Bool => vec![format!("u32({name})")],
                Type::Float | Type::Int => vec![format!("bitcast<u32>({name})")],
                Type::Matrix => inside
                    .iter()
                    .map(|index| format!("bitcast<u32>({name}[{}][{}])", index / 4, index % 4))
                    .collect(),
                _ if inside.len() == value.ty.words() => {
                    vec![format!("bitcast<vec{}u>({name})", inside.len())]
                }
                _ => inside
                    .iter()
                    .map(|index| format!("bitcast<u32>({name}[{index}])"))
                    .collect(),
            });
        }
        parts.extend((self.words..4 * (vector + 1)).map(|_| "0u".to_owned()));
        format!("vec4u({})", parts.join(", "))
    }
}

impl Packed {
    /// Writes `value`, which must be of this type, into the words of a whole packing.
    pub fn write(&self, words: &mut [u32], value: &Literal) {
        words[self.word..self.word + self.ty.words()].copy_from_slice(value.words());
    }

    /// Reads it from the words of a whole packing.
    pub fn read(&self, words: &[u32]) -> Literal {
        Literal::from_words(self.ty, &words[self.word..])
    }

    fn unpacked(&self) -> String {
        let (vector, first, end) = (self.word / 4, self.word % 4, self.word + self.ty.words());
        let channels = "xyzw"
            .get(first..first + self.ty.words())
            .unwrap_or_default();
        match self.ty {
            Type::Uint => format!("fx_{vector}.{channels}"),
            Type::Bool => format!("fx_{vector}.{channels} != 0u"),
            ty if !channels.is_empty() => format!("bitcast<{}>(fx_{vector}.{channels})", ty.wgsl()),
            ty => {
                let scalar = |word: usize| format!("bitcast<f32>(fx_{}[{}])", word / 4, word % 4);
                format!(
                    "{}({})",
                    ty.wgsl(),
                    (self.word..end)
                        .map(scalar)
                        .collect::<Vec<String>>()
                        .join(", ")
                )
            }
        }
    }
}
