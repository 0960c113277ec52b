//! One emitter's particles, for all the instances of a pool set.

use emberwake_compiler::step::{Buffer, Extent, PoolPlan, Role, StepPlan};
use emberwake_gpu::{Allocation, Gpu, Uploader, encode};
use emberwake_shaders::kernels::address::FX_GROUP_SLOTS;
use emberwake_shaders::kernels::rank::FX_BLOCK;
use emberwake_shaders::kernels::step::{FX_CPU_STEP_THREADS, FX_STEP_THREADS};
use emberwake_shaders::kernels::update::FX_TEAM_THREADS;
use encase::ShaderType;
use wgpu::BufferUsages;

use crate::error::Error;
use crate::gpu_data::{FxChannel, FxPool, FxReach, FxWork};
use crate::pools::tally::{Heard, RowTally};

pub(crate) const STORAGE: BufferUsages = BufferUsages::STORAGE
    .union(BufferUsages::COPY_SRC)
    .union(BufferUsages::COPY_DST);

/// How many of a row's `groups` to send teams for, given the `extent` that was last heard.
///
/// Kernels are right for any number of teams, so this is only a guess at how many are worth
/// sending. It is rounded up to one part in `steps` of the next power of two, so that it seldom
/// changes, and bounded below so that a sudden burst still finds threads.
pub fn groups_to_visit(extent: u32, groups: u32, steps: u32) -> u32 {
    let step = (extent.next_power_of_two() / steps).max(1);
    (extent + 1)
        .next_multiple_of(step)
        .clamp(groups.div_ceil(16), groups)
}

#[derive(Debug)]
pub(crate) struct Pool {
    /// `fx_pool`.
    pub uniform: Allocation,
    /// The buffers of its plan, in that order.
    pub buffers: Vec<(Buffer, Allocation)>,
    /// What `uniform` holds of how the work is shared out. `None` if that is not known.
    pub work: Option<FxWork>,
    /// The same for how far its shapes reach.
    pub reach: Option<FxReach>,
    /// The word of its bits at which the roster begins.
    roster_word: u32,
    /// For each row.
    pub tallies: Vec<RowTally>,
    /// What the tallies said, if any have arrived.
    pub heard: Option<Heard>,
    /// The largest extent that has been heard.
    pub peak_extent: u32,
}

impl Pool {
    /// The pool of emitter number `index`.
    pub fn new(
        gpu: &Gpu,
        label: &str,
        effect: &StepPlan,
        index: usize,
        rows: u32,
    ) -> Result<Self, Error> {
        let mut buffers = Vec::new();
        for planned in &effect.pools[index].buffers {
            let label = format!("{label}: {:?}", planned.role);
            let bytes = planned.bytes_for_each_row() * u64::from(rows);
            buffers.push((*planned, gpu.buffer(&label, bytes, STORAGE)?));
        }
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let uniform = encode(&uniform(effect, index));
        Ok(Self {
            uniform: gpu.filled_buffer(&format!("{label}: pool"), &uniform, usage)?,
            buffers,
            work: None,
            reach: None,
            roster_word: (effect.pools[index].row_bytes(Role::Bits) / 4) as u32 * rows,
            tallies: vec![RowTally::default(); rows as usize],
            heard: None,
            peak_extent: 0,
        })
    }

    pub fn find_buffer(&self, role: Role) -> Option<&wgpu::Buffer> {
        let (_, buffer) = self.buffers.iter().find(|(own, _)| own.role == role)?;
        Some(buffer)
    }

    /// A buffer that its plan must have.
    pub fn buffer(&self, role: Role) -> &wgpu::Buffer {
        self.find_buffer(role)
            .expect("the plan has every buffer that its stages bind")
    }

    /// Whether every row, and every row of its parents, is known to be spent and empty.
    pub fn is_idle(&self) -> bool {
        self.heard.is_some_and(|heard| !heard.is_busy)
    }

    /// A guess at the most of its `groups` that any row uses. A newcomer is taken to be like the
    /// largest instance so far.
    pub fn expected_extent(&self, groups: u32) -> u32 {
        match self.heard {
            Some(heard) if heard.newcomers == 0 => heard.extent,
            _ if self.peak_extent > 0 => self.peak_extent,
            _ => groups,
        }
    }

    /// Uploads `reach` if it has changed.
    pub fn set_reach(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        reach: FxReach,
    ) {
        if self.reach.replace(reach) != Some(reach) {
            let offset = FxPool::METADATA.offset(1);
            uploader.write(encoder, &self.uniform, offset, &encode(&reach));
        }
    }

