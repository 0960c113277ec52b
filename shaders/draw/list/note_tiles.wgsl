// Noting in the tiles of `tiles.wgsl` where a shape lies, for the short cuts that depend on that.

/// A quad that is longer than this for its width, or more foreshortened, is not cut into pieces.
/// The corners of a piece could lie past the horizon of its plane.
const FX_MOST_ASPECT: f32 = 4.0;
const FX_MOST_FORESHORTENING: f32 = 0.1;
/// A shape that is near more tiles than this is noted in their blocks.
const FX_MOST_NOTED_TILES: u32 = 64u;
/// The brightness for which `FxJob::smooth_side` holds.
const FX_SMOOTH_LIGHT: f32 = 0.25;

/// Raises `word` to `value` in each tile near `bounds`, and adds `layers` covers to the next word.
fn fx_note_tiles(bounds: FxRectangle, word: u32, value: u32, layers: f32) {
    let low = fx_tile_at(bounds.low - FX_TILE_MARGIN);
    let last = fx_tile_at(bounds.high + FX_TILE_MARGIN);
    let is_large = (last.x - low.x + 1u) * (last.y - low.y + 1u) > FX_MOST_NOTED_TILES;
    let stride = select(1u, FX_BLOCK_TILES, is_large);
    let first = low / stride * stride;
    let side = fx_view.tile_side * f32(stride);
    let per_pixel = layers * FX_ONE_COVER / (side * side);
    var tile = first;
    loop {
        let address = select(fx_tile_address(tile), fx_block_address(tile), is_large) + word;
        // A store would take the cache line from every other core.
        if atomicLoad(&fx_marks[address]) < value {
            atomicMax(&fx_marks[address], value);
        }
        let corner = fx_tile_rectangle(tile).low;
        let shared_sides = max(min(corner + side, bounds.high) - max(corner, bounds.low), vec2f());
        let cover = u32(shared_sides.x * shared_sides.y * per_pixel);
        if cover > 0u {
            atomicAdd(&fx_marks[address + 1u], cover);
        }
        let next = tile + stride;
        tile = select(vec2u(first.x, next.y), vec2u(next.x, tile.y), next.x <= last.x);
        if tile.y > last.y {
            break;
        }
    }
}

/// How far a shape reaches before and behind its centre. `depth` is a mesh's third axis.
fn fx_depth_reach(shape: FxShape, depth: vec3f) -> f32 {
    return dot(abs(fx_view.back * mat3x3f(shape.right, shape.up, depth)), vec3f(1.0));
}

/// An opaque shape writes its depth only after the kernels have run, so they go by this note.
fn fx_note_occluder(shape: FxShape, depth: vec3f) {
    if FX_IS_OPAQUE && (fx_job.flags & FX_HEEDS_OCCLUDERS) != 0u {
        let nearest = fx_depth_of(shape.centre) - fx_depth_reach(shape, depth);
        let bounds = fx_on_screen(shape.centre, shape.right, shape.up, depth);
        fx_note_tiles(bounds, FX_OCCLUDER, ~fx_rising(nearest), 0.0);
    }
}

/// Whether no opaque shape can hide any of a splat whose centre is at the pixel `at`.
fn fx_is_unoccluded(shape: FxShape, at: vec2f) -> bool {
    if (fx_job.flags & FX_HEEDS_OCCLUDERS) == 0u {
        return true;
    }
    let farthest = fx_depth_of(shape.centre) + fx_depth_reach(shape, vec3f());
    return fx_rising(farthest) < ~fx_greatest_note(fx_tile_at(at), FX_OCCLUDER);
}

/// Notes a quad for its job's overlay. Returns `FX_SMOOTH` if it can be drawn there, or else 0.
fn fx_note_for_overlay(shape: FxShape) -> u32 {
    let overlay = fx_job.flags >> FX_OVERLAY_SHIFT;
    let w = (fx_view.clip_from_world * vec4f(shape.centre, 1.0)).w;
    let sides = fx_sides_on_screen(shape);
    let light = fx_blendable(shape.color, fx_job.flags);
    let brightest = max(max(abs(light.r), abs(light.g)), max(abs(light.b), light.a));
    // The loss falls as the side grows, and the eye sees about the root of light. Faint quads pile
    // up, so they get no more than half off.
    let least_side = fx_job.smooth_side * sqrt(max(brightest / FX_SMOOTH_LIGHT, 0.25));
    // A target that clamps after every quad would hide this light under the next.
    let can_clamp = !FX_ADDS && fx_view.clamps != 0u && any(light.rgb > vec3f(light.a));
    let narrow = min(sides.x, sides.y) * sides.z;
    let is_smooth = FX_TEXTURED
        && fx_job.smooth_side > 0.0
        && narrow >= max(least_side, max(sides.x, sides.y) / FX_MOST_ASPECT)
        && fx_clip_reach(shape.right, shape.up, vec3f()).w < FX_MOST_FORESHORTENING * w
        && !can_clamp;
    // Light adds up in any order, so a sharp additive quad keeps no other out of the overlay.
    if overlay != 0u && (is_smooth || !FX_ADDS) {
        let bounds = fx_on_screen(shape.centre, shape.right, shape.up, vec3f());
        let extent = bounds.high - bounds.low;
        let filled = min(sides.x * sides.y * sides.z / max(extent.x * extent.y, 1.0), 1.0);
        let farthest = fx_depth_of(shape.centre) + fx_depth_reach(shape, vec3f()) + fx_job.soft;
        let value = select(FX_SHARP, fx_rising(farthest), is_smooth);
        fx_note_tiles(bounds, fx_overlay_word(overlay - 1u), value, select(0.0, filled, is_smooth));
    }
    return select(0u, FX_SMOOTH, is_smooth);
}
