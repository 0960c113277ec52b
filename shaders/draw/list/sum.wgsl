// Drawing a quad: it is either splatted or listed.
//
// For a small additive quad, setting up two triangles costs far more than its few pixels do. So the
// kernel splats it: it adds the quad's light to each pixel itself, by the rasteriser's rules. The
// sums are in fixed point, so they do not depend on the order of threads.

/// Laid out as `view.wgsl` says.
@group(0) @binding(5) var<storage, read_write> fx_splats: array<atomic<u32>>;

/// The samples of a pixel, and how far they lie from its centre along either axis.
const FX_SPLAT_SAMPLES: u32 = select(1u, 4u, FX_IS_MULTISAMPLED);
const FX_SAMPLE_REACH: f32 = select(0.0, 0.375, FX_IS_MULTISAMPLED);

/// Half the side, in pixels, of the largest square that is splatted.
const FX_SPLAT_REACH: f32 = 4.0;
/// The side, in pixels, from which a sprite's mip level stays within its fitted outline.
const FX_FITTED_PIXELS: f32 = 48.0;
/// The pixels that cost about as much as the four more vertices of an outline. A whole batch has
/// them, or none of it.
const FX_OUTLINE_COST: f32 = 50.0;

/// The first pixel whose centre is at or past `edge`. Rasterisers snap to 1/256 of a pixel.
fn fx_first_pixel(edge: vec2f) -> vec2f {
    return clamp(ceil(round(edge * 256.0) / 256.0 - 0.5), vec2f(), fx_view.size);
}

/// From a pixel's centre to a sample. WebGPU has four in a turned square.
fn fx_sample_offset(sample: u32) -> vec2f {
    let turned = select(vec2f(-1.0, -3.0), vec2f(3.0, -1.0), sample == 1u || sample == 2u);
    return turned * select(1.0, -1.0, sample >= 2u) * (FX_SAMPLE_REACH / 3.0);
}

/// Tells the composite draw that a quad has its top left pixel at `at`.
fn fx_flag_tile(at: vec2f) {
    let tile = vec2i(at / f32(FX_TILE));
    let row_flag = i32(FX_MOST_TILES) + tile.y;
    // Nearly always they are set already, and a store would take their cache line from every other
    // core.
    if (atomicLoad(&fx_splats[tile.x]) & atomicLoad(&fx_splats[row_flag])) == 0u {
        atomicStore(&fx_splats[tile.x], 1u);
        atomicStore(&fx_splats[row_flag], 1u);
    }
}

/// What a pixel's sums grow by for `light` on a `share` of its samples. They are rounded up or down
/// by `dither`, so that light which is too faint for one unit still adds up.
fn fx_splat_units(light: vec3f, share: f32, dither: f32) -> vec3u {
    var summed = light;
    if FX_SCREENS {
        summed = fx_screen_sum(light);
    }
    return vec3u(vec3i(summed * (share * FX_SPLAT_UNITS) + dither));
}

/// The particle's frame of the output's picture.
fn fx_splat_frame() -> FxFrame {
    var frame: FxFrame;
    frame.kind = select(FX_WHOLE, FX_LAYERS, FX_HAS_FRAMES);
    frame.place = fx_frame_place(frame.kind, fx_job.frames, vec4f(), tex_index);
    frame.texels = fx_job.texels;
    frame.is_stretched = FX_CAN_STRETCH && FX_HAS_FINE_DETAIL;
    return frame;
}

