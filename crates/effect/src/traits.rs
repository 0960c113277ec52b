//! The traits of primitives. Keys name them to say where they apply.

bitflags::bitflags! {
    /// What sets a primitive apart, for the reader and the renderer.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Traits: u32 {
        /// A quad that shows its picture exactly once. It can be cut to the picture's outline, and
        /// drawn in one call with other such outputs.
        const PLAIN_QUAD = 1;
        /// A rib widens where the strip bends, so that the segments keep their width.
        const MITRED_JOINTS = 1 << 1;
        /// A flat shape is lit as a cylinder along its length, and not as a sphere.
        const CYLINDER_NORMALS = 1 << 2;
        /// A rib does not know its distance along the strip, so a tiled strip is measured once its
        /// ribs are in order.
        const MEASURED_LENGTH = 1 << 3;
        /// It runs from a source to a target.
        const TWO_ENDS = 1 << 4;
        /// Its texture can repeat and scroll.
        const TILED = 1 << 5;
        /// The host's light shades it unless the effect says otherwise.
        const LIT = 1 << 6;
    }
}
