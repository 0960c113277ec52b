//! What all shaders of one emitter have in common.

use emberwake_effect::Emitter;
use emberwake_effect::primitives::SlotOrder;
use emberwake_shaders::File;

use super::program::Program;
use super::{memory, smoothing};
use crate::check::effect::CheckedEffect;
use crate::check::emitter::CheckedEmitter;
use crate::check::prelude::prelude;
use crate::library::attribute_set::AttributeSet;
use crate::library::snippets::switch;
use crate::plan::effect::EffectPlan;
use crate::plan::emitter::EmitterPlan;
use crate::plan::step::READER_FILES;

/// One emitter as it was read, checked and planned, in its effect.
pub(crate) struct PlannedEmitter<'a> {
    pub effect: &'a CheckedEffect<'a>,
    pub effect_plan: &'a EffectPlan,
    pub index: usize,
    pub emitter: &'a Emitter,
    pub checked: &'a CheckedEmitter,
    pub plan: &'a EmitterPlan,
}

impl<'a> PlannedEmitter<'a> {
    pub fn new(effect: &'a CheckedEffect<'a>, effect_plan: &'a EffectPlan, index: usize) -> Self {
        Self {
            effect,
            effect_plan,
            index,
            emitter: effect.graph.emitters[index],
            checked: &effect.emitters[index],
            plan: &effect_plan.emitters[index],
        }
    }

    /// The program that only reads the pool.
    pub fn reader(&self) -> Program {
        self.program(String::new(), &AttributeSet::default(), READER_FILES)
    }

    /// `code`, and the means to read the pool. `touched` are the attributes that the code writes.
    pub fn program(
        &self,
        mut code: String,
        touched: &AttributeSet,
        files: &'static [File],
    ) -> Program {
        let CheckedEffect { scope, graph, .. } = self.effect;
        let host_events = graph.host_events.len();
        let trail_points = self.plan.contents.trail_points();
        let slot_order = self.emitter.slot_order();
        code += &prelude(
            scope,
            &self.checked.constants,
            host_events,
            self.emitter.space,
        );
        code += &memory::load_params(&self.effect_plan.params);
        code += &memory::load_slot(&scope.attributes, &self.plan.storage, trail_points, touched);
        code += &switch("FX_RIBBON", slot_order == SlotOrder::Ring);
        code += &switch("FX_RIBS", slot_order == SlotOrder::Ribs);
        code += &switch("FX_MIXES_STRIPS", self.plan.contents.mixes_strips);
        code += &switch("FX_IS_LISTENER", self.checked.is_listener);
        code += &smoothing::glue(self.plan, &self.effect.scope);
        Program {
            code,
            files,
            scope: scope.clone(),
        }
    }
}
