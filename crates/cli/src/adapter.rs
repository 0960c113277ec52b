//! `emberwake adapter`.

use std::io::{self, Write};

use emberwake::{Engine, Settings, wgpu};
use emberwake_viewer::Headless;

/// Fails unless the engine can run on the adapter.
pub fn run() -> anyhow::Result<()> {
    let gpu = Headless::new()?;
    Engine::new(&gpu.device, &gpu.queue, Settings::default())?;
    let wgpu::AdapterInfo {
        name,
        backend,
        driver,
        driver_info,
        ..
    } = gpu.adapter.get_info();
    Ok(writeln!(
        io::stdout(),
        "{name} on {backend}, driver {driver} {driver_info}"
    )?)
}
