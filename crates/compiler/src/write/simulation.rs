//! The program that steps an emitter's particles.

use emberwake_effect::SubFrame;

use super::emitter::PlannedEmitter;
use super::program::Program;
use super::{events, measures, memory, update};
use crate::library::attribute::AttributeId;
use crate::library::snippets::{count, function, switch};
use crate::plan::step::{PoolPlan, SIMULATION_FILES};
use crate::reports::Reports;

pub(crate) fn program(planned: &PlannedEmitter<'_>, pool: &PoolPlan, reports: &Reports) -> Program {
    let PlannedEmitter { emitter, plan, .. } = planned;
    let code = [
        contexts(planned).as_str(),
        planned.effect.scope.files.text(),
        "// What joins the contexts to the kernels\n\n",
        &switch("FX_IS_SMALL", pool.is_small()),
        &spawn_switches(planned),
        &switch("FX_RANDOM_BIRTHS", emitter.sub_frame == SubFrame::Random),
        &switch("FX_BIRTHS_AT_START", emitter.sub_frame == SubFrame::Off),
        &format!("const FX_BIRTH_SCALE: f32 = {:?};\n", plan.birth_scale),
        &update::glue(planned),
        &measures::glue(planned),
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

/// What `kernels/timeline.wgsl` and `kernels/runs.wgsl` can leave out. They are most of what a
/// driver has to compile for a simple emitter.
fn spawn_switches(PlannedEmitter { checked, .. }: &PlannedEmitter<'_>) -> String {
    let spawn = &checked.spawn;
    let rates_change = checked.motion.has_changing_rates;
    let bursts = spawn.usage.writes("fx_bursts");
    let repeats = spawn.usage.writes("fx_again");
    // Loops that are skipped flow, whatever their blocks do.
    let flows = spawn.usage.writes("spawn_count") || (spawn.has_loops && bursts);
    let has_many_cuts = spawn.has_loops || spawn.has_hooks || rates_change;
    let has_many_runs = bursts || (flows && has_many_cuts);
    [
        count("FX_SPAWN_BLOCKS", spawn.blocks),
        switch("FX_HAS_LOOPS", spawn.has_loops),
        switch("FX_RATES_CHANGE", rates_change),
        switch("FX_BURSTS", bursts),
        switch("FX_FLOWS", flows),
        switch("FX_REPEATS", repeats),
        switch("FX_HAS_MANY_RUNS", has_many_runs),
        switch("FX_RUNS_CROSS", bursts && !spawn.is_one_built_in),
    ]
    .concat()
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
