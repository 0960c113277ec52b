//! An attribute, and the handle by which the compiler refers to one.

use emberwake_effect::{Literal, Type};

/// Stands for one of an effect's attributes. Handles sort in the order in which slots are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AttributeId {
    Standard(u8),
    /// One that the effect declares.
    Custom(u32),
    Internal(u8),
    /// The tiling size that the output of this number fixes at birth.
    Tiling(u8),
}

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

bitflags::bitflags! {
    /// The ways in which the engine treats an attribute specially.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Flags: u16 {
        /// Only the engine writes it.
        const READ_ONLY = 1;
        /// Effects cannot name it.
        const INTERNAL = 1 << 1;
        /// The block `clone` leaves it out.
        const NOT_CLONED = 1 << 2;
        /// The kernels work it out from something else, so reading it takes no memory.
        const DERIVED = 1 << 3;
        /// The kernel sets it before every update, so only an output needs it from memory.
        const SET_BEFORE_UPDATE = 1 << 4;
        /// The kernel changes it on every step, whatever the blocks do.
        const KERNEL_CHANGES = 1 << 5;
        /// Every pool that has trails stores it.
        const TRAIL = 1 << 6;
        /// Even its default is meant in the instance's space, and so is taken to the world's.
        const LOCAL_DEFAULT = 1 << 7;
        /// It came after the first format, so an effect may have its name for something else.
        const HIDEABLE = 1 << 8;
    }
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
    /// What it means.
    pub doc: String,
    pub(crate) flags: Flags,
}

impl Attribute {
    pub(crate) fn new(name: &str, default: impl Into<Literal>, doc: &str) -> Self {
        Self {
            name: name.into(),
            default: default.into(),
            spatial: Spatial::No,
            doc: doc.into(),
            flags: Flags::empty(),
        }
    }

    pub(crate) fn spatial(self, spatial: Spatial) -> Self {
        Self { spatial, ..self }
    }

    pub(crate) fn with(mut self, flags: Flags) -> Self {
        self.flags |= flags;
        self
    }

    /// Whether only the engine writes it.
    pub fn is_read_only(&self) -> bool {
        self.flags.contains(Flags::READ_ONLY)
    }

    /// Its type.
    pub fn ty(&self) -> Type {
        self.default.ty()
    }
}
