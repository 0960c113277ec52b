//! One view's buffers. They grow with the capacity in use, and are kept from frame to frame.

use emberwake_sim::{Allocation, Error, Gpu, Uploader};
use wgpu::{BindGroup, BindingResource, BufferUsages, TextureView};

use crate::gpu_data::{FxView, STRIDE};
use crate::layouts::bind;
use crate::stage::Stage;

/// A buffer that is replaced by a larger one when it must be. Its contents do not outlast a frame.
#[derive(Debug)]
pub(crate) struct List {
    label: &'static str,
    buffer: Allocation,
    /// What the host last wrote to its start.
    uploaded: Vec<u8>,
}

impl List {
    fn new(gpu: &Gpu, label: &'static str, usage: BufferUsages) -> Result<Self, Error> {
        let buffer = gpu.buffer(label, 2 * u64::from(STRIDE), usage | BufferUsages::COPY_DST)?;
        Ok(Self {
            label,
            buffer,
            uploaded: Vec::new(),
        })
    }

    /// Says whether it was replaced.
    fn reserve(&mut self, gpu: &Gpu, bytes: u64) -> Result<bool, Error> {
        if bytes <= self.size() {
            return Ok(false);
        }
        // Growing by half keeps replacements few. Where the memory for that is lacking, less will
        // do.
        let roomy = (self.size() + self.size() / 2)
            .min(gpu.binding_limit / 16 * 16)
            .max(bytes);
        let make = |bytes: u64| gpu.buffer(self.label, bytes.next_multiple_of(16), self.usage());
        self.buffer = make(roomy).or_else(|_| make(bytes))?;
        self.uploaded.clear();
        Ok(true)
    }

    /// Writes `bytes` to its start, unless they are there already.
    pub fn upload(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        bytes: &[u8],
    ) {
        if self.uploaded != bytes {
            uploader.write(encoder, &self.buffer, 0, bytes);
            self.uploaded.clear();
            self.uploaded.extend_from_slice(bytes);
        }
    }
}

impl std::ops::Deref for List {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}

/// The bytes that a frame needs in each buffer.
pub(crate) struct Needs {
    pub jobs: u64,
    pub batches: u64,
    pub shapes: u64,
    pub marks: u64,
    pub places: u64,
    pub ranks: u64,
    pub order: u64,
    pub spare_order: u64,
    pub digit_counts: u64,
    pub sums: u64,
}

/// The bind groups of [`crate::layouts::Layouts`].
#[derive(Debug)]
pub(crate) struct Bindings {
    pub list: BindGroup,
    pub compact: BindGroup,
    /// From the order to its spare, and back.
    pub sort: [BindGroup; 2],
    pub draw: BindGroup,
    /// The host's depth, and the distances made from it.
    depths: [TextureView; 2],
}

/// Each is named for its variable in the shaders.
#[derive(Debug)]
pub(crate) struct Lists {
    pub view: List,
    pub jobs: List,
    pub batches: List,
    pub shapes: List,
    pub marks: List,
    places: List,
    ranks: List,
    order: List,
    spare_order: List,
    pub digit_counts: List,
    pub sums: List,
    /// `None` once a buffer has been replaced.
    pub bindings: Option<Bindings>,
}

const _: () = assert!(size_of::<FxView>() <= 2 * STRIDE as usize);

impl Lists {
    pub fn new(gpu: &Gpu) -> Result<Self, Error> {
        let storage = |label: &'static str, usage: BufferUsages| {
            List::new(gpu, label, usage | BufferUsages::STORAGE)
        };
        let plain = |label: &'static str| storage(label, BufferUsages::empty());
        Ok(Self {
            view: List::new(gpu, "emberwake view", BufferUsages::UNIFORM)?,
            jobs: storage("emberwake jobs", BufferUsages::UNIFORM)?,
            batches: storage(
                "emberwake batches",
                BufferUsages::UNIFORM | BufferUsages::INDIRECT,
            )?,
            shapes: plain("emberwake shapes")?,
            marks: storage("emberwake marks", BufferUsages::COPY_SRC)?,
            places: plain("emberwake places")?,
            ranks: plain("emberwake ranks")?,
            order: plain("emberwake order")?,
            spare_order: plain("emberwake spare order")?,
            digit_counts: plain("emberwake digit counts")?,
            sums: plain("emberwake sums")?,
            bindings: None,
        })
    }

    pub fn reserve(&mut self, gpu: &Gpu, needs: &Needs) -> Result<(), Error> {
        for (list, bytes) in [
            (&mut self.jobs, needs.jobs),
            (&mut self.batches, needs.batches),
            (&mut self.shapes, needs.shapes),
            (&mut self.marks, needs.marks),
            (&mut self.places, needs.places),
            (&mut self.ranks, needs.ranks),
            (&mut self.order, needs.order),
            (&mut self.spare_order, needs.spare_order),
            (&mut self.digit_counts, needs.digit_counts),
            (&mut self.sums, needs.sums),
        ] {
            if list.reserve(gpu, bytes)? {
                self.bindings = None;
            }
        }
        Ok(())
    }

    /// Makes the next uploads send everything.
    pub fn forget_uploads(&mut self) {
        [&mut self.view, &mut self.jobs, &mut self.batches]
            .into_iter()
            .for_each(|list| list.uploaded.clear());
    }

    /// Makes the bind groups again if a buffer or one of `depths` has changed.
    pub fn bind(
        &mut self,
        Stage {
            gpu,
            layouts,
            order,
            ..
        }: &Stage,
        depths: [&TextureView; 2],
    ) -> Result<(), Error> {
        if self
            .bindings
            .as_ref()
            .is_some_and(|bindings| bindings.depths.each_ref() == depths)
        {
            return Ok(());
        }
        let group = |layout: &wgpu::BindGroupLayout,
                     table: &wgpu::Buffer,
                     rest: &[BindingResource<'_>]|
         -> BindGroup {
            let current = wgpu::BufferBinding {
                buffer: table,
                offset: 0,
                size: wgpu::BufferSize::new(STRIDE.into()),
            };
            let first = [
                self.view.as_entire_binding(),
                BindingResource::Buffer(current),
            ];
            bind(
                gpu,
                "emberwake view",
                layout,
                (0..).zip(first.into_iter().chain(rest.iter().cloned())),
            )
        };
        let [
            shapes,
            marks,
            places,
            ranks,
            pairs,
            spare,
            counts,
            sums,
            jobs,
            batches,
        ] = [
            &self.shapes,
            &self.marks,
            &self.places,
            &self.ranks,
            &self.order,
            &self.spare_order,
            &self.digit_counts,
            &self.sums,
            &self.jobs,
            &self.batches,
        ]
        .map(|list| || list.as_entire_binding());
        let [depth, distances] = depths.map(BindingResource::TextureView);
        // Only the device can tell whether the host's view is of a kind that the kernels read.
        self.bindings = Some(gpu.guarded(|| Bindings {
            list: group(
                &layouts.list,
                &self.jobs,
                &[shapes(), marks(), places(), sums(), depth],
            ),
            compact: group(
                &layouts.compact,
                &self.jobs,
                &[shapes(), marks(), places(), ranks(), pairs(), batches()],
            ),
            sort: [[pairs(), spare()], [spare(), pairs()]].map(|[from, to]| {
                group(
                    &layouts.sort,
                    &order.sort_passes,
                    &[ranks(), from, to, counts()],
                )
            }),
            draw: group(
                &layouts.draw,
                &self.batches,
                &[shapes(), pairs(), jobs(), distances, sums()],
            ),
            depths: depths.map(TextureView::clone),
        })?);
        Ok(())
    }
}
