//! The pipelines and textures that give one output's shapes their pixels.
//!
//! An output has up to three looks: its own, one for a texture of the host's, and one for a sorted
//! batch that it shares with other outputs. All are built beforehand, so a frame only chooses.

use std::sync::Arc;

use emberwake_compiler::CompiledOutput;
use emberwake_effect::output::{Blend, Filter, Material};
use emberwake_effect::primitives::Traits;
use emberwake_gpu::Error;
use glam::Vec4;
use slotmap::SecondaryMap;
use wgpu::{BindGroup, RenderPipeline, TextureView};

use crate::gpu_data::{FxJob, JobFlags};
use crate::host::FastPaths;
use crate::job::{Brush, Paint};
use crate::pictures::{AtlasView, Frames, Layout, Outline, Picture, Pictures, Tenant};
use crate::shared::Shared;
use crate::style::{Features, Style};
use crate::target::Target;
use crate::view_id::ViewId;

/// One style of an output, as it is on each view that draws it.
#[derive(Debug, Default)]
struct Look(SecondaryMap<ViewId, Built>);

/// A style with the features of a view's target, and the pipelines of a [`Brush`].
#[derive(Debug)]
struct Built {
    style: Style,
    pipeline: Arc<RenderPipeline>,
    half_size: Option<Arc<RenderPipeline>>,
}

