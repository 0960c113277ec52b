//! The bind groups of `lib/cell.wgsl`.

use emberwake_effect::output::Filter;
use emberwake_gpu::{Allocation, Error, Gpu, layout_entry};
use emberwake_shaders::lib::cell::{
    FX_CLAMPING, FX_FIRST_LAYERS, FX_FIRST_SHEET, FX_ONE_LEVEL, FX_REPEATING, FX_SECOND_LAYERS,
    FX_SECOND_SHEET,
};
use wgpu::TextureViewDimension::{D2, D2Array};
use wgpu::{
    AddressMode, BindGroup, BindGroupLayout, BindingResource, BindingType, FilterMode,
    MipmapFilterMode, Sampler, ShaderStages, TextureView,
};

use super::picture::{self, Layout};

const LABEL: &str = "emberwake textures";

/// A texture, and how its frames lie.
pub(super) type Bound<'a> = (&'a TextureView, Layout);

#[derive(Debug)]
pub(super) struct TextureBinder {
    pub layout: BindGroupLayout,
    /// One texel, for the bindings that nothing reads.
    pub blank: TextureView,
    blank_layers: TextureView,
    _blank_texture: Allocation<wgpu::Texture>,
    linear: Samplers,
    nearest: Samplers,
    one_level: Sampler,
}

#[derive(Debug)]
struct Samplers {
    clamping: Sampler,
    repeating: Sampler,
}

impl Samplers {
    fn new(gpu: &Gpu, filter: FilterMode, mipmap_filter: MipmapFilterMode) -> Self {
        let sampler = |address_mode| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some("emberwake sampler"),
                address_mode_u: address_mode,
                address_mode_v: address_mode,
                mag_filter: filter,
                min_filter: filter,
                mipmap_filter,
                ..Default::default()
            })
        };
        Self {
            clamping: sampler(AddressMode::ClampToEdge),
            repeating: sampler(AddressMode::Repeat),
        }
    }
}

impl TextureBinder {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let stages = ShaderStages::COMPUTE | ShaderStages::FRAGMENT;
        let texture = |view_dimension| BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let entries = [
            layout_entry(FX_FIRST_SHEET, stages, texture(D2)),
            layout_entry(FX_FIRST_LAYERS, stages, texture(D2Array)),
            layout_entry(FX_SECOND_SHEET, stages, texture(D2)),
            layout_entry(FX_SECOND_LAYERS, stages, texture(D2Array)),
            layout_entry(FX_CLAMPING, stages, sampler),
            layout_entry(FX_REPEATING, stages, sampler),
            layout_entry(FX_ONE_LEVEL, stages, sampler),
        ];
        let blank = picture::texture(gpu, [1; 3], 1, wgpu::TextureFormat::Rgba8Unorm)?;
        Ok(Self {
            layout: gpu.bind_group_layout(LABEL, &entries),
            blank: picture::view(&blank, D2),
            blank_layers: picture::view(&blank, D2Array),
            _blank_texture: blank,
            linear: Samplers::new(gpu, FilterMode::Linear, MipmapFilterMode::Linear),
            nearest: Samplers::new(gpu, FilterMode::Nearest, MipmapFilterMode::Nearest),
            one_level: Samplers::new(gpu, FilterMode::Linear, MipmapFilterMode::Nearest).clamping,
        })
    }

    /// What a texture puts in the binding for a sheet, and in the one for layers.
    fn views<'a>(&'a self, bound: Option<Bound<'a>>) -> [BindingResource<'a>; 2] {
        let views = match bound {
            Some((view, Layout::Layers)) => [&self.blank, view],
            Some((view, Layout::Whole | Layout::Cells)) => [view, &self.blank_layers],
            None => [&self.blank, &self.blank_layers],
        };
        views.map(BindingResource::TextureView)
    }

    pub fn bind(
        &self,
        gpu: &Gpu,
        first: Bound<'_>,
        second: Option<Bound<'_>>,
        filter: Filter,
    ) -> BindGroup {
        let [first_sheet, first_layers] = self.views(Some(first));
        let [second_sheet, second_layers] = self.views(second);
        let samplers = match filter {
            Filter::Linear => &self.linear,
            Filter::Nearest => &self.nearest,
        };
        let resources = [
            (FX_FIRST_SHEET, first_sheet),
            (FX_FIRST_LAYERS, first_layers),
            (FX_SECOND_SHEET, second_sheet),
            (FX_SECOND_LAYERS, second_layers),
            (FX_CLAMPING, BindingResource::Sampler(&samplers.clamping)),
            (FX_REPEATING, BindingResource::Sampler(&samplers.repeating)),
            (FX_ONE_LEVEL, BindingResource::Sampler(&self.one_level)),
        ];
        gpu.bind_group(LABEL, &self.layout, resources)
    }
}