    /// Uploads `rows` as the roster's entries from number `first` on.
    pub fn write_roster(
        &self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        first: u32,
        rows: &[u32],
    ) {
        let offset = 4 * u64::from(self.roster_word + first);
        let bits = self.buffer(Role::Bits);
        uploader.write(encoder, bits, offset, bytemuck::cast_slice(rows));
    }

    /// Decides how the kernels share out a roster of so many `rows`, and uploads that if it has
    /// changed.
    pub fn share_out(
        &mut self,
        gpu: &Gpu,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        plan: &PoolPlan,
        rows: u32,
        used_rows: u32,
    ) {
        let groups = plan.contents.groups();
        let expected = groups_to_visit(self.expected_extent(groups), groups, 32);
        let work = match plan.stages[0].extent {
            Extent::OneTeam { .. } => one_team_each(gpu, rows, expected),
            _ => many_teams_each(gpu, plan, rows, expected),
        };
        let work = FxWork {
            roster: self.roster_word,
            used_rows,
            ..work
        };
        if self.work.replace(work) != Some(work) {
            uploader.write(encoder, &self.uniform, 0, &encode(&work));
        }
    }
}

/// The groups that a team takes on a CPU. Its threads' loops end after 65,535 turns in all.
const CPU_TEAM_GROUPS: u32 = 16;

/// The work of the other kernels, on rows that use about `expected` groups.
fn many_teams_each(gpu: &Gpu, plan: &PoolPlan, rows: u32, expected: u32) -> FxWork {
    // A GPU needs some thousands of teams to be busy. Past that, longer tiles spread the cost
    // of births.
    let mut tile = (rows.saturating_mul(expected) / 8192).clamp(1, 8);
    let mut teams = expected.div_ceil(tile);
    // A CPU gives each core an equal run of workgroups. With short tiles, of which a team takes
    // several, the crowded low slots and the births are spread over all of them.
    if gpu.is_software {
        tile = 2;
        teams = expected.div_ceil(CPU_TEAM_GROUPS);
        let pair = 2 * FX_TEAM_THREADS / gpu.team_lanes();
        if teams > pair {
            teams = teams.next_multiple_of(pair);
        }
    }
    FxWork {
        rows,
        lanes: gpu.team_lanes(),
        tile,
        teams,
        rank_teams: expected.max(plan.longest_inlet).div_ceil(FX_BLOCK),
        ..FxWork::default()
    }
}

/// The threads of a workgroup of the step kernel.
pub(crate) fn step_threads(gpu: &Gpu) -> u32 {
    if gpu.is_software {
        FX_CPU_STEP_THREADS
    } else {
        FX_STEP_THREADS
    }
}

/// The work of the step kernel, on rows that use about `expected` groups.
fn one_team_each(gpu: &Gpu, rows: u32, expected: u32) -> FxWork {
    // With many small rows, a CPU's vector is best filled with a row in each lane, because then
    // their spawn blocks and their few births run side by side too.
    let runs_side_by_side = gpu.is_software && rows >= 2 * FX_CPU_STEP_THREADS && expected <= 16;
    FxWork {
        rows,
        lanes: if runs_side_by_side {
            1
        } else {
            step_threads(gpu)
        },
        tile: FX_STEP_THREADS / FX_GROUP_SLOTS,
        teams: 1,
        ..FxWork::default()
    }
}

fn uniform(effect: &StepPlan, index: usize) -> FxPool {
    let plan = &effect.pools[index];
    let channel = |index: usize| match effect.channels.get(index) {
        Some(planned) => FxChannel {
            groups: effect.pools[planned.channel.parent].contents.event_groups(),
            events: planned.first_event_word,
            ranks: planned.first_rank_word,
            record_vectors: planned.channel.record.vectors() as u32,
        },
        None => FxChannel::default(),
    };
    let history = plan.contents.history;
    FxPool {
        work: FxWork::default(),
        reach: FxReach::default(),
        groups: plan.contents.groups(),
        capacity: plan.contents.capacity,
        emitter: index as u32,
        salt: plan.contents.salt(),
        ranks_stride: (plan.row_bytes(Role::Ranks) / 4) as u32,
        events_stride: (effect.event_bytes / 4) as u32,
        trail_interval: history
            .map_or(1.0, |history| history.seconds / (history.points - 1) as f32),
        trail_seconds: history.map_or(1.0, |history| history.seconds),
        channels: std::array::from_fn(channel),
    }
}