impl Built {
    fn brush(&self, textures: &BindGroup) -> Brush {
        Brush {
            pipeline: self.pipeline.clone(),
            half_size: self.half_size.clone(),
            textures: textures.clone(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Appearance {
    picture: Arc<Picture>,
    second_picture: Option<Arc<Picture>>,
    textures: BindGroup,
    /// As [`Picture::smooth_side`], if the output shows nothing sharper than its picture.
    smooth_side: Option<f32>,
    /// Its picture in the atlas, if it can be in a mixed batch.
    tenant: Option<Arc<Tenant>>,
    /// The last texture of the host's that it showed, and its bind group.
    hosted_textures: Option<(TextureView, BindGroup)>,
    own_look: Look,
    hosted_look: Look,
    mixed_look: Look,
}

/// How one job is drawn in one frame.
pub(crate) struct Surface {
    pub paint: Paint,
    pub own: Brush,
    pub mixed: Option<(Brush, Arc<Tenant>)>,
    /// Whether it can be in one batch with other outputs.
    pub is_shared: bool,
    frames: Frames,
    second_frames: Vec4,
    outline: Outline,
    smooth_side: Option<f32>,
    flags: JobFlags,
}

/// Whether an output shows its picture once on each quad, and nothing else. `pixel` code may colour
/// any part of a quad, and needs a pipeline of its own.
fn is_plain_quad(CompiledOutput { output, pixel, .. }: &CompiledOutput) -> bool {
    output.primitive().traits.contains(Traits::PLAIN_QUAD) && pixel.is_none()
}

impl Appearance {
    pub fn new(pictures: &Pictures, compiled: &CompiledOutput) -> Result<Self, Error> {
        let material = &compiled.output.material;
        let picture = pictures.first_of(material)?;
        let second_picture = pictures.second_of(material)?;
        let tenant = if material.sorted && is_plain_quad(compiled) {
            pictures.share(&picture)?
        } else {
            None
        };
        let can_be_smooth = is_plain_quad(compiled)
            && !matches!(material.blend, Blend::Opaque | Blend::Multiply)
            && material.filter == Filter::Linear
            && material.alpha_clip.is_none();
        Ok(Self {
            smooth_side: can_be_smooth.then(|| picture.smooth_side()).flatten(),
            textures: pictures.bind(&picture, second_picture.as_deref(), material.filter),
            picture,
            second_picture,
            tenant,
            hosted_textures: None,
            own_look: Look::default(),
            hosted_look: Look::default(),
            mixed_look: Look::default(),
        })
    }

    /// Gets the pipelines that it lacks for a view. A target with no colour draws only what casts a
    /// shadow.
    pub fn complete(
        &mut self,
        Shared { gpu, pipelines, .. }: &Shared,
        label: &str,
        compiled: &CompiledOutput,
        (view, target): (ViewId, &Target),
        may_override: bool,
    ) -> Result<(), Error> {
        let material = &compiled.output.material;
        let mut own = Style::of(compiled);
        own.features.set(Features::CUTS, self.smooth_side.is_some());
        if target.color.is_none() && !material.cast_shadow {
            return Ok(());
        }
        let build = |Look(look): &mut Look, style: Style| -> Result<(), Error> {
            if !look.contains_key(view) {
                let style = style.on(target);
                let get = |style| pipelines.get(gpu, label, style, compiled.pixel.as_ref(), target);
                let cuts = style.features.contains(Features::CUTS) && target.half_size().is_some();
                let built = Built {
                    style,
                    pipeline: get(style)?,
                    half_size: cuts.then(|| get(style.at_half_size())).transpose()?,
                };
                look.insert(view, built);
            }
            Ok(())
        };
        build(&mut self.own_look, own)?;
        if may_override || material.host_texture.is_some() {
            build(&mut self.hosted_look, Style::hosted(compiled))?;
        }
        if self.tenant.is_some() && target.color.is_some() {
            build(&mut self.mixed_look, own.mixed())?;
        }
        Ok(())
    }

    pub fn forget_view(&mut self, view: ViewId) {
        for Look(look) in [
            &mut self.own_look,
            &mut self.hosted_look,
            &mut self.mixed_look,
        ] {
            look.remove(view);
        }
    }

    /// `hosted` replaces its picture. `None` if it has no pipeline for this view.
    pub fn surface(
        &mut self,
        pictures: &Pictures,
        atlas: &AtlasView,
        compiled: &CompiledOutput,
        view: ViewId,
        hosted: Option<&TextureView>,
    ) -> Option<Surface> {
        let material = &compiled.output.material;
        let Look(look) = match hosted {
            Some(_) => &self.hosted_look,
            None => &self.own_look,
        };
        let built @ &Built { style, .. } = look.get(view)?;
        let second = self.second_picture.as_ref().map(|picture| picture.frames);
        let mut surface = Surface {
            paint: Paint {
                style,
                picture: self.picture.number,
                filter: material.filter,
            },
            own: built.brush(&self.textures),
            mixed: None,
            is_shared: false,
            frames: self.picture.frames,
            second_frames: second.map_or(Vec4::ONE, |frames| {
                (frames.grid.as_vec2(), frames.texels.truncate()).into()
            }),
            outline: Outline::default(),
            smooth_side: None,
            flags: flags(material, style),
        };
        if let Some(texture) = hosted {
            surface.own.textures = self.bind_hosted(pictures, texture, material.filter);
            surface.frames = Frames::of_host(texture, material.flipbook);
        } else if is_plain_quad(compiled) {
            surface.outline = self.picture.outline;
            surface.is_shared =
                material.blend != Blend::Multiply && (!material.sorted || self.tenant.is_some());
            surface.smooth_side = self.smooth_side;
            if let Some((tenant, mixed)) = self.tenant.as_ref().zip(self.mixed_look.0.get(view)) {
                let brush = mixed.brush(&atlas.group);
                // A job has room to say where only one set of cells lies.
                if style.first_layout == Layout::Cells {
                    surface.own = brush.clone();
                }
                surface.mixed = Some((brush, tenant.clone()));
                surface.frames = tenant.frames(atlas.size);
            }
        }
        Some(surface)
    }

    fn bind_hosted(
        &mut self,
        pictures: &Pictures,
        first: &TextureView,
        filter: Filter,
    ) -> BindGroup {
        if let Some((bound, group)) = &self.hosted_textures
            && bound == first
        {
            return group.clone();
        }
        let group = pictures.bind_hosted(first, self.second_picture.as_deref(), filter);
        self.hosted_textures = Some((first.clone(), group.clone()));
        group
    }
}

fn flags(material: &Material, Style { features, .. }: Style) -> JobFlags {
    let is_straight =
        features.contains(Features::HAS_HOST_TEXTURE) && material.blend != Blend::Premultiplied;
    let mut flags = JobFlags::empty();
    flags.set(JobFlags::STRAIGHT_TEXELS, is_straight);
    flags.set(JobFlags::NEAREST, material.filter == Filter::Nearest);
    flags.set(JobFlags::STRETCHED, features.contains(Features::STRETCHES));
    flags
}

impl Surface {
    /// Fills in what a job says of its pictures.
    pub fn describe(&self, data: &mut FxJob, fast_paths: FastPaths) {
        data.flags |= self.flags.bits();
        data.frames = self.frames.grid.as_vec2();
        data.rectangle = self.frames.rectangle;
        data.frame_size = self.frames.frame_size;
        data.texels = self.frames.texels;
        data.second_frames = self.second_frames;
        let smooth_side = self.smooth_side.filter(|_| fast_paths.half_size);
        data.smooth_side = smooth_side.unwrap_or(0.0);
        if fast_paths.outlines {
            data.trimmed = self.outline.trimmed;
            data.outline = bytemuck::cast(self.outline.corners);
        }
    }
}
