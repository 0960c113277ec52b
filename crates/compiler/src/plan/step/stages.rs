//! The stages of a step: each one's entry point, buffers and size.

use emberwake_shaders::kernels::buffers::{
    FX_ATTRIBUTES, FX_BITS, FX_EVENTS, FX_RANKS, FX_SPAWNERS, FX_TALLIES,
};
use emberwake_shaders::kernels::pool::{FX_POOL, FX_RECORDS, FX_STEP};
use emberwake_shaders::kernels::{self, rank, read, spawn, update};
use emberwake_shaders::lib::bindings::FX_CONSTANTS_BINDING;
use emberwake_shaders::{Binding, File, Space, gpu};

use crate::plan::step::buffers::Role;

/// The fixed files of an emitter's simulation.
pub const SIMULATION_FILES: &[File] = &[
    gpu::dispatch::FILE,
    kernels::address::FILE,
    kernels::pool::FILE,
    kernels::buffers::FILE,
    kernels::bounds::FILE,
    kernels::thinning::FILE,
    kernels::rank::FILE,
    kernels::events::FILE,
    kernels::runs::FILE,
    kernels::timeline::FILE,
    kernels::spawn::FILE,
    kernels::newborn::FILE,
    kernels::trail::FILE,
    kernels::life::FILE,
    kernels::update::FILE,
    kernels::birth::FILE,
    kernels::step::FILE,
];

/// The fixed files of a shader that reads a pool.
pub const READER_FILES: &[File] = &[
    gpu::dispatch::FILE,
    kernels::address::FILE,
    kernels::pool::FILE,
    read::FILE,
];

/// What a host's own shader gets beside [`READER_FILES`].
pub const HOST_FILE: File = kernels::host::FILE;

/// A binding, and the buffer that it gets.
pub type Bound = (Binding, Role);

const STEP: Bound = (FX_STEP, Role::Step);
const POOL: Bound = (FX_POOL, Role::Pool);
const CONSTANTS: Bound = (
    Binding {
        name: "fx_constants",
        number: FX_CONSTANTS_BINDING,
        space: Space::Uniform,
    },
    Role::Constants,
);
const RECORDS: Bound = (FX_RECORDS, Role::Records);
const ATTRIBUTES: Bound = (FX_ATTRIBUTES, Role::Attributes);
const BITS: Bound = (FX_BITS, Role::Bits);
const TALLIES: Bound = (FX_TALLIES, Role::Tallies);
const RANKS: Bound = (FX_RANKS, Role::Ranks);
const SPAWNERS: Bound = (FX_SPAWNERS, Role::Spawners);
const EVENTS: Bound = (FX_EVENTS, Role::Events);

/// What a shader that reads a pool binds.
pub const READER_BUFFERS: &[Bound] = &[
    STEP,
    POOL,
    CONSTANTS,
    RECORDS,
    (read::FX_ATTRIBUTES, Role::Attributes),
    (read::FX_BITS, Role::Bits),
    (read::FX_COUNTS, Role::Tallies),
];

/// What a stage's threads cover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// One team for each row.
    OneTeam {
        /// The kernel that takes the stage's place on a CPU, with smaller workgroups.
        cpu_entry_point: &'static str,
    },
    /// A thread for each row.
    Rows {
        /// The threads of a workgroup.
        threads: u32,
    },
    /// Teams of threads over the slots that each row uses.
    Teams {
        /// The threads of a workgroup.
        threads: u32,
    },
    /// Workgroups over the blocks of each of a row's lists.
    Lists {
        /// The lists of a row.
        lists: u32,
    },
}

/// One dispatch of a pool's step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// The label of its pass.
    pub label: &'static str,
    /// Its place in the step. All pools of a level run a stage before any runs a later one.
    pub order: usize,
    /// Its kernel in the emitter's module.
    pub entry_point: &'static str,
    /// Its bind group 0.
    pub buffers: &'static [Bound],
    /// Whether it runs the effect's blocks, and so takes the emitter's inputs as bind group 1.
    pub runs_blocks: bool,
    /// What its threads cover.
    pub extent: Extent,
}

impl Stage {
    /// Its kernel on a GPU, or on a CPU driver.
    pub fn entry_point_on(&self, is_software: bool) -> &'static str {
        match self.extent {
            Extent::OneTeam { cpu_entry_point } if is_software => cpu_entry_point,
            _ => self.entry_point,
        }
    }
}

/// The stages of a pool that ranks so many `lists`, the longest of which has `groups` groups.
pub(super) fn stages(lists: u32, groups: u32) -> Vec<Stage> {
    const ALL: &[Bound] = &[
        STEP, POOL, CONSTANTS, RECORDS, ATTRIBUTES, BITS, TALLIES, RANKS, SPAWNERS, EVENTS,
    ];
    let teams = Extent::Teams {
        threads: update::FX_TEAM_THREADS,
    };
    if groups <= rank::FX_SHORT_LIST {
        return vec![Stage {
            label: "emberwake step",
            order: 0,
            entry_point: "fx_step_kernel",
            buffers: ALL,
            runs_blocks: true,
            extent: Extent::OneTeam {
                cpu_entry_point: "fx_cpu_step_kernel",
            },
        }];
    }
    vec![
        Stage {
            label: "emberwake update",
            order: 0,
            entry_point: "fx_update_kernel",
            buffers: ALL,
            runs_blocks: true,
            extent: teams,
        },
        Stage {
            label: "emberwake rank",
            order: 1,
            entry_point: "fx_rank_kernel",
            buffers: &[STEP, POOL, CONSTANTS, RECORDS, BITS, TALLIES, RANKS, EVENTS],
            runs_blocks: false,
            extent: Extent::Lists { lists },
        },
        Stage {
            label: "emberwake spawn",
            order: 2,
            entry_point: "fx_spawn_kernel",
            buffers: &[
                STEP, POOL, CONSTANTS, RECORDS, BITS, TALLIES, RANKS, SPAWNERS, EVENTS,
            ],
            runs_blocks: true,
            extent: Extent::Rows {
                threads: spawn::FX_SPAWN_THREADS,
            },
        },
        Stage {
            label: "emberwake birth",
            order: 3,
            entry_point: "fx_birth_kernel",
            buffers: ALL,
            runs_blocks: true,
            extent: teams,
        },
    ]
}
