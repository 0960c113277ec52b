//! The time of each kind of compute pass. Timing passes slows a frame down, so this takes frames of
//! its own.

use std::collections::BTreeMap;

use anyhow::Result;
use emberwake_gpu::Gpu;
use emberwake_gpu::timer::stopwatch::Stopwatch;
use emberwake_viewer::Headless;

use super::runner::Runner;
use super::timing::{median, read_laps};

const FRAMES: usize = 15;

/// Milliseconds by the passes' labels; none where the device has no timestamps. The frames are
/// prepared, not drawn.
pub fn measure(
    headless: &Headless,
    gpu: &Gpu,
    runner: &mut Runner<'_>,
) -> Result<BTreeMap<&'static str, f64>> {
    let Some(mut stopwatch) = Stopwatch::new(gpu, &headless.queue, Stopwatch::MOST_PASSES)? else {
        return Ok(BTreeMap::new());
    };
    let mut samples = BTreeMap::new();
    for frame in 0..FRAMES {
        // Mesa's software driver takes a stamp only at the next barrier. The step's passes have
        // none inside them, so there they would all seem to take no time.
        if !gpu.is_software {
            runner.fx.gpu().time_passes(Some(stopwatch.queries()));
        }
        headless.submit(|encoder| runner.simulate(encoder))??;
        let labels = runner.fx.gpu().time_passes(Some(stopwatch.queries()));
        let mut laps = read_laps(headless, &mut stopwatch, labels)?;

        headless.submit(|encoder| runner.prepare(encoder))?;
        let labels = runner.fx.gpu().time_passes(None);
        laps.extend(read_laps(headless, &mut stopwatch, labels)?);

        for lap in laps {
            let name = lap.label.trim_start_matches("emberwake ");
            let times = samples.entry(name).or_insert_with(|| vec![0.0; FRAMES]);
            times[frame] += lap.milliseconds();
        }
    }
    Ok(samples
        .into_iter()
        .map(|(name, times)| (name, median(times)))
        .collect())
}
