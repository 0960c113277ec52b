//! A buffer of the host's whose records hold points.

use emberwake_gpu::{Allocation, Gpu};

use crate::error::Error;
use crate::gpu_data::FxPointsLayout;

/// The bytes of three `f32`s.
const VECTOR_BYTES: u64 = 12;

/// Points in a storage buffer, such as a point cloud or the vertices of a skinned mesh. Offsets are
/// in bytes.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Points {
    buffer: wgpu::Buffer,
    count: u32,
    stride: u32,
    position: u32,
    normal: Option<u32>,
}

#[derive(Debug)]
pub(super) struct BoundPoints {
    pub points: Points,
    /// `fx_points_layout`.
    pub layout: Allocation,
    bytes: u64,
}

impl Points {
    /// `count` records, `stride` bytes apart, each of which begins with a position of three `f32`s.
    pub fn new(buffer: &wgpu::Buffer, count: u32, stride: u32) -> Self {
        Self {
            buffer: buffer.clone(),
            count,
            stride,
            position: 0,
            normal: None,
        }
    }

    /// Where in a record its position lies.
    pub fn position_at(self, offset: u32) -> Self {
        Self {
            position: offset,
            ..self
        }
    }

    /// Where in a record a normal of three `f32`s lies.
    pub fn normal_at(self, offset: u32) -> Self {
        Self {
            normal: Some(offset),
            ..self
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn bind(self, gpu: &Gpu, name: &str) -> Result<BoundPoints, Error> {
        let Self {
            count,
            stride,
            position,
            normal,
            ..
        } = self;
        let refuse = |need: String| {
            Err(Error::Invalid(format!(
                "the points for `{name}` must {need}"
            )))
        };
        let bytes = u64::from(count) * u64::from(stride);
        if !self.buffer.usage().contains(wgpu::BufferUsages::STORAGE) {
            return refuse("be in a buffer with the usage STORAGE".into());
        } else if !(stride | position | normal.unwrap_or(0)).is_multiple_of(4) {
            return refuse("have a stride and offsets that are multiples of 4".into());
        } else if u64::from(position.max(normal.unwrap_or(0))) + VECTOR_BYTES > stride.into() {
            return refuse(format!(
                "have their position and normal within the stride of {stride} bytes"
            ));
        } else if bytes > self.buffer.size() {
            return refuse(format!(
                "fit their buffer of {} bytes, but take {bytes}",
                self.buffer.size()
            ));
        } else if bytes > gpu.binding_limit {
            return refuse(format!(
                "fit this device's limit of {} bytes, but take {bytes}",
                gpu.binding_limit
            ));
        }
        let layout = FxPointsLayout {
            count,
            stride: stride / 4,
            position: position / 4,
            normal: normal.map_or(u32::MAX, |offset| offset / 4),
        };
        let layout = gpu.filled_buffer(
            "emberwake points",
            bytemuck::bytes_of(&layout),
            wgpu::BufferUsages::UNIFORM,
        )?;
        Ok(BoundPoints {
            points: self,
            layout,
            bytes,
        })
    }
}

impl BoundPoints {
    pub fn records(&self) -> wgpu::BindingResource<'_> {
        let size = wgpu::BufferSize::new(self.bytes);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &self.points.buffer,
            offset: 0,
            size,
        })
    }
}
