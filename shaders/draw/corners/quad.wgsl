const FX_IS_MESH: bool = false;

struct FxVertex {
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) run: u32,
}

fn fx_corner(vertex: FxVertex) -> FxCorner {
    let number: u32 = vertex.run * FX_RUN + vertex.index / 8u;
    let shape: u32 = fx_shape_at(number);
    let centre: vec4f = fx_vector(shape);
    let tagged: vec4u = fx_shapes[shape + 1u];
    let job: u32 = tagged.w & ~FX_FITS;
    let right: vec3f = bitcast<vec3f>(tagged.xyz);
    let up: vec3f = fx_vector(shape + 2u).xyz;

    var uv: vec2f = fx_quad_corner(vertex.index);
    var tiling: vec4f = vec4f(1.0, 1.0, 0.0, 0.0);
    if FX_SAMPLES {
        if fx_batch.is_fitted != 0u && (tagged.w & FX_FITS) != 0u {
            let pair: vec4f = fx_jobs[job].outline[(vertex.index / 2u) % 4u];
            uv = select(pair.xy, pair.zw, vertex.index % 2u == 1u);
        }
        if fx_jobs[job].shape_vectors > 4u {
            tiling = fx_vector(shape + 4u);
        }
    }
    let on_quad: vec2f = uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    let bulge: f32 = select(on_quad.y, 0.0, (fx_jobs[job].flags & FX_CYLINDER) != 0u);
    return FxCorner(
        number < fx_batch.count,
        centre.xyz + right * on_quad.x + up * on_quad.y,
        fx_vector(shape + 3u),
        uv * tiling.xy - tiling.zw,
        (tiling.xy > vec2f(1.0)) | (tiling.zw != vec2f()),
        centre.w,
        job,
        normalize_or(right, vec3f()) * on_quad.x + normalize_or(up, vec3f()) * bulge,
        1.0,
        vec2u(shape),
        0.0,
    );
}
