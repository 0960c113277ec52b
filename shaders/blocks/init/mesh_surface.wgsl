/// Places a particle evenly on a mesh. `direction` is the normal there.
/// context: init
/// - mesh = "sphere": `cube`, `sphere`, `cylinder`, `cone`, `torus`, `shard`, `plane`, or a .glb or
///   .gltf file
/// - scale = 1: Multiplies the mesh's size
/// - center = [0, 0, 0]: Where the mesh's origin goes
/// - rotation = [0, 0, 0]: Euler angles in degrees
fn mesh_surface(mesh: MeshName, scale: f32, center: vec3f, rotation: vec3f) {
    let point = random_on_mesh(mesh);
    let turn = euler_rotation(rotation);
    position = center + rotate(turn, point.position * scale);
    direction = rotate(turn, point.normal);
}
