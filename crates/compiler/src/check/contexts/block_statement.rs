//! The statement that stands for one use of a block: a call, an assignment of its result, or
//! copies from `source`.

use emberwake_effect::{BlockUse, Diagnostic, Node, Text, Type, unknown_name};

use super::dependence;
use super::writer::{BoundBlock, Writer};
use crate::check::code::Code;
use crate::library::attribute::{Attribute, AttributeId, Flags};
use crate::library::attributes::Attributes;
use crate::library::block::{BlockInfo, COMBINE, Context, Copies, Kind};
use crate::library::types::is_vector;

/// The channels of `fx_sums`. Any further rate is read at the end of the step.
const MOST_SUMS: usize = 4;

/// `None` if the use has a mistake, which is then reported.
pub(super) fn write(writer: &mut Writer<'_>, context: Context, used: &BlockUse) -> Option<Code> {
    let bound = writer.bind(context, used)?;
    let attributes = &writer.scope.attributes;
    let call = bound.call(writer.scope);
    let statement = match (bound.block.copies, bound.block.result) {
        (Some(Copies::Listed), _) => copy_listed(writer, used, bound.arguments.get("attributes")?),
        (Some(Copies::Written), _) => copy_written(writer, used),
        (None, Some(result)) => {
            let target = bound.arguments.get("attribute")?;
            let combine = bound.arguments.get("combine")?;
            assignment(attributes, target, combine, result, &call)
        }
        (None, None) => Ok(call.between("", ";")),
    };
    let statement = writer.report.keep(statement)?;
    Some(match context {
        Context::Update => in_update(writer, bound.block, used, statement),
        Context::Event => {
            let number = bound.block.number.as_deref().unwrap_or("frame");
            let statement = summed(writer, &bound, used).unwrap_or(statement);
            statement.between(&format!("fx_number_event({number}); "), "")
        }
        _ => statement,
    })
}

/// Has a force take part in the exact integration, and notes how the block moves particles.
fn in_update(writer: &mut Writer<'_>, block: &BlockInfo, used: &BlockUse, call: Code) -> Code {
    let motion = &mut writer.motion;
    match block.kind {
        Kind::Force if !dependence::varies(used) => {
            motion.has_steady_forces = true;
            return call.between("fx_begin_force(); ", " fx_end_force();");
        }
        Kind::Force | Kind::Field => {
            motion.has_fields = true;
            return call.between("fx_begin_field(); ", " fx_end_field();");
        }
        Kind::Constraint => motion.has_fields = true,
        _ => motion.has_own_integration |= !block.is_built_in && block.result.is_none(),
    }
    call
}

/// Calls an event block with the mean of its rate over the step, if that rate can change.
/// `lib/event_rate.wgsl` is the other half of this.
fn summed(writer: &mut Writer<'_>, bound: &BoundBlock<'_>, used: &BlockUse) -> Option<Code> {
    let number = writer.motion.summed_rates;
    let is_rate = bound.block.is_built_in && bound.block.kind == Kind::Rate;
    if !is_rate || !dependence::varies(used) || number == MOST_SUMS {
        return None;
    }
    let mut code = bound.value(bound.function.fields.first()?)?.between(
        "fx_begin_samples();\n    loop { fx_begin_sample(); if fx_add_sample(",
        ") { break; } }\n",
    );
    code.push(&format!(
        "    fx_event_is_summed = true; fx_event_sum = fx_sums[{number}];\n    "
    ));
    code.append(&bound.call_with(writer.scope, bound.function, |_| "fx_mean_rate".into()));
    code.push(&format!("; fx_keep_sum({number}u);"));
    writer.motion.summed_rates += 1;
    Some(code)
}

fn public_attribute(attributes: &Attributes, name: &Text) -> Result<AttributeId, Diagnostic> {
    match attributes.find(name) {
        Some(id) if !attributes[id].flags.contains(Flags::INTERNAL) => Ok(id),
        _ => {
            let known = attributes.public().map(|attribute| &*attribute.name);
            Err(unknown_name("attribute", name, known))
        }
    }
}

fn copy_listed(writer: &mut Writer<'_>, used: &BlockUse, list: &Node) -> Result<Code, Diagnostic> {
    if !writer.has_source {
        let message = "this emitter has no parent and no host event, so it inherits only defaults";
        writer.report.push(used.name.span.warning(message));
    }
    let attributes = &writer.scope.attributes;
    let mut listed = Vec::new();
    for node in list.several("attributes", attributes.iter().count())? {
        listed.push(&attributes[public_attribute(attributes, node.text()?)?]);
    }
    Ok(copies(listed))
}

fn copy_written(writer: &Writer<'_>, used: &BlockUse) -> Result<Code, Diagnostic> {
    let Some(cloned) = &writer.cloned else {
        let error = used.name.span.error("`clone` needs a parent");
        return Err(error.help("spawn this emitter with a block such as `on_death`"));
    };
    Ok(copies(writer.scope.attributes.of(cloned)))
}

fn copies<'a>(attributes: impl IntoIterator<Item = &'a Attribute>) -> Code {
    let copy = |Attribute { name, .. }: &Attribute| format!("{name} = source.{name};");
    let lines: Vec<_> = attributes.into_iter().map(copy).collect();
    lines.join("\n    ").into()
}

/// Combines a block's result into the attribute or channel that `target` names. A number fills a
/// vector. Of four channels, three go into a `vec3f`, and with `color` the fourth goes into
/// `alpha`.
fn assignment(
    attributes: &Attributes,
    target: &Node,
    combine: &Node,
    result: Type,
    call: &Code,
) -> Result<Code, Diagnostic> {
    let target = target.text()?;
    let (name, channel) = match target.split_once('.') {
        Some((name, channel)) => (name, Some(channel)),
        None => (&**target, None),
    };
    let id = public_attribute(attributes, &Text::implied(name, &target.span))?;
    let whole = attributes[id].ty();
    let ty = match channel {
        None => whole,
        Some(channel) if has_channel(whole, channel) => Type::Float,
        Some(channel) => {
            return Err(target
                .span
                .error(format!("`{name}` has no channel `{channel}`")));
        }
    };
    let is_color = ty == Type::Vec3 && result == Type::Vec4;
    if ty != result && !is_color && !(is_vector(whole) && result == Type::Float) {
        let [ty, result] = [ty, result].map(Type::wgsl);
        let message = format!("`{target}` is a `{ty}`, but this block gives a `{result}`");
        return Err(target.span.error(message));
    }
    let (_, operator) = COMBINE[combine.choice(&COMBINE.map(|(name, _)| name))?];
    Ok(if is_color && id == AttributeId::COLOR {
        let stores = format!("; color {operator} fx_color.rgb; alpha {operator} fx_color.a; }}");
        call.between("{ let fx_color: vec4f = ", &stores)
    } else if is_color {
        call.between(&format!("{target} {operator} "), ".rgb;")
    } else {
        call.between(&format!("{target} {operator} {}(", ty.wgsl()), ");")
    })
}

fn has_channel(ty: Type, channel: &str) -> bool {
    let index = "xyzw".find(channel).or("rgba".find(channel));
    is_vector(ty) && channel.len() == 1 && index.is_some_and(|index| index < ty.words())
}
