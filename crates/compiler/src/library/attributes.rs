//! The attributes of an effect: the standard ones, its own, and those that the engine keeps for
//! itself.

use std::collections::HashMap;
use std::ops::Index;
use std::sync::LazyLock;

use emberwake_effect::{Literal, Type, Variable, limits};

use super::attribute::Spatial::{Direction, Point, Vector};
use super::attribute::{Attribute, AttributeId, Flags};
use super::attribute_set::AttributeSet;

/// Declares a table of attributes, and a constant [`AttributeId`] for each of its rows.
macro_rules! table {
    ($table:ident: $kind:ident { $($id:ident = $attribute:expr;)* }) => {
        static $table: LazyLock<Vec<Attribute>> = LazyLock::new(|| vec![$($attribute),*]);

        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum $kind { $($id),* }

        #[allow(dead_code, reason = "the compiler has no rule of its own for most attributes")]
        impl AttributeId {
            $(pub const $id: Self = Self::$kind($kind::$id as u8);)*
        }
    };
}

table!(STANDARD: Standard {
    POSITION = new("position", ZERO, "Where it is").spatial(Point);
    VELOCITY = new("velocity", ZERO, "Units per second").spatial(Vector);
    AGE = new("age", 0.0, "Seconds since its birth");
    LIFETIME =
        new("lifetime", 0.0, "The age at which it dies. If nothing writes this, it never does");
    ALIVE = new("alive", true, "`false` kills it").with(Flags::DERIVED | Flags::NOT_CLONED);
    SIZE = new("size", 0.1, "Its full width");
    MASS = new("mass", 1.0, "Divides forces and drag");
    DIRECTION = new("direction", [0.0, 0.0, 1.0], "Written by every shape block")
        .spatial(Direction)
        .with(Flags::LOCAL_DEFAULT);
    ANGLE = new("angle", ZERO, "Euler angles in degrees: Z acts first, then X, then Y");
    ANGULAR_VELOCITY = new("angular_velocity", ZERO, "Degrees per second");
    OLD_POSITION = new("old_position", ZERO, "Its position when the last update began")
        .spatial(Point)
        .with(Flags::SET_BEFORE_UPDATE);
    TARGET_POSITION = new("target_position", ZERO, "The far end of a line, or a place to steer for")
        .spatial(Point)
        .with(Flags::LOCAL_DEFAULT);
    COLOR = new("color", [1.0; 3], "Linear colour; above 1 is brighter than white");
    ALPHA = new("alpha", 1.0, "Opacity");
    SCALE = new("scale", [1.0; 3], "Multiplies `size` along each axis");
    PIVOT = new("pivot", ZERO, "The point of its unit box that lies at `position`");
    TEX_INDEX = new("tex_index", 0.0, "The flipbook frame; 0 is the top left");
    AXIS_X = new("axis_x", [1.0, 0.0, 0.0], "Its right").spatial(Direction);
    AXIS_Y = new("axis_y", [0.0, 1.0, 0.0], "Its up").spatial(Direction);
    AXIS_Z = new("axis_z", [0.0, 0.0, 1.0], "Its front").spatial(Direction);
    HIT_NORMAL = new("hit_normal", ZERO, "The normal of the surface that it last hit")
        .spatial(Direction);
    SIMULATED_FRAME_FRACTION = new(
        "simulated_frame_fraction",
        0.0,
        "The part of this step through which it has already moved",
    )
    .with(Flags::SET_BEFORE_UPDATE | Flags::KERNEL_CHANGES | Flags::NOT_CLONED);
    PARTICLE_ID =
        new("particle_id", 0u32, "Counts the births of its emitter in its instance, from 0")
            .with(Flags::READ_ONLY);
    SEED = new("seed", 0u32, "A random number of its own").with(Flags::READ_ONLY | Flags::DERIVED);
    SPAWN_COUNT = new("spawn_count", 0.0, "The births that its event asked for in its step")
        .with(Flags::READ_ONLY);
    SPAWN_TIME = new("spawn_time", 0.0, "The loop's time at its birth").with(Flags::READ_ONLY);
    PARTICLE_INDEX_IN_STRIP =
        new("particle_index_in_strip", 0u32, "Its rib, or its place from a strip's oldest point")
            .with(Flags::READ_ONLY | Flags::DERIVED | Flags::KERNEL_CHANGES);
    STRIP_ID = new(
        "strip_id",
        0u32,
        "A ribbon joins only points that have the same. By default it changes at a teleport, a \
         stop or a loop's delay, and from parent to parent",
    )
    .with(Flags::NOT_CLONED | Flags::HIDEABLE);
});

table!(INTERNAL: Internal {
    TRAVELLED = internal("fx_travelled", 0.0, "The length of its path before this update")
        .with(Flags::KERNEL_CHANGES);
    STRIP = internal("fx_strip", 0u32, "The strip of a ribbon that it belongs to");
    BIRTH_KEY = internal("fx_birth_key", 0u32, "What a listener's particle has its seed from")
        .with(Flags::READ_ONLY);
    EARLIER_IMPACTS = internal("fx_earlier_impacts", 0u32, "Its impacts before this step")
        .with(Flags::KERNEL_CHANGES);
    SUMS = internal("fx_sums", [0.0; 4], "The integral of each of its listeners' changing rates")
        .with(Flags::KERNEL_CHANGES);
    LIVED = internal("fx_lived", 0.0, "The seconds of the last step that came after its birth")
        .with(Flags::KERNEL_CHANGES);
    TRIGGERS =
        internal("fx_triggers", 0u32, "A bit for each trigger that it touched in the last step");
    TRAIL_NEWEST = internal("fx_trail_newest", 0u32, "The number of its trail's newest point")
        .with(Flags::TRAIL | Flags::KERNEL_CHANGES);
    TRAIL_SINCE = internal("fx_trail_since", 0.0, "Seconds from that point to the trail's head")
        .with(Flags::TRAIL | Flags::KERNEL_CHANGES);
    TRAIL_GONE = internal("fx_trail_gone", 0.0, "Seconds since its death")
        .with(Flags::TRAIL | Flags::KERNEL_CHANGES);
});

