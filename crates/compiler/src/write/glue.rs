//! The generated functions that join an emitter's contexts to the fixed kernels.

use std::collections::BTreeSet;

use emberwake_effect::{Space, Variable};

use crate::check::constants::Constants;
use crate::check::scope::Scope;
use crate::library::attributes::{Attribute, Spatial};
use crate::plan::packing::Packing;
use crate::plan::storage::{Behaviour, Names, Storage};

pub(crate) fn function(signature: &str, body: &str) -> String {
    format!("fn {signature} {{\n{body}}}\n\n")
}

/// A struct and the one variable of it. WGSL has no empty structs.
pub(crate) fn private_struct(ty: &str, variable: &str, members: &str) -> String {
    let members = if members.is_empty() {
        "    fx_unused: u32,\n"
    } else {
        members
    };
    format!("struct {ty} {{\n{members}}}\n\nvar<private> {variable}: {ty};\n\n")
}

/// The declarations that an effect's own code can mention.
pub(crate) fn header(scope: &Scope, constants: &Constants, host_events: usize) -> String {
    let params: String = scope
        .params
        .iter()
        .map(|param| format!("    {}: {},\n", param.name, param.default.ty().wgsl()))
        .collect();
    let source: String = scope
        .public_attributes()
        .map(|attribute| {
            format!(
                "    {}: {},\n",
                attribute.name,
                attribute.default.ty().wgsl()
            )
        })
        .collect();
    [
        private_struct("FxParams", "params", &params),
        private_struct("FxSource", "source", &source),
        constants.wgsl(),
        format!("const FX_HOST_EVENTS: u32 = {host_events}u;\n\n"),
    ]
    .concat()
}

fn defaults<'a>(prefix: &str, attributes: impl Iterator<Item = &'a Attribute>) -> String {
    attributes
        .map(|attribute| {
            format!(
                "    {prefix}{} = {};\n",
                attribute.name,
                attribute.default.wgsl()
            )
        })
        .collect()
}

/// Reading a slot and an instance, for the simulation and for everything that draws. One thread
/// handles many particles, so each attribute in `touched` is put back to its default between them.
pub(crate) fn loading(
    scope: &Scope,
    params: &Packing,
    storage: &Storage,
    trail_points: u32,
    touched: &Names,
) -> String {
    let stored = &storage.packing;
    let is_reset = |attribute: &&Attribute| {
        touched.contains(&attribute.name) || stored.find(&attribute.name).is_some()
    };
    [
        format!(
            "const FX_PARAM_VECTORS: u32 = {}u;\n",
            params.vectors().max(1)
        ),
        format!("const FX_TRAIL_POINTS: u32 = {trail_points}u;\n"),
        format!(
            "const FX_VECTORS: u32 = {}u + FX_TRAIL_POINTS;\n\n",
            stored.vectors()
        ),
        function(
            "fx_load_params()",
            &params.unpack("params.", |vector| {
                format!("fx_records[fx_row].params[{vector}]")
            }),
        ),
        function(
            "fx_reset_attributes()",
            &defaults("", scope.attributes.iter().filter(is_reset)),
        ),
        function(
            "fx_load_attributes(fx_slot: u32)",
            &stored.unpack("", |vector| {
                format!("fx_attributes[fx_address(fx_slot, {vector}u)]")
            }),
        ),
    ]
    .concat()
}

pub(crate) fn storing(storage: &Storage, states: &Packing) -> String {
    let store = |vector: usize| {
        format!(
            "    fx_attributes[fx_address(fx_slot, {vector}u)] = {};\n",
            storage.packing.pack("", vector)
        )
    };
    let store_state = |vector: usize| {
        format!(
            "    fx_spawners[fx_row].states[{vector}] = {};\n",
            states.pack("fx_states.", vector)
        )
    };
    [
        function(
            "fx_store_changing_attributes(fx_slot: u32)",
            &(0..storage.changing_vectors).map(store).collect::<String>(),
        ),
        function(
            "fx_store_fixed_attributes(fx_slot: u32)",
            &(storage.changing_vectors..storage.packing.vectors())
                .map(store)
                .collect::<String>(),
        ),
        format!(
            "const FX_STATE_VECTORS: u32 = {}u;\n\n",
            states.vectors().max(1)
        ),
        function(
            "fx_load_states()",
            &states.unpack("fx_states.", |vector| {
                format!("fx_spawners[fx_row].states[{vector}]")
            }),
        ),
        function(
            "fx_store_states()",
            &(0..states.vectors()).map(store_state).collect::<String>(),
        ),
    ]
    .concat()
}

