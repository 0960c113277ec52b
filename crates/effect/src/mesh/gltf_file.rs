//! Meshes from glTF files.
//!
//! The `gltf` crate trusts a file's counts, types and offsets, and panics where they are wrong. So
//! each is checked here before the crate uses it.

use std::collections::HashSet;

use glam::{Mat3, Mat4, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Data, Source};
use gltf::mesh::Mode;
use gltf::{Gltf, Node, Primitive, Semantic};

use super::triangles::Mesh;
use crate::diagnostic::Diagnostic;
use crate::files::Loader;
use crate::limits;
use crate::text::Text;

impl Mesh {
    pub(super) fn read_file(loader: &Loader, name: &Text) -> Result<Self, Diagnostic> {
        let (path, bytes) = loader.read(name)?;
        let read = || -> Result<Self, String> {
            let mut file = parse(&bytes)?;
            let buffers = read_buffers(loader, name, &mut file)?;
            Self::from_scene(&file, &buffers)
        };
        read().map_err(|reason| {
            name.span
                .error(format!("cannot use the mesh {}: {reason}", path.display()))
        })
    }

    fn from_scene(file: &Gltf, buffers: &[Vec<u8>]) -> Result<Self, String> {
        let scene = file.default_scene().or(file.scenes().next());
        let mut pending: Vec<(Node<'_>, Mat4)> = scene
            .iter()
            .flat_map(gltf::Scene::nodes)
            .map(|node| (node, Mat4::IDENTITY))
            .collect();
        let mut placed = Vec::new();
        if scene.is_none() {
            placed.extend(file.meshes().map(|part| (part, Mat4::IDENTITY)));
        }
        let mut visited = HashSet::new();
        while let Some((node, above)) = pending.pop() {
            if !visited.insert(node.index()) {
                return Err("its nodes are not a tree".into());
            }
            let transform = above * Mat4::from_cols_array_2d(&node.transform().matrix());
            if let Some(part) = node.mesh() {
                placed.push((part, transform));
            }
            pending.extend(node.children().map(|child| (child, transform)));
        }
        let mut mesh = Self::default();
        for (part, transform) in placed {
            for primitive in part.primitives() {
                mesh.add_primitive(&primitive, transform, buffers)?;
            }
        }
        if mesh.indices.is_empty() {
            Err("its scene has no triangles".into())
        } else {
            Ok(mesh)
        }
    }

    fn add_primitive(
        &mut self,
        primitive: &Primitive<'_>,
        transform: Mat4,
        buffers: &[Vec<u8>],
    ) -> Result<(), String> {
        check_accessors(primitive)?;
        let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
        let positions: Vec<Vec3> = reader
            .read_positions()
            .ok_or("its positions lie outside its buffers")?
            .map(|position| transform.transform_point3(position.into()))
            .collect();
        let listed: Vec<u32> = match primitive.indices() {
            Some(_) => reader
                .read_indices()
                .ok_or("its indices lie outside its buffers")?
                .into_u32()
                .collect(),
            None => (0..positions.len() as u32).collect(),
        };
        let mut triangles = triangles(primitive.mode(), &listed);
        if triangles.is_empty() {
            return Err("it has a part with no triangles".into());
        }
        if !positions
            .iter()
            .all(|position| position.abs().cmplt(Vec3::splat(1e9)).all())
        {
            return Err("a position is not a finite number".into());
        }
        if listed
            .iter()
            .any(|&index| index as usize >= positions.len())
        {
            return Err("an index names a vertex that does not exist".into());
        }
        let linear = Mat3::from_mat4(transform);
        if linear.determinant() < 0.0 {
            for corners in &mut triangles {
                corners.reverse();
            }
        }
        let mut uvs: Vec<[f32; 2]> = reader
            .read_tex_coords(0)
            .map(|uvs| uvs.into_f32().collect())
            .unwrap_or_default();
        uvs.resize(positions.len(), [0.0; 2]);
        let normals: Vec<[f32; 3]> = reader.read_normals().into_iter().flatten().collect();
        if normals.len() == positions.len() {
            let first = self.positions.len() as u32;
            let for_normals = linear.inverse().transpose();
            for ((&position, normal), uv) in positions.iter().zip(normals).zip(uvs) {
                self.add_vertex(
                    position,
                    (for_normals * Vec3::from(normal)).normalize_or(Vec3::Y),
                    uv,
                );
            }
            self.indices
                .extend(triangles.iter().flatten().map(|index| first + index));
        } else {
            // The format asks for flat shading where a file has no normals.
            for corners in triangles {
                self.add_face(
                    &corners.map(|index| (positions[index as usize], uvs[index as usize])),
                );
            }
        }
        check_size(
            self.positions
                .len()
                .max(self.indices.len() / INDICES_FOR_A_VERTEX),
        )
    }
}

/// A closed surface has two triangles for each vertex.
const INDICES_FOR_A_VERTEX: usize = 6;

fn check_size(vertices: usize) -> Result<(), String> {
    let limit = limits::MESH_VERTICES;
    if vertices > limit {
        return Err(format!(
            "it is over the limit of {limit} vertices and {} triangles",
            2 * limit
        ));
    }
    Ok(())
}

fn parse(bytes: &[u8]) -> Result<Gltf, String> {
    if let [b'g', b'l', b'T', b'F', _, _, _, _, ..12, 0, 0, 0, ..] = bytes {
        return Err("its header gives an impossible length".into());
    }
    let file = Gltf::from_slice_without_validation(bytes).map_err(|error| error.to_string())?;
    let root = file.as_json();
    let mut used = root
        .meshes
        .iter()
        .flat_map(|mesh| &mesh.primitives)
        .flat_map(|part| part.attributes.values());
    if root.meshes.iter().any(|mesh| mesh.primitives.is_empty()) {
        return Err("it has a part with no triangles".into());
    }
    if used.any(|accessor| accessor.value() >= root.accessors.len()) {
        return Err("it names an accessor that does not exist".into());
    }
    let Gltf { document, blob } = file;
    let document =
        gltf::Document::from_json(document.into_json()).map_err(|error| error.to_string())?;
    Ok(Gltf { document, blob })
}

/// Buffers in other files come through the effect's loader, like everything else.
fn read_buffers(loader: &Loader, name: &Text, file: &mut Gltf) -> Result<Vec<Vec<u8>>, String> {
    let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let mut buffers = Vec::new();
    let mut total = 0;
    for buffer in file.document.buffers() {
        let bytes = match buffer.source() {
            Source::Uri(uri) if !uri.starts_with("data:") => {
                let relative = urlencoding::decode(uri).map_err(|error| error.to_string())?;
                let path = Text::implied(format!("{folder}{relative}"), &name.span);
                loader.read(&path).map_err(|error| error.message)?.1
            }
            inside => {
                Data::from_source_and_blob(inside, None, &mut file.blob)
                    .map_err(|error| error.to_string())?
                    .0
            }
        };
        total += bytes.len();
        if total > limits::ASSET_BYTES {
            return Err(format!(
                "its buffers are over the limit of {} bytes",
                limits::ASSET_BYTES
            ));
        }
        buffers.push(bytes);
    }
    Ok(buffers)
}

fn check_accessors(primitive: &Primitive<'_>) -> Result<(), String> {
    use DataType::{F32, U8, U16, U32};
    use Dimensions::{Scalar, Vec2, Vec3};

    let positions = primitive.get(&Semantic::Positions);
    let normals = primitive.get(&Semantic::Normals);
    let uvs = primitive.get(&Semantic::TexCoords(0));
    let expected: [(_, _, _, &[DataType]); 4] = [
        ("positions", positions, Vec3, &[F32]),
        ("normals", normals, Vec3, &[F32]),
        ("texture coordinates", uvs, Vec2, &[F32, U8, U16]),
        ("indices", primitive.indices(), Scalar, &[U8, U16, U32]),
    ];
    for (what, accessor, dimensions, types) in expected {
        let Some(accessor) = accessor else { continue };
        let Some(view) = accessor.view().filter(|_| accessor.sparse().is_none()) else {
            return Err(format!(
                "its {what} are sparse or compressed; export it without that"
            ));
        };
        let for_a_vertex = if dimensions == Scalar {
            INDICES_FOR_A_VERTEX
        } else {
            1
        };
        check_size(accessor.count() / for_a_vertex)?;
        let is_sound = accessor.dimensions() == dimensions
            && types.contains(&accessor.data_type())
            && accessor.count() > 0
            && view.stride().is_none_or(|stride| stride >= accessor.size())
            && accessor.offset().max(view.offset()).max(view.length()) <= limits::ASSET_BYTES;
        if !is_sound {
            return Err(format!("its {what} have a wrong type, count or offset"));
        }
    }
    Ok(())
}

fn triangles(mode: Mode, listed: &[u32]) -> Vec<[u32; 3]> {
    let threes = listed.windows(3);
    match mode {
        Mode::Triangles => listed.as_chunks::<3>().0.to_vec(),
        Mode::TriangleStrip => threes
            .enumerate()
            .map(|(index, run)| [run[0], run[1 + index % 2], run[2 - index % 2]])
            .collect(),
        Mode::TriangleFan => threes.map(|run| [listed[0], run[1], run[2]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}
