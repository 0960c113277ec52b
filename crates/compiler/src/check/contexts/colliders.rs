//! The loop in which neighbouring colliders are solved together. `lib/collision.wgsl` is the other
//! half of this.

use emberwake_effect::{BlockUse, Item, limits};

use super::dependence;
use super::writer::{BoundBlock, Writer};
use crate::check::code::Code;
use crate::check::scope::Scope;
use crate::library::block::Context;
use crate::library::collider_fields::{NUMBERS, RESPONSES};

/// The colliders at the front of `items` that are solved together. One that only tests stands
/// alone.
pub(super) fn leading_run<'a>(scope: &Scope, items: &'a [Item]) -> Vec<&'a BlockUse> {
    let mut run: Vec<&BlockUse> = Vec::new();
    for item in items {
        let Item::Block(used) = item else { break };
        let is_collider = scope
            .block(&used.name)
            .is_some_and(|block| block.is_collider());
        let stands_apart = run
            .first()
            .is_some_and(|first| is_test(first) || is_test(used));
        if !is_collider || stands_apart {
            break;
        }
        run.push(used);
    }
    run
}

pub(super) fn solve(writer: &mut Writer<'_>, context: Context, run: &[&BlockUse]) -> Code {
    let mut offers = Code::default();
    let mut triggers = 0;
    for used in run {
        let number = writer.colliders;
        writer.colliders += 1;
        writer.motion.has_colliders |= !is_test(used);
        if number == limits::COLLIDERS {
            let message = format!("more colliders in one emitter than the limit of {number}");
            writer.report.push(used.name.span.error(message));
        }
        let bit = u32::from(response(used) == "trigger").wrapping_shl(number as u32);
        triggers |= bit;
        if let Some(bound) = writer.bind(context, used) {
            let mut offer = shared_values(&bound, used, number, bit);
            offer.append(&bound.call(writer.scope).between("\n        ", ";"));
            offers.line("        ", &offer.standing_for(&used.name.span));
        }
    }

    let mut code = if is_test(run[0]) {
        offers.between("    {\n", "    }\n")
    } else {
        offers.between(
            "    loop {\n        fx_begin_turn();\n",
            "        if !fx_take_turn() { break; }\n    }\n",
        )
    };
    code.push("    fx_collider = FxCollider();\n");
    if triggers == 0 {
        return code;
    }
    let remember = format!(
        "    fx_triggers = (fx_triggers & {}u) | fx_touched;\n",
        !triggers
    );
    code.between("    fx_touched = 0u;\n", &remember)
}

/// The statement that sets `fx_collider`. Only a trigger has a `bit`, so that other colliders store
/// no `fx_triggers`.
fn shared_values(bound: &BoundBlock<'_>, used: &BlockUse, number: usize, bit: u32) -> Code {
    let was_touched = match bit {
        0 => "false".into(),
        _ => format!("(fx_triggers & {bit}u) != 0u"),
    };
    let response = response(used).to_uppercase();
    let mut members = vec![format!("FX_{response}, true, {number}u, {was_touched}").into()];
    let numbers = NUMBERS.map(|(name, _)| (name, "0.0"));
    for (field, zero) in numbers
        .into_iter()
        .chain([("collider_velocity", "vec3f()")])
    {
        // A field that is left out is a constant, so that the code for it folds away.
        let given = used.field(field).and(bound.value(field));
        members.push(given.cloned().unwrap_or_else(|| zero.into()));
    }
    members.push(
        if dependence::follows_sub_steps(used) {
            "0.0"
        } else {
            "fx_later"
        }
        .into(),
    );
    let statement = Code::call("FxCollider", &members).between("fx_collider = ", ";");
    match used.field("roughness") {
        Some(_) => statement.between("fx_scatter_seed = ~seed + fx_earlier_impacts; ", ""),
        None => statement,
    }
}

pub(super) fn is_test(used: &BlockUse) -> bool {
    response(used) == "test"
}

/// A wrong one counts as the default here, and is reported when the fields are bound.
fn response(used: &BlockUse) -> &'static str {
    let given = used
        .field("response")
        .and_then(|node| node.choice(&RESPONSES).ok());
    RESPONSES[given.unwrap_or(0)]
}
