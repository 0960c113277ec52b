//! Attributes from curves and gradients, and flipbook playback.

use emberwake::Spawn;
use emberwake_testkit::{assert_near, assert_near3};

use super::{Bench, assert_share};

#[test]
fn curves_and_gradients_drive_any_attribute_by_life_or_speed() {
    let keys = "init = ['lifetime = 2', 'velocity = vec3f(3, 4, 0)']
    update = [
      { block = 'curve_over_life', attribute = 'size', curve = [[0, 0], [0.5, 8], [1, 0]] },
      { block = 'curve_over_speed', attribute = 'scale.y', curve = [[0, 1], [10, 3]] },
      'color = vec3f(2)',
      'alpha = 0.5',
      { block = 'gradient_over_life', attribute = 'color', gradient = [[0, 1, 0, 0, 1], [1, 0, \
      0, 1, 0]], combine = 'multiply' },
      { block = 'gradient_over_speed', attribute = 'pivot', gradient = [[0, 0, 0, 0], [20, 4, 8, \
      12]] },
    ]";
    // The sixth update sees the age of 0.5 s that five have made.
    let p = &Bench::burst("", 1, keys).run(Spawn::default(), 0.6, 10.0)[0];
    assert_near(p.number("size"), 4.0, 1e-5);
    assert_near3(p.vec3("scale"), [1.0, 2.0, 1.0], 1e-5);
    assert_near3(p.vec3("color"), [1.5, 0.0, 0.5], 1e-5);
    assert_near(p.number("alpha"), 0.375, 1e-5);
    assert_near3(p.vec3("pivot"), [1.0, 2.0, 3.0], 1e-5);
}

#[test]
fn a_random_place_on_a_curve_is_a_particles_own_for_life() {
    let keys = "init = [{ block = 'from_gradient', attribute = 'color', gradient = [[0, 1, 0, \
        0], [1, 0, 1, 0]] }]
    update = [
      { block = 'from_curve', attribute = 'size', curve = [[0, 1], [0.8, 1], [0.8, 5], [1, 5]] },
      { block = 'from_curve', attribute = 'mass' },
    ]";
    let mut bench = Bench::burst("", 5000, keys);
    let (young, old) = (
        bench.born(Spawn::default()),
        bench.run(Spawn::default(), 0.5, 10.0),
    );
    assert_eq!(young, old);
    assert_share(&old, 0.2, |p| p.number("size") == 5.0);
    assert_share(&old, 0.1, |p| {
        p.number("size") == 5.0 && p.number("mass") < 0.5
    });
    assert_share(&old, 0.3, |p| p.vec3("color").x < 0.3);
    assert_share(&old, 1.0, |p| {
        (p.vec3("color").element_sum() - 1.0).abs() < 1e-6
    });
}

#[test]
fn a_flipbook_plays_by_age_or_once_in_a_life() {
    let keys = "init = ['lifetime = 2']
    update = [
      { block = 'play_flipbook', per_second = 10, start = 3 },
      'size = tex_index',
      { block = 'flipbook_over_life', frames = 4, start = 8 },
    ]";
    let mut bench = Bench::burst("", 1, keys);
    let early = &bench.run(Spawn::default(), 0.6, 10.0)[0];
    assert_near(early.number("size"), 8.0, 1e-4);
    assert_near(early.number("tex_index"), 9.0, 1e-4);
    assert_near(
        bench.run(Spawn::default(), 1.9, 10.0)[0].number("tex_index"),
        11.0,
        0.0,
    );
}
