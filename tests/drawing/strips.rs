//! Ribbons and trails.

use emberwake::Spawn;
use emberwake::glam::{Vec2, Vec3, vec3};
use emberwake_testkit::{Lens, assert_near, png};

use super::{Studio, emitter, quad};

#[test]
fn a_bent_ribbon_has_no_gap_or_overlap_and_a_hairpin_has_no_spike() {
    let mut studio = Studio::new(Lens::front(128, 128.0));
    let circle = "let turn = radians(15.0) * f32(particle_id); \
        position = 40 * vec3f(cos(turn), sin(turn), 0); size = 16; alpha = 0.5";
    let effect = studio.load(&emitter("e", 24, circle, "draw = 'ribbon'"));
    let picture = studio.show(effect, Spawn::default());
    for (x, y) in (0..128).flat_map(|x| (0..128).map(move |y| (x, y))) {
        let point = Vec2::new(x as f32 - 63.5, 63.5 - y as f32);
        let radius = point.length();
        let degrees = point.to_angle().to_degrees().rem_euclid(360.0);
        let value = picture.at(x, y).x;
        assert!(value == 0.0 || value == 0.5, "({x}, {y}) is drawn twice");
        assert!(
            value == 0.5 || !((32.5..47.5).contains(&radius) && (3.0..342.0).contains(&degrees)),
            "({x}, {y}) is a hole"
        );
        assert!(value == 0.0 || (31.0..49.0).contains(&radius));
    }

    let hairpin = "position = vec3f(select(-40.0, 40.0, particle_id == 1), \
        params.gap * f32(particle_id), 0); size = 8";
    let effect = studio.load(&(emitter("e", 3, hairpin, "draw = 'ribbon'") + "[params]\ngap = 0"));
    for gap in [0.0, 1.0, 20.0] {
        let [left, _, right, _] = studio
            .show(effect, Spawn::default().set("gap", gap))
            .bounds()
            .unwrap();
        assert!(
            left >= 22 && (104..=106).contains(&right),
            "{left} to {right} with a gap of {gap}"
        );
    }
}

/// A point for each 1/16 s, 4 units apart along X.
const RING: &str = r#"
[params]
dead = -1
[[emitter]]
name = "e"
capacity = 40
spawn = [{ block = "rate", per_second = 16 }]
init = ["position.x = 4 * f32(particle_id); size = 4; lifetime = 1.99"]
update = ["alive = f32(particle_id) != params.dead"]
output = [{ draw = "ribbon", blocks = [
  "color = vec3f(f32(particle_index_in_strip), strip_fraction, 1)",
] }]
"#;

#[test]
fn a_ribbon_joins_its_points_in_order_of_birth_round_its_ring_and_over_dead_ones() {
    let mut studio = Studio::new(Lens::front(256, 256.0));
    let effect = studio.load(RING);
    let instance = studio
        .rig
        .fx
        .spawn(effect, Spawn::at(vec3(-150.0, 100.0, 0.0)))
        .unwrap();
    let x_of = |id: f32| 4.0 * id - 150.0;
    studio.rig.run(56, 16.0);
    // Points 24 to 55 are alive, in slots 24 to 39 and then 0 to 15.
    for (dead, points) in [(-1, 32.0), (30, 31.0)] {
        studio.rig.fx.set(instance, "dead", dead).unwrap();
        studio.rig.step(1e-3);
        let picture = studio.shoot();
        studio.expect(
            &picture,
            &[quad(
                [x_of(39.5), 100.0, 0.0],
                Vec3::X * 62.0,
                Vec3::Y * 2.0,
            )],
        );
        for id in [33.125, 39.625, 50.125] {
            let index = id - 24.0 - (32.0 - points);
            let pixel = picture.at((x_of(id) + 128.0) as u32, 28);
            assert_near(pixel.x, index.into(), 0.02);
            assert_near(pixel.y, (1.0 - index / (points - 1.0)).into(), 2e-3);
        }
    }
}

const COMET: &str = "velocity.x = 64; size = 4; lifetime = 1";

#[test]
fn a_trail_covers_its_last_seconds_at_any_frame_rate_and_runs_out_after_death() {
    let mut studio = Studio::new(Lens::front(256, 256.0));
    let effect = studio.load(&emitter(
        "e",
        1,
        COMET,
        "draw = 'trail', seconds = 0.5, points = 6, blocks = ['color.r = strip_fraction']",
    ));
    for fps in [8.0, 64.0] {
        let instance = studio
            .rig
            .fx
            .spawn(effect, Spawn::at(vec3(50.0, 100.0, 0.0)))
            .unwrap();
        assert_eq!(studio.shoot().bounds(), None);
        let mut now = 0.0;
        for (time, tail, head) in [
            (0.125, 0, 8),
            (0.5, 0, 32),
            (0.875, 24, 56),
            (1.25, 48, 64),
            (1.5, 0, 0),
        ] {
            studio.rig.run(((time - now) * fps) as u32, fps);
            now = time;
            let picture = studio.shoot();
            assert_eq!(
                picture.bounds(),
                (head > 0).then_some([178 + tail, 26, 178 + head, 30]),
                "{time} s at {fps} Hz"
            );
            if head > 0 {
                picture.assert_color(
                    178 + tail + 2,
                    28,
                    [1.0 - 2.5 / (head - tail) as f32, 1.0, 1.0],
                );
            }
        }
        studio.rig.fx.restart(instance).unwrap();
        assert_eq!(studio.shoot().bounds(), None);
        studio.rig.fx.kill(instance).unwrap();
    }
}

