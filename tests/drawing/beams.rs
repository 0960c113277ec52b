//! Beams and segment beams. Unless a test says otherwise they run from the origin to (1000, 0, 0),
//! 100 wide.

use emberwake::glam::{Quat, Vec3, vec3};
use emberwake::{Settings, Spawn};
use emberwake_testkit::{Lens, Picture, assert_near, png};

use super::{Studio, emitter, quad};

const TARGET: Vec3 = vec3(1000.0, 0.0, 0.0);
const MIDDLE: Vec3 = vec3(500.0, 0.0, 0.0);
const EYE: Vec3 = vec3(500.0, 300.0, 400.0);

fn aimed() -> Spawn {
    Spawn::default().target(TARGET)
}

fn from_the_eye() -> Lens {
    Lens::perspective([256, 128], 65.0, EYE, MIDDLE)
}

/// Five units to a pixel.
fn from_above() -> Lens {
    Lens::orthographic(256, 1280.0, MIDDLE + Vec3::Y * 2000.0, MIDDLE, Vec3::NEG_Z)
}

fn from_the_front() -> Lens {
    Lens::orthographic(256, 1280.0, MIDDLE + Vec3::Z * 2000.0, MIDDLE, Vec3::Y)
}

/// Red in the left half, and green in the top half.
fn halves() -> Vec<u8> {
    png(16, 16, |x, y| {
        [255 * u8::from(x < 8), 255 * u8::from(y < 8), 255, 255]
    })
}

/// The runs of red down the middle column, and of green along the middle row.
fn repeats(picture: &Picture) -> [usize; 2] {
    let runs = |values: Vec<f32>| {
        values
            .windows(2)
            .filter(|pair| pair[0] < 0.5 && pair[1] >= 0.5)
            .count()
    };
    let (width, height) = picture.size.into();
    [
        runs((0..height).map(|y| picture.at(width / 2, y).x).collect()),
        runs((0..width).map(|x| picture.at(x, height / 2).y).collect()),
    ]
}

#[test]
fn a_camera_facing_beam_is_as_wide_as_its_particle_across_the_view() {
    let mut studio = Studio::new(from_the_eye());
    let output = "draw = 'beam', mode = 0, texture = 't.png', birth_tiling_size = [50, 250]";
    let effect = studio.load_with(
        &emitter("e", 1, "size = 50; scale.x = 2; position.y = 70", output),
        &[("t.png", &halves())],
    );
    let picture = studio.show(effect, aimed());
    studio.expect(
        &picture,
        &[quad(MIDDLE, vec3(0.0, 0.8, -0.6) * 50.0, MIDDLE)],
    );
    assert_eq!(repeats(&picture), [2, 4]);

    // An orthographic view has no eye, so its direction serves.
    studio.canvas.lens = Lens {
        size: [256, 128].into(),
        ..Lens::orthographic(
            1,
            1600.0,
            vec3(500.0, 0.0, 2000.0) + Vec3::Y * 600.0,
            vec3(500.0, 600.0, 0.0),
            Vec3::Y,
        )
    };
    let picture = studio.show(effect, aimed());
    studio.expect(&picture, &[quad(MIDDLE, Vec3::Y * 50.0, MIDDLE)]);
}

#[test]
fn a_flat_beam_lies_on_the_ground_narrows_as_it_tilts_and_is_shifted_by_its_particle() {
    let mut studio = Studio::new(from_above());
    let output = "draw = 'beam', mode = 'flat', texture = 't.png', birth_tiling_size = [0, -5]";
    let text = emitter(
        "e",
        1,
        "size = 100; position = params.p; angle.x = params.roll",
        output,
    );
    let effect = studio.load_with(
        &(text + "[params]\np = [0, 0, 0]\nroll = 0"),
        &[("t.png", &halves())],
    );
    assert_eq!(repeats(&studio.show(effect, aimed())), [1, 1]);
    let tilted = vec3(500.0, 866.025, 0.0);
    let below = Lens::orthographic(256, 2000.0, vec3(700.0, -900.0, 1500.0), MIDDLE, Vec3::Y);
    for lens in [from_above(), below] {
        studio.canvas.lens = lens;
        for (spawn, target, across) in [
            (aimed(), TARGET, Vec3::Z),
            (aimed().target(tilted), tilted, Vec3::Z / 2.0),
            (
                aimed().set("p", [0.0, 2.0, 0.0]),
                TARGET,
                vec3(0.0, 2.0, 1.0),
            ),
            (aimed().set("roll", 30), TARGET, vec3(0.0, -0.5, 0.866025)),
        ] {
            let picture = studio.show(effect, spawn);
            studio.expect(&picture, &[quad(target / 2.0, across * 50.0, target / 2.0)]);
        }
        assert_eq!(
            studio
                .show(effect, aimed().target(Vec3::Y * 1000.0))
                .bounds(),
            None
        );
    }
}

