//! The ways in which a glTF file can store a primitive.

use serde_json::json;

use super::model::{CORNERS, F32, I8, I16, Model, U8, U16, read};

#[test]
fn a_sparse_accessor_replaces_elements_of_its_view_or_of_zeros() {
    let mut model = Model::triangle();
    let places = model.view(&[9u16, 2]);
    let values = model.view(&[9.0f32, 0.0, 3.0, 4.0]);
    model.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": places, "byteOffset": 2, "componentType": U16 },
        "values": { "bufferView": values, "byteOffset": 4 },
    });
    model.shows(&[[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 3.0, 4.0]]]);
    model.json["accessors"][0]
        .as_object_mut()
        .unwrap()
        .remove("bufferView");
    model.shows(&[[[0.0; 3], [0.0; 3], [0.0, 3.0, 4.0]]]);
}

#[test]
fn whole_numbers_are_scaled_only_if_they_are_normalized() {
    let mut model = Model::triangle();
    model.attribute(
        "POSITION",
        I16,
        &[[-32768i16, 0, 0], [32767, 0, 0], [0, 16384, 0]],
    );
    model.shows(&[[
        [-32768.0, 0.0, 0.0],
        [32767.0, 0.0, 0.0],
        [0.0, 16384.0, 0.0],
    ]]);
    model.json["accessors"][1]["normalized"] = true.into();
    model.attribute("NORMAL", I8, &[[0i8, -60, 80]; 3])["normalized"] = true.into();
    model.attribute("TEXCOORD_0", U8, &[[51u8, 255]; 3])["normalized"] = true.into();
    let mesh = model.read();
    assert_eq!(mesh.positions[..2], [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]);
    assert_eq!(mesh.normals, [[0.0, -0.6, 0.8]; 3]);
    assert_eq!(mesh.uvs, [[0.2, 1.0]; 3]);
}

#[test]
fn quantized_texture_coordinates_take_their_scale_from_the_material() {
    let mut model = Model::triangle();
    let transform = json!({ "KHR_texture_transform": { "offset": [1, 0], "scale": [0.25, 0.5] } });
    model.json["extensionsRequired"] = json!(["KHR_mesh_quantization", "KHR_texture_transform"]);
    model.json["materials"] = json!([
        { "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "extensions": transform } } }
    ]);
    model.primitive()["material"] = 0.into();
    model.attribute("TEXCOORD_0", U16, &[[2u16, 3]; 3]);
    assert_eq!(model.read().uvs, [[1.5, 1.5]; 3]);
    model.attribute("TEXCOORD_0", F32, &[[2.0f32, 3.0]; 3]);
    assert_eq!(model.read().uvs, [[2.0, 3.0]; 3]);
}

#[test]
fn interleaved_attributes_need_no_padding_after_the_last() {
    let mut model = Model::triangle();
    let view = model.view(&[
        7u8, 7, 7, 7, 0, 0, 0, 9, 8, 8, 8, 8, 2, 0, 0, 9, 9, 9, 9, 9, 0, 3, 0,
    ]);
    model.json["bufferViews"][view]["byteStride"] = 8.into();
    model.json["accessors"][0] = json!({
        "bufferView": view, "byteOffset": 4, "componentType": U8, "count": 3, "type": "VEC3",
    });
    model.shows(&[[[0.0; 3], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0]]]);
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let [a, b, c] = CORNERS;
    let d = [1.0, 1.0, 0.0];
    let mut model = Model::triangle();
    model.attribute("POSITION", F32, &[a, b, c, d]);
    model.primitive()["mode"] = 5.into();
    model.shows(&[[a, b, c], [b, d, c]]);
    model.primitive()["mode"] = 6.into();
    model.primitive()["indices"] = model.accessor(U8, &[[0u8], [1], [3], [2]]).into();
    model.shows(&[[a, b, d], [a, d, c]]);
}

#[test]
fn primitives_that_share_their_vertices_each_take_only_their_own() {
    let mut model = Model::triangle();
    model.attribute("POSITION", F32, &CORNERS.repeat(100));
    model.attribute("NORMAL", F32, &[[0.0f32, 0.0, 1.0]; 300]);
    model.primitive()["indices"] = model.accessor(U16, &[[297u16], [298], [299]]).into();
    let primitive = model.primitive().clone();
    model.json["meshes"][0]["primitives"] = json!([primitive, primitive]);
    assert_eq!(model.read().positions, CORNERS.repeat(2));
}

#[test]
fn vertex_colours_are_kept_and_a_part_with_none_is_white() {
    let mut model = Model::triangle();
    assert!(model.read().colors.is_empty());
    let plain = model.primitive().clone();
    model.attribute("COLOR_0", F32, &[[0.5f32, 0.0, 1.0], [0.0; 3], [0.25; 3]]);
    let opaque = [
        [0.5, 0.0, 1.0, 1.0],
        [0.0, 0.0, 0.0, 1.0],
        [0.25, 0.25, 0.25, 1.0],
    ];
    assert_eq!(model.read().colors, opaque);

    model.attribute("COLOR_0", U16, &[[65535u16, 0, 0, 13107]; 3])["normalized"] = true.into();
    model.attribute("NORMAL", F32, &[[0.0f32, 0.0, 1.0]; 3]);
    let coloured = model.primitive().clone();
    model.json["meshes"][0]["primitives"] = json!([plain, coloured]);
    assert_eq!(
        model.read().colors,
        [[[1.0; 4]; 3], [[1.0, 0.0, 0.0, 0.2]; 3]].concat()
    );
}

#[test]
fn json_may_have_a_byte_order_mark_and_whole_numbers_written_as_floats() {
    let model = Model::triangle();
    let text = model
        .json
        .to_string()
        .replace("\"count\":3", "\"count\":0.3e1");
    let mesh = read(format!("\u{feff}{text}").as_bytes(), &model.data).unwrap();
    assert_eq!(mesh.positions, CORNERS);
}

#[test]
fn a_data_uri_may_have_any_media_type_or_no_base64() {
    let mut model = Model::triangle();
    model.json["accessors"][0]["componentType"] = U8.into();
    model.data.clear();
    for uri in [
        "data:application/gltf-buffer;base64,AAAAAQAAAAEA",
        "data:,%00%00%00%01%00%00%00%01%00",
    ] {
        model.json["buffers"][0]["uri"] = uri.into();
        model.shows(&[CORNERS]);
    }
}
