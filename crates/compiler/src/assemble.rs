//! Gathers an effect's plan and its WGSL into the public result.

use emberwake_effect::Diagnostics;

use crate::check::effect::CheckedEffect;
use crate::check::ending::is_endless;
use crate::compiled::{CompiledChild, CompiledEffect, CompiledEmitter, CompiledOutput};
use crate::options::Options;
use crate::plan::effect::EffectPlan;
use crate::plan::packing::Packed;
use crate::plan::step::PoolPlan;
use crate::write::emitter::PlannedEmitter;
use crate::write::{output, simulation};

pub(crate) fn assemble(
    checked: &CheckedEffect<'_>,
    plan: &EffectPlan,
    options: &Options,
    children: Vec<CompiledChild>,
) -> CompiledEffect {
    let planned = (0..plan.emitters.len()).map(|index| PlannedEmitter::new(checked, plan, index));
    let is_place = |param: &&Packed| {
        checked
            .emitters
            .iter()
            .any(|emitter| emitter.place_params.contains(&param.name))
    };
    let mut emitters = checked.emitters.iter().zip(&plan.emitters);
    let has_closed_form = emitters.all(|(checked, plan)| {
        let sends_events = !checked.events.is_empty() || plan.contents.reports_from_end.is_some();
        !sends_events && checked.motion.has_closed_form(plan.is_traced)
    });
    let step = plan.step(checked);
    let emitters = planned.map(|planned| emitter(&planned, &step.pools[planned.index], options));
    let mut endless_emitters = 0;
    for (index, emitter) in checked.graph.emitters.iter().enumerate() {
        let items = &checked.graph.spawn_items[index];
        let is_endless = is_endless(&checked.scope, emitter, items, &checked.emitters[index]);
        endless_emitters |= u128::from(is_endless) << index;
    }
    for child in &children {
        endless_emitters |= u128::from(child.effect.endless_emitters != 0) << child.emitter;
    }
    CompiledEffect {
        endless_emitters,
        place_params: plan
            .params
            .values()
            .iter()
            .filter(is_place)
            .cloned()
            .collect(),
        splits_long_steps: !has_closed_form,
        effect: checked.graph.effect.clone(),
        emitters: emitters.collect(),
        params: plan.params.clone(),
        host_events: checked.graph.host_events.clone(),
        host_event_record: plan.host_event.packing.clone(),
        plan: step,
        children,
        keep: options.keep.clone(),
        reports: options.reports.clone(),
        warnings: Diagnostics::default(),
        scope: checked.scope.clone(),
    }
}

fn emitter(planned: &PlannedEmitter<'_>, pool: &PoolPlan, options: &Options) -> CompiledEmitter {
    let &PlannedEmitter {
        effect,
        emitter,
        checked,
        plan,
        ..
    } = planned;
    let written = effect.scope.attributes.of(&plan.written);
    let outputs = emitter
        .outputs
        .iter()
        .enumerate()
        .map(|(index, output)| CompiledOutput {
            output: output.clone(),
            program: output::program(planned, index),
            pixel: output::pixel(planned, index),
            carried_vectors: plan.carried[index].vectors() as u32,
            can_stretch: output::can_stretch(planned, index),
            kernel_glue: output::kernel_glue(planned, index),
        });
    CompiledEmitter {
        emitter: emitter.clone(),
        contents: plan.contents.clone(),
        reach: plan.reach.clone(),
        level: effect.graph.levels[planned.index],
        written: written.map(|attribute| attribute.name.clone()).collect(),
        constants: checked.constants.bytes(),
        inputs: checked.inputs.inputs.clone(),
        simulation: simulation::program(planned, pool, &options.reports),
        reader: planned.reader(),
        outputs: outputs.collect(),
    }
}
