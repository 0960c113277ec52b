//! The program that steps an emitter's particles.

use emberwake_effect::SubFrame;

use super::emitter::PlannedEmitter;
use super::program::Program;
use super::{events, memory};
use crate::check::behaviour::Behaviour;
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
fn contexts(PlannedEmitter { checked, plan, .. }: &PlannedEmitter<'_>) -> String {
    let mut text = String::from("// The spawn context\n\n");
    text += checked.spawn.code.text();
    text += "// The initialize context\n\n";
    text += &function("fx_initialize()", checked.init.code.text());
    text += "// The update context\n\n";
    text += &function("fx_update_blocks()", checked.update.code.text());
    text += checked.inputs.code().text();
    text += &update(&plan.behaviour);
    for (channel, body) in &checked.events {
        text += &function(&format!("fx_event_{channel}()"), body.code.text());
    }
    text
}

/// One whole update: the user's blocks, and what they imply.
fn update(behaviour: &Behaviour) -> String {
    let implied = behaviour.implied;
    let mut body = String::new();
    for (runs, statement) in [
        (implied.aging && implied.reaping, "fx_is_mortal = true;"),
        (behaviour.saves_old_position, "old_position = position;"),
        (true, "fx_update_blocks();"),
        (implied.velocity, "fx_integrate_velocity();"),
        (
            implied.angular_velocity,
            "angle += angular_velocity * delta_time;",
        ),
        (implied.aging, "fx_grow_older();"),
        (implied.reaping, "fx_reap();"),
    ] {
        if runs {
            body += &format!("    {statement}\n");
        }
    }
    function("fx_update()", &body)
}
