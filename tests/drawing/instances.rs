//! Many instances, and what drawing them costs.

use emberwake::glam::{Vec3, vec3};
use emberwake::{Counters, Settings, Spawn};
use emberwake_testkit::{Canvas, Lens, Rig, TestDevice, effect};

use super::{Studio, emitter};

/// One of each primitive, each lighting its own pixel in a row of seven.
fn every_primitive() -> String {
    let dot = |x: u32| format!("size = 1; position.x = {x}.5");
    let ends = |x: u32| {
        format!(
            "source_offset = [{x}, 0, 0], target_offset = [{}, 0, 0]",
            x + 1
        )
    };
    emitter("quad", 1, &dot(0), "draw = 'quad'")
        + &emitter("mesh", 1, &dot(1), "draw = 'mesh'")
        + &emitter(
            "line",
            1,
            "size = 1; position.x = 2; target_position.x = 3",
            "draw = 'line', blend = 'add'",
        )
        + &emitter(
            "beam",
            1,
            "size = 1",
            &format!("draw = 'beam', {}", ends(3)),
        )
        + &emitter(
            "ribs",
            3,
            "size = 1",
            &format!("draw = 'segment_beam', segments = 3, {}", ends(4)),
        )
        + &emitter(
            "ribbon",
            2,
            "size = 1; position.x = 5 + f32(particle_id)",
            "draw = 'ribbon'",
        )
        + &emitter(
            "trail",
            1,
            "size = 1; position.x = 6",
            "draw = 'trail', seconds = 9, points = 2",
        )
        + "space = 'local'\nupdate = ['position.x = 7']\n"
}

fn counted(studio: &mut Studio, work: impl FnOnce(&mut Studio)) -> Counters {
    let before = studio.rig.fx.gpu().counters();
    work(studio);
    let after = studio.rig.fx.gpu().counters();
    Counters {
        dispatches: after.dispatches - before.dispatches,
        draws: after.draws - before.draws,
        pipelines: after.pipelines - before.pipelines,
        allocations: after.allocations - before.allocations,
        uploaded_bytes: after.uploaded_bytes - before.uploaded_bytes,
    }
}

#[test]
fn every_instance_of_every_primitive_is_drawn_in_as_many_calls_as_one_and_no_pipeline_is_built() {
    let mut studio = Studio::new(Lens::front(256, 256.0));
    studio.rig.fx.set_fast_paths(emberwake::FastPaths {
        sums: false,
        ..Default::default()
    });
    let effect = studio.load(&every_primitive());
    let pipelines = studio.rig.fx.gpu().counters().pipelines;
    let (mut placed, mut costs) = (0, Vec::new());
    for count in [1, 63, 64, 65, 255, 256, 257, 1025, 5000] {
        for index in placed..count {
            studio
                .rig
                .fx
                .spawn(
                    effect,
                    Spawn::at(vec3(
                        (index % 32 * 8) as f32 - 128.0,
                        127.5 - (index / 32) as f32,
                        0.0,
                    )),
                )
                .unwrap();
        }
        placed = count;
        studio.rig.step(1.0 / 64.0);
        let Counters {
            dispatches, draws, ..
        } = counted(&mut studio, |studio| {
            let picture = studio.shoot();
            assert_eq!(picture.lit().count(), 7 * count);
            assert!(picture.lit().all(|pixel| pixel.x % 8.0 < 7.0
                && (pixel.y as usize * 32 + pixel.x as usize / 8) < count));
        });
        costs.push((dispatches, draws));
    }
    assert!(
        costs.iter().all(|cost| *cost == (costs[0].0, 7)),
        "{costs:?}"
    );
    assert_eq!(studio.rig.fx.gpu().counters().pipelines, pipelines);

    studio.rig.run(4, 64.0);
    studio.shoot();
    let steady = counted(&mut studio, |studio| drop(studio.shoot()));
    assert_eq!((steady.allocations, steady.uploaded_bytes), (0, 0));
}

#[test]
fn nothing_is_drawn_or_dispatched_without_particles_and_a_reused_row_starts_blank() {
    let mut studio = Studio::small();
    let expect_idle = |studio: &mut Studio| {
        assert_eq!(
            counted(studio, |studio| assert_eq!(studio.shoot().bounds(), None)).dispatches,
            0
        );
    };
    expect_idle(&mut studio);
    let effect = studio.load(&emitter("e", 100, "size = 8", "draw = 'quad'"));
    expect_idle(&mut studio);
    let first = studio.start(effect, Spawn::default());
    studio.rig.fx.set_hidden("e", true);
    expect_idle(&mut studio);
    studio.rig.fx.set_hidden("e", false);
    assert!(studio.shoot().bounds().is_some());
    studio.rig.fx.kill(first).unwrap();
    studio.rig.fx.spawn(effect, Spawn::default()).unwrap();
    assert_eq!(studio.shoot().bounds(), None);
    studio.rig.fx.unload(effect).unwrap();
    expect_idle(&mut studio);
}

