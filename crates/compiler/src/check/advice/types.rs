//! Values of the wrong type, and types as the manual spells them.

use emberwake_effect::Diagnostic;
use naga::common::wgsl::TypeContext;
use naga::{Module, Scalar, TypeInner, VectorSize};

/// A value of the user's.
pub struct Typed<'a> {
    /// As [`respelled`] gives it.
    pub ty: String,
    pub written: &'a str,
}

impl Typed<'_> {
    fn is_vector(&self) -> bool {
        self.ty.starts_with("vec")
    }

    /// What the user wrote, where that is short enough to repeat.
    fn quoted(&self) -> &str {
        let is_plain = !self.written.contains(['\n', ';']) && !self.written.contains("fx_");
        if is_plain && (1..=40).contains(&self.written.len()) {
            self.written
        } else {
            ".."
        }
    }
}

/// naga's `text`, with each type as the manual spells it. naga has two spellings of its own, and
/// names for the types of literals that no author has met.
pub fn respelled(text: &str) -> String {
    const SIZES: [VectorSize; 3] = [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad];
    let mut names = Vec::new();
    for (scalar, alone, suffix) in [
        (Scalar::F32, "f32", "f"),
        (Scalar::I32, "i32", "i"),
        (Scalar::U32, "u32", "u"),
        (Scalar::BOOL, "bool", "<bool>"),
        (Scalar::ABSTRACT_FLOAT, "f32", "f"),
        (Scalar::ABSTRACT_INT, "i32", "i"),
    ] {
        for size in SIZES {
            let count = size as u8;
            let vector = TypeInner::Vector { size, scalar };
            names.push((vector, format!("vec{count}{suffix}")));
            for rows in SIZES.into_iter().filter(|_| suffix == "f") {
                let matrix = TypeInner::Matrix {
                    columns: size,
                    rows,
                    scalar,
                };
                names.push((matrix, format!("mat{count}x{}f", rows as u8)));
            }
        }
        names.push((TypeInner::Scalar(scalar), alone.into()));
    }
    let module = Module::default();
    let mut text = text.to_owned();
    for (ty, name) in names {
        text = text.replace(&format!("{ty:?}"), &name);
        let mut wgsl = String::new();
        if module.to_ctx().write_type_inner(&ty, &mut wgsl).is_ok() {
            text = text.replace(&wgsl, &name);
        }
    }
    text
}

/// The error for `found` where an `expected` is needed. `target` is the variable that it is for.
pub fn mismatch(expected: &str, found: &Typed<'_>, target: Option<&str>) -> Diagnostic {
    let value = found.quoted();
    let is_widened = expected.starts_with("vec") && !found.is_vector();
    let help = match target {
        Some(name @ ("angle" | "angular_velocity")) if is_widened => Some(format!(
            "it has an angle for each axis: to turn a quad in its own plane, assign to `{name}.z`"
        )),
        Some(name) if is_widened && name != "color" && name != "scale" => Some(format!(
            "assign to one channel, such as `{name}.y`, or write `{expected}({value})` for all"
        )),
        Some("color") if found.ty == "vec4f" => {
            Some("assign its `.rgb` to `color`, and its `.a` to `alpha`".into())
        }
        _ => conversion(expected, found),
    };
    Diagnostic {
        help,
        ..Diagnostic::unplaced(format!("expected `{expected}`, found `{}`", found.ty))
    }
}

/// The error for two values that `subject`, such as "`pow`", needs to be of one type.
pub fn unlike(subject: &str, first: &Typed<'_>, second: &Typed<'_>) -> Diagnostic {
    let rank = |value: &Typed<'_>| (value.is_vector(), value.ty.contains('f'));
    let help = if rank(first) >= rank(second) {
        conversion(&first.ty, second)
    } else {
        conversion(&second.ty, first)
    };
    let message = format!(
        "{subject} cannot combine `{}` and `{}`",
        first.ty, second.ty
    );
    Diagnostic {
        help,
        ..Diagnostic::unplaced(message)
    }
}

/// How to make an `expected` of `found`.
fn conversion(expected: &str, found: &Typed<'_>) -> Option<String> {
    let value = found.quoted();
    Some(match (channels(expected)?, channels(&found.ty)?) {
        _ if expected == found.ty => return None,
        _ if expected == "bool" && found.ty.ends_with("<bool>") => {
            "put `all(..)` or `any(..)` around it".into()
        }
        (1, 1) if expected == "bool" => "write `true`, `false` or a comparison".into(),
        (1, 1) if expected == "f32" && value.contains('/') => {
            "this divides whole numbers: convert first, as in `f32(a) / f32(b)`".into()
        }
        (1, 2..) => "take one channel, such as `.x`, or its `length(..)`".into(),
        (wanted, given) if wanted < given => format!("take its `.{}`", &"xyzw"[..wanted]),
        (wanted, given @ 2..) if wanted > given => {
            format!(
                "write `{expected}({value}{})`",
                ", 0".repeat(wanted - given)
            )
        }
        _ => format!("write `{expected}({value})`"),
    })
}

/// `None` for a type that is no scalar or vector.
fn channels(ty: &str) -> Option<usize> {
    match ty.as_bytes() {
        b"f32" | b"i32" | b"u32" | b"bool" => Some(1),
        [b'v', b'e', b'c', count @ b'2'..=b'4', ..] => Some(usize::from(count - b'0')),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_vectors_and_matrices_lose_their_brackets() {
        let naga = "array<vec3<f32>, 2> mat4x3<f32> vec2<{AbstractInt}> array<u32> vec2<bool>";
        let manual = "array<vec3f, 2> mat4x3f vec2i array<u32> vec2<bool>";
        assert_eq!(respelled(naga), manual);
    }
}
