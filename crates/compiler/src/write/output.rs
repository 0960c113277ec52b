//! The programs of an output: its part of the list kernel, and its `pixel` code.

use std::sync::Arc;

use emberwake_effect::output::{BeamMode, Blend, Ends};
use emberwake_effect::primitives::{Traits, VertexStage};
use emberwake_effect::{Output, Space};

use super::emitter::PlannedEmitter;
use super::memory::stores;
use super::packing::unpack;
use super::program::Program;
use crate::check::constants::Constants;
use crate::check::prelude::prelude;
use crate::check::scope::Scope;
use crate::library::attribute::AttributeId;
use crate::library::snippets::{count, function, switch};
use crate::plan::carried::Carried;
use crate::plan::step::READER_FILES;

/// The reader, and the function that runs the blocks of output number `index`.
pub(crate) fn program(planned: &PlannedEmitter<'_>, index: usize) -> Program {
    let blocks = &planned.checked.outputs[index];
    let code = function("fx_output()", blocks.code.text()) + planned.effect.scope.files.text();
    planned.program(code, &blocks.attributes.writes, READER_FILES)
}

/// What fits the list kernel to output number `index`.
pub(crate) fn kernel_glue(planned: &PlannedEmitter<'_>, index: usize) -> String {
    let output @ Output {
        geometry, material, ..
    } = &planned.emitter.outputs[index];
    let written =
        &planned.checked.outputs[index].attributes.writes | &planned.plan.behaviour.written;
    let axes = planned
        .effect
        .scope
        .attributes
        .named(output.primitive().axes());
    [
        switch(
            "FX_HAS_AXES",
            axes.iter().any(|axis| written.contains(axis)),
        ),
        switch("FX_HAS_ANGLE", written.contains(AttributeId::ANGLE)),
        switch("FX_FLAT_BEAM", geometry.mode == BeamMode::Flat),
        switch("FX_PARTICLE_ENDS", geometry.ends == Ends::Particle),
        switch(
            "FX_COLORS_BY_DISTANCE",
            geometry.color_by_distance.is_some(),
        ),
        switch("FX_ADDS", material.blend == Blend::Add && !material.sorted),
        switch("FX_IS_OPAQUE", material.blend == Blend::Opaque),
        switch("FX_IS_SOFT", material.soft.is_some()),
        switch("FX_TEXTURED", material.has_picture()),
        switch("FX_HAS_FRAMES", material.grid() != [1, 1]),
        switch("FX_HAS_FINE_DETAIL", material.has_fine_detail()),
        switch("FX_CAN_STRETCH", can_stretch(planned, index)),
        carrying(&planned.plan.carried[index]),
    ]
    .concat()
}

/// Whether the shapes of output number `index` can be much longer than they are wide.
pub(crate) fn can_stretch(planned: &PlannedEmitter<'_>, index: usize) -> bool {
    let primitive = planned.emitter.outputs[index].primitive();
    let writes = &planned.checked.outputs[index].attributes.writes;
    let [x, y, z] = planned.emitter.particle_scale;
    primitive.vertex_stage == VertexStage::Strip
        || primitive.traits.contains(Traits::CYLINDER_NORMALS)
        || (writes | &planned.plan.behaviour.written).contains(AttributeId::SCALE)
        || x != y
        || y != z
}

fn carrying(carried @ Carried { smooth, flat }: &Carried) -> String {
    let mut body = String::new();
    for (packing, first) in [(smooth, 0), (flat, smooth.vectors())] {
        let place = |vector| format!("fx_shapes[fx_first + {}u]", first + vector);
        body += &stores(packing, "", 0..packing.vectors(), place);
    }
    count("FX_CARRIED_VECTORS", carried.vectors()) + &function("fx_carry(fx_first: u32)", &body)
}

/// The `pixel` code of output number `index`, if it has any.
pub(crate) fn pixel(planned: &PlannedEmitter<'_>, index: usize) -> Option<Program> {
    let PlannedEmitter {
        effect,
        emitter,
        checked,
        plan,
        ..
    } = planned;
    if emitter.outputs[index].material.pixel.is_empty() {
        return None;
    }
    let body = checked.pixels[index].code.text();
    Some(pixel_program(
        effect.scope.clone(),
        body,
        &plan.carried[index],
        emitter.space,
    ))
}

fn pixel_program(scope: Arc<Scope>, body: &str, carried: &Carried, space: Space) -> Program {
    let first_flat = carried.smooth.vectors();
    let smooth = unpack(&carried.smooth, "", |vector| {
        format!("fx_smooth_carried({vector}u)")
    });
    let flat = unpack(&carried.flat, "", |vector| {
        format!("fx_flat_carried({}u)", first_flat + vector)
    });
    let mut code = function("fx_pixel()", body);
    code += scope.files.text();
    code += &prelude(&scope, &Constants::default(), 0, space);
    code += &function("fx_load_smooth_carried()", &smooth);
    code += &function("fx_load_flat_carried()", &flat);
    Program {
        code,
        files: &[],
        scope,
    }
}

impl Program {
    /// What stands for the `pixel` code of every output that has none.
    pub fn without_pixel_code() -> Self {
        pixel_program(Arc::default(), "", &Carried::default(), Space::World)
    }
}
