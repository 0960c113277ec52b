//! Bind groups as data. One table gives both a group's layout and, for any view, its resources.

use emberwake_gpu::{BindGroupCache, Error, Gpu, Resource, buffer_entry, layout_entry};
use emberwake_shaders::Binding;
use wgpu::{BindGroup, BindGroupLayout, BindingType, ShaderStages, TextureView};

use crate::resources::{Resources, ViewBuffer};

/// The index of the bind group that holds a view's resources, in every shader of the renderer.
pub(crate) const VIEW_GROUP: u32 = 0;

/// What a view puts in a binding.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Buffer(ViewBuffer),
    /// One element of a table, which each dispatch or draw call chooses.
    Element(ViewBuffer),
    /// The texture that the function finds, or a blank one.
    Texture(BindingType, fn(&Resources) -> Option<&TextureView>),
}

/// The type of a texture that a shader loads from without a sampler.
pub(crate) const fn unfiltered_texture(multisampled: bool) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Group {
    pub label: &'static str,
    pub entries: &'static [(Binding, ShaderStages, Source)],
}

impl Group {
    pub fn layout(&self, gpu: &Gpu) -> BindGroupLayout {
        let entry = |&(binding, stages, source): &(Binding, ShaderStages, Source)| match source {
            Source::Buffer(_) => buffer_entry(binding, stages, false),
            Source::Element(_) => buffer_entry(binding, stages, true),
            Source::Texture(ty, _) => layout_entry(binding, stages, ty),
        };
        let entries: Vec<_> = self.entries.iter().map(entry).collect();
        gpu.bind_group_layout(self.label, &entries)
    }
}

/// Keeps a [`Group`] bound to the resources of one view.
#[derive(Clone, Debug)]
pub(crate) struct Binder {
    group: Group,
    cache: BindGroupCache,
    /// Empty between calls. It is kept so that binding allocates nothing.
    found: Vec<(Binding, Resource)>,
}

impl Binder {
    pub fn new(gpu: &Gpu, group: Group) -> Self {
        Self {
            group,
            cache: BindGroupCache::new(group.label, group.layout(gpu)),
            found: Vec::new(),
        }
    }

    pub fn layout(&self) -> &BindGroupLayout {
        self.cache.layout()
    }

    /// The bind group for the resources as they are now, so buffers must have their sizes already.
    pub fn bind(&mut self, resources: &mut Resources) -> Result<BindGroup, Error> {
        let mut found = std::mem::take(&mut self.found);
        for &(binding, _, source) in self.group.entries {
            let resource = match source {
                Source::Buffer(name) => Resource::Buffer(resources.buffer(name)?),
                Source::Element(name) => Resource::Element(resources.buffer(name)?),
                Source::Texture(ty, find) => {
                    let is_multisampled = ty == unfiltered_texture(true);
                    let blank = &resources.blanks[usize::from(is_multisampled)];
                    Resource::Texture(find(resources).unwrap_or(blank).clone())
                }
            };
            found.push((binding, resource));
        }
        let group = self.cache.get(&resources.gpu, &found);
        found.clear();
        self.found = found;
        group
    }

    /// Lets go of the resources.
    pub fn unbind(&mut self) {
        self.cache.clear();
    }
}
