//! The handle of a view.

slotmap::new_key_type! {
    /// A view. After it is removed, calls with it return
    /// [`Error::Stale`](emberwake_sim::Error::Stale) or do nothing.
    pub struct ViewId;
}

impl ViewId {
    /// What the simulation knows its camera by.
    #[doc(hidden)]
    pub fn number(self) -> u64 {
        slotmap::Key::data(&self).as_ffi()
    }
}
