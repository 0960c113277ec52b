//! The renderer's structs have the fields, types and offsets that naga gives their WGSL twins.

use emberwake_render::fixed_modules;
use emberwake_render::gpu_data::{FxBatch, FxJob, FxView};

use crate::compiler::layouts::assert_layout;

#[test]
fn shared_structs_have_the_same_fields_on_both_sides() {
    let modules = fixed_modules();
    let order = modules.iter().find(|module| module.name == "order");
    let module = &naga::front::wgsl::parse_str(&order.unwrap().wgsl).unwrap();
    assert_layout!(module, encase FxView: clip_from_world view_from_clip eye is_orthographic right
        pixels_per_unit up depth_per_z back winding size origin mask light_direction depth_test
        light_color has_scene_depth ambient shape_room batches mark_words sorted_words
        mixed_places seam_cost scene_samples tiles tile_side first_tile_word overlays
        first_overlay_entry piece_room clamps);
    assert_layout!(module, encase FxJob: first_place row_places rows teams tile number batch flags
        key_base key_shift first_row first_slot first_note lanes shape_vectors particle_scale
        sort_bias tint rectangle texels alpha_clip near_fade soft min_pixels trail_seconds
        mesh_reach trimmed smooth_side frames frame_size second_frames outline);
    assert_layout!(module, encase FxBatch: index_count instance_count first_index base_vertex
        first_instance first count is_fitted is_cut uncut_first uncut_count source overlay
        first_word end_word mesh_run mesh_indices);
}
