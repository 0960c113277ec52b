// What every vertex stage shares: its view of the list, and what it hands to the shading. One of
// this folder's other files supplies `FxVertexInput` and `fx_make_vertex`.

@group(0) @binding(1) var<uniform> fx_batch: FxBatch;
@group(0) @binding(2) var<storage> fx_shapes: array<vec4u>;
@group(0) @binding(3) var<storage> fx_order: array<vec2u>;
@group(0) @binding(4) var<storage> fx_jobs: array<FxJob>;

struct FxVertex {
    /// False for the vertices that pad a draw call, or lie between two strips.
    exists: bool,
    /// Of its shape, within the batch.
    number: u32,
    world: vec3f,
    color: vec4f,
    uv: vec2f,
    /// For each axis, whether the texture repeats along it.
    wraps: vec2<bool>,
    frame_index: f32,
    job: u32,
    /// A mesh's normal. Otherwise the part of a sphere's or cylinder's normal that lies in the
    /// surface.
    normal: vec3f,
    /// What goes across a strip is multiplied by this, and divided by it again in each pixel. It
    /// then keeps to the edges of a segment that tapers, and has no kink at the diagonal.
    width: f32,
    /// The shapes at the two ends of a segment, and which end this is. For a quad, `end` is 1 in a
    /// piece, which can reach past the picture.
    shapes: vec2u,
    end: f32,
}

fn fx_entry_at(number: u32) -> vec2u {
    return fx_order[fx_batch.first + min(number, fx_batch.count - 1u)];
}

/// Where a shape of the batch begins in `fx_shapes`.
fn fx_shape_at(number: u32) -> u32 {
    return fx_entry_at(number).y;
}

fn fx_vector(index: u32) -> vec4f {
    return bitcast<vec4f>(fx_shapes[index]);
}

/// A vertex that does not exist lies outside the view, so its triangles are dropped.
fn fx_clip_position(vertex: FxVertex) -> vec4f {
    let clip = fx_view.clip_from_world * vec4f(vertex.world, 1.0);
    return select(vec4f(2.0, 2.0, 2.0, 1.0), clip, vertex.exists);
}
