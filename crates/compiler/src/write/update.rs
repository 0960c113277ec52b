//! What an update does around the user's blocks.

use emberwake_effect::Type;
use emberwake_effect::primitives::SlotOrder;

use super::emitter::PlannedEmitter;
use crate::library::attribute::{AttributeId as Id, Spatial};
use crate::library::snippets::{function, switch};

fn statements<const N: usize>(parts: [(bool, &str); N]) -> String {
    let running = parts.into_iter().filter(|(runs, _)| *runs);
    running
        .map(|(_, statement)| format!("    {statement}\n"))
        .collect()
}

/// The functions and switches that `kernels/life.wgsl` and `kernels/birth.wgsl` need.
pub(super) fn glue(planned: &PlannedEmitter<'_>) -> String {
    let PlannedEmitter {
        effect,
        checked,
        plan,
        ..
    } = planned;
    let behaviour = &plan.behaviour;
    let implied = behaviour.implied;
    let is_mortal = implied.aging && implied.reaping;
    let writes = &checked.update.attributes.writes;
    let has_strips = plan.contents.slot_order == SlotOrder::Ring;
    let names_strip = behaviour.written.contains(Id::STRIP_ID);
    let is_watched = !checked.events.is_empty()
        || plan.contents.history.is_some()
        || plan.contents.reports_from_end.is_some();
    let sums_rates = checked.motion.summed_rates > 0;
    let is_steered = checked.motion.is_steered || sums_rates;

    let init = statements([
        (names_strip, "strip_id = fx_strip;"),
        (true, "fx_initialize();"),
        (names_strip, "fx_strip = strip_id;"),
    ]);
    let before = statements([
        (true, "fx_remember();"),
        (is_mortal, "fx_is_mortal = true;"),
        (sums_rates, "fx_start_velocity = velocity;"),
        (behaviour.saves_old_position, "old_position = position;"),
    ]);
    let after = statements([
        (
            has_strips && writes.contains(Id::STRIP_ID),
            "fx_strip = strip_id;",
        ),
        (implied.velocity, "fx_integrate_velocity();"),
        (
            implied.angular_velocity,
            "angle += angular_velocity * delta_time;",
        ),
        (implied.aging, "fx_grow_older();"),
        (implied.reaping, "fx_reap();"),
    ]);
    let mut bounds = String::new();
    for id in plan.storage.attributes.iter() {
        let attribute = &effect.scope.attributes[id];
        let name = &attribute.name;
        if attribute.spatial == Spatial::No && !writes.contains(id) {
            continue;
        }
        match attribute.ty() {
            Type::Vec3 => bounds += &format!("    {name} = fx_finite({name});\n"),
            Type::Float => bounds += &format!("    {name} = fx_finite(vec3f({name})).x;\n"),
            _ => {}
        }
    }
    [
        switch("FX_IS_MORTAL", is_mortal),
        switch(
            "FX_BLOCKS_CHANGE_LIFE",
            writes.contains(Id::AGE) || writes.contains(Id::LIFETIME),
        ),
        switch("FX_IS_WATCHED", is_watched),
        switch(
            "FX_SUB_STEPS",
            checked.motion.needs_sub_steps(plan.is_traced),
        ),
        switch("FX_SUB_STEPS_IN_SKIPS", checked.motion.has_own_integration),
        switch(
            "FX_KEEPS_HEADING",
            writes.contains(Id::VELOCITY) && behaviour.drawn.contains(Id::VELOCITY),
        ),
        function("fx_run_init()", &init),
        function("fx_begin_update()", &before),
        function("fx_finish_update()", &after),
        function("fx_keep_finite()", &bounds),
        function(
            "fx_is_steered() -> bool",
            &format!("    return {is_steered};\n"),
        ),
        function("fx_begin_field()", "    fx_go_to_middle();\n"),
        function("fx_end_field()", "    fx_leave_middle();\n"),
        function(
            "fx_pass_corner()",
            &statements([(is_watched, "fx_turn_path();")]),
        ),
        if sums_rates {
            rate_hooks()
        } else {
            String::new()
        },
    ]
    .concat()
}

/// What listeners with changing rates ask of their parent.
fn rate_hooks() -> String {
    let keep = "    fx_sums[fx_number] = fx_event_sum;\n";
    [
        function("fx_begin_sample()", "    fx_go_to_sample();\n"),
        function("fx_end_sample()", "    fx_leave_sample();\n"),
        function("fx_keep_sum(fx_number: u32)", keep),
    ]
    .concat()
}
