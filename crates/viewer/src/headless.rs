//! A device of the program's own, for work that may wait for the GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use emberwake::wgpu;

/// An adapter, with a device that has all of its limits and, where offered, its timestamps.
#[derive(Clone, Debug)]
pub struct Headless {
    /// The adapter.
    pub adapter: wgpu::Adapter,
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// It stays set, because whatever could not be made stays invalid.
    is_out_of_memory: Arc<AtomicBool>,
}

impl Headless {
    /// Opens the adapter that `WGPU_BACKEND`, `WGPU_ADAPTER_NAME` and `WGPU_POWER_PREF` choose, or
    /// else the fastest.
    pub fn new() -> Result<Self> {
        Self::open(
            &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()),
            None,
        )
    }

    /// As [`Headless::new`], with an adapter that can present to `surface`.
    pub(crate) fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self> {
        Self::on(choose_adapter(instance, surface)?)
    }

    /// A new device. Each thread that waits needs its own, or another's poll may be delivering what
    /// it waits for.
    pub(crate) fn on(adapter: wgpu::Adapter) -> Result<Self> {
        let timestamps =
            wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("emberwake"),
            required_features: adapter.features() & timestamps,
            required_limits: adapter.limits(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))
            .with_context(|| {
                format!(
                    "cannot open the graphics adapter {}",
                    adapter.get_info().name
                )
            })?;
        let is_out_of_memory = Arc::new(AtomicBool::new(false));
        let ran_out = is_out_of_memory.clone();
        device.on_uncaptured_error(Arc::new(move |error| match error {
            wgpu::Error::OutOfMemory { .. } => ran_out.store(true, Ordering::Relaxed),
            // Any other error either follows from that one or is a bug.
            _ => assert!(ran_out.load(Ordering::Relaxed), "{error}"),
        }));
        Ok(Self {
            adapter,
            device,
            queue,
            is_out_of_memory,
        })
    }

    /// Records, submits and waits. Fails if the device is lost or has run out of memory.
    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> Result<T> {
        let mut encoder = self
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor {
                label: Some("emberwake"),
            });
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        ensure!(
            !self.is_out_of_memory.load(Ordering::Relaxed),
            "the GPU is out of memory; a smaller picture needs less"
        );
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .context("the GPU stopped working")?;
        Ok(result)
    }

    /// The texels of a colour texture with `COPY_SRC` usage, row by row from the top, with no
    /// padding.
    pub fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>> {
        let row = texture.width()
            * texture
                .format()
                .block_copy_size(None)
                .context("not a colour texture")?;
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture read-back"),
            size: u64::from(padded) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.submit(|encoder| {
            let layout = wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(padded),
                rows_per_image: None,
            };
            let destination = wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
            // A failed mapping shows below, as a range that cannot be had.
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
        })?;
        let mapped = buffer
            .get_mapped_range(..)
            .context("cannot read the picture from the GPU")?;
        let mut texels = Vec::new();
        texels
            .try_reserve_exact(row as usize * texture.height() as usize)
            .context("no memory for the picture")?;
        for line in mapped.chunks(padded as usize) {
            texels.extend_from_slice(&line[..row as usize]);
        }
        Ok(texels)
    }
}

/// wgpu's own helper for this panics when `WGPU_ADAPTER_NAME` matches nothing.
fn choose_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter> {
    if let Ok(name) = std::env::var("WGPU_ADAPTER_NAME") {
        let is_wanted = |adapter: &wgpu::Adapter| {
            let own_name = adapter.get_info().name.to_lowercase();
            own_name.contains(&name.to_lowercase())
                && surface.is_none_or(|surface| adapter.is_surface_supported(surface))
        };
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        return adapters.into_iter().find(is_wanted).with_context(|| {
            format!("no graphics adapter has `{name}` in its name, as WGPU_ADAPTER_NAME asks")
        });
    }
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env()
            .unwrap_or(wgpu::PowerPreference::HighPerformance),
        compatible_surface: surface,
        ..Default::default()
    };
    pollster::block_on(instance.request_adapter(&options)).map_err(|_| {
        anyhow!(
            "no graphics adapter was found. Install your GPU's Vulkan driver, or Mesa's software \
             one (`mesa-vulkan-drivers`); in a checkout, `cargo xtask` installs that for you"
        )
    })
}
