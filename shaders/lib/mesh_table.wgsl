/// A field that names a built-in mesh, or a glTF file beside the effect.
struct MeshName {
    first: u32,
    triangles: u32,
}

/// A triangle is two vectors: the places of its three vertices; then the chance that a draw of it
/// stands, and the triangle that is taken if not. A vertex is two vectors: its position, then its
/// normal.
/// context: init, update, event
/// called: a mesh
/// input: mesh
@group(1) @binding(0) var<storage> fx_mesh_table: array<vec4u>;

/// A point of a mesh, and the unit normal there.
struct MeshPoint {
    position: vec3f,
    normal: vec3f,
}

/// Blends one vector of each of three vertices.
fn fx_blend_vertices(places: vec3u, weights: vec3f) -> vec3f {
    return mat3x3f(
        bitcast<vec3f>(fx_mesh_table[places.x].xyz),
        bitcast<vec3f>(fx_mesh_table[places.y].xyz),
        bitcast<vec3f>(fx_mesh_table[places.z].xyz),
    ) * weights;
}

/// A fresh point on a mesh. Equal areas are equally likely.
fn random_on_mesh(mesh: MeshName) -> MeshPoint {
    let drawn = random_index(mesh.triangles);
    let odds = fx_mesh_table[mesh.first + 2u * drawn + 1u].xy;
    let triangle = select(odds.y, drawn, random_fraction() < bitcast<f32>(odds.x));
    let places = fx_mesh_table[mesh.first + 2u * triangle].xyz;
    let from_corner = sqrt(random_fraction());
    let sideways = from_corner * random_fraction();
    let weights = vec3f(1.0 - from_corner, from_corner - sideways, sideways);
    let normal = normalize_or(fx_blend_vertices(places + vec3u(1u), weights), vec3f(0.0, 1.0, 0.0));
    return MeshPoint(fx_blend_vertices(places, weights), normal);
}
