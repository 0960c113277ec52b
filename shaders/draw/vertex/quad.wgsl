// Each shape is one quad. There is no vertex buffer: a vertex finds its shape and its corner from
// its own index. A large sprite moves its eight vertices onto the outline of its picture.

const FX_IS_MESH: bool = false;
const FX_IS_STRIP: bool = false;

struct FxVertexInput {
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) run: u32,
}

fn fx_make_vertex(input: FxVertexInput) -> FxVertex {
    let number = input.run * FX_RUN + input.index / FX_QUAD_VERTICES;
    let shape = fx_shape_at(number);
    let centre = fx_vector(shape);
    let tagged = fx_shapes[shape + 1u];
    let job = tagged.w & ~FX_FITS;
    let right = bitcast<vec3f>(tagged.xyz);
    let up = fx_vector(shape + 2u).xyz;

    var uv = fx_quad_corner(input.index);
    var tiling = vec4f(1.0, 1.0, 0.0, 0.0);
    if FX_SAMPLES {
        if fx_batch.is_fitted != 0u && (tagged.w & FX_FITS) != 0u {
            let pair = fx_jobs[job].outline[(input.index / 2u) % 4u];
            uv = select(pair.xy, pair.zw, input.index % 2u == 1u);
        }
    }
    if FX_TILES {
        tiling = fx_vector(shape + 4u);
    }
    let on_quad = uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    let bulge = select(on_quad.y, 0.0, (fx_jobs[job].flags & FX_CYLINDER) != 0u);
    return FxVertex(
        number < fx_batch.count,
        number,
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
