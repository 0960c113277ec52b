//! Bind group 1 of a simulation, which has entries for just what its emitter uses.

use emberwake_compiler::{CompiledEmitter, Inputs};
use wgpu::{
    BindGroupLayoutEntry, BindingResource, BufferBindingType, BufferUsages, ShaderStages,
    TextureDimension, TextureUsages, TextureView, TextureViewDimension,
};

use super::Attached;
use super::points::BoundPoints;
use super::scene_depth::{FxScene, Scene};
use crate::{Allocation, Error, Gpu, buffer_entry, storage_entry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entry {
    MeshTable,
    Points,
    PointsLayout,
    Scene,
    Depth { multisampled: bool },
    Volume(usize),
}

impl Entry {
    /// The bindings are those of the files in `lib/`.
    fn layout(self) -> BindGroupLayoutEntry {
        const STAGE: ShaderStages = ShaderStages::COMPUTE;
        let texture = |binding: u32, view_dimension: TextureViewDimension, multisampled: bool| {
            let sample_type = wgpu::TextureSampleType::Float { filterable: false };
            let ty = wgpu::BindingType::Texture {
                sample_type,
                view_dimension,
                multisampled,
            };
            BindGroupLayoutEntry {
                binding,
                visibility: STAGE,
                ty,
                count: None,
            }
        };
        match self {
            Self::MeshTable => storage_entry(0, STAGE, true),
            Self::Points => storage_entry(1, STAGE, true),
            Self::PointsLayout => buffer_entry(2, STAGE, BufferBindingType::Uniform),
            Self::Scene => buffer_entry(3, STAGE, BufferBindingType::Uniform),
            Self::Depth { multisampled } => texture(
                4 + u32::from(multisampled),
                TextureViewDimension::D2,
                multisampled,
            ),
            Self::Volume(index) => texture(
                Inputs::FIRST_VOLUME_BINDING + index as u32,
                TextureViewDimension::D3,
                false,
            ),
        }
    }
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
            scene: gpu.buffer(
                "emberwake scene depth",
                size_of::<FxScene>() as u64,
                written,
            )?,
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
        let Inputs {
            mesh_table,
            points,
            volumes,
            reads_depth,
        }: &Inputs = &emitter.inputs;
        let parts: [(bool, &[Entry]); 3] = [
            (!mesh_table.is_empty(), &[Entry::MeshTable]),
            (points.is_some(), &[Entry::Points, Entry::PointsLayout]),
            (
                *reads_depth,
                &[
                    Entry::Scene,
                    Entry::Depth {
                        multisampled: false,
                    },
                    Entry::Depth { multisampled: true },
                ],
            ),
        ];
        let used = parts
            .into_iter()
            .filter(|(is_used, _)| *is_used)
            .flat_map(|(_, entries)| entries.iter().copied());
        let entries: Vec<Entry> = used.chain((0..volumes.len()).map(Entry::Volume)).collect();
        if entries.is_empty() {
            return Ok(None);
        }
        let (table, name): (&[u8], &emberwake_effect::Text) =
            (bytemuck::cast_slice(mesh_table), &emitter.emitter.name);
        if table.len() as u64 > gpu.binding_limit {
            let limit = gpu.binding_limit;
            return Err(name
                .span
                .error(format!(
                    "the meshes of `{name}` are over this device's limit of {limit} bytes"
                ))
                .into());
        }
        let mesh_table = (!table.is_empty())
            .then(|| gpu.filled_buffer(&format!("{label}: meshes"), table, BufferUsages::STORAGE))
            .transpose()?;
        let layout = gpu.guarded(|| {
            gpu.device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                    label: Some(label),
                    entries: &entries
                        .iter()
                        .copied()
                        .map(Entry::layout)
                        .collect::<Vec<_>>(),
                })
        })?;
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
        emitter: &CompiledEmitter,
        Sources {
            attached,
            scene,
            stand_ins,
        }: &Sources<'_>,
    ) -> Result<(), Error> {
        let points = emitter
            .inputs
            .points
            .as_ref()
            .and_then(|name| attached.points.get(name));
        let entry = |&entry: &Entry| -> wgpu::BindGroupEntry<'_> {
            let zeros = &stand_ins.zeros;
            let resource = match entry {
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
                Entry::Depth { multisampled } => BindingResource::TextureView(
                    (scene
                        .view
                        .as_ref()
                        .filter(|_| scene.uniform.is_multisampled == u32::from(multisampled)))
                    .unwrap_or(&stand_ins.depths[usize::from(multisampled)]),
                ),
                Entry::Volume(index) => BindingResource::TextureView(
                    attached
                        .volumes
                        .get(&emitter.inputs.volumes[index])
                        .unwrap_or(&stand_ins.volume),
                ),
            };
            wgpu::BindGroupEntry {
                binding: entry.layout().binding,
                resource,
            }
        };
        let entries: Vec<wgpu::BindGroupEntry<'_>> = self.entries.iter().map(entry).collect();
        let descriptor = wgpu::BindGroupDescriptor {
            label: Some(label),
            layout: &self.layout,
            entries: &entries,
        };
        self.bound = Some(gpu.guarded(|| gpu.device.create_bind_group(&descriptor))?);
        Ok(())
    }
}
