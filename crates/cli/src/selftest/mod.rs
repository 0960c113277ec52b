//! `emberwake selftest`: checks that the engine gives the right results on the user's own adapter.
//!
//! Each group of checks plays an effect from `effects/`. The pools are large enough to span many
//! workgroups, so that a race on a real GPU shows.

mod closed_forms;
mod pictures;
mod replay;
mod report;
mod rig;

use std::io;

use anyhow::{Result, ensure};
use emberwake_viewer::Headless;

use report::{Check, Report};
use rig::Rig;

#[derive(clap::Args)]
pub struct Args {
    /// Multiplies the error that each check allows
    #[arg(long, default_value_t = 1.0, value_parser = crate::values::number(0.0, 1e6))]
    tolerance: f64,
}

type Group = fn(&mut Rig) -> Result<Vec<Check>>;

const GROUPS: [(&str, Group); 7] = [
    ("Closed forms", closed_forms::check),
    ("Known pictures", pictures::check_known),
    (
        "Splatting against the plain path",
        pictures::check_splatting,
    ),
    ("Outlines against the plain path", pictures::check_outlines),
    (
        "Half size against the plain path",
        pictures::check_half_size,
    ),
    ("Replay", replay::check_particles),
    ("Late read-backs", replay::check_late_news),
];

/// Fails if any check does.
pub fn run(args: &Args) -> Result<()> {
    let gpu = Headless::new()?;
    let mut report = Report::begin(io::stdout(), &gpu.adapter, args.tolerance)?;
    let mut for_gpu = Rig::new(&gpu, false)?;
    let mut for_cpu = Rig::new(&gpu, true)?;
    for (rig, way) in [(&mut for_gpu, "a GPU"), (&mut for_cpu, "a CPU")] {
        for (title, check) in GROUPS {
            report.heading(&format!("{title}, with work shared out as for {way}"))?;
            report.add(check(rig))?;
            rig.clear()?;
        }
    }
    report.heading("One way of sharing out work against the other")?;
    report.add(replay::check_across(&mut for_gpu, &mut for_cpu))?;
    let failed = report.end()?;
    ensure!(
        failed == 0,
        "the self-test failed; please send its report to the bug tracker"
    );
    Ok(())
}
