//! The time of each kind of compute pass. Timing passes slows a frame down, so this takes frames of
//! its own.

use std::collections::BTreeMap;

use anyhow::Result;
use emberwake::wgpu;
use emberwake_viewer::{Headless, Stamps};

use super::stage::Stage;
use super::stopwatch::median;

const FRAMES: usize = 15;

/// Milliseconds by the passes' labels; none where the device has no timestamps. The frames are
/// prepared, not drawn.
pub fn measure(gpu: &Headless, stage: &mut Stage<'_>) -> Result<BTreeMap<&'static str, f64>> {
    let Some(stamps) = Stamps::new(
        gpu,
        wgpu::Features::TIMESTAMP_QUERY,
        wgpu::QUERY_SET_MAX_QUERIES,
    ) else {
        return Ok(BTreeMap::new());
    };
    let mut samples: BTreeMap<&'static str, Vec<f64>> = BTreeMap::new();
    for frame in 0..FRAMES {
        // Mesa's software driver takes a stamp only at the next barrier. The step's passes have
        // none inside them, so there they would all seem to take no time.
        stage
            .fx
            .gpu()
            .time_passes((!stage.fx.gpu().is_software).then(|| stamps.queries.clone()));
        gpu.submit(|encoder| stage.simulate(encoder))??;
        let mut take = |labels: Vec<&'static str>| -> Result<()> {
            for (label, pair) in labels.iter().zip(
                stamps
                    .read(gpu, 2 * labels.len())?
                    .unwrap_or_default()
                    .chunks(2),
            ) {
                let name = label.trim_start_matches("emberwake ");
                samples.entry(name).or_insert_with(|| vec![0.0; FRAMES])[frame] +=
                    pair[1] - pair[0];
            }
            Ok(())
        };
        take(stage.fx.gpu().time_passes(Some(stamps.queries.clone())))?;
        gpu.submit(|encoder| stage.prepare(encoder))?;
        take(stage.fx.gpu().time_passes(None))?;
    }
    Ok(samples
        .into_iter()
        .map(|(name, times)| (name, median(times)))
        .collect())
}
