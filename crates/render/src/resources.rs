//! The buffers and textures that one view's passes hand to each other. They grow with the capacity
//! in use, and are kept from frame to frame.

use std::collections::BTreeMap;

use emberwake_gpu::{Error, Gpu, GrowingBuffer, Texture, Uploader};
use wgpu::{Buffer, BufferUsages, CommandEncoder, TextureView};

use crate::scene_depth::SceneDepth;

/// Names a buffer that each view has. The pass that writes it declares it, and gives it its size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewBuffer {
    /// It must differ from that of every other.
    label: &'static str,
    usage: BufferUsages,
}

impl ViewBuffer {
    pub const fn storage(label: &'static str) -> Self {
        Self {
            label,
            usage: BufferUsages::STORAGE,
        }
    }

    pub const fn uniform(label: &'static str) -> Self {
        Self {
            label,
            usage: BufferUsages::UNIFORM,
        }
    }

    /// The same, with one more usage.
    pub const fn and(self, usage: BufferUsages) -> Self {
        Self {
            usage: self.usage.union(usage),
            ..self
        }
    }
}

#[derive(Debug)]
pub(crate) struct Resources {
    pub gpu: Gpu,
    buffers: BTreeMap<&'static str, GrowingBuffer>,
    pub scene_depth: SceneDepth,
    /// The scene's distance from the camera at each pixel, once a soft output has needed it.
    pub eye_depth: Option<Texture>,
    /// They stand in for a texture that the view does not have, with one sample and with several.
    pub blanks: [TextureView; 2],
}

impl Resources {
    pub fn new(gpu: &Gpu, blanks: [TextureView; 2]) -> Self {
        Self {
            gpu: gpu.clone(),
            buffers: BTreeMap::new(),
            scene_depth: SceneDepth::default(),
            eye_depth: None,
            blanks,
        }
    }

    /// A buffer, with room for at least `bytes`. If it has to grow, its contents are lost.
    pub fn reserve(&mut self, name: ViewBuffer, bytes: u64) -> Result<Buffer, Error> {
        entry(&mut self.buffers, name).reserve(&self.gpu, bytes)
    }

    /// A buffer as it is. One that no pass has filled is small, but can be bound.
    pub fn buffer(&mut self, name: ViewBuffer) -> Result<Buffer, Error> {
        self.reserve(name, 0)
    }

    /// Writes `bytes` to the start of a buffer, unless they are there already.
    pub fn upload(
        &mut self,
        name: ViewBuffer,
        uploader: &mut Uploader,
        encoder: &mut CommandEncoder,
        bytes: &[u8],
    ) -> Result<(), Error> {
        entry(&mut self.buffers, name).upload(&self.gpu, uploader, encoder, bytes)
    }

    pub fn buffer_bytes(&self) -> u64 {
        self.buffers.values().map(GrowingBuffer::bytes).sum()
    }

    /// Gives back all its memory.
    pub fn release(&mut self) {
        self.buffers.clear();
        self.eye_depth = None;
    }

    /// Makes the next uploads send everything.
    pub fn forget_uploads(&mut self) {
        for buffer in self.buffers.values_mut() {
            buffer.forget_upload();
        }
    }
}

fn entry<'a>(
    buffers: &'a mut BTreeMap<&'static str, GrowingBuffer>,
    ViewBuffer { label, usage }: ViewBuffer,
) -> &'a mut GrowingBuffer {
    buffers
        .entry(label)
        .or_insert_with(|| GrowingBuffer::new(label, usage))
}
