//! What a glTF file's scenes, nodes, morph targets and skins make of its primitives.

use std::f32::consts::FRAC_1_SQRT_2;

use emberwake::glam::{Mat4, Vec3};
use emberwake_testkit::assert_near3;
use serde_json::{Value, json};

use super::model::{CORNERS, F32, I16, Model, U8, corners_at};

/// A quarter turn about Z, which takes X to Y.
const QUARTER_TURN: [f32; 4] = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];

#[test]
fn a_mesh_shows_in_every_node_that_holds_it_and_faces_outwards_when_mirrored() {
    let mut model = Model::triangle();
    model.attribute("NORMAL", F32, &[[0.6f32, 0.0, 0.8]; 3]);
    model.json["nodes"] = json!([
        { "children": [1, 2, 3], "translation": [0, 0, 5] },
        { "mesh": 0, "rotation": QUARTER_TURN, "scale": [2, 1, 1] },
        { "mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1] },
        { "children": [4], "extensions": { "KHR_node_visibility": { "visible": false } } },
        { "mesh": 0 },
        { "mesh": 0, "name": "in no scene" },
    ]);
    model.shows(&[
        [[0.0, 0.0, 5.0], [0.0, 2.0, 5.0], [-1.0, 0.0, 5.0]],
        [[7.0, 0.0, 5.0], [7.0, 1.0, 5.0], [6.0, 0.0, 5.0]],
    ]);
    let mesh = model.read();
    for (position, normal) in mesh.positions.iter().zip(mesh.normals) {
        let expected = if position[0] > 5.0 {
            Vec3::new(-0.6, 0.0, 0.8)
        } else {
            Vec3::new(0.0, 0.3, 0.8).normalize()
        };
        assert_near3(normal.into(), expected, 1e-6);
    }
}

#[test]
fn a_node_under_two_parents_shows_under_each() {
    let mut model = Model::triangle();
    model.json["scenes"][0]["nodes"] = json!([1, 2]);
    model.push(
        "nodes",
        json!({ "children": [0], "translation": [3, 0, 0] }),
    );
    model.push(
        "nodes",
        json!({ "children": [0], "translation": [6, 0, 0] }),
    );
    model.shows(&[corners_at([3.0, 0.0, 0.0]), corners_at([6.0, 0.0, 0.0])]);
}

#[test]
fn with_no_default_scene_the_first_shows_and_then_the_nodes_and_then_the_meshes() {
    let mut model = Model::triangle();
    let places = [[0.0, 0.0, 1.0], [0.0, 0.0, 2.0]];
    model.json["nodes"] = places
        .map(|place| json!({ "mesh": 0, "translation": place }))
        .into();
    model.json["scenes"] = json!([{}, { "nodes": [0] }, { "nodes": [1] }]);
    model.json["scene"] = 2.into();
    let [first, second] = places.map(corners_at);
    model.shows(&[second]);
    for (removed, shown) in [
        ("scene", &[first][..]),
        ("scenes", &[first, second]),
        ("nodes", &[CORNERS]),
    ] {
        model.json.as_object_mut().unwrap().remove(removed);
        model.shows(shown);
    }
}

#[test]
fn instances_take_the_place_of_their_nodes_one_copy() {
    let mut model = Model::triangle();
    let rotations = model.accessor(I16, &[[0i16, 0, 0, 32767], [0, 0, 23170, 23170]]);
    model.json["accessors"][rotations]["normalized"] = true.into();
    let attributes = json!({
        "TRANSLATION": model.accessor(F32, &[[1.0f32, 0.0, 0.0], [0.0, 0.0, 1.0]]),
        "ROTATION": rotations,
        "SCALE": model.accessor(F32, &[[1.0f32, -1.0, 1.0], [3.0, 1.0, 1.0]]),
    });
    model.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    model.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    model.shows(&[
        [[2.0, 0.0, 0.0], [2.0, -2.0, 0.0], [4.0, 0.0, 0.0]],
        [[0.0, 0.0, 2.0], [0.0, 6.0, 2.0], [-2.0, 0.0, 2.0]],
    ]);
}

#[test]
fn morph_targets_apply_by_the_nodes_weights_or_else_the_meshs() {
    let mut model = Model::triangle();
    model.attribute("NORMAL", F32, &[[0.0f32, 0.0, 1.0]; 3]);
    model.attribute("COLOR_0", F32, &[[1.0f32, 1.0, 1.0]; 3]);
    let along_x = model.accessor(F32, &[[4.0f32, 0.0, 0.0]; 3]);
    let back = model.accessor(F32, &[[0.0f32, 0.0, -2.0]; 3]);
    model.primitive()["targets"] = json!([
        { "POSITION": along_x, "NORMAL": along_x },
        { "POSITION": back, "COLOR_0": back },
    ]);
    model.shows(&[CORNERS]);
    model.json["meshes"][0]["weights"] = json!([0.25, 0.25]);
    model.shows(&[corners_at([1.0, 0.0, -0.5])]);
    let mesh = model.read();
    assert_near3(
        mesh.normals[0].into(),
        Vec3::new(1.0, 0.0, 1.0).normalize(),
        1e-6,
    );
    assert_eq!(mesh.colors[0], [1.0, 1.0, 0.5, 1.0]);
    model.json["nodes"][0]["weights"] = json!([0, -1]);
    model.shows(&[corners_at([0.0, 0.0, 2.0])]);
}

/// The first corner follows a joint at (0, 0, 3). The second follows its child, which was bound at
/// (0.5, 0, 0) and is turned a quarter. The third has half of each, in two sets.
fn skinned() -> Model {
    let mut model = Model::triangle();
    model.attribute(
        "JOINTS_0",
        U8,
        &[[0u8, 99, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]],
    );
    let weights = [[255u8, 0, 0, 0], [255, 0, 0, 0], [127, 0, 0, 0]];
    model.attribute("WEIGHTS_0", U8, &weights)["normalized"] = true.into();
    model.attribute("JOINTS_1", U8, &[[0u8, 0, 1, 0]; 3]);
    let weights = [[0u8; 4], [0; 4], [0, 0, 127, 0]];
    model.attribute("WEIGHTS_1", U8, &weights)["normalized"] = true.into();
    let unbind = [Mat4::IDENTITY, Mat4::from_translation(-0.5 * Vec3::X)];
    let unbind = model.accessor(F32, &unbind.map(|matrix| matrix.to_cols_array()));
    model.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": unbind }]);
    model.json["nodes"] = json!([
        { "mesh": 0, "skin": 0, "translation": [50, 0, 0], "scale": [-1, 1, 1] },
        { "translation": [0, 0, 3], "children": [2] },
        { "translation": [0.5, 0, 0], "rotation": QUARTER_TURN },
    ]);
    model
}

#[test]
fn joints_place_a_skinned_mesh_and_its_own_node_does_not() {
    let mut model = skinned();
    model.shows(&[[[0.0, 0.0, 3.0], [0.5, 0.5, 3.0], [-0.25, 0.25, 3.0]]]);
    model.attribute("NORMAL", F32, &[[1.0f32, 0.0, 0.0]; 3]);
    assert_near3(model.read().normals[1].into(), Vec3::Y, 1e-6);
    model.json["skins"][0]["inverseBindMatrices"] = Value::Null;
    model.shows(&[[[0.0, 0.0, 3.0], [0.5, 1.0, 3.0], [-0.25, 0.5, 3.0]]]);
}

#[test]
fn morph_targets_act_before_the_skin() {
    let mut model = skinned();
    let moves = model.accessor(F32, &[[0.0f32; 3], [1.0, 0.0, 0.0], [0.0; 3]]);
    model.primitive()["targets"] = json!([{ "POSITION": moves }]);
    model.json["meshes"][0]["weights"] = json!([1]);
    model.shows(&[[[0.0, 0.0, 3.0], [0.5, 1.5, 3.0], [-0.25, 0.25, 3.0]]]);
}

/// The path of every value inside `value`.
fn pointers(value: &Value, path: &str) -> Vec<String> {
    let inner: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..)
            .map(|index: u32| index.to_string())
            .zip(items)
            .collect(),
        Value::Object(entries) => entries.keys().cloned().zip(entries.values()).collect(),
        _ => Vec::new(),
    };
    let mut found = vec![path.to_string()];
    for (key, value) in inner {
        found.extend(pointers(value, &format!("{path}/{key}")));
    }
    found
}

