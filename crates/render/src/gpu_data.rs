//! The structs that the host and the shaders share. Each has the name and the fields of its WGSL
//! twin, where the fields are explained, and a test compares their layouts with naga's.

#![expect(missing_docs, reason = "the WGSL twins carry the comments")]

use emberwake_gpu::ELEMENT_BYTES;
use emberwake_shaders::draw::job;
use encase::{ShaderSize, ShaderType};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

/// The bytes of one vector of a shape.
pub(crate) const VECTOR_BYTES: u64 = 16;

bitflags::bitflags! {
    /// The bits of [`FxJob::flags`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct JobFlags: u32 {
        const ADD = job::FX_ADD;
        const PREMULTIPLIED = job::FX_PREMULTIPLIED;
        const OPAQUE = job::FX_OPAQUE;
        const LIT = job::FX_LIT;
        const BLENDS_FRAMES = job::FX_BLENDS_FRAMES;
        const STRAIGHT_TEXELS = job::FX_STRAIGHT_TEXELS;
        const NEAREST = job::FX_NEAREST;
        const SPLATS = job::FX_SPLATS;
        const MITRES = job::FX_MITRES;
        const CYLINDER = job::FX_CYLINDER;
        const STRETCHED = job::FX_STRETCHED;
        const HEEDS_OCCLUDERS = job::FX_HEEDS_OCCLUDERS;
        const SORTS_BY_BIRTH = job::FX_SORTS_BY_BIRTH;
        const FIRST_COVERS = job::FX_FIRST_COVERS;
        const SURVEYS = job::FX_SURVEYS;
    }
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub struct FxView {
    pub clip_from_world: Mat4,
    pub view_from_clip: Mat4,
    pub eye: Vec3,
    pub is_orthographic: u32,
    pub right: Vec3,
    pub pixels_per_unit: f32,
    pub up: Vec3,
    pub depth_per_z: f32,
    pub back: Vec3,
    pub winding: f32,
    pub size: Vec2,
    pub origin: Vec2,
    pub mask: glam::UVec2,
    pub light_direction: Vec3,
    pub depth_test: f32,
    pub light_color: Vec3,
    pub has_scene_depth: u32,
    pub ambient: Vec3,
    pub shape_room: u32,
    pub batches: u32,
    pub mark_words: u32,
    pub sorted_words: u32,
    pub mixed_places: u32,
    pub seam_cost: f32,
    pub scene_samples: u32,
    pub tiles: UVec2,
    pub tile_side: f32,
    pub first_tile_word: u32,
    pub overlays: u32,
    pub first_overlay_entry: u32,
    pub piece_room: u32,
    pub clamps: u32,
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub struct FxJob {
    pub first_place: u32,
    pub row_places: u32,
    pub rows: u32,
    pub teams: u32,
    pub tile: u32,
    pub number: u32,
    pub batch: u32,
    pub flags: u32,
    pub key_base: u32,
    pub key_shift: u32,
    pub first_row: u32,
    pub first_slot: u32,
    pub first_note: u32,
    pub lanes: u32,
    pub shape_vectors: u32,
    pub particle_scale: Vec3,
    pub sort_bias: f32,
    pub tint: Vec4,
    pub rectangle: Vec4,
    pub texels: Vec3,
    pub alpha_clip: f32,
    pub near_fade: Vec2,
    pub soft: f32,
    pub min_pixels: f32,
    pub trail_seconds: f32,
    pub mesh_reach: f32,
    pub trimmed: f32,
    pub smooth_side: f32,
    pub frames: Vec2,
    pub frame_size: Vec2,
    pub second_frames: Vec4,
    pub outline: [Vec4; 4],
}

#[derive(Clone, Copy, Debug, Default, ShaderType)]
pub struct FxBatch {
    pub index_count: u32,
    pub instance_count: u32,
    pub first_index: u32,
    pub base_vertex: u32,
    pub first_instance: u32,
    pub first: u32,
    pub count: u32,
    pub is_fitted: u32,
    pub is_cut: u32,
    pub uncut_first: u32,
    pub uncut_count: u32,
    pub source: u32,
    pub overlay: u32,
    pub first_word: u32,
    pub end_word: u32,
    pub mesh_run: u32,
    #[shader(size(192))]
    pub mesh_indices: u32,
}

// Jobs and batches are read as arrays, and are also bound one at a time.
const _: () = assert!(FxJob::SHADER_SIZE.get() == ELEMENT_BYTES as u64);
const _: () = assert!(FxBatch::SHADER_SIZE.get() == ELEMENT_BYTES as u64);
