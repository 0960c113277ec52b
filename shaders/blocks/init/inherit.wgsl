/// A field that lists attributes.
struct AttributeNames {
    unused: u32,
}

// The compiler writes one assignment for each name, in place of a call.

/// Copies attributes from the parent particle or the host's event.
/// context: init
/// copies: listed
/// - attributes = ["position"]: The attributes to copy
fn inherit(attributes: AttributeNames) {}
