//! The fields that all collider blocks share. `lib/swept.wgsl` and `lib/collision.wgsl` use them.

use emberwake_effect::Type;

use super::block::{BlockInfo, Context, Field, FieldType, Requirement};

/// Each is the constant `FX_NAME`.
pub(crate) const RESPONSES: [&str; 4] = ["bounce", "kill", "trigger", "test"];

/// Arguments of the block's own function, which every built-in collider takes.
const PASSED: [(&str, &str, &str); 2] = [
    (
        "bounce",
        "0.5",
        "The part of the speed into the surface that comes back",
    ),
    (
        "friction",
        "0",
        "Rate of slowing while a particle slides, per second",
    ),
];

/// The members of `FxCollider` that are numbers, in its order.
pub(crate) const NUMBERS: [(&str, &str); 4] = [
    (
        "grip",
        "The part of the speed along the surface that each impact takes",
    ),
    (
        "roughness",
        "From 0, a mirror, to 1, which scatters bounces in all directions",
    ),
    (
        "life_loss",
        "The part of `lifetime` that each impact adds to `age`; 1 kills",
    ),
    (
        "particle_radius",
        "How far from the surface a particle's centre stays, such as `\"size * 0.5\"`",
    ),
];

/// The fields that a collider has beyond those of its shape.
pub(crate) fn shared_fields() -> Vec<Field> {
    let numbers = NUMBERS.map(|(name, doc)| (name, "0", doc));
    let mut fields = Vec::new();
    for (name, default, doc) in PASSED.into_iter().chain(numbers) {
        fields.push(Field::new(
            name,
            FieldType::Value(Type::Float),
            Some(default),
            doc,
        ));
    }
    fields.push(Field::new(
        "collider_velocity",
        FieldType::Value(Type::Vec3),
        Some("[0, 0, 0]"),
        "The velocity with which the shape came to where it is, so that it strikes and carries \
         particles",
    ));
    fields.push(Field::new(
        "response",
        FieldType::Choice(RESPONSES.map(str::to_owned).into()),
        Some("\"bounce\""),
        "`kill` ends a particle at the hit. `trigger` lets it through, with one event each time \
         that it enters. `test` only sets `has_hit` and the `hit_` values",
    ));
    fields
}

/// Gives a collider block the shared fields, and their bounds.
pub(crate) fn add_shared_fields(block: &mut BlockInfo) -> Result<(), String> {
    if block.contexts != [Context::Update] || block.result.is_some() {
        return Err("a collider belongs in `update`, and returns nothing".into());
    }
    for shared in shared_fields() {
        if shared.ty == FieldType::Value(Type::Float) {
            block
                .requirements
                .push(Requirement::against_zero(&shared.name, ">="));
        }
        let is_passed = PASSED.iter().any(|(name, ..)| *name == shared.name);
        match block.fields.iter_mut().find(|own| own.name == shared.name) {
            Some(own) if is_passed && own.doc.is_empty() => {
                own.default = shared.default;
                own.doc = shared.doc;
            }
            _ if is_passed => {}
            Some(own) => {
                return Err(format!(
                    "every collider has the field `{}` already",
                    own.name
                ));
            }
            None => block.fields.push(shared),
        }
    }
    Ok(())
}
