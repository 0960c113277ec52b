//! Restates in Rust the bindings of a WGSL file, and the declarations that it marks as shared.

/// The line that stands before a shared constant or function.
const MARK: &str = "// Shared with Rust.";

pub fn items(wgsl: &str) -> Result<String, String> {
    let mut code = String::new();
    let mut lines = wgsl.lines();
    while let Some(line) = lines.next() {
        if line.starts_with("@group(") {
            code += &binding(line).ok_or(format!("cannot read the binding `{line}`"))?;
        } else if line == MARK {
            // The mark covers all that follows it, up to the next blank line.
            for line in lines.by_ref().take_while(|line| !line.is_empty()) {
                code += &in_rust(line);
            }
        }
    }
    Ok(code)
}

/// Whole-number arithmetic and plain `f32` literals differ in the two languages only by a suffix.
fn in_rust(line: &str) -> String {
    if line.trim_start().starts_with("//") {
        return format!("{line}\n");
    }
    let mut code = String::from(match line.split(' ').next() {
        Some("const") => "pub ",
        Some("fn") => "#[allow(clippy::needless_return, clippy::manual_div_ceil)]\npub const ",
        _ => "",
    });
    let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
    for piece in line.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let is_unsigned =
            word.starts_with(|letter: char| letter.is_ascii_digit()) && word.ends_with('u');
        code += &if is_unsigned {
            piece.replace('u', "_u32")
        } else {
            piece.to_owned()
        };
    }
    code + "\n"
}

/// Reads a line such as `@group(0) @binding(4) var<storage, read_write> fx_bits: array<u32>;`.
fn binding(line: &str) -> Option<String> {
    let (number, rest) = line.split_once("@binding(")?.1.split_once(") ")?;
    let (head, ty) = rest.split_once(": ")?;
    let (space, name) = head.rsplit_once(' ')?;
    let kind = match space {
        "var<uniform>" => "Uniform",
        "var<storage>" => "Storage { read_only: true }",
        "var<storage, read_write>" => "Storage { read_only: false }",
        "var" => "Handle",
        _ => return None,
    };
    Some(format!(
        "/// `{name}: {ty}`\npub const {}: crate::Binding = \
         crate::Binding {{ name: {name:?}, number: {number}, space: crate::Space::{kind} }};\n",
        name.to_uppercase(),
    ))
}
