//! Bounds on what an output's blocks can make of a particle's place and size.
//!
//! With them a view can tell from a box around the particles that an instance is out of sight,
//! without running those blocks. A bound may be loose or missing, but never too small.

pub(crate) mod magnitude;
mod operations;
mod walk;

use self::magnitude::{Amount, Anchor, Factor, Magnitude, Product};
use self::walk::Walk;
use super::constants::{Constants, FIELDS};
use super::scope::Scope;
use super::tree::Tree;
use crate::library::attribute::AttributeId as Id;
use crate::library::attribute_set::AttributeSet;
use crate::library::names::PARAMS;

/// The attributes that the simulation keeps a box around, where an output reads them.
pub(crate) const MEASURED_POINTS: [Id; 3] = [Id::POSITION, Id::OLD_POSITION, Id::TARGET_POSITION];

/// What is known of a particle after an output's blocks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Geometry {
    pub position: Amount,
    pub target_position: Amount,
    /// `size` times `scale`.
    pub extent: Magnitude,
    pub pivot: Magnitude,
    /// The largest of the three.
    pub axes: Magnitude,
    /// The larger of the offsets of a beam's ends.
    pub end_offset: Magnitude,
}

/// What the outputs of one emitter have in common.
pub(super) struct Surveyor<'a> {
    pub scope: &'a Scope,
    pub constants: &'a Constants,
    pub tree: &'a Tree,
    pub user_bytes: usize,
    pub is_world_space: bool,
    /// The attributes that init and update write.
    pub written: AttributeSet,
}

impl Surveyor<'_> {
    /// `function` is the name of the output's context.
    pub fn survey(&self, function: &str) -> Option<Geometry> {
        let mut functions = self.tree.module.functions.iter();
        let (handle, _) = functions.find(|(_, it)| it.name.as_deref() == Some(function))?;
        let initial = |name: &str, member: Option<&str>| self.initial(name, member);
        let mut walk = Walk::new(self.tree, self.user_bytes, self.is_world_space, &initial);
        walk.run(handle);

        let sizes = &walk.stretched_sizes;
        let size = |name| without_sizes(&walk.read(name).size(), sizes);
        let point = |name| {
            let Amount { anchor, bound } = walk.read(name);
            let bound = without_sizes(&bound, sizes);
            Amount { anchor, bound }
        };
        let extent = walk.read("size").size() * walk.read("scale").size();
        Some(Geometry {
            position: point("position"),
            target_position: point("target_position"),
            extent: without_sizes(&extent.substitute(cancelled), sizes),
            pivot: size("pivot"),
            axes: size("axis_x").max(size("axis_y")).max(size("axis_z")),
            end_offset: size("fx_source_offset").max(size("fx_target_offset")),
        })
    }

    fn initial(&self, variable: &str, member: Option<&str>) -> Amount {
        if let Some(id) = self.scope.attributes.find(variable) {
            return self.attribute(id);
        }
        match (variable, member) {
            (PARAMS, Some(name)) => Factor::Param(name.into()).into(),
            (FIELDS, Some(name)) => Magnitude::of_numbers(self.constants.numbers(name)).into(),
            ("camera", Some("right" | "up" | "back")) | ("strip_fraction", _) => 1.0.into(),
            ("fx_source_offset" | "fx_target_offset", _) => 0.0.into(),
            _ => Amount::default(),
        }
    }

    fn attribute(&self, id: Id) -> Amount {
        // The engine never writes these by itself.
        const SHAPE: [Id; 6] = [
            Id::SIZE,
            Id::SCALE,
            Id::PIVOT,
            Id::AXIS_X,
            Id::AXIS_Y,
            Id::AXIS_Z,
        ];
        if MEASURED_POINTS.contains(&id) {
            Amount {
                anchor: Some(Anchor::Whole),
                bound: 0.0.into(),
            }
        } else if SHAPE.contains(&id) && !self.written.contains(id) {
            Magnitude::of_numbers(self.scope.attributes[id].default.numbers()).into()
        } else {
            Factor::Attribute(id).into()
        }
    }
}

/// `product`, less each size that it has together with its inverse.
fn cancelled(product: &Product) -> Magnitude {
    let mut left = product.clone();
    for factor in product {
        if let Factor::PerSize(number) = *factor
            && let Some(size) = left.iter().position(|it| *it == Factor::Size(number))
        {
            left.remove(size);
            left.extract_if(.., |it| it == factor).next();
        }
    }
    Magnitude::term(left, 1.0)
}

/// `bound`, with the bounds on the stretched `sizes` in place of their names.
fn without_sizes(bound: &Magnitude, sizes: &[Magnitude]) -> Magnitude {
    bound.substitute(|product| {
        product
            .iter()
            .fold(1.0.into(), |so_far, factor| match *factor {
                Factor::Size(number) => so_far * without_sizes(&sizes[number], sizes),
                Factor::PerSize(_) => Magnitude::UNBOUNDED,
                _ => so_far * factor.clone(),
            })
    })
}