fn both_kinds(settings: &str) -> [String; 2] {
    [
        emitter("e", 1, "size = 100", &format!("draw = 'beam', {settings}")),
        emitter(
            "e",
            5,
            "size = 100",
            &format!("draw = 'segment_beam', segments = 5, {settings}"),
        ),
    ]
}

#[test]
fn the_length_of_a_beam_picks_one_colour_for_all_of_it_as_it_stretches() {
    let mut studio = Studio::new(from_the_front());
    for text in both_kinds(
        "color_by_distance = [[500, 1, 0, 0, 1], [1200, 0, 0, 1, 0.5]], blend = 'premultiplied'",
    ) {
        let effect = studio.load(&text);
        let instance = studio.start(effect, aimed());
        for (length, expected) in [
            (300.0, [1.0, 0.0, 0.0, 1.0]),
            (850.0, [0.5, 0.0, 0.5, 0.75]),
            (2000.0, [0.0, 0.0, 1.0, 0.5]),
        ] {
            studio
                .rig
                .fx
                .set_target(instance, Vec3::X * length)
                .unwrap();
            let picture = studio.shoot();
            for x in [30, 85] {
                assert!(
                    picture.at(x, 128).abs_diff_eq(expected.into(), 2e-3),
                    "{} at {length}",
                    picture.at(x, 128)
                );
            }
        }
        studio.rig.fx.unload(effect).unwrap();
    }
}

#[test]
fn offsets_turn_with_the_instance_and_a_beam_with_no_length_or_seen_end_on_draws_nothing() {
    let mut studio = Studio::new(from_the_front());
    for text in
        both_kinds("source_offset = 'params.offset', target_offset = ['params.offset.x', 0, 0]")
    {
        let effect = studio.load(&(text + "[params]\noffset = [0, 0, 0]"));
        studio.canvas.lens = from_the_front();
        let turned = aimed()
            .rotation(Quat::from_rotation_z(90f32.to_radians()))
            .set("offset", [200.0, -100.0, 0.0]);
        let picture = studio.show(effect, turned);
        studio.expect(
            &picture,
            &[quad([550.0, 200.0, 0.0], Vec3::Y * 50.0, Vec3::X * 450.0)],
        );
        assert_eq!(studio.show(effect, Spawn::at(MIDDLE)).bounds(), None);
        assert_eq!(
            studio
                .show(effect, Spawn::at(MIDDLE).target(MIDDLE + Vec3::Z * 700.0))
                .bounds(),
            None
        );
        studio.canvas.lens =
            Lens::perspective([256, 256], 60.0, vec3(-300.0, -150.0, -90.0), Vec3::ZERO);
        assert_eq!(
            studio
                .show(effect, aimed().target(vec3(1000.0, 500.0, 300.0)))
                .bounds(),
            None
        );
    }
}

#[test]
fn tiling_is_fixed_at_birth_while_the_repeats_follow_the_length_and_the_texture_scrolls() {
    let mut studio = Studio::new(from_the_front());
    for text in both_kinds(
        "texture = 't.png', birth_tiling_size = [50, 'params.tile'], \
         scroll = 'vec2f(0, params.speed)'",
    ) {
        let effect = studio.load_with(
            &(text + "[params]\ntile = 250\nspeed = 0"),
            &[("t.png", &halves())],
        );
        let instance = studio.start(effect, aimed());
        studio.rig.fx.set(instance, "tile", 100).unwrap();
        studio.rig.step(31.0 / 64.0);
        let still = studio.shoot();
        assert_eq!(repeats(&still), [2, 4]);
        studio.rig.fx.set_target(instance, Vec3::X * 750.0).unwrap();
        assert_eq!(repeats(&studio.shoot()), [2, 3]);

        // Half a second at 0.4 repeats a second is 50 units, or 10 pixels, towards the target.
        studio.rig.fx.set(instance, "speed", 0.4).unwrap();
        let scrolled = studio.shoot();
        for x in 30..160 {
            assert_near(scrolled.at(x + 10, 128).y, still.at(x, 128).y.into(), 0.02);
        }
        studio.rig.fx.unload(effect).unwrap();
    }
}

#[test]
fn a_beam_can_join_the_ends_of_its_particle_in_world_space() {
    let mut studio = Studio::new(from_the_front());
    let init = "size = 100; position.y = 300 * f32(particle_id); \
        target_position = position + vec3f(400, 0, 0)";
    let effect = studio.load(&emitter("e", 2, init, "draw = 'beam', ends = 'particle'"));
    let instance = studio.start(
        effect,
        Spawn::at(Vec3::X * 100.0).target(Vec3::NEG_Y * 500.0),
    );
    studio.rig.fx.teleport(instance, TARGET).unwrap();
    let picture = studio.shoot();
    studio.expect(
        &picture,
        &[0.0, 300.0].map(|y| quad([300.0, y, 0.0], Vec3::Y * 50.0, Vec3::X * 200.0)),
    );
}

