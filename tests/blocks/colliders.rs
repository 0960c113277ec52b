//! Swept hits on each shape, at several frame rates.

use emberwake::Spawn;
use emberwake::glam::{Quat, Vec3, vec3};
use emberwake_testkit::{assert_near, assert_near3, errors};

use super::{Bench, RATES, assert_share, at, burst, set, shot, thrown};

/// Fails unless a particle is at `end` with the velocity `out` after 0.1 s, at each frame rate.
#[track_caller]
fn assert_flight(
    bench: &mut Bench,
    spawn: Spawn,
    end: impl Into<Vec3> + Copy,
    out: impl Into<Vec3> + Copy,
) {
    for fps in RATES {
        let p = &bench.run(spawn.clone(), 0.1, fps)[0];
        assert_near3(at(p), end, 5e-3);
        assert_near3(p.vec3("velocity"), out, 5e-2);
    }
}

#[test]
fn a_bounce_uses_the_rest_of_the_frame() {
    let mut bench = thrown(
        "{ block = 'collide_plane', point = [0, 0, 0], normal = 'params.n', bounce = 'params.a' }",
    );
    let fall = || shot([0.0, 1.0, 0.0], [0.0, -200.0, 0.0]);
    assert_flight(&mut bench, fall(), [0.0, 19.0, 0.0], [0.0, 200.0, 0.0]);
    assert_flight(
        &mut bench,
        fall().set("a", 0.5),
        [0.0, 9.5, 0.0],
        [0.0, 100.0, 0.0],
    );
    assert_flight(&mut bench, fall().set("a", 0.0), Vec3::ZERO, Vec3::ZERO);
    assert_flight(
        &mut bench,
        fall().set("n", [5.0, 5.0, 0.0]),
        [19.0, 0.0, 0.0],
        [200.0, 0.0, 0.0],
    );
    assert_flight(
        &mut bench,
        fall().set("n", Vec3::ZERO),
        [0.0, 19.0, 0.0],
        [0.0, 200.0, 0.0],
    );
    // One that starts behind the plane is put on it.
    assert_flight(
        &mut bench,
        shot([0.0, -5.0, 0.0], [10.0, 20.0, 0.0]),
        [1.0, 2.0, 0.0],
        [10.0, 20.0, 0.0],
    );
}

