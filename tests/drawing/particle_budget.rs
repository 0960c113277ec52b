//! The host's budget of particles.

use emberwake::Settings;
use emberwake_testkit::assert_near;

use super::Studio;
use super::detail::{STREAM, ahead};

fn set_budget(studio: &mut Studio, particle_budget: Option<u64>) {
    let settings = Settings {
        particle_budget,
        ..studio.rig.fx.settings().clone()
    };
    studio.rig.fx.set_settings(settings).unwrap();
}

#[test]
fn the_least_important_and_then_the_most_distant_give_way() {
    let mut studio = Studio::deep();
    let usual = studio.load(STREAM);
    let important = studio.load(&format!("detail.priority = 1\n{STREAM}"));
    set_budget(&mut studio, Some(400));
    let instances = [
        (usual, 30.0),
        (usual, 10.0),
        (usual, 20.0),
        (important, 900.0),
    ]
    .map(|(effect, distance)| studio.rig.fx.spawn(effect, ahead(distance)).unwrap());
    studio.play(64);
    let mut marginal = 0;
    for _ in 0..10 {
        studio.play(3);
        let [last, second, third, first] = instances.map(|instance| studio.alive(instance));
        assert_near(first, 160.0, 1.0);
        assert_near(second, 160.0, 1.0);
        assert!(third <= 81, "{third}");
        marginal += third + last;
    }
    assert!((400..=810).contains(&marginal), "{marginal}");
    assert_eq!(studio.rig.particles(instances[2]).counts.dropped, 0);

    set_budget(&mut studio, None);
    studio.play(20);
    assert_near(studio.alive(instances[0]), 160.0, 1.0);
}

#[test]
fn bursts_of_one_frame_are_cut_to_the_budget() {
    let mut studio = Studio::deep();
    let text = STREAM.replace("'rate', per_second = 640", "'burst', count = 256");
    let effect = studio.load(&text);
    set_budget(&mut studio, Some(600));
    studio.play(1);
    let spawn = |distance| studio.rig.fx.spawn(effect, ahead(distance)).unwrap();
    let instances = [40.0, 30.0, 20.0, 10.0].map(spawn);
    studio.play(1);
    assert_eq!(instances.map(|it| studio.alive(it)), [0, 88, 256, 256]);
}
