// The numbers of the bindings that the compiler declares, because their types or their count depend
// on the emitter.

// Shared with Rust.
/// The binding of `fx_constants`, in the pool's bind group.
const FX_CONSTANTS_BINDING: u32 = 2u;
/// The binding of an emitter's first 3D texture, in the bind group of its inputs.
const FX_FIRST_VOLUME_BINDING: u32 = 8u;
