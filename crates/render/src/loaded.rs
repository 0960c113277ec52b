//! The outputs of a loaded effect, ready to draw.

use std::sync::Arc;

use emberwake_compiler::{CompiledEffect, CompiledEmitter, CompiledOutput};
use emberwake_effect::Mesh;
use emberwake_effect::output::Asset;
use emberwake_sim::{Allocation, Error};
use wgpu::BufferUsages;

use crate::pictures::Picture;
use crate::stage::Stage;
use crate::style::{Shading, Style};

#[derive(Debug)]
pub(crate) struct MeshBuffers {
    pub vertices: Allocation,
    pub indices: Allocation,
    pub index_count: u32,
    /// The largest coordinate of any vertex.
    pub reach: f32,
}

impl MeshBuffers {
    fn new(stage: &Stage, label: &str, mesh: &Mesh) -> Result<Self, Error> {
        let vertices: Vec<f32> = (mesh.positions.iter().zip(&mesh.normals).zip(&mesh.uvs))
            .flat_map(|((position, normal), uv)| position.iter().chain(normal).chain(uv).copied())
            .collect();
        Ok(Self {
            vertices: stage.gpu.filled_buffer(
                label,
                bytemuck::cast_slice(&vertices),
                BufferUsages::VERTEX,
            )?,
            indices: stage.gpu.filled_buffer(
                label,
                bytemuck::cast_slice(&mesh.indices),
                BufferUsages::INDEX,
            )?,
            index_count: mesh.indices.len() as u32,
            reach: mesh
                .positions
                .as_flattened()
                .iter()
                .fold(0.0, |reach, along| reach.max(along.abs())),
        })
    }
}

#[derive(Debug)]
pub(crate) struct LoadedOutput {
    /// For GPU objects. It has the names of the effect and the emitter.
    pub label: String,
    pub kernel: Arc<wgpu::ComputePipeline>,
    pub style: Arc<Style>,
    /// Its style once the host has replaced its picture.
    pub overridden_style: Arc<Style>,
    pub casts_shadow: bool,
    pub picture: Arc<Picture>,
    pub second_picture: Option<Arc<Picture>>,
    pub mesh: Option<Arc<MeshBuffers>>,
    /// The bind group of its textures when last it needed one of its own, and the first texture in
    /// that.
    pub own_textures: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl LoadedOutput {
    fn new(stage: &mut Stage, label: String, compiled: &CompiledOutput) -> Result<Self, Error> {
        let mut style = |least: Shading| -> Result<Arc<Style>, Error> {
            let style = Style::of(compiled, least);
            stage.styles.get(style.key(), |_| Ok(Arc::new(style)))
        };
        let (style, overridden_style) = (style(Shading::Flat)?, style(Shading::Textured)?);
        let (picture, second_picture) = stage.pictures.of_material(&compiled.output.material)?;
        let mesh = compiled
            .output
            .geometry
            .mesh
            .as_ref()
            .and_then(|mesh| mesh.contents.as_ref());
        Ok(Self {
            kernel: stage.kernel(&label, compiled.kernel_wgsl())?,
            mesh: mesh
                .map(|mesh| MeshBuffers::new(stage, &label, mesh).map(Arc::new))
                .transpose()?,
            casts_shadow: compiled.output.material.cast_shadow,
            own_textures: None,
            label,
            style,
            overridden_style,
            picture,
            second_picture,
        })
    }
}

#[derive(Debug)]
pub(crate) struct LoadedEffect {
    /// Held so that its address, which is its key, is not used again.
    pub compiled: Arc<CompiledEffect>,
    /// The outputs of each emitter.
    pub emitters: Vec<Vec<LoadedOutput>>,
}

impl LoadedEffect {
    pub fn new(stage: &mut Stage, compiled: &Arc<CompiledEffect>) -> Result<Self, Error> {
        let mut load = |emitter: &CompiledEmitter| -> Result<Vec<LoadedOutput>, Error> {
            let name = format!(
                "{} {:?}",
                compiled.effect.source.name.escape_debug(),
                emitter.name()
            );
            (emitter.outputs.iter().enumerate())
                .map(|(index, output)| {
                    LoadedOutput::new(stage, format!("{name} output {index}"), output)
                })
                .collect()
        };
        Ok(Self {
            emitters: compiled
                .emitters
                .iter()
                .map(&mut load)
                .collect::<Result<_, _>>()?,
            compiled: compiled.clone(),
        })
    }
}

/// What tells a shared value from all others while it lives.
pub(crate) fn address<T>(shared: &Arc<T>) -> usize {
    Arc::as_ptr(shared).addr()
}