/// One whole update: the user's blocks, and what they imply.
pub(crate) fn update(behaviour: &Behaviour) -> String {
    let steps = [
        (
            behaviour.implied.aging && behaviour.implied.reaping,
            "fx_is_mortal = true;",
        ),
        (behaviour.saves_old_position, "old_position = position;"),
        (true, "fx_update_blocks();"),
        (behaviour.implied.velocity, "fx_integrate_velocity();"),
        (
            behaviour.implied.angular_velocity,
            "angle += angular_velocity * delta_time;",
        ),
        (behaviour.implied.aging, "fx_grow_older();"),
        (behaviour.implied.reaping, "fx_reap();"),
    ];
    function(
        "fx_update()",
        &steps
            .iter()
            .filter(|(runs, _)| *runs)
            .map(|(_, step)| format!("    {step}\n"))
            .collect::<String>(),
    )
}

/// Statements that take each spatial attribute among `names` to the space `to`, which is "world" or
/// "local".
fn conversions(scope: &Scope, prefix: &str, names: &Names, to: &str) -> String {
    let conversion = |attribute: &Attribute| -> Option<String> {
        let converter = match attribute.spatial {
            Spatial::No => return None,
            Spatial::Point if to == "world" => "fx_to_world_birth_point".into(),
            Spatial::Point => scope.built_in("to_local_point"),
            Spatial::Vector => scope.built_in(&format!("to_{to}_vector")),
            Spatial::Direction => scope.built_in(&format!("to_{to}_direction")),
        };
        Some(format!(
            "    {prefix}{0} = {converter}({prefix}{0});\n",
            attribute.name
        ))
    };
    scope
        .attributes
        .iter()
        .filter(|attribute| names.contains(&attribute.name))
        .filter_map(conversion)
        .collect()
}

/// Where some of an emitter's births come from: one name of host event, or one channel.
pub(crate) struct Inlet<'a> {
    pub record: &'a Packing,
    pub space: Space,
}

/// Setting `source` for a birth, and leaving the space of init. `inlets` are in the order of their
/// runs.
pub(crate) fn birth(
    scope: &Scope,
    behaviour: &Behaviour,
    read: &Names,
    inlets: &[Inlet<'_>],
) -> String {
    let (mut loads, mut localised) = (String::new(), String::new());
    for (run, Inlet { record, space }) in inlets.iter().enumerate() {
        let unpacked = record.unpack("", |vector| {
            format!("fx_load_event_vector(fx_record + {}u)", 4 * vector)
        });
        loads += &format!(
            "    if fx_run == {run}u {{\n{}    }}\n",
            indented(&unpacked)
        );
        let carried: BTreeSet<String> = read
            .iter()
            .filter(|name| record.find(&format!("source.{name}")).is_some())
            .cloned()
            .collect();
        if *space == Space::World {
            let anchor = if carried.contains("position") {
                "    fx_anchor_at_source();\n"
            } else {
                ""
            };
            localised += &format!(
                "    if fx_run == {run}u {{\n{}    }}\n",
                indented(&(anchor.to_owned() + &conversions(scope, "source.", &carried, "local")))
            );
        }
    }
    [
        function(
            "fx_reset_source()",
            &defaults(
                "source.",
                scope
                    .attributes
                    .iter()
                    .filter(|attribute| read.contains(&attribute.name)),
            ),
        ),
        function("fx_load_source(fx_run: u32, fx_record: u32)", &loads),
        function("fx_source_to_local(fx_run: u32)", &localised),
        function(
            "fx_leave_instance_space()",
            &conversions(scope, "", &behaviour.transformed, "world"),
        ),
    ]
    .concat()
}

/// One channel that an emitter's particles post to.
pub(crate) struct Outlet<'a> {
    pub channel: usize,
    /// Which of its block's events in a step it carries.
    pub index: u32,
    pub record: &'a Packing,
    /// The members of `source` that the block's fields or the listener read.
    pub source: Names,
}

pub(crate) fn sending(outlets: &[Outlet<'_>]) -> String {
    let mut body = String::new();
    for Outlet {
        channel,
        index,
        record,
        source,
    } in outlets
    {
        body.extend(
            source
                .iter()
                .map(|name| format!("    source.{name} = {name};\n")),
        );
        body += &format!(
            "    fx_begin_event({index}u);\n    fx_event_{channel}();\n    if fx_event_count > 0u {{\n"
        );
        body += "        fx_rewind_source(fx_event_ago - fx_death_ago);\n";
        body += &format!("        let fx_record: u32 = fx_post_event({channel}u, fx_slot);\n");
        for vector in 0..record.vectors() {
            body += &format!(
                "        fx_store_event_vector(fx_record + {}u, {});\n",
                4 * vector,
                record.pack("", vector)
            );
        }
        body += "    }\n";
    }
    function("fx_send_events(fx_slot: u32)", &body)
}

fn indented(lines: &str) -> String {
    lines.lines().map(|line| format!("    {line}\n")).collect()
}

/// Every stage has this, because a block can join any of them: through a used file, or a param of
/// the same name.
pub(crate) fn space_switch(space: Space) -> String {
    format!("const FX_WORLD_SPACE: bool = {};\n", space == Space::World)
}
