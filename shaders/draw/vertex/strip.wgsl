// Each rib starts a quad that reaches to the next. The two quads at a rib work out the same two
// points for it, so a strip has no gaps and no overlaps, except that it comes apart where it
// doubles back.

const FX_IS_MESH: bool = false;
const FX_IS_STRIP: bool = true;

struct FxVertexInput {
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) run: u32,
}

/// The centre of rib `number`, or `otherwise` if that is not a rib of `strip`.
fn fx_neighbour(number: u32, strip: u32, otherwise: vec3f) -> vec3f {
    let shape = fx_shape_at(number);
    let is_in_strip = number < fx_batch.count && fx_shapes[shape + 2u].w == strip;
    return select(otherwise, fx_vector(shape).xyz, is_in_strip);
}

/// The direction of a rib that faces the camera, between segments whose own directions across are
/// given.
fn fx_joint(own: vec3f, other: vec3f, mitres: bool) -> vec3f {
    let between = normalize_or(own + other, vec3f());
    let cosine = max(dot(between, own), dot(between, other));
    // Past a turn of 120 degrees a mitre would be a spike.
    return select(own, between * select(1.0, 1.0 / max(cosine, 0.5), mitres), cosine >= 0.5);
}

fn fx_make_vertex(input: FxVertexInput) -> FxVertex {
    let number = input.run * FX_RUN + input.index / FX_QUAD_VERTICES;
    let corner = fx_quad_corner(input.index);
    let is_end = corner.y > 0.5;
    let ends = vec2u(fx_shape_at(number), fx_shape_at(number + 1u));
    let shape = select(ends.x, ends.y, is_end);
    let strip = fx_shapes[ends.x + 2u].w;
    let tagged = fx_shapes[shape + 1u];
    let centre = fx_vector(shape);
    let rib = fx_vector(shape + 2u).xyz;
    let tiling = fx_vector(shape + 4u);

    // Both run in the strip's direction.
    let sense = select(1.0, -1.0, is_end);
    let own = (fx_vector(select(ends.y, ends.x, is_end)).xyz - centre.xyz) * sense;
    let beyond = fx_neighbour(select(number - 1u, number + 2u, is_end), strip, centre.xyz);
    let other = (centre.xyz - beyond) * sense;
    let mitres = (fx_jobs[tagged.w].flags & FX_MITRES) != 0u;
    let facing = fx_joint(fx_across(centre.xyz, own), fx_across(centre.xyz, other), mitres);
    let fixed = bitcast<vec3f>(tagged.xyz);
    let is_fixed = any(fixed != vec3f());
    // The width of a mirrored rib has its sign bit set.
    let side = (2.0 * corner.x - 1.0) * select(1.0, -1.0, bitcast<i32>(rib.x) < 0);
    let outward = select(facing, fixed, is_fixed) * side;
    let repeats = vec2f(fx_vector(ends.x + 4u).x, fx_vector(ends.y + 4u).x);
    // A texture that is tiled across is not squeezed by a taper, but cut off.
    let is_squeezed = !FX_TILES || all(repeats == vec2f(1.0));
    let widths = abs(vec2f(fx_vector(ends.x + 2u).x, fx_vector(ends.y + 2u).x));
    let width = max(abs(rib.x) / max(max(widths.x, widths.y), 1e-30), 1e-4);
    let is_joined = number + 1u < fx_batch.count && fx_shapes[ends.y + 2u].w == strip;
    return FxVertex(
        is_joined && (is_fixed || any(own != vec3f())),
        number,
        centre.xyz + outward * abs(rib.x),
        fx_vector(shape + 3u),
        vec2f(corner.x, rib.y) * tiling.xy - tiling.zw,
        (vec2f(max(repeats.x, repeats.y), 2.0 * rib.z) > vec2f(1.0)) | (tiling.zw != vec2f()),
        centre.w,
        tagged.w,
        normalize_or(outward, vec3f()),
        select(1.0, width, is_squeezed),
        ends,
        corner.y,
    );
}
