// One colour for a whole shape, times its picture if it has one.

const FX_IS_PLAIN: bool = true;

@fragment
fn fx_fragment(varyings: FxVaryings) -> @location(0) vec4f {
    let point = fx_unpack(varyings);
    if !FX_SAMPLES {
        return point.color;
    }
    return fx_for_target(point.color * fx_texel_at(point), point.grain);
}
