/// A whole turn, in radians.
const TAU: f32 = 6.28318530717959;
