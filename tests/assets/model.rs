//! Writes glTF files for tests.

use emberwake::glam::Vec3;
use emberwake_effect::{Mesh, Text};
use emberwake_testkit::effect_with_files;
use serde_json::{Value, json};

pub const I8: u32 = 5120;
pub const U8: u32 = 5121;
pub const I16: u32 = 5122;
pub const U16: u32 = 5123;
pub const F32: u32 = 5126;

/// A right triangle that faces +Z.
pub const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

/// A file whose one buffer is `data.bin`.
#[derive(Clone)]
pub struct Model {
    pub json: Value,
    pub data: Vec<u8>,
}

impl Model {
    /// [`CORNERS`] in accessor 0, with no indices, in the one node of the default scene.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {} }] }],
            "accessors": [],
            "bufferViews": [],
            "buffers": [{ "uri": "data.bin", "byteLength": 0 }],
        });
        let mut model = Self {
            json,
            data: Vec::new(),
        };
        model.attribute("POSITION", F32, &CORNERS);
        model
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Adds an item to one of the file's lists, and gives its index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view<T: bytemuck::Pod>(&mut self, elements: &[T]) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(elements);
        let view = json!({ "buffer": 0, "byteOffset": self.data.len(), "byteLength": bytes.len() });
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.data.len().into();
        self.push("bufferViews", view)
    }

    pub fn accessor<T: bytemuck::Pod, const N: usize>(
        &mut self,
        component: u32,
        elements: &[[T; N]],
    ) -> usize {
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let accessor = json!({
            "bufferView": self.view(elements.as_flattened()),
            "componentType": component,
            "count": elements.len(),
            "type": kind,
        });
        self.push("accessors", accessor)
    }

    /// Sets an attribute of the first primitive, and gives its accessor.
    pub fn attribute<T: bytemuck::Pod, const N: usize>(
        &mut self,
        name: &str,
        component: u32,
        elements: &[[T; N]],
    ) -> &mut Value {
        let index = self.accessor(component, elements);
        self.primitive()["attributes"][name] = index.into();
        &mut self.json["accessors"][index]
    }

    pub fn try_read(&self) -> Result<Mesh, String> {
        read(self.json.to_string().as_bytes(), &self.data)
    }

    #[track_caller]
    pub fn read(&self) -> Mesh {
        self.try_read().unwrap()
    }

    /// Expects just these triangles, in any order and from any corner, but wound this way round.
    #[track_caller]
    pub fn shows(&self, expected: &[[[f32; 3]; 3]]) {
        let mesh = self.read();
        let corners = |indices: [usize; 3]| indices.map(|index| Vec3::from(mesh.positions[index]));
        let found: Vec<[Vec3; 3]> = mesh.triangles().map(corners).collect();
        assert_eq!(found.len(), expected.len(), "{found:?}");
        for triangle in expected {
            let is_same = |other: &[Vec3; 3], turn: usize| {
                (0..3).all(|at| other[(at + turn) % 3].abs_diff_eq(triangle[at].into(), 1e-3))
            };
            let is_found = found
                .iter()
                .any(|other| (0..3).any(|turn| is_same(other, turn)));
            assert!(is_found, "{triangle:?} is not in {found:?}");
        }
    }
}

pub fn read(file: &[u8], data: &[u8]) -> Result<Mesh, String> {
    let files = [("model.gltf", file), ("data.bin", data)];
    let effect = effect_with_files("[[emitter]]\nname = 'a'\ncapacity = 1", &files);
    let name = Text::implied("model.gltf", &effect.emitters[0].name.span);
    Mesh::read(&effect, &name).map_err(|error| error.message)
}

/// [`CORNERS`], moved.
pub fn corners_at(offset: [f32; 3]) -> [[f32; 3]; 3] {
    CORNERS.map(|corner| (Vec3::from(corner) + Vec3::from(offset)).into())
}
