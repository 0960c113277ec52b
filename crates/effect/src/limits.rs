//! The sizes past which an effect is refused. They lie well above real use, and bound the time and
//! memory that a bad file can take.

/// One row of the manual's table of limits.
pub(crate) struct Limit {
    pub name: &'static str,
    pub value: u64,
    /// The lines of its comment. The manual shows the first paragraph.
    pub doc: &'static [&'static str],
}

/// Declares each limit as a constant, and lists them in [`ALL`]. A name that ends in `_BYTES` is
/// shown in binary units.
macro_rules! limits {
    ($($(#[doc = $doc:literal])+ $name:ident: $ty:ty = $value:expr;)+) => {
        $($(#[doc = $doc])+ pub const $name: $ty = $value;)+

        pub(crate) const ALL: &[Limit] = &[$(Limit {
            name: stringify!($name),
            value: $name as u64,
            doc: &[$($doc),+],
        }),+];
    };
}

limits! {
    /// An effect file, or a WGSL file that it uses.
    TEXT_BYTES: usize = 1 << 20;
    /// Nesting of TOML lists and tables.
    ///
    /// The TOML parser sets it.
    TOML_NESTING: usize = 80;
    /// Files in `use`.
    USED_FILES: usize = 64;
    /// Emitters in an effect.
    ///
    /// An instance has one bit for each.
    EMITTERS: usize = 128;
    /// Blocks and statements, or keywords, in one list.
    LIST_ITEMS: usize = 256;
    /// Outputs of an emitter.
    OUTPUTS: usize = 16;
    /// Params of an effect, and as many custom attributes.
    VARIABLES: usize = 128;
    /// Keys in a curve or gradient.
    CURVE_KEYS: usize = 256;
    /// All fields and keys of an emitter.
    ///
    /// It is WebGPU's default limit on a uniform binding.
    FIELD_BYTES: usize = 64 << 10;
    /// Event blocks in an effect. `on_collision` counts twice.
    EVENT_CHANNELS: usize = 64;
    /// Names of host events in an effect.
    HOST_EVENTS: usize = 64;
    /// Colliders in an emitter.
    ///
    /// A particle has one bit for each.
    COLLIDERS: usize = 32;
    /// Meshes in an emitter's blocks, and as many 3D textures and distance functions.
    INPUTS: usize = 8;
    /// Points of a trail.
    TRAIL_POINTS: u32 = 1024;
    /// Frames along a side of a flipbook.
    FLIPBOOK_SIDE: u32 = 256;
    /// Depth of child effects.
    CHILD_DEPTH: usize = 8;
    /// Child effects below an effect, on all levels.
    CHILD_EFFECTS: usize = 256;
    /// Brackets open at once in WGSL.
    NESTING: usize = 32;
    /// Operators in one WGSL statement.
    OPERATORS: usize = 256;
    /// WGSL statements of an emitter, with those of the files in `use`.
    ///
    /// naga's time grows with their square.
    STATEMENTS: usize = 8192;
    /// Declarations in the files in `use`, with the custom attributes.
    DECLARATIONS: usize = 2048;
    /// `else` branches in one WGSL string or function.
    BRANCHES: usize = 64;
    /// Strings in a list that declare a name again.
    REDECLARATIONS: usize = 64;
    /// Local variables of one WGSL function, and any one value.
    ///
    /// WebGPU promises no more.
    LOCAL_BYTES: u32 = 8192;
    /// Operations in one context, with its calls inlined.
    OPERATIONS: usize = 200_000;
    /// An image or mesh file.
    ASSET_BYTES: usize = 256 << 20;
    /// Pixels along a side of an image.
    IMAGE_SIDE: u32 = 8192;
    /// Pixels along a side of a picture or sheet that the program writes.
    PICTURE_SIDE: u32 = 16384;
    /// Vertices of a mesh. It may have twice as many triangles.
    MESH_VERTICES: usize = 1 << 20;
    /// Numbers read from a mesh file, counted again for each node that uses them. A node, a
    /// primitive or an entry of its JSON counts as 64.
    MESH_NUMBERS: usize = 1 << 28;
    /// Decoded images and meshes of an effect.
    DECODED_BYTES: usize = 1 << 30;
    /// `capacity`. One instance must also fit one storage binding of the device.
    CAPACITY: u32 = 1 << 27;
    /// Instances in an engine, child effects included.
    INSTANCES: usize = 1 << 20;
    /// Room that the host can ask for, for one emitter's events in a frame. The rest are counted.
    RECEIVED_EVENTS: u32 = 1 << 20;
    /// Messages for one effect. The rest are left out.
    DIAGNOSTICS: usize = 100;
    /// Statements that are checked again to find an emitter's further mistakes. So an emitter of
    /// over 1,300 statements gets fewer messages.
    RECHECKED_STATEMENTS: usize = 16 * STATEMENTS;
}
