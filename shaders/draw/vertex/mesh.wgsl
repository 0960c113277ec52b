// Each shape is one copy of the output's mesh, and holds its transform.
//
// The hardware culls the backs of triangles, and a mirror turns them round. So the mesh comes
// twice, with each winding, and an instance shows only the copy that suits it. The other copy is
// drawn only if the batch has instances of both kinds.
//
// A small mesh is repeated in its buffers, so that one instance of the draw call takes a run of
// shapes, as `FX_RUN` does for quads.

const FX_IS_MESH: bool = true;
const FX_IS_STRIP: bool = false;

struct FxVertexInput {
    /// W is its shape's place in the run, from 1. It is negative where the triangles are reversed.
    @location(0) point: vec4f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    @builtin(instance_index) run: u32,
}

fn fx_make_vertex(input: FxVertexInput) -> FxVertex {
    let number = input.run * fx_batch.mesh_run + u32(abs(input.point.w)) - 1u;
    let shape = fx_shape_at(number);
    let centre = fx_vector(shape);
    let tagged = fx_shapes[shape + 1u];
    let x = bitcast<vec3f>(tagged.xyz);
    let y = fx_vector(shape + 2u).xyz;
    let z = fx_vector(shape + 4u).xyz;
    let winding = fx_vector(shape + 4u).w;
    var rgba = fx_vector(shape + 3u);
    if FX_HAS_VERTEX_COLORS {
        rgba = fx_faded(rgba * vec4f(input.color.rgb, 1.0), input.color.a, fx_jobs[tagged.w].flags);
    }
    // The cofactors keep a normal at right angles to its surface under any scale.
    let cofactors = mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    return FxVertex(
        winding == sign(input.point.w) && number < fx_batch.count,
        number,
        centre.xyz + mat3x3f(x, y, z) * input.point.xyz,
        rgba,
        input.uv,
        vec2<bool>(true),
        centre.w,
        tagged.w,
        normalize_or(cofactors * input.normal * winding * fx_view.winding, vec3f()),
        1.0,
        vec2u(shape),
        0.0,
    );
}
