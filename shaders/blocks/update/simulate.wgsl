/// Moves the particle through the rest of the step now. Nothing moves it again in this step.
/// context: update
fn simulate() {
    fx_integrate_velocity();
    simulated_frame_fraction = 1.0;
}
