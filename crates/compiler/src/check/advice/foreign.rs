//! The names of HLSL, GLSL and other particle systems, and what stands for each here.

/// Names that mean the same, and what to write for them.
const NAMES: &[(&str, &str)] = &[
    ("lerp", "mix(a, b, t)"),
    ("frac", "fract(x)"),
    ("rsqrt inversesqrt", "inverseSqrt(x)"),
    ("rcp", "1.0 / x"),
    ("mad", "fma(a, b, c)"),
    ("mul", "a * b"),
    ("fmod", "x % y"),
    ("fabs", "abs(x)"),
    ("fmin", "min(a, b)"),
    ("fmax", "max(a, b)"),
    ("power powf", "pow(x, y)"),
    ("ln", "log(x)"),
    ("log10", "log(x) / log(10.0)"),
    ("clamp01", "saturate(x)"),
    ("roundEven", "round(x)"),
    ("faceforward", "faceForward(n, i, reference)"),
    ("magnitude", "length(v)"),
    ("deg2rad deg_to_rad", "radians(x)"),
    ("rad2deg rad_to_deg", "degrees(x)"),
    ("sincos", "vec2f(sin(x), cos(x))"),
    ("remap", "mix(c, d, (x - a) / (b - a))"),
    ("inverse_lerp unlerp", "(x - a) / (b - a)"),
    ("lessThan", "a < b"),
    ("lessThanEqual", "a <= b"),
    ("greaterThan", "a > b"),
    ("greaterThanEqual", "a >= b"),
    ("equal", "a == b"),
    ("notEqual", "a != b"),
    ("asuint floatBitsToUint", "bitcast<u32>(x)"),
    ("asint floatBitsToInt", "bitcast<i32>(x)"),
    ("asfloat uintBitsToFloat intBitsToFloat", "bitcast<f32>(x)"),
    ("countbits bitCount", "countOneBits(x)"),
    ("ddx dFdx", "dpdx(x)"),
    ("ddy dFdy", "dpdy(x)"),
    (
        "tex2D texture2D texture SAMPLE_TEXTURE2D",
        "sample_texture(uv)",
    ),
    ("clip", "if x < 0.0 { alpha = 0.0; }"),
    ("snoise cnoise perlin perlin_noise simplex", "noise(point)"),
    ("fbm", "fractal_noise(point, octaves)"),
    ("voronoi worley", "cellular_noise(point)"),
    ("M_PI UNITY_PI π", "PI"),
    ("TWO_PI τ", "TAU"),
    ("dt DELTA iTimeDelta", "delta_time"),
    ("iTime _Time u_time uTime", "time"),
    ("gl_FragColor fragColor ALBEDO", "color"),
    ("gl_Position", "position"),
    ("gl_PointSize", "size"),
    (
        "gl_FragCoord fragCoord gl_PointCoord vUv texcoord",
        "pixel.uv",
    ),
    ("_WorldSpaceCameraPos", "camera.position"),
];

/// Advice on a name that WGSL does not have, if another language does.
pub(super) fn help(name: &str) -> Option<String> {
    let is_among = |names: &str| names.split(' ').any(|it| it.eq_ignore_ascii_case(name));
    if name == "mod" {
        return Some(
            "write `x % y`, which has the sign of `x`; GLSL's `mod` is `x - y * floor(x / y)`"
                .into(),
        );
    }
    if is_among("rand rnd frand randf randf_range random_range rand_range") {
        return Some("write `random(low, high)`, or `random_fraction()` for 0 to 1".into());
    }
    let listed = NAMES.iter().find(|(names, _)| is_among(names));
    let wgsl = listed.map(|(_, wgsl)| wgsl.to_string());
    Some(format!("write `{}`", wgsl.or_else(|| wgsl_type(name))?))
}

/// The WGSL type for the name of a scalar, vector or matrix in any shading language.
pub(super) fn wgsl_type(name: &str) -> Option<String> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == 'x');
    let shape = &name[stem.len()..];
    let (scalar, suffix) = match &*stem.to_ascii_lowercase() {
        "float" | "half" | "fixed" | "double" => ("f32", "f"),
        "vec" | "dvec" | "vector" | "mat" | "matrix" if !shape.is_empty() => ("f32", "f"),
        "int" | "ivec" => ("i32", "i"),
        "uint" | "uvec" => ("u32", "u"),
        "bool" | "bvec" | "boolean" => ("bool", "<bool>"),
        _ => return None,
    };
    match shape.as_bytes() {
        [] => Some(scalar.into()),
        [b'2'..=b'4'] if stem.eq_ignore_ascii_case("mat") => Some(format!("mat{shape}x{shape}f")),
        [b'2'..=b'4'] => Some(format!("vec{shape}{suffix}")),
        [b'2'..=b'4', b'x', b'2'..=b'4'] => Some(format!("mat{shape}f")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_are_known_by_their_stems_and_shapes() {
        for (name, wgsl) in [
            ("half", "f32"),
            ("fixed4", "vec4f"),
            ("uint2", "vec2u"),
            ("bvec3", "vec3<bool>"),
            ("Vector3", "vec3f"),
            ("mat3", "mat3x3f"),
            ("float4x4", "mat4x4f"),
        ] {
            assert_eq!(wgsl_type(name).as_deref(), Some(wgsl));
        }
        for name in ["vector", "float5", "x", "intx"] {
            assert_eq!(wgsl_type(name), None, "{name}");
        }
    }
}
