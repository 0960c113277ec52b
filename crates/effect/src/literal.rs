//! The types that params, attributes and fields have, and their constant values.

use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::color::hex_color;
use crate::diagnostic::Diagnostic;
use crate::node::{Node, Value};
use crate::text::Text;

crate::choice! {
    /// A WGSL type that an effect can keep in a buffer.
    Type {
        /// `f32`.
        Float = "float",
        /// `vec2f`.
        Vec2 = "vec2",
        /// `vec3f`.
        Vec3 = "vec3",
        /// `vec4f`.
        Vec4 = "vec4",
        /// `i32`.
        Int = "int",
        /// `u32`.
        Uint = "uint",
        /// `bool`.
        Bool = "bool",
        /// `mat4x4f`.
        Matrix = "matrix",
    }
}

impl Type {
    /// The name in WGSL.
    pub fn wgsl(self) -> &'static str {
        match self {
            Self::Float => "f32",
            Self::Vec2 => "vec2f",
            Self::Vec3 => "vec3f",
            Self::Vec4 => "vec4f",
            Self::Int => "i32",
            Self::Uint => "u32",
            Self::Bool => "bool",
            Self::Matrix => "mat4x4f",
        }
    }

    /// How many 32-bit words a value takes.
    pub fn words(self) -> usize {
        match self {
            Self::Float | Self::Int | Self::Uint | Self::Bool => 1,
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 => 4,
            Self::Matrix => 16,
        }
    }

    /// How a message asks for a value of this type.
    fn in_words(self) -> &'static str {
        match self {
            Self::Float => "a number",
            Self::Vec2 => "a list of 2 numbers",
            Self::Vec3 => "a list of 3 numbers",
            Self::Vec4 => "a list of 4 numbers",
            Self::Int => "a whole number",
            Self::Uint => "a whole number, 0 or more",
            Self::Bool => "`true` or `false`",
            Self::Matrix => "4 columns of 4 numbers",
        }
    }

    /// The bits of one channel, if `number` fits it.
    fn encode(self, number: f64) -> Option<u32> {
        let (word, fits) = match self {
            Self::Int => (
                (number as i32).cast_unsigned(),
                f64::from(number as i32) == number,
            ),
            Self::Uint => (number as u32, f64::from(number as u32) == number),
            Self::Bool => (number as u32, number == 0.0 || number == 1.0),
            _ => ((number as f32).to_bits(), (number as f32).is_finite()),
        };
        fits.then_some(word)
    }

    /// The type that a value looks like.
    pub(crate) fn of(node: &Node) -> Result<Self, Diagnostic> {
        match &node.value {
            Value::Bool(_) => Ok(Self::Bool),
            Value::Number(_) => Ok(Self::Float),
            Value::Text(text) if is_color(text) => match color(text)?.len() {
                3 => Ok(Self::Vec3),
                _ => Ok(Self::Vec4),
            },
            Value::List(items) if items.len() == 4 && items[0].list().is_ok() => Ok(Self::Matrix),
            Value::List(items) if (2..=4).contains(&items.len()) => {
                Ok([Self::Vec2, Self::Vec3, Self::Vec4][items.len() - 2])
            }
            _ => Err(node
                .mismatch("a number, 2 to 4 numbers, a colour, a 4x4 matrix, `true` or `false`")),
        }
    }
}

/// A constant value. Numbers, flags, arrays and glam's vectors and matrices convert into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Literal {
    ty: Type,
    /// The first `ty.words()` are the value, with a matrix column by column.
    words: [u32; 16],
}

impl Literal {
    /// Takes a value of type `ty` from the start of `words`.
    pub fn from_words(ty: Type, words: &[u32]) -> Self {
        let mut literal = Self { ty, words: [0; 16] };
        literal.words[..ty.words()].copy_from_slice(&words[..ty.words()]);
        literal
    }

    /// Makes a value of type `ty` from as many numbers as it has, or from one for every channel of
    /// a vector.
    ///
    /// `None` if the count is wrong, or a number is not finite or does not fit the type.
    pub fn from_numbers(ty: Type, numbers: &[f64]) -> Option<Self> {
        if numbers.len() != ty.words() && (numbers.len() != 1 || ty == Type::Matrix) {
            return None;
        }
        let mut literal = Self { ty, words: [0; 16] };
        for index in 0..ty.words() {
            literal.words[index] = ty.encode(numbers[index % numbers.len()])?;
        }
        Some(literal)
    }

    /// Reads a value of type `ty`. A vector of 3 or 4 may be a colour: `"#rrggbb"` or `"#rrggbbaa"`
    /// in sRGB.
    pub fn read(node: &Node, ty: Type) -> Result<Self, Diagnostic> {
        let numbers = match (&node.value, ty) {
            (Value::Bool(flag), Type::Bool) => Some(vec![f64::from(u8::from(*flag))]),
            (Value::Number(number), _) => Some(vec![*number]),
            (Value::Text(text), Type::Vec3 | Type::Vec4) if is_color(text) => {
                let mut color = color(text)?;
                color.resize(4, 1.0);
                if ty == Type::Vec3 && color[3] != 1.0 {
                    return Err(node
                        .span
                        .error("this colour has no alpha")
                        .help("write it as \"#rrggbb\""));
                }
                Some(color[..ty.words()].to_vec())
            }
            (Value::List(columns), Type::Matrix) => {
                let columns: Vec<[f32; 4]> =
                    columns.iter().map(Node::vector).collect::<Result<_, _>>()?;
                Some(columns.into_iter().flatten().map(f64::from).collect())
            }
            (Value::List(items), _) if items.len() > 1 => {
                Some(items.iter().map(Node::number).collect::<Result<_, _>>()?)
            }
            _ => None,
        };
        numbers
            .and_then(|numbers| Self::from_numbers(ty, &numbers))
            .ok_or_else(|| node.mismatch(ty.in_words()))
    }

