// A pool holds one emitter's particles for many instances. Each instance owns one row of
// `fx_pool.groups` groups of 32 slots. Slots and groups are numbered within the row.

/// The step that the engine is taking, or took last.
struct FxStep {
    /// Exact seconds since the engine started, at the step's end.
    clock: vec3u,
    frame: u32,
    exact_seconds: vec3u,
    seconds: f32,
    /// Parts of an instance's motion in this frame: what falls in this step, and what falls after
    /// it.
    motion_share: f32,
    motion_after: f32,
    /// For drawing between fixed steps: the part of the last step that has not been reached yet.
    lag: f32,
    /// The sum of the shifts of the world's origin.
    origin: vec3f,
}

/// One kind of event from one emitter to another.
struct FxChannel {
    /// Twice the parent's groups: for its old particles, and for its newborn.
    groups: u32,
    /// Where its marks, counts and records begin in a row of `fx_events`.
    events: u32,
    /// Where its ranks begin in a row of the listener's `fx_ranks`.
    ranks: u32,
    record_vectors: u32,
}

// Shared with Rust.
/// The channels that an effect can have.
const FX_MOST_CHANNELS: u32 = 64u;

/// How the kernels share out a pool. The host changes it as the pool fills and empties.
struct FxWork {
    /// The entries of the roster, which lists the rows to visit.
    rows: u32,
    /// The teams that sweep a row, and the threads in a team: 8, 16 or 32.
    teams: u32,
    lanes: u32,
    /// The groups that a team takes at a time. There are at most as many as it has threads.
    tile: u32,
    /// The workgroups that rank one of a row's lists.
    rank_teams: u32,
    /// The word of `fx_bits` at which the roster begins.
    roster: u32,
    /// The rows in use, with any free ones between them.
    used_rows: u32,
}

/// How far the shapes of any of the pool's instances reach from its measured box.
struct FxReach {
    /// What multiplies each measured term and then 1: in the instance's units, and in the world's.
    scaled: vec4f,
    unscaled: vec4f,
    /// 0 if the outputs' blocks have no known bound.
    is_known: u32,
    /// Whether the box must also hold the instance and its target.
    spans: u32,
    /// Tells what this version of the emitter measures from what others did.
    signature: u32,
}

// Shared with Rust.
/// The words of a row's bounds.
const FX_FACES: u32 = 9u;

struct FxPool {
    work: FxWork,
    reach: FxReach,
    groups: u32,
    capacity: u32,
    /// The emitter's bit in `FxInstance::emitters`.
    emitter: u32,
    /// Makes this emitter's random numbers its own.
    salt: u32,
    /// Words in a row of `fx_ranks`, and of `fx_events`.
    ranks_stride: u32,
    events_stride: u32,
    /// Seconds between a trail's points, and for which they last.
    trail_interval: f32,
    trail_seconds: f32,
    @align(16) channels: array<FxChannel, FX_MOST_CHANNELS>,
}

// Shared with Rust.
/// The size of an `FxInstance`.
const FX_INSTANCE_BYTES: u32 = 192u;

/// What the host knows of an instance. It is uploaded only when it changes.
struct FxInstance {
    position: vec3f,
    /// Changes when the row is given to another instance, or its instance restarts.
    generation: u32,
    rotation: vec4f,
    scale: vec3f,
    seed: u32,
    /// `moved`, `turned` (an axis times radians) and `grown` are the changes during this frame.
    moved: vec3f,
    /// How often it has been played.
    plays: u32,
    turned: vec3f,
    flags: u32,
    grown: vec3f,
    /// Where its host events for this step begin in `fx_events`, or 0.
    host_events: u32,
    target_position: vec3f,
    /// How often it has been teleported.
    jumps: u32,
    /// A bit for each emitter that it has.
    emitters: vec4u,
    /// The engine's clock and frame at its start, or with `FX_OWN_CLOCK` its own, and its own step.
    clock: vec3u,
    frame: u32,
    exact_seconds: vec3u,
    seconds: f32,
    /// Its time when it was released, and the seconds that its effect then takes to fade.
    released_at: vec3u,
    fade: f32,
    /// The views that see it have one of these bits.
    mask: vec2u,
    /// Its level of detail, and the particles that the budget leaves each of its emitters.
    detail: f32,
    allowance: u32,
}

// Shared with Rust.
/// Its emitters are to run.
const FX_PLAYS: u32 = 1u;
/// It does not keep the engine's pace. Its motion is then that of the step, and not of the frame.
const FX_OWN_CLOCK: u32 = 2u;
/// The host has let it go.
const FX_RELEASED: u32 = 4u;
/// Its present play is over, even if its row has never run it.
const FX_FINISHED: u32 = 8u;
/// Its step stands for many frames.
const FX_SKIPS: u32 = 16u;
/// It sends the host no events.
const FX_SILENT: u32 = 32u;
/// It is not drawn.
const FX_HIDDEN: u32 = 64u;

struct FxRecord {
    state: FxInstance,
    params: array<vec4u, FX_PARAM_VECTORS>,
}

