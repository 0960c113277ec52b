//! What `kernels/bounds.wgsl` measures of each particle.

use super::emitter::PlannedEmitter;
use crate::check::geometry::magnitude::{Factor, Product};
use crate::library::attribute::AttributeId;
use crate::library::snippets::{count, function};

pub(super) fn glue(planned: &PlannedEmitter<'_>) -> String {
    let attributes = &planned.effect.scope.attributes;
    let measures = &planned.plan.measures;
    let size = |id: AttributeId| {
        let name = &attributes[id].name;
        match attributes[id].ty().words() {
            1 => format!("abs({name})"),
            16 => {
                format!("length(abs({name}[0]) + abs({name}[1]) + abs({name}[2]) + abs({name}[3]))")
            }
            channels => {
                let channels = "xyzw".chars().take(channels);
                largest(channels.map(|channel| format!("abs({name}.{channel})")))
            }
        }
    };
    let product = |product: &Product| {
        let factors = product.iter().map(|factor| match factor {
            Factor::Attribute(id) => size(*id),
            _ => largest(measures.points.iter().map(|id| size(*id))),
        });
        factors.collect::<Vec<_>>().join(" * ")
    };

    let mut body = String::new();
    for &id in &measures.points {
        body += &format!("    fx_measure_point({});\n", attributes[id].name);
    }
    let terms = measures.terms.iter();
    let terms: Vec<_> = terms
        .map(|term| largest(term.iter().map(product)))
        .collect();
    body += &format!("    fx_measure_terms(vec3f({}));\n", terms.join(", "));
    let used_terms = measures
        .terms
        .iter()
        .filter(|term| !term.is_empty())
        .count();
    let faces = if measures.points.is_empty() {
        0
    } else {
        6 + used_terms
    };
    count("FX_MEASURED_FACES", faces) + &function("fx_measure()", &body)
}

fn largest(values: impl Iterator<Item = String>) -> String {
    let largest = values.reduce(|a, b| format!("max({a}, {b})"));
    largest.unwrap_or("0.0".into())
}
