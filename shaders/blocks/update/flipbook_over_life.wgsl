/// Sets `tex_index` to play a run of frames once in the particle's life. Each lasts equally long.
/// context: update, output
/// - frames = 16: How many frames are played. More than the flipbook has play it again
/// - start = 0: The first of them
/// require: frames >= 1
fn flipbook_over_life(frames: f32, start: f32) {
    // The last frame is held, so that it does not blend into the first.
    tex_index = start + min(life_fraction() * frames, frames - 1.0);
}
