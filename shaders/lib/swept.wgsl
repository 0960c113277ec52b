// What the tests of all shapes share. A test changes nothing: it finds the first hit on the
// particle's straight path to where the rest of the step would take it.
//
// A `surface` is a `vec4f`: the normal on the particle's side, and the gap from the surface to the
// particle.

const FX_NEVER: f32 = 1e30;

const FX_BOUNCE: u32 = 0u;
const FX_KILL: u32 = 1u;
const FX_TRIGGER: u32 = 2u;
const FX_TEST: u32 = 3u;

/// The fields that all collider blocks have. They are zeros for a collider or a test that is called
/// from WGSL.
struct FxCollider {
    response: u32,
    /// Whether it is one of a run of colliders that are solved together, and its number in the
    /// emitter.
    is_in_run: bool,
    number: u32,
    /// Whether the particle touched this trigger in the last step.
    was_touched: bool,
    grip: f32,
    roughness: f32,
    life_loss: f32,
    particle_radius: f32,
    velocity: vec3f,
    /// The seconds after this sub-step at which a moving shape stands where its fields say.
    ahead: f32,
}

/// context: update
/// called: testing for a hit
var<private> fx_collider: FxCollider;
/// A bit for each collider that the particle has begun to slide on in this run.
var<private> fx_sliding: u32;

/// The particle's path as the collider sees it. A moving collider is given where it stands at the
/// end of the step.
struct FxPath {
    origin: vec3f,
    velocity: vec3f,
    /// To the end of the step, or to the particle's death by age.
    seconds: f32,
    /// A gap within this of 0 counts as touching. It covers the rounding of positions.
    skin: f32,
    is_sliding: bool,
}

struct FxHit {
    /// `FX_NEVER` if there is no hit.
    seconds: f32,
    /// The surface at that moment. Its gap is what rounding left, or how deep the particle began.
    surface: vec4f,
    /// The gap at the start of the path.
    start_gap: f32,
    skin: f32,
    /// Whether this only takes a sliding particle back to a surface that curves up under it.
    is_glide: bool,
    /// How far the particle can surely go, in any direction, without another hit on this shape.
    clearance: f32,
}

/// Seconds from where the particle stands in the step to its death by age.
fn fx_life_left() -> f32 {
    return select(FX_NEVER, lifetime - age - (delta_time - remaining_seconds()), fx_is_mortal);
}

/// `center` and `extent` say where the shape is and how large, which bounds the rounding of its
/// gaps.
fn fx_path(center: vec3f, extent: f32) -> FxPath {
    let magnitude = dot(abs(position) + abs(center), vec3f(1.0)) + abs(extent);
    return FxPath(
        position + fx_collider.velocity * (remaining_seconds() + fx_collider.ahead),
        fx_travel_velocity() - fx_collider.velocity,
        clamp(fx_life_left(), 0.0, remaining_seconds()),
        3e-7 * magnitude + 1e-6,
        ((fx_sliding >> fx_collider.number) & 1u) != 0u,
    );
}

fn fx_along(path: FxPath, seconds: f32) -> vec3f {
    return path.origin + path.velocity * clamp(seconds, 0.0, path.seconds);
}

/// Whether the hit is at the very start: the particle is past the surface, or touches it and is not
/// leaving. Once it slides, only pressing on counts.
fn fx_hits_at_once(path: FxPath, start: vec4f) -> bool {
    let closing = -dot(path.velocity, start.xyz) * simulation_step;
    let presses = closing > select(-0.5, 0.5, path.is_sliding) * path.skin;
    return start.w < -path.skin || (start.w <= path.skin && presses);
}

/// The hit, given the surface at the start, the `seconds` to the crossing ahead, and the surface
/// `there`.
fn fx_meet(path: FxPath, start: vec4f, seconds: f32, there: vec4f) -> FxHit {
    let now = fx_hits_at_once(path, start);
    let later = select(FX_NEVER, seconds, seconds >= 0.0 && seconds <= path.seconds);
    let surface = select(there, vec4f(start.xyz, min(start.w, 0.0)), now);
    let clearance = select(start.w - path.skin, 0.0, now || later < FX_NEVER);
    return FxHit(select(later, 0.0, now), surface, start.w, path.skin, false, clearance);
}

/// As `fx_meet`, for a solid that bulges: a path that starts on it cannot come back to it.
fn fx_meet_convex(path: FxPath, start: vec4f, seconds: f32, there: vec4f) -> FxHit {
    var hit = fx_meet(path, start, select(FX_NEVER, seconds, start.w > path.skin), there);
    hit.clearance = select(hit.clearance, FX_NEVER, hit.seconds < FX_NEVER);
    return hit;
}

/// As `fx_meet`, for a hollow. A straight path along it leaves at once, so where `glides`, the
/// particle goes the whole way and is then put back. `there` must then be the surface at the path's
/// end.
fn fx_meet_hollow(path: FxPath, start: vec4f, seconds: f32, there: vec4f, glides: bool) -> FxHit {
    let put_back = select(FX_NEVER, path.seconds, there.w < -path.skin);
    var hit = fx_meet(path, start, select(seconds, put_back, glides), there);
    hit.is_glide = glides && hit.seconds > 0.0;
    return hit;
}

fn fx_earlier(first: FxHit, second: FxHit) -> FxHit {
    if second.seconds < first.seconds {
        return second;
    }
    return first;
}

fn fx_hit_point(hit: FxHit) -> vec3f {
    return position + fx_travel_velocity() * hit.seconds - hit.surface.xyz * hit.surface.w;
}

/// Sets what a test gives.
fn fx_tell(hit: FxHit) -> bool {
    has_hit = hit.seconds < FX_NEVER;
    if has_hit {
        hit_frame_fraction = hit.seconds / simulation_step;
        hit_position = fx_hit_point(hit);
        hit_normal = hit.surface.xyz;
    }
    return has_hit;
}