/// Splats a quad if it is small enough, and says whether it did.
fn fx_splat(slot: u32, shape: FxShape) -> bool {
    let clip = fx_view.clip_from_world * vec4f(shape.centre, 1.0);
    let right = fx_view.clip_from_world * vec4f(shape.right, 0.0);
    let up = fx_view.clip_from_world * vec4f(shape.up, 0.0);
    // The centre and the half edges, as pixels and depth.
    let inverse_w = 1.0 / clip.w;
    let projected = clip.xyz * inverse_w;
    let to_pixels = vec3f(fx_view.size * vec2f(0.5, -0.5), 1.0);
    let centre = projected * to_pixels + vec3f(0.5 * fx_view.size, 0.0);
    let x = (right.xyz - projected * right.w) * to_pixels * inverse_w;
    let y = (up.xyz - projected * up.w) * to_pixels * inverse_w;
    let reach = abs(x) + abs(y);
    let light = fx_blendable(shape.color, FX_ADD).rgb;
    let is_splatted = (fx_job.flags & FX_SPLATS) != 0u
        && all(reach <= vec3f(FX_SPLAT_REACH, FX_SPLAT_REACH, min(centre.z, 1.0 - centre.z)))
        && abs(right.w) + abs(up.w) < 0.02 * clip.w
        && all(abs(light - 512.0) <= vec3f(512.0));
    if !is_splatted || !fx_is_unoccluded(shape, centre.xy) {
        return false;
    }

    let low = fx_first_pixel(centre.xy - reach.xy - FX_SAMPLE_REACH);
    let high = fx_first_pixel(centre.xy + reach.xy + FX_SAMPLE_REACH);
    let area = x.x * y.y - x.y * y.x;
    if any(low >= high) || abs(area) < 1e-12 {
        return true;
    }
    // How the place on the quad, from -1 to 1, changes from pixel to pixel.
    let per_x = vec2f(y.y, -x.y) / area;
    let per_y = vec2f(-y.x, x.x) / area;
    let frame = fx_splat_frame();
    let dither = fx_dither(slot + fx_row);
    // The rasteriser's snapping moves an edge by up to 1/512 of a pixel.
    let edge = 1.0 + (abs(per_x) + abs(per_y)) / 500.0;
    let even_units = fx_splat_units(light, 1.0, dither);
    fx_flag_tile(low);
    var at = low;
    loop {
        let offset = at + 0.5 - centre.xy;
        let on_quad = per_x * offset.x + per_y * offset.y;
        var covered = 0u;
        for (var sample = 0u; sample < FX_SPLAT_SAMPLES; sample++) {
            let on_sample = on_quad + mat2x2f(per_x, per_y) * fx_sample_offset(sample);
            var is_covered = all(abs(on_sample) <= edge);
            if fx_view.depth_test != 0.0 {
                let own = centre.z + dot(on_sample, vec2f(x.z, y.z));
                let gap = fx_depth_sample(vec2u(at), sample) - own;
                is_covered &= gap * fx_view.depth_test >= 0.0;
            }
            covered += u32(is_covered);
        }
        var shade = vec3f(1.0);
        if FX_IS_SOFT && fx_job.soft > 0.0 && fx_view.scene_samples != 0u {
            let point = shape.centre + shape.right * on_quad.x + shape.up * on_quad.y;
            let behind = fx_distance_at(at + 0.5, fx_depth_sample(vec2u(at), 0u));
            shade *= fx_softness(behind - fx_depth_of(point), fx_job.soft);
        }
        if FX_TEXTURED {
            let to_uv = vec2f(0.5, -0.5);
            let uv = 0.5 + on_quad * to_uv;
            let texel = fx_sample_frame(
                fx_first_sheet,
                fx_first_layers,
                frame,
                uv,
                per_x * to_uv,
                per_y * to_uv,
            );
            shade *= max(texel.rgb, vec3f());
        }
        var units = even_units;
        if FX_TEXTURED || FX_IS_SOFT || FX_IS_MULTISAMPLED {
            units = fx_splat_units(light * shade, f32(covered) / f32(FX_SPLAT_SAMPLES), dither);
        }
        if covered != 0u {
            let first = fx_splat_address(at, fx_view.size.x);
            atomicAdd(&fx_splats[first], units.r);
            atomicAdd(&fx_splats[first + 1u], units.g);
            atomicAdd(&fx_splats[first + 2u], units.b);
        }
        at = select(vec2f(low.x, at.y + 1.0), vec2f(at.x + 1.0, at.y), at.x + 1.0 < high.x);
        if at.y >= high.y {
            break;
        }
    }
    return true;
}

/// `FX_FITS` if the quad would gain by its outline, and otherwise 0. The gain is added to its
/// batch's savings.
fn fx_weigh_outline(shape: FxShape) -> u32 {
    let sides = fx_sides_on_screen(shape);
    let trimmed = sides.x * sides.y * sides.z * fx_job.trimmed;
    let saved = trimmed - 0.5 * (sides.x + sides.y) * fx_view.seam_cost;
    if saved > 0.0 && min(sides.x, sides.y) * sides.z >= FX_FITTED_PIXELS {
        let paid_outlines = u32(min(saved, 1e4) / FX_OUTLINE_COST + 0.5);
        atomicAdd(&fx_marks[fx_view.mark_words + FX_SAVINGS + fx_job.batch], paid_outlines);
        return FX_FITS;
    }
    return 0u;
}

fn fx_draw_quad(slot: u32, shape: FxShape) {
    if !fx_shows(shape, vec3f()) {
        return;
    }
    if FX_ADDS {
        if fx_splat(slot, shape) {
            return;
        }
    }
    var tag = fx_job.number;
    if FX_TEXTURED {
        tag |= fx_weigh_outline(shape);
    }
    if !FX_IS_OPAQUE && (FX_TEXTURED || !FX_ADDS) {
        tag |= fx_note_for_overlay(shape);
    }
    fx_note_occluder(shape, vec3f());
    fx_add(slot, shape, tag);
}
