//! A primitive's vertices, after its morph targets and its skin have shaped them.

use glam::{DAffine2, DMat4, DVec2};
use serde_json::Value;

use super::accessor::Component;
use super::file::File;
use super::schema::{Primitive, Whole};

/// Each list is as long as `positions`, or empty where the file does not have it.
pub(super) struct Vertices {
    pub positions: Vec<[f64; 3]>,
    pub normals: Vec<[f64; 3]>,
    pub uvs: Vec<[f64; 2]>,
    pub colors: Vec<[f64; 4]>,
    /// Where the skin puts each vertex. That replaces the transform of the mesh's own node.
    pub skin: Vec<DMat4>,
}

/// What shapes a mesh in one node.
#[derive(Default)]
pub(super) struct Pose<'a> {
    /// Of the morph targets.
    pub weights: &'a [f64],
    /// From the mesh to the scene, for each joint. Empty with no skin.
    pub joints: Vec<DMat4>,
}

impl Vertices {
    pub fn read(file: &File<'_>, primitive: &Primitive, pose: &Pose<'_>) -> Result<Self, String> {
        let positions = morphed(file, primitive, pose, "POSITION", "positions")?;
        let mut vertices = Self {
            normals: morphed(file, primitive, pose, "NORMAL", "normals")?,
            uvs: morphed(file, primitive, pose, "TEXCOORD_0", "texture coordinates")?,
            colors: morphed(file, primitive, pose, "COLOR_0", "colours")?,
            skin: skin(file, primitive, &pose.joints, positions.len())?,
            positions,
        };
        if vertices.normals.len() != vertices.positions.len() {
            vertices.normals.clear();
        }
        if let Some(&colors) = primitive.attributes.get("COLOR_0") {
            if file.accessor(colors)?.element_type == "VEC3" {
                for color in &mut vertices.colors {
                    color[3] = 1.0;
                }
            }
            vertices.colors.resize(vertices.positions.len(), [1.0; 4]);
        }
        if let Some(&uvs) = primitive.attributes.get("TEXCOORD_0") {
            if let Some(transform) = dequantization(file, primitive, uvs) {
                for uv in &mut vertices.uvs {
                    *uv = transform.transform_point2(DVec2::from(*uv)).into();
                }
            }
            vertices.uvs.resize(vertices.positions.len(), [0.0; 2]);
        }
        Ok(vertices)
    }
}

/// An attribute, plus each morph target's displacement of it times that target's weight.
fn morphed<const N: usize>(
    file: &File<'_>,
    primitive: &Primitive,
    pose: &Pose<'_>,
    attribute: &str,
    what: &str,
) -> Result<Vec<[f64; N]>, String> {
    let Some(&accessor) = primitive.attributes.get(attribute) else {
        return Ok(Vec::new());
    };
    let mut elements = file.read::<N>(accessor, what)?;
    file.spend(primitive.targets.len())?;
    for (target, &weight) in primitive.targets.iter().zip(pose.weights) {
        if weight != 0.0
            && let Some(&accessor) = target.get(attribute)
        {
            let displacements = file.read::<N>(accessor, "morph targets")?;
            let values = elements.as_flattened_mut().iter_mut();
            for (value, displacement) in values.zip(displacements.as_flattened()) {
                *value += weight * displacement;
            }
        }
    }
    Ok(elements)
}

/// Each vertex's weighted mean of its joints, which come in sets of four.
fn skin(
    file: &File<'_>,
    primitive: &Primitive,
    joints: &[DMat4],
    vertices: usize,
) -> Result<Vec<DMat4>, String> {
    let set = |number: usize| -> Option<(Whole, Whole)> {
        let indices = primitive.attributes.get(&format!("JOINTS_{number}"))?;
        let weights = primitive.attributes.get(&format!("WEIGHTS_{number}"))?;
        Some((*indices, *weights))
    };
    if joints.is_empty() || set(0).is_none() {
        return Ok(Vec::new());
    }
    let mut sums = vec![DMat4::ZERO; vertices];
    for (indices, weights) in (0..).map_while(set) {
        let indices = file.read::<4>(indices, "joints")?;
        let weights = file.read::<4>(weights, "joint weights")?;
        for (sum, (indices, weights)) in sums.iter_mut().zip(indices.into_iter().zip(weights)) {
            for (index, weight) in indices.into_iter().zip(weights) {
                if weight > 0.0 {
                    let joint = joints.get(index as usize);
                    *sum += *joint.ok_or("a vertex names a joint that does not exist")? * weight;
                }
            }
        }
    }
    for sum in &mut sums {
        // A joint's matrix ends in 1, so their sum ends in the total weight. Rounded weights do not
        // quite add up to 1.
        let total = sum.w_axis.w;
        *sum = if total > 0.0 { *sum / total } else { joints[0] };
    }
    Ok(sums)
}

/// `KHR_mesh_quantization` keeps the scale of whole-number texture coordinates in the material, as
/// the transform of its textures.
fn dequantization(file: &File<'_>, primitive: &Primitive, uvs: Whole) -> Option<DAffine2> {
    let required = &file.root.extensions_required;
    let component = Component::from_code(file.accessor(uvs).ok()?.component_type)?;
    if component == Component::F32 || !required.iter().any(|name| name == "KHR_mesh_quantization") {
        return None;
    }
    let material = &file.root.materials[primitive.material.as_f64()? as usize];
    let textures = [
        &material["pbrMetallicRoughness"]["baseColorTexture"],
        &material["emissiveTexture"],
        &material["normalTexture"],
        &material["pbrMetallicRoughness"]["metallicRoughnessTexture"],
        &material["occlusionTexture"],
    ];
    let transforms = textures.map(|texture| &texture["extensions"]["KHR_texture_transform"]);
    let transform = transforms.into_iter().find(|found| found.is_object())?;
    let pair = |pair: &Value| Some(DVec2::new(pair[0].as_f64()?, pair[1].as_f64()?));
    Some(DAffine2::from_scale_angle_translation(
        pair(&transform["scale"]).unwrap_or(DVec2::ONE),
        // It turns anticlockwise, and V points down.
        -transform["rotation"].as_f64().unwrap_or(0.0),
        pair(&transform["offset"]).unwrap_or(DVec2::ZERO),
    ))
}
