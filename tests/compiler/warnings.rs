//! What is allowed, but probably not meant, gets a warning. What is meant gets none.

use emberwake_testkit::errors;

use super::{assert_one_message, compiled, emitter};

/// Checks that each case gets its message, and still compiles.
#[track_caller]
fn assert_warns(cases: &[(&str, &str)]) {
    assert_one_message(cases);
    for (lines, _) in cases {
        compiled(&emitter(&lines.replace('§', "")));
    }
}

#[track_caller]
fn assert_silent(cases: &[&str]) {
    for lines in cases {
        assert_eq!(errors(&emitter(lines), &[]), [""; 0], "{lines}");
    }
}

#[test]
fn a_caret_is_no_power() {
    assert_warns(&[
        ("init = ['mass = 10 §^ 2']", "not a power"),
        ("init = ['mass = f32(particle_id§^2)']", "not a power"),
        (
            "init = [{ block = 'sphere', radius = 'f32(2§^seed)' }]",
            "not a power",
        ),
    ]);
    assert_silent(&["init = ['mass = f32((seed ^ 2u) ^ 0x9 ^ particle_id ^ 40503) // 2^3']"]);
}

#[test]
fn a_quotient_of_whole_numbers_is_no_fraction() {
    let said = "divides whole numbers";
    assert_warns(&[
        ("init = ['var n = 7; mass = f32(§360/n)']", said),
        (
            "init = ['let n = 7; let part = §1/n; mass = f32(part)']",
            said,
        ),
        ("init = ['const n = 7', 'mass = §2/n']", said),
        (
            "init = ['for (var i = 0; i < 4; i++) { mass += f32(§i / 4); }']",
            said,
        ),
    ]);
    assert_silent(&[
        "init = ['position = vec3f(f32(particle_id % 8), f32(particle_id / 8), 0)']",
        "init = ['mass = f32(particle_id / 8u)']",
        "init = ['let row = particle_id / 8; mass = f32(row)']",
        "init = ['const n = 4; mass = 8/n + 1.0/n']",
    ]);
}

#[test]
fn what_needs_a_lifetime_says_so() {
    let said = "`e` has no lifetime";
    let shrinks = "output = { draw = 'quad', blocks = { block = §'size_over_life' } }";
    let listens = "[[emitter]]\ncapacity = 1\nspawn = { block = §'on_death', emitter = 'e' }";
    assert_warns(&[
        (shrinks, said),
        (listens, said),
        ("update = { block = §'flipbook_over_life' }", said),
        (
            "update = { block = 'collide_plane', life_loss = §0.5 }",
            said,
        ),
        (
            "output = { draw = 'quad', pixel = 'alpha = §life_fraction()' }",
            said,
        ),
        ("update = 'size = age / §lifetime'", said),
    ]);
    assert_silent(&[
        &format!("update = 'lifetime = 2'\n{}", shrinks.replace('§', "")),
        &format!("update = 'alive = age < 1'\n{}", listens.replace('§', "")),
        "update = { block = 'collide_plane' }",
    ]);
}

#[test]
fn births_that_cannot_fit_say_so() {
    let rate = "spawn = { block = 'rate', per_second = §5 }";
    assert_warns(&[
        (
            "spawn = { block = 'burst', count = §10 }",
            "10 particles at once",
        ),
        (
            "spawn = { block = 'on_event', name = 'hit', count = §[40, 20] }",
            "20 particles",
        ),
        (
            &format!("{rate}\ninit = 'mass = 1; lifetime = 4'"),
            "20 particles",
        ),
        (
            &format!("{rate}\ninit = {{ block = 'set_lifetime', seconds = 3 }}"),
            "a capacity of 9",
        ),
    ]);
    let rate = rate.replace('§', "");
    assert_silent(&[
        "spawn = { block = 'burst', count = 9 }",
        &format!("{rate}\ninit = 'lifetime = 1.8'"),
        &format!("{rate}\ninit = 'lifetime = 4'\nupdate = 'alive = age < 1'"),
        &format!("{rate}\ninit = 'lifetime = 4'\nloop = {{ duration = 1, count = 1 }}"),
    ]);
}

#[test]
fn writes_that_fxc_refuses_say_so() {
    assert_warns(&[
        ("update = 'let i = seed % 3; §velocity[i] *= 0.9'", "FXC"),
        ("update = 'var m = mat3x3f(); §m[seed % 3].x = 1'", "FXC"),
        (
            "update = 'var i = 0; if age > 1 { i = 1; } §color[i] = 0'",
            "FXC",
        ),
        (
            "update = 'for (var i = 0u; i < seed % 3; i++) { §color[i] = 0; }'",
            "FXC",
        ),
    ]);
    assert_silent(&[
        "update = 'mass = velocity[seed % 3]; velocity[1] = 0'",
        "update = 'if alive { for (var i = 0; i < 3; i++) { velocity[i] *= 0.9; } }'",
        "update = 'var a: array<vec3f, 3>; a[seed % 3].x = 1; color = a[0]'",
    ]);
}
