// A pool as its own kernels see it. A step is `update`, `rank` (large pools only), `spawn` and
// `birth`.

/// The counts of one row, which the host reads back. `spawned`, `died` and `freed` wrap.
struct FxTally {
    /// The instance, and which of its plays, the counts belong to.
    generation: u32,
    plays: u32,
    /// `FX_EMITTING`, `FX_SPENT` or `FX_FADED`.
    spent: u32,
    spawned: u32,
    dropped: u32,
    died: atomic<u32>,
    /// Slots given back. Only pools with trails count them apart from `died`.
    freed: atomic<u32>,
    /// The groups past which no slot is taken.
    extent: u32,
    /// The slot that a ribbon's next birth takes.
    ring_head: u32,
    /// The `FxReach::signature` under which the row took its last step.
    signature: u32,
    /// The faces of `bounds.wgsl`: the box's highest corner, the complement of its lowest, and the
    /// terms.
    bounds: array<atomic<u32>, FX_FACES>,
}

// Shared with Rust.
/// The emitter's own spawn blocks may emit more.
const FX_EMITTING: u32 = 0u;
/// They will emit no more.
const FX_SPENT: u32 = 1u;
/// The same, and its particles have no lifetime and no longer keep a released instance going.
const FX_FADED: u32 = 2u;

/// Births at even spacing. Times are seconds before the end of the step, which keeps the latest
/// births of a very long step precise.
struct FxRun {
    count: u32,
    /// How many are born together.
    size: f32,
    /// The time of the last birth, and the seconds between births.
    ago: f32,
    spacing: f32,
    /// The loop's time at the last birth.
    loop_time: f32,
    /// The timeline's `loop_index` and `breaks` at these births. For host events they are the
    /// fractions of a particle, in units of 2^-32, that are left over after them and before them.
    loop_index: u32,
    mark: u32,
}

/// What `spawn` leaves for `birth`.
struct FxBirths {
    /// The groups that were ranked, and the slots that they held.
    ranked: u32,
    held: u32,
    count: u32,
    first_id: u32,
    /// A ribbon's slot for the first birth.
    ring_head: u32,
    runs: u32,
    /// The births that the timed runs asked for.
    asked: u32,
    /// How often two timed runs were merged; see `fx_run_place`.
    merges: u32,
}

/// Where an emitter is in its loops. Times are exact, on the instance's clock.
struct FxTimeline {
    phase_start: vec3u,
    phase: u32,
    /// How far the blocks have run. It can be just past the clock, where a phase ended within the
    /// tolerance.
    cursor: vec3u,
    loop_index: u32,
    /// The fraction of a particle that is owed. It is just below 0 after a birth that came within
    /// the tolerance.
    carry: vec3u,
    running: u32,
    timing: FxLoop,
    /// The delays that it has waited through. A ribbon is broken at each.
    breaks: u32,
}

/// The bounds of the latest steps; see `bounds.wgsl`.
struct FxWindow {
    steps: u32,
    seconds: f32,
    faces: array<atomic<u32>, FX_FACES>,
    /// `faces` as `spawn` last saw them. A GPU's cache can serve these, and not an atomic.
    known: array<u32, FX_FACES>,
}

/// Runs come in this order: one for each name of host event, one for each channel, then the timed
/// ones by time.
const FX_FIRST_TIMED_RUN: u32 = FX_HOST_EVENTS + FX_INLETS;

// Shared with Rust.
/// The timed runs that a step keeps apart.
const FX_TIMED_RUNS: u32 = 16u;
/// The size of an `FxTally`.
const FX_TALLY_BYTES: u32 = 76u;
/// The size of an `FxRun`.
const FX_RUN_BYTES: u32 = 28u;
/// The bytes of an `FxSpawner` that come before its arrays.
const FX_SPAWNER_HEAD_BYTES: u32 = 192u;

struct FxSpawner {
    births: FxBirths,
    timeline: FxTimeline,
    window: FxWindow,
    /// The state structs of the spawn blocks.
    states: array<vec4u, FX_STATE_VECTORS>,
    /// For each spawn block, how often its fields were redrawn in this loop, times 2, plus 1 if it
    /// is done.
    blocks: array<u32, max(FX_SPAWN_BLOCKS, 1u)>,
    /// One is spare, for the moment between adding a run and merging two.
    runs: array<FxRun, FX_FIRST_TIMED_RUN + FX_TIMED_RUNS + 1u>,
}

@group(0) @binding(4) var<storage, read_write> fx_attributes: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> fx_bits: array<atomic<u32>>;
@group(0) @binding(6) var<storage, read_write> fx_tallies: array<FxTally>;
@group(0) @binding(7) var<storage, read_write> fx_ranks: array<u32>;
@group(0) @binding(8) var<storage, read_write> fx_spawners: array<FxSpawner>;
@group(0) @binding(9) var<storage, read_write> fx_events: array<atomic<u32>>;

var<private> fx_births: FxBirths;

/// Enters the row that has this place in the roster, or else the last one.
fn fx_enter_listed_row(place: u32) {
    let work = fx_pool.work;
    fx_enter_row(atomicLoad(&fx_bits[work.roster + min(place, work.rows - 1u)]));
}

/// Whether the row still holds the particles of an instance that has gone or restarted.
fn fx_row_is_stale() -> bool {
    return fx_tallies[fx_row].generation != fx_instance.generation;
}
