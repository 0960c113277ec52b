//! One emitter's particles, for all the instances of a batch.

use emberwake_effect::limits::EVENT_CHANNELS;
use wgpu::BufferUsages;

use crate::gpu_data::{FxChannel, FxPool, FxTally};
use crate::row_layout::{BLOCK, POOL_BUFFERS, PoolLayout};
use crate::{Allocation, Error, Gpu, Uploader};

pub(crate) const STORAGE: BufferUsages = BufferUsages::STORAGE
    .union(BufferUsages::COPY_SRC)
    .union(BufferUsages::COPY_DST);

/// How many of a row's `groups` to send teams for, given the `extent` that was last heard.
///
/// Kernels are right for any number of teams, so this is only a guess at how many are worth
/// sending. It is rounded up to one part in `steps` of the next power of two, so that it seldom
/// changes, and bounded below so that a sudden burst still finds threads.
pub fn groups_to_visit(extent: u32, groups: u32, steps: u32) -> u32 {
    (extent + 1)
        .next_multiple_of((extent.next_power_of_two() / steps).max(1))
        .clamp(groups.div_ceil(16), groups)
}

/// The bind groups of a pool, which are made again whenever one of their buffers is.
#[derive(Debug)]
pub(crate) struct Bindings {
    pub writer: wgpu::BindGroup,
    pub reader: wgpu::BindGroup,
}

/// The rows of a pool, summed up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Heard {
    /// The largest extent.
    pub extent: u32,
    pub alive: u64,
    /// Whether any row has more to do.
    pub is_busy: bool,
}

#[derive(Debug)]
pub(crate) struct Pool {
    pub uniform: Allocation,
    /// For each of [`POOL_BUFFERS`].
    pub buffers: Vec<Allocation>,
    /// Stands in for the batch's events in a pool that has none. wgpu puts a barrier between
    /// dispatches that bind the same writable buffer, even if they do not use it.
    pub no_events: Allocation,
    /// What `uniform` holds. `None` if that is not known.
    pub header: Option<FxPool>,
    /// The last tally that arrived for each row, and the births of its instance up to then.
    pub tallies: Vec<(FxTally, u64)>,
    /// What the tallies said, if any have arrived since an instance last came or was played.
    pub heard: Option<Heard>,
}

impl Pool {
    pub fn new(
        gpu: &Gpu,
        label: &str,
        layout: &PoolLayout,
        channels: &[FxChannel],
        rows: u32,
    ) -> Result<Self, Error> {
        let mut uniform = [
            bytemuck::bytes_of(&layout.header),
            bytemuck::cast_slice(channels),
        ]
        .concat();
        uniform.resize(
            size_of::<FxPool>() + EVENT_CHANNELS * size_of::<FxChannel>(),
            0,
        );
        let buffer = |(name, bytes): (&str, u64)| {
            gpu.buffer(
                &format!("{label}: {name}"),
                bytes * u64::from(rows),
                STORAGE,
            )
        };
        Ok(Self {
            buffers: POOL_BUFFERS
                .into_iter()
                .zip(layout.row_bytes)
                .map(buffer)
                .collect::<Result<_, _>>()?,
            uniform: gpu.filled_buffer(
                &format!("{label}: pool"),
                &uniform,
                BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            )?,
            no_events: gpu.buffer(&format!("{label}: no events"), 0, BufferUsages::STORAGE)?,
            header: None,
            tallies: vec![Default::default(); rows as usize],
            heard: None,
        })
    }

    /// Forgets what the tallies said, because an instance may now do more.
    pub fn wake(&mut self) {
        self.heard = None;
    }

    /// Whether every row, and every row of its parents, is known to be spent and empty.
    pub fn is_idle(&self) -> bool {
        self.heard.is_some_and(|heard| !heard.is_busy)
    }

    /// Decides how the kernels share out `rows` rows, and uploads that if it has changed.
    pub fn plan(
        &mut self,
        gpu: &Gpu,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        layout: &PoolLayout,
        rows: u32,
    ) {
        let groups = layout.header.groups;
        let expected = groups_to_visit(self.heard.map_or(groups, |heard| heard.extent), groups, 32);
        // A GPU needs some thousands of teams to be busy. Past that, longer tiles spread the cost
        // of births.
        let tile = if gpu.is_software {
            8
        } else {
            (rows.saturating_mul(expected) / 8192).clamp(1, 8)
        };
        let header = FxPool {
            rows,
            lanes: gpu.team_lanes(),
            tile,
            teams: expected.div_ceil(tile),
            rank_teams: expected.max(layout.longest_inlet).div_ceil(BLOCK),
            ..layout.header
        };
        if self.header.replace(header) != Some(header) {
            uploader.write(encoder, &self.uniform, 0, bytemuck::bytes_of(&header));
        }
    }
}
