//! Collider blocks: the fields that they share, and the loop in which neighbours are solved
//! together.
//!
//! `lib/collision.wgsl` is the other half of this.

use emberwake_effect::{BlockUse, Diagnostic, Item, Node, Type, limits};

use crate::check::code::Code;
use crate::check::contexts::{Call, Writer};
use crate::library::block::{BlockInfo, Context, Field, FieldType, Requirement};

/// Each is the constant `FX_NAME`.
const RESPONSES: [&str; 4] = ["bounce", "kill", "trigger", "test"];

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
const NUMBERS: [(&str, &str); 4] = [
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
    let field = |name: &str, ty: FieldType, default: &str, doc: &str| -> Field {
        Field {
            name: name.into(),
            ty,
            default: Some(default.into()),
            doc: doc.into(),
        }
    };
    let numbers = PASSED
        .into_iter()
        .chain(NUMBERS.map(|(name, doc)| (name, "0", doc)));
    let others = [
        field(
            "collider_velocity",
            FieldType::Value(Type::Vec3),
            "[0, 0, 0]",
            "The velocity with which the shape came to where it is, so that it strikes and carries particles",
        ),
        field(
            "response",
            FieldType::Choice(RESPONSES.map(str::to_owned).into()),
            "\"bounce\"",
            "`kill` ends a particle at the hit. `trigger` lets it through, with one event each time that it enters. \
             `test` only sets `has_hit` and the `hit_` values",
        ),
    ];
    numbers
        .map(|(name, default, doc)| field(name, FieldType::Value(Type::Float), default, doc))
        .chain(others)
        .collect()
}

impl BlockInfo {
    pub(crate) fn add_collider_fields(&mut self) -> Result<(), String> {
        if self.contexts != [Context::Update] || self.result.is_some() {
            return Err("a collider belongs in `update`, and returns nothing".into());
        }
        for shared in shared_fields() {
            let own = self.fields.iter_mut().find(|own| own.name == shared.name);
            let is_passed = PASSED.iter().any(|(name, ..)| *name == shared.name);
            if shared.ty == FieldType::Value(Type::Float) {
                let field = shared.name.clone();
                self.requirements.push(Requirement {
                    field,
                    comparison: ">=".into(),
                    bound: 0.0,
                    when: None,
                });
            }
            match own {
                Some(own) if is_passed && own.doc.is_empty() => {
                    *own = Field {
                        ty: own.ty.clone(),
                        ..shared
                    }
                }
                _ if is_passed => {}
                Some(_) => {
                    return Err(format!(
                        "every collider has the field `{}` already",
                        shared.name
                    ));
                }
                None => self.fields.push(shared),
            }
        }
        Ok(())
    }
}

impl Writer<'_> {
    /// The colliders at the front of `items` that are solved together. One that only tests stands
    /// alone.
    pub fn collider_run<'i>(&self, items: &'i [Item]) -> Vec<&'i BlockUse> {
        let mut run: Vec<&BlockUse> = Vec::new();
        for item in items {
            let Item::Block(used) = item else { break };
            let is_collider = self
                .scope
                .block(&used.name)
                .is_some_and(|block| block.is_collider);
            if !is_collider
                || run
                    .first()
                    .is_some_and(|first| [response(first), response(used)].contains(&"test"))
            {
                break;
            }
            run.push(used);
        }
        run
    }

    pub fn solve_colliders(&mut self, context: Context, run: &[&BlockUse]) -> Code {
        let is_test = response(run[0]) == "test";
        let mut offers = Code::default();
        let mut triggers: u32 = 0;
        for used in run {
            let number = self.colliders;
            self.colliders += 1;
            self.report
                .extend((number == limits::COLLIDERS).then(|| too_many(used)));
            let bit: u32 = if response(used) == "trigger" {
                1 << (number % 32)
            } else {
                0
            };
            triggers |= bit;
            if let Some(call) = self.call(context, used) {
                let offer = self.offer(&call, used, number, bit);
                offers
                    .push("        ")
                    .append(&offer.standing_for(&used.name.span))
                    .push("\n");
            }
        }
        let mut code = Code::default();
        code.push(if triggers == 0 {
            ""
        } else {
            "    fx_touched = 0u;\n"
        });
        code.push(if is_test { "    {\n" } else { "    loop {\n" })
            .append(&offers);
        code.push(if is_test {
            ""
        } else {
            "        if !fx_take_turn() { break; }\n"
        });
        code.push("    }\n    fx_collider = FxCollider();\n");
        if triggers != 0 {
            code.push(&format!(
                "    fx_triggers = (fx_triggers & {}u) | fx_touched;\n",
                !triggers
            ));
        }
        code
    }

    /// Only a trigger has a `bit`, so that other colliders store no `fx_triggers`.
    fn offer(&self, call: &Call<'_>, used: &BlockUse, number: usize, bit: u32) -> Code {
        let was_touched = if bit == 0 {
            "false".into()
        } else {
            format!("(fx_triggers & {bit}u) != 0u")
        };
        let mut code: Code = format!(
            "fx_collider = FxCollider(FX_{}, true, {number}u, {was_touched}",
            response(used).to_uppercase()
        )
        .into();
        let members = NUMBERS.iter().map(|(name, _)| (*name, "0.0"));
        for (member, zero) in members.chain([("collider_velocity", "vec3f()")]) {
            // A field that is left out is a constant, so that the code for it folds away.
            match call
                .values
                .iter()
                .find(|(name, _)| *name == member && used.field(name).is_some())
            {
                Some((_, value)) => code.push(", ").append(value),
                None => code.push(", ").push(zero),
            };
        }
        code.push(");\n        ")
            .append(&call.invoke(self.scope, call.function, |_, value| value.clone()));
        code.push(";");
        code
    }
}

/// A wrong one counts as the default here, and is reported when the fields are bound.
fn response(used: &BlockUse) -> &'static str {
    RESPONSES[used
        .field("response")
        .and_then(|node| node.choice(&RESPONSES).ok())
        .unwrap_or(0)]
}

fn too_many(used: &BlockUse) -> Diagnostic {
    used.name.span.error(format!(
        "more colliders in one emitter than the limit of {}",
        limits::COLLIDERS
    ))
}
