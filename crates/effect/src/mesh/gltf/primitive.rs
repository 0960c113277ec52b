//! Adds one primitive's triangles to a mesh.

use glam::{DMat4, DVec3, Vec3};

use super::accessor::{INDICES_FOR_A_VERTEX, check_size};
use super::file::File;
use super::schema::{Primitive, Whole};
use super::vertices::{Pose, Vertices};
use crate::mesh::triangles::Mesh;

/// The colour of a vertex that has none.
pub(super) const WHITE: [f32; 4] = [1.0; 4];

const TRIANGLES: usize = 4;
const TRIANGLE_STRIP: usize = 5;
const TRIANGLE_FAN: usize = 6;

/// Adds a copy for each of `transforms`. Points and lines add nothing.
pub(super) fn add(
    mesh: &mut Mesh,
    file: &File<'_>,
    primitive: &Primitive,
    pose: &Pose<'_>,
    transforms: &[DMat4],
) -> Result<(), String> {
    file.spend_objects(1)?;
    let mode = primitive.mode.map_or(TRIANGLES, |mode| mode.0);
    let (TRIANGLES..=TRIANGLE_FAN, Some(&positions)) = (mode, primitive.attributes.get("POSITION"))
    else {
        return Ok(());
    };
    refuse_draco(file, primitive, positions)?;
    let vertices = Vertices::read(file, primitive, pose)?;
    let listed = match primitive.indices {
        Some(indices) => file.read_indices(indices)?,
        None => (0..vertices.positions.len()).collect(),
    };
    let mut triangles = triangles(mode, &listed);
    if triangles.is_empty() {
        return Ok(());
    }
    let used = renumber(&mut triangles, vertices.positions.len())?;
    for transform in transforms {
        let added = if vertices.normals.is_empty() {
            3 * triangles.len()
        } else {
            used.len()
        };
        check_size(mesh.positions.len() + added)?;
        check_size((mesh.indices.len() + 3 * triangles.len()).div_ceil(INDICES_FOR_A_VERTEX))?;
        let placed = used
            .iter()
            .map(|&index| Vertex::place(&vertices, index, transform));
        let placed: Vec<Vertex> = placed.collect::<Result<_, _>>()?;
        add_triangles(mesh, &placed, &triangles, !vertices.normals.is_empty());
    }
    Ok(())
}

/// A file may have a plain copy beside the compressed one, and is then read from that.
fn refuse_draco(file: &File<'_>, primitive: &Primitive, positions: Whole) -> Result<(), String> {
    const DRACO: &str = "KHR_draco_mesh_compression";
    if primitive.extensions.contains_key(DRACO) && file.accessor(positions)?.buffer_view.is_none() {
        return Err(format!(
            "it is compressed with Draco ({DRACO}); export it without Draco, which in Blender is \
             Data > Compression"
        ));
    }
    Ok(())
}

fn triangles(mode: usize, listed: &[usize]) -> Vec<[usize; 3]> {
    let threes = listed.windows(3);
    match mode {
        TRIANGLE_STRIP => threes
            .enumerate()
            .map(|(index, run)| [run[0], run[1 + index % 2], run[2 - index % 2]])
            .collect(),
        TRIANGLE_FAN => threes.map(|run| [listed[0], run[1], run[2]]).collect(),
        _ => listed.as_chunks::<3>().0.to_vec(),
    }
}

/// Gives the vertices that `triangles` use, and makes the corners indices into that list. Many
/// primitives may share one long list of vertices, and each takes only its own.
fn renumber(triangles: &mut [[usize; 3]], vertices: usize) -> Result<Vec<usize>, String> {
    let mut numbers: Vec<Option<usize>> = vec![None; vertices];
    let mut used = Vec::new();
    for corner in triangles.as_flattened_mut() {
        let number = numbers.get_mut(*corner);
        let number = number.ok_or("an index names a vertex that does not exist")?;
        if number.is_none() {
            used.push(*corner);
        }
        *corner = *number.get_or_insert(used.len() - 1);
    }
    Ok(used)
}

/// A vertex where the scene has it.
struct Vertex {
    position: Vec3,
    normal: Vec3,
    uv: [f32; 2],
    color: [f32; 4],
    is_mirrored: bool,
}

impl Vertex {
    fn place(vertices: &Vertices, index: usize, node: &DMat4) -> Result<Self, String> {
        let transform = vertices.skin.get(index).unwrap_or(node);
        let [x, y, z, origin] = [0, 1, 2, 3].map(|axis| transform.col(axis).truncate());
        let [along_x, along_y, along_z] = vertices.positions[index];
        let position = origin + along_x * x + along_y * y + along_z * z;
        if !position.is_finite() || position.abs().max_element() >= 1e9 {
            return Err("a position is not a finite number".into());
        }
        // Cofactors turn a normal as the inverse transpose does, and also exist where a scale of 0
        // has flattened the mesh.
        let [along_x, along_y, along_z] = vertices.normals.get(index).copied().unwrap_or_default();
        let normal = along_x * y.cross(z) + along_y * z.cross(x) + along_z * x.cross(y);
        let is_mirrored = x.dot(y.cross(z)) < 0.0;
        let outward = if is_mirrored { -normal } else { normal };
        let color = vertices.colors.get(index);
        Ok(Self {
            position: position.as_vec3(),
            normal: outward.normalize_or(DVec3::Y).as_vec3(),
            uv: vertices
                .uvs
                .get(index)
                .map_or([0.0; 2], |uv| uv.map(finite)),
            color: color.map_or(WHITE, |color| {
                color.map(|value| finite(value).clamp(0.0, 1.0))
            }),
            is_mirrored,
        })
    }
}

fn finite(value: f64) -> f32 {
    let value = value as f32;
    if value.is_finite() { value } else { 0.0 }
}

/// Gives every new vertex a colour, even if that is white.
fn add_triangles(mesh: &mut Mesh, placed: &[Vertex], triangles: &[[usize; 3]], is_smooth: bool) {
    let first = mesh.positions.len();
    if is_smooth {
        for vertex in placed {
            mesh.add_vertex(vertex.position, vertex.normal, vertex.uv);
            mesh.colors.push(vertex.color);
        }
    }
    for mut corners in triangles.iter().copied() {
        if placed[corners[0]].is_mirrored {
            corners.reverse();
        }
        if is_smooth {
            mesh.indices
                .extend(corners.map(|index| (first + index) as u32));
        } else {
            // The format asks for flat shading where a file has no normals.
            mesh.add_face(&corners.map(|index| (placed[index].position, placed[index].uv)));
            mesh.colors.extend(corners.map(|index| placed[index].color));
        }
    }
}
