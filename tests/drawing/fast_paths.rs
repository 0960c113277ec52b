//! Each short cut gives the picture of the plain path.

use emberwake::glam::{UVec2, Vec3};
use emberwake::wgpu::{CompareFunction, TextureFormat};
use emberwake::{Camera, FastPaths, Settings, Spawn};
use emberwake_testkit::{Canvas, Lens, Picture, Rig, assert_near, device};

use super::{Studio, emitter};

/// The picture with the short cuts, whether it was splatted, and the picture without them.
fn both(Studio { rig, canvas }: &mut Studio, camera: &Camera<'_>) -> (Picture, bool, Picture) {
    rig.fx.set_fast_paths(FastPaths {
        half_size: false,
        ..FastPaths::default()
    });
    let fast = canvas.shoot_with(rig, camera);
    let is_summing = rig.fx.view_report(canvas.view).unwrap().is_summing;
    rig.fx.set_fast_paths(FastPaths::NONE);
    let plain = canvas.shoot_with(rig, camera);
    assert!(!rig.fx.view_report(canvas.view).unwrap().is_summing);
    (fast, is_summing, plain)
}

/// Fails unless the two agree, but for the few pixels whose centres lie on an edge.
#[track_caller]
fn assert_same(fast: &Picture, plain: &Picture) {
    let lit = plain.lit().count();
    let apart = fast
        .pixels
        .iter()
        .zip(&plain.pixels)
        .filter(|(a, b)| !a.abs_diff_eq(**b, 0.01 + 0.02 * b.max_element()))
        .count();
    assert!(
        lit > 2000 && apart * 100 < lit,
        "{apart} of {lit} pixels differ"
    );
    assert_near(
        fast.sum().element_sum() / plain.sum().element_sum(),
        1.0,
        0.005,
    );
}

/// From under a pixel to twenty, turned every way, and spilling over the edges of the view.
const SWARM: &str = "position = random_vector(vec3f(-9), vec3f(9)); \
    size = 0.03 + pow(random(0, 1), 12) * 1.5 + random(0, 0.3); \
    angle = random_vector(vec3f(-50), vec3f(50)); \
    color = random_vector(vec3f(), vec3f(2)); alpha = 0.4; \
    tex_index = random(0, 4)";

fn lens() -> Lens {
    Lens::perspective([200, 150], 40.0, Vec3::Z * 20.0, Vec3::ZERO)
}

#[test]
fn splatted_quads_look_like_rasterised_ones() {
    let mut studio = Studio::new(lens());
    for sprite in ["solid", "flame"] {
        let cloud = emitter(
            "cloud",
            1,
            "size = 9; alpha = 0.3",
            "draw = 'quad', layer = 1",
        );
        let effect = studio.load(
            &(emitter(
                "e",
                4000,
                SWARM,
                &format!("draw = 'quad', blend = 'add', sprite = '{sprite}'"),
            ) + &cloud),
        );
        let instance = studio.start(effect, Spawn::default());
        // The second place shows that nothing is left over from the first.
        for x in [0.0, 12.0] {
            studio.rig.fx.teleport(instance, Vec3::X * x).unwrap();
            studio.rig.fx.restart(instance).unwrap();
            studio.rig.step(0.1);
            let (fast, is_summing, plain) = both(&mut studio, &lens().camera());
            assert!(is_summing);
            assert_same(&fast, &plain);
        }
        studio.rig.fx.unload(effect).unwrap();
    }
}

