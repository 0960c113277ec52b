//! The generational handles that the host holds.

slotmap::new_key_type! {
    /// A loaded effect. After it is unloaded, calls with it return `Error::Stale`.
    pub struct EffectId;
    /// An instance of an effect. After it is gone, calls with it return `Error::Stale`.
    pub struct InstanceId;
}
