//! What drivers disagree on has one result, and what a device refuses is an error.

use emberwake::{Engine, Error, Settings, Target, wgpu};
use emberwake_testkit::{Rig, TestDevice, assert_near, assert_near3, effect};

fn one_particle(lines: &str) -> String {
    format!(
        "params = {{ one = 1, nan = {{ default = 0x7fc00000, type = 'uint' }} }}\n\
         [[emitter]]\ncapacity = 1\nspawn = {{ block = 'burst' }}\n{lines}"
    )
}

#[test]
fn smoothstep_falls_between_reversed_edges_and_steps_at_equal_ones() {
    let (mut rig, instance) = Rig::playing(&one_particle(
        "init = '''size = smoothstep(4, 0, params.one);
         color = smoothstep(vec3(0, 1, 2), vec3(4, 1, 2), vec3(params.one))'''",
    ));
    rig.step(0.1);
    let particles = rig.particles(instance);
    // 3t² - 2t³ is 27/32 at 3/4, and 5/32 at 1/4.
    assert_near(particles[0].number("size"), 27.0 / 32.0, 1e-6);
    assert_near3(particles[0].vec3("color"), [5.0 / 32.0, 1.0, 0.0], 1e-6);
}

#[test]
fn a_vector_that_is_not_finite_has_no_direction_and_such_a_distance_is_no_hit() {
    let (mut rig, instance) = Rig::playing(&one_particle(
        "init = '''velocity.x = 1;
         color = normalize_or(vec3f(bitcast<f32>(params.nan)), vec3f(1, 0, 0));
         direction = normalize_or(vec3f(params.one * 1e30), vec3f(0, 0, 1))'''\n\
         update = { block = 'collide_sdf', distance = 'bitcast<f32>(params.nan)' }",
    ));
    rig.run(2, 2.0);
    let particles = rig.particles(instance);
    assert_near3(particles[0].vec3("color"), [1.0, 0.0, 0.0], 0.0);
    assert_near3(particles[0].vec3("direction"), [0.0, 0.0, 1.0], 1e-6);
    assert_near3(particles[0].vec3("position"), [1.0, 0.0, 0.0], 1e-5);
}

#[test]
fn a_pipeline_that_the_device_refuses_is_an_error_of_the_call_that_builds_it() {
    let usual = wgpu::Limits::default;
    let no_kernels = wgpu::Limits {
        max_bind_groups: 1,
        ..usual()
    };
    let no_drawing = wgpu::Limits {
        max_inter_stage_shader_variables: 1,
        ..usual()
    };
    let drawn = effect(&one_particle(
        "output = { draw = 'quad', pixel = 'alpha = 0.5' }",
    ));
    let target = || Target::new(wgpu::TextureFormat::Rgba16Float);
    let engine = |limits: wgpu::Limits| {
        let gpu = TestDevice::with_limits(|_| limits);
        Engine::new(&gpu.device, &gpu.queue, Settings::default()).unwrap()
    };
    let is_refused = |error: Option<Error>| matches!(error, Some(Error::Gpu(_)));

    let mut fx = engine(no_kernels);
    let binds_a_mesh = effect(&one_particle("init = { block = 'mesh_surface' }"));
    assert!(is_refused(fx.load(&binds_a_mesh).err()));

    let mut fx = engine(no_drawing);
    let loaded = fx.load(&effect(&one_particle(""))).unwrap();
    let view = fx.add_view(target()).unwrap();
    assert!(is_refused(fx.load(&drawn).err()));
    assert!(is_refused(fx.reload(loaded, &drawn).err()));
    fx.remove_view(view).unwrap();
    fx.load(&drawn).unwrap();
    assert!(is_refused(fx.add_view(target()).err()));
}
