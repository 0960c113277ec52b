// A batch is one draw call: the shapes of one or more jobs that lie side by side in the order.

struct FxBatch {
    /// The arguments of the indirect draw.
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
    /// Its run of `fx_order`.
    first: u32,
    count: u32,
    /// 1 if its quads are drawn as octagons.
    is_fitted: u32,
    /// 1 if its entries name pieces of quads in place of sort keys.
    is_cut: u32,
    /// For a twin, the run that its batch had before it was cut.
    uncut_first: u32,
    uncut_count: u32,
    /// The host fills in the rest. A twin has the number of its batch, and that of its overlay.
    source: u32,
    overlay: u32,
    /// A batch has its words of marks, and if it has a mesh, the shapes in a run and its indices.
    first_word: u32,
    end_word: u32,
    mesh_run: u32,
    @size(192) mesh_indices: u32,
}

// Shared with Rust.
/// The quads in one instance of a draw call. Small instances leave much of a GPU's vertex stage
/// idle.
const FX_RUN: u32 = 256u;
/// A quad has two vertices for each corner, clockwise from the top left.
const FX_QUAD_VERTICES: u32 = 8u;
/// The indices of a quad that is drawn as a rectangle. The index buffer begins with a run of these.
const FX_RECTANGLE_INDICES: u32 = 6u;
/// The indices of a quad that is drawn as an octagon. A run of these follows.
const FX_OCTAGON_INDICES: u32 = 18u;

/// The corner of the texture that a quad's vertex stands for.
fn fx_quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(((vertex + 2u) >> 2u) & 1u), f32((vertex >> 2u) & 1u));
}