#[test]
fn any_value_anywhere_gives_an_error_or_a_sound_mesh() {
    let mut whole = skinned();
    whole.attribute("NORMAL", F32, &CORNERS);
    whole.attribute("COLOR_0", F32, &CORNERS);
    whole.primitive()["indices"] = whole.accessor(U8, &[[0u8], [1], [2]]).into();
    whole.primitive()["targets"] = json!([{ "POSITION": 0, "NORMAL": 0, "COLOR_0": 0 }]);
    whole.json["meshes"][0]["weights"] = json!([1]);
    whole.json["bufferViews"][0]["byteStride"] = 12.into();
    whole.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": 1, "byteOffset": 0, "componentType": U8 },
        "values": { "bufferView": 0, "byteOffset": 0 },
    });
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 0 } } });
    whole.json["nodes"][1]["extensions"] = instancing;
    whole.json["nodes"][1]["mesh"] = 0.into();
    whole.json["scenes"][0]["nodes"] = json!([0, 1]);
    assert_eq!(whole.read().indices.len(), 12);
    let values = json!([
        null,
        -1,
        0,
        1,
        2,
        5,
        0.5,
        U8,
        F32,
        1e19,
        1e300,
        "VEC4",
        [],
        {}
    ]);
    for pointer in pointers(&whole.json, "") {
        for value in values.as_array().unwrap() {
            let mut model = whole.clone();
            *model.json.pointer_mut(&pointer).unwrap() = value.clone();
            let Ok(mesh) = model.try_read() else { continue };
            let vertices = mesh.positions.len();
            let numbers = [mesh.positions.as_flattened(), mesh.colors.as_flattened()].concat();
            assert!(
                mesh.indices
                    .iter()
                    .all(|&index| (index as usize) < vertices)
                    && [0, vertices].contains(&mesh.colors.len())
                    && numbers.iter().all(|number| number.is_finite())
                    && mesh
                        .normals
                        .iter()
                        .all(|&normal| Vec3::from(normal).is_normalized()),
                "{pointer} = {value}: {mesh:?}"
            );
        }
    }
}
