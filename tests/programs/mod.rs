//! The `emberwake` program, as a user runs it.
