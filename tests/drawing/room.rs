//! Views at the device's limit on a binding, and at the end of the memory budget.

use emberwake::glam::vec3;
use emberwake::wgpu::{self, CompareFunction, TextureFormat};
use emberwake::{Error, Settings, Spawn, Target, ViewReport};
use emberwake_testkit::{Canvas, Lens, Rig, TestDevice, effect};

use super::{Studio, emitter};

const MIB: u64 = 1 << 20;
const ROW_BY_ROW: &str =
    "position = vec3f(f32(particle_id % 128) - 63.5, 63.5 - f32(particle_id / 128), 0)";

/// A pixel for each particle, row by row, at 16 bytes a slot.
fn grid(capacity: u32) -> String {
    emitter(
        "e",
        capacity,
        ROW_BY_ROW,
        "draw = 'quad', blocks = ['size = 1']",
    )
}

/// Its list has room for 4,096 quads.
fn cramped_studio() -> Studio {
    let limits = wgpu::Limits {
        max_storage_buffer_binding_size: 256 << 10,
        ..Default::default()
    };
    let mut rig = Rig::new(TestDevice::with_limits(|_| limits), Settings::default());
    Studio {
        canvas: Canvas::new(&mut rig, Lens::front(128, 128.0)),
        rig,
    }
}

fn report(studio: &Studio) -> &ViewReport {
    studio.rig.fx.view_report(studio.canvas.view).unwrap()
}

/// Shoots a frame, which must lack nothing, and counts its lit pixels.
#[track_caller]
fn lit_in_whole_frame(studio: &mut Studio) -> usize {
    let lit = studio.shoot().lit().count();
    assert!(report(studio).error.is_none(), "{:?}", report(studio));
    lit
}

fn set_budget(studio: &mut Studio, memory_budget: u64) {
    let settings = Settings {
        memory_budget,
        ..Settings::default()
    };
    studio.rig.fx.set_settings(settings).unwrap();
}

#[test]
fn past_the_devices_limit_pools_split_and_all_their_shapes_are_drawn_from_the_first_frame() {
    let mut studio = cramped_studio();
    let effect = studio.load(&grid(8192));
    // Each shows its first 8 rows at the bottom of the view, in its own half of it or not at all.
    for x in [-64.0, 500.0, 64.0] {
        studio.start(effect, Spawn::at(vec3(x, -120.0, 0.0)));
    }
    assert_eq!(studio.rig.fx.pools().count(), 2);
    assert_eq!(lit_in_whole_frame(&mut studio), 1024);
    // Once the view has heard how few show, one list will do.
    let draws = studio.rig.fx.gpu().counters().draws;
    assert_eq!(lit_in_whole_frame(&mut studio), 1024);
    assert_eq!(studio.rig.fx.gpu().counters().draws - draws, 1);
    studio.start(effect, Spawn::default());
    for _ in 0..3 {
        assert_eq!(lit_in_whole_frame(&mut studio), 1024 + 8192);
    }
}

#[test]
fn strips_that_fill_several_lists_are_drawn_whole_once_each_and_in_their_layers_order() {
    let mut studio = cramped_studio();
    // 2,048 trails of 2 pixels each cover the top quarter.
    let init = "position = vec3f(f32(particle_id % 64 * 2) - 64, 63.5 - f32(particle_id / 64), 0)";
    let trail = "draw = 'trail', points = 2, blend = 'add', \
        blocks = ['position.x += 2 * strip_fraction; size = 1']";
    let veil = "draw = 'quad', layer = 1, blocks = ['size = 200; color *= 0; alpha = 0.5']";
    let trails = studio.load(&(emitter("veil", 1, "", veil) + &emitter("e", 2048, init, trail)));
    studio.start(trails, Spawn::default());
    let init = "position.x = f32(particle_id) / 8 - 64; size = 1";
    let ribbon = studio.load(&emitter("e", 1025, init, "draw = 'ribbon', blend = 'add'"));
    for row in 0..32 {
        studio.start(ribbon, Spawn::at(vec3(0.0, 31.5 - row as f32, 0.0)));
    }
    let picture = studio.shoot();
    assert!(report(&studio).error.is_none());
    for (index, pixel) in picture.pixels.iter().enumerate() {
        assert_eq!(
            pixel.x,
            if index < 64 * 128 { 0.5 } else { 0.0 },
            "pixel {index}"
        );
    }
}

#[test]
fn a_burst_that_overflows_the_list_is_an_error_in_that_frame_and_is_drawn_in_the_next() {
    let mut studio = cramped_studio();
    let effect = studio.load(&grid(6000).replace("count = 6000", "count = 6000, delay = 1"));
    studio.start(effect, Spawn::default());
    studio.rig.run(5, 64.0);
    assert_eq!(lit_in_whole_frame(&mut studio), 0);
    studio.rig.step(1.0);
    assert_eq!(studio.shoot().lit().count(), 4096);
    assert_eq!(report(&studio).overflow, 6000 - 4096);
    assert!(matches!(report(&studio).error, Some(Error::Limit(_))));
    assert_eq!(lit_in_whole_frame(&mut studio), 6000);
}

