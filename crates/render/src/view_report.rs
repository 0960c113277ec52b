//! What a view tells the host of its last frame.

use emberwake_sim::Error;

/// How a view's last `prepare` went. Trouble is also logged when it begins.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ViewReport {
    /// Why some or all of its picture is missing, such as a camera that is not finite or a memory
    /// budget that is spent.
    pub error: Option<Error>,
    /// The shapes that were in view but found no room in its list. Only the GPU can count them, so
    /// until it has finished the frame this is the count of an earlier one.
    pub overflow: u32,
    /// The instances that are not drawn, because the list has no room for their capacity.
    pub left_out: u32,
    /// Whether small additive quads are being splatted: summed by a kernel, and not rasterised.
    pub is_summing: bool,
}

impl ViewReport {
    /// The same with a count of `overflow`, and an error if anything is missing.
    pub(crate) fn with_overflow(&self, overflow: u32) -> Self {
        let missing = match (self.left_out, overflow) {
            (0, 0) => None,
            (0, shapes) => Some(format!("{shapes} shapes")),
            (instances, _) => Some(format!("{instances} instances")),
        };
        let lack_of_room = missing.map(|missing| {
            Error::Limit(format!(
                "{missing} found no room in a view's list, and were not drawn; if this lasts, \
                 raise the device's `max_storage_buffer_binding_size` and `max_buffer_size`"
            ))
        });
        Self {
            error: self.error.clone().or(lack_of_room),
            overflow,
            ..*self
        }
    }
}
