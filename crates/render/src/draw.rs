//! Recording one view's draw calls.

use std::ops::{Bound, RangeBounds};

use emberwake_sim::Counters;
use wgpu::{IndexFormat, RenderPass};

use crate::gpu_data::STRIDE;
use crate::job::Part;
use crate::plan::Call;
use crate::{Renderer, ViewId};

/// The outputs that one `draw` takes. Drawing each of several selections that make up the whole, in
/// order, gives the same picture as drawing all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    opaque: bool,
    transparent: bool,
    layers: (Bound<u8>, Bound<u8>),
}

impl Selection {
    /// Everything.
    pub const ALL: Self = Self {
        opaque: true,
        transparent: true,
        layers: (Bound::Unbounded, Bound::Unbounded),
    };
    /// The outputs that write depth.
    pub const OPAQUE: Self = Self {
        transparent: false,
        ..Self::ALL
    };
    /// The others. Their pass can have read-only depth.
    pub const TRANSPARENT: Self = Self {
        opaque: false,
        ..Self::ALL
    };

    /// Only those in these layers.
    pub fn layers(self, layers: impl RangeBounds<u8>) -> Self {
        Self {
            layers: (layers.start_bound().cloned(), layers.end_bound().cloned()),
            ..self
        }
    }

    fn has(&self, part: Part) -> bool {
        (if part.is_transparent {
            self.transparent
        } else {
            self.opaque
        }) && self.layers.contains(&part.layer)
    }
}

impl Renderer {
    /// Draws a selection of what the view's last `prepare` listed. It sets the pass's pipeline,
    /// bind groups 0 to 2, index buffer and vertex buffer 0, and does not put them back.
    pub fn draw(&self, pass: &mut RenderPass<'_>, id: ViewId, selection: Selection) {
        let Some((stage, view)) = self.stage.as_ref().zip(self.views.get(id)) else {
            return;
        };
        let Some(bindings) = view
            .lists
            .bindings
            .as_ref()
            .filter(|_| !view.plan.calls.is_empty())
        else {
            return;
        };
        if let Some([x, y]) = view.origin {
            pass.set_viewport(
                x as f32,
                y as f32,
                view.size[0] as f32,
                view.size[1] as f32,
                0.0,
                1.0,
            );
        }
        if let Some(host) = &view.host_bind_group {
            pass.set_bind_group(2, host, &[]);
        }
        let mut draws: u64 = 0;
        let mut sums = view.plan.summed.zip(view.composite.as_ref());
        for Call {
            part,
            style,
            textures,
            mesh,
            batch,
        } in view
            .plan
            .calls
            .iter()
            .filter(|call| selection.has(call.part))
        {
            let Some(pipeline) = view.pipeline(style) else {
                continue;
            };
            pass.set_bind_group(0, &bindings.draw, &[STRIDE * batch]);
            pass.set_bind_group(1, textures, &[]);
            pass.set_index_buffer(stage.indices.slice(..), IndexFormat::Uint16);
            if let Some((_, composite)) = sums.take_if(|(summed, _)| summed == part) {
                pass.set_pipeline(composite);
                pass.draw_indexed(0..6, 0, 0..1);
                draws += 1;
            }
            if let Some(mesh) = mesh {
                pass.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint32);
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            }
            pass.set_pipeline(pipeline);
            pass.draw_indexed_indirect(&view.lists.batches, u64::from(STRIDE * batch));
            draws += 1;
        }
        stage.gpu.count(|counters| counters.draws += draws);
    }
}
