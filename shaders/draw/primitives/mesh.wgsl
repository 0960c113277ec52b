// A mesh is listed as a transform: its centre and three axes in the world. One instanced draw call
// then takes all particles, so the list does not grow with the mesh's vertices. It is culled by the
// box that reaches as far as its farthest vertex.

// Shared with Rust.
/// The vectors of one of its shapes.
const FX_SHAPE_VECTORS: u32 = 5u;

const FX_DRAWS_THE_DEAD: bool = false;

fn fx_list_particle(slot: u32) {
    fx_output();
    let edges = fx_box_edges(false);
    let centre = fx_world_point(position) - edges * pivot;
    let rgba = fx_color_at(centre);
    let reach = fx_job.mesh_reach;
    let bounds = FxShape(centre, reach * edges[0], reach * edges[1], rgba, vec4f());
    if alive && fx_shows(bounds, reach * edges[2]) {
        // -1 if the instance or the view turns its triangles round.
        let winding = select(1.0, -1.0, determinant(edges) < 0.0) * fx_view.winding;
        if winding < 0.0 {
            atomicAdd(&fx_marks[fx_view.mark_words + FX_SAVINGS + fx_job.batch], 1u);
        }
        fx_note_occluder(bounds, reach * edges[2]);
        let shape = FxShape(centre, edges[0], edges[1], rgba, vec4f(edges[2], winding));
        fx_add(slot, shape, fx_job.number);
    }
}
