//! What an emitter's blocks take from files and from the host, all of which lies in bind group 1.

use std::sync::Arc;

use emberwake_effect::{Diagnostic, Effect, Mesh, Node, Text, limits};
use emberwake_shaders::lib::bindings::FX_FIRST_VOLUME_BINDING;
use emberwake_shaders::{Binding, Space};

use super::code::Code;
use super::{guard, mesh_table};
use crate::library::block::{Context, InputKind};

/// What one emitter's simulation binds beyond its pool. Most emitters have none of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// The contents of `fx_mesh_table`.
    pub mesh_table: Vec<[u32; 4]>,
    /// The name of its buffer of points.
    pub points: Option<String>,
    /// The names of its 3D textures, bound from [`Inputs::FIRST_VOLUME_BINDING`] on.
    pub volumes: Vec<String>,
    /// Whether it reads the scene's depth.
    pub reads_depth: bool,
}

impl Inputs {
    /// The binding of 3D texture number `index`.
    pub fn volume_binding(index: usize) -> Binding {
        Binding {
            name: "fx_volume",
            number: FX_FIRST_VOLUME_BINDING + index as u32,
            space: Space::Handle,
        }
    }

    /// The binding of the first 3D texture.
    pub const FIRST_VOLUME_BINDING: u32 = FX_FIRST_VOLUME_BINDING;
}

/// Gathers an emitter's inputs as its fields are bound.
#[derive(Default)]
pub(crate) struct InputTable {
    pub inputs: Inputs,
    /// Each mesh's name, and its `MeshName`.
    meshes: Vec<(String, String)>,
    pub distances: Vec<Code>,
}

impl InputTable {
    /// The expression for a field that names an input.
    pub fn bind(
        &mut self,
        effect: &Effect,
        context: Context,
        kind: InputKind,
        node: &Node,
    ) -> Result<Code, Diagnostic> {
        let name = node.text()?;
        check_context(context, name)?;
        let value = match kind {
            InputKind::Mesh => self.mesh(effect, name)?,
            InputKind::Points => self.points(name)?,
            InputKind::Volume => self.volume(name)?,
        };
        // A simulation has one storage binding to spare.
        if self.inputs.points.is_some() && !self.meshes.is_empty() {
            let message = "an emitter can read meshes or a buffer of points, but not both";
            return Err(name.span.error(message));
        }
        Ok(value.into())
    }

    fn points(&mut self, name: &Text) -> Result<String, Diagnostic> {
        let first = self.inputs.points.get_or_insert_with(|| name.to_string());
        if *first != name.value {
            let message = format!("an emitter reads one buffer of points, and has `{first}`");
            return Err(name.span.error(message));
        }
        Ok("PointsName()".into())
    }

    fn volume(&mut self, name: &Text) -> Result<String, Diagnostic> {
        let volumes = &mut self.inputs.volumes;
        let known = volumes.iter().position(|known| *known == name.value);
        let index = known.unwrap_or(volumes.len());
        if known.is_none() {
            check_count(index, "3D textures", name)?;
            volumes.push(name.to_string());
        }
        Ok(format!("VolumeName({index}u)"))
    }

    fn mesh(&mut self, effect: &Effect, name: &Text) -> Result<String, Diagnostic> {
        if let Some((_, value)) = self.meshes.iter().find(|(known, _)| *known == name.value) {
            return Ok(value.clone());
        }
        check_count(self.meshes.len(), "meshes", name)?;
        let mesh = Mesh::read(effect, name)?;
        let first = self.inputs.mesh_table.len();
        mesh_table::append(&mut self.inputs.mesh_table, &mesh)
            .ok_or_else(|| name.span.error(format!("the mesh `{name}` has no area")))?;
        let value = format!("MeshName({first}u, {}u)", mesh.indices.len() / 3);
        self.meshes.push((name.to_string(), value.clone()));
        Ok(value)
    }

    /// The expression for a field that holds a distance function.
    pub fn bind_distance(
        &mut self,
        context: Context,
        node: &Node,
        is_anchored: bool,
    ) -> Result<Code, Diagnostic> {
        let text = node.text()?;
        check_context(context, text)?;
        check_count(self.distances.len(), "distance functions", text)?;
        let mut gap = Code::default();
        gap.copy(&Arc::new(text.clone()), guard::expression(text)?);
        let anchoring = if is_anchored {
            "let point = point - fx_anchor(); "
        } else {
            ""
        };
        let statement = gap.between(
            &format!("{anchoring}let fx_gap: f32 = "),
            "; return fx_gap;",
        );
        self.distances.push(statement.standing_for(&text.span));
        Ok(format!("DistanceFunction({}u)", self.distances.len() - 1).into())
    }

    /// The textures, and the functions that choose among them and among the distance functions.
    /// WGSL can pass neither in a struct, so a field is a number, and the choice folds away when
    /// the shader is compiled.
    pub fn code(&self) -> Code {
        let mut code = Code::default();
        let mut reads = Vec::new();
        for (index, binding) in (0..self.inputs.volumes.len()).zip(Inputs::FIRST_VOLUME_BINDING..) {
            code.push(&format!(
                "@group(1) @binding({binding}) var fx_volume_{index}: texture_3d<f32>;\n"
            ));
            reads.push(format!("return fx_blend_texels(fx_volume_{index}, place);").into());
        }
        code.append(&chooser(
            "fx_read_volume(fx_field: VolumeName, place: vec3f)",
            "FxVolumeSample",
            &reads,
        ));
        code.append(&chooser(
            "fx_call_distance(fx_field: DistanceFunction, point: vec3f)",
            "f32",
            &self.distances,
        ));
        code
    }
}

/// With no cases it is left to the library's stand-in.
fn chooser(signature: &str, result: &str, cases: &[Code]) -> Code {
    if cases.is_empty() {
        return Code::default();
    }
    let mut body = Code::default();
    for (index, case) in cases.iter().enumerate() {
        body.line(
            "    ",
            &case.between(&format!("if fx_field.index == {index}u {{ "), " }"),
        );
    }
    body.push(&format!("    return {result}();\n"));
    body.in_function(&format!("{signature} -> {result}"))
}

fn check_context(context: Context, text: &Text) -> Result<(), Diagnostic> {
    match context {
        Context::Init | Context::Update | Context::Event => Ok(()),
        Context::Spawn | Context::Output => Err(text.span.error(format!(
            "meshes, points and fields are not available in `{}`",
            context.name()
        ))),
    }
}

fn check_count(index: usize, plural: &str, text: &Text) -> Result<(), Diagnostic> {
    let limit = limits::INPUTS;
    if index >= limit {
        let message = format!("more {plural} in one emitter than the limit of {limit}");
        return Err(text.span.error(message));
    }
    Ok(())
}
