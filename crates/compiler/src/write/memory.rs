//! The functions that load and store an instance's params, its spawn states and a slot.

use std::ops::Range;

use super::packing::{pack, unpack};
use crate::library::attribute::Attribute;
use crate::library::attribute_set::AttributeSet;
use crate::library::attributes::Attributes;
use crate::library::snippets::{count, function};
use crate::plan::packing::Packing;
use crate::plan::storage::Storage;

/// Statements that give each of `attributes`, as `prefix` and its name, its default.
pub(super) fn defaults<'a>(
    prefix: &str,
    attributes: impl Iterator<Item = &'a Attribute>,
) -> String {
    attributes
        .map(|Attribute { name, default, .. }| {
            format!("    {prefix}{name} = {};\n", default.wgsl())
        })
        .collect()
}

pub(super) fn load_params(params: &Packing) -> String {
    let loads = unpack(params, "params.", |vector| {
        format!("fx_records[fx_row].params[{vector}]")
    });
    count("FX_PARAM_VECTORS", params.vectors().max(1)) + &function("fx_load_params()", &loads)
}

/// One thread handles many particles, so each attribute in `touched` is put back to its default
/// between them.
pub(super) fn load_slot(
    attributes: &Attributes,
    storage: &Storage,
    trail_points: u32,
    touched: &AttributeSet,
) -> String {
    let vectors = storage.packing.vectors();
    let resets = defaults("", attributes.of(&(touched | &storage.attributes)));
    [
        count("FX_TRAIL_POINTS", trail_points),
        format!("const FX_VECTORS: u32 = {vectors}u + FX_TRAIL_POINTS;\n\n"),
        function("fx_reset_attributes()", &resets),
        function(
            "fx_load_attributes(fx_slot: u32)",
            &unpack(&storage.packing, "", slot_vector),
        ),
    ]
    .concat()
}

pub(super) fn store_slot(storage: &Storage) -> String {
    let Storage {
        packing,
        changing_vectors,
        ..
    } = storage;
    let changing = stores(packing, "", 0..*changing_vectors, slot_vector);
    let fixed = stores(
        packing,
        "",
        *changing_vectors..packing.vectors(),
        slot_vector,
    );
    function("fx_store_changing_attributes(fx_slot: u32)", &changing)
        + &function("fx_store_fixed_attributes(fx_slot: u32)", &fixed)
}

pub(super) fn load_and_store_states(states: &Packing) -> String {
    let place = |vector| format!("fx_spawners[fx_row].states[{vector}]");
    [
        count("FX_STATE_VECTORS", states.vectors().max(1)),
        function("fx_load_states()", &unpack(states, "fx_states.", place)),
        function(
            "fx_store_states()",
            &stores(states, "fx_states.", 0..states.vectors(), place),
        ),
    ]
    .concat()
}

fn slot_vector(vector: usize) -> String {
    format!("fx_attributes[fx_address(fx_slot, {vector}u)]")
}

/// Statements that write each of `vectors` to its `place`.
pub(super) fn stores(
    packing: &Packing,
    prefix: &str,
    vectors: Range<usize>,
    place: impl Fn(usize) -> String,
) -> String {
    vectors
        .map(|vector| {
            format!(
                "    {} = {};\n",
                place(vector),
                pack(packing, prefix, vector)
            )
        })
        .collect()
}
