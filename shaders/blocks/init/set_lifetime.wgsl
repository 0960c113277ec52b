/// Sets `lifetime`, so that the particle ages and dies.
/// context: init
/// - seconds = 1: How long it lives
/// require: seconds >= 0
fn set_lifetime(seconds: f32) {
    lifetime = seconds;
}
