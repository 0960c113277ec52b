//! Bind group 1 of a simulation, which has entries for just what its emitter uses.

use std::collections::HashMap;

use emberwake_compiler::{CompiledEmitter, Inputs};
use emberwake_gpu::{Allocation, Gpu, buffer_entry, layout_entry};
use emberwake_shaders::Binding;
use emberwake_shaders::lib::{hit_scene_depth, host_points, mesh_table};
use encase::ShaderSize;
use wgpu::{
    BindGroupLayoutEntry, BindingResource, BufferUsages, ShaderStages, TextureDimension,
    TextureUsages, TextureView, TextureViewDimension,
};

use crate::error::Error;
use crate::gpu_data::FxScene;
use crate::inputs::points::BoundPoints;
use crate::inputs::scene_depth::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    MeshTable,
    Points,
    PointsLayout,
    Scene,
    Depth,
    MultisampledDepth,
    Volume(usize),
}

impl Entry {
    fn all_of(inputs: &Inputs) -> Vec<Self> {
        let mut entries = Vec::new();
        if !inputs.mesh_table.is_empty() {
            entries.push(Self::MeshTable);
        }
        if inputs.points.is_some() {
            entries.extend([Self::Points, Self::PointsLayout]);
        }
        if inputs.reads_depth {
            entries.extend([Self::Scene, Self::Depth, Self::MultisampledDepth]);
        }
        entries.extend((0..inputs.volumes.len()).map(Self::Volume));
        entries
    }

    fn binding(self) -> Binding {
        match self {
            Self::MeshTable => mesh_table::FX_MESH_TABLE,
            Self::Points => host_points::FX_POINTS,
            Self::PointsLayout => host_points::FX_POINTS_LAYOUT,
            Self::Scene => hit_scene_depth::FX_SCENE,
            Self::Depth => hit_scene_depth::FX_SCENE_DEPTH,
            Self::MultisampledDepth => hit_scene_depth::FX_SCENE_SAMPLES,
            Self::Volume(index) => Inputs::volume_binding(index),
        }
    }

    fn layout(self) -> BindGroupLayoutEntry {
        let view_dimension = match self {
            Self::Depth | Self::MultisampledDepth => TextureViewDimension::D2,
            Self::Volume(_) => TextureViewDimension::D3,
            _ => return buffer_entry(self.binding(), ShaderStages::COMPUTE, false),
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension,
            multisampled: self == Self::MultisampledDepth,
        };
        layout_entry(self.binding(), ShaderStages::COMPUTE, texture)
    }
}

/// What the host has set on one loaded effect, for it and its child effects.
#[derive(Debug, Default)]
pub(super) struct Attached {
    pub points: HashMap<String, BoundPoints>,
    pub volumes: HashMap<String, TextureView>,
}

/// What is bound where the host has given nothing, and the scene's uniform.
#[derive(Debug)]
pub(super) struct StandIns {
    pub scene: Allocation,
    zeros: Allocation,
    volume: Allocation<TextureView>,
    /// With one sample, and with several.
    depths: [Allocation<TextureView>; 2],
}

impl StandIns {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        const LABEL: &str = "emberwake missing input";
        let texel = |dimension: TextureDimension, sample_count: u32| {
            let drawable = if sample_count > 1 {
                TextureUsages::RENDER_ATTACHMENT
            } else {
                TextureUsages::empty()
            };
            gpu.allocate(LABEL, 4 * u64::from(sample_count), |device| {
                let texture = device.create_texture(&wgpu::TextureDescriptor {
                    label: Some(LABEL),
                    size: wgpu::Extent3d::default(),
                    mip_level_count: 1,
                    sample_count,
                    dimension,
                    format: wgpu::TextureFormat::Rgba8Unorm,
                    usage: TextureUsages::TEXTURE_BINDING | drawable,
                    view_formats: &[],
                });
                texture.create_view(&wgpu::TextureViewDescriptor {
                    label: Some(LABEL),
                    ..Default::default()
                })
            })
        };
        let written = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        Ok(Self {
            scene: gpu.buffer("emberwake scene depth", FxScene::SHADER_SIZE.get(), written)?,
            zeros: gpu.buffer(LABEL, 0, BufferUsages::UNIFORM | BufferUsages::STORAGE)?,
            volume: texel(TextureDimension::D3, 1)?,
            depths: [
                texel(TextureDimension::D2, 1)?,
                texel(TextureDimension::D2, 4)?,
            ],
        })
    }
}

