//! What the unit tests share.

use crate::diagnostic::Diagnostics;
use crate::node::Node;
use crate::source::Source;

/// One TOML value.
pub fn node(text: &str) -> Node {
    Node::parse_value(&Source::new("test", text)).expect("tests write valid TOML")
}

/// The message of each diagnostic.
pub fn messages(report: &Diagnostics) -> Vec<&str> {
    report.iter().map(|found| found.message.as_str()).collect()
}
