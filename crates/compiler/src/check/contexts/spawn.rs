//! Writes the spawn context: the draws of a loop, and one case for each spawn block.

use emberwake_effect::{Item, LoopTiming, Type};

use super::arguments::check_requirement;
use super::body::{pasted, statements};
use super::dependence;
use super::writer::{BoundBlock, Writer};
use crate::check::code::Code;
use crate::check::scope::Scope;
use crate::check::usage::Usage;
use crate::library::block::{Context, FieldType, Kind, Requirement};
use crate::library::index::LIBRARY;
use crate::library::snippets::{member, private_struct};

/// The function that draws a loop's times.
pub(crate) const LOOP_FUNCTION: &str = "fx_draw_loop";
/// The function that runs one of the blocks.
pub(crate) const BLOCK_FUNCTION: &str = "fx_spawn";

/// The depth of a case's statements.
const INDENT: &str = "            ";

pub(crate) struct SpawnContext {
    /// The two functions, and the struct of the blocks' states.
    pub code: Code,
    pub blocks: usize,
    /// Whether it has a duration, a count or a delay.
    pub has_loops: bool,
    /// Whether a block has `on_play` or `on_stop`.
    pub has_hooks: bool,
    /// Whether it has just one block, which is built in.
    pub is_one_built_in: bool,
    /// What its blocks do, once naga has seen them.
    pub usage: Usage,
    /// The scalars of `fx_states`, by their paths.
    pub states: Vec<(String, Type)>,
}

pub(crate) fn write(writer: &mut Writer<'_>, timing: &LoopTiming, items: &[&Item]) -> SpawnContext {
    let mut cases = Code::default();
    let mut members = String::new();
    let mut states = Vec::new();
    let mut has_hooks = false;
    let mut is_one_built_in = false;
    for (index, item) in items.iter().enumerate() {
        cases.push(&format!("        case {index}u: {{\n"));
        match item {
            Item::Code(text) => {
                let lines = pasted(text, &statements(writer, text), &format!("{INDENT}    "));
                cases.push(&format!("{INDENT}fx_enter_block();\n"));
                cases.push(&format!("{INDENT}if fx_hook == FX_ON_UPDATE {{\n"));
                cases.append(&lines).push(&format!("{INDENT}}}\n"));
            }
            Item::Block(used) => {
                if let Some(bound) = writer.bind(Context::Spawn, used) {
                    let has = |hook| bound.block.function(hook).is_some();
                    has_hooks |= has("on_play") || has("on_stop");
                    is_one_built_in = items.len() == 1 && bound.block.is_built_in;
                    let state = format!("block_{index}");
                    if let Some(ty) = state_type(writer.scope, &bound) {
                        members += &member(&state, &ty);
                    }
                    for (path, ty) in &bound.block.state {
                        states.push((format!("{state}.{path}"), *ty));
                    }
                    let may_change =
                        !bound.block.is_built_in || dependence::follows_time(writer.scope, used);
                    let timed = fields_at_moment(&bound, &state).filter(|_| may_change);
                    let mut case = timed.unwrap_or_else(|| fields(&bound));
                    case.append(&calls(writer.scope, &bound, &state));
                    if bound.block.kind == Kind::Rate && may_change {
                        writer.motion.has_changing_rates = true;
                        case = in_slices(&case);
                    }
                    cases.append(&case.standing_for(&used.name.span));
                }
            }
        }
        cases.push("        }\n");
    }
    let switch = cases.between("    switch fx_block {\n", "        default: {}\n    }\n");

    let draws = loop_draws(writer, timing);
    let has_loops = !draws.text().is_empty();
    let mut code = draws.in_function(&format!("{LOOP_FUNCTION}()"));
    code.append(&switch.in_function(&format!("{BLOCK_FUNCTION}(fx_block: u32)")));
    code.push(&private_struct("FxStates", "fx_states", &members));
    SpawnContext {
        code,
        blocks: items.len(),
        has_loops,
        has_hooks,
        is_one_built_in,
        usage: Usage::default(),
        states,
    }
}

