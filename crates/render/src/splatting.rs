//! The short cut for small additive quads. Their list kernel adds up their light itself, in
//! `draw/list/sum.wgsl`, and one draw call then adds the result to the target.

use std::sync::Arc;

use emberwake_gpu::{Error, Gpu};
use emberwake_shaders::draw::view::{FX_MOST_TILES, FX_TILE, fx_pixel_address};
use emberwake_shaders::draw::{batch, bound_view, composite, view};
use wgpu::{BindGroupLayout, RenderPipeline};

use crate::gpu_data::JobFlags;
use crate::job::Job;
use crate::pipelines::PipelineDesc;
use crate::resources::ViewBuffer;
use crate::selection::Phase;
use crate::shading;
use crate::style::Style;
use crate::target::Target;

pub(crate) const SPLATS: ViewBuffer = ViewBuffer::storage("emberwake splats");

/// Splatting costs time for every pixel of the view, so it pays only with a quad for so many.
const PIXELS_PER_QUAD: u64 = 128;

fn pixels([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

/// The bytes of [`SPLATS`] for a viewport of `size`.
pub(crate) fn bytes(size: [u32; 2]) -> u64 {
    // A large viewport's addresses do not fit in 32 bits.
    let first = u64::from(fx_pixel_address(0));
    let stride = u64::from(fx_pixel_address(1)) - first;
    4 * (first + stride * pixels(size))
}

/// Whether a kernel can stand in for the rasteriser on this target.
pub(crate) fn suits(target: &Target) -> bool {
    target.depth_test().is_some() && matches!(target.samples, 1 | 4) && target.host_color.is_none()
}

/// Whether the sums of a viewport of `size` can be addressed.
pub(crate) fn fits(size: [u32; 2], binding_limit: u64) -> bool {
    bytes(size) <= binding_limit && size[0].max(size[1]) <= FX_TILE * FX_MOST_TILES
}

/// Has the phase with the largest additive output splatted, if it has enough quads to pay for that.
pub(crate) fn choose_phase(jobs: &mut [Job], size: [u32; 2]) -> Option<Phase> {
    let candidates = jobs.iter().filter(|job| job.can_splat());
    let phase = candidates.max_by_key(|job| job.expected)?.phase;
    let is_chosen = |job: &Job| job.can_splat() && job.phase == phase;
    let chosen = jobs.iter().filter(|job| is_chosen(job));
    if chosen.map(|job| job.expected).sum::<u64>() < pixels(size).div_ceil(PIXELS_PER_QUAD) {
        return None;
    }
    for job in jobs.iter_mut().filter(|job| is_chosen(job)) {
        job.data.flags |= JobFlags::SPLATS.bits();
    }
    Some(phase)
}

pub(crate) fn composite_wgsl(style: &Style) -> String {
    let files = [view::FILE, bound_view::FILE, batch::FILE, composite::FILE];
    emberwake_shaders::join(&files) + &shading::switches(style)
}

/// The pipeline that adds the splats to a target. Their depths have been tested already.
pub(crate) fn composite_pipeline(
    gpu: &Gpu,
    view_layout: &BindGroupLayout,
    target: &Target,
) -> Result<Arc<RenderPipeline>, Error> {
    let style = Style::PLAIN.on(target);
    let description = PipelineDesc {
        label: "emberwake composite",
        wgsl: composite_wgsl(&style),
        style,
        groups: vec![view_layout],
        fragment: Some("fx_fragment"),
        tests_depth: false,
    };
    description.build(gpu, target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_takes_twelve_bytes_after_the_flags() {
        assert_eq!(bytes([100, 10]), 8192 + 12_000);
        assert_eq!(bytes([1 << 16, 1 << 16]), 8192 + (12 << 32));
    }

    #[test]
    fn only_the_layer_of_the_largest_output_is_splatted_and_only_with_enough_quads() {
        let mut jobs = [0, 1, 2].map(Job::example);
        jobs[0].phase.layer = 1;
        jobs[1].expected = 100;
        assert_eq!(choose_phase(&mut jobs, [128, 165]), None);
        assert_eq!(jobs.map(|job| job.splats()), [false; 3]);
        assert_eq!(choose_phase(&mut jobs, [128, 164]), Some(jobs[1].phase));
        assert_eq!(jobs.map(|job| job.splats()), [false, true, true]);
    }
}
