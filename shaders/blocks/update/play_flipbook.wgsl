/// Sets `tex_index` to play a flipbook at a steady rate, over and over.
/// context: update, output
/// - per_second = 24: Frames for each second of the particle's age
/// - start = 0: The frame at birth. A range starts each particle at another
fn play_flipbook(per_second: f32, start: f32) {
    tex_index = start + age * per_second;
}
