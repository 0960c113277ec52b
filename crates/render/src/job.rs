//! One output of one pool, in one view.

use std::cmp::Ordering;
use std::sync::Arc;

use emberwake_compiler::{CompiledEmitter, CompiledOutput};
use emberwake_effect::output::{Blend, Draw, History, Material};
use emberwake_effect::{Origin, Output};
use emberwake_sim::{EffectId, PoolView, groups_to_visit};
use wgpu::{BindGroup, TextureView};

use crate::gpu_data::{self, FxJob};
use crate::host::{HostChoices, MaterialOverride};
use crate::loaded::{LoadedOutput, MeshBuffers};
use crate::pictures::{Frames, Outline, Picture};
use crate::stage::Stage;
use crate::style::{Shading, Style};

/// The part of the picture that an output belongs to. Parts are drawn in the order of these fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Part {
    pub is_transparent: bool,
    pub layer: u8,
    pub is_additive: bool,
}

#[derive(Debug)]
pub(crate) struct Job {
    pub data: FxJob,
    pub kernel: Arc<wgpu::ComputePipeline>,
    pub pool: BindGroup,
    pub textures: BindGroup,
    pub style: Arc<Style>,
    pub mesh: Option<Arc<MeshBuffers>>,
    /// Keeps its room in the atlas until the view is prepared again. Uploads there overtake
    /// unsubmitted draws.
    _picture: Arc<Picture>,
    pub part: Part,
    /// The effect, the emitter and the output, which give the file order, and which of the
    /// emitter's pools this is.
    pub origin: ((EffectId, usize, usize), usize),
    pub is_sorted: bool,
    /// Whether other outputs can be drawn in the same call.
    pub is_shared: bool,
    /// Whether it is a tiled ribbon, whose length has to be measured.
    pub is_measured: bool,
    /// The vectors of one shape, with what its `pixel` code reads.
    pub vectors: u32,
    /// The shapes that it would list, as far as the host knows, if all were in view.
    pub expected: u64,
    /// An index into the plan's calls.
    pub call: usize,
}

/// What the jobs of one view have in common.
pub(crate) struct Setting<'a> {
    pub stage: &'a Stage,
    pub choices: &'a HostChoices,
    pub has_color: bool,
}

impl Job {
    pub fn new(
        setting: &Setting<'_>,
        pool: &PoolView<'_>,
        index: usize,
        loaded: &mut LoadedOutput,
    ) -> Self {
        let Setting {
            stage: Stage { pictures, gpu, .. },
            choices,
            has_color,
        } = *setting;
        let emitter = pool.compiled();
        let CompiledOutput {
            output,
            carried_vectors,
            pixel,
            ..
        } = &emitter.outputs[index];
        let Output {
            draw,
            material,
            geometry,
            ..
        } = output;
        let overrides = choices
            .overrides
            .get(&pool.id)
            .filter(|_| emitter.emitter.origin == Origin::Plain);
        let replacement = overrides.and_then(|overrides| overrides.texture.as_ref());
        let hosted = replacement.or_else(|| choices.textures.get(material.host_texture.as_ref()?));
        let (texture, frames) = match hosted {
            Some(view) => (view, Frames::of_host(view, material.flipbook)),
            None => pictures.locate(&loaded.picture),
        };
        let is_in_atlas = pictures.is_atlas(texture) && loaded.second_picture.is_none();
        let textures = match &loaded.own_textures {
            _ if is_in_atlas => pictures.atlas_group.clone(),
            Some((bound, group)) if bound == texture => group.clone(),
            _ => {
                let group = pictures.bind(texture, loaded.second_picture.as_deref());
                loaded
                    .own_textures
                    .insert((texture.clone(), group))
                    .1
                    .clone()
            }
        };

        let is_plain_quad = matches!(draw, Draw::Quad | Draw::Line);
        let is_fitted =
            is_plain_quad && hosted.is_none() && pixel.is_none() && choices.fast_paths.outlines;
        let Outline { corners, trimmed } = if is_fitted {
            loaded.picture.outline
        } else {
            Outline::default()
        };
        // What is drawn whole or not at all cannot be made fainter.
        let can_fade =
            has_color && material.blend != Blend::Opaque && material.alpha_clip.is_none();
        let slot_places = if *draw == Draw::Trail {
            emitter.trail_points() + 1
        } else {
            1
        };
        let (teams, tile) = share_out(pool, *draw, gpu.is_software);
        let shape_vectors: u32 = if is_plain_quad { 4 } else { 5 };
        let data = FxJob {
            row_places: (32 * emitter.groups()).saturating_mul(slot_places),
            rows: pool.rows,
            teams,
            tile,
            lanes: gpu.team_lanes(),
            flags: flags(output, hosted.is_some()),
            shape_vectors,
            frames: frames.grid,
            particle_scale: emitter.emitter.particle_scale,
            sort_bias: material.sort_bias,
            tint: overrides.map_or([1.0; 4], |overrides| overrides.tint.into()),
            rectangle: frames.rectangle,
            texels: frames.texels,
            alpha_clip: material.alpha_clip.unwrap_or(
                if has_color || material.blend == Blend::Opaque {
                    0.0
                } else {
                    0.5
                },
            ),
            near_fade: material.near_fade.filter(|_| has_color).unwrap_or_default(),
            soft: material.soft.filter(|_| has_color).unwrap_or_default(),
            min_pixels: if can_fade { geometry.min_pixels } else { 0.0 },
            trail_seconds: output.history().map_or(0.0, |history| history.seconds),
            mesh_reach: loaded.mesh.as_ref().map_or(0.0, |mesh| mesh.reach),
            trimmed,
            // A GPU shades blocks of 2x2 pixels, and a software rasteriser blocks of 4x4.
            seam_cost: if gpu.is_software { 12.0 } else { 3.0 },
            outline: corners,
            ..FxJob::default()
        };
        let particles = pool
            .expected_alive
            .unwrap_or(32 * u64::from(pool.expected_groups) * u64::from(pool.rows));
        Self {
            data,
            kernel: loaded.kernel.clone(),
            pool: pool.bind_group.clone(),
            textures,
            style: (if replacement.is_some() {
                &loaded.overridden_style
            } else {
                &loaded.style
            })
            .clone(),
            mesh: loaded.mesh.clone(),
            _picture: loaded.picture.clone(),
            part: Part {
                is_transparent: has_color && material.blend != Blend::Opaque,
                layer: choices
                    .layers
                    .get(emitter.name())
                    .copied()
                    .unwrap_or(material.layer),
                is_additive: material.blend == Blend::Add && !material.sorted,
            },
            origin: ((pool.id, pool.emitter, index), pool.part),
            is_sorted: has_color && material.sorted && !draw.is_strip(),
            is_shared: is_plain_quad
                && is_in_atlas
                && pixel.is_none()
                && material.blend != Blend::Multiply,
            is_measured: *draw == Draw::Ribbon && geometry.birth_tiling_size.is_some(),
            vectors: shape_vectors + carried_vectors,
            expected: particles * u64::from(slot_places),
            call: 0,
        }
    }

