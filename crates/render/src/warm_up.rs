//! A view's part in a warm-up: frames that show nothing, for drivers that compile a pipeline only
//! when it is first used.
//!
//! Such a driver compiles it again for each kind of texture that it meets. So these frames bind
//! what the host's own frames do, as far as that is known.

use emberwake_gpu::{Allocation, Error, Gpu, attachment};
use glam::Mat4;
use wgpu::{BindGroup, CommandEncoder, RenderPass, TextureFormat, TextureUsages, TextureView};

use crate::camera::Camera;
use crate::target::Target;

const LABEL: &str = "emberwake warm-up";

/// The side of the picture, in pixels, if the host's is a power of two and if it is not. Lavapipe
/// tells those apart.
const SIDES: [u32; 2] = [16, 12];

/// How the host last prepared a view.
#[derive(Clone, Debug)]
pub(crate) struct Habits {
    size: [u32; 2],
    /// The format and the samples of the scene's depth.
    scene_depth: Option<(TextureFormat, u32)>,
    host_group: Option<BindGroup>,
}

impl Habits {
    pub fn of(camera: &Camera<'_>) -> Self {
        let side = |pixels: u32| SIDES[usize::from(!pixels.is_power_of_two())];
        let depth = camera.scene_depth.map(TextureView::texture);
        Self {
            size: camera.size.map(side),
            scene_depth: depth.map(|depth| (depth.format(), depth.sample_count())),
            host_group: camera.host_bind_group.cloned(),
        }
    }
}

/// One way in which the host may prepare and draw a view.
#[derive(Clone, Debug)]
pub struct WarmUpView {
    /// What it draws into.
    pub target: Target,
    habits: Habits,
}

impl WarmUpView {
    /// The way that the host last took. A view that is new may be given the scene's depth or not.
    pub(crate) fn all(target: &Target, habits: Option<&Habits>) -> Vec<Self> {
        let guess = |scene_depth| Habits {
            size: [SIDES[1]; 2],
            scene_depth,
            host_group: None,
        };
        let mut ways = vec![habits.cloned().unwrap_or_else(|| guess(None))];
        if let (None, Some(_), Some((format, _))) = (habits, target.color, target.depth) {
            ways.push(guess(Some((format, target.samples))));
        }
        // Only the host can make its bind group.
        ways.retain(|way| target.host_layout().is_none() || way.host_group.is_some());
        let view = |habits| Self {
            target: target.clone(),
            habits,
        };
        ways.into_iter().map(view).collect()
    }

    /// Makes the textures of its frames.
    pub fn stage(&self, gpu: &Gpu) -> Result<WarmUpStage, Error> {
        let Self { target, habits } = self;
        let texture =
            |format, samples, usage| attachment(gpu, LABEL, habits.size, format, samples, usage);
        let drawn = |format| texture(format, target.samples, TextureUsages::empty());
        let read = |(format, samples)| texture(format, samples, TextureUsages::TEXTURE_BINDING);
        let colors = target.color.iter().chain(&target.extra_colors);
        Ok(WarmUpStage {
            colors: colors.copied().map(drawn).collect::<Result<_, _>>()?,
            depth: target.depth.map(|(format, _)| drawn(format)).transpose()?,
            scene_depth: habits.scene_depth.map(read).transpose()?,
            habits: habits.clone(),
        })
    }
}

/// The camera and the attachments of a [`WarmUpView`].
#[derive(Debug)]
pub struct WarmUpStage {
    colors: Vec<Allocation<TextureView>>,
    depth: Option<Allocation<TextureView>>,
    scene_depth: Option<Allocation<TextureView>>,
    habits: Habits,
}

impl WarmUpStage {
    /// It has the origin in view.
    pub fn camera(&self) -> Camera<'_> {
        let view = Mat4::from_translation(0.5 * glam::Vec3::Z);
        let mut camera = Camera::new(view, Mat4::IDENTITY, self.habits.size);
        camera.scene_depth = self.scene_depth.as_deref();
        camera.host_bind_group = self.habits.host_group.as_ref();
        camera
    }

    /// Begins a pass that suits the target.
    pub fn pass<'e>(&self, encoder: &'e mut CommandEncoder) -> RenderPass<'e> {
        let color = |view| wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations::default(),
        };
        let colors: Vec<_> = self.colors.iter().map(|view| Some(color(view))).collect();
        let depth = self.depth.as_deref().map(|view| {
            let has_stencil = view.texture().format().has_stencil_aspect();
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(wgpu::Operations::default()),
                stencil_ops: has_stencil.then(wgpu::Operations::default),
            }
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(LABEL),
            color_attachments: &colors,
            depth_stencil_attachment: depth,
            ..Default::default()
        })
    }
}
