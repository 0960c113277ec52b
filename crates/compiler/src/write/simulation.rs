//! The program that steps an emitter's particles.

use emberwake_effect::SubFrame;

use super::emitter::PlannedEmitter;
use super::program::Program;
use super::{events, memory, update};
use crate::library::attribute::AttributeId;
use crate::library::snippets::{count, function, switch};
use crate::plan::step::SIMULATION_FILES;
use crate::reports::Reports;

pub(crate) fn program(planned: &PlannedEmitter<'_>, reports: &Reports) -> Program {
    let PlannedEmitter {
        emitter,
        checked,
        plan,
        ..
    } = planned;
    let code = [
        contexts(planned).as_str(),
        planned.effect.scope.files.text(),
        "// What joins the contexts to the kernels\n\n",
        &count("FX_SPAWN_BLOCKS", checked.spawn.blocks),
        &switch("FX_RANDOM_BIRTHS", emitter.sub_frame == SubFrame::Random),
        &switch("FX_BIRTHS_AT_START", emitter.sub_frame == SubFrame::Off),
        &switch("FX_RATES_CHANGE", checked.motion.has_changing_rates),
        &format!("const FX_BIRTH_SCALE: f32 = {:?};\n", plan.birth_scale),
        &update::glue(planned),
        &events::receiving(planned),
        &events::leaving_instance_space(planned),
        &events::sending(planned),
        &events::reporting(planned, reports),
        &memory::store_slot(&plan.storage),
        &memory::load_and_store_states(&plan.contents.states),
    ]
    .concat();
    let mut touched = plan.behaviour.written.clone();
    touched.insert(AttributeId::ALIVE);
    planned.program(code, &touched, SIMULATION_FILES)
}

/// The part of the simulation that reads like the effect file.
fn contexts(PlannedEmitter { checked, .. }: &PlannedEmitter<'_>) -> String {
    let mut text = String::from("// The spawn context\n\n");
    text += checked.spawn.code.text();
    text += "// The initialize context\n\n";
    text += &function("fx_initialize()", checked.init.code.text());
    text += "// The update context\n\n";
    text += &function("fx_update_blocks()", checked.update.code.text());
    text += checked.inputs.code().text();
    for (channel, body) in &checked.events {
        text += &function(&format!("fx_event_{channel}()"), body.code.text());
    }
    text
}
