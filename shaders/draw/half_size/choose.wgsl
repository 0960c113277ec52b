// Chooses the tiles in which a pile of smooth quads is drawn at half size.
//
// An overlay is a picture of half the view's width and height. It holds one batch of blended quads,
// or all additive quads of a layer, and is laid over the target in its chosen tiles. In the other
// tiles the same quads are rasterised as usual, so each pixel gets them in one way and in order.
//
// A tile is chosen only if nothing in it needs the full size: no sharp blended quad, no opaque
// particle in front of the pile, and no edge of the scene unless the pile lies wholly before it.

@group(0) @binding(3) var<storage, read_write> fx_marks: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> fx_order: array<vec2u>;

// Shared with Rust.
/// The tiles that a workgroup takes.
const FX_CHOOSE_TILES: u32 = 8u;

/// The threads that look through one tile's depth.
const FX_TILE_LANES: u32 = 8u;
const FX_CHOOSE_THREADS: u32 = FX_CHOOSE_TILES * FX_TILE_LANES;
/// An overlay costs about as much as one layer of quads, so it pays only for more than this.
const FX_LEAST_LAYERS: f32 = 2.1;

/// The least and the greatest depth that each thread saw, and the farthest from the tile's plane.
var<workgroup> fx_surveys: array<vec3f, FX_CHOOSE_THREADS>;

/// A plane of the world is also one of pixels and depths.
struct FxPlane {
    /// At the tile's top left corner.
    depth: f32,
    slope: vec2f,
}

fn fx_is_wanted(tile: vec2u, overlay: u32) -> bool {
    let farthest = fx_greatest_note(tile, fx_overlay_word(overlay));
    let cover = dot(fx_notes(tile, fx_overlay_word(overlay) + 1u), vec2u(1u));
    // The centre of an overlay's last texel would lie on the edge of a view of odd size.
    let is_at_edge = fx_tile_rectangle(tile).high + FX_OVERLAY_MARGIN > fx_view.size;
    let is_odd = vec2u(fx_view.size) % 2u == vec2u(1u);
    return cover >= u32(FX_LEAST_LAYERS * FX_ONE_COVER)
        && farthest < ~fx_greatest_note(tile, FX_OCCLUDER)
        && !any(is_at_edge & is_odd);
}

/// Through three corners of the pixels from `low` to `high`.
fn fx_plane_through(low: vec2u, high: vec2u, corner: vec2f) -> FxPlane {
    let first = fx_depth_sample(low, 0u);
    let across = fx_depth_sample(vec2u(high.x, low.y), 0u);
    let down = fx_depth_sample(vec2u(low.x, high.y), 0u);
    let slope = (vec2f(across, down) - first) / max(vec2f(high - low), vec2f(1.0));
    return FxPlane(first + dot(slope, corner - vec2f(low) - 0.5), slope);
}

/// A lane's share of the pixels from `low` to `high`, as `fx_surveys` has it.
fn fx_survey(low: vec2u, high: vec2u, corner: vec2f, plane: FxPlane, lane: u32) -> vec3f {
    var seen = vec3f(1.0, 0.0, 0.0);
    var at = vec3u(low.x, min(low.y + lane, high.y), 0u);
    loop {
        let depth = fx_depth_sample(at.xy, at.z);
        let apart = abs(depth - plane.depth - dot(plane.slope, vec2f(at.xy) + 0.5 - corner));
        seen = vec3f(min(seen.x, depth), max(seen.y, depth), max(seen.z, apart));
        at = select(vec3u(at.x + 1u, at.y, 0u), at + vec3u(0u, 0u, 1u),
            at.z + 1u < fx_view.scene_samples);
        at = select(at, vec3u(low.x, at.y + FX_TILE_LANES, 0u), at.x > high.x);
        if at.y > high.y {
            break;
        }
    }
    return seen;
}

/// Lists a tile for its overlay, with the depth that the overlay's quads are tested against.
fn fx_list_tile(tile: vec2u, overlay: u32, plane: FxPlane) {
    atomicOr(&fx_marks[fx_chosen_address(overlay, tile)], 1u << (tile.x % 32u));
    let number = atomicAdd(&fx_marks[fx_view.first_tile_word + overlay], 1u);
    let first = fx_first_listed_tile(overlay) + FX_TILE_ENTRIES * number;
    fx_order[first] = vec2u(tile.x | (tile.y << 16u), bitcast<u32>(plane.depth));
    fx_order[first + 1u] = bitcast<vec2u>(plane.slope);
}

@compute @workgroup_size(FX_CHOOSE_THREADS)
fn fx_choose_tiles(
    @builtin(workgroup_id) workgroup: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let lane = thread % FX_TILE_LANES;
    let column = workgroup.x * FX_CHOOSE_TILES + thread / FX_TILE_LANES;
    let tile = vec2u(min(column, fx_view.tiles.x - 1u), workgroup.y);
    // A bit for each overlay.
    var wanted = 0u;
    for (var overlay = 0u; overlay < fx_view.overlays; overlay++) {
        wanted |= u32(column == tile.x && fx_is_wanted(tile, overlay)) << overlay;
    }
    let rectangle = fx_tile_rectangle(tile);
    let low = vec2u(max(rectangle.low - FX_OVERLAY_MARGIN, vec2f()));
    let high = vec2u(min(rectangle.high + FX_OVERLAY_MARGIN, fx_view.size)) - 1u;
    var plane: FxPlane;
    if wanted != 0u && fx_view.scene_samples != 0u {
        plane = fx_plane_through(low, high, rectangle.low);
        fx_surveys[thread] = fx_survey(low, high, rectangle.low, plane, lane);
    }
    workgroupBarrier();

    // From here on a lane stands for an overlay.
    if lane >= fx_view.overlays || column != tile.x {
        return;
    }
    var seen = fx_surveys[thread - lane];
    for (var other = 1u; other < FX_TILE_LANES; other++) {
        let own = fx_surveys[thread - lane + other];
        seen = vec3f(min(seen.x, own.x), max(seen.yz, own.yz));
    }
    let middle = 0.5 * (rectangle.low + rectangle.high);
    let nearest = min(fx_distance_at(middle, seen.x), fx_distance_at(middle, seen.y));
    let is_in_front = fx_view.scene_samples == 0u
        || fx_greatest_note(tile, fx_overlay_word(lane)) < fx_rising(nearest);
    // A sample lies up to half a pixel from the centre, and depths are rounded.
    let is_flat = seen.z <= abs(plane.slope.x) + abs(plane.slope.y) + 3e-7 * seen.y;
    let is_chosen = ((wanted >> lane) & 1u) != 0u && (is_in_front || is_flat);
    if is_in_front {
        plane = FxPlane(step(0.0, fx_view.depth_test), vec2f());
    }
    if is_chosen {
        fx_list_tile(tile, lane, plane);
    }
}