/// Ribs are red and blue in turn, so each is where its colour peaks. The one that `params.dead`
/// names dies at once.
fn ribs(segments: u32) -> String {
    format!(
        "[params]\ndead = -1\nlift = 0\n[[emitter]]\nname = 'e'\n\
         spawn = [{{ block = 'burst', count = {segments} }}, \
         {{ block = 'burst', count = 1, delay = 1 }}]\n\
         init = ['size = 100 + 40 * f32(particle_id % 5); \
         color = vec3f(f32(1 - particle_id % 2), 0, f32(particle_id % 2))']\n\
         update = ['alive = f32(particle_id) != params.dead; position.y = params.lift']\n\
         output = [{{ draw = 'segment_beam', segments = {segments} }}]"
    )
}

/// Fails unless the strip runs through ribs at these places, with these widths and this much red.
#[track_caller]
fn expect_ribs(studio: &Studio, picture: &Picture, y: f32, ribs: &[(f32, f32, f32)]) {
    let ends = |&(x, width, _): &(f32, f32, f32)| {
        [vec3(x, y + width / 2.0, 0.0), vec3(x, y - width / 2.0, 0.0)]
    };
    let segments: Vec<_> = ribs
        .windows(2)
        .map(|pair| {
            [
                ends(&pair[0])[0],
                ends(&pair[1])[0],
                ends(&pair[1])[1],
                ends(&pair[0])[1],
            ]
        })
        .collect();
    studio.expect(picture, &segments);
    for pair in ribs.windows(2) {
        for x in [pair[0].0 + 2.5, pair[0].0 + 102.5, pair[1].0 - 2.5] {
            let red =
                pair[0].2 + (pair[1].2 - pair[0].2) * (x - pair[0].0) / (pair[1].0 - pair[0].0);
            studio.expect_color(picture, [x, y, 0.0], [red, 0.0, 1.0 - red]);
        }
    }
}

#[test]
fn ribs_are_evenly_spaced_in_order_of_birth_and_a_dead_one_is_bridged_until_it_is_refilled() {
    let mut studio = Studio::new(from_the_front());
    let effect = studio.load(&ribs(5));
    let mut all = vec![
        (0.0, 100.0, 1.0),
        (250.0, 140.0, 0.0),
        (500.0, 180.0, 1.0),
        (750.0, 220.0, 0.0),
        (1000.0, 260.0, 1.0),
    ];
    let picture = studio.show(effect, aimed().set("lift", 200));
    expect_ribs(&studio, &picture, 200.0, &all);

    studio.start(effect, aimed().set("dead", 2));
    let picture = studio.shoot();
    expect_ribs(&studio, &picture, 0.0, &[all[0], all[1], all[3], all[4]]);
    studio.rig.step(1.0);
    all[2] = (500.0, 100.0, 0.0);
    let picture = studio.shoot();
    expect_ribs(&studio, &picture, 0.0, &all);
}

#[test]
fn the_quality_factor_cuts_the_ribs_and_fewer_than_two_draw_nothing() {
    let mut studio = Studio::new(from_the_front());
    studio
        .rig
        .fx
        .set_settings(Settings {
            quality: 0.5,
            ..Settings::default()
        })
        .unwrap();
    let [five, three, one] = [5, 3, 1].map(|segments| studio.load(&ribs(segments)));
    let picture = studio.show(five, aimed());
    expect_ribs(
        &studio,
        &picture,
        0.0,
        &[(0.0, 100.0, 1.0), (1000.0, 140.0, 0.0)],
    );
    assert_eq!(studio.show(three, aimed()).bounds(), None);
    assert_eq!(studio.show(one, aimed()).bounds(), None);
}

#[test]
fn the_tether_turns_from_red_to_blue_as_it_stretches_above_its_mark_on_the_ground() {
    let mut studio = Studio::new(Lens::perspective(
        [256, 128],
        45.0,
        [6.0, 4.0, 10.0],
        [6.0, 0.0, 0.0],
    ));
    let effect = studio.load(include_str!("../../assets/effects/tether.fx.toml"));
    studio.rig.fx.set_hidden("lightning", true);
    for (length, color) in [
        (4.0, vec3(4.0, 0.2, 0.2)),
        (8.5, vec3(2.1, 0.2, 2.1)),
        (13.0, vec3(0.2, 0.2, 4.0)),
    ] {
        let picture = studio.show(effect, Spawn::default().target(Vec3::X * length));
        let core = studio.canvas.lens.pixel([3.0, 1.0, 0.0]);
        let seen = picture.at(core.x as u32, core.y as u32).truncate();
        assert!(
            seen.max_element() > 0.5 && seen.normalize().abs_diff_eq(color.normalize(), 0.01),
            "{seen}"
        );
        studio.expect_color(&picture, [3.0, 0.0, 0.0], [0.2; 3]);
    }
}
