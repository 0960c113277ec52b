//! What controls answer with.

use crate::document::Edit;

/// The edits that one frame's controls ask for.
#[derive(Debug, Default)]
pub(crate) struct Form {
    pub edits: Vec<Edit>,
    /// Whether any of them may need new pipelines or buffers.
    pub is_costly: bool,
}

/// `text` as a TOML string.
pub(crate) fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}
