// Each shape is one instance of the output's mesh, and holds that instance's transform.

const FX_IS_MESH: bool = true;

struct FxVertexInput {
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @builtin(instance_index) number: u32,
}

fn fx_make_vertex(input: FxVertexInput) -> FxVertex {
    let shape = fx_shape_at(input.number);
    let centre = fx_vector(shape);
    let tagged = fx_shapes[shape + 1u];
    let x = bitcast<vec3f>(tagged.xyz);
    let y = fx_vector(shape + 2u).xyz;
    let z = fx_vector(shape + 4u).xyz;
    // The cofactors keep a normal at right angles to its surface under any scale.
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    let winding = select(1.0, -1.0, dot(x, cofactors[0]) < 0.0);
    return FxVertex(
        true,
        centre.xyz + mat3x3f(x, y, z) * input.point,
        fx_vector(shape + 3u),
        input.uv,
        vec2<bool>(true),
        centre.w,
        tagged.w,
        normalize_or(cofactors * input.normal * winding, vec3f()),
        winding,
        vec2u(shape),
        0.0,
    );
}
