//! The gates that decide which emitters an instance has.

use emberwake_compiler::CompiledEffect;
use emberwake_effect::ColorblindVisibility;

use crate::settings::{Palette, Settings};

/// A bit for each emitter that an instance with this seed has.
pub(crate) fn chosen_emitters(effect: &CompiledEffect, seed: u32, settings: &Settings) -> u128 {
    let mut chosen = 0;
    for (index, (emitter, pool)) in effect.emitters.iter().zip(&effect.plan.pools).enumerate() {
        let gates = &emitter.emitter.gates;
        let drawn = (mix(mix(seed) ^ pool.contents.salt()) >> 8) as f32 / (1 << 24) as f32;
        let in_palette = match gates.colorblind_visibility {
            ColorblindVisibility::Always => true,
            ColorblindVisibility::Normal => settings.palette == Palette::Normal,
            ColorblindVisibility::Colorblind => settings.palette == Palette::Colorblind,
            ColorblindVisibility::Never => false,
        };
        if gates.chance_to_not_exist <= drawn
            && in_palette
            && gates.importance >= settings.min_importance
        {
            chosen |= 1 << index;
        }
    }
    chosen
}

/// The finaliser of MurmurHash3. No two values give the same result.
pub(crate) fn mix(value: u32) -> u32 {
    let value = (value ^ (value >> 16)).wrapping_mul(0x85eb_ca6b);
    let value = (value ^ (value >> 13)).wrapping_mul(0xc2b2_ae35);
    value ^ (value >> 16)
}