#[test]
fn changing_a_setting_builds_no_pipeline_and_a_view_can_come_after_its_effects() {
    let text = |x: f32, soft: f32| {
        let output = format!(
            "draw = 'beam', soft = {soft}, source_offset = [{x}, 0, 0], scroll = {x}, \
             color_by_distance = [[0, {x}, 0, 0, 1]]"
        );
        emitter("e", 1, "size = 8", &output)
    };
    let mut rig = Rig::default();
    let id = rig.fx.load(&effect(&text(4.0, 0.0))).unwrap();
    rig.fx.spawn(id, Spawn::default()).unwrap();
    rig.step(0.1);
    let canvas = Canvas::new(&mut rig, Lens::front(64, 64.0));
    assert_eq!(canvas.shoot(&mut rig).bounds(), Some([32, 28, 36, 36]));
    let pipelines = rig.fx.gpu().counters().pipelines;
    rig.fx.reload(id, &effect(&text(9.0, 2.0))).unwrap();
    let picture = canvas.shoot(&mut rig);
    assert_eq!(
        (picture.bounds(), picture.at(34, 32).x),
        (Some([32, 28, 41, 36]), 9.0)
    );
    assert_eq!(rig.fx.gpu().counters().pipelines, pipelines);
}

#[test]
fn a_child_effect_is_drawn_with_its_parent() {
    let mut studio = Studio::small();
    let child = emitter("child", 1, "size = 4", "draw = 'quad'");
    let parent = "[[emitter]]\nname = 'e'\ncapacity = 1\nparticle_scale = [2, 3, 1]\n\
        children = [{ effect = 'c.fx.toml' }]";
    let effect = studio.load_with(parent, &[("c.fx.toml", child.as_bytes())]);
    assert_eq!(
        studio.show(effect, Spawn::at(Vec3::X * 10.0)).bounds(),
        Some([38, 26, 46, 38])
    );
}

/// A pixel for each particle, row by row, at 16 bytes a slot.
fn grid(capacity: u32) -> String {
    let init = "position = vec3f(f32(particle_id % 128) - 63.5, 63.5 - f32(particle_id / 128), 0)";
    emitter("e", capacity, init, "draw = 'quad', blocks = ['size = 1']")
}

#[test]
fn a_burst_into_a_nearly_empty_pool_is_drawn_whole_in_its_first_frame() {
    let mut studio = Studio::new(Lens::front(128, 128.0));
    let late = "{ block = 'burst', count = 10 }, { block = 'burst', count = 16374, delay = 1 }";
    let effect = studio.load(&grid(20000).replace("{ block = 'burst', count = 20000 }", late));
    studio.start(effect, Spawn::default());
    studio.rig.run(5, 64.0);
    assert_eq!(studio.shoot().lit().count(), 10);
    studio.rig.step(1.0);
    assert_eq!(studio.shoot().lit().count(), 16384);
}

#[test]
fn every_primitive_looks_the_same_at_the_adapters_own_alignment_and_with_either_sharing_of_work() {
    let setups = [(false, false), (true, false), (false, true)];
    let lit = setups.map(|(has_own_limits, is_software)| {
        let gpu = TestDevice::with_limits(|own| {
            if has_own_limits {
                own
            } else {
                Default::default()
            }
        });
        let mut rig = Rig::new(
            gpu,
            Settings {
                tune_for_software: Some(is_software),
                ..Settings::default()
            },
        );
        let mut studio = Studio {
            canvas: Canvas::new(&mut rig, Lens::front(64, 64.0)),
            rig,
        };
        let effect = studio.load(&every_primitive());
        for row in [0.5, 2.5, 4.5] {
            studio
                .rig
                .fx
                .spawn(effect, Spawn::at([0.0, row, 0.0]))
                .unwrap();
        }
        studio.rig.step(1.0 / 64.0);
        studio.shoot().lit().collect::<Vec<_>>()
    });
    assert_eq!(lit[0].len(), 21);
    assert!(lit[1] == lit[0] && lit[2] == lit[0]);
}

#[test]
fn between_fixed_steps_no_primitive_shows_a_particle_before_its_birth() {
    let settings = Settings {
        fixed_step: Some(1.0),
        ..Settings::default()
    };
    let mut rig = Rig::new(emberwake_testkit::device(), settings);
    let canvas = Canvas::new(&mut rig, Lens::front(64, 64.0));
    let late = every_primitive()
        .replace("block = 'burst',", "block = 'burst', delay = 0.5,")
        .replace("init = ['", "init = ['velocity.z = 1', '")
        .replace(
            "output = [{",
            "output = [{ blocks = ['color.r = 1 + position.z; alive = true'],",
        );
    let effect = rig.load(&late);
    rig.fx.spawn(effect, Spawn::at([0.0, 0.5, 0.0])).unwrap();
    // The picture is a step behind: first at 0.25 s, and then at 1 s.
    rig.step(1.25);
    assert_eq!(canvas.shoot(&mut rig).bounds(), None);
    rig.step(0.75);
    assert_eq!(canvas.shoot(&mut rig).lit().count(), 7);
}
