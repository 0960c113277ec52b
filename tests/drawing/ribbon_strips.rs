//! One ribbon emitter draws many strips, and joins only the points of each.

use emberwake::Spawn;
use emberwake::glam::{Vec3, vec3};
use emberwake_testkit::{Lens, Picture, assert_near, png};

use super::{Studio, emitter, quad};

/// A ribbon that shows each point's index in red, and its fraction in green.
const TELLING: &str = "draw = 'ribbon', \
    blocks = ['size = 1; color = vec3f(f32(particle_index_in_strip), strip_fraction, 1)']";

/// Fails unless `strips` are all that is drawn. Each is a row of pixels, and the columns of its
/// points from the oldest on, which rise. A point lies at the top left of its pixel.
#[track_caller]
fn assert_strips(picture: &Picture, strips: &[(u32, Vec<u32>)]) {
    let mut lit = 0;
    for (row, columns) in strips {
        let last = columns.len() as f64 - 1.0;
        for (index, ends) in columns.windows(2).enumerate() {
            let along = index as f64 + 0.5 / f64::from(ends[1] - ends[0]);
            let pixel = picture.at(ends[0], *row);
            assert_near(pixel.x, along, 0.02 + along / 1000.0);
            assert_near(pixel.y, 1.0 - along / last, 2e-3);
            lit += ends[1] - ends[0];
        }
    }
    assert_eq!(picture.lit().count() as u32, lit);
}

#[test]
fn strips_that_follow_each_other_are_numbered_apart_round_the_ring_and_over_dead_points() {
    let mut studio = Studio::new(Lens::front(1024, 1024.0));
    // The first points are gone before the ring is full, and a gap of several words follows.
    let is_dead = |id: u32| id < 300 || id % 7 == 3 || (500..600).contains(&id);
    let text = format!(
        "[[emitter]]\nname = 'e'\ncapacity = 1000\n\
         spawn = [{{ block = 'rate', per_second = 64 }}]\n\
         init = ['position.x = f32(particle_id)']\n\
         update = ['let id = particle_id; alive = !(id < 300 || id % 7 == 3 || id / 100 == 5)']\n\
         output = [{{ {TELLING} }}]"
    );
    let effect = studio.load(&text);
    let instance = studio.rig.fx.spawn(effect, Spawn::default()).unwrap();
    let (mut born, mut strips) = (0, Vec::new());
    for (row, births) in (0..).zip([310, 2, 1, 5, 3, 32, 64, 700, 1, 31, 100]) {
        let start = vec3(-812.0, 511.5 - row as f32, 0.0);
        studio.rig.fx.teleport(instance, start).unwrap();
        studio.rig.step(f64::from(births) / 64.0);
        let living = (born..born + births).filter(|&id| !is_dead(id));
        strips.push((row, living.map(|id| id - 300).collect()));
        born += births;
    }
    assert_strips(&studio.shoot(), &strips);
}

#[test]
fn interleaved_strips_are_untangled_in_each_instance_whatever_their_number_and_length() {
    let mut studio = Studio::new(Lens::front(512, 512.0));
    // Strips 0 to `strips - 1` take turns in an order that changes from round to round.
    let text = format!(
        "[params]\nstrips = {{ default = 1, type = 'uint' }}\n\
         rounds = {{ default = 1, type = 'uint' }}\n\
         [[emitter]]\nname = 'e'\ncapacity = 40000\n\
         spawn = [{{ block = 'burst', count = 'f32(params.strips * params.rounds)' }}]\n\
         init = ['''let lap = particle_id / params.strips; \
         let lane = (particle_id + lap * lap) % params.strips; strip_id = lane * 65536; \
         position = vec3f(f32(lane / 128 * 4 + lap) - 256, 255.5 - f32(lane % 128), 0); \
         lifetime = select(9.0, 0.0, lap % 5 == 4)''']\n\
         output = [{{ {TELLING} }}]"
    );
    let effect = studio.load(&text);
    let mut expected = Vec::new();
    for (band, (strips, rounds)) in (0..).zip([(1, 500), (3, 11), (100, 400), (13000, 3)]) {
        let spawn = Spawn::at(Vec3::NEG_Y * 128.0 * band as f32);
        studio.start(effect, spawn.set("strips", strips).set("rounds", rounds));
        for lane in 0..strips {
            let laps = (0..rounds).filter(|lap: &u32| lap % 5 != 4);
            let columns = laps.map(|lap| lane / 128 * 4 + lap).collect();
            expected.push((128 * band + lane % 128, columns));
        }
    }
    let picture = studio.shoot();
    assert_strips(&picture, &expected);
    assert_eq!(studio.shoot(), picture);
}

#[test]
fn each_parent_has_a_ribbon_of_its_own() {
    let mut studio = Studio::small();
    let parents = "[[emitter]]\nname = 'sleds'\ncapacity = 3\n\
        spawn = [{ block = 'burst', count = 3 }]\n\
        init = ['position = vec3f(-20, 10 * f32(particle_id), 0); velocity.x = 41']\n\
        [[emitter]]\nname = 'tracks'\ncapacity = 64\n\
        spawn = [{ block = 'over_distance', emitter = 'sleds', per_unit = 0.25 }]\n\
        init = ['position = source.position; size = 2']\noutput = [{ draw = 'ribbon' }]";
    let effect = studio.load(parents);
    studio.rig.fx.spawn(effect, Spawn::default()).unwrap();
    studio.rig.run(8, 8.0);
    let picture = studio.shoot();
    let track = |y| quad([2.0, y, 0.0], Vec3::X * 18.0, Vec3::Y);
    studio.expect(&picture, &[0.0, 10.0, 20.0].map(track));
}

#[test]
fn each_strip_is_tiled_from_its_own_head() {
    let mut studio = Studio::new(Lens::front(256, 256.0));
    let image = png(8, 32, |_, y| [255 * u8::from(y < 16), 255, 0, 255]);
    let init = "strip_id = particle_id % 3; size = 4; \
        position = vec3f(f32(particle_id / 3) + 5 * f32(strip_id), 10 * f32(strip_id), 0)";
    let output = "draw = 'ribbon', texture = 't.png', birth_tiling_size = [0, 24]";
    let effect = studio.load_with(&emitter("e", 300, init, output), &[("t.png", &image)]);
    let picture = studio.show(effect, Spawn::default());
    for strip in 0..3 {
        for from_head in (6..99).step_by(12) {
            let (x, y) = (128 + 99 + 5 * strip - from_head, 128 - 10 * strip);
            picture.assert_color(x, y, [f32::from(from_head % 24 < 12), 1.0, 0.0]);
        }
    }
}
