//! The standard attributes, and those that the engine keeps for itself.

use emberwake_effect::{Literal, Variable, limits};

use crate::check::outputs::tiling_attribute;

/// How an attribute changes between the instance's space and the world's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spatial {
    /// It does not.
    No,
    /// By the whole transform.
    Point,
    /// By the rotation and scale.
    Vector,
    /// By the rotation.
    Direction,
}

/// A value that every particle has.
#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    /// Its name in WGSL.
    pub name: String,
    /// Its value until a block writes it, which also gives its type.
    pub default: Literal,
    /// How it changes between spaces.
    pub spatial: Spatial,
    /// Whether only the engine writes it.
    pub is_read_only: bool,
    /// What it means.
    pub doc: String,
}

impl Attribute {
    fn new(name: &str, default: impl Into<Literal>, doc: &str) -> Self {
        Self {
            name: name.into(),
            default: default.into(),
            spatial: Spatial::No,
            is_read_only: false,
            doc: doc.into(),
        }
    }

    fn spatial(self, spatial: Spatial) -> Self {
        Self { spatial, ..self }
    }

    fn read_only(self) -> Self {
        Self {
            is_read_only: true,
            ..self
        }
    }

    pub(crate) fn custom(variable: &Variable) -> Self {
        Self::new(&variable.name, variable.default, &variable.doc)
    }
}

/// The attributes that every effect has.
pub fn standard_attributes() -> Vec<Attribute> {
    use Spatial::{Direction, Point, Vector};
    let new = Attribute::new;
    let zero: Literal = [0.0; 3].into();
    let ones: Literal = [1.0; 3].into();
    vec![
        new("position", zero, "Where it is").spatial(Point),
        new("velocity", zero, "Units per second").spatial(Vector),
        new("age", 0.0.into(), "Seconds since its birth"),
        new(
            "lifetime",
            0.0.into(),
            "The age at which it dies. If nothing writes this, it never does",
        ),
        new("alive", true.into(), "`false` kills it"),
        new("size", 0.1.into(), "Its full width"),
        new("mass", 1.0.into(), "Divides forces and drag"),
        new(
            "direction",
            [0.0, 0.0, 1.0].into(),
            "Written by every shape block",
        )
        .spatial(Direction),
        new(
            "angle",
            zero,
            "Euler angles in degrees: Z acts first, then X, then Y",
        ),
        new("angular_velocity", zero, "Degrees per second"),
        new(
            "old_position",
            zero,
            "Its position when the last update began",
        )
        .spatial(Point),
        new(
            "target_position",
            zero,
            "The far end of a line, or a place to steer for",
        )
        .spatial(Point),
        new(
            "color",
            ones,
            "Linear colour; above 1 is brighter than white",
        ),
        new("alpha", 1.0.into(), "Opacity"),
        new("scale", ones, "Multiplies `size` along each axis"),
        new(
            "pivot",
            zero,
            "The point of its unit box that lies at `position`",
        ),
        new(
            "tex_index",
            0.0.into(),
            "The flipbook frame; 0 is the top left",
        ),
        new("axis_x", [1.0, 0.0, 0.0].into(), "Its right").spatial(Direction),
        new("axis_y", [0.0, 1.0, 0.0].into(), "Its up").spatial(Direction),
        new("axis_z", [0.0, 0.0, 1.0].into(), "Its front").spatial(Direction),
        new(
            "hit_normal",
            zero,
            "The normal of the surface that it last hit",
        )
        .spatial(Direction),
        new(
            "simulated_frame_fraction",
            0.0.into(),
            "The part of this step through which it has already moved",
        ),
        new(
            "particle_id",
            0u32.into(),
            "Counts the births of its emitter in its instance, from 0",
        )
        .read_only(),
        new("seed", 0u32.into(), "A random number of its own").read_only(),
        new(
            "spawn_count",
            0.0.into(),
            "The births that its event asked for in its step",
        )
        .read_only(),
        new("spawn_time", 0.0.into(), "The loop's time at its birth").read_only(),
        new(
            "particle_index_in_strip",
            0u32.into(),
            "Its rib, or its place from a strip's oldest point",
        )
        .read_only(),
    ]
}

/// What a pool with trails stores beside their points.
pub(crate) const TRAIL_ATTRIBUTES: [&str; 3] =
    ["fx_trail_newest", "fx_trail_since", "fx_trail_gone"];

/// Attributes that effects cannot name. They are stored by the same rules as the others.
pub(crate) fn internal_attributes() -> Vec<Attribute> {
    let tiling = |index: usize| {
        Attribute::new(
            &tiling_attribute(index),
            [0.0; 2],
            "An output's tiling size",
        )
    };
    [
        Attribute::new(
            "fx_travelled",
            0.0,
            "The length of its path before this update",
        ),
        Attribute::new(
            "fx_triggers",
            0u32,
            "A bit for each trigger that it touched in the last step",
        ),
        Attribute::new(
            "fx_trail_newest",
            0u32,
            "The number of its trail's newest point",
        ),
        Attribute::new(
            "fx_trail_since",
            0.0,
            "Seconds from that point to the trail's head",
        ),
        Attribute::new("fx_trail_gone", 0.0, "Seconds since its death"),
    ]
    .into_iter()
    .chain((0..limits::OUTPUTS).map(tiling))
    .collect()
}
