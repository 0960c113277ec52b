//! Walks a file's nodes, and places each mesh that they hold.

use glam::{DMat4, DQuat, DVec3, DVec4};

use super::file::File;
use super::primitive::{self, WHITE};
use super::schema::{Attributes, Node, Root, Skin, Whole, find};
use super::vertices::Pose;
use crate::mesh::triangles::Mesh;

/// All that the file shows: its default scene, or else its first that is not empty, or else all of
/// its nodes, or else its meshes.
pub(super) fn triangles(file: &File<'_>) -> Result<Mesh, String> {
    let root = &file.root;
    let scene = match root.scene {
        Some(index) => Some(find(&root.scenes, index, "a scene")?),
        None => root.scenes.iter().find(|scene| !scene.nodes.is_empty()),
    };
    let tops = parentless(root);
    // A joint need not be in the scene, nor visible.
    let mut transforms = Vec::new();
    if !root.skins.is_empty() {
        transforms.resize(root.nodes.len(), DMat4::IDENTITY);
        walk(file, &tops, |visit| {
            transforms[visit.index] = visit.transform;
            Ok(())
        })?;
    }

    let mut mesh = Mesh::default();
    walk(file, scene.map_or(&tops, |scene| &scene.nodes), |visit| {
        if visit.is_visible {
            add_node(
                &mut mesh,
                file,
                &root.nodes[visit.index],
                visit.transform,
                &transforms,
            )?;
        }
        Ok(())
    })?;
    if scene.is_none() && root.nodes.iter().all(|node| node.mesh.is_none()) {
        for index in 0..root.meshes.len() {
            let node = Node {
                mesh: Some(Whole(index)),
                ..Node::default()
            };
            add_node(&mut mesh, file, &node, DMat4::IDENTITY, &transforms)?;
        }
    }
    if mesh.indices.is_empty() {
        return Err("its scene has no triangles".into());
    }
    if mesh.colors.iter().all(|color| *color == WHITE) {
        mesh.colors = Vec::new();
    }
    Ok(mesh)
}

fn parentless(root: &Root) -> Vec<Whole> {
    let mut is_top = vec![true; root.nodes.len()];
    for child in root.nodes.iter().flat_map(|node| &node.children) {
        if let Some(is_top) = is_top.get_mut(child.0) {
            *is_top = false;
        }
    }
    let indices = (0..is_top.len()).filter(|&index| is_top[index]);
    indices.map(Whole).collect()
}

/// A node, with what it inherits from those above it.
#[derive(Clone, Copy)]
struct Visit {
    index: usize,
    transform: DMat4,
    is_visible: bool,
}

/// Visits `tops` and all below them, with no recursion, as a chain of nodes can be very long. A
/// node that has several parents is visited under each.
fn walk(
    file: &File<'_>,
    tops: &[Whole],
    mut visitor: impl FnMut(Visit) -> Result<(), String>,
) -> Result<(), String> {
    let nodes = &file.root.nodes;
    let mut pending: Vec<(Whole, usize)> = tops.iter().map(|&top| (top, 0)).collect();
    let mut ancestors: Vec<Visit> = Vec::new();
    let mut is_ancestor = vec![false; nodes.len()];
    while let Some((index, depth)) = pending.pop() {
        file.spend_objects(1)?;
        let node = find(nodes, index, "a node")?;
        for left in ancestors.drain(depth..) {
            is_ancestor[left.index] = false;
        }
        if is_ancestor[index.0] {
            return Err("its nodes are not a tree".into());
        }
        let visibility = node.extensions.visibility.as_ref();
        let mut visit = Visit {
            index: index.0,
            transform: local_transform(node),
            is_visible: visibility.and_then(|given| given.visible).unwrap_or(true),
        };
        if let Some(parent) = ancestors.last() {
            visit.transform = parent.transform * visit.transform;
            visit.is_visible &= parent.is_visible;
        }
        visitor(visit)?;
        ancestors.push(visit);
        is_ancestor[index.0] = true;
        pending.extend(node.children.iter().map(|&child| (child, depth + 1)));
    }
    Ok(())
}

fn local_transform(node: &Node) -> DMat4 {
    match &node.matrix {
        Some(matrix) => DMat4::from_cols_array(matrix),
        None => compose(Some(node.translation), node.rotation, node.scale),
    }
}

fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DMat4 {
    // A quantized rotation is not quite of unit length.
    let rotation = rotation.and_then(|rotation| DVec4::from(rotation).try_normalize());
    DMat4::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

/// `transform` is this node's own in the scene, and `transforms` has those of all nodes.
fn add_node(
    mesh: &mut Mesh,
    file: &File<'_>,
    node: &Node,
    transform: DMat4,
    transforms: &[DMat4],
) -> Result<(), String> {
    let Some(index) = node.mesh else {
        return Ok(());
    };
    let part = find(&file.root.meshes, index, "a mesh")?;
    let pose = Pose {
        weights: node.weights.as_ref().unwrap_or(&part.weights),
        joints: match node.skin {
            Some(skin) => joints(file, find(&file.root.skins, skin, "a skin")?, transforms)?,
            None => Vec::new(),
        },
    };
    let copies = match &node.extensions.instancing {
        Some(instancing) if !instancing.attributes.is_empty() => {
            instances(file, &instancing.attributes, transform)?
        }
        _ => vec![transform],
    };
    for primitive in &part.primitives {
        primitive::add(mesh, file, primitive, &pose, &copies)?;
    }
    Ok(())
}

fn joints(file: &File<'_>, skin: &Skin, transforms: &[DMat4]) -> Result<Vec<DMat4>, String> {
    file.spend_objects(skin.joints.len())?;
    let inverse_binds = match skin.inverse_bind_matrices {
        Some(accessor) => file.read(accessor, "inverse bind matrices")?,
        None => Vec::new(),
    };
    let mut joints = Vec::new();
    for (index, &node) in skin.joints.iter().enumerate() {
        let inverse_bind = inverse_binds.get(index).map(DMat4::from_cols_array);
        joints.push(*find(transforms, node, "a joint")? * inverse_bind.unwrap_or_default());
    }
    Ok(joints)
}

/// The transform of each copy that `EXT_mesh_gpu_instancing` asks for.
fn instances(file: &File<'_>, attributes: &Attributes, node: DMat4) -> Result<Vec<DMat4>, String> {
    fn read<const N: usize>(file: &File<'_>, at: Option<&Whole>) -> Result<Vec<[f64; N]>, String> {
        at.map_or(Ok(Vec::new()), |&accessor| file.read(accessor, "instances"))
    }
    let translations = read(file, attributes.get("TRANSLATION"))?;
    let rotations = read(file, attributes.get("ROTATION"))?;
    let scales = read(file, attributes.get("SCALE"))?;
    // With attributes of a program's own alone, all copies lie in one place, and one will do.
    let count = translations.len().max(rotations.len()).max(scales.len());
    let instance = |index: usize| {
        let translation = translations.get(index).copied();
        node * compose(
            translation,
            rotations.get(index).copied(),
            scales.get(index).copied(),
        )
    };
    Ok((0..count.max(1)).map(instance).collect())
}