/// Where a group's resources come from.
pub(super) struct Sources<'a> {
    pub attached: &'a Attached,
    pub scene: &'a Scene,
    pub stand_ins: &'a StandIns,
}

#[derive(Debug)]
pub(crate) struct InputGroup {
    pub layout: wgpu::BindGroupLayout,
    /// It is there from the end of loading on.
    pub bound: Option<wgpu::BindGroup>,
    entries: Vec<Entry>,
    mesh_table: Option<Allocation>,
}

impl InputGroup {
    /// `None` for an emitter that has no input.
    pub fn new(gpu: &Gpu, label: &str, emitter: &CompiledEmitter) -> Result<Option<Self>, Error> {
        let entries = Entry::all_of(&emitter.inputs);
        if entries.is_empty() {
            return Ok(None);
        }
        let table: &[u8] = bytemuck::cast_slice(&emitter.inputs.mesh_table);
        if table.len() as u64 > gpu.binding_limit {
            let name = &emitter.emitter.name;
            let limit = gpu.binding_limit;
            let message =
                format!("the meshes of `{name}` are over this device's limit of {limit} bytes");
            return Err(name.span.error(message).into());
        }
        let mesh_table = match table {
            [] => None,
            _ => Some(gpu.filled_buffer(
                &format!("{label}: meshes"),
                table,
                BufferUsages::STORAGE,
            )?),
        };
        let layouts: Vec<_> = entries.iter().map(|entry| entry.layout()).collect();
        let layout = gpu.guarded(|| gpu.bind_group_layout(label, &layouts))?;
        Ok(Some(Self {
            layout,
            bound: None,
            entries,
            mesh_table,
        }))
    }

    pub(super) fn bind(
        &mut self,
        gpu: &Gpu,
        label: &str,
        inputs: &Inputs,
        sources: &Sources<'_>,
    ) -> Result<(), Error> {
        let Sources {
            attached,
            scene,
            stand_ins,
        } = sources;
        let zeros = &stand_ins.zeros;
        let points = inputs
            .points
            .as_ref()
            .and_then(|name| attached.points.get(name));
        let depth = |multisampled: bool| {
            let given = scene.view.as_ref();
            let fitting =
                given.filter(|_| scene.uniform.is_multisampled == u32::from(multisampled));
            BindingResource::TextureView(
                fitting.unwrap_or(&stand_ins.depths[usize::from(multisampled)]),
            )
        };
        let resource = |entry: Entry| match entry {
            Entry::MeshTable => self
                .mesh_table
                .as_ref()
                .unwrap_or(zeros)
                .as_entire_binding(),
            Entry::Points => points.map_or(zeros.as_entire_binding(), BoundPoints::records),
            Entry::PointsLayout => points
                .map_or(zeros, |points| &points.layout)
                .as_entire_binding(),
            Entry::Scene => stand_ins.scene.as_entire_binding(),
            Entry::Depth => depth(false),
            Entry::MultisampledDepth => depth(true),
            Entry::Volume(index) => {
                let given = attached.volumes.get(&inputs.volumes[index]);
                BindingResource::TextureView(given.unwrap_or(&stand_ins.volume))
            }
        };
        let resources = self
            .entries
            .iter()
            .map(|&entry| (entry.binding(), resource(entry)));
        self.bound = Some(gpu.guarded(|| gpu.bind_group(label, &self.layout, resources))?);
        Ok(())
    }
}
