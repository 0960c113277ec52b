//! What a load does not have to build.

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
