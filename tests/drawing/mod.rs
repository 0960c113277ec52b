//! The renderer, on the real shaders.
