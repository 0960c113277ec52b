//! GPU work as data. Whoever knows the work describes it, and one loop encodes it.

use std::ops::Range;

use wgpu::BindGroup;

use crate::bind_group_cache::ELEMENT_BYTES;
use crate::device::Gpu;
use crate::dispatch::fold;
use crate::pipeline_store::Kernel;

/// The bind groups that WebGPU promises.
const BIND_GROUPS: usize = 4;

/// One run of a kernel.
#[derive(Debug)]
#[must_use]
pub struct Dispatch {
    kernel: Kernel,
    /// Each with its dynamic offset, if it has one.
    groups: [Option<(BindGroup, Option<u32>)>; BIND_GROUPS],
    workgroups: [u32; 2],
}

impl Dispatch {
    /// At least `workgroups`, folded as `fx_workgroup_index` unfolds them.
    pub fn new(kernel: &Kernel, workgroups: u32) -> Self {
        Self::grid(kernel, fold(workgroups))
    }

    /// Columns and rows of workgroups.
    pub fn grid(kernel: &Kernel, workgroups: [u32; 2]) -> Self {
        Self {
            kernel: kernel.clone(),
            groups: Default::default(),
            workgroups,
        }
    }

    /// Sets a bind group.
    pub fn bind(mut self, index: u32, group: &BindGroup) -> Self {
        self.groups[index as usize] = Some((group.clone(), None));
        self
    }

    /// Sets a bind group that holds one element of a table, and chooses that element.
    pub fn bind_element(mut self, index: u32, group: &BindGroup, element: u32) -> Self {
        self.groups[index as usize] = Some((group.clone(), Some(ELEMENT_BYTES * element)));
        self
    }

    fn encode(&self, pass: &mut wgpu::ComputePass<'_>) {
        pass.set_pipeline(&self.kernel);
        for (index, group) in (0..).zip(&self.groups) {
            if let Some((group, offset)) = group {
                pass.set_bind_group(index, group, offset.as_slice());
            }
        }
        let [columns, rows] = self.workgroups;
        pass.dispatch_workgroups(columns, rows, 1);
    }
}

#[derive(Debug)]
enum Command {
    Clear {
        buffer: wgpu::Buffer,
        bytes: u64,
    },
    Pass {
        label: &'static str,
        dispatches: Range<usize>,
    },
}

/// Clears and compute passes that wait to be encoded. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub struct Recording {
    commands: Vec<Command>,
    dispatches: Vec<Dispatch>,
}

impl Recording {
    /// Adds a command that zeroes the first `bytes` of `buffer`.
    pub fn clear_buffer(&mut self, buffer: wgpu::Buffer, bytes: u64) {
        self.commands.push(Command::Clear { buffer, bytes });
    }

    /// Adds a compute pass, which is timed under `label`.
    pub fn pass(&mut self, label: &'static str, dispatches: impl IntoIterator<Item = Dispatch>) {
        let first = self.dispatches.len();
        self.dispatches.extend(dispatches);
        self.commands.push(Command::Pass {
            label,
            dispatches: first..self.dispatches.len(),
        });
    }

    /// Encodes the commands in the order in which they were added, and forgets them.
    pub fn encode(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        for command in &self.commands {
            match command {
                Command::Clear { buffer, bytes } => encoder.clear_buffer(buffer, 0, Some(*bytes)),
                Command::Pass { label, dispatches } => {
                    let mut pass = gpu.compute_pass(encoder, label);
                    for dispatch in &self.dispatches[dispatches.clone()] {
                        if gpu.admits(&dispatch.kernel) {
                            dispatch.encode(&mut pass);
                        }
                    }
                }
            }
        }
        gpu.count(|counters| counters.dispatches += self.dispatches.len() as u64);
        self.discard();
    }

    /// Forgets the commands.
    pub fn discard(&mut self) {
        self.commands.clear();
        self.dispatches.clear();
    }
}