#[test]
fn a_view_whose_budget_is_cut_draws_what_it_can_and_trimming_gives_its_memory_back() {
    let mut studio = Studio::new(Lens::front(128, 128.0));
    let effect = studio.load(&grid(16384));
    let empty = studio.rig.fx.gpu().bytes();
    let instance = studio.start(effect, Spawn::default());
    // The quads would take 64 bytes each.
    let memory_budget = studio.rig.fx.gpu().bytes() + 500_000;
    set_budget(&mut studio, memory_budget);
    for _ in 0..2 {
        let lit = studio.shoot().lit().count() as u32;
        assert!(lit > 3000, "{lit} quads");
        assert_eq!(lit + report(&studio).overflow, 16384);
        assert!(matches!(report(&studio).error, Some(Error::Limit(_))));
        assert!(studio.rig.fx.gpu().bytes() <= memory_budget);
    }
    set_budget(&mut studio, Settings::default().memory_budget);
    assert_eq!(lit_in_whole_frame(&mut studio), 16384);
    studio.rig.fx.kill(instance).unwrap();
    studio.rig.fx.trim().unwrap();
    assert_eq!(studio.rig.fx.gpu().bytes(), empty);
}

#[test]
fn a_window_that_outgrows_the_budget_loses_its_splats_and_then_its_soft_edges_but_no_shape() {
    let mut studio = Studio::new(Lens::front(128, 128.0));
    let glow = "draw = 'quad', blend = 'add', blocks = ['size = 1']";
    let mist = "draw = 'quad', soft = 1, blocks = ['position.y = -40; size = 16']";
    let text = emitter("glow", 8192, ROW_BY_ROW, glow) + &emitter("mist", 1, "", mist);
    let effect = studio.load(&text);
    studio.start(effect, Spawn::default());
    studio.rig.fx.remove_view(studio.canvas.view).unwrap();
    let canvas = |rig: &mut Rig, side: u32| {
        let (lens, depth) = (Lens::front(side, side as f32), (CompareFunction::Less, 1.0));
        Canvas::with(
            rig,
            lens,
            TextureFormat::Rgba16Float,
            1,
            Some(depth),
            |target| target,
        )
    };
    studio.canvas = canvas(&mut studio.rig, 128);
    assert_eq!(lit_in_whole_frame(&mut studio), 8192 + 256);
    assert!(report(&studio).is_summing);

    // Splats take 12 bytes a pixel, and soft edges 4.
    let view = studio.canvas.view;
    let memory_budget = studio.rig.fx.gpu().bytes() + 1_500_000;
    for (side, has_error) in [(512, false), (1024, true), (128, false)] {
        studio.canvas = canvas(&mut studio.rig, side);
        studio.rig.fx.remove_view(studio.canvas.view).unwrap();
        studio.canvas.view = view;
        set_budget(&mut studio, memory_budget);
        assert_eq!(studio.shoot().lit().count(), 8192 + 256);
        assert_eq!(report(&studio).error.is_some(), has_error);
        assert_eq!(report(&studio).is_summing, side == 128);
        set_budget(&mut studio, Settings::default().memory_budget);
    }
}

#[test]
fn making_instances_out_of_view_until_that_is_refused_leaves_the_picture_as_it_is() {
    let hail = |output| {
        emitter(
            "e",
            500,
            "position = 20 * random_direction(); size = 2",
            output,
        )
    };
    let interleaved = hail("draw = 'ribbon'").replace("size = 2", "strip_id = particle_id % 9");
    for text in [
        hail("draw = 'quad'"),
        hail("draw = 'trail', points = 4, blocks = ['position.x += strip_fraction']"),
        interleaved,
    ] {
        let mut studio = Studio::small();
        set_budget(&mut studio, 8 * MIB);
        let effect = studio.load(&text);
        studio.start(effect, Spawn::default());
        let before = studio.shoot();
        assert!(before.lit().count() > 200);
        let away = || Spawn::at(vec3(900.0, 0.0, 0.0));
        let mut made = 0;
        let refusal = loop {
            match studio.rig.fx.play(effect, away()) {
                Ok(_) => made += 1,
                Err(refusal) => break refusal,
            }
            if made % 50 == 0 {
                studio.rig.step(0.0);
                assert_eq!(studio.shoot(), before);
            }
        };
        assert!(
            made > 15 && matches!(refusal, Error::Limit(_)),
            "{made}: {refusal}"
        );
        assert!(studio.rig.fx.spawn(effect, away()).is_err());
        assert!(studio.rig.fx.reserve(effect, 1).is_err());
        assert!(studio.rig.fx.reserve(effect, u32::MAX).is_err());
        studio.rig.step(0.0);
        assert_eq!(studio.shoot(), before);
        assert!(report(&studio).error.is_none(), "{:?}", report(&studio));
    }
}

#[test]
fn a_view_or_a_version_that_the_budget_cannot_draw_is_refused_until_instances_have_gone() {
    let mut studio = Studio::new(Lens::front(128, 128.0));
    set_budget(&mut studio, 8 * MIB);
    let id = studio.load(&grid(8192));
    let instances = [(); 7].map(|()| studio.start(id, Spawn::default()));
    let fx = &mut studio.rig.fx;
    // The pools take 1 MiB, and a list 5.
    let target = Target::new(TextureFormat::Rgba16Float);
    assert!(matches!(fx.add_view(target.clone()), Err(Error::Limit(_))));
    let doubled = effect(&grid(8192).replace("output = [", "output = [{ draw = 'quad' }, "));
    assert!(matches!(fx.reload(id, &doubled), Err(Error::Limit(_))));
    assert!(matches!(fx.reserve(id, 10), Err(Error::Limit(_))));
    fx.restart(instances[0]).unwrap();
    assert_eq!(lit_in_whole_frame(&mut studio), 8192);

    let fx = &mut studio.rig.fx;
    for instance in &instances[2..] {
        fx.kill(*instance).unwrap();
    }
    fx.trim().unwrap();
    fx.reload(id, &doubled).unwrap();
    fx.add_view(target).unwrap();
    assert_eq!(lit_in_whole_frame(&mut studio), 8192);
}
