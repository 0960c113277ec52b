//! Parsers for the values of flags.

use emberwake::{Diagnostic, Effect, Error, Literal};
use emberwake_effect::{Node, Source, Text, Variable};
use glam::Vec3;

use crate::failure::WrongCall;

/// A parser for a number from `least` to `most`.
pub fn number(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text: &str| {
        (text
            .trim()
            .parse()
            .ok()
            .filter(|number| (least..=most).contains(number)))
        .ok_or_else(|| format!("expected a number from {least} to the limit of {most}"))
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
        Err(_) if text.starts_with('#') => format!("{text:?}"),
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
        let value = toml_value(value)
            .map_err(|_| "a value is a finite number, a list such as 1,2,3, a colour such as #ff8000, true or false")?;
        Ok(Self {
            name: name.trim().into(),
            value,
        })
    }
}

impl Assignment {
    /// The param of `effect` that it names, and the value in that param's type.
    pub fn resolve<'e>(&self, effect: &'e Effect) -> Result<(&'e str, Literal), WrongCall> {
        let Self { name, value } = self;
        let find = |matches: &dyn Fn(&Text) -> bool| {
            effect.params.iter().find(|param| matches(&param.name))
        };
        let Some(param) = find(&|known: &Text| known.value == *name)
            .or_else(|| find(&|known: &Text| known.is(name)))
        else {
            let known = effect.params.iter().map(|param| &*param.name);
            return Err(WrongCall(format!(
                "--set {name}: {}",
                Error::unknown("param", name, known)
            )));
        };
        // As in the library, a colour without alpha is opaque.
        let opaque = value
            .vector::<3>()
            .ok()
            .and_then(|rgb| Literal::from(rgb).convert(param.default.ty()));
        let literal = (opaque.map_or_else(|| Literal::read(value, param.default.ty()), Ok))
            .map_err(|error| WrongCall(format!("--set {name}: {}", error.message)))?;
        Ok((&param.name, literal))
    }
}
