/// Half a turn, in radians.
const PI: f32 = 3.14159265358979;
