//! Reading, checking and compiling effects. These need no GPU.