static TILING: LazyLock<Vec<Attribute>> = LazyLock::new(|| {
    (0..limits::OUTPUTS)
        .map(|output| internal(&tiling_name(output), [0.0; 2], "An output's tiling size"))
        .collect()
});

/// The handles of all attributes but an effect's own.
static BY_NAME: LazyLock<HashMap<String, AttributeId>> = LazyLock::new(|| {
    let built_in = Attributes::default();
    built_in
        .iter()
        .map(|(id, attribute)| (attribute.name.clone(), id))
        .collect()
});

const ZERO: [f32; 3] = [0.0; 3];

fn new(name: &str, default: impl Into<Literal>, doc: &str) -> Attribute {
    Attribute::new(name, default, doc)
}

fn internal(name: &str, default: impl Into<Literal>, doc: &str) -> Attribute {
    new(name, default, doc).with(Flags::INTERNAL | Flags::NOT_CLONED)
}

/// The name of the attribute that holds the tiling size of output number `output`.
pub(crate) fn tiling_name(output: usize) -> String {
    format!("fx_birth_tiling_{output}")
}

/// The attributes that every effect has.
pub fn standard_attributes() -> Vec<Attribute> {
    STANDARD.clone()
}

/// All attributes of one effect. The default has none of its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attributes {
    custom: Vec<Attribute>,
    /// The standard ones whose names the effect has taken.
    hidden: Vec<AttributeId>,
}

impl Attributes {
    pub fn declare(&mut self, variable: &Variable) {
        self.custom
            .push(new(&variable.name, variable.default, &variable.doc));
    }

    /// Gives up a standard attribute, if it is called `name` and an effect may take that name.
    pub fn give_up(&mut self, name: &str) {
        let id = self.find(name);
        self.hidden
            .extend(id.filter(|&id| self[id].flags.contains(Flags::HIDEABLE)));
    }

    pub fn has(&self, id: AttributeId) -> bool {
        !self.hidden.contains(&id)
    }

    /// Each with its handle, in the order of the handles.
    pub fn iter(&self) -> impl Iterator<Item = (AttributeId, &Attribute)> + Clone {
        let standard = (0..).map(AttributeId::Standard).zip(&*STANDARD);
        let custom = (0..).map(AttributeId::Custom).zip(&self.custom);
        let internal = (0..).map(AttributeId::Internal).zip(&*INTERNAL);
        let tiling = (0..).map(AttributeId::Tiling).zip(&*TILING);
        standard
            .filter(|&(id, _)| self.has(id))
            .chain(custom)
            .chain(internal)
            .chain(tiling)
    }

    /// Those that an effect can name.
    pub fn public(&self) -> impl Iterator<Item = &Attribute> + Clone {
        let all = self.iter().map(|(_, attribute)| attribute);
        all.filter(|attribute| !attribute.flags.contains(Flags::INTERNAL))
    }

    pub fn find(&self, name: &str) -> Option<AttributeId> {
        if let Some(&id) = BY_NAME.get(name).filter(|&&id| self.has(id)) {
            return Some(id);
        }
        let row = self.custom.iter().position(|custom| custom.name == name)?;
        Some(AttributeId::Custom(row as u32))
    }

    /// The attributes among `names`. Other names are passed over.
    pub fn named(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> AttributeSet {
        names
            .into_iter()
            .filter_map(|name| self.find(name.as_ref()))
            .collect()
    }

    /// Those that have any of `flags`.
    pub fn flagged(&self, flags: Flags) -> AttributeSet {
        let flagged = self
            .iter()
            .filter(|(_, attribute)| attribute.flags.intersects(flags));
        flagged.map(|(id, _)| id).collect()
    }

    pub fn of(&self, set: &AttributeSet) -> impl Iterator<Item = &Attribute> {
        set.iter().map(|id| &self[id])
    }

    /// The name, after `prefix`, and the type of each attribute of `set`.
    pub fn values(&self, prefix: &str, set: &AttributeSet) -> Vec<(String, Type)> {
        self.of(set)
            .map(|attribute| (format!("{prefix}{}", attribute.name), attribute.ty()))
            .collect()
    }
}

impl Index<AttributeId> for Attributes {
    type Output = Attribute;

    fn index(&self, id: AttributeId) -> &Attribute {
        match id {
            AttributeId::Standard(row) => &STANDARD[usize::from(row)],
            AttributeId::Custom(row) => &self.custom[row as usize],
            AttributeId::Internal(row) => &INTERNAL[usize::from(row)],
            AttributeId::Tiling(row) => &TILING[usize::from(row)],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handles_names_and_order_agree() {
        let attributes = Attributes::default();
        assert_eq!(attributes[AttributeId::HIT_NORMAL].name, "hit_normal");
        assert_eq!(attributes[AttributeId::TRAIL_GONE].name, "fx_trail_gone");
        assert!(attributes.iter().map(|(id, _)| id).is_sorted());
        for (id, attribute) in attributes.iter() {
            assert_eq!(attributes.find(&attribute.name), Some(id));
            assert_eq!(&attributes[id], attribute);
        }
    }
}
