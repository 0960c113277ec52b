//! The sizes past which an effect is refused. They lie well above real use, and bound the time and
//! memory that a bad file can take.

/// Bytes in an effect file or a WGSL file that it uses.
pub const TEXT_BYTES: usize = 1 << 20;
/// Bytes in an image or a mesh file.
pub const ASSET_BYTES: usize = 256 << 20;
/// Vertices of a mesh. It may have twice as many triangles.
pub const MESH_VERTICES: usize = 1 << 20;
/// Bytes of decoded images and meshes past which an effect reads no more.
pub const DECODED_BYTES: usize = 1 << 30;
/// Pixels along one side of an image.
pub const IMAGE_SIDE: u32 = 8192;
/// Frames along one side of a flipbook.
pub const FLIPBOOK_SIDE: u32 = 256;
/// Points of a trail.
pub const TRAIL_POINTS: u32 = 1024;
/// WGSL files in `use`.
pub const USED_FILES: usize = 64;
/// Emitters in an effect. An instance has one bit for each.
pub const EMITTERS: usize = 128;
/// Blocks and statements in one list.
pub const LIST_ITEMS: usize = 256;
/// Collider blocks in one emitter. A particle has one bit for each.
pub const COLLIDERS: usize = 32;
/// Meshes that one emitter's shapes use, and also its 3D textures and its distance functions.
pub const INPUTS: usize = 8;
/// Events of one emitter that the host can receive in one frame.
pub const RECEIVED_EVENTS: u32 = 1 << 20;
/// Outputs of one emitter.
pub const OUTPUTS: usize = 16;
/// Params of an effect, and also its custom attributes.
pub const VARIABLES: usize = 128;
/// Keys in a curve or gradient.
pub const CURVE_KEYS: usize = 256;
/// Particles of one emitter in one instance.
pub const CAPACITY: u32 = 1 << 27;
/// Brackets open at once in WGSL text.
pub const NESTING: usize = 32;
/// Operators in one WGSL statement.
pub const OPERATORS: usize = 256;
/// WGSL statements of one emitter, with those of the files in `use`. naga's time grows with their
/// square.
pub const STATEMENTS: usize = 8192;
/// Custom attributes and declarations of the files in `use`, together.
pub const DECLARATIONS: usize = 2048;
/// `else` branches in one WGSL string or function.
pub const BRANCHES: usize = 64;
/// Strings in one list that declare a name which an earlier one declared.
pub const REDECLARATIONS: usize = 64;
/// Bytes of the local variables of one function, and of any one value. WebGPU promises no more.
pub const LOCAL_BYTES: u32 = 8192;
/// Operations in one context, once every call in it is inlined as a driver would.
pub const OPERATIONS: usize = 200_000;
/// Event blocks in an effect. `on_collision` counts twice.
pub const EVENT_CHANNELS: usize = 64;
/// Names of events that the host can send to an effect.
pub const HOST_EVENTS: usize = 64;
/// Levels of child effects below an effect.
pub const CHILD_DEPTH: usize = 8;
/// Child effects below an effect, on all levels together.
pub const CHILD_EFFECTS: usize = 256;
/// Instances in one engine, those of child effects included.
pub const INSTANCES: usize = 1 << 20;
/// Statements that are checked again to find an emitter's further mistakes.
pub const RECHECKED_STATEMENTS: usize = 16 * STATEMENTS;
/// Messages reported for one effect.
pub const DIAGNOSTICS: usize = 100;
