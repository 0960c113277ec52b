//! Built-in meshes, and glTF files.

use std::f32::consts::PI;

use emberwake::glam::Vec3;
use emberwake_effect::{Mesh, Text};
use emberwake_testkit::{assert_near, assert_near3, effect_with_files};

/// One right triangle in the XY plane, which a node scales by 2 and its parent moves by 5 along X.
pub const TRIANGLE: &str = r#"{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"nodes":[{"translation":[5,0,0],"children":[1]},{"scale":[2,2,2],"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3",
"min":[0,0,0],"max":[1,1,0]},
{"bufferView":1,"componentType":5125,"count":3,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":36},{"buffer":0,"byteOffset":36,"byteLength":12}],
"buffers":[{"uri":"my%20data.bin","byteLength":48}]}"#;

pub fn triangle_data() -> Vec<u8> {
    let positions = [0.0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_bits);
    positions
        .into_iter()
        .chain([0, 1, 2])
        .flat_map(u32::to_le_bytes)
        .collect()
}

fn read(name: &str, files: &[(&str, &[u8])]) -> Result<Mesh, String> {
    let effect = effect_with_files("[[emitter]]\nname = 'a'\ncapacity = 1", files);
    Mesh::read(&effect, &Text::implied(name, &effect.emitters[0].name.span))
        .map_err(|error| format!("{}: {}", error.span.unwrap(), error.message))
}

fn read_json(json: &str) -> Result<Mesh, String> {
    read(
        "art/a.gltf",
        &[
            ("art/a.gltf", json.as_bytes()),
            ("art/my data.bin", &triangle_data()),
        ],
    )
}

fn binary() -> Vec<u8> {
    let mut json = TRIANGLE
        .replace(r#""uri":"my%20data.bin","#, "")
        .into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [
        *b"glTF",
        word(2),
        word(76 + json.len()),
        word(json.len()),
        *b"JSON",
    ]
    .concat();
    [
        header,
        json,
        [word(48), *b"BIN\0"].concat(),
        triangle_data(),
    ]
    .concat()
}

#[test]
fn built_in_meshes_face_outwards_and_fit_the_unit_box() {
    let volumes = [
        1.0,
        PI / 6.0,
        PI / 4.0,
        PI / 12.0,
        2.0 * PI * PI * 0.375 / 64.0,
        0.075,
        0.0,
    ];
    for (name, expected) in Mesh::BUILT_IN.iter().zip(volumes) {
        let mesh = read(&name.to_uppercase(), &[]).unwrap();
        assert!(
            mesh.positions
                .iter()
                .flatten()
                .all(|channel| channel.abs() <= 0.500001),
            "{name}"
        );
        let mut volume = 0.0;
        for corners in mesh.triangles() {
            let [a, b, c] = corners.map(|index| Vec3::from(mesh.positions[index]));
            let facing = (b - a).cross(c - a).normalize();
            assert!(
                corners
                    .iter()
                    .all(|&index| facing.dot(mesh.normals[index].into()) > 0.85),
                "{name}"
            );
            volume += a.dot(b.cross(c)) / 6.0;
        }
        assert_near(volume, expected.into(), 0.15 * f64::from(expected));
    }
}

#[test]
fn a_gltf_file_is_placed_by_its_nodes() {
    let mesh = read_json(TRIANGLE).unwrap();
    assert_eq!(
        mesh.positions,
        [[5.0, 0.0, 0.0], [7.0, 0.0, 0.0], [5.0, 2.0, 0.0]]
    );
    assert_eq!(mesh.normals, [[0.0, 0.0, 1.0]; 3]);
    assert_eq!(read("A.GLB", &[("A.GLB", &binary())]).unwrap(), mesh);
    let inline = "data:application/octet-stream;base64,\
                  AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAEAAAACAAAA";
    assert_eq!(
        read_json(&TRIANGLE.replace("my%20data.bin", inline)).unwrap(),
        mesh
    );
    let mirrored = read_json(&TRIANGLE.replace("[2,2,2]", "[-2,2,2]")).unwrap();
    assert_near3(mirrored.normals[0].into(), Vec3::Z, 0.0);
}

#[test]
fn a_broken_mesh_is_an_error_that_names_the_file_and_the_line() {
    for (right, wrong, reason) in [
        (
            r#""POSITION":0"#,
            r#""POSITION":7"#,
            "accessor that does not exist",
        ),
        (
            r#""count":3,"type":"VEC3""#,
            r#""count":0,"type":"VEC3""#,
            "vertex that does not exist",
        ),
        (
            r#""count":3,"type":"VEC3""#,
            r#""count":9,"type":"VEC3""#,
            "outside its buffers",
        ),
        (
            r#""count":3,"type":"VEC3""#,
            r#""count":2,"type":"VEC3""#,
            "vertex that does not exist",
        ),
        (
            r#""count":3,"type":"VEC3""#,
            r#""count":4000000000,"type":"VEC3""#,
            "limit of 1048576 vertices",
        ),
        ("5125", "5126", "wrong type"),
        (r#""mesh":0"#, r#""children":[0]"#, "not a tree"),
        (r#","mesh":0"#, "", "no triangles"),
        ("[2,2,2]", "[3e38,1,1]", "finite"),
        ("my%20data", "other", "cannot read art"),
        ("my%20data", "%ff", "utf-8"),
    ] {
        let error = read_json(&TRIANGLE.replace(right, wrong)).unwrap_err();
        assert!(
            error.starts_with("test.fx.toml:2:8: cannot use the mesh art")
                && error.contains(reason),
            "{error}"
        );
    }
    assert_eq!(
        read("cueb", &[]).unwrap_err(),
        "test.fx.toml:2:8: unknown mesh `cueb`"
    );
}

#[test]
fn a_damaged_binary_file_never_panics() {
    let whole = binary();
    for index in 0..whole.len() {
        assert!(read("a.glb", &[("a.glb", &whole[..index])]).is_err());
        for byte in [0, b'0', b'9', 255] {
            let mut damaged = whole.clone();
            damaged[index] = byte;
            if let Ok(mesh) = read("a.glb", &[("a.glb", &damaged)]) {
                assert!(
                    mesh.indices
                        .iter()
                        .all(|&index| (index as usize) < mesh.positions.len())
                );
            }
        }
    }
}
