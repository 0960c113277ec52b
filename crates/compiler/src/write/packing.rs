//! The WGSL that moves values in and out of the vectors of a [`Packing`].

use emberwake_effect::Type;

use crate::plan::packing::{Packed, Packing};

/// Statements that set each value, as `prefix` and its name, from the vectors that `load` fetches.
pub(super) fn unpack(packing: &Packing, prefix: &str, load: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for vector in 0..packing.vectors() {
        text += &format!("    let fx_{vector}: vec4u = {};\n", load(vector));
    }
    for value in packing.values() {
        text += &format!("    {prefix}{} = {};\n", value.name, unpacked(value));
    }
    text
}

fn unpacked(value: &Packed) -> String {
    let ty = value.ty.wgsl();
    let vector = value.word / 4;
    let first = value.word % 4;
    let Some(channels) = "xyzw".get(first..first + value.ty.words()) else {
        let scalar = |word| format!("bitcast<f32>(fx_{}[{}])", word / 4, word % 4);
        let scalars: Vec<_> = (value.word..value.word + value.ty.words())
            .map(scalar)
            .collect();
        return format!("{ty}({})", scalars.join(", "));
    };
    match value.ty {
        Type::Uint => format!("fx_{vector}.{channels}"),
        Type::Bool => format!("fx_{vector}.{channels} != 0u"),
        _ => format!("bitcast<{ty}>(fx_{vector}.{channels})"),
    }
}

/// The expression for one vector, from values that are called `prefix` and their names.
pub(super) fn pack(packing: &Packing, prefix: &str, vector: usize) -> String {
    let mut parts = Vec::new();
    let mut words = 0;
    for value in packing.values() {
        let inside: Vec<usize> = (0..value.ty.words())
            .filter(|index| (value.word + index) / 4 == vector)
            .collect();
        if !inside.is_empty() {
            parts.push(packed(
                &format!("{prefix}{}", value.name),
                value.ty,
                &inside,
            ));
            words += inside.len();
        }
    }
    parts.extend((words..4).map(|_| "0u".to_owned()));
    format!("vec4u({})", parts.join(", "))
}

/// The words number `indices` of the value `name`, as arguments of `vec4u`.
fn packed(name: &str, ty: Type, indices: &[usize]) -> String {
    let scalar = |index: &usize| match ty {
        Type::Matrix => format!("bitcast<u32>({name}[{}][{}])", index / 4, index % 4),
        _ => format!("bitcast<u32>({name}[{index}])"),
    };
    match ty {
        Type::Uint => name.into(),
        Type::Bool => format!("u32({name})"),
        Type::Float | Type::Int => format!("bitcast<u32>({name})"),
        _ if indices.len() == ty.words() => format!("bitcast<vec{}u>({name})", indices.len()),
        _ => indices.iter().map(scalar).collect::<Vec<_>>().join(", "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_straddles_two_vectors_moves_word_by_word() {
        let packing = Packing::new([("a".into(), Type::Vec3), ("b".into(), Type::Vec2)]);
        assert_eq!(
            pack(&packing, "", 0),
            "vec4u(bitcast<vec3u>(a), bitcast<u32>(b[0]))"
        );
        assert_eq!(
            pack(&packing, "", 1),
            "vec4u(bitcast<u32>(b[1]), 0u, 0u, 0u)"
        );
        let loads = unpack(&packing, "", |vector| format!("v[{vector}]"));
        assert!(loads.contains("a = bitcast<vec3f>(fx_0.xyz);"));
        assert!(loads.contains("b = vec2f(bitcast<f32>(fx_0[3]), bitcast<f32>(fx_1[0]));"));
    }
}
