//! The device's limits, its memory, its loss, and encoders that are never submitted.

use emberwake::{Engine, Error, Settings, Spawn, wgpu};
use emberwake_testkit::{Rig, TestDevice, device, effect};

use super::{FOUNTAIN, burst_of};

fn small_bindings() -> Rig {
    let limits = wgpu::Limits {
        max_storage_buffer_binding_size: 1 << 16,
        ..Default::default()
    };
    Rig::new(TestDevice::with_limits(|_| limits), Settings::default())
}

#[test]
fn past_the_binding_limit_an_effects_pools_split_between_instances() {
    let (mut roomy, expected) = Rig::playing(FOUNTAIN);
    let mut rig = small_bindings();
    let loaded = rig.load(FOUNTAIN);
    let instances: Vec<_> = (0..20)
        .map(|_| rig.fx.spawn(loaded, Spawn::default().seed(0)).unwrap())
        .collect();
    for rig in [&mut roomy, &mut rig] {
        rig.run(10, 60.0);
    }
    assert!(rig.fx.pools().count() >= 3);
    for &instance in instances[..9].iter() {
        rig.fx.kill(instance).unwrap();
    }
    rig.fx.trim().unwrap();
    for rig in [&mut roomy, &mut rig] {
        rig.run(10, 60.0);
    }
    let expected = roomy.particles(expected);
    assert!(
        instances[9..]
            .iter()
            .all(|&instance| rig.particles(instance) == expected)
    );
}

#[test]
fn an_instance_that_fits_no_binding_is_refused_with_the_limit_to_raise() {
    let text = burst_of(5000, "init = ['velocity.x = 1']");
    let message = small_bindings()
        .fx
        .load(&effect(&text))
        .unwrap_err()
        .to_string();
    for part in [
        "test.fx.toml:2:8",
        "160768 bytes",
        "limit of 65536",
        "max_storage_buffer_binding_size",
    ] {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn the_memory_budget_refuses_an_instance_and_the_rest_play_on() {
    let mut rig = Rig::new(
        device(),
        Settings {
            memory_budget: 3_000_000,
            ..Settings::default()
        },
    );
    let loaded = rig.load(&burst_of(60_000, ""));
    let first = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    let refusal = (0..3)
        .find_map(|_| rig.fx.spawn(loaded, Spawn::default()).err())
        .unwrap();
    assert!(
        matches!(&refusal, Error::Limit(message) if message.contains("memory_budget")),
        "{refusal}"
    );
    rig.step(0.1);
    assert!(rig.fx.gpu().bytes() <= 3_000_000);
    rig.fx.set_settings(Settings::default()).unwrap();
    assert_eq!(rig.particles(first).len(), 60_000);
}

#[test]
fn a_device_without_compute_is_refused() {
    for limits in [
        wgpu::Limits::downlevel_webgl2_defaults(),
        wgpu::Limits::downlevel_defaults(),
    ] {
        let gpu = TestDevice::with_limits(|_| limits);
        let refusal = Engine::new(&gpu.device, &gpu.queue, Settings::default()).unwrap_err();
        assert!(
            matches!(&refusal, Error::Unsupported(message) if message.contains("compute shaders")),
            "{refusal}"
        );
    }
}

#[test]
fn results_do_not_depend_on_the_devices_alignment_or_limits() {
    let [default, native] = [device(), TestDevice::with_limits(|limits| limits)].map(|gpu| {
        let mut rig = Rig::new(gpu, Settings::default());
        let loaded = rig.load(FOUNTAIN);
        let instances =
            [0, 1, 2].map(|seed| rig.fx.spawn(loaded, Spawn::default().seed(seed)).unwrap());
        rig.run(20, 60.0);
        instances.map(|instance| rig.particles(instance))
    });
    assert!(default[2].len() > 50);
    assert_eq!(default, native);
}

#[test]
fn work_shared_out_for_a_cpu_gives_the_same_particles_as_for_a_gpu() {
    let ribbon = "[[emitter]]\nname = 'ribbon'\ncapacity = 333\n\
        spawn = [{ block = 'rate', per_second = 900 }]
                  init = ['lifetime = 0.3']\nupdate = ['size = f32(particle_index_in_strip)']\n\
                  output = { draw = 'ribbon' }\n";
    let child = "[[emitter]]\nname = 'child'\ncapacity = 300001\n\
        spawn = [{ block = 'on_death', emitter = 'spray', count = 900 }]
                 init = [{ block = 'inherit' }, 'lifetime = random(0.1, 0.9)']\n";
    let [cpu, gpu] = [true, false].map(|is_software| {
        let mut rig = Rig::new(
            device(),
            Settings {
                tune_for_software: Some(is_software),
                ..Settings::default()
            },
        );
        let loaded = rig.load(&[FOUNTAIN, ribbon, child].concat());
        let instances =
            [0, 1, 2, 3, 4].map(|seed| rig.fx.spawn(loaded, Spawn::default().seed(seed)).unwrap());
        rig.run(25, 20.0);
        ["spray", "ribbon", "child"].map(|name| rig.emitter(instances[4], name))
    });
    assert!(cpu[1].len() > 200 && cpu[2].len() > 100_000);
    assert!(cpu == gpu);
}

#[test]
fn a_lost_device_comes_back_as_an_error_and_a_new_engine_works() {
    let (mut rig, instance) = Rig::playing(FOUNTAIN);
    let loaded = rig.fx.effect_of(instance).unwrap();
    rig.run(3, 60.0);
    rig.gpu.device.destroy();
    for _ in 0..10 {
        rig.fx.set(instance, "rate", 9).unwrap();
        let mut encoder = rig.gpu.device.create_command_encoder(&Default::default());
        rig.fx.simulate(&mut encoder, 0.1);
    }
    assert!(matches!(rig.fx.gpu().check(), Err(Error::DeviceLost)));
    assert!(matches!(
        rig.fx.spawn(loaded, Spawn::default()),
        Err(Error::DeviceLost)
    ));
    assert!(matches!(
        rig.fx.load(&effect(FOUNTAIN)),
        Err(Error::DeviceLost)
    ));
    drop(rig);
    let (mut rig, instance) = Rig::playing(FOUNTAIN);
    rig.run(3, 60.0);
    assert!(!rig.particles(instance).is_empty());
}

#[test]
fn an_encoder_that_is_dropped_loses_its_frame_and_nothing_else() {
    let mut rig = Rig::default();
    let loaded = rig.load(&burst_of(5, "init = ['lifetime = 1']"));
    let instance = rig.fx.play(loaded, Spawn::at([3.0, 0.0, 0.0])).unwrap();
    for _ in 0..5 {
        rig.fx.simulate(
            &mut rig.gpu.device.create_command_encoder(&Default::default()),
            0.1,
        );
    }
    rig.step(0.1);
    let particles = rig.particles(instance);
    assert!(particles.len() == 5 && particles[0].vec3("position").x == 3.0);
    rig.run(16, 10.0);
    assert!(!rig.fx.exists(instance));
}