/// Runs a case once for each slice of the cut. `lib/slices.wgsl` is the other half of this.
fn in_slices(case: &Code) -> Code {
    case.between(
        &format!("{INDENT}fx_begin_slices();\n{INDENT}loop {{ fx_begin_slice();\n"),
        &format!("{INDENT}if fx_end_slice() {{ break; }} }}\n"),
    )
}

fn state_type(scope: &Scope, bound: &BoundBlock<'_>) -> Option<String> {
    let has_state = !bound.block.state.is_empty();
    has_state.then(|| bound.linked_name(scope, &format!("{}_state", bound.block.name)))
}

/// The fields are evaluated before the call, because they draw from a stream of their own.
fn fields(bound: &BoundBlock<'_>) -> Code {
    let mut code = Code::default();
    for (name, value) in &bound.values {
        let annotation = match bound.block.field(name).map(|field| &field.ty) {
            Some(FieldType::Value(ty)) => format!(": {}", ty.wgsl()),
            _ => String::new(),
        };
        code.line(
            INDENT,
            &value.between(&format!("let fx_field_{name}{annotation} = "), ";"),
        );
    }
    code.push(&format!("{INDENT}fx_enter_block();\n"));
    code
}

/// As [`fields`], for a built-in block that says at which moment of the cut it will use them. They
/// are evaluated once to learn that moment, and again with the clocks set to it.
fn fields_at_moment(bound: &BoundBlock<'_>, state: &str) -> Option<Code> {
    let moment = format!("fx_{}_moment", bound.block.name);
    if !bound.block.is_built_in || !LIBRARY.is_declared(&moment) {
        return None;
    }
    let mut arguments = vec![format!("fx_states.{state}")];
    for name in &bound.function.fields {
        arguments.push(format!("fx_field_{name}"));
    }
    let arguments = arguments.join(", ");
    let mut code = fields(bound).between(
        &format!("{INDENT}{{\n"),
        &format!("{INDENT}fx_begin_moment({moment}({arguments})); }}\n"),
    );
    code.append(&fields(bound));
    // The values differ from call to call, as random ones do.
    code.push(&format!(
        "{INDENT}fx_restore_clocks(); fx_fields_are_random = true;\n"
    ));
    Some(code)
}

/// Calls the function of the present hook. `state` is the block's member of `fx_states`.
fn calls(scope: &Scope, bound: &BoundBlock<'_>, state: &str) -> Code {
    let mut code = Code::default();
    let state_type = state_type(scope, bound);
    if let Some(ty) = &state_type {
        code.push(&format!(
            "{INDENT}var fx_state: {ty} = fx_states.{state};\n"
        ));
    }
    for (hook, function) in [
        ("PLAY", bound.block.function("on_play")),
        ("STOP", bound.block.function("on_stop")),
        ("UPDATE", Some(bound.function)),
    ] {
        let Some(function) = function else { continue };
        let call = bound.call_with(scope, function, |name| format!("fx_field_{name}").into());
        code.line(
            INDENT,
            &call.between(&format!("if fx_hook == FX_ON_{hook} {{ "), "; }"),
        );
    }
    if state_type.is_some() {
        code.push(&format!("{INDENT}fx_states.{state} = fx_state;\n"));
    }
    code
}

fn loop_draws(writer: &mut Writer<'_>, timing: &LoopTiming) -> Code {
    let mut code = Code::default();
    for (name, node, comparison) in [
        ("duration", &timing.duration, ">"),
        ("count", &timing.count, ">="),
        ("delay_before", &timing.delay_before, ">="),
        ("delay_after", &timing.delay_after, ">="),
    ] {
        let Some(node) = node else { continue };
        let requirement = Requirement::against_zero(name, comparison);
        writer.report.keep(check_requirement(node, &requirement));
        let mut binder = writer.binder(Context::Spawn);
        let value = binder.value(&format!("loop_{name}"), node, Type::Float);
        if let Some(value) = writer.report.keep(value) {
            let line = value.between(&format!("    fx_loop.{name} = "), ";\n");
            code.append(&line.standing_for(&node.span));
        }
    }
    code
}
