//! The functions by which an emitter takes births from events, and sends events to its listeners
//! and to the host.

use emberwake_effect::Space;

use super::emitter::PlannedEmitter;
use super::memory::defaults;
use super::packing::{pack, unpack};
use crate::check::scope::Scope;
use crate::library::attribute::{Attribute, AttributeId, Spatial};
use crate::library::attribute_set::AttributeSet;
use crate::library::snippets::{count, function};
use crate::plan::channel::EventRecord;
use crate::reports::{Happening, Reports};

/// Sets `source` for a birth. The kernel takes births in runs: one for each name of host event,
/// then one for each channel that leads to the emitter.
pub(super) fn receiving(planned: &PlannedEmitter<'_>) -> String {
    let PlannedEmitter {
        effect,
        effect_plan,
        ..
    } = planned;
    let graph = &effect.graph;
    let inlets: Vec<usize> = (0..graph.links.len())
        .filter(|&link| graph.links[link].listener == planned.index)
        .collect();
    let from_host = graph
        .host_events
        .iter()
        .map(|_| (&effect_plan.host_event, Space::World));
    let from_parents = inlets.iter().map(|&link| {
        let parent = graph.emitters[graph.links[link].parent];
        (&effect_plan.events[link], parent.space)
    });

    let read = planned.checked.source_reads();
    let mut loads = String::new();
    let mut conversions = String::new();
    for (run, (record, space)) in from_host.chain(from_parents).enumerate() {
        loads += &in_run(run, &load_record(record));
        if space == Space::World {
            let arrived = &read & &record.attributes;
            conversions += &in_run(run, &source_to_local(&effect.scope, &arrived));
        }
    }
    let resets = defaults("source.", effect.scope.attributes.of(&read));
    [
        count("FX_FIRST_INLET", inlets.first().unwrap_or(&0)),
        count("FX_INLETS", inlets.len()),
        count(
            "FX_HOST_EVENT_VECTORS",
            effect_plan.host_event.packing.vectors(),
        ),
        function("fx_reset_source()", &resets),
        function("fx_load_source(fx_run: u32, fx_record: u32)", &loads),
        function("fx_source_to_local(fx_run: u32)", &conversions),
    ]
    .concat()
}

fn load_record(record: &EventRecord) -> String {
    unpack(&record.packing, "", |vector| {
        format!("fx_load_event_vector(fx_record + {}u)", 4 * vector)
    })
}

fn in_run(run: usize, lines: &str) -> String {
    let indented: String = lines.lines().map(|line| format!("    {line}\n")).collect();
    format!("    if fx_run == {run}u {{\n{indented}    }}\n")
}

fn source_to_local(scope: &Scope, arrived: &AttributeSet) -> String {
    let mut text = String::new();
    if arrived.contains(AttributeId::POSITION) {
        text += "    fx_anchor_at_source();\n";
    }
    let converters = ["to_local_point", "to_local_vector", "to_local_direction"];
    text + &conversions(scope, "source.", arrived, converters)
}

/// Takes a newborn from the space of init to the world's.
pub(super) fn leaving_instance_space(planned: &PlannedEmitter<'_>) -> String {
    let converters = [
        "fx_to_world_birth_point",
        "to_world_vector",
        "to_world_direction",
    ];
    let transformed = &planned.plan.behaviour.transformed;
    let body = conversions(&planned.effect.scope, "", transformed, converters);
    function("fx_leave_instance_space()", &body)
}

/// Statements that pass each spatial attribute of `set` through the function for its kind.
fn conversions(
    scope: &Scope,
    prefix: &str,
    set: &AttributeSet,
    [point, vector, direction]: [&str; 3],
) -> String {
    let mut text = String::new();
    for Attribute { name, spatial, .. } in scope.attributes.of(set) {
        let converter = scope.built_in(match spatial {
            Spatial::No => continue,
            Spatial::Point => point,
            Spatial::Vector => vector,
            Spatial::Direction => direction,
        });
        text += &format!("    {prefix}{name} = {converter}({prefix}{name});\n");
    }
    text
}

/// Runs the event block of each listener on a particle, and posts what it triggers.
pub(super) fn sending(planned: &PlannedEmitter<'_>) -> String {
    let effect = planned.effect;
    let mut body = String::new();
    for (&channel, block) in &planned.checked.events {
        let record = &planned.effect_plan.events[channel];
        let source = &block.attributes.source_reads | &record.attributes;
        for Attribute { name, .. } in effect.scope.attributes.of(&source) {
            body += &format!("    source.{name} = {name};\n");
        }
        let link = &effect.graph.links[channel];
        let listener = &planned.effect_plan.emitters[link.listener];
        // The events of one block share a salt, which the effect's other emitters do not change.
        let earlier = effect.graph.links[..channel - link.index as usize].iter();
        let inlet = earlier
            .filter(|other| other.listener == link.listener)
            .count();
        let salt = listener.contents.salt().wrapping_add(inlet as u32);
        let (index, scale) = (link.index, listener.birth_scale);
        body += &format!("    fx_begin_event({index}u, fx_as_parent({salt}u), {scale:?});\n");
        body += &format!("    fx_event_{channel}();\n");
        body += "    if fx_event_count > 0u {\n";
        body += "        fx_rewind_source(fx_event_ago - fx_death_ago);\n";
        body += &format!("        let fx_record: u32 = fx_post_event({channel}u, fx_place);\n");
        for vector in 0..record.packing.vectors() {
            let word = 4 * vector;
            let value = pack(&record.packing, "", vector);
            body += &format!("        fx_store_event_vector(fx_record + {word}u, {value});\n");
        }
        body += "    }\n";
    }
    function("fx_send_events(fx_place: u32)", &body)
}

/// Sends the host the deaths and collisions that it asks for.
pub(super) fn reporting(planned: &PlannedEmitter<'_>, reports: &Reports) -> String {
    let mut constants = String::new();
    if let Some(words) = planned.plan.contents.reports_from_end {
        constants += &count("FX_REPORTS_FROM_END", words);
        constants += &count("FX_REPORT_ROOM", reports.room);
    }
    let mut body = String::new();
    if reports.wants(planned.emitter, Happening::Collision) {
        body += "    fx_report_impacts(0u);\n    fx_report_impacts(1u);\n";
    }
    if reports.wants(planned.emitter, Happening::Death) {
        body += "    fx_report_death();\n";
    }
    constants + &function("fx_send_reports()", &body)
}