    /// The order of drawing.
    pub fn compare(&self, other: &Self) -> Ordering {
        let bias = self
            .data
            .sort_bias
            .partial_cmp(&other.data.sort_bias)
            .unwrap_or(Ordering::Equal);
        self.part
            .cmp(&other.part)
            .then(bias)
            .then(self.origin.cmp(&other.origin))
    }

    /// Whether a kernel can colour its pixels.
    pub fn can_be_summed(&self) -> bool {
        self.is_shared && self.part.is_additive && self.style.shading < Shading::Full
    }

    pub fn places(&self) -> u32 {
        self.data.rows * self.data.row_places
    }
}

fn flags(
    Output {
        draw,
        material,
        geometry,
        ..
    }: &Output,
    is_hosted: bool,
) -> u32 {
    let Material {
        blend,
        lit,
        frame_blend,
        ..
    } = *material;
    [
        (gpu_data::ADD, blend == Blend::Add),
        (gpu_data::PREMULTIPLIED, blend == Blend::Premultiplied),
        (gpu_data::OPAQUE, blend == Blend::Opaque),
        (gpu_data::LIT, lit),
        (gpu_data::BLENDS_FRAMES, frame_blend),
        (
            gpu_data::STRAIGHT_TEXELS,
            is_hosted && blend != Blend::Premultiplied,
        ),
        (gpu_data::TWO_SIDED, geometry.two_sided),
        (gpu_data::MITRES, *draw != Draw::SegmentBeam),
        (gpu_data::CYLINDER, *draw != Draw::Quad),
    ]
    .into_iter()
    .map(|(flag, is_set)| if is_set { flag } else { 0 })
    .sum()
}

/// The teams for each row, and the groups that a team takes at a time. The kernel is right for any
/// numbers.
fn share_out(pool: &PoolView<'_>, draw: Draw, is_software: bool) -> (u32, u32) {
    let groups = pool.compiled().groups();
    let least = if draw == Draw::Trail {
        groups.div_ceil(4)
    } else {
        1
    };
    let expected = groups_to_visit(pool.expected_groups, groups, 16).max(least);
    let tile = match draw {
        Draw::Trail => 1,
        // Each thread counts the ribbon's points from its start. A bound on the teams keeps that
        // work linear.
        Draw::Ribbon if is_software => expected.div_ceil(32).max(8),
        Draw::Ribbon => expected.div_ceil(256),
        _ if is_software => 8,
        _ => (pool.rows.saturating_mul(expected) / 16384).clamp(1, 4),
    };
    (expected.div_ceil(tile), tile)
}
