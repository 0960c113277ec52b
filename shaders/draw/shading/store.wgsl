// From light and cover to what the target's format and blend state need.

/// A shape with less light than this can be lost in a pile that is still darker than white.
const FX_FAINT: f32 = 1.0 / 32.0;
/// Half floats hold every multiple of this up to white.
const FX_HALF_FLOAT_STEP: f32 = 1.0 / 2048.0;

/// What `fx_dithered` takes for shape `number`, which is one of `count` and adds `light`.
///
/// A half-float target rounds after every shape, so a deep pile of faint ones stops growing. Their
/// light is therefore rounded beforehand, up for some and down for others, to a step that the
/// deepest possible pile still holds exactly.
fn fx_grain(light: vec3f, number: u32, count: u32) -> vec2f {
    let peak = max(light.r, max(light.g, light.b));
    let pile = max(peak * f32(count), 1e-6);
    let step = min(exp2(floor(log2(pile)) - 9.0), FX_HALF_FLOAT_STEP);
    return vec2f(select(0.0, step, peak < FX_FAINT && count >= 32u), fx_dither(number));
}

/// `grain` is a step, or 0 for none, and the fraction of it from which light is rounded up.
fn fx_dithered(light: vec3f, grain: vec2f) -> vec3f {
    let rounded = floor(light * (1.0 / max(grain.x, 1e-20)) + grain.y) * grain.x;
    return select(light, rounded, grain.x > 0.0);
}

/// For a target that holds sRGB and does not know it, and so blends without decoding.
fn fx_blendable_as_srgb(blendable: vec4f) -> vec4f {
    let cover = blendable.a;
    if FX_MULTIPLIES {
        return vec4f(fx_encoded(blendable.rgb + 1.0 - cover), 1.0);
    }
    let covering = min(blendable.rgb, vec3f(cover));
    let added = fx_encoded(blendable.rgb - covering);
    return vec4f(fx_encoded(covering / max(cover, 1e-6)) * cover + added, cover);
}

fn fx_for_target(blendable: vec4f, grain: vec2f) -> vec4f {
    let stored = fx_as_stored(blendable, grain);
    // An overlay holds floats, so it does not clamp by itself where its target would.
    if FX_IS_HALF_SIZE {
        return select(stored, saturate(stored), fx_view.clamps != 0u);
    }
    return stored;
}

fn fx_as_stored(blendable: vec4f, grain: vec2f) -> vec4f {
    if FX_ENCODES {
        return fx_blendable_as_srgb(blendable);
    }
    if FX_DITHERS {
        return vec4f(fx_dithered(blendable.rgb, grain), blendable.a);
    }
    return blendable;
}
