//! One camera's pipelines, buffers and last plan.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use emberwake_sim::{Error, Readback};
use wgpu::RenderPipeline;

use crate::Target;
use crate::gpu_data::VIEW_COUNTERS;
use crate::lists::Lists;
use crate::plan::Plan;
use crate::scene_depth::SceneDepth;
use crate::stage::Stage;
use crate::style::{self, Style};

/// How a view's last `prepare` went. Each kind of trouble is also logged, once.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ViewReport {
    /// Why it draws nothing, such as a camera that is not finite or a memory budget that is spent.
    pub error: Option<Error>,
    /// The shapes that were in view but found no room in its list. This is a few frames old.
    pub overflow: u32,
    /// The instances that are not drawn, because their capacities together pass the device's limit
    /// on a binding.
    pub left_out: u32,
    /// Whether small additive quads are being summed by a kernel.
    pub is_summing: bool,
}

#[derive(Debug)]
pub(crate) struct View {
    pub target: Target,
    /// By the address of their style, which the weak pointer reserves.
    pub pipelines: HashMap<usize, (Weak<Style>, RenderPipeline)>,
    pub composite: Option<RenderPipeline>,
    pub lists: Lists,
    pub scene_depth: SceneDepth,
    pub plan: Plan,
    pub size: [u32; 2],
    pub origin: Option<[u32; 2]>,
    pub host_bind_group: Option<wgpu::BindGroup>,
    /// The list's counters, which are read back only while it could overflow.
    pub counters: Readback,
    /// The vectors of shapes that a recent frame asked for.
    pub asked: u32,
    pub report: ViewReport,
    pub has_warned_of_overflow: bool,
}

impl View {
    pub fn new(stage: &Stage, target: Target) -> Result<Self, Error> {
        if target.color.is_none() && !target.extra_colors.is_empty() {
            return Err(Error::Invalid(
                "a target that is depth only has no extra colours".into(),
            ));
        }
        // One pipeline is built in any case, so that a target that cannot be used is refused at
        // once.
        let composite = match target.depth_test_for_sums() {
            Some(_) => Some(style::composite(stage, &target)?),
            None => Style::PLAIN
                .pipeline(stage, "emberwake view", &target)
                .map(|_| None)?,
        };
        Ok(Self {
            target,
            pipelines: HashMap::new(),
            composite,
            lists: Lists::new(&stage.gpu)?,
            scene_depth: SceneDepth::default(),
            plan: Plan::default(),
            size: [0; 2],
            origin: None,
            host_bind_group: None,
            counters: Readback::new(
                &stage.gpu,
                "emberwake list counters",
                4 * u64::from(VIEW_COUNTERS),
            )?,
            asked: 0,
            report: ViewReport::default(),
            has_warned_of_overflow: false,
        })
    }

    pub fn pipeline(&self, style: &Arc<Style>) -> Option<&RenderPipeline> {
        self.pipelines
            .get(&crate::loaded::address(style))
            .map(|(_, pipeline)| pipeline)
    }
}
