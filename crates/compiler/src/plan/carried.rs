//! The values that an output's kernel hands to its `pixel` code.

use emberwake_effect::Type;

use super::packing::Packing;
use crate::check::scope::Scope;
use crate::check::usage::Usage;
use crate::library::attribute::AttributeId;
use crate::library::index::LIBRARY;
use crate::library::names::PARAMS;

/// What `pixel` code reads of its particle.
#[derive(Default)]
pub(crate) struct Carried {
    /// The numbers that can be mixed, which vary smoothly along a strip.
    pub smooth: Packing,
    pub flat: Packing,
}

impl Carried {
    pub fn new(scope: &Scope, pixel: &Usage) -> Self {
        let mut values = Vec::new();
        for (id, attribute) in scope.attributes.iter() {
            // These two have places of their own.
            if id != AttributeId::COLOR && id != AttributeId::ALPHA {
                values.push((attribute.name.clone(), attribute.ty()));
            }
        }
        for param in &scope.params {
            values.push((format!("{PARAMS}.{}", param.name), param.default.ty()));
        }
        for variable in LIBRARY
            .variables
            .iter()
            .filter(|variable| variable.is_carried)
        {
            values.extend_from_slice(&variable.values);
        }
        let (flat, smooth): (Vec<_>, Vec<_>) = values
            .into_iter()
            .filter(|(path, _)| is_needed(pixel, path))
            .partition(|(_, ty)| matches!(ty, Type::Int | Type::Uint | Type::Bool));
        Self {
            smooth: Packing::new(smooth),
            flat: Packing::new(flat),
        }
    }

    pub fn vectors(&self) -> usize {
        self.smooth.vectors() + self.flat.vectors()
    }
}

/// `path` is a variable, or a variable and one of its members.
fn is_needed(usage: &Usage, path: &str) -> bool {
    let (variable, member) = path.split_once('.').unwrap_or((path, ""));
    let mut touches = usage.touches.iter().filter(|touch| touch.name == variable);
    usage.needs.contains(variable)
        && touches.any(|touch| touch.member.as_deref().is_none_or(|own| own == member))
}
