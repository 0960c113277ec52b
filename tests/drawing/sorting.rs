//! The order in which things cover each other.

use emberwake::Spawn;
use emberwake::glam::{Vec3, vec3};
use emberwake_testkit::Lens;

use super::{Studio, emitter};

/// Quads two pixels wide, each of which overlaps the one that must be drawn just before it. So the
/// picture is right only if the whole order is. Every three share a depth, and lie far apart in the
/// pool.
const CHAIN: &str = r#"
[params]
count = { default = 0, type = "uint" }
[[emitter]]
name = "e"
capacity = 270000
spawn = [{ block = "burst", count = "f32(params.count)" }]
init = ["""
  let depths = (params.count + 2) / 3;
  let depth = (particle_id % depths) * 7919 % depths;
  let rank = 3 * depth + particle_id / depths;
  position = vec3f(f32(rank % 527) - 263, 263.5 - f32(rank / 527), f32(depth) / 1024 - 40);
  color = vec3f(f32(particle_id % 1024), f32(particle_id / 1024), 1);
"""]
output = [{ draw = "quad", blocks = ["size = 1; scale.x = 2"] }]
"#;

#[test]
fn the_order_is_that_of_a_stable_sort_at_every_size_where_the_kernels_change_gear() {
    let mut studio = Studio::new(Lens::front(528, 528.0));
    let effect = studio.load(CHAIN);
    for count in [
        0u32, 1, 255, 256, 257, 8191, 8192, 8193, 131_071, 131_073, 262_145,
    ] {
        let instance = studio.start(effect, Spawn::default().set("count", count));
        // The host sizes the dispatches by the count, once it has heard it.
        studio.rig.run(count % 2 * 3, 64.0);
        let picture = studio.shoot();
        let depths = count.div_ceil(3);
        let mut ids: Vec<u32> = (0..count).collect();
        ids.sort_by_key(|id| id % depths * 7919 % depths);
        let mut expected = vec![Vec3::ZERO; 528 * 528];
        for id in ids {
            let rank = (3 * (id % depths * 7919 % depths) + id / depths) as usize;
            expected[rank / 527 * 528 + rank % 527..][..2].fill(vec3(
                (id % 1024) as f32,
                (id / 1024) as f32,
                1.0,
            ));
        }
        assert!(
            picture
                .pixels
                .iter()
                .map(|pixel| pixel.truncate())
                .eq(expected),
            "{count} quads are out of order"
        );
        studio.rig.fx.kill(instance).unwrap();
    }
}

/// A half-transparent square.
fn veil(name: &str, init: &str, settings: &str) -> String {
    emitter(
        name,
        1,
        &format!("size = 32; alpha = 0.5; {init}"),
        settings,
    )
}

const RED: &str = "color = vec3f(1, 0, 0)";
const GREEN: &str = "color = vec3f(0, 1, 0)";
const BLUE: &str = "color = vec3f(0, 0, 1)";

#[test]
fn blended_quads_interleave_across_instances_emitters_and_effects_in_one_draw() {
    let mut studio = Studio::small();
    let behind = veil(
        "behind",
        &format!("{GREEN}; position.z = -2"),
        "draw = 'quad', sprite = 'disc'",
    );
    let first = studio.load(&(veil("red", RED, "draw = 'quad'") + &behind));
    let second = studio.load(&veil(
        "blue",
        "color = vec3f(0, 0, 0.5)",
        "draw = 'quad', blend = 'premultiplied', soft = 1",
    ));
    for (effect, z) in [(first, 3.0), (second, 2.0), (first, 0.0), (second, -1.0)] {
        studio.start(effect, Spawn::at(Vec3::Z * z));
    }
    let draws = studio.rig.fx.gpu().counters().draws;
    // From the front: red, blue, green, red, blue, green. Each shows half as much as the one
    // before.
    studio
        .shoot()
        .assert_color(32, 32, [0.5625, 0.140625, 0.28125]);
    assert_eq!(studio.rig.fx.gpu().counters().draws - draws, 1);
    studio.canvas.lens = Lens::orthographic(64, 64.0, Vec3::Z * -100.0, Vec3::ZERO, Vec3::Y);
    studio
        .shoot()
        .assert_color(32, 32, [0.140625, 0.5625, 0.28125]);
}

