//! Parsers for the values of flags.

use emberwake::{Diagnostic, Effect, Error, Literal};
use emberwake_effect::{Node, Source, hex_color, limits};
use glam::Vec3;

use crate::failure::UsageError;

/// A parser for a number from `least` to `most`.
pub fn number(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| match text.trim().parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ => Err(format!(
            "expected a number from {least} to the limit of {most}"
        )),
    }
}

/// A parser for a whole number from `least` to `most`, which may be written as `3.0` or `1e3`.
pub fn whole(least: u32, most: u32) -> impl Fn(&str) -> Result<u32, String> + Clone {
    move |text: &str| match number(least.into(), most.into())(text) {
        Ok(number) if number.fract() == 0.0 => Ok(number as u32),
        _ => Err(format!(
            "expected a whole number from {least} to the limit of {most}"
        )),
    }
}

/// Parses `WxH`.
pub fn pair(text: &str) -> Result<[u32; 2], String> {
    let (first, second) = text
        .split_once(['x', 'X'])
        .ok_or("expected two numbers, such as 640x360")?;
    let side = whole(1, limits::PICTURE_SIDE);
    Ok([side(first)?, side(second)?])
}

/// Parses `X,Y,Z`.
pub fn vector(text: &str) -> Result<Vec3, String> {
    let vector = toml_value(text).and_then(|node| node.vector());
    vector
        .map(Vec3::from)
        .map_err(|_| "expected three finite numbers, such as 0,1.5,-2".into())
}

/// A TOML value, which needs no brackets around a list and no quotes around a colour.
fn toml_value(text: &str) -> Result<Node, Diagnostic> {
    let text = text.trim();
    // TOML alone refuses `.5` and `5.`.
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    let toml = match numbers.as_deref() {
        Ok([number]) => format!("{number:?}"),
        Ok(numbers) => format!("{numbers:?}"),
        Err(_) if text.starts_with('#') || hex_color(text).is_some() => format!("{text:?}"),
        Err(_) => text.into(),
    };
    Node::parse_value(&Source::new("the command line", toml.to_lowercase()))
}

/// The `NAME=VALUE` of a `--set`.
#[derive(Clone, Debug)]
pub struct Assignment {
    name: String,
    value: Node,
}

impl std::str::FromStr for Assignment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
        let value = toml_value(value).map_err(|_| {
            "a value is a finite number, a list such as 1,2,3, a colour such as #ff8000, \
             true or false"
        })?;
        Ok(Self {
            name: name.trim().into(),
            value,
        })
    }
}

impl Assignment {
    /// The param of `effect` that it names, and the value in that param's type.
    pub fn resolve<'e>(&self, effect: &'e Effect) -> Result<(&'e str, Literal), UsageError> {
        let Self { name, value } = self;
        let exact = effect.params.iter().find(|param| param.name.value == *name);
        let in_any_case = effect.params.iter().find(|param| param.name.is(name));
        let Some(param) = exact.or(in_any_case) else {
            let known = effect.params.iter().map(|param| &*param.name);
            return Err(UsageError(format!(
                "--set {name}: {}",
                Error::unknown("param", name, known)
            )));
        };
        // As in the library, a colour without alpha is opaque.
        let opaque = value
            .vector::<3>()
            .ok()
            .and_then(|rgb| Literal::from(rgb).convert(param.default.ty()));
        let literal = match opaque {
            Some(color) => color,
            None => Literal::read(value, param.default.ty())
                .map_err(|error| UsageError(format!("--set {name}: {}", error.message)))?,
        };
        Ok((&param.name, literal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lie_within_their_limits() {
        let parse = number(0.5, 2.0);
        assert_eq!(parse(" .5"), Ok(0.5));
        for text in ["0.49", "2.01", "NaN", "inf", "", "one"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_whole_number_may_be_written_as_a_float() {
        let parse = whole(1, 1000);
        assert_eq!(parse("1e3"), Ok(1000));
        assert_eq!(parse("3.0"), Ok(3));
        for text in ["2.5", "0", "1001"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_and_vectors_need_all_of_their_parts() {
        assert_eq!(pair("640X360"), Ok([640, 360]));
        assert_eq!(vector(".5, -2,3."), Ok(Vec3::new(0.5, -2.0, 3.0)));
        for text in ["640", "640x", "0x1", "1x2x3"] {
            assert!(pair(text).is_err(), "{text}");
        }
        for text in ["1,2", "1,2,3,4", "1,2,nan"] {
            assert!(vector(text).is_err(), "{text}");
        }
    }
}
