// Each shape is one quad. There is no vertex buffer: a vertex finds its shape and its corner from
// its own index. A large sprite moves its eight vertices onto the outline of its picture.

const FX_IS_MESH: bool = false;
const FX_IS_STRIP: bool = false;

struct FxVertexInput {
    @builtin(vertex_index) index: u32,
    @builtin(instance_index) run: u32,
}

/// The place on a quad's texture that is seen at a corner of one of its pieces.
fn fx_uv_in_piece(piece: u32, corner: vec2f, centre: vec3f, right: vec3f, up: vec3f) -> vec2f {
    let tiles = fx_piece_rectangle(piece);
    let bounds = fx_on_screen(centre, right, up, vec3f());
    let at = clamp(mix(bounds.low, bounds.high, corner), tiles.low, tiles.high);
    // Cramer's rule, for the point of the quad's plane that lies on the pixel's ray.
    let ray = vec3f(fx_clip_of_pixel(at), 1.0);
    let x = (fx_view.clip_from_world * vec4f(right, 0.0)).xyw;
    let y = (fx_view.clip_from_world * vec4f(up, 0.0)).xyw;
    let middle = (fx_view.clip_from_world * vec4f(centre, 1.0)).xyw;
    let off_ray = middle - ray * middle.z;
    let on_quad = vec2f(dot(ray, cross(y, off_ray)), dot(ray, cross(off_ray, x)));
    return 0.5 + vec2f(0.5, -0.5) * on_quad / dot(ray, cross(x, y));
}

fn fx_make_vertex(input: FxVertexInput) -> FxVertex {
    let number = input.run * FX_RUN + input.index / FX_QUAD_VERTICES;
    let entry = fx_entry_at(number);
    let shape = entry.y;
    let centre = fx_vector(shape);
    let tagged = fx_shapes[shape + 1u];
    let job = tagged.w & FX_JOB_BITS;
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
    let is_piece = FX_CUTS && !FX_IS_HALF_SIZE && entry.x * fx_batch.is_cut != 0u;
    if is_piece {
        uv = fx_uv_in_piece(entry.x, fx_quad_corner(input.index), centre.xyz, right, up);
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
        f32(is_piece),
    );
}
