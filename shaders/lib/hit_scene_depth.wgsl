// The depth buffer is read as a small plane at each pixel.

struct FxScene {
    to_clip: mat4x4f,
    to_world: mat4x4f,
    /// In pixels. It is 0 while the host has given no depth.
    extent: vec2f,
    /// The depth of the near plane: 0, or 1 if depth is reversed.
    near: f32,
    is_multisampled: u32,
}

/// input: depth
@group(1) @binding(3) var<uniform> fx_scene: FxScene;
@group(1) @binding(4) var fx_scene_depth: texture_2d<f32>;
@group(1) @binding(5) var fx_scene_samples: texture_multisampled_2d<f32>;

/// The most places along a path at which the depth is read.
const FX_MOST_DEPTH_PROBES: f32 = 8.0;

/// A pixel's coordinates, and its depth.
fn fx_scene_pixel(pixel: vec2f) -> vec3f {
    if fx_scene.is_multisampled != 0u {
        return vec3f(pixel, textureLoad(fx_scene_samples, vec2i(pixel), 0).x);
    }
    return vec3f(pixel, textureLoad(fx_scene_depth, vec2i(pixel), 0).x);
}

/// A pixel's point in the emitter's space.
fn fx_scene_point(pixel: vec3f) -> vec3f {
    let on_screen = (pixel.xy + 0.5) / max(fx_scene.extent, vec2f(1.0));
    let clip = vec4f(2.0 * on_screen.x - 1.0, 1.0 - 2.0 * on_screen.y, pixel.z, 1.0);
    let world = fx_scene.to_world * clip;
    let point = world.xyz / max(world.w, 1e-9);
    return select(to_local_point(point), point, FX_WORLD_SPACE);
}

/// The neighbour whose depth is closer, which is the one on the same side of a silhouette.
fn fx_scene_neighbour(middle: vec3f, stride: vec2f) -> vec3f {
    let before = fx_scene_pixel(middle.xy - stride);
    let after = fx_scene_pixel(middle.xy + stride);
    let is_after = abs(after.z - middle.z) < abs(before.z - middle.z);
    return fx_scene_point(select(before, after, is_after));
}

/// The hit on what the camera sees in the direction of the path's point at `seconds`, if that comes
/// by then.
fn fx_probe_scene(whole: FxPath, seconds: f32, thickness: f32) -> FxHit {
    let probe = fx_along(whole, seconds);
    let clip = fx_scene.to_clip * vec4f(select(to_world_point(probe), probe, FX_WORLD_SPACE), 1.0);
    let is_seen = fx_scene.extent.x > 0.0 && all(abs(clip.xy) < vec2f(clip.w));
    let pixel = floor((vec2f(0.5, -0.5) * clip.xy / max(clip.w, 1e-9) + 0.5) * fx_scene.extent);
    let middle = fx_scene_pixel(max(min(pixel, fx_scene.extent - 2.0), vec2f(1.0)));
    let point = fx_scene_point(middle);
    let across = fx_scene_neighbour(middle, vec2f(1.0, 0.0)) - point;
    let down = fx_scene_neighbour(middle, vec2f(0.0, 1.0)) - point;
    let on_near_plane = fx_scene_point(vec3f(middle.xy, fx_scene.near));
    let to_camera = normalize_or(on_near_plane - point, vec3f(0.0, 1.0, 0.0));
    let either_way = normalize_or(cross(across, down), to_camera);

    var path = whole;
    path.skin += 0.1 * min(length(across), length(down));
    let normal = select(-either_way, either_way, dot(either_way, to_camera) >= 0.0);
    var hit = fx_meet_plane(path, point, normal);
    let is_within_solid = hit.start_gap >= -thickness - fx_collider.particle_radius;
    let is_real = is_seen && middle.z != 1.0 - fx_scene.near && is_within_solid;
    hit.seconds = select(FX_NEVER, hit.seconds, is_real && hit.seconds <= seconds);
    hit.clearance = 0.0;
    return hit;
}

fn fx_sweep_scene(thickness: f32) -> FxHit {
    let path = fx_path(vec3f(), 0.0);
    let wanted = ceil(length(path.velocity) * path.seconds / max(thickness, 1e-6));
    let probes = min(max(fx_bounded(wanted), 1.0), FX_MOST_DEPTH_PROBES);
    var hit: FxHit;
    var probe = 1.0;
    loop {
        hit = fx_probe_scene(path, path.seconds * (probe / probes), thickness);
        if hit.seconds < FX_NEVER || probe >= probes {
            break;
        }
        probe += 1.0;
    }
    return hit;
}
