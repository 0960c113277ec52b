//! The structs that the host and the shaders share. Each has the name and the fields of its WGSL
//! twin, where the fields are explained, and a test compares their offsets with naga's.

#![expect(missing_docs, reason = "the WGSL twins carry the comments")]

use bytemuck::{Pod, Zeroable};

/// The bytes of a job and of a batch: the largest alignment that a device can ask of a uniform's
/// offset.
pub(crate) const STRIDE: u32 = 256;

// The flags of `draw/job.wgsl`.
pub(crate) const ADD: u32 = 1;
pub(crate) const PREMULTIPLIED: u32 = 2;
pub(crate) const OPAQUE: u32 = 4;
pub(crate) const LIT: u32 = 8;
pub(crate) const BLENDS_FRAMES: u32 = 16;
pub(crate) const STRAIGHT_TEXELS: u32 = 32;
pub(crate) const TWO_SIDED: u32 = 64;
pub(crate) const SUMS: u32 = 128;
pub(crate) const MITRES: u32 = 256;
pub(crate) const CYLINDER: u32 = 512;

// As in `draw/view.wgsl` and `draw/batch.wgsl`.
pub(crate) const VIEW_COUNTERS: u32 = 2;
pub(crate) const TILE: u32 = 32;
pub(crate) const MOST_TILES: u32 = 1024;
pub(crate) const RUN: u32 = 256;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FxView {
    pub clip_from_world: [f32; 16],
    pub view_from_clip: [f32; 16],
    pub eye: [f32; 3],
    pub is_orthographic: u32,
    pub right: [f32; 3],
    pub pixels_per_unit: f32,
    pub up: [f32; 3],
    pub depth_per_z: f32,
    pub back: [f32; 3],
    pub winding: f32,
    pub size: [f32; 2],
    pub origin: [f32; 2],
    pub light_direction: [f32; 3],
    pub depth_test: f32,
    pub light_color: [f32; 3],
    pub has_scene_depth: u32,
    pub ambient: [f32; 3],
    pub shape_room: u32,
    pub batches: u32,
    pub mark_words: u32,
    pub sorted_words: u32,
    pub sort_tiles: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FxJob {
    pub first_place: u32,
    pub row_places: u32,
    pub rows: u32,
    pub teams: u32,
    pub tile: u32,
    pub number: u32,
    pub batch: u32,
    pub flags: u32,
    pub batch_bits: u32,
    pub lanes: u32,
    pub shape_vectors: u32,
    pub unused: u32,
    pub particle_scale: [f32; 3],
    pub sort_bias: f32,
    pub tint: [f32; 4],
    pub rectangle: [f32; 4],
    pub texels: [f32; 3],
    pub alpha_clip: f32,
    pub near_fade: [f32; 2],
    pub soft: f32,
    pub min_pixels: f32,
    pub trail_seconds: f32,
    pub mesh_reach: f32,
    pub trimmed: f32,
    pub seam_cost: f32,
    pub frames: [u32; 2],
    pub spare: [u32; 2],
    pub outline: [[f32; 2]; 8],
    pub padding: [u32; 8],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct FxBatch {
    pub index_count: u32,
    pub instance_count: u32,
    pub first_index: u32,
    pub base_vertex: u32,
    pub first_instance: u32,
    pub first: u32,
    pub count: u32,
    pub is_fitted: u32,
    pub first_word: u32,
    pub end_word: u32,
    pub mesh_indices: u32,
    pub unused: u32,
    pub padding: [[u32; 4]; 13],
}

const _: () =
    assert!(size_of::<FxJob>() == STRIDE as usize && size_of::<FxBatch>() == STRIDE as usize);
