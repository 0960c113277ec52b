//! What each primitive needs of a particle.

use emberwake_effect::Output;
use emberwake_effect::output::Draw;

/// The attributes that an output's primitive reads once its blocks have run.
pub(crate) fn drawn_attributes(output: &Output) -> Vec<&'static str> {
    let mut drawn: Vec<&str> = vec![
        "position",
        "size",
        "scale",
        "pivot",
        "angle",
        "axis_x",
        "axis_y",
        "axis_z",
        "color",
        "alpha",
        "tex_index",
    ];
    drawn.extend((output.draw == Draw::Line).then_some("target_position"));
    drawn
}
