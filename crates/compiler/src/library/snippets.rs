//! Small pieces of WGSL that several parts of the compiler write.

use std::fmt::Display;

pub(crate) fn function(signature: &str, body: &str) -> String {
    format!("fn {signature} {{\n{body}}}\n\n")
}

/// One line of a struct.
pub(crate) fn member(name: &str, ty: &str) -> String {
    format!("    {name}: {ty},\n")
}

/// The member of a struct that would have none, which WGSL does not allow.
pub(crate) const FILLER_MEMBER: &str = "fx_unused";

/// A struct, and the one variable of it.
pub(crate) fn private_struct(ty: &str, variable: &str, members: &str) -> String {
    let filler = member(FILLER_MEMBER, "u32");
    let members = if members.is_empty() { &filler } else { members };
    format!("struct {ty} {{\n{members}}}\n\nvar<private> {variable}: {ty};\n\n")
}

/// A constant of type `u32`.
pub(crate) fn count(name: &str, value: impl Display) -> String {
    format!("const {name}: u32 = {value}u;\n")
}

/// A constant of type `bool`. The code behind a switch that is off folds away.
pub(crate) fn switch(name: &str, is_on: bool) -> String {
    format!("const {name}: bool = {is_on};\n")
}
