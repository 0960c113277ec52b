//! What operators and functions do to the bounds of their operands.

use naga::{BinaryOperator, MathFunction};

use super::magnitude::{Amount, Magnitude};

/// `least` is the smallest size that the right operand can have, or 0.
pub(super) fn binary(operator: BinaryOperator, left: Amount, right: Amount, least: f32) -> Amount {
    use BinaryOperator::*;
    let moved = |point: &Amount, by: &Amount| Amount {
        anchor: point.anchor,
        bound: point.bound.clone() + by.size(),
    };
    match operator {
        Add if left.anchor.is_none() => moved(&right, &left),
        Add | Subtract => moved(&left, &right),
        Multiply => (left.size() * right.size()).into(),
        Divide if least > 0.0 => (left.size() * least.recip()).into(),
        Modulo if right.size().number().is_some() => right.size().into(),
        Modulo => left.size().into(),
        _ => Amount::default(),
    }
}

/// One of WGSL's own functions. Vectors have up to four channels.
pub(super) fn math(function: MathFunction, [a, b, c]: [Magnitude; 3]) -> Magnitude {
    use MathFunction::*;
    match function {
        Sin | Cos | Tanh | Fract | Saturate | Sign | Step | SmoothStep | Normalize => 1.0.into(),
        Asin | Acos | Atan | Atan2 => 4.0.into(),
        Abs | Radians | Trunc => a,
        Floor | Ceil | Round => a + 1.0,
        Min | Max => a.max(b),
        Clamp => b.max(c),
        Mix => a.clone() + (a + b) * c,
        Fma => a * b + c,
        Length => a * 2.0,
        Distance => (a + b) * 2.0,
        Cross => a * b * 2.0,
        Dot => a * b * 4.0,
        Sqrt => match a.number() {
            Some(number) => number.sqrt().into(),
            None => (a + 1.0) * 0.5,
        },
        _ => Magnitude::UNBOUNDED,
    }
}

/// `pow` with an exponent that is known.
pub(super) fn power(base: Magnitude, exponent: f32) -> Magnitude {
    match base.number() {
        Some(number) if exponent >= 0.0 => number.powf(exponent).into(),
        None if (0.0..=4.0).contains(&exponent) => {
            let whole = (0..exponent.ceil() as u32).map(|_| base.clone());
            whole.fold(Magnitude::from(1.0), |power, base| power * base) + 1.0
        }
        _ => Magnitude::UNBOUNDED,
    }
}

/// The result of a function of the library whose code would give a loose bound, or none.
pub(super) fn library(name: &str, arguments: &[Amount]) -> Option<Magnitude> {
    let size = |index: usize| arguments[index].size();
    Some(match name {
        "life_fraction" | "release_fade" | "random_fraction" | "random_direction"
        | "particle_random" | "fx_fixed_fractions" | "noise" | "vector_noise" | "fractal_noise"
        | "toward_camera" | "euler_rotation" => 1.0.into(),
        "random" | "random_vector" | "fx_within_float" | "fx_within_vec2" | "fx_within_vec3"
        | "fx_within_vec4" => size(0).max(size(1)),
        // The bound on a curve is that on its keys.
        "sample_curve" | "sample_gradient" => size(0),
        "normalize_or" => size(1).max(1.0.into()),
        _ => return None,
    })
}