#[test]
fn quads_at_one_depth_keep_their_order_while_others_die() {
    let mut studio = Studio::small();
    let doomed = emitter(
        "doomed",
        600,
        "position = vec3f(24, 0, random(-1, 1)); size = 4; lifetime = random(0, 1)",
        "draw = 'quad'",
    );
    let effect = studio.load(
        &(veil("red", RED, "draw = 'quad'") + &doomed + &veil("blue", BLUE, "draw = 'quad'")),
    );
    studio.start(effect, Spawn::default());
    for _ in 0..8 {
        studio.shoot().assert_color(32, 32, [0.25, 0.0, 0.5]);
        studio.rig.step(0.14);
    }
}

#[test]
fn bias_layers_and_blend_modes_decide_what_covers_what() {
    let mut studio = Studio::small();
    let (red_on_top, blue_on_top) = ([0.5, 0.0, 0.25], [0.25, 0.0, 0.5]);
    let beam = "draw = 'beam', source_offset = [-9, 0, 0], target_offset = [9, 0, 0]";
    // Red comes first in the file, and is 5 units behind blue.
    for (red, blue, expected) in [
        (
            "draw = 'quad', sort_bias = 4.9",
            "draw = 'quad'",
            blue_on_top,
        ),
        (
            "draw = 'quad', sort_bias = 5.1",
            "draw = 'quad'",
            red_on_top,
        ),
        (
            "draw = 'quad', layer = 1",
            "draw = 'quad', sort_bias = 50",
            red_on_top,
        ),
        (
            "draw = 'quad', blend = 'add'",
            "draw = 'quad'",
            [0.5, 0.0, 0.5],
        ),
        (
            "draw = 'quad', blend = 'add', sorted = true",
            "draw = 'quad'",
            blue_on_top,
        ),
        (
            "draw = 'quad', blend = 'add'",
            "draw = 'quad', layer = 1",
            blue_on_top,
        ),
        (
            "draw = 'quad'",
            "draw = 'quad', blend = 'opaque', layer = 9",
            [0.5, 0.0, 0.5],
        ),
        ("draw = 'quad'", beam, blue_on_top),
        (beam, "draw = 'quad'", blue_on_top),
        (
            &format!("{beam}, sort_bias = 0.1"),
            "draw = 'quad'",
            red_on_top,
        ),
    ] {
        let effect = studio.load(
            &(veil("red", &format!("{RED}; position.z = -5"), red) + &veil("blue", BLUE, blue)),
        );
        println!("{red} and {blue}");
        studio
            .show(effect, Spawn::default())
            .assert_color(32, 32, expected);
    }
}

#[test]
fn outputs_that_are_drawn_one_by_one_still_sort_their_own_particles() {
    let mut studio = Studio::small();
    let pair = |name, x, settings| {
        let init = format!(
            "let id = f32(particle_id); size = 16; alpha = 0.5; \
             position = vec3f({x}, 0, -30 * id); color = vec3f(1 - id, 0, id)"
        );
        emitter(name, 2, &init, settings)
    };
    let text = pair("a", -20, "draw = 'quad', pixel = 'color.g = 0'")
        + &pair("b", 0, "draw = 'mesh', lit = false")
        + &pair("c", 20, "draw = 'quad'");
    let effect = studio.load(&text);
    let picture = studio.show(effect, Spawn::default());
    for x in [12, 33, 52] {
        picture.assert_color(x, 30, [0.5, 0.0, 0.25]);
    }
}
