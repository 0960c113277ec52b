//! Writes the spawn context: the draws of a loop, and one case for each spawn block.

use emberwake_effect::{BlockUse, Diagnostic, Item, LoopTiming, Node, Type};

use crate::Field;
use crate::check::code::Code;
use crate::check::contexts::{Call, Writer, function, pasted};
use crate::check::fields::{Binder, check_requirement};
use crate::check::guard::{self, Statement};
use crate::library::block::{Context, FieldType, Function, Requirement};
use crate::plan::packing::Packing;

pub(crate) struct SpawnContext {
    /// `fx_draw_loop`, `fx_spawn`, and the struct of the blocks' states.
    pub code: Code,
    pub blocks: usize,
    /// The scalars of `fx_states`.
    pub states: Packing,
}

impl Writer<'_> {
    pub fn spawn_context(&mut self, timing: &LoopTiming, items: &[&Item]) -> SpawnContext {
        let mut cases: Code = "    switch fx_block {\n".to_owned().into();
        let mut members = String::new();
        let mut scalars: Vec<(String, Type)> = Vec::new();
        for (index, item) in items.iter().enumerate() {
            cases.push(&format!("        case {index}u: {{\n"));
            match item {
                Item::Code(text) => {
                    let statements = self
                        .report
                        .keep(guard::statements(text))
                        .unwrap_or_default();
                    cases.push(
                        "            fx_enter_block();\n            if fx_hook == FX_ON_UPDATE {\n",
                    );
                    cases
                        .append(&pasted(text, &statements, "                "))
                        .push("            }\n");
                }
                Item::Block(used) => {
                    if let Some(call) = self.call(Context::Spawn, used) {
                        if !call.block.state.is_empty() {
                            members += &format!("    block_{index}: {},\n", self.state_type(&call));
                            scalars.extend(
                                call.block
                                    .state
                                    .iter()
                                    .map(|(path, ty)| (format!("block_{index}.{path}"), *ty)),
                            );
                        }
                        cases.append(&self.spawn_case(index, used, &call));
                    }
                }
            }
            cases.push("        }\n");
        }
        cases.push("        default: {}\n    }\n");

        let mut code = function("fx_draw_loop()", &self.loop_draws(timing));
        code.append(&function("fx_spawn(fx_block: u32)", &cases));
        code.push(&crate::write::glue::private_struct(
            "FxStates",
            "fx_states",
            &members,
        ));
        SpawnContext {
            code,
            blocks: items.len(),
            states: Packing::new(scalars),
        }
    }

    fn state_type(&self, call: &Call<'_>) -> String {
        let name = format!("{}_state", call.block.name);
        if call.block.is_built_in {
            self.scope.built_in(&name)
        } else {
            name
        }
    }

    /// The fields are evaluated before the call, because they draw from a stream of their own.
    fn spawn_case(&self, index: usize, used: &BlockUse, call: &Call<'_>) -> Code {
        const INDENT: &str = "            ";
        let mut code = Code::default();
        for (name, value) in &call.values {
            let annotation = match call.block.field(name).map(|field| &field.ty) {
                Some(FieldType::Value(ty)) => format!(": {}", ty.wgsl()),
                _ => String::new(),
            };
            code.push(&format!("{INDENT}let fx_field_{name}{annotation} = "))
                .append(value)
                .push(";\n");
        }
        code.push(&format!("{INDENT}fx_enter_block();\n"));
        let has_state = !call.block.state.is_empty();
        if has_state {
            code.push(&format!(
                "{INDENT}var fx_state: {} = fx_states.block_{index};\n",
                self.state_type(call)
            ));
        }
        let hooks = [
            ("PLAY", call.block.function("on_play")),
            ("STOP", call.block.function("on_stop")),
            ("UPDATE", Some(call.function)),
        ];
        for (hook, function) in hooks {
            let Some(function) = function else { continue };
            let invocation = call.invoke(self.scope, function, |name, _| {
                format!("fx_field_{name}").into()
            });
            code.push(&format!("{INDENT}if fx_hook == FX_ON_{hook} {{ "))
                .append(&invocation)
                .push("; }\n");
        }
        if has_state {
            code.push(&format!("{INDENT}fx_states.block_{index} = fx_state;\n"));
        }
        code.standing_for(&used.name.span)
    }

    fn loop_draws(&mut self, timing: &LoopTiming) -> Code {
        let fields: [(&str, &Option<Node>, &str); 4] = [
            ("duration", &timing.duration, ">"),
            ("count", &timing.count, ">="),
            ("delay_before", &timing.delay_before, ">="),
            ("delay_after", &timing.delay_after, ">="),
        ];
        let mut code = Code::default();
        for (name, node, comparison) in fields {
            let Some(node) = node else { continue };
            let requirement = Requirement {
                field: name.into(),
                comparison: comparison.into(),
                bound: 0.0,
                when: None,
            };
            self.report.extend(check_requirement(node, &requirement));
            let mut binder = Binder {
                constants: &mut self.constants,
                context: Context::Spawn,
            };
            let value = binder.value(&format!("loop_{name}"), node, Type::Float);
            if let Some(value) = self.report.keep(value) {
                let mut line: Code = format!("    fx_loop.{name} = ").into();
                line.append(&value).push(";\n");
                code.append(&line.standing_for(&node.span));
            }
        }
        code
    }
}
