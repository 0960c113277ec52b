//! What gets a glTF file refused, and what does not.

use serde_json::{Value, json};

use super::model::{CORNERS, F32, Model, read};

#[track_caller]
fn assert_refused(model: &Model, words: &[&str]) {
    let error = model.try_read().unwrap_err();
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
}

#[test]
fn what_does_not_affect_the_triangles_is_passed_over() {
    let mut model = Model::triangle();
    let required = [
        "KHR_materials_unlit",
        "KHR_texture_basisu",
        "ACME_not_yet_invented",
    ];
    model.json["extensionsRequired"] = json!(required);
    model.json["materials"] = json!([{ "alphaMode": 7 }]);
    model.json["textures"] = json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
    model.json["images"] = json!([{ "uri": "missing.ktx2" }]);
    model.json["animations"] = json!([{ "channels": [{ "target": { "path": "pointer" } }] }]);
    model.json["nodes"][0]["camera"] = 9.into();
    model.json["nodes"][0]["extensions"] = json!({ "KHR_lights_punctual": { "light": 9 } });
    model.push(
        "buffers",
        json!({ "uri": "missing animation.bin", "byteLength": 4 }),
    );
    model.push(
        "accessors",
        json!({ "componentType": 5130, "type": "MAT2", "count": 0 }),
    );
    model.push("meshes", json!({ "primitives": [] }));
    model.json["meshes"][0]["primitives"] = json!([
        { "attributes": { "POSITION": 0 }, "mode": 0 },
        { "attributes": { "POSITION": 0 }, "mode": 1 },
        { "attributes": { "POSITION": 0 }, "mode": 2 },
        { "attributes": { "POSITION": 0 }, "mode": 3 },
        { "attributes": { "NORMAL": 0 } },
        { "attributes": { "POSITION": 0, "TANGENT": 99, "_HEAT": 1 }, "material": 5 },
    ]);
    model.shows(&[CORNERS]);
}

#[test]
fn draco_is_refused_by_name_unless_the_file_has_a_plain_copy() {
    let mut model = Model::triangle();
    model.primitive()["extensions"]["KHR_draco_mesh_compression"] = json!({ "bufferView": 0 });
    model.shows(&[CORNERS]);
    model.json["accessors"][0]["bufferView"] = Value::Null;
    assert_refused(
        &model,
        &["KHR_draco_mesh_compression", "export it without", "Blender"],
    );
}

#[test]
fn meshopt_is_refused_by_name_unless_the_file_has_a_plain_copy() {
    for name in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        let mut model = Model::triangle();
        model.json["bufferViews"][0]["extensions"][name] = json!({ "buffer": 0 });
        model.shows(&[CORNERS]);
        let absent = model.push("buffers", json!({ "byteLength": 36 }));
        model.json["bufferViews"][0]["buffer"] = absent.into();
        assert_refused(&model, &[name, "export it without", "-cc"]);
    }
}

#[test]
fn the_first_version_of_the_format_is_refused_by_name() {
    let text = br#"{ "asset": { "version": "1.0" }, "nodes": { "a": {} } }"#;
    for file in [&text[..], b"glTF\x01\0\0\0"] {
        assert!(
            read(file, &[])
                .unwrap_err()
                .ends_with("export it as glTF 2.0")
        );
    }
}

#[test]
fn instances_count_towards_the_limit_on_vertices() {
    let mut model = Model::triangle();
    let zeros = |count: u32| json!({ "componentType": F32, "type": "VEC3", "count": count });
    model.json["accessors"][0] = zeros(600_000);
    let places = model.push("accessors", zeros(2));
    let instancing = json!({ "attributes": { "TRANSLATION": places } });
    model.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"] = instancing;
    assert_refused(&model, &["limit of 1048576 vertices"]);
}

#[test]
fn nodes_that_multiply_are_refused_and_a_long_chain_is_not() {
    let chain = |length: usize, width: usize| {
        let mut model = Model::triangle();
        let link = |index: usize| json!({ "children": vec![index + 1; width] });
        model.json["nodes"] = (0..length).map(link).collect();
        model
    };
    let mut long = chain(30_000, 1);
    long.push("nodes", json!({ "mesh": 0 }));
    long.shows(&[CORNERS]);

    let mut wide = chain(60, 2);
    wide.json["meshes"][0]["primitives"] = vec![json!({ "mode": 0 }); 100].into();
    wide.push("nodes", json!({ "mesh": 0 }));
    assert_refused(&wide, &["limit of 268435456 numbers"]);
}