#[test]
fn splats_need_the_scenes_depth_and_respect_it_and_opaque_particles_and_the_viewport() {
    let mut studio = Studio::new(lens());
    let soft = "draw = 'quad', blend = 'add', sprite = 'glow', soft = 4";
    let hard = emitter("hard", 4000, SWARM, "draw = 'quad', blend = 'add'");
    let effect = studio.load(&(hard + &emitter("soft", 4000, SWARM, soft)));
    studio.start(effect, Spawn::default());
    let large = Lens {
        size: UVec2::new(240, 200),
        ..lens()
    };
    let solid = studio.load(&emitter(
        "solid",
        1,
        "size = 5; position.z = 8",
        "draw = 'quad', blend = 'opaque'",
    ));
    for (test, samples) in [
        (CompareFunction::Less, 1),
        (CompareFunction::Greater, 1),
        (CompareFunction::Less, 4),
    ] {
        let wall = Some((test, lens().depth(Vec3::ZERO)));
        studio.canvas = Canvas::with(
            &mut studio.rig,
            large,
            TextureFormat::Rgba16Float,
            samples,
            wall,
            |target| target,
        );
        let depth = studio.canvas.depth.clone().unwrap().0;
        let camera = lens().camera().viewport([30, 45]);
        assert!(!both(&mut studio, &camera).1);
        let (fast, is_summing, plain) = both(&mut studio, &camera.scene_depth(&depth));
        assert!(is_summing);
        assert_same(&fast, &plain);
        let instance = studio.start(solid, Spawn::default());
        let (fast, is_summing, plain) = both(&mut studio, &camera.scene_depth(&depth));
        assert!(is_summing);
        assert_same(&fast, &plain);
        studio.rig.fx.kill(instance).unwrap();
    }
}

#[test]
fn sharing_the_work_out_for_a_cpu_gives_the_picture_that_a_gpu_gets() {
    let output = |draw: &str| format!("draw = {draw}, blocks = ['alpha *= 1 - strip_fraction']");
    let text = emitter("splatted", 3000, SWARM, &output("'quad', blend = 'add'"))
        + &emitter("sorted", 9000, SWARM, &output("'quad'"))
        + &emitter("ribbon", 700, SWARM, &output("'ribbon'"))
        + &emitter(
            "trails",
            90,
            &format!("{SWARM}; velocity.x = 9"),
            &output("'trail'"),
        );
    let [cpu, gpu] = [true, false].map(|is_software| {
        let mut rig = Rig::new(
            device(),
            Settings {
                tune_for_software: Some(is_software),
                ..Settings::default()
            },
        );
        let mut studio = Studio {
            canvas: Canvas::new(&mut rig, lens()),
            rig,
        };
        let effect = studio.load(&text);
        studio.start(effect, Spawn::default().seed(1));
        studio.start(effect, Spawn::default().seed(2));
        studio.shoot()
    });
    assert!(gpu.lit().count() > 20_000);
    assert_eq!(cpu, gpu);
}

#[test]
fn a_fitted_outline_leaves_out_corners_but_nothing_that_shows() {
    let mut studio = Studio::new(Lens::front(256, 256.0));
    let init = "size = select(random(130, 170), 10.0, particle_id < 2); \
        position = random_vector(vec3f(-20), vec3f(20)); \
        angle.z = random(0, 360); tex_index = f32(particle_id)";
    // This function shows every pixel that is shaded, whatever its alpha.
    let revealing = "fn host_color(pixel: HostPixel) -> vec4f { return vec4f(1.0); }";
    let lens = studio.canvas.lens;
    let mut other = Canvas::with(
        &mut studio.rig,
        lens,
        TextureFormat::Rgba16Float,
        1,
        None,
        |target| target.host_color(revealing, None),
    );
    for sprite in [
        "disc", "glow", "ring", "spark", "smoke", "flame", "star", "flake",
    ] {
        let effect = studio.load(&emitter(
            "e",
            8,
            init,
            &format!("draw = 'quad', blend = 'add', sprite = '{sprite}'"),
        ));
        let instance = studio.start(effect, Spawn::default().seed(1));
        let (fast, _, plain) = both(&mut studio, &lens.camera());
        assert!(
            plain.lit().count() > 2000 && fast.difference(&plain) < 0.02,
            "{sprite} differs by {}",
            fast.difference(&plain)
        );
        std::mem::swap(&mut studio.canvas, &mut other);
        let (fast, _, plain) = both(&mut studio, &lens.camera());
        assert!(
            fast.sum().x < 0.9 * plain.sum().x,
            "{sprite} shades {} of {} pixels",
            fast.sum().x,
            plain.sum().x
        );
        std::mem::swap(&mut studio.canvas, &mut other);
        studio.rig.fx.kill(instance).unwrap();
    }
}
