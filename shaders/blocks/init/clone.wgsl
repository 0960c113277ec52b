// The compiler writes one assignment for each attribute, in place of a call.

/// Copies every attribute that the parent writes, `age` included, except `alive`,
/// `simulated_frame_fraction` and the read-only ones.
/// context: init
/// copies: written
fn clone() {}
