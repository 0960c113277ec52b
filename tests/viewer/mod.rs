//! The viewer: its panels, and its real window.