#[test]
fn a_collision_can_be_written_by_hand_or_called_from_wgsl() {
    let recipe = "'''if hit_plane(vec3f(), vec3f(0, 1, 0)) {
        let saved = simulated_frame_fraction;
        simulated_frame_fraction = 1 - hit_frame_fraction;
        simulate();
        simulated_frame_fraction = saved + hit_frame_fraction;
        velocity = reflect(velocity, hit_normal);
    }'''";
    for update in [recipe, "'collide_plane(vec3f(), vec3f(0, 1, 0), 1.0, 0.0)'"] {
        let fall = shot([0.0, 1.0, 0.0], [0.0, -200.0, 0.0]);
        assert_flight(
            &mut thrown(update),
            fall,
            [0.0, 19.0, 0.0],
            [0.0, 200.0, 0.0],
        );
    }
}

#[test]
fn a_test_gives_the_hit_and_moves_nothing() {
    let copy = "'size = select(-1.0, hit_frame_fraction, has_hit)', 'pivot = hit_position'";
    for test in [
        "'hit_sphere(vec3f(7, 0, 0), 2.0, false)'",
        "'hit_box(vec3f(), vec3f(10), vec3f(), true)'",
        "'hit_capsule(vec3f(6, -1, 0), vec3f(6, 1, 0), 1.0, false)'",
        "{ block = 'collide_sdf', distance = '5 - point.x', response = 'test' }",
    ] {
        let mut bench = thrown(&format!("{test}, {copy}"));
        let p = &bench.run(shot(Vec3::ZERO, [200.0, 0.0, 0.0]), 0.1, 10.0)[0];
        assert_near(p.number("size"), 0.25, 1e-5);
        assert_near3(p.vec3("pivot"), [5.0, 0.0, 0.0], 1e-4);
        assert_near3(p.vec3("hit_normal"), -Vec3::X, 1e-3);
        assert_near3(at(p), [20.0, 0.0, 0.0], 1e-5);
        assert_eq!(
            bench.run(shot(Vec3::ZERO, [20.0, 0.0, 0.0]), 0.1, 10.0)[0].number("size"),
            -1.0
        );
    }
}

#[test]
fn round_solids_reflect_about_their_normals() {
    for shape in [
        "'collide_sphere', radius = 0.4",
        "'collide_capsule', radius = 0.4, start = [0, 0, -3], end = [0, 0, 2]",
        "'collide_capsule', radius = 0.4, start = [0, 0, 0], end = [0, -2, 0]",
        "'collide_capsule', radius = 0.4, start = [0, 0, 0], end = [0, 0, 0]",
        "'collide_sdf', distance = 'length(point) - 0.4'",
    ] {
        let mut bench = thrown(&format!(
            "{{ block = {shape}, bounce = 1, particle_radius = 0.1 }}"
        ));
        // It meets the surface at (0.3, 0.4) after half the time, where the normal is (0.6, 0.8).
        let out = vec3(38.4, 11.2, 0.0);
        assert_flight(
            &mut bench,
            shot([0.3, 2.4, 0.0], [0.0, -40.0, 0.0]),
            vec3(0.3, 0.4, 0.0) + 0.05 * out,
            out,
        );
        assert_flight(
            &mut bench,
            shot([0.51, 9.0, 0.0], [0.0, -200.0, 0.0]),
            [0.51, -11.0, 0.0],
            [0.0, -200.0, 0.0],
        );
        assert_flight(
            &mut bench,
            shot([0.1, 0.0, 0.0], Vec3::ZERO),
            [0.5, 0.0, 0.0],
            Vec3::ZERO,
        );
        assert_near(
            at(&bench.born(shot(Vec3::ZERO, Vec3::ZERO))[0]).length(),
            0.5,
            1e-3,
        );
    }
}

#[test]
fn a_turned_box_reflects_even_with_no_thickness() {
    let mut bench = thrown(
        "{ block = 'collide_box', size = 'vec3f(4, params.a, 4)', rotation = [0, 0, 30], \
         bounce = 1 }",
    );
    let turn = Quat::from_rotation_z(30f32.to_radians());
    for (thickness, start, velocity, end, out) in [
        (
            1.0,
            vec3(-1.0, 1.5, 0.0),
            vec3(100.0, -200.0, 0.0),
            vec3(9.0, 19.5, 0.0),
            vec3(100.0, 200.0, 0.0),
        ),
        (
            0.0,
            vec3(0.0, -1.0, 0.0),
            vec3(0.0, 200.0, 0.0),
            vec3(0.0, -19.0, 0.0),
            vec3(0.0, -200.0, 0.0),
        ),
        (
            1.0,
            vec3(0.0, 0.0, 5.0),
            vec3(0.0, 0.0, -50.0),
            vec3(0.0, 0.0, 4.0),
            vec3(0.0, 0.0, 50.0),
        ),
        (
            1.0,
            vec3(2.1, 1.0, 0.0),
            vec3(0.0, -20.0, 0.0),
            vec3(2.1, -1.0, 0.0),
            vec3(0.0, -20.0, 0.0),
        ),
        (
            1.0,
            vec3(1.0, -0.3, 0.0),
            Vec3::ZERO,
            vec3(1.0, -0.5, 0.0),
            Vec3::ZERO,
        ),
    ] {
        assert_flight(
            &mut bench,
            shot(turn * start, turn * velocity).set("a", thickness),
            turn * end,
            turn * out,
        );
    }
}

#[test]
fn hollow_shapes_bounce_a_particle_many_times_in_one_step() {
    // Each is 2 wide along X, so a path of 8.5 from the middle ends at 0.5, on its way out again.
    for shape in [
        "'collide_sphere'",
        "'collide_box', size = [2, 3, 4]",
        "'collide_capsule', radius = 1, start = [0, -1, 0], end = [0, 1, 0]",
        "'collide_capsule', radius = 0.5, start = [-0.5, 0, 0], end = [0.5, 0, 0]",
    ] {
        let mut bench = thrown(&format!(
            "{{ block = {shape}, side = 'Inside', bounce = 1 }}"
        ));
        assert_flight(
            &mut bench,
            shot(Vec3::ZERO, [85.0, 0.0, 0.0]),
            [0.5, 0.0, 0.0],
            [85.0, 0.0, 0.0],
        );
        assert_flight(
            &mut bench,
            shot([7.0, 0.0, 0.0], Vec3::ZERO),
            Vec3::X,
            Vec3::ZERO,
        );
        // With more bounces than turns it stops at a wall.
        let trapped = &bench.run(shot(Vec3::ZERO, [1e4, 0.0, 0.0]), 0.1, 10.0)[0];
        assert_near(at(trapped).x.abs(), 1.0, 1e-4);
        assert_near(trapped.vec3("velocity").length(), 1e4, 1.0);
    }
}

#[test]
fn the_earliest_hit_comes_first_whatever_the_order_of_the_blocks() {
    let mut bench = thrown(
        "{ block = 'collide_plane', bounce = 1 }, { block = 'collide_plane', normal = [1, 0, 0], \
         bounce = 1 },
         { block = 'collide_box', center = [20, 1, 0], size = [4, 0, 4], bounce = 1 }",
    );
    assert_flight(
        &mut bench,
        shot([1.0, 2.0, 0.0], [-100.0, -100.0, 0.0]),
        [9.0, 8.0, 0.0],
        [100.0, 100.0, 0.0],
    );
    assert_flight(
        &mut bench,
        shot([1.0, 1.0, 0.0], [-100.0, -100.0, 0.0]),
        [9.0, 9.0, 0.0],
        [100.0, 100.0, 0.0],
    );
    assert_flight(
        &mut bench,
        shot([20.0, 2.0, 0.0], [0.0, -100.0, 0.0]),
        [20.0, 10.0, 0.0],
        [0.0, 100.0, 0.0],
    );
}

#[test]
fn grip_takes_a_part_of_the_speed_along_the_surface_and_friction_spares_a_bounce() {
    let mut bench = thrown("{ block = 'collide_plane', bounce = 1, grip = 0.25, friction = 50 }");
    assert_flight(
        &mut bench,
        shot([0.0, 1.0, 0.0], [40.0, -20.0, 0.0]),
        [3.5, 1.0, 0.0],
        [30.0, 20.0, 0.0],
    );
}

#[test]
fn a_rough_surface_scatters_and_keeps_the_speed() {
    let keys = "init = ['position.y = 0.05', 'velocity.y = -10']
        update = [{ block = 'collide_plane', bounce = 0.5, roughness = 'params.a' }]";
    let mut bench = Bench::burst("[params]\na = 1.0", 5000, keys);
    let rough = bench.born(Spawn::default());
    assert_share(&rough, 1.0, |p| {
        (p.vec3("velocity").length() - 5.0).abs() < 1e-3 && at(p).y >= 0.0
    });
    // As light from a matt surface: a quarter leaves more than 60 degrees from the normal.
    assert_share(&rough, 0.25, |p| p.vec3("velocity").y < 2.5);
    assert_share(&rough, 0.25, |p| at(p).x > 0.0 && at(p).z > 0.0);
    assert_share(&bench.born(set("a", 0.1)), 1.0, |p| {
        (4.9..5.001).contains(&p.vec3("velocity").y)
    });
}

#[test]
fn a_collider_that_the_host_moves_pushes_and_strikes() {
    let mut bench = thrown(
        "{ block = 'collide_sphere', center = 'params.n', bounce = 1, \
         collider_velocity = 'vec3f(params.a, 0, 0)' }",
    );
    for fps in RATES {
        // The sphere's front reaches the particle at 0.05 s. Struck, it leaves at twice the
        // sphere's speed.
        for (told_speed, end) in [(20.0, 4.0), (0.0, 3.0)]
            .into_iter()
            .filter(|(told, _)| *told > 0.0 || fps > 20.0)
        {
            let instance = bench.start(shot([2.0, 0.0, 0.0], Vec3::ZERO).set("a", told_speed));
            for frame in 1..=(fps / 10.0) as u32 {
                bench
                    .rig
                    .fx
                    .set(instance, "n", Vec3::X * 20.0 * frame as f32 / fps as f32)
                    .unwrap();
                bench.rig.step(1.0 / fps);
            }
            assert_near3(at(&bench.rig.particles(instance)[0]), [end, 0.0, 0.0], 1e-3);
        }
    }
}

#[test]
fn a_users_block_can_be_a_collider() {
    let own = b"/// context: update\n/// kind: collider\n\
        fn wall(x: f32, bounce: f32) { collide_plane(vec3f(x, 0, 0), vec3f(-1, 0, 0), bounce, \
        0.0); }";
    let keys = "init = ['velocity.x = 100']
        update = [{ block = 'collide_plane', normal = [1, 0, 0], bounce = 1 }, { block = 'wall', \
        x = 4.5, bounce = 1, particle_radius = 0.5 }]";
    let effect = emberwake_testkit::effect_with_files(
        &burst("use = 'own.wgsl'", 1, keys),
        &[("own.wgsl", own)],
    );
    let mut rig = emberwake_testkit::Rig::default();
    let effect = rig
        .fx
        .load_keeping(&effect, emberwake::Keep::Written)
        .unwrap();
    assert_flight(
        &mut Bench { rig, effect },
        Spawn::default(),
        [2.0, 0.0, 0.0],
        [100.0, 0.0, 0.0],
    );
}

#[test]
fn mistakes_in_colliders_are_reported_at_their_lines() {
    let said = |keys: &str| errors(&burst("", 1, keys), &[]).join("\n");
    for (keys, place, message) in [
        (
            "update = [{ block = 'collide_plane', bounce = -1 }]",
            "6:47",
            "`bounce` must be >= 0",
        ),
        (
            "update = [{ block = 'collide_plane', response = 'kil' }]",
            "6:49",
            "did you mean `kill`",
        ),
        (
            "update = [{ block = 'collide_sphere', inside = true }]",
            "6:39",
            "did you mean `side`",
        ),
        (
            "update = [{ block = 'collide_sdf', distance = 'length(poimt)' }]",
            "6:55",
            "unknown name `poimt`",
        ),
        (
            "update = [{ block = 'collide_sdf', distance = 'point' }]",
            "6:",
            "f32",
        ),
        (
            "init = [{ block = 'collide_plane' }]",
            "6:19",
            "it belongs in `update`",
        ),
        (
            "init = ['hit_plane(vec3f(), vec3f(1))']",
            "6:10",
            "not available in `init`",
        ),
        (
            &format!("update = [{}]", "{ block = 'collide_plane' },".repeat(33)),
            "6:",
            "the limit of 32",
        ),
    ] {
        let said = said(keys);
        assert!(
            said.starts_with(&format!("test.fx.toml:{place}")) && said.contains(message),
            "{said}"
        );
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}