#[test]
fn width_and_colour_follow_their_curves_along_a_strip_whose_ribs_can_lie_along_an_axis() {
    let mut studio = Studio::new(Lens::front(128, 128.0));
    let blocks = "blocks = ['size = 20; axis_x = vec3f(3, 4, 0)', \
        { block = 'width_along_strip', curve = [[0, 1], [1, 0.5]] }, \
        { block = 'color_along_strip', gradient = [[0, 1, 0, 0, 1], [1, 0, 0, 1, 1]] }]";
    let trail = emitter(
        "e",
        1,
        COMET,
        &format!("draw = 'trail', seconds = 0.75, {blocks}"),
    );
    let ribbon = emitter(
        "e",
        5,
        "position.x = 12 * f32(particle_id)",
        &format!("draw = 'ribbon', {blocks}"),
    );
    for text in [trail, ribbon] {
        let effect = studio.load(&text);
        studio.rig.fx.spawn(effect, Spawn::default()).unwrap();
        studio.rig.step(0.75);
        let picture = studio.shoot();
        let (head, rib) = (Vec3::X * 48.0, vec3(3.0, 4.0, 0.0));
        studio.expect(&picture, &[[rib, head + 2.0 * rib, head - 2.0 * rib, -rib]]);
        assert!(
            picture
                .at(64 + 12, 64)
                .truncate()
                .abs_diff_eq(vec3(0.27, 0.0, 0.73), 0.02)
        );
        studio.rig.fx.unload(effect).unwrap();
    }
}

#[test]
fn a_strips_texture_is_stretched_or_else_tiled_by_distance_from_its_head() {
    let mut studio = Studio::new(Lens::front(256, 256.0));
    let image = png(8, 32, |_, y| [255 * u8::from(y < 16), 255, 0, 255]);
    let output =
        |draw| format!("draw = {draw}, texture = 't.png', birth_tiling_size = [0, 'params.tile']");
    // Both end at x = 96, with points that are not evenly spaced.
    let ribbon = emitter(
        "e",
        97,
        "position.x = pow(f32(particle_id), 2) / 96; size = 8",
        &output("'ribbon'"),
    );
    let trail = emitter(
        "e",
        1,
        "size = 8",
        &output("'trail', seconds = 1, points = 5"),
    ) + "update = ['position.x = 96 * time * time']";
    for text in [ribbon, trail] {
        let effect = studio.load_with(&(text + "\n[params]\ntile = 0"), &[("t.png", &image)]);
        for tile in [0, 24] {
            let instance = studio
                .rig
                .fx
                .spawn(effect, Spawn::default().set("tile", tile))
                .unwrap();
            studio.rig.run(4, 4.0);
            let picture = studio.shoot();
            for x in (6..96).step_by(12) {
                // A stretched texture's middle is at the middle point, which is a quarter of the
                // way along.
                let is_red = if tile == 0 {
                    x > 24
                } else {
                    (96 - x) % 24 < 12
                };
                picture.assert_color(128 + x, 128, [f32::from(is_red), 1.0, 0.0]);
            }
            studio.rig.fx.kill(instance).unwrap();
        }
    }
}

#[test]
fn a_thousand_strips_keep_to_their_lanes_through_deaths_and_removals() {
    let mut studio = Studio::new(Lens::front(512, 512.0));
    let strip = |name, x, rate, output| {
        format!(
            "[[emitter]]\nname = '{name}'\ncapacity = 6\n\
             spawn = [{{ block = 'rate', per_second = {rate} }}]\n\
             init = ['position.x = {x}; velocity.x = 40; size = 1; \
             lifetime = random(0.2, 0.6)']\noutput = [{{ draw = {output} }}]\n"
        )
    };
    let effect = studio.load(
        &(strip("trails", 0, 8, "'trail', seconds = 0.2, points = 4")
            + &strip("ribbons", 32, 24, "'ribbon'")),
    );
    // Lanes are 64 by 4 pixels, and a strip lies in the second row of its half of one.
    let lane = |index: usize| {
        Spawn::at(vec3(
            (index % 8) as f32 * 64.0 - 254.0,
            254.5 - (index / 8) as f32 * 4.0,
            0.0,
        ))
    };
    let mut instances: Vec<_> = (0..1000)
        .map(|index| studio.rig.fx.spawn(effect, lane(index)).unwrap())
        .collect();
    for round in 0..4 {
        studio.rig.run(5, 16.0);
        let picture = studio.shoot();
        assert!(picture.lit().count() > 10_000);
        assert!(
            picture
                .lit()
                .all(|pixel| pixel.y % 4.0 == 1.5 && (2.0..27.0).contains(&(pixel.x % 32.0)))
        );
        // New instances take the freed rows in another order.
        let replaced = (round..1000).step_by(7);
        for index in replaced.clone() {
            studio.rig.fx.kill(instances[index]).unwrap();
        }
        for index in replaced.rev() {
            instances[index] = studio.rig.fx.spawn(effect, lane(index)).unwrap();
        }
    }
}
