//! A set of attributes.

use std::collections::BTreeSet;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::attribute::AttributeId;

/// Some of an effect's attributes. It yields them in the order in which slots are laid out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AttributeSet(BTreeSet<AttributeId>);

impl AttributeSet {
    pub fn contains(&self, id: AttributeId) -> bool {
        self.0.contains(&id)
    }

    pub fn insert(&mut self, id: AttributeId) {
        self.0.insert(id);
    }

    pub fn remove(&mut self, id: AttributeId) {
        self.0.remove(&id);
    }

    pub fn iter(&self) -> impl Iterator<Item = AttributeId> {
        self.0.iter().copied()
    }
}

impl<const N: usize> From<[AttributeId; N]> for AttributeSet {
    fn from(ids: [AttributeId; N]) -> Self {
        Self(ids.into())
    }
}

impl FromIterator<AttributeId> for AttributeSet {
    fn from_iter<I: IntoIterator<Item = AttributeId>>(ids: I) -> Self {
        Self(ids.into_iter().collect())
    }
}

impl Extend<AttributeId> for AttributeSet {
    fn extend<I: IntoIterator<Item = AttributeId>>(&mut self, ids: I) {
        self.0.extend(ids);
    }
}

impl BitOrAssign<&Self> for AttributeSet {
    fn bitor_assign(&mut self, other: &Self) {
        self.extend(other.iter());
    }
}

impl BitOr for &AttributeSet {
    type Output = AttributeSet;

    fn bitor(self, other: Self) -> AttributeSet {
        AttributeSet(&self.0 | &other.0)
    }
}

impl BitAnd for &AttributeSet {
    type Output = AttributeSet;

    fn bitand(self, other: Self) -> AttributeSet {
        AttributeSet(&self.0 & &other.0)
    }
}

impl Sub for &AttributeSet {
    type Output = AttributeSet;

    fn sub(self, other: Self) -> AttributeSet {
        AttributeSet(&self.0 - &other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::AttributeId::{Custom, Internal, Standard, Tiling};
    use super::*;

    #[test]
    fn custom_attributes_come_between_the_standard_and_the_internal_ones() {
        let set = AttributeSet::from([Tiling(0), Internal(0), Custom(700), Standard(9)]);
        let order: Vec<_> = set.iter().collect();
        assert_eq!(order, [Standard(9), Custom(700), Internal(0), Tiling(0)]);
    }

    #[test]
    fn sets_combine() {
        let a = AttributeSet::from([Standard(0), Custom(0)]);
        let b = AttributeSet::from([Custom(0), Internal(0)]);
        assert_eq!(&a | &b, [Standard(0), Custom(0), Internal(0)].into());
        assert_eq!(&a & &b, [Custom(0)].into());
        assert_eq!(&a - &b, [Standard(0)].into());
    }
}
