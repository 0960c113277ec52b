//! The `[preview]` table.

use crate::table::{Key, Kind, Reader, keys};

keys! {
    pub(crate) KEYS:
    /// Where the camera stands.
    EYE = Key::new("eye", Kind::Vector(3));
    /// The point that the camera looks at.
    LOOK_AT = Key::new("look_at", Kind::Vector(3));
    /// The instance's target, where beams end.
    TARGET = Key::new("target", Kind::Vector(3));
    /// Seconds to simulate for a still picture.
    TIME = Key::new("time", Kind::NumberIn(0.0, 3600.0));
}

/// How the viewer and `render` show an effect. The engine ignores it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Preview {
    /// Where the camera stands.
    pub eye: Option<[f32; 3]>,
    /// The point that the camera looks at.
    pub look_at: Option<[f32; 3]>,
    /// The instance's target.
    pub target: Option<[f32; 3]>,
    /// Seconds to simulate for a still picture.
    pub time: Option<f64>,
}

impl Preview {
    pub(crate) fn read(reader: &mut Reader<'_, '_>) -> Self {
        Self {
            eye: reader.optional(EYE),
            look_at: reader.optional(LOOK_AT),
            target: reader.optional(TARGET),
            time: reader.optional(TIME),
        }
    }
}
