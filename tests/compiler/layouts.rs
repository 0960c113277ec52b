//! The host's structs have the layout that naga gives their WGSL twins.

use std::mem::offset_of;

use emberwake_sim::gpu_data::{self, FxChannel, FxInstance, FxPool, FxStep, FxTally, Shift};

use super::{compiled, emitter, validated};

/// Each member with its offset, and the size.
fn wgsl_layout(module: &naga::Module, name: &str) -> (Vec<(String, usize)>, usize) {
    let (_, ty) = module
        .types
        .iter()
        .find(|(_, ty)| ty.name.as_deref() == Some(name))
        .unwrap();
    let naga::TypeInner::Struct { members, span } = &ty.inner else {
        panic!("{name} is no struct")
    };
    (
        members
            .iter()
            .map(|member| (member.name.clone().unwrap(), member.offset as usize))
            .collect(),
        *span as usize,
    )
}

macro_rules! host_layout {
    ($ty:ident: $($field:ident)*) => {
        (vec![$((stringify!($field).to_owned(), offset_of!($ty, $field))),*], size_of::<$ty>())
    };
}

#[test]
fn shared_structs_have_the_same_offsets_on_both_sides() {
    let effect = compiled(&emitter(""));
    let (module, _) = validated(&effect.emitters[0].simulation.wgsl());
    assert_eq!(
        wgsl_layout(&module, "FxStep"),
        host_layout!(FxStep: clock frame exact_seconds seconds motion_share motion_after late_pass)
    );
    assert_eq!(
        wgsl_layout(&module, "FxChannel"),
        host_layout!(FxChannel: groups events ranks record_vectors)
    );
    assert_eq!(
        wgsl_layout(&module, "FxInstance"),
        host_layout!(FxInstance: position generation rotation scale seed moved plays turned playing grown host_events
            target_position own_clock emitters clock frame exact_seconds seconds)
    );
    let (mut pool, header) = host_layout!(FxPool: rows teams lanes tile rank_teams groups capacity emitter salt ranks_stride events_stride
        trail_interval trail_seconds);
    pool.push(("channels".into(), header));
    assert_eq!(
        wgsl_layout(&module, "FxPool"),
        (
            pool,
            header + emberwake_effect::limits::EVENT_CHANNELS * size_of::<FxChannel>()
        )
    );

    let tally =
        host_layout!(FxTally: generation plays spent spawned dropped died freed extent ring_head);
    assert_eq!(wgsl_layout(&module, "FxTally"), tally);
    assert_eq!(
        wgsl_layout(&validated(&effect.emitters[0].reader.wgsl()).0, "FxCounts"),
        tally
    );
    let (shift, _) = validated(emberwake_shaders::text("kernels/shift.wgsl"));
    assert_eq!(
        wgsl_layout(&shift, "Shift"),
        host_layout!(Shift: offset slots points vectors trail_points)
    );
}

#[test]
fn the_renderers_structs_have_the_same_offsets_on_both_sides() {
    use emberwake_render::gpu_data::{FxBatch, FxJob, FxView};
    let effect = compiled(&emitter("output = [{ draw = 'quad' }]"));
    let (module, _) = validated(&emberwake_render::drawing_wgsl(
        &effect.emitters[0].outputs[0],
    ));
    assert_eq!(
        wgsl_layout(&module, "FxView"),
        host_layout!(FxView: clip_from_world view_from_clip eye is_orthographic right pixels_per_unit up depth_per_z back
            winding size origin light_direction depth_test light_color has_scene_depth ambient shape_room batches
            mark_words sorted_words sort_tiles)
    );
    assert_eq!(
        wgsl_layout(&module, "FxJob"),
        host_layout!(FxJob: first_place row_places rows teams tile number batch flags batch_bits lanes shape_vectors
            particle_scale sort_bias tint rectangle texels alpha_clip near_fade soft min_pixels trail_seconds mesh_reach
            trimmed seam_cost frames outline)
    );
    assert_eq!(
        wgsl_layout(&module, "FxBatch"),
        host_layout!(FxBatch: index_count instance_count first_index base_vertex first_instance first count is_fitted
            first_word end_word mesh_indices)
    );
}

#[test]
fn generated_structs_have_the_size_that_the_host_allocates() {
    for blocks in 0..7 {
        let spawn = [
            "{ block = 'burst' },",
            "{ block = 'on_event', name = 'a' },",
            "{ block = 'variable_rate' },",
        ]
        .iter()
        .cycle()
        .take(blocks);
        let effect = compiled(&emitter(&format!(
            "spawn = [{}]",
            spawn.copied().collect::<String>()
        )));
        let built = &effect.emitters[0];
        let (module, _) = validated(&built.simulation.wgsl());
        let bytes = gpu_data::spawner_bytes(
            built.states.vectors(),
            built.spawn_blocks,
            effect.host_events.len(),
        );
        assert_eq!(wgsl_layout(&module, "FxSpawner").1 as u64, bytes);
        assert_eq!(wgsl_layout(&module, "FxConstants").1, built.constants.len());
    }
}
