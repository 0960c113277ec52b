/// The shapes of one draw call.
struct FxBatch {
    /// The call's arguments.
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
    /// Its run of `fx_order`.
    first: u32,
    count: u32,
    /// 1 if its quads are drawn with eight corners.
    is_fitted: u32,
    /// The host fills in the rest: its words of marks, and the indices of its mesh, if it has one.
    first_word: u32,
    end_word: u32,
    @size(216) mesh_indices: u32,
}

/// The quads in one instance of a draw call. Small instances leave much of a GPU's vertex stage
/// idle.
const FX_RUN: u32 = 256u;

/// A quad has eight vertices, two for each corner, clockwise from the top left. This is one's place
/// on the texture.
fn fx_quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(((vertex + 2u) >> 2u) & 1u), f32((vertex >> 2u) & 1u));
}
