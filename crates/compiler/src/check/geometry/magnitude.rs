//! Upper bounds on the size of a value, in terms of what is known only at run time.

use std::collections::BTreeMap;
use std::ops::{Add, Mul};

use crate::library::attribute::AttributeId;

/// Past these a bound is given up, which keeps the work on any code small.
const MOST_TERMS: usize = 32;
const MOST_FACTORS: usize = 8;

/// A number that is never negative. Of a vector it is the largest channel's size.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Factor {
    /// An attribute, as the particle's slot has it.
    Attribute(AttributeId),
    Param(String),
    /// The largest of the particle's measured points.
    Place,
    /// The particle's `size` at the stretch of this number, and its inverse.
    Size(usize),
    PerSize(usize),
    /// 1, in a term which the instance's scale does not multiply.
    Unscaled,
}

/// Sorted.
pub(crate) type Product = Vec<Factor>;

/// A sum of products that no channel of a value exceeds in size. `None` if there is no such bound.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Magnitude(Option<BTreeMap<Product, f32>>);

impl From<f32> for Magnitude {
    fn from(number: f32) -> Self {
        Self::term(Vec::new(), number.abs())
    }
}

impl From<Factor> for Magnitude {
    fn from(factor: Factor) -> Self {
        Self::term(vec![factor], 1.0)
    }
}

impl Magnitude {
    pub const UNBOUNDED: Self = Self(None);

    pub fn term(product: Product, coefficient: f32) -> Self {
        Self(Some(BTreeMap::from([(product, coefficient)])))
    }

    /// The bound on the largest of `numbers`.
    pub fn of_numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        (numbers.into_iter().map(f64::abs).fold(0.0, f64::max) as f32).into()
    }

    pub fn terms(&self) -> Option<&BTreeMap<Product, f32>> {
        self.0.as_ref()
    }

    /// The bound, if it is a plain number.
    pub fn number(&self) -> Option<f32> {
        let terms = self.terms().filter(|terms| terms.len() == 1)?;
        terms.get(&Product::new()).copied()
    }

    /// A bound on both.
    pub fn max(self, other: Self) -> Self {
        self.join(other, f32::max)
    }

    /// The same, with what `replace` makes of each product in its place.
    pub fn substitute(&self, replace: impl Fn(&Product) -> Self) -> Self {
        let Some(terms) = self.terms() else {
            return Self::UNBOUNDED;
        };
        let replaced = terms.iter();
        replaced.fold(0.0.into(), |sum, (product, &coefficient)| {
            sum + replace(product) * coefficient
        })
    }

    fn join(self, other: Self, combine: fn(f32, f32) -> f32) -> Self {
        let (Some(mut terms), Some(others)) = (self.0, other.0) else {
            return Self::UNBOUNDED;
        };
        for (product, coefficient) in others {
            let own = terms.entry(product).or_default();
            *own = combine(*own, coefficient);
        }
        let is_small = terms.len() <= MOST_TERMS && terms.values().all(|it| it.is_finite());
        Self(is_small.then_some(terms))
    }
}

impl<T: Into<Self>> Add<T> for Magnitude {
    type Output = Self;

    fn add(self, other: T) -> Self {
        self.join(other.into(), f32::add)
    }
}

impl<T: Into<Self>> Mul<T> for Magnitude {
    type Output = Self;

    fn mul(self, other: T) -> Self {
        let (Some(terms), Some(others)) = (self.0, other.into().0) else {
            return Self::UNBOUNDED;
        };
        let mut sum = Self(Some(BTreeMap::new()));
        for (first, coefficient) in &terms {
            for (second, other) in &others {
                let mut product = [first.as_slice(), second].concat();
                product.sort();
                if product.len() > MOST_FACTORS {
                    return Self::UNBOUNDED;
                }
                sum = sum + Self::term(product, coefficient * other);
            }
        }
        sum
    }
}

/// What is known of a value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Amount {
    /// If set, the value is one of the particle's measured points plus something within `bound`.
    /// So a small move of a particle that is far from the origin still has a small bound.
    pub anchor: Option<Anchor>,
    pub bound: Magnitude,
}

/// The part of a point that a value follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Whole,
    Channel(u32),
}

impl<T: Into<Magnitude>> From<T> for Amount {
    fn from(bound: T) -> Self {
        Self {
            anchor: None,
            bound: bound.into(),
        }
    }
}

impl Amount {
    /// The bound on the value itself.
    pub fn size(&self) -> Magnitude {
        match self.anchor {
            Some(_) => self.bound.clone() + Factor::Place,
            None => self.bound.clone(),
        }
    }

    /// The bound on its difference from that part of a measured point.
    pub fn offset(&self, anchor: Anchor) -> Magnitude {
        if self.anchor == Some(anchor) {
            return self.bound.clone();
        }
        self.size() + Factor::Place
    }

    /// One of its channels, members or elements. `None` if that is chosen at run time.
    pub fn part(&self, index: Option<u32>) -> Self {
        match (self.anchor, index) {
            (Some(Anchor::Whole), Some(channel)) => Self {
                anchor: Some(Anchor::Channel(channel)),
                bound: self.bound.clone(),
            },
            _ => self.size().into(),
        }
    }

    /// What is known once `value` may have replaced it, or its channel `index`.
    pub fn or(&self, value: &Self, index: Option<u32>) -> Self {
        let bound = match (self.anchor, index) {
            (None, _) => value.size(),
            (Some(Anchor::Whole), Some(channel)) => value.offset(Anchor::Channel(channel)),
            (Some(anchor), _) => value.offset(anchor),
        };
        Self {
            anchor: self.anchor,
            bound: self.bound.clone().max(bound),
        }
    }
}
