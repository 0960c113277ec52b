//! What a load does not have to build.

use emberwake_testkit::{Rig, effect};

use super::{expect_squares, first_picture, pipelines, square_at, studio};

#[test]
fn an_effect_that_was_just_unloaded_loads_again_without_building() {
    let (mut rig, mut canvas) = studio();
    let empty = pipelines(&rig);
    let id = rig.fx.load(&square_at(7)).unwrap();
    let loaded = pipelines(&rig);
    assert!(loaded > empty);
    rig.fx.unload(id).unwrap();
    let id = rig.fx.load(&square_at(7)).unwrap();
    expect_squares(&first_picture(&mut rig, &mut canvas, id), &canvas, &[7]);
    assert_eq!(pipelines(&rig), loaded);
}

#[test]
fn an_edit_rebuilds_only_the_kernels_that_run_what_changed() {
    let mut rig = Rig::default();
    let version = |[spawn, init, update]: [u32; 3]| {
        effect(&format!(
            "[[emitter]]\ncapacity = 10000\nspawn = ['spawn_count += {spawn}']\n\
             init = ['position.x = {init}']\nupdate = ['position.y += {update}']"
        ))
    };
    let id = rig.fx.load(&version([1, 1, 1])).unwrap();
    // The newborn are updated too, so two kernels run the update.
    for (numbers, rebuilt) in [([2, 1, 1], 1), ([2, 2, 1], 1), ([2, 2, 2], 2)] {
        let before = pipelines(&rig);
        rig.fx.reload(id, &version(numbers)).unwrap();
        assert_eq!(pipelines(&rig) - before, rebuilt, "{numbers:?}");
    }
}
