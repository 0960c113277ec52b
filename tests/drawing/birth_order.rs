//! At equal depth the younger particle covers the older one, whichever slots they have.

use emberwake::Spawn;
use emberwake::wgpu::{CompareFunction, TextureFormat};
use emberwake_testkit::{Canvas, Lens, Picture};

use super::{Studio, emitter};

const BIRTHS: u32 = 240;

/// A row of overlapping bars, three pixels wide, whose red is their id plus 1. Every third soon
/// dies and leaves its slot to a later one. Each `params.tie` of them share a depth, behind those
/// before.
fn bars(output: &str) -> String {
    format!(
        "[params]\ntie = {{ default = 1000, type = 'uint' }}\n\
         [[emitter]]\nname = 'e'\ncapacity = {BIRTHS}\nloop = {{ duration = 1, count = 1 }}\n\
         spawn = [{{ block = 'rate', per_second = {BIRTHS} }}]\n\
         init = ['''position = vec3f(f32(particle_id) - 126.5, 0, -f32(particle_id / params.tie)); \
         target_position = position + vec3f(0, 2, 0); size = 3; color.r = f32(particle_id + 1); \
         lifetime = select(9.0, 0.1, particle_id % 3 == 0)''']\n\
         output = [{{ {output} }}]\n"
    )
}

fn lens() -> Lens {
    Lens::orthographic(
        256,
        256.0,
        [0.0, 0.0, 500.0].into(),
        Default::default(),
        [0.0, 1.0, 0.0].into(),
    )
}

#[track_caller]
fn assert_youngest_on_top(picture: &Picture, tie: u32, what: &str) {
    for x in 1..BIRTHS {
        let over = (x.saturating_sub(2)..=x).filter(|id| id % 3 != 0);
        let top = over.max_by_key(|id| (std::cmp::Reverse(id / tie), *id));
        let shown = picture.at(x, 127).x - 1.0;
        assert_eq!(
            Some(shown.round() as u32),
            top,
            "{what}, ties of {tie}, column {x}"
        );
    }
}

fn play(studio: &mut Studio, text: &str, ties: &[u32]) {
    let effect = studio.load(text);
    for &tie in ties {
        let instance = studio.start(effect, Spawn::default().set("tie", tie));
        studio.rig.run(14, 10.0);
        assert_youngest_on_top(&studio.shoot(), tie, text);
        studio.rig.fx.kill(instance).unwrap();
    }
}

#[test]
fn blended_shapes_are_sorted_by_depth_and_then_by_birth_in_ties_of_any_length() {
    let mut studio = Studio::new(lens());
    for output in [
        "draw = 'quad'",
        "draw = 'line', blend = 'premultiplied'",
        "draw = 'beam', ends = 'particle'",
        "draw = 'mesh', lit = false, blocks = ['scale.z = 0.1']",
    ] {
        // Two thirds of each live on: 4, 16, 18 and all.
        play(&mut studio, &bars(output), &[6, 24, 27, 1000]);
    }
}

const TRAIL: &str = "draw = 'trail', seconds = 0.1, points = 3, \
    blocks = ['position.y = 2 * strip_fraction']";

#[test]
fn the_younger_of_two_opaque_shapes_or_trails_covers_under_any_depth_test() {
    let mut studio = Studio::new(lens());
    play(&mut studio, &bars(TRAIL), &[1000]);
    for test in [
        None,
        Some(CompareFunction::Less),
        Some(CompareFunction::LessEqual),
    ] {
        let depth = test.map(|test| (test, 1.0));
        let format = TextureFormat::Rgba16Float;
        studio.rig.fx.remove_view(studio.canvas.view).unwrap();
        studio.canvas = Canvas::with(&mut studio.rig, lens(), format, 1, depth, |target| target);
        for output in ["draw = 'quad'", TRAIL] {
            play(
                &mut studio,
                &bars(&format!("{output}, blend = 'opaque'")),
                &[1000],
            );
        }
    }
}

#[test]
fn at_one_depth_a_later_output_covers_an_earlier_one_however_young_that_is() {
    for blend in ["alpha", "opaque"] {
        let mut studio = Studio::new(lens());
        let output = format!("draw = 'quad', blend = '{blend}'");
        let lid = emitter(
            "lid",
            1,
            "size = 20; color = vec3f(0, 0, 1); lifetime = 9",
            &output,
        );
        let effect = studio.load(&(bars(&output) + &lid));
        studio.start(effect, Spawn::default());
        studio.rig.run(14, 10.0);
        let picture = studio.shoot();
        for x in 118..138 {
            picture.assert_color(x, 127, [0.0, 0.0, 1.0]);
        }
        picture.assert_color(200, 127, [201.0, 1.0, 1.0]);
    }
}

#[test]
fn a_ribbon_that_crosses_itself_has_its_younger_part_on_top() {
    let mut studio = Studio::small();
    let init = "let corners = array(vec2f(-20, 0), vec2f(20, 0), vec2f(0, 20), vec2f(0, -20)); \
        position = vec3f(corners[particle_id], 0); size = 4; color.r = f32(particle_id / 2)";
    let effect = studio.load(&emitter("e", 4, init, "draw = 'ribbon'"));
    let picture = studio.show(effect, Spawn::default());
    picture.assert_color(20, 32, [0.0, 1.0, 1.0]);
    picture.assert_color(32, 32, [1.0; 3]);
}

#[test]
fn particles_that_have_no_lifetime_but_can_be_killed_are_drawn_in_order_of_birth_too() {
    let text = bars("draw = 'quad'").replace(
        "lifetime = select(9.0, 0.1, particle_id % 3 == 0)",
        "mass = f32(particle_id % 3)",
    );
    let killing = "update = ['alive = mass > 0.5 || time < spawn_time + 0.1']";
    play(&mut Studio::new(lens()), &(text + killing), &[1000]);
}