@group(FX_GROUP) @binding(0) var<uniform> fx_step: FxStep;
@group(FX_GROUP) @binding(1) var<uniform> fx_pool: FxPool;
@group(FX_GROUP) @binding(3) var<storage> fx_records: array<FxRecord>;

/// The row that this thread works on, and its instance.
var<private> fx_row: u32;
var<private> fx_instance: FxInstance;
/// The groups of the rows before it.
var<private> fx_first_group: u32;
/// The instance's exact clock at the two ends of the step.
var<private> fx_step_start: vec3u;
var<private> fx_step_end: vec3u;
/// What all random numbers of this emitter in this instance come from.
var<private> fx_stream: u32;

fn fx_is(flag: u32) -> bool {
    return (fx_instance.flags & flag) != 0u;
}

/// The seconds by which the moment that is drawn lies before the end of the last step.
fn fx_lag() -> f32 {
    return fx_step.lag * simulation_step;
}

/// Sets `params`, `instance` and the time values.
fn fx_enter_row(row: u32) {
    fx_row = row;
    fx_first_group = row * fx_pool.groups;
    fx_instance = fx_records[row].state;
    let own = fx_is(FX_OWN_CLOCK);
    let since_start = fx_exact_subtract(fx_step.clock, fx_instance.clock);
    let seconds = select(fx_step.exact_seconds, fx_instance.exact_seconds, own);
    fx_step_end = select(since_start, fx_instance.clock, own);
    fx_step_start = fx_exact_subtract(fx_step_end, seconds);
    frame = select(fx_step.frame - fx_instance.frame, fx_instance.frame, own);
    simulation_step = select(fx_step.seconds, fx_instance.seconds, own);
    time = fx_exact_to_float(fx_step_end) - fx_lag();
    global_frame = fx_step.frame;
    global_time = fx_exact_to_float(fx_step.clock) - fx_step.lag * fx_step.seconds;
    fx_origin = fx_step.origin;
    let since_release = max(fx_exact_excess(fx_step_end, fx_instance.released_at) - fx_lag(), 0.0);
    let faded = saturate((since_release + FX_TOLERANCE) / max(fx_instance.fade, 1e-9));
    fx_since_release = select(0.0, since_release, fx_is(FX_RELEASED));
    fx_faded_share = select(0.0, faded, fx_is(FX_RELEASED));
    fx_detail = fx_instance.detail;
    fx_stream = hash(hash(fx_instance.seed) ^ fx_pool.salt);
    let speed = select(fx_step.motion_share, 1.0, own) / max(simulation_step, 1e-12);
    instance = Instance(
        fx_instance.position,
        fx_instance.rotation,
        fx_instance.scale,
        fx_instance.moved * select(0.0, speed, simulation_step > 0.0),
        fx_instance.target_position,
        fx_instance.seed,
    );
    fx_load_params();
    fx_load_fields();
}

fn fx_has_emitter() -> bool {
    let emitters = fx_records[fx_row].state.emitters[fx_pool.emitter / 32u];
    return ((emitters >> (fx_pool.emitter % 32u)) & 1u) != 0u;
}

/// Sets `seed`. A listener's particles are numbered in an order that depends on the steps, so
/// theirs comes from their events.
fn fx_seed_particle() {
    seed = hash(hash(select(particle_id, fx_birth_key, FX_IS_LISTENER)) ^ fx_stream);
}

/// Where vector number `vector` of a slot of the entered row lies in `fx_attributes`.
fn fx_address(slot: u32, vector: u32) -> u32 {
    return fx_slot_address(fx_first_group, slot, vector, FX_VECTORS);
}

/// Only a trail holds a dead particle's slot, so other pools have one word for taken and alive.
const FX_BIT_WORDS: u32 = select(1u, 2u, FX_TRAIL_POINTS > 0u);

/// Where the word lies that says which slots of a group are taken.
fn fx_held_address(group: u32) -> u32 {
    return (fx_first_group + group) * FX_BIT_WORDS;
}

/// Where the word lies that says which slots of a group are alive.
fn fx_alive_address(group: u32) -> u32 {
    return fx_alive_word(fx_first_group + group, FX_BIT_WORDS);
}

/// Where a trail's point number `point`, counted from the particle's birth, lies in
/// `fx_attributes`.
fn fx_trail_address(slot: u32, point: u32) -> u32 {
    return fx_address(slot, FX_VECTORS - FX_TRAIL_POINTS + point % max(FX_TRAIL_POINTS, 1u));
}

/// Takes a trail's head back by `seconds`, to before its newest point if need be.
fn fx_shorten_trail(seconds: f32) {
    let moving = max(seconds - fx_trail_gone, 0.0);
    let passed = ceil(max(moving - fx_trail_since, 0.0) / fx_pool.trail_interval);
    let points = min(u32(passed), fx_trail_newest);
    fx_trail_gone = max(fx_trail_gone - seconds, 0.0);
    fx_trail_newest -= points;
    fx_trail_since = max(fx_trail_since - moving + f32(points) * fx_pool.trail_interval, 0.0);
}
