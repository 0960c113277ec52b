//! The device that tests run on.

use std::sync::LazyLock;

use emberwake::wgpu;

static ADAPTER: LazyLock<wgpu::Adapter> = LazyLock::new(|| {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    descriptor.flags |= wgpu::InstanceFlags::STRICT_WEBGPU_COMPLIANCE;
    let instance = wgpu::Instance::new(descriptor);
    pollster::block_on(wgpu::util::initialize_adapter_from_env_or_default(
        &instance, None,
    ))
    .expect("the tests need a graphics adapter; `cargo xtask test` installs a software one")
});

/// A device of one test's own. wgpu panics on any validation error, which fails the test.
#[derive(Clone, Debug)]
pub struct TestDevice {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

/// A new device at WebGPU's default limits, with no optional feature.
pub fn device() -> TestDevice {
    TestDevice::with_limits(|_| wgpu::Limits::default())
}

impl TestDevice {
    /// A new device with the limits that `choose` makes from the adapter's.
    pub fn with_limits(choose: impl FnOnce(wgpu::Limits) -> wgpu::Limits) -> Self {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: choose(ADAPTER.limits()),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(ADAPTER.request_device(&descriptor)).unwrap();
        Self { device, queue }
    }

    /// Records, submits and waits.
    pub fn submit<T>(&self, record: impl FnOnce(&mut wgpu::CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let result = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .unwrap();
        result
    }
}
