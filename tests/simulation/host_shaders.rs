//! A host's own shaders, reading the attribute buffers in place.

use emberwake::{Spawn, wgpu};
use emberwake_shaders::{Binding, Space};
use emberwake_testkit::Rig;

use super::burst_of;

// `camera`, `time` and `hash` are also names of the engine's.
const HOST: &str = "
@group(0) @binding(0) var<storage, read_write> camera: array<atomic<u32>, 4>;
const time: u32 = 1u;
fn hash(value: f32) -> u32 { return u32(round(value)); }

@compute @workgroup_size(32)
fn sum(@builtin(global_invocation_id) id: vec3u) {
    if load_particle(id.x) {
        atomicAdd(&camera[0], time);
        atomicAdd(&camera[1], hash(position.x));
        atomicAdd(&camera[2], hash(params.team));
        atomicAdd(&camera[3], hash(mass));
    }
}";

#[test]
fn a_host_kernel_sees_the_live_particles_of_every_instance() {
    let mut rig = Rig::default();
    let lines = "init = ['position.x = f32(particle_id); alive = particle_id < 10u']";
    let loaded = rig.load(&("[params]\nteam = 0\n".to_owned() + &burst_of(40, lines)));
    let [_, killed, _] = [1, 2, 3].map(|team| {
        rig.fx
            .spawn(loaded, Spawn::at([100.0, 0.0, 0.0]).set("team", team))
            .unwrap()
    });
    rig.step(0.1);
    rig.fx.kill(killed).unwrap();

    let gpu = emberwake_gpu::Gpu::new(&rig.gpu.device, None).unwrap();
    let sums = gpu
        .buffer(
            "sums",
            16,
            wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
        )
        .unwrap();
    const SUMS: Binding = Binding {
        name: "sums",
        number: 0,
        space: Space::Storage { read_only: false },
    };
    let entry = emberwake_gpu::buffer_entry(SUMS, wgpu::ShaderStages::COMPUTE, false);
    let own = gpu.bind_group_layout("host", &[entry]);
    let wgsl = rig.fx.reader_wgsl(loaded, "e", 1, HOST).unwrap();
    let kernel = gpu
        .kernel("host", wgsl, &[&own, rig.fx.reader_layout()], "sum")
        .unwrap();
    let mut readback = emberwake_testkit::Readback::new(&gpu, "sums", 16).unwrap();
    rig.gpu.submit(|encoder| {
        rig.fx.flush(encoder);
        for pool in rig.fx.emitter_pools(loaded, "e").unwrap() {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&kernel);
            pass.set_bind_group(
                0,
                &gpu.bind_group("host", &own, [(SUMS, sums.as_entire_binding())]),
                &[],
            );
            pass.set_bind_group(1, pool.bind_group, &[]);
            pass.dispatch_workgroups(pool.slots() / 32, 1, 1);
        }
        readback.copy(encoder, &sums, 0, 16);
        readback.send(encoder);
    });
    assert_eq!(
        readback.receive(<[u32]>::to_vec).unwrap().unwrap(),
        [20, 2 * 1045, 40, 20]
    );
}

#[test]
fn an_engine_can_move_between_threads() {
    let Rig { mut fx, gpu } = Rig::default();
    let stepped = std::thread::spawn(move || {
        gpu.submit(|encoder| fx.simulate(encoder, 0.5));
        fx
    })
    .join()
    .unwrap();
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| stepped.global_time()).join().unwrap()),
        (1, 0.5)
    );
}
