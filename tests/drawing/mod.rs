//! What views draw, against positions and colours worked out from the effect and the camera.

mod look;
