//! Params and fields on their way to the GPU.

use emberwake::Spawn;
use emberwake::glam::Mat4;
use emberwake_testkit::{Rig, assert_near3};

use super::burst_of;

#[test]
fn every_type_reaches_a_particle_in_any_order_and_survives_storage() {
    let matrix = Mat4::from_cols_array(&std::array::from_fn(|index| index as f32 + 0.5));
    let mut values = vec![
        ("a", "0", 1.5.into()),
        ("b", "[0, 0, 0]", [2.0, 3.0, 4.0].into()),
        ("c", "[0, 0]", [5.0, 6.0].into()),
        ("d", "[0, 0, 0]", [7.0, 8.0, 9.0].into()),
        (
            "e",
            "[[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]",
            matrix.into(),
        ),
        ("f", "{ default = -2147483648, type = 'int' }", (-7).into()),
        ("g", "[0, 0, 0]", [10.0, 11.0, 12.0].into()),
        (
            "h",
            "{ default = 4294967295, type = 'uint' }",
            0x7fc0_0001_u32.into(),
        ),
        ("i", "false", true.into()),
        ("j", "'#ffffff80'", [13.0, 14.0, 15.0, 16.0].into()),
    ];
    let mut rig = Rig::default();
    // Fewer and fewer, in another order each time, so that each kind of value comes to straddle two
    // vectors.
    while values.len() > 2 {
        let declared: String = values
            .iter()
            .map(|(name, default, _)| format!("{name} = {default}\n"))
            .collect();
        let copies: String = values
            .iter()
            .map(|(name, ..)| format!("{name} = params.{name};"))
            .collect();
        let loaded = rig.load(&format!(
            "[params]\n{declared}[attributes]\n{declared}{}",
            burst_of(1, &format!("init = ['{copies}']"))
        ));
        let spawn = values
            .iter()
            .fold(Spawn::default(), |spawn, (name, _, value)| {
                spawn.set(name, *value)
            });
        let [_, instance] =
            [Spawn::default(), spawn].map(|spawn| rig.fx.spawn(loaded, spawn).unwrap());
        rig.run(2, 10.0);
        let particle = &rig.particles(instance)[0];
        for (name, _, value) in values.iter() {
            assert_eq!(particle.get(name), *value, "{name} of {}", values.len())
        }
        values.reverse();
        values.retain(|(name, ..)| {
            !["a", "f", "h", "i"].contains(name) || *name == "a" && copies.len() > 100
        });
        values.pop();
    }
}

#[test]
fn fields_take_colours_expressions_and_mixed_vectors() {
    let text = "[params]\ntint = '#ff8000'\nlift = 2\n".to_owned()
        + &burst_of(
            1,
            "init = ['color = params.tint']\nupdate = [{ block = 'gravity', acceleration = [1, \
             'params.lift * 2', [3, 3]] }]",
        );
    let (mut rig, instance) = Rig::playing(&text);
    rig.step(1.0);
    let particle = &rig.particles(instance)[0];
    assert_near3(particle.vec3("color"), [1.0, 0.215_86, 0.0], 1e-5);
    assert_near3(particle.vec3("velocity"), [1.0, 4.0, 3.0], 0.0);
}

#[test]
fn a_wrong_param_is_refused_and_changes_nothing() {
    let (mut rig, instance) = Rig::playing(
        &("[params]\ntint = [1, 2, 3]\n".to_owned()
            + &burst_of(1, "init = ['color = params.tint']")),
    );
    assert_eq!(
        rig.fx.set(instance, "Tint", 1).unwrap_err().to_string(),
        "unknown param `Tint`; did you mean `tint`?"
    );
    assert_eq!(
        rig.fx
            .set(instance, "tint", [1.0, 2.0])
            .unwrap_err()
            .to_string(),
        "`tint` takes a finite `vec3f`, not [1.0, 2.0]"
    );
    assert!(rig.fx.set(instance, "tint", [0.0, f32::NAN, 0.0]).is_err());
    rig.step(0.1);
    assert_near3(
        rig.particles(instance)[0].vec3("color"),
        [1.0, 2.0, 3.0],
        0.0,
    );
}
