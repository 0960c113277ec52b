//! Lays values out in an array of `vec4u` with no gaps.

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
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(types: &[Type]) -> impl Iterator<Item = (String, Type)> {
        ('a'..).map(String::from).zip(types.iter().copied())
    }

    fn places(packing: &Packing) -> Vec<(&str, usize)> {
        packing
            .values()
            .iter()
            .map(|value| (&*value.name, value.word))
            .collect()
    }

    #[test]
    fn scalars_fill_the_gaps_after_vectors() {
        let packing = Packing::new(values(&[Type::Float, Type::Uint, Type::Vec3, Type::Vec3]));
        assert_eq!(places(&packing), [("c", 0), ("a", 3), ("d", 4), ("b", 7)]);
        assert_eq!(packing.vectors(), 2);
    }

    #[test]
    fn values_straddle_vectors_and_leave_no_gap() {
        let packing = Packing::new(values(&[Type::Vec3; 4]));
        assert_eq!(places(&packing), [("a", 0), ("b", 3), ("c", 6), ("d", 9)]);
        assert_eq!(packing.vectors(), 3);
    }

    #[test]
    fn later_values_leave_the_earlier_in_place() {
        let mut packing = Packing::new([("first".into(), Type::Float)]);
        packing.extend(values(&[Type::Vec4, Type::Vec3]));
        assert_eq!(places(&packing), [("first", 0), ("b", 1), ("a", 4)]);
    }
}