    /// The value's type.
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// The bits, as a buffer holds them.
    pub fn words(&self) -> &[u32] {
        &self.words[..self.ty.words()]
    }

    /// The channels as numbers. A flag is 0 or 1.
    pub fn numbers(&self) -> Vec<f64> {
        let number = |&word: &u32| -> f64 {
            match self.ty {
                Type::Int => word.cast_signed().into(),
                Type::Uint | Type::Bool => word.into(),
                _ => f32::from_bits(word).into(),
            }
        };
        self.words().iter().map(number).collect()
    }

    /// The same numbers as another type, if they fit it. A colour without alpha gains an alpha of
    /// 1.
    pub fn convert(&self, ty: Type) -> Option<Self> {
        let mut numbers = self.numbers();
        if self.ty == Type::Vec3 && ty == Type::Vec4 {
            numbers.push(1.0);
        }
        Self::from_numbers(ty, &numbers)
    }

    /// The value as a WGSL constant.
    pub fn wgsl(&self) -> String {
        let channels: Vec<String> = self
            .numbers()
            .into_iter()
            .map(|number| match self.ty {
                Type::Bool => (number != 0.0).to_string(),
                Type::Int => format!("i32({number})"),
                Type::Uint => format!("{number}u"),
                _ => format!("{:?}", number as f32),
            })
            .collect();
        if channels.len() == 1 {
            channels.concat()
        } else {
            format!("{}({})", self.ty.wgsl(), channels.join(", "))
        }
    }
}

/// Whether `text` is a colour, or was meant as one.
fn is_color(text: &str) -> bool {
    text.starts_with('#') || hex_color(text).is_some()
}

fn color(text: &Text) -> Result<Vec<f64>, Diagnostic> {
    let message = "a colour is written \"#rrggbb\" or \"#rrggbbaa\"";
    hex_color(text).ok_or_else(|| text.span.error(message))
}

macro_rules! literal_from {
    ($($rust:ty => $ty:ident, $words:expr;)*) => {$(
        impl From<$rust> for Literal {
            fn from(value: $rust) -> Self {
                let words: fn($rust) -> _ = $words;
                Self::from_words(Type::$ty, &words(value))
            }
        }
    )*};
}

literal_from! {
    bool => Bool, |flag| [u32::from(flag)];
    i32 => Int, |whole| [whole.cast_unsigned()];
    u32 => Uint, |whole| [whole];
    f32 => Float, |number| [number.to_bits()];
    f64 => Float, |number| [(number as f32).to_bits()];
    [f32; 2] => Vec2, |vector| vector.map(f32::to_bits);
    [f32; 3] => Vec3, |vector| vector.map(f32::to_bits);
    [f32; 4] => Vec4, |vector| vector.map(f32::to_bits);
    [f32; 16] => Matrix, |matrix| matrix.map(f32::to_bits);
    Vec2 => Vec2, |vector| vector.to_array().map(f32::to_bits);
    Vec3 => Vec3, |vector| vector.to_array().map(f32::to_bits);
    Vec4 => Vec4, |vector| vector.to_array().map(f32::to_bits);
    Mat4 => Matrix, |matrix| matrix.to_cols_array().map(f32::to_bits);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::node;

    #[test]
    fn a_value_shows_its_type() {
        for (text, ty) in [
            ("3", Type::Float),
            ("false", Type::Bool),
            ("[1, 2]", Type::Vec2),
            ("'#ff8000'", Type::Vec3),
            ("'#ff800080'", Type::Vec4),
            ("[[1], [2], [3], [4]]", Type::Matrix),
        ] {
            assert_eq!(Type::of(&node(text)), Ok(ty), "{text}");
        }
        assert!(Type::of(&node("[1]")).is_err());
    }

    #[test]
    fn a_colour_is_decoded_from_srgb_and_its_alpha_is_not() {
        let color = Literal::read(&node("'#ff800a33'"), Type::Vec4).unwrap();
        for (found, expected) in color
            .numbers()
            .into_iter()
            .zip([1.0, 0.21586, 0.00304, 0.2])
        {
            assert!((found - expected).abs() < 1e-5, "{found}");
        }
        for bad in ["'#ff800a33'", "'#+f800a'", "'#fffff'"] {
            assert!(Literal::read(&node(bad), Type::Vec3).is_err(), "{bad}");
        }
    }

    #[test]
    fn a_number_must_fit_its_type() {
        let bad = [
            (Type::Int, 0.5),
            (Type::Uint, -1.0),
            (Type::Bool, 2.0),
            (Type::Float, 1e39),
        ];
        for (ty, number) in bad {
            assert_eq!(Literal::from_numbers(ty, &[number]), None, "{ty:?}");
        }
        assert_eq!(Literal::from_numbers(Type::Int, &[-2.0]), Some((-2).into()));
    }

    #[test]
    fn one_number_fills_a_vector_and_a_colour_gains_an_alpha() {
        let grey = Literal::from(0.5).convert(Type::Vec3).unwrap();
        assert_eq!(
            grey.convert(Type::Vec4).unwrap().wgsl(),
            "vec4f(0.5, 0.5, 0.5, 1.0)"
        );
        assert_eq!(grey.convert(Type::Vec2), None);
    }
}
